/** Files and text that come into the editor by drop, paste or picker, and the file that goes out. */

import { parseEffectText } from '../../player/effect-text.js';
import { parseLink } from '../../share/link.js';
import { formatJson } from '../json/format.js';
import { downloadFile, fileNameOf, pickFiles } from '../kit/index.js';
import { isObject } from '../state/path.js';
import { t } from '../strings.js';
import { adoptAssetFiles, isImage, isMesh } from './asset-files.js';
import { importFiles } from './extensions.js';
import { isTextField } from './layout.js';
import { attempt } from './lazy.jsx';

/** @import { Editor } from '../state/editor.js' */
/** @typedef {{ path: string, file: File }} Incoming */

/** Enough of a file to see whether it starts as JSON does. */
const SNIFFED_BYTES = 256;
/** Pixi's settings are often a JavaScript literal, which its importer reads and JSON does not allow. */
const PIXI_SETTINGS = /lifetime["']?\s*:/;
/** Folders of a project that hold gigabytes of cache and no effects. */
const SKIPPED_FOLDERS = ['.git', 'node_modules', 'Library', 'Temp', 'Logs'];

/** @param {Editor} editor */
export function saveFile(editor) {
  const effect = editor.lastGood.peek();
  downloadFile(`${fileNameOf(effect)}.json`, new Blob([formatJson(effect), '\n'], { type: 'application/json' }));
}

/**
 * @param {Editor} editor
 * @param {{ folder?: boolean }} [options]
 */
export async function chooseFiles(editor, { folder } = {}) {
  const files = await pickFiles({ multiple: true, folder });
  await attempt(() => receive(editor, files.map(withPath)));
}

/** @param {Editor} editor */
export function watchDropsAndPastes(editor) {
  /** @param {DragEvent} event */
  const isOurs = (event) => event.dataTransfer?.types.includes('Files') && !event.defaultPrevented;
  const { dataset } = document.body;

  addEventListener('dragover', (event) => {
    if (!isOurs(event)) return;
    event.preventDefault();
    dataset.dropping = t('dropHere');
  });
  addEventListener('dragleave', (event) => {
    if (!event.relatedTarget) delete dataset.dropping;
  });
  addEventListener('drop', (event) => {
    delete dataset.dropping;
    if (!event.dataTransfer || !isOurs(event)) return;
    event.preventDefault();
    const dropped = filesIn(event.dataTransfer);
    attempt(async () => receive(editor, await dropped));
  });

  addEventListener('paste', (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    if (event.defaultPrevented || document.querySelector('dialog[open]')) return;
    if (files.length) attempt(() => receive(editor, files.map(withPath)));
    else if (!isTextField(event.target)) attempt(() => receiveText(editor, event.clipboardData?.getData('text') ?? ''));
  });
}

/**
 * @param {Editor} editor
 * @param {string} text
 */
async function receiveText(editor, text) {
  // JSON, a plist or .pex, or Unity's YAML.
  if (/^\s*([{<]|\/[/*]|%YAML|--- !u!)/.test(text) || PIXI_SETTINGS.test(text))
    return receive(editor, [withPath(new File([text], t('pasted')))]);
  if (text.includes('#') && parseLink(text).kind) location.hash = text.slice(text.indexOf('#'));
}

/**
 * @param {Editor} editor
 * @param {Incoming[]} incoming
 */
async function receive(editor, incoming) {
  const files = incoming.map(({ file }) => file);
  if (files.length === 0) return;
  if (files.every((file) => isImage(file) || isMesh(file))) return adoptAssetFiles(editor, files);

  try {
    const json = files.length === 1 ? await readJson(files[0]) : undefined;
    if (json && ('lessonVersion' in json || 'steps' in json)) {
      editor.lesson.value = json;
      return;
    }
    const effect = json && 'systems' in json ? json : await importFiles(incoming, (other) => editor.open(other));
    if (effect) await editor.open(effect);
  } catch (cause) {
    throw new Error(t('cannotOpenFile', { name: files[0].name, reason: /** @type {Error} */ (cause).message }), {
      cause,
    });
  }
}

/**
 * Reads a file that starts as JSON does, whatever its name. A mistake in it is thrown with its line.
 * @param {File} file
 */
async function readJson(file) {
  const start = new Uint8Array(await file.slice(0, SNIFFED_BYTES).arrayBuffer());
  // Skipping all but printable ASCII passes over white space, byte-order marks and UTF-16's zeros.
  const first = String.fromCharCode(start.find((byte) => byte > 0x20 && byte < 0x7f) ?? 0);
  if (first !== '{' && first !== '/') return undefined;
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const json = parseEffectText(bytes);
    return isObject(json) ? json : undefined;
  } catch (error) {
    const text = new TextDecoder().decode(bytes).replaceAll('\0', '');
    if (PIXI_SETTINGS.test(text) && !/\b(systems|steps)\b/.test(text)) return undefined;
    throw error;
  }
}

/** @type {(file: File) => Incoming} */
const withPath = (file) => ({ path: file.webkitRelativePath || file.name, file });

/**
 * @param {DataTransfer} transfer Read at once: it empties when the event ends.
 * @returns {Promise<Incoming[]>}
 */
async function filesIn(transfer) {
  const entries = [...transfer.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!entries.some((entry) => entry.isDirectory)) return [...transfer.files].map(withPath);
  return (await Promise.all(entries.map(walk))).flat();
}

/**
 * @param {FileSystemEntry} entry
 * @returns {Promise<Incoming[]>}
 */
async function walk(entry) {
  if (entry.isFile) {
    const file = await new Promise((resolve, reject) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, reject),
    );
    return [{ path: entry.fullPath.slice(1), file }];
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  /** @type {Incoming[][]} */
  const found = [];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const batch = await new Promise((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found.flat();
    found.push(...(await Promise.all(batch.filter(({ name }) => !SKIPPED_FOLDERS.includes(name)).map(walk))));
  }
}

/** Long enough for any browser to have started the download. */
const REVOKE_AFTER_MS = 60_000;

/**
 * @param {string} name
 * @param {Blob} blob
 */
export function downloadFile(name, blob) {
  const link = document.createElement('a');
  link.download = name;
  link.href = URL.createObjectURL(blob);
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), REVOKE_AFTER_MS);
}

/**
 * An effect's name made safe for any file system, without an extension.
 * @param {{ name?: string }} effect
 */
export function fileNameOf({ name = '' }) {
  const words = name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ['effect'];
  return [...words.join('-')].slice(0, 60).join('');
}

/**
 * Opens the system's file picker. Resolves to no files if it is dismissed.
 * @param {{ accept?: string, multiple?: boolean, folder?: boolean }} [options]
 * @returns {Promise<File[]>}
 */
export function pickFiles({ accept = '', multiple = false, folder = false } = {}) {
  const input = document.createElement('input');
  Object.assign(input, { type: 'file', accept, multiple, webkitdirectory: folder });
  return new Promise((resolve) => {
    input.onchange = () => resolve([...(input.files ?? [])]);
    input.oncancel = () => resolve([]);
    input.click();
  });
}

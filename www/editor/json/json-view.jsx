import { undo } from '@codemirror/commands';
import { setDiagnostics } from '@codemirror/lint';
import { EditorView, keymap } from '@codemirror/view';
import { useEffect, useRef, useState } from 'preact/hooks';
import { parseEffectText } from '../../player/effect-text.js';
import { validateEffect } from '../../player/index.js';
import { isEqual, parsePath } from '../state/path.js';
import { t } from '../strings.js';
import { effectEditing } from './code-mirror.js';
import { formatJson } from './format.js';
import { rangeOf } from './places.js';
import './json-view.css';

/** @import { Effect, EffectDocument } from '../state/document.js' */
/** @typedef {{ message: string, from: number, to: number }} Mistake */

const COLUMNS = 56;
const TYPING_PAUSE_MS = 250;

/**
 * What was typed over each version of the effect. It keeps the author's layout, and any text that
 * does not read yet, across a visit to another tab and through undo.
 * @type {WeakMap<Effect, string>}
 */
const typedTexts = new WeakMap();

/** @param {{ editor: import('../state/editor.js').Editor }} props */
export function JsonView({ editor: { document } }) {
  const host = useRef(/** @type {HTMLDivElement | null} */ (null));
  const session = useRef(/** @type {TextSession | null} */ (null));
  const [mistake, setMistake] = useState(/** @type {Mistake | null} */ (null));
  useEffect(() => {
    if (host.current) session.current = new TextSession(document, host.current, setMistake);
    return () => session.current?.close();
  }, [document]);

  return (
    <div class="json-view">
      <div ref={host} class="json-text" />
      <div class="json-status" role="status">
        {mistake ? (
          <button type="button" class="mistake" onClick={() => session.current?.goTo(mistake.from)}>
            {mistake.message}
          </button>
        ) : (
          t('jsonInStep')
        )}
      </div>
    </div>
  );
}

/** Keeps a text and a document in step. Only text that reads as a valid effect reaches the document. */
class TextSession {
  #document;
  #view;
  #report;
  #unsubscribe;
  /** The effect that the text stands for, or stood for when it last read. */
  #effect;
  #hasMistake = false;
  #following = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {EffectDocument} document
   * @param {HTMLElement} parent
   * @param {(mistake: Mistake | null) => void} report
   */
  constructor(document, parent, report) {
    this.#document = document;
    this.#report = report;
    this.#effect = document.effect.peek();
    this.#view = new EditorView({
      parent,
      doc: textOf(this.#effect),
      extensions: [
        // Text that has not reached the document is undone here; the rest by the document's own history.
        keymap.of([{ key: 'Mod-z', run: (view) => (this.#hasMistake || this.#timer !== undefined) && undo(view) }]),
        effectEditing(() => this.#effect),
        EditorView.contentAttributes.of({ 'aria-label': t('jsonLabel'), tabindex: '0' }),
        EditorView.updateListener.of(({ docChanged }) => docChanged && !this.#following && this.#readSoon()),
      ],
    });
    this.#unsubscribe = document.effect.subscribe((effect) => this.#follow(effect));
    this.#read();
  }

  /** @param {number} position */
  goTo(position) {
    this.#view.dispatch({
      selection: { anchor: Math.min(position, this.#view.state.doc.length) },
      scrollIntoView: true,
    });
    this.#view.focus();
  }

  close() {
    if (this.#timer !== undefined) this.#read();
    this.#unsubscribe();
    this.#view.destroy();
  }

  /** @param {Effect} effect */
  #follow(effect) {
    if (effect === this.#effect) return;
    this.#effect = effect;
    this.#following = true;
    this.#view.dispatch({ changes: smallestChange(this.#view.state.doc.toString(), textOf(effect)) });
    this.#following = false;
    this.#read();
  }

  #readSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#read(), TYPING_PAUSE_MS);
  }

  async #read() {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    const { doc } = this.#view.state;
    const text = doc.toString();
    const { effect, mistake } = await check(text);
    if (doc !== this.#view.state.doc) return;

    if (effect && !isEqual(effect, this.#effect)) {
      this.#effect = effect;
      this.#document.replace(effect, {});
    }
    typedTexts.set(this.#effect, text);
    this.#hasMistake = Boolean(mistake);
    this.#report(mistake ?? null);
    this.#view.dispatch(setDiagnostics(this.#view.state, mistake ? [{ ...mistake, severity: 'error' }] : []));
  }
}

/** @param {Effect} effect */
const textOf = (effect) => typedTexts.get(effect) ?? formatJson(effect, COLUMNS);

/**
 * @param {string} text
 * @returns {Promise<{ effect?: Effect, mistake?: Mistake }>}
 */
async function check(text) {
  /** @type {any} */
  let effect;
  try {
    effect = parseEffectText(text);
    await validateEffect(effect);
    return { effect };
  } catch (error) {
    const { message, path = '', line = 1, column = 1 } = /** @type {any} */ (error);
    if (effect !== undefined)
      return { mistake: { message, ...rangeOf(text, parsePath(path), { key: message.includes('unknown key') }) } };
    const lineStart = text.split('\n', line - 1).reduce((sum, each) => sum + each.length + 1, 0);
    const from = Math.min(lineStart + column - 1, text.length);
    return { mistake: { message, from, to: Math.min(from + 1, text.length) } };
  }
}

/**
 * Replacing only what differs keeps the cursor and the scroll where they are.
 * @param {string} before
 * @param {string} after
 */
function smallestChange(before, after) {
  const shorter = Math.min(before.length, after.length);
  let head = 0;
  while (head < shorter && before[head] === after[head]) head++;
  let tail = 0;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
}

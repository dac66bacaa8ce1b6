// Joins the editor to the address bar: links open in the editor, and edits flow back as links.

import { computed, untracked } from '@preact/signals';
import { language, setLanguage } from '../editor/i18n.js';
import { toast } from '../editor/kit/index.js';
import { AddressBar } from './address-bar.js';
import { checkTime, decodePayload, encodePayload } from './link.js';
import { describeLinkError } from './messages.js';
import { keepOffline } from './offline.js';
import { openLink } from './open-link.js';
import { t } from './strings.js';

/**
 * @typedef {import('../editor/state/editor.js').Editor} Editor
 * @typedef {import('./fragment.js').Link} Link
 * @typedef {import('./address-bar.js').EntryState} EntryState
 */

/**
 * Opens what the address names, and keeps the two in step from then on.
 * @param {Editor} editor
 * @returns {Promise<boolean>} Whether the address named anything.
 */
export async function connectAddress(editor) {
  keepOffline({
    onUpdate: (run) => toast(t('newRelease'), { action: { label: t('reload'), run } }),
  });
  return new AddressSync(editor).start();
}

class AddressSync {
  #editor;
  #bar = new AddressBar({ onOpen: (link, state) => this.#open(link, state) });
  /** @type {unknown} What the present history entry stands for: a document's id, or a lesson. */
  #subject;
  /** False if the address could not be opened: it is then left as it came. */
  #inStep = true;
  /** @type {Link | null} The link being opened. The editor's changes are its echo, not edits. */
  #opening = null;

  /** @param {Editor} editor */
  constructor(editor) {
    this.#editor = editor;
  }

  async start() {
    const named = await this.#open(this.#bar.link, this.#bar.state);
    const { document, opening, lesson, view } = this.#editor;
    const changes = computed(() => [document.effect, opening, lesson, view, language].map((source) => source.value));
    const first = changes.value;
    changes.subscribe((now) => now !== first && untracked(() => this.#follow()));
    return named;
  }

  /**
   * @param {Link} link
   * @param {EntryState | null} state
   */
  async #open(link, state) {
    this.#opening = link;
    if (link.lang) setLanguage(link.lang);
    this.#editor.view.value = link.view ?? 'editor';
    const named = Boolean(link.kind || state?.preset);
    let opened = true;
    try {
      if (named) await this.#show(link, state);
    } catch (error) {
      opened = false;
      if (this.#opening === link) this.#editor.fail(describeLinkError(error, language.value));
    }
    if (this.#opening === link) {
      this.#opening = null;
      this.#inStep = opened;
      if (named) this.#subject = this.#currentSubject();
    }
    return named;
  }

  /**
   * @param {Link} link
   * @param {EntryState | null} state
   */
  async #show(link, state) {
    const editor = this.#editor;
    const { kind, value, time, paused } = link;
    const draft = state?.draft;
    checkTime(time);
    if (kind === 'lesson' || kind === 'l') {
      const lesson = kind === 'l' ? await decodePayload(value) : value;
      if (this.#opening === link) editor.lesson.value = lesson;
    } else if (!kind) {
      await editor.openPreset(String(state?.preset), { time, paused, draft });
    } else if (!(kind === 'draft' && (await editor.openDraft(value)))) {
      const { effect, baseUrl } = await openLink(link, {
        presets: 'effects/',
        allowAddress: (url) => editor.allowAddress(url),
      });
      const preset = kind === 'preset' ? value : undefined;
      if (this.#opening === link) await editor.open(effect, { time, paused, preset, draft, baseUrl });
    }
  }

  #currentSubject() {
    const lesson = this.#editor.lesson.value;
    if (lesson === null) return this.#editor.opening.value.id;
    return typeof lesson === 'string' ? `lesson ${lesson}` : lesson;
  }

  #follow() {
    if (this.#opening) return;
    const subject = this.#currentSubject();
    const isFirst = this.#subject === undefined;
    const isAnother = subject !== this.#subject;
    if (!isAnother && !this.#inStep) return;
    this.#subject = subject;
    this.#inStep = true;

    const editor = this.#editor;
    const { id, preset, edited } = editor.opening.value;
    const lesson = editor.lesson.value;
    const options = {
      view: editor.view.value === 'editor' ? undefined : editor.view.value,
      // Only a link that chose the language goes on naming it.
      lang: this.#bar.link.lang && language.value,
    };
    const state = { draft: id };

    if (lesson !== null && isAnother) {
      this.#visitLesson(lesson, options);
    } else if (lesson !== null || !(isAnother || edited)) {
      this.#bar.amend(options);
    } else if (preset && !edited) {
      // The front page keeps its bare address, so that a bookmark of it opens the latest draft.
      if (isFirst) this.#bar.replace(options, { ...state, preset });
      else this.#bar.visit({ kind: 'preset', value: preset, ...options }, state);
    } else if (isAnother && !isFirst) {
      this.#bar.visitEffect(editor.snapshot(), { ...options, state });
    } else {
      this.#bar.follow(editor.snapshot(), { ...options, state });
    }
  }

  /**
   * @param {unknown} lesson A built-in lesson's number, or a teacher's own lesson.
   * @param {Partial<Link>} options
   */
  async #visitLesson(lesson, options) {
    const builtIn = typeof lesson === 'string';
    const value = builtIn ? lesson : await encodePayload(lesson);
    if (this.#editor.lesson.peek() !== lesson) return;
    this.#bar.visit({ kind: builtIn ? 'lesson' : 'l', value, ...options });
  }
}

import { batch, computed, signal, untracked, effect as watch } from '@preact/signals';
import { validateEffect } from '../../player/index.js';
import { Autosave } from './autosave.js';
import { EffectDocument } from './document.js';
import { newDraftId } from './drafts.js';
import { HostConsent } from './host-consent.js';
import { getIn } from './path.js';
import { Player } from './player.js';
import { fetchPreset } from './presets.js';
import { namesIn } from './structure.js';
import { ViewportState } from './viewport.js';

/** @import { Effect } from './document.js' */
/** @import { Draft } from './drafts.js' */
/** @import { Path } from './path.js' */

/**
 * @typedef {object} OpenOptions
 * @property {number} [time]
 * @property {boolean} [paused]
 * @property {string} [preset] The preset that this effect is.
 * @property {string} [draft] A draft to open instead, if it exists.
 * @property {string} [baseUrl]
 * @property {boolean} [scratch] Never save it during a lesson: a lesson's effect is not the user's work.
 */

/** Everything the playground knows. Views render it, and sharing, importing and lessons drive it. */
export class Editor {
  document = new EffectDocument({ systems: [] });
  player = new Player();
  viewport = new ViewportState();
  autosave = new Autosave(this.player);

  view = signal(/** @type {'editor' | 'knobs' | 'player'} */ ('editor'));
  tab = signal(/** @type {'scene' | 'edit' | 'json' | 'instruments'} */ ('edit'));
  /** What the inspector shows: `[]` for the effect itself, or a system, collider, field or knob. */
  selection = signal(/** @type {Path} */ ([]));
  /** A parameter that the inspector should unfold, scroll to and focus. */
  revealed = signal(/** @type {Path | null} */ (null));
  /** Changes with each effect that is opened. `id` is also its draft's id. */
  opening = signal(/** @type {{ id: string, preset?: string, edited: boolean }} */ ({ id: '', edited: false }));
  /** A built-in lesson's number, `''` for the course's index, a teacher's lesson, or null. */
  lesson = signal(/** @type {unknown} */ (null));
  /** Why there is nothing to show, if there is not. */
  failure = signal(/** @type {string | null} */ (null));
  /** The last effect that the engine accepted: the one that is playing. */
  lastGood = signal(this.document.effect.peek());
  /** @type {string | undefined} */
  baseUrl;

  /** The selected system's name, or else the first one's. */
  systemName = computed(() => {
    const [list, index] = this.selection.value;
    return namesIn(this.lastGood.value, 'systems')[list === 'systems' ? Number(index) : 0];
  });

  #consent = new HostConsent();
  #scratch = false;
  /** The document as it was last handed to the player. */
  #applied = this.document.effect.peek();
  /** @type {object | undefined} */
  #latestOpen;

  constructor() {
    const { element } = this.player;
    element.allowAddress = (url) => this.allowAddress(url);
    this.document.effect.subscribe((effect) => this.#apply(effect));
    this.viewport.camera.subscribe((camera) => {
      element.camera = camera;
    });
    this.lesson.subscribe((lesson) => {
      // Lessons keep their own time.
      this.player.replays = lesson === null;
      if (lesson !== null) this.failure.value = null;
    });
    watch(() => this.#showSystems());
    watch(() => this.#keepSelectionValid());
  }

  /** @param {string | URL} address */
  allowAddress(address) {
    return this.#consent.allows(address);
  }

  /**
   * Opens an effect as a new document, which becomes a draft of its own at the first edit.
   * Rejects, and changes nothing, if the effect is bad.
   * @param {Effect} effect
   * @param {OpenOptions} [options]
   */
  async open(effect, options = {}) {
    if (options.draft && (await this.openDraft(options.draft, options))) return;
    await this.#start(effect, options);
  }

  /**
   * @param {string} name
   * @param {OpenOptions} [options]
   */
  async openPreset(name, options = {}) {
    if (options.draft && (await this.openDraft(options.draft, options))) return;
    await this.#start(await fetchPreset(name), { ...options, preset: name });
  }

  /**
   * @param {string} id
   * @param {OpenOptions} [options]
   * @returns {Promise<boolean>} Whether there is such a draft.
   */
  async openDraft(id, { time, paused } = {}) {
    const draft = await this.autosave.drafts.load(id);
    if (draft) await this.#start(draft.effect, { time, paused, baseUrl: draft.baseUrl }, draft);
    return Boolean(draft);
  }

  /**
   * Shows a message in place of any effect.
   * @param {string} message
   */
  fail(message) {
    this.#latestOpen = undefined;
    this.player.pause();
    this.failure.value = message;
  }

  /**
   * The effect as it is playing, seen from where the user has moved the camera.
   * @returns {Effect}
   */
  snapshot() {
    const effect = this.lastGood.peek();
    const moved = this.viewport.camera.peek();
    return moved ? { ...effect, camera: withView(effect.camera, moved) } : effect;
  }

  /**
   * Applies an edit of the effect's structure, and selects what it was about.
   * @param {import('./structure.js').Edit} edit
   */
  restructure({ effect, path }) {
    batch(() => {
      this.document.replace(effect);
      this.select(path);
    });
  }

  /** @param {Path} path */
  select(path) {
    batch(() => {
      this.selection.value = path;
      this.revealed.value = null;
    });
  }

  /**
   * Brings a parameter into sight in the inspector.
   * @param {Path} path
   */
  reveal(path) {
    const inList = ['systems', 'colliders', 'fields', 'knobs'].includes(String(path[0])) && path.length > 1;
    batch(() => {
      this.tab.value = 'edit';
      this.selection.value = inList ? path.slice(0, 2) : [];
      this.revealed.value = path;
    });
  }

  /**
   * @param {Effect} effect
   * @param {OpenOptions} options
   * @param {Draft} [draft]
   */
  async #start(effect, { time, paused, preset, baseUrl, scratch = false }, draft) {
    const request = {};
    this.#latestOpen = request;
    await validateEffect(effect);
    await this.#consent.forgetRefusals();
    const mayLeave = await this.autosave.mayLeave();
    if (!mayLeave) this.lesson.value = null;
    if (!mayLeave || request !== this.#latestOpen) return;

    this.#scratch = scratch;
    this.#applied = effect;
    this.baseUrl = baseUrl;
    const loading = this.player.load(effect, { time, paused, baseUrl });
    batch(() => {
      this.autosave.reset(Boolean(draft));
      this.viewport.reset();
      this.failure.value = null;
      this.lastGood.value = effect;
      this.document.reset(effect);
      this.select(effect.systems.length ? ['systems', 0] : []);
      this.opening.value = { id: draft?.id ?? newDraftId(), preset, edited: Boolean(draft) };
      if (!scratch) this.lesson.value = null;
    });
    await loading;
    if (draft?.unfinished && request === this.#latestOpen) this.document.replace(draft.unfinished);
  }

  /** @param {Effect} effect */
  async #apply(effect) {
    if (effect === this.#applied) return;
    this.#applied = effect;
    const before = this.lastGood.peek();
    const problem = await this.player.update(effect).then(
      () => null,
      ({ path = '', message, line, column }) => ({ path, message, line, column }),
    );
    if (effect !== this.#applied) return;

    batch(() => {
      this.document.problem.value = problem;
      if (!problem) this.lastGood.value = effect;
      if (!problem && effect.camera !== before.camera) this.viewport.camera.value = null;
      if (!this.opening.peek().edited) this.opening.value = { ...this.opening.peek(), edited: true };
    });
    if (!problem && !this.player.playing.peek()) this.player.refresh();
    await this.save();
  }

  /** Saves the document as a draft. Edits do this by themselves. */
  async save() {
    if (this.#scratch && this.lesson.peek() !== null) return;
    const { id } = this.opening.peek();
    const unfinished = this.document.problem.peek() ? this.document.effect.peek() : undefined;
    const savedAs = await this.autosave.save(id, { effect: this.lastGood.peek(), unfinished, baseUrl: this.baseUrl });
    if (savedAs !== id && this.opening.peek().id === id) this.opening.value = { id: savedAs, edited: true };
  }

  #showSystems() {
    const simulation = this.player.simulation.value;
    const present = namesIn(this.lastGood.value, 'systems');
    const solo = this.viewport.solo.peek();
    if (solo !== null && !namesIn(this.document.effect.peek(), 'systems').includes(solo))
      this.viewport.solo.value = null;
    for (const name of present.filter((each) => simulation?.systems.includes(each))) {
      const visible = this.viewport.shows(name);
      untracked(() => simulation?.setVisible(name, visible));
    }
  }

  /** Undo or the JSON view may remove what is selected; its nearest neighbour takes over. */
  #keepSelectionValid() {
    const effect = this.document.effect.value;
    const [list] = this.selection.value;
    if (getIn(effect, this.selection.value) !== undefined) return;
    const remaining = Array.isArray(effect[list]) ? effect[list].length : 0;
    this.selection.value = remaining ? [list, remaining - 1] : [];
  }
}

/**
 * An effect's camera moved to another view, in round numbers that keep a link short.
 * @param {Record<string, any> | undefined} camera
 * @param {import('./viewport.js').CameraOverride} view
 */
function withView(camera, { position, target, height }) {
  /** @param {number} value */
  const round = (value) => Number(value.toFixed(3)) + 0;
  const moved = { ...camera, position: position.map(round), target: target.map(round) };
  if (height === undefined) return moved;
  const { pixelsPerUnit: _replacedByHeight, ...rest } = /** @type {Record<string, any>} */ (moved);
  return { ...rest, height: round(height) };
}

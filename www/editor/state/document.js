import { batch, computed, signal } from '@preact/signals';
import { currentGesture } from './gesture.js';
import { getIn, isEqual, setIn } from './path.js';

/** @import { Path } from './path.js' */
/** @typedef {Record<string, any>} Effect The author's sparse JSON. Never changed in place. */
/** @typedef {{ path: string, message: string, line?: number, column?: number }} Problem */

const HISTORY_LIMIT = 1000;

/** The effect being edited, and its history. */
export class EffectDocument {
  #past = signal(/** @type {Effect[]} */ ([]));
  #future = signal(/** @type {Effect[]} */ ([]));
  /** @type {unknown} */
  #lastGesture;

  canUndo = computed(() => this.#past.value.length > 0);
  canRedo = computed(() => this.#future.value.length > 0);
  /** Why the engine refuses the present effect, if it does. Set by whoever plays the document. */
  problem = signal(/** @type {Problem | null} */ (null));

  /** @param {Effect} effect */
  constructor(effect) {
    this.effect = signal(effect);
  }

  /** @param {Path} path */
  get(path) {
    return getIn(this.effect.value, path);
  }

  /**
   * @param {Path} path
   * @param {unknown} value `undefined` removes the entry.
   */
  set(path, value) {
    this.replace(setIn(this.effect.peek(), path, value));
  }

  /**
   * @param {Effect} effect
   * @param {unknown} [gesture] Successive edits with the same gesture are one undo step.
   */
  replace(effect, gesture = currentGesture()) {
    const before = this.effect.peek();
    if (isEqual(effect, before)) return;
    batch(() => {
      if (gesture === undefined || gesture !== this.#lastGesture) {
        this.#past.value = [...this.#past.peek().slice(1 - HISTORY_LIMIT), before];
      }
      this.#lastGesture = gesture;
      this.#future.value = [];
      this.effect.value = effect;
    });
  }

  undo() {
    this.#travel(this.#past, this.#future);
  }

  redo() {
    this.#travel(this.#future, this.#past);
  }

  /**
   * Starts over with another effect and no history.
   * @param {Effect} effect
   */
  reset(effect) {
    batch(() => {
      this.#lastGesture = undefined;
      this.#past.value = [];
      this.#future.value = [];
      this.problem.value = null;
      this.effect.value = effect;
    });
  }

  /**
   * @param {import('@preact/signals').Signal<Effect[]>} from
   * @param {import('@preact/signals').Signal<Effect[]>} to
   */
  #travel(from, to) {
    const effect = from.peek().at(-1);
    if (!effect) return;
    batch(() => {
      this.#lastGesture = undefined;
      from.value = from.peek().slice(0, -1);
      to.value = [...to.peek(), this.effect.peek()];
      this.effect.value = effect;
    });
  }
}

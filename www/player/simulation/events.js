// A simulation's listeners, and the events that the core's news becomes.

/**
 * @typedef {object} Hit
 * @property {string} system
 * @property {number} id
 * @property {number} time The moment of the hit, inside its tick.
 * @property {number[]} position
 * @property {number[]} velocity For a collision, on leaving the surface.
 * @property {string | undefined} collider
 * @property {'collision' | 'inside' | 'outside' | 'enter' | 'exit'} kind
 */

/**
 * @typedef {object} SimulationEvents
 * @property {Hit} collision
 * @property {Hit} trigger
 * @property {undefined} finished
 * @property {{code: string, message: string, system?: string, path?: string}} warning Something was dropped or replaced.
 * @property {undefined} change A call changed the state.
 * @property {Error} error The simulation crashed.
 */

const TYPES = ['collision', 'trigger', 'finished', 'warning', 'change', 'error'];
const HIT_KINDS = /** @type {const} */ (['collision', 'inside', 'outside', 'enter', 'exit']);
const NUMBERS_PER_HIT = 11;
const MAX_UNHEARD = 32;

export class Events {
  /** @type {Map<string, Set<(event: any) => void>>} */
  #listeners = new Map(TYPES.map((type) => [type, new Set()]));
  /** @type {SimulationEvents['warning'][]} Those that came before anyone listened. */
  #unheard = [];

  /**
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  add(type, listener) {
    const listeners = this.#listeners.get(type);
    if (!listeners) throw new TypeError(`"${type}" is not an event; those are ${TYPES.join(', ')}`);
    listeners.add(listener);
    if (type === 'warning') for (const warning of this.#unheard.splice(0)) queueMicrotask(() => this.warn(warning));
  }

  /**
   * @param {string} type
   * @param {(event: any) => void} listener
   */
  remove(type, listener) {
    this.#listeners.get(type)?.delete(listener);
  }

  clear() {
    for (const listeners of this.#listeners.values()) listeners.clear();
  }

  /** @param {keyof SimulationEvents} type */
  isHeard(type) {
    return Boolean(this.#listeners.get(type)?.size);
  }

  /**
   * @template {keyof SimulationEvents} Type
   * @param {Type} type
   * @param {SimulationEvents[Type]} event
   */
  tell(type, event) {
    for (const listener of [...(this.#listeners.get(type) ?? [])]) {
      try {
        listener(event);
      } catch (error) {
        // As with DOM events, one listener's fault is reported and does not rob the others.
        (globalThis.reportError ?? console.error)(error);
      }
    }
  }

  /** @param {SimulationEvents['warning']} warning */
  warn(warning) {
    if (this.isHeard('warning')) return this.tell('warning', warning);
    this.#unheard = [...this.#unheard.filter(({ message }) => message !== warning.message), warning].slice(
      -MAX_UNHEARD,
    );
  }

  /**
   * @param {[boolean, [string, string, number][], Float64Array]} news From the core's `takeNews`.
   * @param {readonly string[]} systems
   * @param {readonly string[]} colliders
   */
  spread([finished, warnings, hits], systems, colliders) {
    for (const [code, text, index] of warnings) {
      const message = `${systems[index]}: ${text}`;
      if (!this.isHeard('warning')) console.warn(`Sparkyard: ${message}`);
      this.warn({ code, system: systems[index], message });
    }
    for (let at = 0; at < hits.length; at += NUMBERS_PER_HIT) {
      const [kind, system, id, time, collider, ...vectors] = hits.subarray(at, at + NUMBERS_PER_HIT);
      const place = { position: vectors.slice(0, 3), velocity: vectors.slice(3), collider: colliders[collider] };
      const hit = { system: systems[system], id, time, ...place, kind: HIT_KINDS[kind] };
      this.tell(hit.kind === 'collision' ? 'collision' : 'trigger', hit);
    }
    if (finished) this.tell('finished', undefined);
  }
}

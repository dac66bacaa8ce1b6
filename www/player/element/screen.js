import { createSurface } from '../gpu/index.js';

/**
 * @import { Backend, DrawOptions } from '../gpu/index.js'
 * @import { Simulation } from '../simulation.js'
 * @typedef {Awaited<ReturnType<typeof createSurface>>} Surface
 */

/** What an element shows: a GPU surface once that has a picture, and the poster before or instead. */
export class Screen {
  /** @type {Surface | undefined} */
  surface;
  /** @type {Promise<void> | undefined} */
  #opening;
  #parts;
  #listeners;
  #hasPicture = false;
  #isBlank = false;

  /**
   * @param {{ stage: HTMLElement, poster: HTMLImageElement }} parts
   * @param {{ onChange(): void, onError(error: Error): void }} listeners
   */
  constructor(parts, listeners) {
    this.#parts = parts;
    this.#listeners = listeners;
  }

  /**
   * Resolves once there is a surface, or once it is no longer wanted.
   * @param {string | null} backend
   */
  async open(backend) {
    if (backend && backend !== 'webgpu' && backend !== 'webgl2') {
      throw new Error(`backend: "${backend}" is not webgpu or webgl2`);
    }
    const only = /** @type {Backend | undefined} */ (backend || undefined);
    this.#opening ??= this.#adopt(createSurface({ backend: only, ...this.#listeners }));
    await this.#opening;
  }

  /** @param {Promise<Surface>} arriving */
  #adopt(arriving) {
    /** @type {Promise<void>} */
    const opening = arriving.then(
      (surface) => {
        if (this.#opening !== opening) return surface.dispose();
        this.surface = surface;
        this.#parts.stage.append(surface.element);
      },
      (error) => {
        if (this.#opening !== opening) return;
        this.#opening = undefined;
        throw error;
      },
    );
    return opening;
  }

  close() {
    this.surface?.dispose();
    this.surface = undefined;
    this.#opening = undefined;
    this.#parts.stage.replaceChildren();
    this.#hasPicture = false;
    this.#refresh();
  }

  /**
   * @param {Simulation} simulation
   * @param {[number, number]} size In pixels.
   * @param {DrawOptions} options
   * @returns {number} Draw calls.
   */
  draw(simulation, size, options) {
    this.surface?.resize(...size);
    const drawCalls = this.surface?.draw(simulation, options) ?? 0;
    if (!this.#hasPicture && this.surface) {
      this.#hasPicture = true;
      this.#refresh();
    }
    return drawCalls;
  }

  /** @param {string | null} address */
  setPoster(address) {
    if (address) this.#parts.poster.src = address;
    else this.#parts.poster.removeAttribute('src');
    this.#refresh();
  }

  /** @param {boolean} isBlank Show neither picture nor poster. */
  setBlank(isBlank) {
    this.#isBlank = isBlank;
    this.#refresh();
  }

  #refresh() {
    const { stage, poster } = this.#parts;
    stage.classList.toggle('drawn', this.#hasPicture && !this.#isBlank);
    poster.hidden = this.#hasPicture || this.#isBlank || !poster.hasAttribute('src');
  }
}

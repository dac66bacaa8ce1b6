// One place on the page that shows an effect. It outlives any device: after a loss or a panic it
// finds another and draws on, since all that matters is in the simulation.

import { acquireDevice } from './device.js';
import { Resources } from './resources.js';
import { upload } from './upload.js';

/**
 * @typedef {import('../simulation.js').Simulation} Simulation
 * @typedef {{ device: import('./device.js').Device, resources: Resources }} Link
 *
 * @typedef {object} SurfaceOptions
 * @property {import('./device.js').Backend} [backend] The only back end to try.
 * @property {() => void} [onChange] Asks for a redraw: a texture has arrived, or the device is back.
 * @property {(error: Error) => void} [onError] Hears once that the surface can draw no more.
 *
 * @typedef {object} DrawOptions
 * @property {ArrayLike<number>} [background] RGBA from 0 to 1, in place of the effect's.
 * @property {'wireframe' | 'order' | 'overdraw'} [view]
 * @property {{ position: number[], target: number[], fov?: number }} [observer] A second camera.
 */

/** The largest canvas that iOS allows. */
const MAX_PIXELS = 4096 * 4096;
const VIEWS = [undefined, 'wireframe', 'order', 'overdraw'];
/** A GPU that has just been reset may refuse new devices for a moment. */
const RETRY_DELAYS_MS = [0, 300, 1200];

/** @param {number} milliseconds */
const wait = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {HTMLElement} element */
const fillParent = (element) => Object.assign(element.style, { display: 'block', width: '100%', height: '100%' });

export class Surface {
  /** Holds the canvas, which may be swapped for another. */
  element = document.createElement('div');
  /** @type {HTMLCanvasElement | undefined} Can be copied from in the same task as `draw`. */
  canvas;
  /** @type {import('./device.js').Backend | undefined} */
  backend;
  #options;
  #wanted = [0, 0];
  /** @type {Link | undefined} */
  #link;
  #recovery = Promise.resolve();
  /** @type {Simulation | undefined} */
  #preparing;
  #crashes = 0;
  #isDisposed = false;

  /** @type {import('./device.js').Client} */
  #client = {
    show: (canvas) => {
      if (canvas === this.canvas) return;
      fillParent(canvas);
      this.element.replaceChildren(canvas);
      this.canvas = canvas;
    },
    redraw: () => this.#options.onChange?.(),
    onLost: () => {
      this.#link = undefined;
      // Chromium paints a sad face on a canvas that has lost its context.
      this.element.replaceChildren();
      this.canvas = undefined;
      this.#recovery = this.#recover();
    },
  };

  /** @param {SurfaceOptions} options */
  constructor(options) {
    this.#options = options;
    fillParent(this.element);
  }

  async connect() {
    let device;
    do device = await acquireDevice(this.#options.backend);
    while (!device.isOpen);
    if (this.#isDisposed) return;
    device.clients.add(this.#client);
    this.#link = { device, resources: new Resources(device, this.#client.redraw) };
    this.backend = device.backend;
  }

  /**
   * Takes effect at the next draw.
   * @param {number} width in device pixels
   * @param {number} height
   */
  resize(width, height) {
    this.#wanted = [width, height];
  }

  /** The drawing buffer's width: what was asked for, scaled down to the device's limits. */
  get width() {
    return this.#clamp(this.#wanted[0]);
  }

  get height() {
    return this.#clamp(this.#wanted[1]);
  }

  /**
   * Waits until the next draw would show everything, or until another simulation is prepared instead.
   * @param {Simulation} simulation
   */
  async prepare(simulation) {
    this.#preparing = simulation;
    let awaited;
    // An edit or a lost device during the wait means waiting again.
    while (this.#preparing === simulation && !this.#isDisposed && !simulation.isDisposed) {
      this.#link?.resources.follow(simulation);
      const pending = this.#link?.resources.ready ?? this.#recovery;
      if (pending !== awaited) {
        awaited = pending;
        await pending;
      } else if (this.#guard(({ resources }) => resources.bind())) {
        await wait(0);
      } else if (this.#link || this.#recovery === awaited) {
        return;
      }
    }
  }

  /**
   * @param {Simulation} simulation
   * @param {DrawOptions} [options]
   * @returns {number} the draw calls for solids and particles, over all passes
   */
  draw(simulation, { background, view, observer } = {}) {
    const { width, height } = this;
    if (!this.#link || !width || !height) return 0;
    this.#link.resources.follow(simulation);
    const frame = simulation.frame();
    const debug = Math.max(VIEWS.indexOf(view), 0);
    const color = Float32Array.from(background ?? []);
    const spread = Math.tan(((observer?.fov ?? 50) * Math.PI) / 360);
    const second = new Float32Array(observer ? [...observer.position, ...observer.target, spread] : []);

    let drawCalls = 0;
    this.#guard(({ device: { driver }, resources }) => {
      if (resources.bind()) setTimeout(this.#client.redraw);
      const texture = driver.renderer.prepare(resources.view, frame.tables, frame.records.length);
      upload(driver, texture, simulation, frame);
      driver.present(this.#client, width, height, (canvas) => {
        drawCalls = driver.renderer.draw(resources.view, canvas, width, height, debug, color, second);
      });
      this.#crashes = 0;
    });
    return drawCalls;
  }

  /** The last draw, with straight alpha. Call it in the same task. */
  readPixels() {
    const [width, height] = [this.width || 1, this.height || 1];
    const copy = Object.assign(document.createElement('canvas'), { width, height });
    const context = /** @type {CanvasRenderingContext2D} */ (copy.getContext('2d', { willReadFrequently: true }));
    if (this.canvas) context.drawImage(this.canvas, 0, 0);
    return context.getImageData(0, 0, width, height);
  }

  dispose() {
    const link = this.#link;
    this.#link = undefined;
    this.#isDisposed = true;
    this.element.replaceChildren();
    this.canvas = undefined;
    if (!link?.device.isOpen) return;
    link.device.clients.delete(this.#client);
    link.device.driver.release(this.#client);
    link.resources.dispose();
  }

  /**
   * Calls into the renderer, and has it replaced if it panics.
   * @template T
   * @param {(link: Link) => T} work
   */
  #guard(work) {
    const link = this.#link;
    if (!link || link.device.driver.isLost?.()) return undefined;
    try {
      return work(link);
    } catch (cause) {
      // An effect that brings down a fresh renderer too is given up, so that the others play on.
      const isHopeless = ++this.#crashes > 1;
      if (isHopeless) link.device.clients.delete(this.#client);
      link.device.close();
      if (isHopeless) this.#fail(new Error(`The renderer failed: ${/** @type {Error} */ (cause).message}`, { cause }));
      return undefined;
    }
  }

  /** @param {number} side */
  #clamp(side) {
    const [width, height] = this.#wanted;
    const maxSide = this.#link?.device.maxSide ?? Infinity;
    const scale = Math.min(1, maxSide / Math.max(width, height), Math.sqrt(MAX_PIXELS / (width * height)));
    return side > 0 ? Math.max(1, Math.floor(side * scale + 1e-6)) : 0;
  }

  async #recover() {
    let failure;
    for (const delay of RETRY_DELAYS_MS) {
      await wait(delay);
      // Phones take the GPU from hidden pages, and give it back only when they are shown.
      if (document.hidden)
        await new Promise((shown) => document.addEventListener('visibilitychange', shown, { once: true }));
      if (this.#isDisposed) return;
      failure = await this.connect().catch((/** @type {Error} */ error) => error);
      if (!failure) return this.#client.redraw();
    }
    this.#fail(/** @type {Error} */ (failure));
  }

  /** @param {Error} error */
  #fail(error) {
    if (this.#isDisposed) return;
    this.dispose();
    this.#options.onError?.(error);
  }
}

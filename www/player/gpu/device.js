// The page's devices: which back end to use, and what the surfaces on one device share.

import { replaceWasm } from '../wasm.js';
import { openWebGl2 } from './webgl2.js';
import { openWebGpu } from './webgpu.js';

/**
 * @typedef {'webgpu' | 'webgl2'} Backend
 * @typedef {import('../wasm.js').Bindings['webgpu']} Bindings Both builds export the same.
 * @typedef {InstanceType<Bindings['Canvas']>} Canvas
 * @typedef {Bindings['Renderer']['prototype']} Renderer
 *
 * @typedef {object} Client A surface, as its device sees it.
 * @property {(canvas: HTMLCanvasElement) => void} show Puts this canvas on the page.
 * @property {() => void} redraw
 * @property {() => void} onLost
 *
 * @typedef {object} Driver What differs between the back ends.
 * @property {Bindings} bindings
 * @property {Renderer} renderer
 * @property {() => boolean} [isLost] For a loss whose event has yet to arrive.
 * @property {(texture: any, words: Uint32Array, row: number, width: number, height: number) => void} upload
 *   Writes a block of the record texture, from the left end of `row`.
 * @property {(client: Client, width: number, height: number, draw: (canvas: Canvas) => void) => void} present
 *   Has `draw` fill the top left of a canvas, and gets the picture to the client.
 * @property {(client: Client) => void} release
 * @property {() => void} close
 */

const OPEN = { webgpu: openWebGpu, webgl2: openWebGl2 };

/** A back end that fails this often within the period is left alone for the rest of it. */
const MAX_FAILURES = 4;
const FAILURE_PERIOD_MS = 10_000;

/** @type {Partial<Record<Backend, Promise<Device>>>} */
const opening = {};
/** @type {Record<Backend, { time: number, reason: string }[]>} */
const failures = { webgpu: [], webgl2: [] };

export class Device {
  /** @type {Set<Client>} */
  clients = new Set();
  /** @type {Map<string, import('./resources.js').Shared>} Sheets and meshes, by what they were made from. */
  shared = new Map();
  isOpen = true;

  /**
   * @param {Backend} backend
   * @param {Driver} driver
   */
  constructor(backend, driver) {
    this.backend = backend;
    this.driver = driver;
    /** The largest width or height of a texture or a canvas. */
    this.maxSide = driver.renderer.maxSide();
  }

  /** Gives up the device with its wasm instance, which a panic may have left in any state. */
  close() {
    if (!this.isOpen) return;
    this.isOpen = false;
    delete opening[this.backend];
    this.driver.close();
    replaceWasm(this.backend, this.driver.bindings);
    for (const client of this.clients) client.onLost();
  }
}

/** @param {Backend} backend */
async function open(backend) {
  /** @param {string} reason */
  const noteFailure = (reason) => failures[backend].push({ time: performance.now(), reason });
  /** @type {Device | undefined} */
  let device;
  try {
    const driver = await OPEN[backend](() => {
      if (!device?.isOpen) return;
      noteFailure('the device keeps being lost');
      device.close();
    });
    device = new Device(backend, driver);
    return device;
  } catch (error) {
    noteFailure(/** @type {Error} */ (error).message);
    delete opening[backend];
    throw error;
  }
}

/**
 * The page's device on the first back end that works.
 * @param {Backend} [only]
 * @returns {Promise<Device>}
 */
export async function acquireDevice(only) {
  const reasons = [];
  for (const backend of only ? [only] : /** @type {const} */ (['webgpu', 'webgl2'])) {
    try {
      const recent = failures[backend].filter(({ time }) => performance.now() - time < FAILURE_PERIOD_MS);
      failures[backend] = recent;
      if (!opening[backend] && recent.length >= MAX_FAILURES) throw new Error(recent.at(-1)?.reason);
      opening[backend] ??= open(backend);
      return await opening[backend];
    } catch (error) {
      reasons.push(`${backend === 'webgpu' ? 'WebGPU' : 'WebGL2'}: ${/** @type {Error} */ (error).message}`);
    }
  }
  throw new Error(`This browser cannot draw the effect. ${reasons.join('. ')}.`);
}

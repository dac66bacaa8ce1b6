// Starts the wasm renderer, in the same way on both back ends.

import { replaceWasm } from '../wasm.js';

/**
 * @param {import('./device.js').Backend} backend
 * @param {import('./device.js').Bindings} bindings
 * @param {HTMLCanvasElement} element
 */
export async function openRenderer(backend, bindings, element) {
  try {
    const canvas = new bindings.Canvas(element);
    const opening = new bindings.Opening(canvas);
    /** @type {import('./device.js').Renderer | undefined} */
    let renderer;
    while (!renderer) {
      renderer = await new Promise((resolve) => {
        const opened = opening.poll(resolve);
        if (opened) resolve(opened);
      });
    }
    opening.free();
    return { canvas, renderer };
  } catch (error) {
    replaceWasm(backend, bindings);
    throw error;
  }
}

// WebGL2: a context draws on one canvas only, and a page may keep few contexts. A lone surface
// shows that canvas itself; several each get a copy of their picture on a 2D canvas.

import { loadWasm } from '../wasm.js';
import { openRenderer } from './renderer.js';

/** @typedef {import('./device.js').Client} Client */

/**
 * @param {() => void} onLost
 * @returns {Promise<import('./device.js').Driver>}
 */
export async function openWebGl2(onLost) {
  const element = document.createElement('canvas');
  // Made before wgpu asks for it, to leave out buffers that the renderer keeps for itself.
  const gl = element.getContext('webgl2', { antialias: false, depth: false });
  if (!gl) throw new Error('no context is available');
  const bindings = /** @type {import('./device.js').Bindings} */ (await loadWasm('webgl2'));
  if (gl.isContextLost()) throw new Error('the context was lost at once');
  const { canvas, renderer } = await openRenderer('webgl2', bindings, element);
  element.addEventListener('webglcontextlost', onLost);

  /** @type {Map<Client, { width: number, height: number, copy?: CanvasRenderingContext2D }>} */
  const outputs = new Map();
  /** @type {Client | undefined} The client that shows the real canvas. */
  let owner;

  /** @param {Client} client */
  function copyFor(client) {
    const output = outputs.get(client) ?? { width: 1, height: 1 };
    output.copy ??= /** @type {CanvasRenderingContext2D} */ (document.createElement('canvas').getContext('2d'));
    return output.copy;
  }

  /** Takes the real canvas off the page, before it shows somebody else's picture. */
  function reclaim() {
    const previous = owner;
    owner = undefined;
    previous?.show(copyFor(previous).canvas);
    previous?.redraw();
  }

  return {
    bindings,
    renderer,
    isLost: () => gl.isContextLost(),
    upload(texture, words, row, width, height) {
      gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
      gl.pixelStorei(gl.UNPACK_ROW_LENGTH, 0);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, row, width, height, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words);
    },
    present(client, width, height, draw) {
      const isAlone = outputs.size === Number(outputs.has(client));
      outputs.set(client, { width, height, copy: isAlone ? undefined : outputs.get(client)?.copy });
      if (isAlone) owner = client;
      else reclaim();

      // Large enough for all, since every resize reallocates the canvas.
      const all = [...outputs.values()];
      renderer.resize(canvas, Math.max(...all.map((o) => o.width)), Math.max(...all.map((o) => o.height)));
      draw(canvas);
      if (isAlone) return client.show(element);

      const copy = copyFor(client);
      if (copy.canvas.width !== width || copy.canvas.height !== height) Object.assign(copy.canvas, { width, height });
      copy.globalCompositeOperation = 'copy';
      copy.drawImage(element, 0, 0, width, height, 0, 0, width, height);
      client.show(copy.canvas);
    },
    release(client) {
      outputs.delete(client);
      if (owner === client) owner = undefined;
    },
    close() {
      if (!gl.isContextLost()) gl.getExtension('WEBGL_lose_context')?.loseContext();
    },
  };
}

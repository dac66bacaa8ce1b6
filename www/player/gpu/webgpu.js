// WebGPU: one device draws straight onto each surface's own canvas.

import { loadWasm } from '../wasm.js';
import { openRenderer } from './renderer.js';

/**
 * @param {() => void} onLost
 * @returns {Promise<import('./device.js').Driver>}
 */
export async function openWebGpu(onLost) {
  // Asked first, so that a browser without an adapter downloads no renderer for it.
  if (!(await navigator.gpu?.requestAdapter())) throw new Error('no adapter is available');
  const bindings = await loadWasm('webgpu');
  const probeElement = document.createElement('canvas');
  const { canvas: probe, renderer } = await openRenderer('webgpu', bindings, probeElement);
  /** @type {GPUDevice} */
  const device = renderer.handle();
  device.onuncapturederror = ({ error }) => console.error(error.message);

  // Some drivers hand out a device and lose it as soon as it touches a canvas.
  renderer.resize(probe, 1, 1);
  probeElement.getContext('webgpu')?.getCurrentTexture();
  const lost = await Promise.race([device.lost, device.queue.onSubmittedWorkDone()]);
  probe.free();
  if (lost) throw new Error(`the device was lost at once (${lost.message})`);
  device.lost.then(onLost);

  /** @type {Map<import('./device.js').Client, { element: HTMLCanvasElement, canvas: import('./device.js').Canvas }>} */
  const outputs = new Map();
  return {
    bindings,
    renderer,
    upload(texture, words, row, width, height) {
      const data = /** @type {Uint32Array<ArrayBuffer>} */ (words);
      device.queue.writeTexture({ texture, origin: [0, row] }, data, { bytesPerRow: width * 16 }, [width, height]);
    },
    present(client, width, height, draw) {
      let output = outputs.get(client);
      if (!output) {
        const element = document.createElement('canvas');
        output = { element, canvas: new bindings.Canvas(element) };
        outputs.set(client, output);
      }
      renderer.resize(output.canvas, width, height);
      draw(output.canvas);
      client.show(output.element);
    },
    release(client) {
      const output = outputs.get(client);
      outputs.delete(client);
      output?.element.getContext('webgpu')?.unconfigure();
      output?.canvas.free();
    },
    close: () => device.destroy(),
  };
}

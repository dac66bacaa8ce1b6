import { fill, present, TICK } from '../../www/bench/sparkyard.js';
import { loadWasm, setWasmAddress } from '../../www/player/wasm.js';

/** Small, because a software rasteriser fills pixels on the cores that are being timed. */
const SIZE = { width: 320, height: 180 };

/** @param {{ contestant: 'step' | 'simulation' | 'webgpu' | 'webgl2', fillSeconds: number }} options */
export async function start(effect, { contestant, fillSeconds }) {
  setWasmAddress('/wasm/');
  const simulation = await fill(effect, { seconds: fillSeconds, ...SIZE });
  const isDrawn = contestant === 'webgpu' || contestant === 'webgl2';
  const builds = await Promise.all(['core', ...(isDrawn ? [contestant] : [])].map(loadWasm));
  // Work that a budget dropped would pass for speed.
  const warnings = [];
  simulation.on('warning', ({ message }) => warnings.push(message));
  const report = () => {
    if (warnings.length > 0) throw new Error(warnings.join('\n'));
    const wasmBytes = builds.reduce((sum, { memory }) => sum + memory.buffer.byteLength, 0);
    return { particles: simulation.count, wasmBytes };
  };

  if (!isDrawn) {
    const frame = () => {
      simulation.advance(TICK);
      if (contestant === 'simulation') simulation.frame();
    };
    return { frame, report, simulation };
  }

  const { surface, frame } = await present(simulation, { backend: contestant, parent: document.body, ...SIZE });
  // Reading the picture back waits for the rasteriser, and shows that there was a picture.
  const settle = () => {
    const { data } = surface.readPixels();
    if (!data.some((byte, index) => index % 4 < 3 && byte > 0)) throw new Error(`${contestant} drew nothing`);
  };
  return { frame, settle, report };
}

/** Sparkyard's side of the benchmark, shared by the page and `./build.sh bench`. */

import { createSurface } from '../player/gpu/index.js';
import { Simulation } from '../player/simulation.js';

export const TICK = 1 / 60;

/** @param {number[]} values */
export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Plays an effect until it is steady. Building each frame's packet on the way lets the engine
 * optimise that code before it is timed.
 * @param {object} effect
 * @param {{ seconds: number, width: number, height: number }} options
 */
export async function fill(effect, { seconds, width, height }) {
  const simulation = await Simulation.create(effect);
  simulation.setView({ width, height });
  // A page's frames fall between ticks, and pay for interpolation.
  simulation.advance(TICK / 2);
  while (simulation.time < seconds) {
    simulation.advance(0.1);
    simulation.frame();
    await new Promise((resolve) => setTimeout(resolve));
  }
  return simulation;
}

/**
 * @param {Simulation} simulation
 * @param {{ backend?: 'webgpu' | 'webgl2', parent: Element, width: number, height: number }} options
 * @returns A surface, and a function that steps, uploads and submits one frame.
 */
export async function present(simulation, { backend, parent, width, height }) {
  /** @type {Error | undefined} */
  let failure;
  const surface = await createSurface({ backend, onChange() {}, onError: (error) => (failure = error) });
  parent.replaceChildren(surface.element);
  surface.resize(width, height);
  await surface.prepare(simulation);
  const frame = () => {
    if (failure) throw failure;
    simulation.advance(TICK);
    surface.draw(simulation, { background: [0, 0, 0, 1] });
  };
  return { surface, frame };
}

// Other tools keep the camera in the game, so an import plays the effect to see where to put one.

import { Simulation } from '../player/simulation.js';

const STEP_SECONDS = 0.1;
const STEPS = 60;
/** An effect that has shown nothing yet is given this many steps to begin. */
const PATIENT_STEPS = 300;
/** The trial is held to this many particles, and looks at this many of each system in each step. */
const PARTICLE_BUDGET = 60_000;
const SAMPLES = 64;
/** The share of a system's particles that may lie beyond each side of the frame. */
const STRAYS = 0.03;
const MARGIN = 1.15;
/** Rain fills a whole level. The frame closes in until its drops are at least 1/400 of it. */
const MAX_VIEW_IN_PARTICLES = 400;
const TAN_HALF_FOV = Math.tan(Math.PI / 6);

/** @typedef {Record<string, any>} Json */
/** @typedef {{ low: number[][], high: number[][], sizes: number[] }} Samples */

/**
 * A camera that shows the effect, of the type that it already has.
 * @param {Json} effect
 * @returns {Promise<Json | undefined>}
 */
export async function frame(effect) {
  const seen = (await watch(effect)).filter(({ sizes }) => sizes.length > 0);
  if (seen.length === 0) return effect.camera;
  const axes = [0, 1, 2];
  const low = axes.map((axis) => Math.min(...seen.map((system) => quantile(system.low[axis], STRAYS))));
  const high = axes.map((axis) => Math.max(...seen.map((system) => quantile(system.high[axis], 1 - STRAYS))));
  const center = axes.map((axis) => (low[axis] + high[axis]) / 2);
  const [width, height, depth] = axes.map((axis) => high[axis] - low[axis]);
  const size = Math.max(...seen.map(({ sizes }) => quantile(sizes, 0.9)));

  if (effect.camera?.type === 'orthographic') {
    const view = Math.max(height, width * 0.8, 0.01) * MARGIN;
    const [x, y] = center.map((value) => snap(value, view));
    return { type: 'orthographic', position: [x, y, 10], target: [x, y, 0], height: snap(view, view) };
  }
  // An effect that is flat to the screen is seen square on, and one that lies on the ground from above.
  const isUpright = depth <= 1.5 * size && Math.max(width, height) > 2 * depth;
  const pitch = isUpright ? 0 : height < depth / 3 ? 0.6 : 0.25;
  const [sin, cos] = [Math.sin(pitch), Math.cos(pitch)];
  const whole = Math.max(width * 0.8, height * cos + depth * sin, 0.01) * MARGIN;
  // By default no sprite is drawn larger than half of the view.
  const view = Math.max(Math.min(whole, size * MAX_VIEW_IN_PARTICLES), size * 1.6);
  const distance = view / 2 / TAN_HALF_FOV + (view < whole ? 0 : (depth * cos) / 4);
  const position = [center[0], center[1] + distance * sin, center[2] + distance * cos];
  return { position: position.map((value) => snap(value, view)), target: center.map((value) => snap(value, view)) };
}

/**
 * Plays the effect, and gathers for each system how far its visible particles reach.
 * @param {Json} effect
 * @returns {Promise<Samples[]>}
 */
async function watch(effect) {
  /** @type {Json[]} */
  const systems = effect.systems;
  const most = Math.ceil(PARTICLE_BUDGET / systems.length);
  const capped = systems.map((system) => ({ ...system, maxParticles: Math.min(system.maxParticles ?? 1000, most) }));
  const simulation = await Simulation.create({ ...effect, systems: capped });
  const drawn = systems.filter(({ renderer, trails }) => trails || (renderer?.enabled ?? renderer?.mode !== 'none'));
  const watched = drawn.map((system) => {
    /** @type {Samples} */
    const samples = { low: [[], [], []], high: [[], [], []], sizes: [] };
    return { name: system.name, reach: reachOf(system, effect), samples };
  });
  try {
    const isBlank = () => watched.every(({ samples }) => samples.sizes.length === 0);
    for (let step = 0; step < (isBlank() ? PATIENT_STEPS : STEPS) && !simulation.finished; step++) {
      // The first steps are short, for flashes that are over in a few frames.
      simulation.advance(step < 4 ? STEP_SECONDS / 3 : STEP_SECONDS);
      for (const { name, reach, samples } of watched) sample(simulation.getParticles(name), reach, samples);
    }
  } finally {
    simulation.dispose();
  }
  return watched.map(({ samples }) => samples);
}

/**
 * How far a particle of size 1 is drawn from its position, along each axis.
 * @param {Json} system
 * @param {Json} effect
 */
function reachOf({ renderer = {} }, effect) {
  /** @type {number[] | undefined} */
  const positions = renderer.mode === 'mesh' ? effect.meshes?.[renderer.mesh]?.positions : undefined;
  const radius = positions?.reduce((farthest, value) => Math.max(farthest, Math.abs(value)), 0) ?? 0.5;
  return [radius, renderer.mode === 'horizontal' ? 0 : radius, radius];
}

/**
 * @param {{ count: number, position: ArrayLike<number>, size: ArrayLike<number>, color: ArrayLike<number> }} particles
 * @param {number[]} reach
 * @param {Samples} samples
 */
function sample({ count, position, size, color }, reach, samples) {
  for (let index = 0; index < count; index += Math.ceil(count / SAMPLES)) {
    const scale = Math.max(size[3 * index], size[3 * index + 1]);
    if (color[4 * index + 3] < 0.02 || scale === 0) continue;
    samples.sizes.push(2 * reach[0] * scale);
    for (const axis of [0, 1, 2]) {
      samples.low[axis].push(position[3 * index + axis] - reach[axis] * scale);
      samples.high[axis].push(position[3 * index + axis] + reach[axis] * scale);
    }
  }
}

/**
 * @param {number[]} values
 * @param {number} share
 */
function quantile(values, share) {
  return Float64Array.from(values).sort()[Math.round(share * (values.length - 1))];
}

/**
 * Rounds to about a hundredth of the view, within what an effect may hold.
 * @param {number} value
 * @param {number} view
 */
function snap(value, view) {
  const decimals = Math.min(Math.max(2 - Math.round(Math.log10(view)), 0), 6);
  return Number(Math.min(Math.max(value, -1e9), 1e9).toFixed(decimals)) + 0;
}

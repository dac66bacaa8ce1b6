// Measures an effect by running it. The engine is deterministic, so this run has the very particles that are on the
// screen; unlike that one, it sees every tick, whatever the frame rate and wherever the student has paused.

import { isEqual, parsePath } from '../editor/state/path.js';
import { summarise, valuesOf } from '../instruments/properties.js';
import { Simulation } from '../player/simulation.js';
import { knobValues, settingAt } from './settings.js';

/** @import { Effect } from '../editor/state/document.js' */
/** @import { Inspection } from '../instruments/properties.js' */
/** @import { SimulationOptions } from '../player/simulation.js' */
/** @import { Measure, ParticleMeasure } from './format.js' */
/** @typedef {Pick<SimulationOptions, 'seed' | 'baseUrl' | 'allowAddress'> & { signal?: AbortSignal }} RunOptions */

const TICKS_PER_SECOND = 60;
const SLICE_MS = 10;
/** Particles are copied out on every tick, which for more than this would hold the page. */
const MAX_PARTICLES = 100_000;

/**
 * @param {Effect} effect
 * @param {Record<string, Measure>} measures
 * @param {RunOptions} [options]
 * @returns {Promise<Record<string, number>>} The measures and the knobs by name. With no particle to measure, NaN.
 */
export async function measure(effect, measures, options = {}) {
  const values = new Map(Object.entries(knobValues(effect)));
  /** @type {Map<string, Gauge>} */
  const gauges = new Map();
  for (const [name, each] of Object.entries(measures)) {
    if ('setting' in each) values.set(name, readSetting(effect, each));
    else gauges.set(name, new Gauge(each));
  }
  if (gauges.size) await run(effect, [...gauges.values()], options);
  for (const [name, gauge] of gauges) values.set(name, gauge.value);
  return Object.fromEntries(values);
}

/**
 * @param {Effect} effect
 * @param {Exclude<Measure, ParticleMeasure>} measure
 */
function readSetting(effect, { setting, is }) {
  const value = settingAt(effect, parsePath(setting));
  if (is !== undefined) return Number(isEqual(value, is));
  return typeof value === 'number' || typeof value === 'boolean' ? Number(value) : NaN;
}

/**
 * @param {Effect} effect
 * @param {Gauge[]} gauges
 * @param {RunOptions} options
 */
async function run(effect, gauges, { signal, ...options }) {
  const simulation = await Simulation.create(effect, { ...options, sliced: true });
  let sliceEnd = 0;
  const breathe = async () => {
    await new Promise((resolve) => setTimeout(resolve));
    signal?.throwIfAborted();
    sliceEnd = performance.now() + SLICE_MS;
  };
  try {
    while (!simulation.catchUp(SLICE_MS)) await breathe();
    const lastTick = Math.max(...gauges.map((gauge) => gauge.lastTick));
    for (let tick = 0; tick <= lastTick; tick++) {
      if (performance.now() > sliceEnd) await breathe();
      if (tick > 0) simulation.advance(1 / TICKS_PER_SECOND);
      if (simulation.count > MAX_PARTICLES)
        throw new RangeError(`${simulation.count} particles is above the limit of ${MAX_PARTICLES} for measuring`);
      /** @type {Map<string | number, Inspection>} */
      const inspected = new Map();
      /** @param {string | number} system */
      const inspect = (system) => {
        const particles = inspected.get(system) ?? simulation.inspect(system);
        inspected.set(system, particles);
        return particles;
      };
      for (const gauge of gauges) gauge.observe(tick, inspect);
    }
  } finally {
    simulation.dispose();
  }
}

/** Gathers one measure, tick by tick. */
class Gauge {
  #measure;
  #firstTick = 0;
  lastTick = 0;
  /** @type {ReturnType<typeof summarise>[]} */
  #samples = [];
  /** @type {Inspection | undefined} */
  #before;

  /** @param {ParticleMeasure} measure */
  constructor(measure) {
    const { at, from, to } = measure;
    const window = typeof at === 'number' ? [at, at] : [from, to];
    [this.#firstTick, this.lastTick] = window.map((seconds) => Math.round(seconds * TICKS_PER_SECOND));
    this.#measure = measure;
  }

  /**
   * @param {number} tick
   * @param {(system: string | number) => Inspection} inspect
   */
  observe(tick, inspect) {
    const { system = 0, at } = this.#measure;
    // A birth or a death shows as a difference from the tick before.
    if (tick < this.#firstTick - 1 || tick > this.lastTick) return;
    const [before, now] = [this.#before, inspect(system)];
    this.#before = now;
    if (tick < this.#firstTick) return;
    if (at === 'birth' && before) this.#sample(atBirth(now), absentFrom(before, now));
    else if (at === 'death' && before) this.#sample(atDeath(before), absentFrom(now, before));
    else if (typeof at !== 'string') this.#sample(now, [...now.id.keys()]);
  }

  get value() {
    const { property, statistic, at } = this.#measure;
    const samples = this.#samples.filter(({ count }) => count > 0);
    /** @param {(sample: (typeof samples)[number]) => number} term */
    const sum = (term) => samples.reduce((total, sample) => total + sample.count * term(sample), 0);
    if (property === 'count' && typeof at === 'string') return sum((sample) => sample.mean);
    if (samples.length === 0) return NaN;
    if (statistic === 'min' || statistic === 'max') return Math[statistic](...samples.map((each) => each[statistic]));
    const count = sum(() => 1);
    const mean = sum((sample) => sample.mean) / count;
    return statistic === 'mean'
      ? mean
      : Math.sqrt(sum((each) => each.deviation ** 2 + (each.mean - mean) ** 2) / count);
  }

  /**
   * @param {Inspection} particles
   * @param {number[]} slots Which of them count.
   */
  #sample(particles, slots) {
    const { property, where } = this.#measure;
    const chosen = Object.entries(where).reduce((left, [name, [low, high]]) => {
      const values = valuesOf(particles, name);
      return left.filter((slot) => values[slot] >= low && values[slot] <= high);
    }, slots);
    const values = valuesOf(particles, property);
    this.#samples.push(summarise(property === 'count' ? [chosen.length] : chosen.map((slot) => values[slot])));
  }
}

/**
 * The slots of those `particles` that `others` lacks.
 * @param {Inspection} others
 * @param {Inspection} particles
 */
function absentFrom(others, particles) {
  const known = new Set(others.id);
  return [...particles.id.keys()].filter((slot) => !known.has(particles.id[slot]));
}

/** @param {Inspection} particles */
const atBirth = (particles) => shifted(particles, (slot) => -particles.age[slot]);
/** @param {Inspection} particles */
const atDeath = (particles) => shifted(particles, (slot) => particles.lifetime[slot] - particles.age[slot]);

/**
 * Births and deaths fall between ticks, so ages and places are carried the rest of the way. A particle that was
 * further than a tick from the moment, as when a collision cut its life short, stays as it was last seen.
 * @param {Inspection} particles
 * @param {(slot: number) => number} secondsOf
 * @returns {Inspection}
 */
function shifted(particles, secondsOf) {
  const { age, position, velocity } = particles;
  const shifts = age.map((_, slot) => (Math.abs(secondsOf(slot)) * TICKS_PER_SECOND < 1.01 ? secondsOf(slot) : 0));
  return {
    ...particles,
    age: age.map((seconds, slot) => seconds + shifts[slot]),
    position: position.map((part, at) => part + velocity[at] * shifts[Math.floor(at / 3)]),
  };
}

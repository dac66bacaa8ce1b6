import { Assets } from './assets.js';
import { copyEffect, withoutBulk } from './effect-input.js';
import { COLUMNS, checkAmount, checkColumns, checkVector } from './simulation/arguments.js';
import { Engine } from './simulation/engine.js';
import { Events } from './simulation/events.js';
import { Knobs } from './simulation/knobs.js';
import { Supplies } from './simulation/supplies.js';
import { loadWasm } from './wasm.js';

export { loadEvaluator, validateEffect } from './effect-input.js';

/** @typedef {import('./effect-input.js').EffectInput} EffectInput */
/** @typedef {import('./simulation/arguments.js').Vector} Vector */
/** @typedef {import('./simulation/arguments.js').Particles} Particles */
/** @typedef {{name: string, builtIn: boolean}} ResourceName */
/** @typedef {{textures: {names: ResourceName[], tiles: [number, number]}[], meshes: ResourceName[]}} Resources */
/** @typedef {{position: Vector, target: Vector, fov?: number, height?: number}} CameraOverride */

/** @typedef {import('./simulation/events.js').Hit} Hit */
/** @typedef {import('./simulation/events.js').SimulationEvents} SimulationEvents */

/**
 * @typedef {object} SimulationOptions
 * @property {number | 'random'} [seed] In place of the effect's.
 * @property {string | URL} [baseUrl] What the addresses of textures and meshes are relative to.
 * @property {(url: string) => boolean | Promise<boolean>} [allowAddress] Asked before another host is contacted.
 * @property {boolean} [sliced] Leaves prewarm for `catchUp`.
 */

const MAX_UINT32 = 2 ** 32 - 1;
const NONE = new Float32Array();

const randomSeed = () => Math.floor(Math.random() * 2 ** 32);

/** A running effect. It needs no GPU, and runs in Node too. */
export class Simulation {
  #engine;
  #options;
  #events = new Events();
  #knobs;
  #supplies;
  #transform = { position: [0, 0, 0], rotation: [0, 0, 0], scale: [1, 1, 1] };
  /** @type {string[]} */
  #colliders = [];
  /** @type {string[][]} */
  #variables = [];
  #view = '';
  #frames = 0;

  /** @type {readonly string[]} The names of the systems, generated ones too. */
  systems = [];
  /** @type {Resources} What the renderer needs. The object is replaced when that changes. */
  resources = { textures: [], meshes: [] };
  /** Goes up with every change of state. */
  revision = 0;
  /** @type {Promise<unknown>} Settles when the meshes and masks of the last edit are in place. */
  loaded = Promise.resolve();

  /**
   * @param {EffectInput} effect
   * @param {SimulationOptions} [options]
   */
  static async create(effect, options = {}) {
    const copy = copyEffect(effect);
    const simulation = new Simulation(await loadWasm('core'), copy, options);
    await simulation.loaded;
    if (!options.sliced) simulation.catchUp(Infinity);
    return simulation;
  }

  /**
   * Use `Simulation.create`.
   * @param {import('./simulation/engine.js').Wasm} wasm
   * @param {import('./effect-input.js').EffectJson} effect
   * @param {SimulationOptions} options
   */
  constructor(wasm, effect, options) {
    const { seed, baseUrl, allowAddress } = options;
    if (seed !== undefined && seed !== 'random') checkAmount('seed', seed, MAX_UINT32);
    this.#options = options;
    this.#engine = new Engine(wasm, effect, this.#seedFor(effect, randomSeed()), (error) =>
      this.#events.tell('error', error),
    );
    this.assets = new Assets({ baseUrl, allowAddress, onProblem: (problem) => this.#events.warn(problem) });
    this.#knobs = new Knobs(this.#engine);
    this.#supplies = new Supplies(this.#engine, this.assets, () => this.#change(() => {}));
    this.#adopt();
  }

  /** The effect as its author wrote it. To change it, call `update`. */
  get effect() {
    return this.#engine.effect;
  }

  get seed() {
    return this.#engine.seed;
  }

  /** Seconds, to the last whole tick. */
  get time() {
    return this.#engine.call((core) => core.time());
  }

  /** `time`, with the part of a tick that `advance` has carried. */
  get elapsed() {
    return this.#engine.call((core) => core.elapsed());
  }

  get isDisposed() {
    return !this.#engine.isUsable;
  }

  get tick() {
    return Math.round(this.time * 60);
  }

  /** Living particles, in all systems. */
  get count() {
    return this.#engine.call((core) => core.count());
  }

  get finished() {
    return this.#engine.call((core) => core.isFinished());
  }

  /** Whether a seek or a prewarm waits for `catchUp`. */
  get pending() {
    return this.#engine.call((core) => core.isBehind());
  }

  /** Nothing will change until a call wakes it. */
  get isIdle() {
    return this.isDisposed || (this.finished && !this.pending);
  }

  get stats() {
    const numbers = this.#engine.call((core) => core.stats());
    const systems = this.systems.map((name, index) => {
      const [count, births, capacity, capped] = numbers.subarray(2 + 4 * index);
      return { name, count, births, capacity, capped: capped === 1 };
    });
    return { particles: this.count, memoryBytes: numbers[0], overdraw: numbers[1], systems };
  }

  /**
   * Runs every tick that is due, and carries the remainder.
   * @param {number} seconds
   */
  advance(seconds) {
    checkAmount('seconds', seconds);
    this.#change((core) => core.advance(seconds));
  }

  /**
   * Replays from 0 with the present settings, and fires no events.
   * @param {number} seconds
   */
  seek(seconds) {
    checkAmount('seconds', seconds);
    this.#change((core) => {
      core.beginSeek(seconds);
      core.catchUp(MAX_UINT32);
    });
  }

  /**
   * Starts a seek that `catchUp` then runs in slices.
   * @param {number} seconds
   */
  beginSeek(seconds) {
    checkAmount('seconds', seconds);
    this.#change((core) => core.beginSeek(seconds));
  }

  /**
   * Runs a seek or a prewarm for about this long.
   * @param {number} milliseconds
   * @returns {boolean} Whether it is done.
   */
  catchUp(milliseconds) {
    if (!this.pending) return true;
    const deadline = performance.now() + milliseconds;
    this.#change((core) => {
      do core.catchUp(1);
      while (core.isBehind() && performance.now() < deadline);
    });
    return this.isDisposed || !this.pending;
  }

  restart() {
    this.#engine.seed = this.#seedFor(this.effect, randomSeed());
    this.#change((core) => {
      core.restart(this.seed);
      if (!this.#options.sliced) core.catchUp(MAX_UINT32);
    });
  }

  /**
   * Starts a system and its children, or all systems, unless they are already emitting.
   * @param {string | number} [system]
   */
  play(system) {
    const index = system === undefined ? undefined : this.#indexOf(system);
    this.#change((core) => core.play(index));
  }

  /**
   * Ends emission, and lets the living finish.
   * @param {string | number} [system]
   */
  stop(system) {
    const index = system === undefined ? undefined : this.#indexOf(system);
    this.#change((core) => core.stop(index));
  }

  /**
   * A live edit: time and living particles carry on. A bad effect throws and changes nothing.
   * @param {EffectInput} input
   */
  update(input) {
    const [old, effect] = [this.effect, copyEffect(input)];
    const seed = this.#seedFor(effect, this.seed);
    this.#engine.call((core) => core.update(withoutBulk(effect), seed));
    Object.assign(this.#engine, { effect, seed });
    this.#knobs.carryOver(old);
    this.#adopt();
    this.#change(() => {});
  }

  /**
   * Moves the whole effect. It holds at the end of the next advance, and the ticks in between glide to it. A part that
   * is left out stays as it is.
   * @param {{position?: Vector, rotation?: Vector, scale?: Vector | number}} transform
   * @param {{teleport?: boolean}} [options] A teleport holds at once, and emits nothing along the way.
   */
  setTransform({ position, rotation, scale }, { teleport = false } = {}) {
    const last = this.#transform;
    this.#transform = {
      position: checkVector('position', position ?? last.position),
      rotation: checkVector('rotation', rotation ?? last.rotation),
      scale: checkVector('scale', typeof scale === 'number' ? [scale, scale, scale] : (scale ?? last.scale)),
    };
    const parts = new Float32Array(Object.values(this.#transform).flat());
    this.#change(() => this.#engine.set('transform', (core) => core.setTransform(parts, teleport)));
  }

  /**
   * @param {string} name
   * @param {number | string} value A number, which is held to the knob's range; a CSS colour; or one of its options.
   */
  setKnob(name, value) {
    this.#change(() => this.#knobs.set(name, value));
  }

  /**
   * @param {string} name
   * @returns {number | string | undefined}
   */
  getKnob(name) {
    return this.#knobs.get(name);
  }

  /**
   * Gives birth at once. This wakes a finished effect.
   * @param {string | number} system
   * @param {number} count
   * @param {{position?: Vector, velocity?: Vector, color?: string | ArrayLike<number>}} [overrides] In world space, in
   *   place of the start values. A colour is CSS, or three or four numbers from 0 to 1.
   */
  emit(system, count = 1, { position, velocity, color } = {}) {
    const index = this.#indexOf(system);
    const amount = Math.min(Math.round(checkAmount('count', count, Infinity)), MAX_UINT32);
    const at = position ? new Float32Array(checkVector('position', position)) : NONE;
    const moving = velocity ? new Float32Array(checkVector('velocity', velocity)) : NONE;
    const tint = color === undefined ? NONE : this.#colorOf(color);
    this.#change((core) => core.emit(index, amount, at, moving, tint));
  }

  /**
   * @param {string | number} [system] The first, if left out.
   * @returns {Particles}
   */
  getParticles(system = 0) {
    const index = this.#indexOf(system);
    return this.#engine.call((core) => {
      const id = core.ids(index);
      const columns = COLUMNS.map(([name], column) => [name, core.read(index, column)]);
      return { count: id.length, id, ...Object.fromEntries(columns) };
    });
  }

  /**
   * `getParticles`, with each particle's share of its life, its cell of the texture sheet and its script's variables.
   * @param {string | number} system
   */
  inspect(system) {
    const index = this.#indexOf(system);
    const read = (/** @type {number} */ offset) =>
      this.#engine.call((core) => core.read(index, COLUMNS.length + offset));
    const variables = Object.fromEntries(this.#variables[index].map((name, variable) => [name, read(2 + variable)]));
    return { ...this.getParticles(index), life: read(0), frame: read(1), variables };
  }

  /**
   * @param {string | number} system
   * @param {{[Name in keyof Particles]?: Name extends 'count' ? number : ArrayLike<number>}} columns Any of them, in the
   *   order just read.
   */
  setParticles(system, columns) {
    const index = this.#indexOf(system);
    const checked = checkColumns(columns, this.stats.systems[index].count).sort(([a], [b]) => a - b);
    this.#change((core) => {
      for (const [column, values] of checked) core.write(index, column, values);
    });
  }

  /**
   * Listeners are called after the call that caused the event has done its work, so they may call back in.
   * @template {keyof SimulationEvents} Type
   * @param {Type} type
   * @param {(event: SimulationEvents[Type]) => void} listener
   * @returns {() => void} Stops listening.
   */
  on(type, listener) {
    this.#events.add(type, listener);
    this.#listen();
    return () => this.off(type, listener);
  }

  /**
   * @param {keyof SimulationEvents} type
   * @param {(event: any) => void} listener
   */
  off(type, listener) {
    this.#events.remove(type, listener);
    if (!this.isDisposed) this.#listen();
  }

  /**
   * @param {{width: number, height: number, camera?: CameraOverride | null}} view Its size in CSS pixels, and a camera
   *   in place of the effect's.
   */
  setView({ width, height, camera }) {
    const place = camera && [...checkVector('position', camera.position), ...checkVector('target', camera.target)];
    const orbit = new Float32Array(place ? [...place, camera.fov ?? 0, camera.height ?? 0] : []);
    const view = [checkAmount('width', width), checkAmount('height', height), orbit].join();
    if (view === this.#view) return;
    this.#view = view;
    this.#change(() => this.#engine.set('view', (core) => core.setView(width, height, orbit)));
  }

  get camera() {
    const numbers = this.#engine.call((core) => core.camera());
    const [viewWidth, viewHeight, width, height, fov, isOrthographic] = numbers.subarray(22);
    const type = /** @type {'orthographic' | 'perspective'} */ (isOrthographic ? 'orthographic' : 'perspective');
    const [position, target] = [16, 19].map((first) => [...numbers.subarray(first, first + 3)]);
    return {
      type,
      position,
      target,
      fov,
      viewWidth,
      viewHeight,
      pixels: [width, height],
      viewProjection: numbers.subarray(0, 16),
    };
  }

  /**
   * The point under a CSS pixel of the view, on the plane that faces the camera through its target.
   * @param {number} x
   * @param {number} y
   */
  toWorld(x, y) {
    return [...this.#engine.call((core) => core.toWorld(x, y))];
  }

  /**
   * @param {Vector} point
   * @returns {number[]} CSS pixels from the view's top left, then a depth that is from 0 to 1 for what the camera sees.
   */
  toScreen(point) {
    const { viewProjection: m, pixels } = this.camera;
    const [x, y, z, w] = [0, 1, 2, 3].map(
      (row) => m[row] * point[0] + m[4 + row] * point[1] + m[8 + row] * point[2] + m[12 + row],
    );
    return [(0.5 + x / w / 2) * pixels[0], (0.5 - y / w / 2) * pixels[1], z / w];
  }

  /**
   * Sets what formulas read as `pointer`.
   * @param {Vector} position
   */
  setPointer(position) {
    const [x, y, z] = checkVector('pointer', position);
    this.#engine.set('pointer', (core) => core.setPointer(x, y, z));
  }

  /**
   * From a system's own space to the world, column by column.
   * @param {string | number} system
   */
  matrixOf(system) {
    const index = this.#indexOf(system);
    return this.#engine.call((core) => core.matrixOf(index));
  }

  /**
   * A hidden system still runs.
   * @param {string | number} system
   * @param {boolean} isVisible
   */
  setVisible(system, isVisible) {
    const index = this.#indexOf(system);
    this.#change((core) => core.setVisible(index, isVisible));
  }

  /**
   * The frame packet for the renderer, as views of wasm memory that the next call to any simulation may spoil.
   * `changes` holds the start and end of each run of `records` that differs from frame `number - 1`.
   */
  frame() {
    const places = this.#engine.call((core) => core.frame());
    const { buffer } = this.#engine.wasm.memory;
    const [tables, records, changes] = [0, 2, 4].map((at) => new Uint32Array(buffer, places[at], places[at + 1]));
    return { tables, records, changes, number: ++this.#frames };
  }

  dispose() {
    this.#engine.dispose();
    this.assets.dispose();
    this.#events.clear();
  }

  /**
   * Makes a call that changes the state, and then tells listeners what happened during it.
   * @param {(core: import('./simulation/engine.js').Core) => unknown} call
   */
  #change(call) {
    const news = this.#engine.call((core) => {
      call(core);
      this.#engine.time = core.time();
      return core.takeNews();
    });
    this.revision++;
    if (news) this.#events.spread(news, this.systems, this.#colliders);
    this.#events.tell('change', undefined);
  }

  #listen() {
    const [collisions, triggers] = [this.#events.isHeard('collision'), this.#events.isHeard('trigger')];
    this.#engine.set('listen', (core) => core.listen(collisions, triggers));
  }

  /** Learns the names in the present effect, and starts loading what its emitters and colliders need. */
  #adopt() {
    const [systems, colliders, variables, wanted, textures, meshes] = this.#engine.call((core) => core.describe());
    [this.systems, this.#colliders, this.#variables] = [systems, colliders, variables];
    const named = (/** @type {[string, boolean]} */ [name, builtIn]) => ({ name, builtIn });
    const resources = {
      textures: textures.map((/** @type {any} */ [names, tiles]) => ({ names: names.map(named), tiles })),
      meshes: meshes.map(named),
    };
    const hasOwn = this.effect.textures || this.effect.meshes;
    if (hasOwn || JSON.stringify(resources) !== JSON.stringify(this.resources)) this.resources = resources;
    this.assets.update(this.effect);
    this.loaded = this.#supplies.follow(wanted);
  }

  /**
   * @param {import('./effect-input.js').EffectJson} effect
   * @param {number} ifRandom
   */
  #seedFor(effect, ifRandom) {
    const seed = this.#options.seed ?? effect?.seed;
    return seed === 'random' ? ifRandom : typeof seed === 'number' ? seed >>> 0 : 0;
  }

  /** @param {string | number} system */
  #indexOf(system) {
    const index = typeof system === 'number' ? system : this.systems.indexOf(system);
    if (this.systems[index] !== undefined) return index;
    throw new RangeError(`${JSON.stringify(system)} is not a system; those are ${this.systems.join(', ')}`);
  }

  /** @param {string | ArrayLike<number>} color */
  #colorOf(color) {
    if (typeof color !== 'string')
      return new Float32Array(checkVector('color', [...Array.from(color), 1].slice(0, 4), 4));
    const parts = this.#engine.call(() => this.#engine.wasm.parseColor(color));
    if (!parts) throw new TypeError(`color: ${JSON.stringify(color)} is not a CSS colour`);
    return parts;
  }
}

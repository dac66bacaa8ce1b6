import { Simulation } from '../simulation.js';
import { loadWasm } from '../wasm.js';
import { Animator } from './animator.js';
import { KNOB_PREFIX, setKnobAttribute } from './knobs.js';
import { Playback } from './playback.js';
import { watchPointer } from './pointer.js';
import { Readiness } from './readiness.js';
import { Screen } from './screen.js';
import { Viewport } from './viewport.js';

/**
 * @import { SparkyardEffect } from '../element.js'
 * @import { Source } from './source.js'
 */

const reducedMotion = () => matchMedia('(prefers-reduced-motion: reduce)');
const ignore = () => {};

/** The life of the effect inside one element: loading it, editing it, deciding if it moves, and letting it go. */
export class Player {
  readiness = new Readiness();
  /** @type {SparkyardEffect['camera']} */
  camera = null;
  /** Whether `play()` has overruled a preference for reduced motion. */
  isMotionRequested = false;

  /** @type {AbortController | undefined} Set from the start of a load until its simulation is in place. */
  #loading;
  /** @type {AbortController | undefined} */
  #watching;
  #needsStill = false;
  #view = '';
  #host;

  /**
   * @param {SparkyardEffect} host
   * @param {ConstructorParameters<typeof Screen>[0]} parts
   */
  constructor(host, parts) {
    this.#host = host;
    /** @param {Error} error */
    const onError = (error) => this.#fail(error);
    this.viewport = new Viewport(parts.stage);
    this.screen = new Screen(parts, { onChange: () => this.animator.invalidate(), onError });
    /** @type {Animator} */
    this.animator = new Animator(this.screen, this.viewport, { onFrame: () => this.#announce('frame'), onError });
  }

  get simulation() {
    return this.animator.playback?.simulation ?? null;
  }

  get isLoading() {
    return Boolean(this.#loading);
  }

  /**
   * Starts an effect from its beginning. A later call supersedes this one.
   * @param {(signal: AbortSignal) => Source | Promise<Source>} read
   * @param {{ keepOnFailure?: boolean, onRead?: (source: Source) => void }} [options]
   */
  async load(read, { keepOnFailure = false, onRead } = {}) {
    this.#loading?.abort();
    this.#loading = new AbortController();
    const { signal } = this.#loading;
    this.readiness.begin();
    /** @type {Simulation | undefined} */
    let simulation;
    try {
      // Frameworks set attributes one by one, and may unmount at once.
      await Promise.resolve();
      signal.throwIfAborted();
      this.#watch();
      // The three downloads overlap. Whichever fails is reported when its turn comes.
      loadWasm('core').catch(ignore);
      this.#openScreen().catch(ignore);
      const source = await read(signal);
      simulation = await this.#createSimulation(source);
      signal.throwIfAborted();
      await this.#openScreen();
      await this.screen.surface?.prepare(simulation);
      signal.throwIfAborted();
      if (source.time) simulation.beginSeek(source.time);
      this.#loading = undefined;
      onRead?.(source);
      this.#start(simulation);
    } catch (error) {
      simulation?.dispose();
      if (signal.aborted) return;
      this.#loading = undefined;
      if (!keepOnFailure || !this.simulation) this.unload();
      this.#reportError(/** @type {Error} */ (error));
    }
  }

  /**
   * Changes the running effect. A bad one is reported, and the old one plays on.
   * @param {object | string} effect
   * @returns {boolean} Whether it was taken.
   */
  edit(effect) {
    const { playback } = this.animator;
    try {
      playback?.simulation.update(effect);
    } catch (error) {
      // A crash has already been reported, and has unloaded the effect.
      if (this.simulation) this.#reportError(/** @type {Error} */ (error));
      return false;
    }
    this.applyKnobs(this.#host.getAttributeNames(), true);
    this.#settleWhenDrawable(playback);
    return true;
  }

  /** Lets go of the effect and everything it holds, and shows the poster. */
  unload() {
    this.#loading?.abort();
    this.#loading = undefined;
    this.#watching?.abort();
    this.#watching = undefined;
    this.animator.playback?.dispose();
    this.animator.playback = undefined;
    this.animator.isRunning = false;
    this.screen.close();
  }

  /** Moves to the back end that the attribute now names. The simulation carries on. */
  changeBackend() {
    this.screen.close();
    this.animator.invalidate();
    if (!this.isLoading) this.#settleWhenDrawable(this.animator.playback);
  }

  /** Follows a change in anything that decides whether the effect moves. */
  updateMotion() {
    const { animator } = this;
    const isHeld = Boolean(animator.playback) && reducedMotion().matches && !this.isMotionRequested;
    const wasRunning = animator.isRunning;
    animator.isRunning = Boolean(animator.playback) && !isHeld && !this.#host.paused;
    animator.isBlank = isHeld && this.#host.hasAttribute('overlay');
    this.screen.setBlank(animator.isBlank);
    animator.invalidate();
    if (wasRunning !== animator.isRunning) this.#announce(animator.isRunning ? 'play' : 'pause');
  }

  /** Tells the simulation of the element's size and the camera. A box with no area changes nothing. */
  updateView() {
    const { width, height } = this.viewport;
    const view = { width, height, camera: this.camera ?? undefined };
    const key = JSON.stringify(view);
    if (!width || !height || key === this.#view || !this.simulation) return;
    this.simulation.setView(view);
    this.#view = key;
  }

  /**
   * @param {string[]} attributes Any names; those of knobs are applied.
   * @param {boolean} [quietly]
   */
  applyKnobs(attributes, quietly = false) {
    for (const attribute of attributes) {
      if (!this.simulation || !attribute.toLowerCase().startsWith(KNOB_PREFIX)) continue;
      try {
        setKnobAttribute(this.simulation, attribute, this.#host.getAttribute(attribute));
      } catch (error) {
        if (!quietly)
          this.warn({ code: 'bad-attribute', message: `${attribute}: ${/** @type {Error} */ (error).message}` });
      }
    }
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   */
  toWorld(clientX, clientY) {
    const [x, y] = this.viewport.fromClient(clientX, clientY);
    return this.simulation?.toWorld(x, y) ?? null;
  }

  /** @param {{ code: string, message: string, system?: string }} warning */
  warn(warning) {
    const event = new CustomEvent('warning', { detail: warning, cancelable: true });
    if (this.#host.dispatchEvent(event)) console.warn(`<sparkyard-effect> ${warning.message}`);
  }

  #openScreen() {
    return this.screen.open(this.#host.getAttribute('backend'));
  }

  /** @param {Source} source */
  #createSimulation({ effect, baseUrl, isLink }) {
    const allowAddress = this.#host.allowAddress ?? (isLink ? () => false : undefined);
    return Simulation.create(effect, { seed: readSeed(this.#host), baseUrl, allowAddress, sliced: true });
  }

  /** @param {Simulation} simulation */
  #start(simulation) {
    const playback = new Playback(simulation);
    this.animator.playback?.dispose();
    this.animator.playback = playback;
    this.#needsStill = true;
    this.#view = '';
    simulation.on('change', () => this.animator.wake());
    simulation.on('finished', () => playback.isSearching || this.#announce('finished'));
    simulation.on('warning', (warning) => this.warn(warning));
    simulation.on('error', (error) => this.#fail(error));
    this.viewport.measure();
    this.updateView();
    this.applyKnobs(this.#host.getAttributeNames());
    this.#settleWhenDrawable(playback, true);
  }

  /**
   * Waits for the surface, the textures and any prewarm, and then settles `ready`.
   * @param {Playback | undefined} playback
   * @param {boolean} [isNew]
   */
  async #settleWhenDrawable(playback, isNew = false) {
    if (!playback) return;
    const turn = this.readiness.begin();
    const isCurrent = () => playback === this.animator.playback;
    try {
      await this.#openScreen();
      if (isCurrent()) await this.screen.surface?.prepare(playback.simulation);
      await playback.simulation.loaded;
      await playback.settle();
      if (isCurrent()) await this.#showStillIfHeld(playback);
      if (!isCurrent()) return;
      if (isNew) this.updateMotion();
      if (isNew && this.viewport.isVisible) this.animator.draw();
      this.animator.wake();
      if (isNew) this.#announce('load');
      if (turn === this.readiness.turn) this.readiness.settle();
    } catch (error) {
      if (isCurrent()) this.#fail(/** @type {Error} */ (error));
    }
  }

  /**
   * Under reduced motion, an effect that has yet to start would be an empty box.
   * @param {Playback} playback
   */
  async #showStillIfHeld(playback) {
    const { simulation } = playback;
    const host = this.#host;
    if (!reducedMotion().matches || this.isMotionRequested || host.paused || host.hasAttribute('overlay')) return;
    if (!this.#needsStill || simulation.time > 0) return;
    this.#needsStill = false;
    await playback.seekStill();
  }

  #watch() {
    if (this.#watching) return;
    this.#watching = new AbortController();
    const { signal } = this.#watching;
    this.viewport.watch(() => {
      this.updateView();
      this.animator.invalidate();
    }, signal);
    watchPointer(this.#host, (x, y, hasJumped) => this.#movePointer(x, y, hasJumped), signal);
    const onPreference = () => {
      this.isMotionRequested = false;
      this.updateMotion();
      if (!this.isLoading) this.#settleWhenDrawable(this.animator.playback);
    };
    reducedMotion().addEventListener('change', onPreference, { signal });
  }

  /**
   * @param {number} clientX
   * @param {number} clientY
   * @param {boolean} teleport
   */
  #movePointer(clientX, clientY, teleport) {
    const position = this.animator.isRunning && this.toWorld(clientX, clientY);
    if (!position) return false;
    this.simulation?.setPointer(position);
    if (this.#host.getAttribute('follow') === 'pointer') this.simulation?.setTransform({ position }, { teleport });
    return true;
  }

  /**
   * The effect cannot go on. One cause can surface in several places, and is reported once.
   * @param {Error} error
   */
  #fail(error) {
    if (!this.simulation && !this.isLoading) return;
    this.unload();
    this.#reportError(error);
  }

  /** @param {Error} error */
  #reportError(error) {
    const { message } = error;
    this.readiness.settle(error);
    const event = Object.assign(new ErrorEvent('error', { error, message, cancelable: true }), { detail: error });
    if (this.#host.dispatchEvent(event)) console.warn(`<sparkyard-effect> ${message}`);
  }

  /** @param {string} type */
  #announce(type) {
    this.#host.dispatchEvent(new Event(type));
  }
}

/** @param {HTMLElement} host */
function readSeed(host) {
  const text = host.getAttribute('seed');
  if (!text) return undefined;
  if (text === 'random') return Math.floor(Math.random() * 2 ** 32);
  if (/^\d+$/.test(text)) return Number(text);
  throw new Error(`seed: "${text}" is not a whole number or "random"`);
}

import { batch, signal } from '@preact/signals';
import { EffectError } from '../../player/index.js';

/** @import { SparkyardEffect } from '../../player/element.js' */
/** @import { Simulation } from '../../player/simulation.js' */
/** @import { Effect } from './document.js' */

export const TICKS_PER_SECOND = 60;
/** How long a finished effect rests before it plays again. */
const REPLAY_DELAY_MS = 500;
/** About what can be replayed between two frames. */
const INSTANT_REPLAY_PARTICLE_TICKS = 500_000;
const REFRESH_DELAY_MS = 300;

/** The public `<sparkyard-effect>`, with its state as signals. The editor has no other way to draw. */
export class Player {
  element = /** @type {SparkyardEffect} */ (document.createElement('sparkyard-effect'));
  simulation = signal(/** @type {Simulation | null} */ (null));
  playing = signal(false);
  time = signal(0);
  speed = signal(1);
  /** Counts the frames drawn, for overlays that follow the picture. */
  frame = signal(0);
  /** The moment a seek is heading for, while it is on its way. */
  seekingTo = signal(/** @type {number | null} */ (null));
  /** The engine's latest warning about the effect as it now is. */
  warning = signal(/** @type {string | null} */ (null));
  /** Why nothing can be drawn at all, such as a browser with no GPU. */
  breakdown = signal(/** @type {string | null} */ (null));
  /** Starts a one-shot effect again when it finishes, since it is designed by watching it over and over. */
  replays = true;
  /** @type {object | undefined} */
  #latestSeek;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #refreshTimer;

  constructor() {
    for (const type of ['load', 'play', 'pause', 'finished']) this.element.addEventListener(type, () => this.#read());
    this.element.addEventListener('finished', () => setTimeout(() => this.#resting && this.restart(), REPLAY_DELAY_MS));
    this.onFrame(() =>
      batch(() => {
        this.#read();
        this.frame.value++;
      }),
    );
    this.element.addEventListener('warning', (event) => {
      this.warning.value = /** @type {CustomEvent} */ (event).detail.message;
    });
    this.element.addEventListener('error', (event) => {
      // A bad effect is reported by the call that brought it.
      if (event.error instanceof EffectError) event.preventDefault();
      else this.breakdown.value = event.message;
    });
    this.speed.subscribe((speed) => {
      this.element.speed = speed;
    });
  }

  /**
   * Starts another effect.
   * @param {Effect} effect
   * @param {{ time?: number, paused?: boolean, baseUrl?: string }} options
   */
  async load(effect, { time, paused = false, baseUrl }) {
    this.warning.value = null;
    this.breakdown.value = null;
    clearTimeout(this.#refreshTimer);
    this.element.paused = paused;
    await this.element.load(effect, { time, baseUrl });
    this.#read();
  }

  /**
   * Edits the running effect. Rejects, and lets the last one play on, if the new one is bad.
   * @param {Effect} effect
   */
  async update(effect) {
    this.warning.value = null;
    this.element.effect = effect;
    await this.element.ready;
  }

  play() {
    this.element.play();
    this.#read();
  }

  pause() {
    this.element.pause();
    this.#read();
  }

  toggle() {
    if (this.playing.peek()) this.pause();
    else this.play();
  }

  restart() {
    this.element.restart();
    this.#read();
  }

  /** @param {number} seconds */
  async seek(seconds) {
    const seek = {};
    this.#latestSeek = seek;
    this.seekingTo.value = Math.max(0, Math.round(seconds * TICKS_PER_SECOND)) / TICKS_PER_SECOND;
    try {
      await this.element.seek(this.seekingTo.peek() ?? 0);
    } finally {
      if (seek === this.#latestSeek) this.seekingTo.value = null;
      this.#read();
    }
  }

  /** Replays up to the present moment, so that a paused picture shows what the settings now give. */
  refresh() {
    const replay = () => this.playing.peek() || this.seek(this.seekingTo.peek() ?? this.time.peek());
    const work = this.time.peek() * TICKS_PER_SECOND * this.element.stats.particles;
    clearTimeout(this.#refreshTimer);
    // Nothing is drawn during a replay, so a long one waits for the end of the drag that causes it.
    if (work > INSTANT_REPLAY_PARTICLE_TICKS) this.#refreshTimer = setTimeout(replay, REFRESH_DELAY_MS);
    else replay();
  }

  /**
   * Pauses, and moves by whole ticks in either direction.
   * @param {number} ticks
   */
  async step(ticks) {
    this.pause();
    const from = this.seekingTo.peek();
    if (ticks < 0 || from !== null) return this.seek((from ?? this.time.peek()) + ticks / TICKS_PER_SECOND);
    this.simulation.peek()?.advance(ticks / TICKS_PER_SECOND);
    this.#read();
  }

  /**
   * @param {() => void} listener Runs after each draw.
   * @returns {() => void} Stops listening.
   */
  onFrame(listener) {
    this.element.addEventListener('frame', listener);
    return () => this.element.removeEventListener('frame', listener);
  }

  /** Between a finish and the replay that follows it. */
  get #resting() {
    return this.replays && !this.element.paused && Boolean(this.element.simulation?.finished);
  }

  #read() {
    const { simulation, playing } = this.element;
    batch(() => {
      this.simulation.value = simulation ?? null;
      this.playing.value = playing || this.#resting;
      this.time.value = simulation?.time ?? 0;
    });
  }
}

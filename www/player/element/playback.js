/** @import { Simulation } from '../simulation.js' */

const TICK_SECONDS = 1 / 60;
/** Of a longer gap between frames, the rest is dropped rather than caught up. */
const MAX_FRAME_SECONDS = 0.1;
/** A heavy effect slows down rather than take more of a frame than this. */
const FRAME_BUDGET_MS = 30;
const SLICE_MS = 12;

const STILL_SAMPLE_SECONDS = 0.1;
const STILL_SAMPLES = 50;

const nextTask = () => new Promise((resolve) => setTimeout(resolve));

/** Moves a simulation through time without ever holding the page for long. */
export class Playback {
  /** True while a still is looked for, when the simulation's events are not the page's business. */
  isSearching = false;
  #isDisposed = false;
  #msPerSecond = 0;
  /** @type {Promise<void> | undefined} */
  #settling;

  /** @param {Simulation} simulation */
  constructor(simulation) {
    this.simulation = simulation;
  }

  /** Whether the simulation is on its way to another moment, and so not fit to draw. */
  get isBusy() {
    return this.isSearching || Boolean(this.simulation.pending);
  }

  /**
   * @param {number} elapsed Seconds since the last frame.
   * @param {number} speed
   */
  step(elapsed, speed) {
    const affordable = Math.max(FRAME_BUDGET_MS / this.#msPerSecond, TICK_SECONDS);
    const seconds = Math.min(Math.min(elapsed, MAX_FRAME_SECONDS) * speed, affordable);
    if (!(seconds > 0)) return;
    const started = performance.now();
    this.simulation.advance(seconds);
    const cost = (performance.now() - started) / Math.max(seconds, TICK_SECONDS);
    // Smoothed, so that one pause of the collector costs the next frame no time.
    this.#msPerSecond += (cost - this.#msPerSecond) / 4;
  }

  /** Finishes a pending prewarm or seek, a slice at a time. */
  settle() {
    this.#settling ??= this.#catchUp().finally(() => {
      this.#settling = undefined;
    });
    return this.#settling;
  }

  /** @param {number} seconds */
  async seek(seconds) {
    this.isSearching = false;
    this.simulation.beginSeek(seconds);
    while (!this.#isDisposed && this.simulation.pending) await this.settle();
  }

  /** Goes to a moment that shows the effect well: the middle of its fullest stretch. */
  async seekStill() {
    const { simulation } = this;
    const counts = [];
    this.isSearching = true;
    let sliceEnd = 0;
    while (counts.length < STILL_SAMPLES && !simulation.finished) {
      if (performance.now() > sliceEnd) {
        await nextTask();
        sliceEnd = performance.now() + SLICE_MS;
      }
      if (!this.isSearching) return;
      simulation.advance(STILL_SAMPLE_SECONDS);
      counts.push(simulation.count);
    }
    await this.seek((middleOfPeak(counts) + 1) * STILL_SAMPLE_SECONDS);
  }

  dispose() {
    this.#isDisposed = true;
    this.isSearching = false;
    this.simulation.dispose();
  }

  async #catchUp() {
    while (!this.#isDisposed && this.simulation.pending && !this.simulation.catchUp(SLICE_MS)) await nextTask();
  }
}

/**
 * The peak itself would not do: a burst is fullest while it is still a single point.
 * @param {number[]} counts
 */
function middleOfPeak(counts) {
  const peak = Math.max(...counts);
  let first = counts.indexOf(peak);
  let last = first;
  while (counts[first - 1] >= peak * 0.8) first--;
  while (counts[last + 1] >= peak * 0.8) last++;
  return Math.floor((first + last) / 2);
}

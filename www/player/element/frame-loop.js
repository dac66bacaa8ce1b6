// The page's one animation loop. It runs only while somebody asks for the next frame.

import { ResolutionGovernor } from './resolution.js';

/** @type {Set<(now: number) => void>} */
let waiting = new Set();
/** @type {{ time: number, busyMs: number } | undefined} The last frame, if the loop has not rested since. */
let previous;

/** Shared, since every element draws on the same device. */
export const governor = new ResolutionGovernor();

/**
 * Calls back once in the next frame, however often it is asked.
 * @param {(now: number) => void} callback Must not throw, or the callbacks after it would be lost.
 */
export function requestFrame(callback) {
  if (waiting.size === 0) requestAnimationFrame(runFrame);
  waiting.add(callback);
}

/** @param {number} now */
function runFrame(now) {
  if (previous) governor.record(now - previous.time, previous.busyMs);
  const due = waiting;
  waiting = new Set();
  const started = performance.now();
  for (const callback of due) callback(now);
  previous = waiting.size > 0 ? { time: now, busyMs: performance.now() - started } : undefined;
}

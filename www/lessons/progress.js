import { signal } from '@preact/signals';
import { getIn, isObject } from '../editor/state/path.js';

/** @typedef {{ step: number, solved: number[], done: boolean }} Standing Steps count from 0. */

const STORAGE_KEY = 'sparkyard.lessons';
const VERSION = 1;

const standings = signal(stored());

// Another tab may be taking another lesson.
addEventListener('storage', ({ key }) => {
  if (key === STORAGE_KEY) standings.value = stored();
});

/**
 * How far the student has got in a lesson.
 * @param {string} key
 * @returns {Standing}
 */
export function standingIn(key) {
  const { step, solved, done } = getIn(standings.value, [key]) ?? {};
  return {
    step: Number.isInteger(step) && step > 0 ? step : 0,
    solved: Array.isArray(solved) ? solved : [],
    done: done === true,
  };
}

/**
 * @param {string} key
 * @param {Partial<Standing>} change
 */
export function remember(key, change) {
  store({ ...standings.peek(), [key]: { ...standingIn(key), ...change } });
}

export const hasProgress = () => Object.keys(standings.value).length > 0;

/** For the next student at a shared computer. */
export function forgetProgress() {
  store({});
}

/**
 * A built-in lesson is known by its number, and a teacher's by a hash (FNV-1a) of its content.
 * @param {unknown} lesson
 */
export function keyOf(lesson) {
  if (typeof lesson === 'string') return lesson;
  let hash = 0x811c9dc5;
  for (const byte of new TextEncoder().encode(JSON.stringify(lesson))) hash = Math.imul(hash ^ byte, 0x01000193);
  return `own-${(hash >>> 0).toString(36)}`;
}

/** @returns {Record<string, unknown>} */
function stored() {
  try {
    const { version, lessons } = JSON.parse(localStorage.getItem(STORAGE_KEY) ?? '{}');
    return version === VERSION && isObject(lessons) ? lessons : {};
  } catch {
    return {};
  }
}

/** @param {Record<string, unknown>} lessons */
function store(lessons) {
  standings.value = lessons;
  try {
    localStorage.setItem(STORAGE_KEY, JSON.stringify({ version: VERSION, lessons }));
  } catch {
    // With storage blocked or full, progress lasts for this visit.
  }
}

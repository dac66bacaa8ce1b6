// Small readers that check a JSON value and name the place of the first mistake.

import { formatPath, isObject } from '../editor/state/path.js';

/** @import { Path } from '../editor/state/path.js' */

/**
 * @template T
 * @typedef {(value: unknown, path: Path) => T} Reader
 */

const LONGEST_QUOTE = 40;

/** A mistake in a lesson. The message starts with its place, such as `steps[2].controls[0]`. */
export class LessonError extends Error {
  /**
   * @param {Path} path
   * @param {string} problem
   */
  constructor(path, problem) {
    super(`${formatPath(path) || 'lesson'}: ${problem}`);
    this.name = 'LessonError';
    this.path = formatPath(path);
  }
}

/** @param {unknown} value */
function quote(value) {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
}

/**
 * @param {Path} path
 * @param {unknown} value
 * @param {string} wanted
 * @returns {never}
 */
export function refuse(path, value, wanted) {
  throw new LessonError(path, value === undefined ? `missing; expected ${wanted}` : `${quote(value)} is not ${wanted}`);
}

/** @type {Reader<unknown>} */
export const anything = (value, path) => value ?? refuse(path, value, 'a value');

/** @type {Reader<string>} */
export const string = (value, path) => (typeof value === 'string' ? value : refuse(path, value, 'text'));

/** @type {Reader<boolean>} */
export const boolean = (value, path) => (typeof value === 'boolean' ? value : refuse(path, value, 'true or false'));

/** @type {Reader<Record<string, any>>} */
export const object = (value, path) => (isObject(value) ? value : refuse(path, value, 'an object'));

/** @returns {Reader<number>} */
export function number(min = -Infinity, max = Infinity) {
  return (value, path) => {
    if (typeof value !== 'number' || !Number.isFinite(value)) return refuse(path, value, 'a number');
    if (value < min) throw new LessonError(path, `${value} is below ${min}`);
    if (value > max) throw new LessonError(path, `${value} is above ${max}`);
    return value;
  };
}

/** @type {(min: number, max: number) => Reader<number>} */
export const integer = (min, max) => (value, path) =>
  Number.isInteger(value) ? number(min, max)(value, path) : refuse(path, value, 'a whole number');

/**
 * @template {string} Choice
 * @param {readonly Choice[]} choices
 * @returns {Reader<Choice>}
 */
export function oneOf(choices) {
  return (value, path) =>
    choices.find((choice) => choice === value) ?? refuse(path, value, `one of ${choices.join(', ')}`);
}

/**
 * @template T
 * @template [Fallback=undefined]
 * @param {Reader<T>} read
 * @param {Fallback} [fallback]
 * @returns {Reader<T | NoInfer<Fallback>>}
 */
export function optional(read, fallback) {
  return (value, path) => (value === undefined ? /** @type {Fallback} */ (fallback) : read(value, path));
}

/**
 * @template T
 * @param {Reader<T>} read
 * @param {number} least With 0, the list may be left out.
 * @param {number} most
 * @returns {Reader<T[]>}
 */
export function list(read, least, most) {
  return (value, path) => {
    if (value === undefined && least === 0) return [];
    if (!Array.isArray(value)) return refuse(path, value, 'a list');
    if (value.length < least || value.length > most) {
      const wanted = least === most ? least : `${least} to ${most}`;
      throw new LessonError(path, `the list holds ${value.length}; expected ${wanted}`);
    }
    return value.map((item, index) => read(item, [...path, index]));
  };
}

/**
 * An object whose keys the author chooses. It may be left out.
 * @template T
 * @param {Reader<T>} read
 * @param {number} most
 * @returns {Reader<Record<string, T>>}
 */
export function dictionary(read, most) {
  return (value = {}, path) => {
    const entries = Object.entries(object(value, path));
    if (entries.length > most) throw new LessonError(path, `${entries.length} entries is above the limit of ${most}`);
    return Object.fromEntries(entries.map(([key, item]) => [key, read(item, [...path, key])]));
  };
}

/**
 * An object with these keys and no others.
 * @template {Record<string, Reader<any>>} Readers
 * @param {Readers} readers
 * @returns {Reader<{ [Key in keyof Readers]: ReturnType<Readers[Key]> }>}
 */
export function record(readers) {
  const known = Object.keys(readers);
  return (value, path) => {
    const source = object(value, path);
    const stray = Object.keys(source).find((key) => !known.includes(key));
    if (stray !== undefined) throw new LessonError([...path, stray], `unknown key; ${advice(stray, known)}`);
    const entries = known.map((key) => [key, readers[key](source[key], [...path, key])]);
    return Object.fromEntries(entries.filter(([, item]) => item !== undefined));
  };
}

/**
 * Suggests the key that differs by one slip: a letter added, dropped or changed, or two swapped.
 * @param {string} stray
 * @param {string[]} known
 */
function advice(stray, known) {
  /** @param {string} word */
  const shortenings = (word) => [word, ...[...word].map((_, at) => word.slice(0, at) + word.slice(at + 1))];
  const slips = shortenings(stray.slice(0, LONGEST_QUOTE).toLowerCase());
  const near = known.find(
    (key) => key.length > 2 && shortenings(key.toLowerCase()).some((each) => slips.includes(each)),
  );
  return near ? `did you mean "${near}"?` : `the keys are ${known.join(', ')}`;
}

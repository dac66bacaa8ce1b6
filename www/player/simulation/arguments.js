// Checks what pages pass to a simulation, so that a slip gets a message and never reaches wasm.

/** @typedef {ArrayLike<number>} Vector `[x, y, z]` */

/**
 * @typedef {object} Particles Copies at the last whole tick, in world space, as they are drawn.
 * @property {number} count
 * @property {Uint32Array} id Counts the system's births from 0.
 * @property {Float32Array} age In seconds.
 * @property {Float32Array} lifetime In seconds.
 * @property {Float32Array} position Three numbers for each particle, as in the next three.
 * @property {Float32Array} velocity
 * @property {Float32Array} size
 * @property {Float32Array} rotation In degrees.
 * @property {Float32Array} color Four numbers from 0 to 1 for each particle.
 */

/** The writable columns and their widths, in the order in which the core numbers them. */
export const COLUMNS = Object.entries({
  age: 1,
  lifetime: 1,
  position: 3,
  velocity: 3,
  size: 3,
  rotation: 3,
  color: 4,
});

const LARGEST = 1e9;

/**
 * @param {string} name
 * @param {unknown} value
 * @param {number} [max]
 */
export function checkAmount(name, value, max = LARGEST) {
  if (typeof value === 'number' && value >= 0 && value <= max) return value;
  throw new RangeError(`${name}: ${value} is not a number from 0 to ${max}`);
}

/**
 * @param {string} name
 * @param {any} value
 * @returns {number[]}
 */
export function checkVector(name, value, length = 3) {
  const parts = value?.length === undefined && length === 3 ? [value?.x, value?.y, value?.z] : Array.from(value);
  if (parts.length === length && parts.every((part) => typeof part === 'number' && Math.abs(part) <= LARGEST))
    return parts;
  throw new TypeError(`${name}: ${value} is not a list of ${length} finite numbers`);
}

/**
 * The columns to write, by the core's number for each. All are checked before any is written.
 * @param {Record<string, any>} columns
 * @param {number} count
 * @returns {[number, Float32Array][]}
 */
export function checkColumns(columns, count) {
  // `count` and `id` are let through, so that what getParticles gave can be handed straight back.
  const names = Object.keys(columns).filter((name) => name !== 'count' && name !== 'id' && columns[name] !== undefined);
  return names.map((name) => {
    const index = COLUMNS.findIndex(([known]) => known === name);
    if (index < 0)
      throw new TypeError(`${name}: not a writable column; those are ${COLUMNS.map(([known]) => known).join(', ')}`);
    const values = columns[name] instanceof Float32Array ? columns[name] : Float32Array.from(columns[name]);
    const length = count * COLUMNS[index][1];
    if (values.length !== length)
      throw new RangeError(`${name}: has ${values.length} numbers, but ${count} particles need ${length}`);
    for (let at = 0; at < length; at++) {
      const isEndless = values[at] === Infinity && name === 'lifetime';
      if (!Number.isFinite(values[at]) && !isEndless)
        throw new RangeError(`${name}[${at}]: ${values[at]} is not a finite number`);
    }
    return /** @type {[number, Float32Array]} */ ([index, values]);
  });
}

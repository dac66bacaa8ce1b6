/** @type {(value: number, min: number, max: number) => number} */
export const clamp = (value, min, max) => Math.min(max, Math.max(min, value));

/**
 * Reads a number as people type it: with a decimal comma, or the full-width digits and stop of a
 * Chinese input method. Returns undefined for anything else.
 * @param {string} text
 */
export function parseNumber(text) {
  const plain = text.normalize('NFKC').trim().replace('−', '-').replace(/[,。]/, '.');
  const value = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i.test(plain) ? Number(plain) : Number.NaN;
  return Number.isFinite(value) ? value : undefined;
}

/**
 * Drops the noise of binary fractions, which would also lengthen links.
 * @param {number} value
 */
export function tidy(value) {
  return Number(value.toPrecision(10)) + 0;
}

/** @type {(value: number, step: number) => number} */
export const snap = (value, step) => tidy(Math.round(value / step) * step);

/**
 * The largest power of ten that cuts `span` into a hundred steps or more.
 * @param {number} span
 */
export function stepFor(span) {
  return span > 0 ? tidy(10 ** Math.floor(Math.log10(span / 100) + 1e-9)) : 0.01;
}

/**
 * The nearest of 1, 2 and 5 times a power of ten at or above `value`.
 * @param {number} value
 */
export function roundUpNicely(value) {
  if (value <= 0) return 0;
  const power = 10 ** Math.floor(Math.log10(value));
  return tidy(power * ([1, 2, 5].find((n) => n * power >= value * (1 - 1e-9)) ?? 10));
}

import { clamp } from '../kit/numbers.js';

/** @typedef {[red: number, green: number, blue: number, alpha: number]} Rgba Each from 0 to 1. */
/** @typedef {[hue: number, saturation: number, value: number, alpha: number]} Hsva Each from 0 to 1. */

/** @type {OffscreenCanvasRenderingContext2D | null | undefined} */
let parser;

/**
 * Reads a CSS colour. Returns undefined for any other text, which the format takes as a formula.
 * @param {string} text
 * @returns {Rgba | undefined}
 */
export function parseColor(text) {
  const digits = /^#([\da-f]{3,4}|[\da-f]{6}|[\da-f]{8})$/i.exec(text.trim())?.[1];
  if (digits) {
    const pairs = digits.length <= 4 ? [...digits].map((digit) => digit + digit) : (digits.match(/../g) ?? []);
    const [red, green, blue, alpha = 1] = pairs.map((pair) => Number.parseInt(pair, 16) / 255);
    return [red, green, blue, alpha];
  }
  if (!globalThis.CSS?.supports('color', text)) return undefined;

  // A canvas gives any sRGB colour back as `#rrggbb` or `rgba(r, g, b, a)`.
  parser ??= new OffscreenCanvas(1, 1).getContext('2d');
  if (!parser) return undefined;
  parser.fillStyle = text;
  const normal = String(parser.fillStyle);
  if (normal.startsWith('#')) return parseColor(normal);
  if (!normal.startsWith('rgba')) return undefined;
  const [red, green, blue, alpha] = (normal.match(/[\d.]+/g) ?? []).map(Number);
  return [red / 255, green / 255, blue / 255, alpha];
}

/**
 * `#rrggbb`, with two more digits unless it is opaque.
 * @param {Rgba} color
 */
export function formatColor(color) {
  const bytes = color.map((channel) => Math.round(clamp(channel, 0, 1) * 255));
  if (bytes[3] === 255) bytes.pop();
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/**
 * @param {Rgba} color
 * @returns {Hsva}
 */
export function toHsva([red, green, blue, alpha]) {
  const value = Math.max(red, green, blue);
  const chroma = value - Math.min(red, green, blue);
  if (chroma === 0) return [0, 0, value, alpha];
  let sixths = (red - green) / chroma + 4;
  if (value === red) sixths = (green - blue) / chroma + 6;
  else if (value === green) sixths = (blue - red) / chroma + 2;
  return [(sixths % 6) / 6, chroma / value, value, alpha];
}

/**
 * @param {Hsva} color
 * @returns {Rgba}
 */
export function toRgba([hue, saturation, value, alpha]) {
  /** @param {number} offset */
  const channel = (offset) => {
    const k = (offset + hue * 6) % 6;
    return value * (1 - saturation * clamp(Math.min(k, 4 - k), 0, 1));
  };
  return [channel(5), channel(3), channel(1), alpha];
}

/** @typedef {[time: number, color: string]} GradientKey */

/** @type {Rgba} */
export const WHITE = [1, 1, 1, 1];

/**
 * The colour that blended keys give at a time.
 * @param {GradientKey[]} keys
 * @param {number} time
 */
export function gradientAt(keys, time) {
  const after = keys.findIndex(([at]) => at > time);
  if (after <= 0) return keys[after === 0 ? 0 : keys.length - 1][1];
  const [[start, from], [end, to]] = [keys[after - 1], keys[after]];
  const [a, b] = [parseColor(from) ?? WHITE, parseColor(to) ?? WHITE];
  const along = (time - start) / (end - start);
  return formatColor(/** @type {Rgba} */ (a.map((channel, i) => channel + (b[i] - channel) * along)));
}

/**
 * A colour, safe to put in a style, drawn over the chequer that shows its transparency.
 * @param {string} color
 */
export function colorBackground(color) {
  const safe = formatColor(parseColor(color) ?? WHITE);
  return `linear-gradient(${safe}, ${safe}), var(--checker)`;
}

/** @param {{ gradient: GradientKey[], mode?: string }} gradient */
export function gradientBackground({ gradient: keys, mode }) {
  const stops = keys.map(([time, color], i) => {
    // A fixed key's colour holds up to its time, as in Unity; a stepped key's from its time on.
    const from = mode === 'fixed' ? (keys[i - 1]?.[0] ?? 0) : time;
    const to = mode === 'step' ? (keys[i + 1]?.[0] ?? 1) : time;
    return `${formatColor(parseColor(color) ?? WHITE)} ${from * 100}% ${to * 100}%`;
  });
  return `linear-gradient(to right, ${stops.join(', ')}), var(--checker)`;
}

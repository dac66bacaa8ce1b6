// Draws small effects with known answers. Unless an effect has its own camera, the view is 128
// pixels and 8 m square, with the origin in the middle: a metre is 16 pixels.

import assert from 'node:assert/strict';
import { describe } from 'node:test';
import { BACKENDS, useBrowser } from './browser.js';
import { findPixels, makeImage, pngDataUrl } from './pixels.js';

export const SIDE = 128;
export const METRE = 16;
export const FLAT_CAMERA = { type: 'orthographic', pixelsPerUnit: METRE };
/** Looks straight down, with +X to the right and -Z up. */
export const TOP_CAMERA = { ...FLAT_CAMERA, position: [0, 10, 0.0001] };
/** At 90 degrees the view is twice as high as it is far, so the plane z = 0 has the same scale. */
export const DEEP_CAMERA = { position: [0, 0, 4], fov: 90 };

export const [RED, GREEN, BLUE, YELLOW] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [255, 255, 0],
];
export const [BLACK, WHITE] = [
  [0, 0, 0],
  [255, 255, 255],
];

/** Red and green above, blue and yellow below. */
export const QUARTERS = pngDataUrl(makeImage(32, 32, (x, y) => [RED, GREEN, BLUE, YELLOW][(x >> 4) + 2 * (y >> 4)]));

/** The pixel that shows a point of the plane in front of the camera. */
export const at = (x, y) => [SIDE / 2 + x * METRE, SIDE / 2 - y * METRE];

/** A system of one still, square particle. `start` and `renderer` are merged in; other keys are the system's. */
export function one({ position = [0, 0, 0], size = 2, color = '#ffffff', start, renderer, count = 1, ...rest } = {}) {
  return {
    transform: { position },
    looping: false,
    maxParticles: count,
    emission: { bursts: [{ time: 0, count }] },
    start: { lifetime: 100, speed: 0, size, color, ...start },
    renderer: { texture: 'square', ...renderer },
    ...rest,
  };
}

/** The bounds of all that is brighter than half. */
export const litArea = (image) => findPixels(image, ([r, g, b]) => Math.max(r, g, b) > 127);

/** The total of one channel, in fully lit pixels. */
export function totalLight({ data }, channel = 0) {
  let sum = 0;
  for (let index = channel; index < data.length; index += 4) sum += data[index];
  return sum / 255;
}

export function assertClose(actual, expected, tolerance, what = 'the value') {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${what} is ${actual}, not within ${tolerance} of ${expected}`);
}

/** Checks those of `left`, `top`, `width`, `height`, `x`, `y` and `count` that are given. */
export function assertArea(area, expected, tolerance = 0) {
  for (const [key, value] of Object.entries(expected)) assertClose(area[key], value, tolerance, key);
}

export const elementHtml = (attributes = '') =>
  `<sparkyard-effect paused resolution="1" style="width: ${SIDE}px; height: ${SIDE}px" ${attributes}></sparkyard-effect>`;

/**
 * Plays `effect` to `time` in the page's first element, and returns its picture with `stats` and `warnings`.
 * `particles` are columns to write to the first system, and `options` are the element's `drawOptions`.
 */
export async function drawOn(page, effect, { time = 0.5, size = [SIDE, SIDE], options = {}, particles } = {}) {
  const { bytes, ...result } = await page.evaluate(
    async ({ effect, time, size, options, particles }) => {
      await customElements.whenDefined('sparkyard-effect');
      const element = document.querySelector('sparkyard-effect');
      Object.assign(element.style, { width: `${size[0]}px`, height: `${size[1]}px` });
      const warnings = [];
      const listening = new AbortController();
      element.addEventListener('warning', ({ detail }) => warnings.push(detail.message), listening);
      element.drawOptions = options;
      await element.load(effect);
      const { simulation } = element;
      if (particles) {
        simulation.advance(1 / 60);
        const columns = Object.entries(particles).map(([name, values]) => [name, new Float32Array(values.flat())]);
        simulation.setParticles(simulation.systems[0], Object.fromEntries(columns));
      }
      simulation.advance(time - simulation.time);
      const { width, height, data } = element.snapshot();
      await Promise.resolve();
      listening.abort();
      let text = '';
      for (let i = 0; i < data.length; i += 8192) text += String.fromCharCode(...data.subarray(i, i + 8192));
      return { width, height, bytes: btoa(text), stats: element.stats, warnings };
    },
    { effect: { camera: FLAT_CAMERA, background: '#000000', ...effect }, time, size, options, particles },
  );
  assert.deepEqual(page.errors, []);
  return { ...result, data: Buffer.from(bytes, 'base64') };
}

/** Declares the same tests for each back end. They share a page, and draw on it with `draw(effect, options)`. */
export function onBothBackends(declare) {
  const session = useBrowser();
  for (const backend of BACKENDS) {
    let opening;
    const page = () => {
      opening ??= session.openHtml(elementHtml(`backend="${backend}"`), { keep: true });
      return opening;
    };
    const draw = async (effect, options) => {
      const image = await drawOn(await page(), Array.isArray(effect) ? { systems: effect } : effect, options);
      assert.equal(image.stats.backend, backend);
      return image;
    };
    describe(backend, () => declare({ draw, page, backend, session }));
  }
}

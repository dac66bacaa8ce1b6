// Seeded still pictures of the presets, for their image tests and their thumbnails.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './site.js';

export const GALLERY = JSON.parse(readFileSync(join(ROOT, 'www/effects/gallery/index.json'), 'utf8'));

/** A page of this size with this body. `resolution` then sets the picture's size without changing the framing. */
export const VIEWPORT = { width: 640, height: 400 };
export const STAGE = '<sparkyard-effect paused resolution="1" style="height: 100vh"></sparkyard-effect>';

/** When a preset is at its best, in seconds, where that is not 3. */
const MOMENTS = { fireworks: 7, fire: 4, galaxy: 0.5, explosion: 0.4, attractor: 1, text: 2.95, confetti: 0.9 };

export const momentOf = (name) => MOMENTS[name] ?? 3;

/** Draws an effect on a page that holds `STAGE`, and returns its pixels and the back end that drew them. */
export async function drawStill(page, effect, { time, resolution, knobs = {} }) {
  const { base64, ...still } = await page.evaluate(
    async ([effect, time, resolution, knobs]) => {
      const element = document.querySelector('sparkyard-effect');
      element.resolution = resolution;
      await element.load(effect);
      const { simulation } = element;
      element.render();
      for (const [name, value] of Object.entries(knobs)) simulation.setKnob(name, value);
      simulation.seek(time);
      const { width, height, data } = element.snapshot();
      const base64 = btoa(Array.from(data, (byte) => String.fromCharCode(byte)).join(''));
      return { width, height, base64, backend: element.stats.backend };
    },
    [effect, time, resolution, knobs],
  );
  return { ...still, data: Buffer.from(base64, 'base64') };
}

// After a deliberate change: UPDATE_GOLDENS=1 node --test tests/browser/presets.test.js, then look at the new pictures.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BUILD, writeIfChanged } from '../../tools/files.js';
import { BACKENDS, useBrowser } from '../support/browser.js';
import { decodePng, encodePng } from '../support/pixels.js';
import { ROOT, readPreset } from '../support/site.js';
import { drawStill, GALLERY, momentOf, STAGE, VIEWPORT } from '../support/stills.js';

const session = useBrowser();
const RESOLUTION = 0.2;
/**
 * How far a picture may be from its golden, and one back end from the other. The unit is the distance of
 * the empty stage from the golden, so losing the particles scores 1 however few pixels they cover.
 */
const TOLERANCE = 0.05;

const pages = {};

async function draw(backend, effect, options) {
  pages[backend] ??= await session.openHtml(STAGE, { backend, viewport: VIEWPORT, keep: true });
  const still = await drawStill(pages[backend], effect, { resolution: RESOLUTION, ...options });
  assert.equal(still.backend, backend);
  assert.deepEqual(pages[backend].errors, []);
  return still;
}

/** Sums differences in premultiplied colour, since the hue of a nearly clear pixel is mostly rounding. */
function distance(first, second) {
  assert.deepEqual([first.width, first.height], [second.width, second.height]);
  const seen = ({ data }, index) => (index % 4 === 3 ? data[index] : (data[index] * data[index | 3]) / 255);
  return first.data.reduce((sum, _, index) => sum + Math.abs(seen(first, index) - seen(second, index)), 0);
}

for (const { name } of GALLERY) {
  test(`${name} looks like its golden on both back ends`, async (t) => {
    const effect = readPreset(name);
    const time = momentOf(name);
    const stills = [];
    for (const backend of BACKENDS) stills.push(await draw(backend, effect, { time }));
    const path = join(ROOT, 'tests/browser/presets', `${name}.png`);
    if (process.env.UPDATE_GOLDENS) writeIfChanged(path, encodePng(stills[0]));
    const golden = decodePng(readFileSync(path));

    const unit = distance(await draw(BACKENDS[0], { ...effect, systems: [] }, { time }), golden);
    assert.ok(unit > golden.width * golden.height, 'the golden shows next to nothing but the stage');
    const scores = [...stills.map((still) => distance(still, golden)), distance(...stills)].map((sum) => sum / unit);
    t.diagnostic(scores.map((score) => score.toFixed(3)).join(' '));
    if (Math.max(...scores) <= TOLERANCE) return;
    const folder = join(BUILD, 'failed-images');
    for (const still of stills) writeIfChanged(join(folder, `${name}-${still.backend}.png`), encodePng(still));
    assert.fail(`${BACKENDS.join(', ')} and their difference score ${scores.join(', ')}; see ${folder}`);
  });
}

test('the halo’s moods all look different', async () => {
  const effect = readPreset('halo');
  const empty = await draw('webgpu', { ...effect, systems: [] }, { time: 1 });
  const stills = [];
  for (const mood of effect.knobs.mood.options) {
    const still = await draw('webgpu', effect, { time: 1, knobs: { mood } });
    for (const other of stills) assert.ok(distance(still, other) > 0.5 * distance(other, empty), mood);
    assert.ok(distance(still, empty) > still.width * still.height, mood);
    stills.push(still);
  }
  assert.equal(stills.length, 4);
});

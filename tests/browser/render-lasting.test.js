// Large coasting systems are placed by the vertex shader, from records that are uploaded once.
// Each must look as it does when the simulation moves it, which an unreachable wrap box forces.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { elementHtml, FLAT_CAMERA, onBothBackends, SIDE } from '../support/drawing.js';
import { countDifferences, findPixels } from '../support/pixels.js';

const [AT_BIRTH, AT_DEATH] = ['#ff4000', '#0040ff80'];

/** About 18,000 alive. */
const torrent = (changes) => ({
  space: 'world',
  gravity: 1,
  maxParticles: 40_000,
  transform: { position: [0, -3, 0] },
  start: { lifetime: { min: 0.6, max: 1.2 }, speed: { min: 7, max: 10 }, size: { min: 0.1, max: 0.2 } },
  emission: { rate: 20_000 },
  shape: { angle: 20 },
  colorOverLifetime: {
    color: {
      gradient: [
        [0, AT_BIRTH],
        [0.4, 'white'],
        [1, AT_DEATH],
      ],
    },
  },
  sizeOverLifetime: {
    size: {
      curve: [
        [0, 0.5],
        [0.5, 2],
        [1, 1],
      ],
      mode: 'smooth',
    },
  },
  ...changes,
  renderer: { texture: 'glow', ...changes?.renderer },
});

/** Runs in the page. A step is an edit, or seconds to advance. Negative ones make a frame that is drawn elsewhere. */
async function play({ effect, steps }) {
  await customElements.whenDefined('sparkyard-effect');
  const element = document.querySelector('sparkyard-effect');
  await element.load(effect);
  const { simulation } = element;
  for (const step of steps) {
    if (typeof step === 'object') simulation.update(step);
    else simulation.advance(Math.abs(step));
    if (step < 0) simulation.frame();
    else element.render();
  }
  const { data } = element.snapshot();
  const { changes } = simulation.frame();
  return { data: [...data], freshWords: changes.at(-1) - changes.at(-2), count: simulation.count };
}

onBothBackends(({ session, backend }) => {
  async function assertAlike(system, steps = [1.3, 0.1, 0.008]) {
    const page = await session.openHtml(elementHtml(`backend="${backend}"`));
    const pictures = [];
    for (const isStepped of [false, true]) {
      const wrap = { enabled: isStepped, size: [1e4, 1e4, 1e4] };
      const effect = (system) => ({ camera: FLAT_CAMERA, background: 'black', systems: [{ ...system, wrap }] });
      const { data, freshWords, count } = await page.evaluate(play, {
        effect: effect(system),
        steps: steps.map((step) => (typeof step === 'object' ? effect(step) : step)),
      });
      assert.equal(freshWords >= 6 * count, isStepped, 'only the stepped system has all its records written');
      pictures.push({ width: SIDE, height: SIDE, data: Buffer.from(data) });
    }
    const lit = findPixels(pictures[1], ([red, , blue]) => red + blue > 60).count;
    const different = countDifferences(...pictures, 6);
    assert.ok(lit > 1500 && different < lit / 100, `${different} of ${lit} pixels differ`);
    assert.deepEqual(page.errors, []);
  }

  test('over many frames, as the ring wraps round, and after one that was not drawn', () =>
    assertAlike(torrent(), [1.3, 0.3, 0.3, 0.3, -0.2, 0.2, 0.3, 1 / 60]));

  test('in each order of drawing', async () => {
    for (const sort of ['oldestInFront', 'distance']) await assertAlike(torrent({ renderer: { sort } }));
  });

  test('stretched, in a local space that is turned and scaled', () => {
    const transform = { position: [2, -3, 0], rotation: [0, 0, 30], scale: [0.7, 0.7, 0.7] };
    const renderer = { mode: 'stretched', speedScale: 0.02 };
    return assertAlike(torrent({ space: 'local', gravity: 0, transform, renderer }));
  });

  test('with start colours, rotations and picked textures, and through an edit', () => {
    const varied = (gravity, color) =>
      torrent({
        gravity,
        start: { ...torrent().start, color, rotation: { min: 0, max: 360 } },
        renderer: { texture: { pick: ['spark', 'glow'] } },
      });
    return assertAlike(varied(1, 'white'), [1.3, varied(2, { pick: ['yellow', 'cyan'] }), 0.2]);
  });
});

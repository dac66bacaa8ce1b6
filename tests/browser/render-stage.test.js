// The ground, solids, light, shadows and bloom.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertArea,
  assertClose,
  at,
  BLACK,
  DEEP_CAMERA,
  FLAT_CAMERA,
  litArea,
  onBothBackends,
  one,
  RED,
  TOP_CAMERA,
  totalLight,
  WHITE,
} from '../support/drawing.js';
import { assertPixel, findPixels, pixelAt } from '../support/pixels.js';

const NOTHING = [one({ renderer: { mode: 'none' } })];
const FLOOR = { color: 'white', size: 100 };
const DARK = { sun: { intensity: 0 }, ambient: 'black' };

/** A white floor from above. The sun is 45 degrees up in the -X sky, and adds 0.6 to an ambient 0.2. */
function sunlit(effect, sun) {
  const stage = {
    ground: FLOOR,
    ambient: '#333333',
    sun: { direction: [1, -1, 0], intensity: 0.6 * Math.SQRT2, ...sun },
  };
  return { camera: TOP_CAMERA, stage, systems: NOTHING, ...effect };
}
const [LIT, SHADED] = [204, 51];
const shadowIn = (image) => findPixels(image, ([r, g]) => g === r && r < (LIT + SHADED) / 2);

onBothBackends(({ draw }) => {
  test("the ground follows Lambert's law, at its own size", async () => {
    assertPixel(await draw(sunlit()), ...at(0, 0), [LIT, LIT, LIT]);
    const small = await draw({
      camera: TOP_CAMERA,
      stage: { ...DARK, ambient: 'white', ground: { color: 'red', size: 6 } },
      systems: NOTHING,
    });
    assertPixel(small, ...at(0, 0), RED);
    assertArea(
      findPixels(small, ([r]) => r > 1),
      { width: 6 * 16, height: 6 * 16 },
      8,
    );
  });

  test('a grid has a line at each metre', async () => {
    const camera = { ...TOP_CAMERA, position: [1 / 32, 10, 0.0001], target: [1 / 32, 0, 0] };
    const image = await draw({ camera, stage: { ground: { ...FLOOR, display: 'grid' } }, systems: NOTHING });
    for (let x = 0; x < 128; x++) assertPixel(image, x, 8, x % 16 === 15 ? WHITE : BLACK, 30);
  });

  test('colliders are drawn where they are, as solids or as grids', async () => {
    const stage = { ...DARK, ambient: 'white' };
    const drawn = (collider) =>
      draw({ stage, colliders: [{ display: 'solid', color: 'white', ...collider }], systems: NOTHING });
    const box = { type: 'box', position: [1, 1, 0], size: [3, 2, 1] };
    assertArea(litArea(await drawn(box)), { left: 56, top: 32, width: 48, height: 32, count: 48 * 32 });
    assertClose(totalLight(await drawn({ type: 'sphere', radius: 2 })), Math.PI * 32 ** 2, 60);
    const cage = await drawn({ ...box, display: 'grid' });
    assertArea(litArea(cage), { width: 48, height: 32 }, 1);
    assert.ok(litArea(cage).count < (48 * 32) / 3);
  });

  test('a plane is drawn as wide as its displaySize', async () => {
    const colliders = [{ type: 'plane', display: 'solid', color: 'white', displaySize: 6 }];
    const image = await draw({ camera: TOP_CAMERA, stage: { ...DARK, ambient: 'white' }, colliders, systems: NOTHING });
    // It fades out towards its rim.
    assertArea(
      findPixels(image, ([r]) => r > 1),
      { width: 6 * 16, height: 6 * 16 },
      8,
    );
  });

  test('a solid hides the particles behind it, unless depthTest is off', async () => {
    const colliders = [{ type: 'box', display: 'solid', color: 'black' }];
    const drawn = (z, depthTest) =>
      draw({ colliders, systems: [one({ position: [0, 0, z], color: 'red', renderer: { depthTest } })] });
    assertPixel(await drawn(-1, true), ...at(0, 0), BLACK);
    assertPixel(await drawn(1, true), ...at(0, 0), RED);
    assertPixel(await drawn(-1, false), ...at(0, 0), RED);
  });

  test('a decal that lies exactly on the ground shows whole', async () => {
    const systems = [one({ size: 3, color: 'red', renderer: { mode: 'horizontal', maxSize: 4 } })];
    const camera = { position: [3, 2, 5] };
    const redIn = (image) => findPixels(image, ([r, g]) => r > 250 && g < 5).count;
    const alone = redIn(await draw({ camera, systems }));
    assert.ok(alone > 500);
    assert.equal(redIn(await draw({ camera, stage: { ground: FLOOR }, systems })), alone);
  });

  test('soft particles fade in proportion to their distance from a solid', async () => {
    const colliders = [{ type: 'box', position: [0, 0, -1], size: [2, 2, 2], display: 'solid', color: 'black' }];
    for (const camera of [FLAT_CAMERA, DEEP_CAMERA]) {
      for (const gap of [0.25, 0.5, 1.5]) {
        const systems = [one({ position: [0, 0, gap], size: 4, renderer: { softness: 1, maxSize: 4 } })];
        const image = await draw({ camera, colliders, systems });
        assertPixel(image, ...at(0, 0), [255 * Math.min(gap, 1)], 3);
        assertPixel(image, ...at(1.5, 0), WHITE);
      }
    }
  });

  test('lit particles take the sun and the ambient light', async () => {
    const stage = { ambient: '#003300', sun: { direction: [-Math.sqrt(3), 0, -1], color: 'red', intensity: 1 } };
    const drawn = (renderer) => draw({ stage, systems: [one({ size: 4, renderer })] });
    assertPixel(await drawn({ mode: 'mesh', lit: true }), ...at(0, 0), [128, 51, 0]);
    assertPixel(await drawn({ mode: 'mesh' }), ...at(0, 0), WHITE);
    // A billboard is shaded as a soft ball: (1 + cos 60) / 2 in the middle, and more towards the sun.
    const puff = await drawn({ lit: true });
    assertPixel(puff, ...at(0, 0), [191, 51, 0], 4);
    assert.ok(pixelAt(puff, ...at(1.5, 0))[0] > pixelAt(puff, ...at(-1.5, 0))[0] + 100);
  });

  test('light probes are read at the anchor', async () => {
    const probes = [
      { position: [-2, 0, 0], color: 'red' },
      { position: [2, 0, 0], color: 'blue' },
    ];
    const drawn = (position, probeAnchor) =>
      draw({
        stage: { ...DARK, probes },
        systems: [one({ position, renderer: { lit: true, lightProbes: true, probeAnchor } })],
      });
    assertPixel(await drawn([-2, 0, 0]), ...at(-2, 0), RED);
    assertPixel(await drawn([-2, 0, 0], [2, 0, 0]), ...at(-2, 0), [0, 0, 255]);
    assertPixel(await drawn([0, 0, 0]), ...at(0, 0), [128, 0, 128]);
  });

  test('a shadow falls where the sun puts it', async () => {
    const caster = (color, renderer) => [
      one({ position: [-2, 3, 1], size: 1, color, renderer: { castShadows: true, ...renderer } }),
    ];
    const [x, y] = at(1, -1);
    const flat = await draw(sunlit({ systems: caster('red', { mode: 'horizontal' }) }));
    assertArea(shadowIn(flat), { x, y, width: 16, height: 16 }, 1);
    assertPixel(flat, x, y, [SHADED]);
    // A billboard faces the sun, and a cube's shadow is two sides long.
    assertArea(
      shadowIn(await draw(sunlit({ systems: caster('red') }))),
      { x, y, width: 16 * Math.SQRT2, height: 16 },
      1.5,
    );
    assertArea(
      shadowIn(await draw(sunlit({ systems: caster('red', { mode: 'mesh' }) }))),
      { x, y, width: 32, height: 16 },
      2,
    );
    assert.equal(shadowIn(await draw(sunlit({ systems: caster('red', { castShadows: false }) }))).count, 0);

    assertPixel(await draw(sunlit({ systems: caster('#ff000080') })), x, y, [(LIT + SHADED) / 2]);
    assertPixel(await draw(sunlit({ systems: caster('red') }, { shadowStrength: 0.5 })), x, y, [(LIT + SHADED) / 2]);
  });

  test('shadows end at the shadowRange', async () => {
    const systems = [one({ position: [0, 0.5, 3], size: 0.5, color: 'red', renderer: { castShadows: true } })];
    const shadow = async (shadowRange) => shadowIn(await draw(sunlit({ systems }, { shadowRange }))).count;
    assert.ok((await shadow(5)) > 32);
    assert.equal(await shadow(2), 0);
  });

  test('particles are shaded by what is between them and the sun, and by nothing else', async () => {
    const flat = { mode: 'horizontal', castShadows: true };
    const receiver = (receiveShadows) => one({ position: [1, 2, 0], size: 0.5, renderer: { ...flat, receiveShadows } });
    const blocker = (position) => one({ position, size: 1.5, color: 'red', renderer: flat });
    const roof = [{ type: 'box', position: [-2, 5, 0], size: 1.5, display: 'solid' }];
    const seen = async (effect) => pixelAt(await draw(sunlit(effect)), ...at(1, 0))[1];
    // In shadow an unlit particle keeps the ambient's share of the light.
    const dimmed = (255 * 0.2) / (0.2 + 0.6 * Math.SQRT2);
    assertClose(await seen({ systems: [receiver(true), blocker([-2, 5, 0])] }), dimmed, 8);
    assertClose(await seen({ systems: [receiver(true)], colliders: roof }), dimmed, 2);
    assertClose(await seen({ systems: [receiver(false)], colliders: roof }), 255, 0);
    assertClose(await seen({ systems: [receiver(true), blocker([2.5, 0.5, 0])] }), 255, 2);
    assertClose(await seen({ systems: [receiver(true)] }), 255, 2);
  });

  test('a particle lights the ground, fading as (1 - distance / range)^2', async () => {
    const lights = { range: 4, intensity: 1.5, sizeAffectsRange: false };
    const lamp = one({ position: [1, 1, 0], color: '#ff8000', lights, renderer: { mode: 'none' } });
    const image = await draw({ camera: TOP_CAMERA, stage: { ...DARK, ground: FLOOR }, systems: [lamp] });
    const below = 1.5 * 0.75 ** 2;
    assertPixel(image, ...at(1, 0), [255 * below, 128 * below, 0]);
    assertPixel(image, ...at(-3.5, 0), BLACK, 1);
  });

  test("lights add up to maxLights, and take the particle's colour and opacity unless told not to", async () => {
    const floorUnder = async (settings) => {
      const lights = { range: 2, intensity: 0.8, sizeAffectsRange: false, ...settings };
      const lamps = one({ count: 4, position: [0, 1, 0], color: '#ff000080', lights, renderer: { mode: 'none' } });
      return draw({ camera: TOP_CAMERA, stage: { ...DARK, ground: FLOOR }, systems: [lamps] });
    };
    const each = 255 * 0.8 * 0.5 ** 2;
    assertPixel(await floorUnder({}), ...at(0, 0), [2 * each, 0, 0]);
    assertPixel(await floorUnder({ maxLights: 2 }), ...at(0, 0), [each, 0, 0]);
    assertPixel(await floorUnder({ alphaAffectsIntensity: false }), ...at(0, 0), [4 * each, 0, 0]);
    assertPixel(await floorUnder({ useParticleColor: false }), ...at(0, 0), [2 * each, 2 * each, 2 * each]);
  });

  test('bloom spreads the light above its threshold, alike at any resolution', async () => {
    const camera = { type: 'orthographic', height: 8 };
    const drawn = (color, bloom, side = 128) =>
      draw({ camera, stage: { bloom }, systems: [one({ size: 1, color })] }, { size: [side, side] });
    const spilled = (image) => totalLight(image) / image.width ** 2 - 1 / 64;
    const bloom = { threshold: 0.5, intensity: 1 };
    const image = await drawn('white', bloom);
    const halo = [0.75, 1.25, 2].map((x) => pixelAt(image, ...at(x, 0))[0]);
    assert.ok(halo[0] > halo[1] && halo[1] > halo[2] && halo[0] > 5, `the halo is ${halo}`);
    // Half of the square's light is above the threshold. What falls back on the square is clipped.
    assert.ok(spilled(image) > 0.05 / 64 && spilled(image) < 0.5 / 64);
    assertClose(spilled(await drawn('white', bloom, 448)) / spilled(await drawn('white', bloom, 320)), 1, 0.1);
    assertPixel(await drawn('#505050', bloom), ...at(0.75, 0), BLACK, 0);
    assertPixel(await drawn('white', { ...bloom, intensity: 0 }), ...at(0.75, 0), BLACK, 0);
  });

  test('no amount of light overflows the bloom', async () => {
    const glare = one({ count: 300, size: 1, renderer: { blend: 'additive', intensity: 1000 } });
    const image = await draw({ stage: { bloom: { radius: 0 } }, systems: [glare, one({ size: 0.5, color: 'black' })] });
    assertPixel(image, ...at(0.4, 0.4), WHITE);
    assert.ok(pixelAt(image, ...at(0.7, 0))[0] > 50 && pixelAt(image, ...at(3.5, 3.5))[0] < 50);
  });

  test('bloom leaves a pale background alone, and glows over a clear one', async () => {
    const drawn = (background) =>
      draw({ background, stage: { bloom: { intensity: 2 } }, systems: [one({ size: 1, color: 'red' })] });
    assertPixel(await drawn('#e0e0e0'), ...at(3, 3), [224, 224, 224], 0);
    const [red, green, , alpha] = pixelAt(await drawn('transparent'), ...at(0.7, 0));
    assert.ok(red === 255 && green === 0 && alpha > 5 && alpha < 200);
  });
});

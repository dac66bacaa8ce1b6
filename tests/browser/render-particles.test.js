// Modes, materials, order and cameras, against sizes and colours worked out by hand.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  assertArea,
  assertClose,
  at,
  BLACK,
  BLUE,
  DEEP_CAMERA,
  FLAT_CAMERA,
  GREEN,
  litArea,
  METRE,
  onBothBackends,
  one,
  QUARTERS,
  RED,
  TOP_CAMERA,
  totalLight,
  WHITE,
  YELLOW,
} from '../support/drawing.js';
import { assertPixel, findPixels, isNear, makeImage, pixelAt, pngDataUrl, screenshot } from '../support/pixels.js';

const textures = { quarters: QUARTERS };

/** The colours at the top left, top right, bottom left and bottom right of a 2 m quad. */
function assertQuarters(image, colors) {
  for (const [index, color] of colors.entries())
    assertPixel(image, ...at((index % 2) - 0.5, 0.5 - (index >> 1)), color);
}

onBothBackends(({ draw, page }) => {
  test('a billboard has its size, place and colour, in one draw call', async () => {
    const image = await draw([one({ position: [1, 2, 0], size: [2, 1, 1], color: '#808080' })]);
    assertArea(litArea(image), { left: 64, top: 24, width: 32, height: 16, count: 512 });
    assertPixel(image, ...at(1, 2), [128, 128, 128, 255], 0);
    assert.equal(image.stats.drawCalls, 1);
  });

  test('a billboard faces the camera, and a positive rotation turns it clockwise', async () => {
    const renderer = { texture: 'quarters' };
    const camera = { ...FLAT_CAMERA, position: [5, 5, -5] };
    assertQuarters(await draw({ textures, camera, systems: [one({ renderer })] }), [RED, GREEN, BLUE, YELLOW]);
    const turned = await draw({ textures, systems: [one({ renderer, start: { rotation: 90 } })] });
    assertQuarters(turned, [BLUE, RED, YELLOW, GREEN]);
  });

  test('a stretched quad trails its particle by size x lengthScale + speed x speedScale', async () => {
    const renderer = { mode: 'stretched', lengthScale: 2, speedScale: 0.5, texture: 'quarters' };
    const system = one({ size: 0.5, start: { velocity: [4, 0, 0] }, renderer });
    const image = await draw({ textures, systems: [system] });
    assertArea(litArea(image), { width: 3 * METRE, height: 8 });
    assertArea(litArea(image), { left: at(2 - 3, 0)[0] }, 1);
    assertPixel(image, ...at(1.5, -0.125), RED);
  });

  test("the camera's own motion stretches particles by cameraScale", async () => {
    const camera = { ...FLAT_CAMERA, position: ['2 * time', 0, 10], target: ['2 * time', 0, 0] };
    const renderer = { mode: 'stretched', lengthScale: 0, speedScale: 1, cameraScale: 1.5 };
    assertArea(
      litArea(await draw({ camera, systems: [one({ size: 0.5, renderer })] }, { time: 0.2 })),
      { width: 48, height: 8 },
      1,
    );
  });

  test('horizontal quads lie flat and vertical ones stay upright', async () => {
    // From 30 degrees up, the floor is foreshortened by sin 30 and a wall by cos 30.
    const camera = { ...FLAT_CAMERA, position: [0, 5, 5 * Math.sqrt(3)] };
    const areaOf = async (mode) => litArea(await draw({ camera, systems: [one({ size: 4, renderer: { mode } })] }));
    assertArea(await areaOf('horizontal'), { width: 64, height: 32 });
    assertArea(await areaOf('vertical'), { width: 64, height: 64 * Math.cos(Math.PI / 6) }, 1);
  });

  test('a quad tumbles on every axis, and shows both sides', async () => {
    const quad = (rotation) => ({
      textures,
      systems: [one({ start: { rotation }, renderer: { mode: 'quad', texture: 'quarters' } })],
    });
    const cover = (image) => findPixels(image, (pixel) => !isNear(pixel, BLACK));
    assertArea(cover(await draw(quad([60, 0, 0]))), { width: 32, height: 16 });
    assertArea(cover(await draw(quad([0, 60, 0]))), { width: 16, height: 32 });
    assertQuarters(await draw(quad([0, 180, 0])), [GREEN, RED, YELLOW, BLUE]);
  });

  test('points are sized in metres or pixels, attenuate, and keep to their limits', async () => {
    const widthOf = async (size, renderer) => {
      const systems = [
        one({ position: [0, 0, -4], size, start: { rotation: 45 }, renderer: { mode: 'point', ...renderer } }),
      ];
      return litArea(await draw({ camera: DEEP_CAMERA, systems })).width;
    };
    assert.equal(await widthOf(2, {}), 16);
    assert.equal(await widthOf(20, { sizeUnit: 'pixels' }), 20);
    assert.equal(await widthOf(20, { sizeUnit: 'pixels', attenuationDistance: 4 }), 10);
    assert.equal(await widthOf(2, { minPixels: 24 }), 24);
    assert.equal(await widthOf(2, { maxPixels: 6 }), 6);
  });

  test('mode "none" draws nothing', async () => {
    const image = await draw([one({ renderer: { mode: 'none' } }), one({ position: [3, 0, 0], size: 1 })]);
    assertArea(litArea(image), { count: 256, x: at(3, 0)[0] });
  });

  test('each blend follows its equation', async () => {
    const [source, below, alpha] = [[200, 100, 40], [60, 120, 180], 0.6];
    const equations = {
      alpha: (s, d) => s * alpha + d * (1 - alpha),
      additive: (s, d) => s * alpha + d,
      premultiplied: (s, d) => s + d * (1 - alpha),
      multiply: (s, d) => d * ((s / 255) * alpha + 1 - alpha),
      screen: (s, d) => 255 - ((255 - s * alpha) * (255 - d)) / 255,
    };
    const color = `rgb(${source.join(' ')} / ${alpha})`;
    const systems = Object.keys(equations).map((blend, i) =>
      one({ position: [i - 2, 0, 0], size: 1, color, renderer: { blend } }),
    );
    const image = await draw({ background: `rgb(${below.join(' ')})`, systems });
    for (const [i, equation] of Object.values(equations).entries()) {
      assertPixel(
        image,
        ...at(i - 2, 0),
        source.map((value, channel) => equation(value, below[channel])),
      );
    }
    assert.equal(image.stats.drawCalls, 5);
  });

  test('tint and intensity multiply the colour', async () => {
    const image = await draw([one({ color: '#404040', renderer: { tint: '#ff8000', intensity: 3 } })]);
    assertPixel(image, ...at(0, 0), [192, 96, 0]);
  });

  test('the pivot shifts before the rotation, and flip mirrors the texture', async () => {
    const pivoted = await draw([one({ start: { rotation: 90 }, renderer: { pivot: [0, 0.5, 0] } })]);
    assertArea(litArea(pivoted), { x: at(1, 0)[0], y: at(1, 0)[1] });
    const flipped = (flip) => draw({ textures, systems: [one({ renderer: { texture: 'quarters', flip } })] });
    assertQuarters(await flipped([1, 0]), [GREEN, RED, YELLOW, BLUE]);
    assertQuarters(await flipped([0, 1]), [BLUE, YELLOW, RED, GREEN]);
  });

  test('alignment to the world, the system, the velocity and the eye', async () => {
    const widthOf = async (alignment, system, camera = FLAT_CAMERA) =>
      litArea(await draw({ camera, systems: [one({ ...system, renderer: { alignment } })] })).width;
    const aside = { ...FLAT_CAMERA, position: [5 * Math.sqrt(3), 0, 5] };
    assert.equal(await widthOf('view', {}, aside), 32);
    assert.equal(await widthOf('world', {}, aside), 16);
    assert.equal(await widthOf('local', { transform: { rotation: [0, 60, 0] } }), 16);
    assert.equal(await widthOf('velocity', { start: { velocity: [Math.sqrt(3) / 10, 0, 0.1] } }), 16);
    // A 1 m quad at x = 3, turned to an eye 4 m away, ends at (3 +- 0.4, +-0.3).
    const facing = 64 * (3.4 / 3.7 - 2.6 / 4.3);
    assertClose(await widthOf('facing', { position: [3, 0, 0], size: 1 }, DEEP_CAMERA), facing, 1);
  });

  test('minSize and maxSize are shares of the view', async () => {
    assert.equal(litArea(await draw([one({ size: 0.1, renderer: { minSize: 0.25 } })])).width, 32);
    assert.equal(litArea(await draw([one({ size: 7 })])).width, 64);
    assert.equal(litArea(await draw([one({ size: 0, renderer: { minSize: 0.25 } })])).count, 0);
  });

  test('a particle under a pixel gives the same light wherever it is', async () => {
    for (const offset of [0, 0.2, 0.45, 0.7]) {
      const position = [offset / METRE, (0.1 + offset / 2) / METRE, 0];
      assertClose(totalLight(await draw([one({ position, size: 0.5 / METRE })])), 0.25, 0.01);
    }
  });

  test('sorting keeps the nearer on top while others die, and never swaps equals', async () => {
    const script = {
      birth:
        'z = id == 3 ? 1 : id == 9 ? -1 : -2; color = id == 3 ? rgb(1, 0, 0) : rgb(0, 0, 1); lifetime = id == 3 || id == 9 ? 9 : 0.1 * (id + 1)',
    };
    const level = {
      birth:
        'color = id == 3 ? rgb(1, 0, 0) : rgb(0, 0, 1); x = id == 3 || id == 9 ? 0 : 3; lifetime = id == 3 || id == 9 ? 9 : 0.1 * (id + 1)',
    };
    const tops = new Set();
    for (const time of [0.05, 0.25, 0.55, 1.5]) {
      assertPixel(await draw([one({ count: 12, script, renderer: { sort: 'distance' } })], { time }), ...at(0, 0), RED);
      const image = await draw([one({ count: 12, script: level, renderer: { sort: 'distance' } })], { time });
      tops.add(`${pixelAt(image, ...at(0, 0))}`);
    }
    assert.equal(tops.size, 1);
  });

  test('the oldest or the youngest can be in front', async () => {
    const emission = { bursts: [0, 0.1, 0.2].map((time) => ({ time, count: 1 })) };
    const script = { birth: 'color = rgb(id == 0, id == 1, id == 2)' };
    const sorted = (sort) => draw([one({ count: 3, emission, script, renderer: { sort } })]);
    assertPixel(await sorted('oldestInFront'), ...at(0, 0), RED);
    assertPixel(await sorted('youngestInFront'), ...at(0, 0), BLUE);
  });

  test('the nearer system is on top, unless the fudge says otherwise', async () => {
    const pair = (sortingFudge) =>
      draw([one({ position: [0, 0, 1], color: 'red', renderer: { sortingFudge } }), one({ color: 'blue' })]);
    assertPixel(await pair(0), ...at(0, 0), RED);
    assertPixel(await pair(2), ...at(0, 0), BLUE);
  });

  test('a trail has its length, width and colours, and joins no other', async () => {
    const trails = {
      lifetime: 0.5,
      texture: 'square',
      colorOverTrail: {
        gradient: [
          [0, 'red'],
          [1, 'blue'],
        ],
      },
    };
    const start = { lifetime: 2, velocity: [4, 0, 0] };
    const system = one({
      count: 2,
      position: [-4, 0, 0],
      size: 0.5,
      start,
      trails,
      script: { birth: 'y = id * 4 - 2' },
      renderer: { mode: 'none' },
    });
    const image = await draw([system], { time: 1.5 });
    const cover = findPixels(image, (pixel) => !isNear(pixel, BLACK));
    assertArea(cover, { left: at(-2, 0)[0], width: 64, height: 72 }, 2);
    assertClose(cover.count, 2 * 64 * 8, 32);
    for (const y of [-2, 2]) assertPixel(image, ...at(1, y), [191, 0, 64], 12);
  });

  test('a ribbon joins particles in order of age, and tiles its texture by the metre', async () => {
    const emission = { bursts: [0, 0.1, 0.2].map((time) => ({ time, count: 1 })) };
    const trails = { mode: 'ribbon', texture: 'quarters', textureMode: 'tile' };
    const system = one({
      count: 3,
      size: 1,
      emission,
      trails,
      script: { birth: 'x = 2 - 2 * id' },
      renderer: { mode: 'none' },
    });
    const image = await draw({ textures, systems: [system] });
    assertArea(
      findPixels(image, (pixel) => !isNear(pixel, BLACK)),
      { left: 32, width: 64, height: 16 },
    );
    for (const x of [-2, -1, 0, 1]) {
      assertPixel(image, ...at(x + 0.25, 0.25), RED);
      assertPixel(image, ...at(x + 0.75, -0.25), YELLOW);
    }
  });

  test('framing holds across the shorter side at any aspect ratio', async () => {
    for (const size of [
      [256, 128],
      [128, 256],
    ]) {
      const image = await draw({ camera: DEEP_CAMERA, systems: [one()] }, { size });
      assertArea(litArea(image), { width: 32, height: 32, x: size[0] / 2, y: size[1] / 2 });
    }
    const flat = await draw(
      { camera: { type: 'orthographic', height: 4 }, systems: [one({ size: 1 })] },
      { size: [200, 80] },
    );
    assertArea(litArea(flat), { width: 20, height: 20 });
  });

  test('the page shows through, with no dark box or fringe', async () => {
    // Transparent texels are black, which shows as a fringe if they are filtered with straight alpha.
    const dot = pngDataUrl(makeImage(4, 4, (x, y) => (x % 3 && y % 3 ? WHITE : [0, 0, 0, 0])));
    const systems = [
      one({ position: [-2, 2, 0], size: 3, renderer: { texture: 'dot' } }),
      one({ position: [2, 2, 0], size: 3, renderer: { texture: 'glow', blend: 'additive' } }),
      one({ position: [-2, -2, 0], color: '#ff000080' }),
      one({ position: [2, -2, 0], color: '#800000', renderer: { blend: 'additive' } }),
      one({ position: [2, -2, 0], color: '#008000', renderer: { blend: 'additive' } }),
    ];
    const image = await draw({ background: 'transparent', textures: { dot }, systems });
    assertPixel(image, ...at(2, -2), [255, 255, 0, 128]);
    const shown = await page();
    for (const [css, behind] of [
      ['white', WHITE],
      ['black', BLACK],
      ['rgb(40 120 200)', [40, 120, 200]],
    ]) {
      await shown.evaluate((color) => document.body.style.setProperty('background', color), css);
      const shot = await screenshot(shown.locator('sparkyard-effect'));
      assertPixel(shot, ...at(0, 0), behind, 0);
      assertPixel(
        shot,
        ...at(-2, -2),
        behind.map((value, channel) => value / 2 + (channel ? 0 : 128)),
      );
      const darker = findPixels(shot, (pixel) => behind.some((value, channel) => pixel[channel] < value - 2));
      assert.ok(darker.count === 0 || darker.top >= 64, `white particles darken ${css}`);
    }
  });

  test('the debug views show quads, their order and their overlap', async () => {
    const row = [one({ count: 4, script: { birth: 'x = id == 0 ? -2 : 2' } })];
    const heat = await draw(row, { options: { view: 'overdraw' } });
    assertPixel(heat, ...at(0, 0), BLACK);
    assertPixel(heat, ...at(-2, 0), [26, 51, 204]);
    const three = Math.log2(3) / 2;
    assertPixel(heat, ...at(2, 0), [26, 51 + 140 * three, 204 - 102 * three]);

    const order = await draw(row, { options: { view: 'order' } });
    assertPixel(order, ...at(-2, 0), [38, 64, 230]);
    assertPixel(order, ...at(2, 0), [255, 217, 38]);

    // The quad still faces the first camera, so from 60 degrees aside it is about half as wide.
    const observer = {
      position: [50 * Math.sqrt(3), 0, 50],
      target: [0, 0, 0],
      fov: (360 / Math.PI) * Math.atan(0.04),
    };
    const wires = await draw([one({ size: 4, color: 'black' })], { options: { view: 'wireframe', observer } });
    assertArea(litArea(wires), { width: 32, height: 64 }, 2);
    assertPixel(wires, ...at(-0.5, -1), BLACK);
  });

  test('a camera looking straight down has -Z up', async () => {
    const image = await draw({ camera: TOP_CAMERA, systems: [one({ position: [1, 0, -2] })] });
    assertArea(litArea(image), { x: at(1, 2)[0], y: at(1, 2)[1] });
  });
});

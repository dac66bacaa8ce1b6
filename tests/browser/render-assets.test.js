// Textures, sheets and meshes: built-in, the author's own, and broken.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import {
  assertArea,
  assertClose,
  at,
  BLACK,
  BLUE,
  GREEN,
  litArea,
  METRE,
  onBothBackends,
  one,
  QUARTERS,
  RED,
  totalLight,
  YELLOW,
} from '../support/drawing.js';
import {
  assertPixel,
  countDifferences,
  findPixels,
  isNear,
  makeImage,
  pixelAt,
  pngDataUrl,
} from '../support/pixels.js';
import { SITE } from '../support/site.js';

const SHEETS = JSON.parse(readFileSync(`${SITE}/schema.json`, 'utf8'))['x-sheets'];

const solidColor = (color, side = 4) => pngDataUrl(makeImage(side, side, () => color));

/** Frame n is a grey of 10 + 30 n. Cells of 5 by 7 texels line up with no mip level. */
const numbered = ([columns, rows]) =>
  pngDataUrl(
    makeImage(columns * 5, rows * 7, (x, y) =>
      Array(3).fill(10 + 30 * (Math.floor(x / 5) + columns * Math.floor(y / 7))),
    ),
  );

const frameOf = (startFrame, tiles) => ({ tiles, frameOverTime: 0, startFrame });

onBothBackends(({ draw, page }) => {
  test('round built-ins are brightest where they should be, and clear at the corners', async () => {
    // The least and the most that the middle, and a point 0.88 of the way out, may have.
    const profiles = {
      glow: [240, 255, 0, 10],
      disc: [255, 255, 255, 255],
      star: [250, 255, 0, 60],
      ring: [0, 5, 200, 255],
    };
    for (const [texture, [middleLow, middleHigh, rimLow, rimHigh]] of Object.entries(profiles)) {
      const image = await draw([one({ size: 8, renderer: { texture, maxSize: 1 } })]);
      const [middle, rim] = [pixelAt(image, ...at(0, 0))[0], pixelAt(image, ...at(3.52, 0))[0]];
      assert.ok(
        middle >= middleLow && middle <= middleHigh && rim >= rimLow && rim <= rimHigh,
        `${texture}: ${middle}, ${rim}`,
      );
      assertPixel(image, 2, 2, BLACK, 1);
    }
    assertClose(totalLight(await draw([one({ size: 4, renderer: { texture: 'disc' } })])), Math.PI * 31.5 ** 2, 20);
  });

  test('streaks have their head on the left, and decals fill their square', async () => {
    for (const texture of ['spark', 'raindrop']) {
      assert.ok(litArea(await draw([one({ size: 4, renderer: { texture } })])).x < 58, texture);
    }
    const scorch = await draw({ background: 'white', systems: [one({ size: 4, renderer: { texture: 'scorch' } })] });
    assert.ok(pixelAt(scorch, ...at(0, 0))[0] < 50 && pixelAt(scorch, ...at(1.9, 1.9))[0] === 255);
    const runes = await draw([one({ size: 8, renderer: { texture: 'runes', maxSize: 1 } })]);
    assertArea(litArea(runes), { width: 0.95 * 128, height: 0.95 * 128 }, 2);
  });

  test('the frames of each built-in sheet differ, and stay clear of their borders', async () => {
    for (const texture of ['smoke', 'flame', 'explosion', 'snowflakes', 'leaves']) {
      const frames = SHEETS[texture].tiles[0] * SHEETS[texture].tiles[1];
      const images = [];
      for (let frame = 0; frame < frames; frame += Math.ceil(frames / 6)) {
        const system = one({ size: 4, textureSheetAnimation: frameOf(frame), renderer: { texture, maxSize: 1 } });
        const image = await draw({ background: 'transparent', systems: [system] });
        const cover = findPixels(image, (pixel) => pixel[3] > 16);
        assert.ok(
          cover.count > 100 && cover.width < 64,
          `${texture} ${frame} covers ${cover.count} pixels, ${cover.width} wide`,
        );
        for (const other of images)
          assert.ok(countDifferences(image, other, 16) > 100, `${texture} repeats at ${frame}`);
        images.push(image);
      }
    }
    assert.deepEqual(SHEETS.snowflakes.tiles, [3, 2]);
  });

  test("the author's PNG, JPEG and WebP show the right way up, in their own colours", async () => {
    for (const type of ['png', 'jpeg', 'webp']) {
      const src = await (await page()).evaluate(
        async ([png, type]) => {
          const canvas = Object.assign(document.createElement('canvas'), { width: 32, height: 32 });
          canvas.getContext('2d').drawImage(await createImageBitmap(await (await fetch(png)).blob()), 0, 0);
          return canvas.toDataURL(`image/${type}`, 1);
        },
        [QUARTERS, type],
      );
      assert.ok(src.startsWith(`data:image/${type}`));
      const image = await draw({ textures: { own: src }, systems: [one({ renderer: { texture: 'own' } })] });
      for (const [i, color] of [RED, GREEN, BLUE, YELLOW].entries())
        assertPixel(image, ...at((i % 2) - 0.5, 0.5 - (i >> 1)), color, 4);
    }
  });

  test('"nearest" keeps hard edges, and "premultiplied" keeps light in clear texels', async () => {
    const halves = pngDataUrl(makeImage(2, 1, (x) => (x ? GREEN : RED)));
    const drawn = (own) => draw({ textures: { own }, systems: [one({ size: 4, renderer: { texture: 'own' } })] });
    assertPixel(await drawn({ src: halves, filter: 'nearest' }), 63, 64, RED);
    assertPixel(await drawn(halves), 63, 64, [131, 124, 0]);
    assertPixel(await drawn({ src: solidColor([200, 100, 0, 51]), premultiplied: true }), 64, 64, [200, 100, 0]);
    assertPixel(await drawn(solidColor([200, 100, 0, 51])), 64, 64, [40, 20, 0]);
  });

  test('mipmaps average fine detail', async () => {
    const stripes = pngDataUrl(makeImage(256, 256, (x) => (x % 8 < 2 ? RED : BLACK)));
    const image = await draw({
      textures: { stripes },
      systems: [one({ size: 0.5, renderer: { texture: 'stripes' } })],
    });
    assert.equal(findPixels(image, (pixel) => isNear(pixel, [64, 0, 0], 3)).count, 64);
  });

  test('sheets play each frame once, in order', async () => {
    for (const tiles of [
      [3, 2],
      [2, 3],
      [1, 7],
    ]) {
      const frames = tiles[0] * tiles[1];
      // Each is 1 s old, with a lifetime that puts it in the middle of its own frame.
      const script = { birth: `x = id - 3; lifetime = ${frames} / (id + 0.5)` };
      const system = one({
        count: frames,
        size: 1,
        script,
        textureSheetAnimation: { tiles },
        renderer: { texture: 'sheet' },
      });
      const image = await draw({ textures: { sheet: numbered(tiles) }, systems: [system] }, { time: 1 });
      for (let frame = 0; frame < frames; frame++) assertPixel(image, ...at(frame - 3, 0), [10 + 30 * frame], 0);
    }
  });

  test('blended frames fade into the next', async () => {
    const textureSheetAnimation = { tiles: [3, 2], frameOverTime: 2.5 / 6, blendFrames: true };
    const systems = [one({ textureSheetAnimation, renderer: { texture: 'sheet' } })];
    assertPixel(await draw({ textures: { sheet: numbered([3, 2]) }, systems }), ...at(0, 0), [85], 3);
  });

  test('no neighbouring frame bleeds in, from 0.1x to 8x', async () => {
    const sheet = pngDataUrl(
      makeImage(60, 60, (x, y) => (Math.floor(x / 20) === 1 && Math.floor(y / 20) === 1 ? RED : GREEN)),
    );
    for (const scale of [0.1, 0.3, 1, 2.5, 8]) {
      const renderer = { texture: 'sheet', maxSize: 2 };
      const system = one({
        size: (20 * scale) / METRE,
        start: { rotation: 17 },
        textureSheetAnimation: frameOf(4, [3, 3]),
        renderer,
      });
      const image = await draw({ textures: { sheet }, systems: [system] });
      assert.ok(totalLight(image, 0) > 2.5, `nothing is drawn at ${scale}x`);
      assert.equal(totalLight(image, 1), 0, `green bleeds in at ${scale}x`);
    }
  });

  test("a quad's edge does not show the opposite edge when the scene is multisampled", async () => {
    const colliders = [{ type: 'box', position: [3, 3, 0], display: 'solid' }];
    // The left edge cuts a column of pixels to the right of their centres.
    const system = one({ position: [0.7 / METRE, 0, 0], renderer: { texture: 'own', softness: 1 } });
    const image = await draw({ colliders, textures: { own: QUARTERS }, systems: [system] });
    assertPixel(image, 48, 56, [64, 0, 0]);
  });

  test('a pick gives each particle one of its textures, in one draw call', async () => {
    const textures = { small: solidColor(RED, 2), large: solidColor(BLUE, 50) };
    const script = { birth: 'x = id % 16 / 2 - 3.75; y = floor(id / 16) / 2 - 3.75' };
    const renderer = { texture: { pick: ['small', 'square', 'large'] } };
    const image = await draw({ textures, systems: [one({ count: 256, size: 0.5, script, renderer })] });
    const counts = [RED, [255, 255, 255], BLUE].map(
      (color) => findPixels(image, (pixel) => isNear(pixel, color)).count / 64,
    );
    assert.equal(counts[0] + counts[1] + counts[2], 256);
    for (const count of counts) assertClose(count, 256 / 3, 25);
    assert.equal(image.stats.drawCalls, 1);
  });

  test('an effect with many textures is ready only when all of them are', async () => {
    const shades = Array.from({ length: 40 }, (_, index) => 50 + 5 * index);
    const place = (index) => [(index % 8) - 3.5, (index >> 3) - 2.5];
    const textures = Object.fromEntries(shades.map((shade) => [`t${shade}`, solidColor([shade, 0, 0], 1)]));
    const systems = shades.map((shade, i) =>
      one({ position: [...place(i), 0], size: 1, renderer: { texture: `t${shade}` } }),
    );
    const image = await draw({ textures, systems });
    for (const [index, shade] of shades.entries()) assertPixel(image, ...at(...place(index)), [shade, 0, 0], 0);
  });

  test('with one tile, a built-in sheet shows whole', async () => {
    const system = one({
      size: [6, 4, 1],
      textureSheetAnimation: { tiles: [1, 1] },
      renderer: { texture: 'snowflakes', maxSize: 1 },
    });
    const image = await draw([system]);
    for (const x of [-2, 0, 2]) for (const y of [-1, 1]) assert.ok(pixelAt(image, ...at(x, y))[0] > 150);
    assertPixel(image, ...at(1, 0), BLACK);
  });

  test('built-in meshes have their outlines, scaled on each axis and turned', async () => {
    const drawn = (mesh, start) => draw([one({ size: [4, 2, 1], start, renderer: { mode: 'mesh', mesh } })]);
    assertClose(totalLight(await drawn('cube')), 64 * 32, 2);
    assertClose(totalLight(await drawn('sphere')), Math.PI * 32 * 16, 30);
    assertClose(totalLight(await drawn('cone')), (64 * 32) / 2, 10);
    assertArea(litArea(await drawn('cube', { rotation: [0, 90, 0] })), { width: 16, height: 32 });
  });

  test('opaque meshes hide what is behind them, whatever the order', async () => {
    const script = { birth: 'z = 1 - 2 * id; color = rgb(1 - id, 0, id)' };
    const meshes = one({ count: 2, size: 1, script, renderer: { mode: 'mesh', sortingOrder: 1 } });
    const veil = (z) => one({ position: [0, 0, z], color: '#00ff0080' });
    assertPixel(await draw([meshes, veil(0)]), ...at(0, 0), RED);
    assertPixel(await draw([meshes, veil(3)]), ...at(0, 0), [127, 128, 0]);
  });

  test("the author's own mesh is drawn, from arrays, OBJ or glTF", async () => {
    const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
    const buffer = `data:application/octet-stream;base64,${Buffer.from(new Float32Array(positions).buffer).toString('base64')}`;
    const gltf = {
      asset: { version: '2.0' },
      scenes: [{ nodes: [0] }],
      nodes: [{ mesh: 0 }],
      meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
      accessors: [{ bufferView: 0, componentType: 5126, count: 3, type: 'VEC3', min: [0, 0, 0], max: [1, 1, 0] }],
      bufferViews: [{ buffer: 0, byteLength: 36 }],
      buffers: [{ uri: buffer, byteLength: 36 }],
    };
    const obj = 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n';
    for (const own of [
      { positions },
      `data:model/obj;base64,${btoa(obj)}`,
      `data:model/gltf+json;base64,${btoa(JSON.stringify(gltf))}`,
    ]) {
      const image = await draw({
        meshes: { own },
        systems: [one({ size: 3, renderer: { mode: 'mesh', mesh: 'own' } })],
      });
      assertClose(totalLight(image), (48 * 48) / 2, 15);
      assertArea(litArea(image), { x: at(1, 1)[0], y: at(1, 1)[1] }, 1);
    }
  });

  test('a broken texture or mesh is named, and a stand-in plays on', async () => {
    const cracked = `data:image/png;base64,${btoa('no image')}`;
    const sprite = await draw({ textures: { cracked }, systems: [one({ renderer: { texture: 'cracked' } })] });
    assert.match(sprite.warnings.join(), /^textures\.cracked: /);
    assert.equal(countDifferences(sprite, await draw([one({ renderer: { texture: 'glow' } })]), 6), 0);

    for (const torn of [
      `data:model/obj;base64,${btoa('no mesh')}`,
      { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0], indices: [0, 1, 7] },
    ]) {
      const image = await draw({ meshes: { torn }, systems: [one({ renderer: { mode: 'mesh', mesh: 'torn' } })] });
      assert.match(image.warnings.join(), /^meshes\.torn: /);
      assertArea(litArea(image), { count: 32 * 32 });
    }
  });
});

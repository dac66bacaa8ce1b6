// The element's contract: its attributes, members and events, against the built site.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BACKENDS, useBrowser } from '../support/browser.js';
import { BLUE, burst, GREEN, RED, settled, show, square, stream, tag, WHITE } from '../support/element.js';
import { assertPixel, encodePng, findPixels, isNear, makeImage, screenshot } from '../support/pixels.js';
import { importPlayer, serveSite } from '../support/site.js';

const { encodeLink } = await importPlayer();
const isRed = (pixel) => isNear(pixel, RED, 40);

function textured(address) {
  const effect = square('#ffffff', { textures: { own: address } });
  effect.systems[0].renderer.texture = 'own';
  return effect;
}
const greenPng = encodePng(makeImage(4, 4, () => GREEN));
const session = useBrowser({
  routes: {
    '/red.json': JSON.stringify(square()),
    '/deep/own.json': `\uFEFF// Saved by a person\r\n${JSON.stringify(textured('green.png'))}`,
    '/deep/green.png': greenPng,
  },
});

for (const backend of BACKENDS) {
  test(`an effect comes from a file, a link, a child or the property (${backend})`, async () => {
    const link = await encodeLink(square('#0000ff'), { base: 'https://playground.invalid/' });
    const tags = [tag(null, 'src="deep/own.json"'), tag(null, `src="${link}"`), tag(square()), tag(null, 'id="late"')];
    // The property is set before the element is defined.
    const script = `<script>late.effect = ${JSON.stringify(square('#ffff00'))}</script>`;
    const page = await show(
      session,
      `<div style="display: grid; grid: auto / auto auto">${tags.join('')}</div>${script}`,
      {
        backend,
      },
    );
    const image = await screenshot(page);
    assertPixel(image, 100, 50, GREEN);
    assertPixel(image, 300, 50, BLUE);
    assertPixel(image, 100, 150, RED);
    assertPixel(image, 300, 150, [255, 255, 0]);
    assertPixel(image, 10, 10, WHITE);
    assert.deepEqual(await page.evaluate(() => heard), ['load', 'load', 'load', 'load']);
    const stats = await page.evaluate(() => el.stats);
    assert.deepEqual([stats.backend, stats.particles, stats.drawCalls], [backend, 1, 1]);
    assert.deepEqual(page.errors, []);
  });
}

test('setting the effect is a live edit; equal JSON does nothing; a bad one changes nothing', async () => {
  const page = await show(session, tag(stream(), 'paused'));
  const result = await page.evaluate(
    async (effect) => {
      const sim = el.simulation;
      sim.advance(0.5);
      el.effect = effect;
      await el.ready;
      const { revision } = sim;
      el.effect = structuredClone(effect);
      const isUntouched = sim.revision === revision;
      el.effect = { systems: [{ shape: { radius: -1 } }] };
      const path = await el.ready.catch((error) => error.path);
      el.effect = effect;
      await el.ready;
      await frames(2);
      return { isSame: sim === el.simulation, isUntouched, path, time: sim.time, count: sim.count, heard };
    },
    { ...stream(), background: '#0000ff' },
  );
  const { heard, ...state } = result;
  assert.deepEqual(state, { isSame: true, isUntouched: true, path: 'systems[0].shape.radius', time: 0.5, count: 30 });
  assert.equal(heard.length, 2);
  assert.match(heard[1], /^error: systems\[0\]\.shape\.radius: -1/);
  assertPixel(await screenshot(page), 5, 5, BLUE);
});

test('the child script is followed when it changes, and only then', async () => {
  const page = await show(session, tag(square('red', { name: 'first' }), 'paused'));
  const names = await page.evaluate(async () => {
    const steps = [
      () => Object.assign(el, { effect: { name: 'property', systems: [] } }),
      () => el.append('unrelated'),
      () => el.firstChild.replaceChildren('{ "name": "second", "systems": [] }'),
      () => el.setAttribute('src', 'red.json'),
      () => el.removeAttribute('src'),
    ];
    const seen = [];
    for (const step of steps) {
      step();
      await el.ready;
      seen.push(el.effect.name ?? 'unnamed');
    }
    return seen;
  });
  assert.deepEqual(names, ['property', 'property', 'second', 'unnamed', 'second']);
});

test('load starts afresh, the last of several wins, and a bad one leaves the old', async () => {
  const page = await show(session, tag(stream(), 'paused'));
  const result = await page.evaluate(
    async ([first, last]) => {
      await Promise.all([el.load(first), el.load(last, { time: 2 })]);
      const failure = await el.load({ system: [] }).catch((error) => error.message);
      return { failure, time: el.simulation.time, loads: heard.filter((type) => type === 'load').length };
    },
    [square('#0000ff'), square('#00ff00')],
  );
  assert.match(result.failure, /systems/);
  assert.deepEqual([result.time, result.loads], [2, 2]);
  assertPixel(await screenshot(page), 100, 50, GREEN);
});

test('knob attributes match in any case, follow changes, and fall back when removed', async () => {
  const knobs = { mainTint: { value: '#ff0000' }, windSpeed: { value: 1 }, mood: { value: 'a', options: ['a', '2'] } };
  const attributes = 'paused knob-mainTint="#00ff00" knob-wind-speed="2.5" knob-mood="2" knob-nope="1"';
  const page = await show(session, tag(square('mainTint', { knobs }), attributes));
  assertPixel(await screenshot(page), 100, 50, GREEN);
  const values = await page.evaluate(() => {
    const seen = [el.simulation.getKnob('windSpeed'), el.simulation.getKnob('mood')];
    el.setAttribute('knob-WINDSPEED', '7');
    seen.push(el.simulation.getKnob('windSpeed'));
    el.effect = { ...el.effect, name: 'Edited' };
    seen.push(el.simulation.getKnob('windSpeed'));
    el.removeAttribute('knob-windspeed');
    return [...seen, el.simulation.getKnob('windSpeed')];
  });
  assert.deepEqual(values, [2.5, '2', 7, 7, 1]);
  assert.match((await page.evaluate(() => heard)).join('\n'), /^warning: knob-nope: .*\nload$/);
});

test('seed, background and backend override the effect, and can change', async () => {
  const page = await show(session, tag(square(), 'paused seed="7" background="rgb(0 0 255)" backend="webgl2"'));
  assert.deepEqual(await page.evaluate(() => [el.simulation.seed, el.stats.backend]), [7, 'webgl2']);
  assertPixel(await screenshot(page), 5, 5, BLUE);
  const after = await page.evaluate(async () => {
    el.seed = 0;
    await el.ready;
    el.simulation.advance(1);
    Object.assign(el, { background: 'lime', backend: 'webgpu' });
    await el.ready;
    await frames(2);
    return [el.simulation.seed, el.simulation.time, el.stats.backend];
  });
  assert.deepEqual(after, [0, 1, 'webgpu']);
  const image = await screenshot(page);
  assertPixel(image, 5, 5, GREEN);
  assertPixel(image, 100, 50, RED);
});

test("a link's time and pause hold, until src names another effect", async () => {
  const page = await show(session, tag(null, `src="${await encodeLink(stream(), { time: 0.5, paused: true })}"`));
  assert.deepEqual(await page.evaluate(() => [el.paused, el.simulation.time, el.stats.particles]), [true, 0.5, 30]);
  await page.evaluate(() => el.setAttribute('src', 'red.json'));
  await settled(page);
  assert.deepEqual(await page.evaluate(() => [el.paused, el.stats.particles]), [false, 1]);
});

test('an effect from a link contacts another host only if the page allows it', async (context) => {
  const other = await serveSite({ routes: { '/green.png': greenPng } });
  context.after(other.close);
  const link = await encodeLink(textured(`${other.url}green.png`));
  const page = await show(session, tag(null, `src="${link}"`));
  assert.deepEqual(other.requests, []);
  assert.match((await page.evaluate(() => heard)).join(), /warning: textures\.own: .*not allowed/);
  await page.evaluate((src) => Object.assign(el, { allowAddress: () => true, src }).ready, `${link}&t=1`);
  await settled(page);
  assertPixel(await screenshot(page), 100, 50, GREEN);
});

test('a #src= link asks before it fetches from another host, and so does the effect that it names', async (context) => {
  const other = await serveSite({ routes: { '/red.json': JSON.stringify(square()), '/green.png': greenPng } });
  context.after(other.close);
  session.site.routes['/far-texture.json'] = JSON.stringify(textured(`${other.url}green.png`));
  const links = [`./#src=${other.url}red.json`, './#src=far-texture.json'];
  const page = await show(session, links.map((link) => tag(null, `src="${link}"`)).join(''));
  assert.deepEqual(other.requests, []);
  const events = (await page.evaluate(() => heard)).join();
  assert.match(events, /error: Could not load .*red\.json: allowAddress did not agree/);
  assert.match(events, /warning: textures\.own: .*not allowed/);
  await page.evaluate((src) => Object.assign(el, { allowAddress: () => true, src }).ready, `${links[0]}&t=1`);
  await settled(page);
  assertPixel(await screenshot(page), 100, 50, RED);
});

test('finished fires once a run, and play starts another', async () => {
  const page = await show(session, tag(burst()));
  const counts = await page.evaluate(async () => {
    await until(() => heard.includes('finished'));
    const seen = [el.playing, el.stats.particles];
    el.play();
    await until(() => el.stats.particles > 0);
    seen.push(el.playing, el.stats.particles);
    await until(() => el.simulation.finished);
    await frames(3);
    return [...seen, heard];
  });
  assert.deepEqual(counts, [false, 0, true, 50, ['load', 'finished', 'finished']]);
});

test('seek, render, snapshot and the camera work while paused', async () => {
  const page = await show(session, tag(square(), 'paused'));
  const result = await page.evaluate(async () => {
    await Promise.all([el.seek(500), el.seek(3)]);
    const before = el.stats.frames;
    el.render();
    const drawn = el.stats.frames - before;
    el.camera = { position: [0.5, 0, 10], target: [0.5, 0, 0] };
    const { data, width } = el.snapshot();
    const at = (x) => [...data.subarray((50 * width + x) * 4, (50 * width + x + 1) * 4)];
    return { time: el.simulation.time, drawn, left: at(50), middle: at(100) };
  });
  assert.deepEqual(result, { time: 3, drawn: 1, left: [...RED, 255], middle: [0, 0, 0, 0] });
});

test('toWorld and toClient allow for where the element is, and for a CSS scale', async () => {
  const page = await show(session, tag(square(), '', 'margin: 20px 40px; scale: 1.5; transform-origin: 0 0'));
  const [world, client] = await page.evaluate(() => [el.toWorld(265, 65), el.toClient([0.5, 0.2, 0])]);
  assert.ok(isNear(world, [0.5, 0.2, 0], 1e-3), `${world}`);
  assert.ok(isNear(client, [265, 65], 0.1), `${client}`);
});

test('a front overlay fills the window, follows the pointer and lets clicks through', async () => {
  const button =
    '<button onclick="window.clicks = 1" style="position: absolute; inset: 0; width: 100%; background: lime"></button>';
  const effect = square('#ff0000', { background: '#000000' });
  const page = await show(session, tag(effect, 'overlay="front" follow="pointer" resolution="1"') + button);
  await page.mouse.click(310, 240);
  await page.evaluate(() => until(() => el.simulation.getParticles('square').position[0] > 1.09).then(() => frames(8)));
  const image = await screenshot(page);
  const found = findPixels(image, isRed);
  assert.ok(isNear([found.x, found.y, found.width], [310, 240, 40], 1), JSON.stringify(found));
  assertPixel(image, 50, 50, GREEN);
  assert.deepEqual(await page.evaluate(() => [window.clicks, el.ariaHidden]), [1, 'true']);
});

test("a back overlay is under the page's content", async () => {
  const cover = '<div style="width: 200px; height: 300px; background: lime"></div>';
  const image = await screenshot(await show(session, cover + tag(square(), 'overlay="back"')));
  assertPixel(image, 190, 150, GREEN);
  assertPixel(image, 210, 150, RED);
});

test('the pointer leaves a trail as it moves, and none when it comes back in elsewhere', async () => {
  const start = { lifetime: 1000, speed: 0, size: 0.05 };
  const effect = stream({ space: 'world', start, emission: { rateOverDistance: 10 } });
  const page = await show(session, tag(effect, 'follow="pointer"'));
  const countAfter = async (x, y) => {
    await page.mouse.move(x, y);
    return page.evaluate(() => frames(8).then(() => el.stats.particles));
  };
  assert.equal(await countAfter(20, 50), 0);
  assert.equal(await countAfter(175, 50), 15);
  await countAfter(300, 200);
  assert.equal(await countAfter(20, 50), 15);
});

test('the element is named, and its controls work by keyboard', async () => {
  const knobs = { power: { label: '<b>Power</b>', value: 2, min: 0, max: 10, step: 1 } };
  const named = { ...stream(), name: 'Fountain', knobs };
  const page = await show(
    session,
    tag(named, 'controls="knobs"', 'width: 400px') + tag(named) + tag(named, 'aria-label="Mine"'),
  );
  assert.equal(await page.getByRole('img', { name: 'Fountain' }).count(), 1);
  assert.equal(await page.getByRole('img', { name: 'Mine' }).count(), 1);
  const group = page.getByRole('group', { name: 'Fountain' });
  await group.getByRole('button', { name: 'Pause' }).press('Enter');
  await group.getByRole('button', { name: 'Restart' }).press('Space');
  await group.getByRole('slider', { name: '<b>Power</b>' }).press('ArrowRight');
  assert.deepEqual(await page.evaluate(() => [el.paused, el.simulation.time, el.simulation.getKnob('power')]), [
    true,
    0,
    3,
  ]);
  await group.getByRole('button', { name: 'Play' }).press('Enter');
  await page.evaluate(() => until(() => el.simulation.time > 0));
  await page.evaluate(() => el.removeAttribute('controls'));
  await page.getByRole('button').first().waitFor({ state: 'detached' });
});

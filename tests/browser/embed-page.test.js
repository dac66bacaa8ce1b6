// embed.html, in a frame that may do nothing but run scripts.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BACKENDS, useBrowser } from '../support/browser.js';
import { BLUE, GREEN, settled, square } from '../support/element.js';
import { assertPixel, screenshot } from '../support/pixels.js';
import { importPlayer, serveSite } from '../support/site.js';

const { encodeLink } = await importPlayer();
const session = useBrowser();

async function openFrame(src, options) {
  const frame = `<iframe sandbox="allow-scripts" src="${src}" style="width: 400px; height: 200px; border: 0"></iframe>`;
  const page = await session.openHtml(`<body style="background: blue">${frame}`, { head: '', ...options });
  return { page, frame: page.frames()[1] };
}

for (const backend of BACKENDS) {
  test(`it plays a link with its options, and the page shows through (${backend})`, async () => {
    const effect = square('tint', { name: 'Lawn', knobs: { tint: { value: 'red' } } });
    const link = await encodeLink(effect, { base: 'embed.html?controls&knob-tint=lime', time: 2, paused: true });
    const { page, frame } = await openFrame(link, { backend });
    await settled(frame);
    await frame.getByRole('button', { name: 'Play' }).waitFor();
    const image = await screenshot(page);
    assertPixel(image, 200, 100, GREEN);
    assertPixel(image, 350, 20, BLUE);
    assert.equal(await frame.evaluate(() => document.querySelector('sparkyard-effect').simulation.time), 2);
    assert.equal(await frame.title(), 'Lawn');
    assert.deepEqual(page.errors, []);
  });
}

test('a cut link says so, and a new fragment replaces it', async () => {
  const link = await encodeLink(square('#00ff00'), { base: 'embed.html' });
  const { page, frame } = await openFrame(link.slice(0, -12));
  assert.match(await frame.getByRole('alert').textContent(), /cut/);
  await frame.evaluate((hash) => location.replace(hash), link);
  await frame.getByRole('alert').waitFor({ state: 'detached' });
  await settled(frame);
  assertPixel(await screenshot(page), 200, 100, GREEN);
});

test('it asks before it contacts another host', async (context) => {
  const other = await serveSite({ routes: { '/lawn.json': JSON.stringify(square('#00ff00')) } });
  context.after(other.close);
  const { page, frame } = await openFrame(`embed.html?poster=${other.url}p.png#src=${other.url}lawn.json`);
  await frame.getByText(new URL(other.url).host).waitFor();
  assert.deepEqual(other.requests, []);
  await frame.getByRole('button', { name: 'Load them' }).click();
  await settled(frame);
  assertPixel(await screenshot(page), 200, 100, GREEN);
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { useBrowser } from '../support/browser.js';
import { ready } from '../support/editor.js';
import { fixture } from '../support/import.js';
import { findPixels, screenshot } from '../support/pixels.js';

const session = useBrowser();

async function openEditor(hash = '') {
  const viewport = { width: 900, height: 560 };
  const page = await session.open(`index.html#preset=halo&paused${hash}`, { viewport, backend: 'webgl2' });
  await ready(page);
  return page;
}

/** @param {'drop' | 'paste'} type */
function give(page, type, { path, data }) {
  return page.evaluate(
    ([type, name, bytes]) => {
      const transfer = new DataTransfer();
      if (type === 'drop') transfer.items.add(new File([new Uint8Array(bytes)], name));
      else transfer.setData('text/plain', new TextDecoder().decode(new Uint8Array(bytes)));
      const settings = { dataTransfer: transfer, clipboardData: transfer, bubbles: true, cancelable: true };
      document.body.dispatchEvent(new (type === 'drop' ? DragEvent : ClipboardEvent)(type, settings));
    },
    [type, path.split('/').pop(), [...Buffer.from(data)]],
  );
}

const effectOf = (page) => page.evaluate(() => document.querySelector('sparkyard-effect').effect);
const waitForScript = (page, text) =>
  page.waitForFunction(
    (text) => JSON.stringify(document.querySelector('sparkyard-effect').effect).includes(text),
    text,
  );

test('a dropped package offers its effects, and the chosen one opens with its report', async () => {
  const page = await openEditor();
  const loadsTools = () => session.site.requests.some((request) => JSON.stringify(request).includes('tools.wasm'));
  assert.equal(loadsTools(), false);
  await give(page, 'drop', fixture('unity/Assets.unitypackage'));
  await page.getByText('These files hold 3 effects').waitFor();
  assert.equal(loadsTools(), true);
  await page.getByRole('button', { name: /Variant\.prefab/ }).click();
  await page.getByRole('dialog', { name: 'Imported Variant.prefab' }).getByText('left out: Script').waitFor();
  await page.getByRole('button', { name: 'Done' }).click();
  await waitForScript(page, 'Left jet');

  const element = page.locator('sparkyard-effect');
  await element.evaluate(async (player) => {
    await player.ready;
    player.pause();
    await player.seek(1.2);
    player.render();
  });
  // The jet is red at first, and nothing else in the view is.
  const isRed = ([red, green, blue]) => red > 120 && green < 60 && blue < red;
  assert.ok(findPixels(await screenshot(element), isRed).count > 30);
  assert.deepEqual(page.errors, []);
});

test('a pasted pex file opens, and can be turned the other way up', async () => {
  const page = await openEditor();
  await give(page, 'paste', fixture('cocos/radius.pex'));
  await waitForScript(page, 'orbit = -90');
  await page.getByRole('button', { name: 'Flip vertically' }).click();
  await waitForScript(page, 'orbit = 90');
});

test('a cut file is explained in the reader’s language, and the open effect stays', async () => {
  const page = await openEditor('&lang=zh');
  const before = await effectOf(page);
  await give(page, 'drop', { path: '<b>cut.plist', data: fixture('cocos/gravity.plist').data.subarray(0, 500) });
  assert.match(await page.getByRole('dialog').getByRole('alert').innerText(), /^<b>cut\.plist: 文件在第 \d+ 行被截断/);
  await page.keyboard.press('Escape');
  await page.getByRole('dialog').waitFor({ state: 'detached' });
  assert.deepEqual(await effectOf(page), before);
});

// Keeps the benchmark working. Its figures are not tested.

import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { test } from 'node:test';
import { promisify } from 'node:util';
import { useBrowser } from '../support/browser.js';
import { ROOT } from '../support/site.js';

const session = useBrowser();

const bench = (...args) => promisify(execFile)(process.execPath, ['benches/run.js', ...args], { cwd: ROOT });

test('every peer holds as many particles as Sparkyard, and the loop follows the halo script', async () => {
  const contestants = 'simulation,babylon,quarks,step,loop';
  const parts = ['forces', 'trails', 'fireworks', 'halo'];
  const { stdout } = await bench(...parts, '--only', contestants, '--scale', '0.02', '--seconds', '0.01');
  assert.match(stdout, /\| Fireworks \| [12],\d{3} \| – \| [\d.]+ \| [\d.]+ \| [\d.]+ \| – \|/);
  assert.match(stdout, /\| Halo script, times as fast as a JavaScript loop \| at least 1 \| [\d.]+/);
});

test('an unknown part is refused with the usage', async () => {
  await assert.rejects(bench('fountian'), { code: 2, stderr: /"fountian"[\s\S]*fountain, stepped/ });
});

test('the page measures an effect, and says that rendering is in software', async () => {
  const page = await session.open('bench/index.html?scale=0.005');
  await page.getByLabel('Effect').selectOption('Halo script');
  await page.getByRole('button', { name: 'Run' }).click();
  await page.getByText('Done.').waitFor();
  const [title, backend, particles, rate] = await page.locator('tbody td').allTextContents();
  assert.deepEqual([title, backend, particles], ['Halo script', 'WebGPU', '500']);
  assert.ok(Number(rate) > 0);
  assert.match(await page.locator('caption').textContent(), /software renderer/);
  assert.deepEqual(page.errors, []);
});

/** One Chromium, serving the built site beside bundles of the benchmark's own scripts. */

import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { gzipSync } from 'node:zlib';
import * as esbuild from 'esbuild';
import { launchChromium } from '../tests/support/browser.js';
import { ROOT, SITE, serveSite } from '../tests/support/site.js';

/** Isolation sharpens `performance.now()` from 100 to 5 microseconds. */
const ISOLATED = { 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' };

export async function openHarness() {
  const [site, browser] = await Promise.all([
    serveSite({ routes: { '/blank.html': { body: '<!doctype html><body>', headers: ISOLATED } } }),
    launchChromium(),
  ]);

  /** Each script is bundled alone, so that it shares no chunk with another. */
  async function serveScript(path) {
    if (site.routes[path]) return;
    const { outputFiles } = await esbuild.build({
      entryPoints: [join(ROOT, path)],
      outdir: ROOT,
      outbase: ROOT,
      bundle: true,
      splitting: true,
      minify: true,
      format: 'esm',
      write: false,
    });
    for (const file of outputFiles) site.routes[`/${relative(ROOT, file.path).replaceAll('\\', '/')}`] = file.text;
  }

  /** A fresh page each time, so that nobody inherits a heap or a busy GPU. */
  async function evaluate(script, argument) {
    const page = await browser.newPage({ viewport: { width: 320, height: 180 } });
    try {
      await page.goto(`${site.url}blank.html`);
      site.requests.length = 0;
      return await page.evaluate(script, argument);
    } finally {
      await page.close();
    }
  }

  const gzipBytesRequested = () =>
    [...new Set(site.requests)]
      .filter((path) => path !== '/favicon.ico')
      .map((path) => gzipSync(site.routes[path] ?? readFileSync(join(SITE, path)), { level: 9 }).length)
      .reduce((sum, bytes) => sum + bytes, 0);

  return {
    browserVersion: browser.version(),

    async measure(effect, options) {
      await serveScript('/benches/page.js');
      return evaluate(async (args) => (await import('/benches/page.js')).measure(...args), [effect, options]);
    },

    async weighPeer(peer) {
      const path = `/benches/downloads/${peer}.js`;
      await serveScript(path);
      await evaluate(async (path) => (await import(path)).draw(), path);
      return gzipBytesRequested();
    },

    async weighPlayer(backend, effect) {
      const draw = async ([backend, effect]) => {
        await import('/sparkyard.js');
        const element = document.createElement('sparkyard-effect');
        element.setAttribute('backend', backend);
        element.effect = effect;
        document.body.append(element);
        await element.ready;
        element.render();
      };
      await evaluate(draw, [backend, effect]);
      return gzipBytesRequested();
    },

    close: () => Promise.all([browser.close(), site.close()]),
  };
}

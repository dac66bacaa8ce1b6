// The size limits, checked on what a browser really fetches.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { useBrowser } from '../support/browser.js';
import { show, tag } from '../support/element.js';
import { importPlayer, readPreset, SITE } from '../support/site.js';

const LIMITS = { webgpu: 240_000, webgl2: 1_000_000 };
/** Strings that survive minifying in the editor's and the importers' code. */
const NOT_THE_PLAYER = /preact|cm-editor|sparkyard\.draft|unitypackage/i;

const { encodeLink } = await importPlayer();
const session = useBrowser();
const pages = {
  'a file': 'src="effects/fountain.json"',
  'a link, with controls': `controls src="${await encodeLink(readPreset('fountain'))}"`,
};

for (const [backend, limit] of Object.entries(LIMITS)) {
  for (const [source, attributes] of Object.entries(pages)) {
    test(`playing ${source} on ${backend} downloads at most ${limit / 1000} KB`, async (context) => {
      session.site.requests.length = 0;
      const page = await show(session, tag(null, `paused ${attributes}`), { backend });
      assert.deepEqual(await page.evaluate(() => [heard, el.stats.backend]), [['load'], backend]);

      const paths = session.site.requests.filter((path) => !/\.(html|ico)$/.test(path));
      const files = paths.map((path) => readFileSync(join(SITE, path)));
      const sizes = files.map((bytes) => gzipSync(bytes, { level: 9 }).length);
      const total = sizes.reduce((sum, size) => sum + size);
      context.diagnostic(`${total} bytes gzipped: ${paths.map((path, index) => `${path} ${sizes[index]}`).join(', ')}`);
      assert.deepEqual(paths.filter((path) => path.endsWith('.wasm')).sort(), [
        '/wasm/core.wasm',
        `/wasm/${backend}.wasm`,
      ]);
      for (const [index, bytes] of files.entries())
        assert.doesNotMatch(bytes.toString('latin1'), NOT_THE_PLAYER, paths[index]);
      assert.ok(total <= limit, `${total} bytes`);
    });
  }
}

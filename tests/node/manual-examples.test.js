import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { codeBlocks } from '../support/docs.js';
import { SITE } from '../support/site.js';

for (const [index, code] of codeBlocks('docs/api.md', 'js').entries()) {
  test(`example ${index + 1} of the API page prints what its comments say`, async (context) => {
    const log = context.mock.method(console, 'log', () => {});
    const module = code.replace("'sparkyard'", JSON.stringify(pathToFileURL(join(SITE, 'sparkyard.js'))));
    await import(`data:text/javascript,${encodeURIComponent(module)}`);
    const promised = [...code.matchAll(/; \/\/ (.*)/g)].map((match) => match[1]);
    assert.notEqual(promised.length, 0);
    assert.deepEqual(
      log.mock.calls.map((call) => call.arguments.join(' ')),
      promised,
    );
  });
}

// node tools/build.js [core|webgpu|webgl2|tools|bindgen|schema|site]... [--release] [--out DIR] [--only PART,PART]
// With no target it builds everything.

import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { BuildError } from './files.js';
import { buildBindgen, buildSchema, buildWasm, WASM_BUILDS } from './rust.js';
import { buildSite } from './site.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    release: { type: 'boolean', default: false },
    out: { type: 'string', default: 'dist' },
    only: { type: 'string' },
  },
});
const { release, out, only } = values;

try {
  for (const target of positionals.length ? positionals : [...Object.keys(WASM_BUILDS), 'schema', 'site']) {
    if (target === 'site') await buildSite({ out: resolve(out), release, only: only?.split(',') });
    else if (target === 'schema') buildSchema();
    else if (target === 'bindgen') buildBindgen();
    else buildWasm(target, release);
  }
} catch (error) {
  if (!(error instanceof BuildError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}

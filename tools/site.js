// Bundles www/ and the files in build/ into a static site, which is also the npm package's content.

import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import * as esbuild from 'esbuild';
import { effectTypes } from './effect-types.js';
import { BUILD, BuildError, listFiles, ROOT, relativeUrl, writeIfChanged } from './files.js';
import { licenceNotices } from './licences.js';
import { WASM_BUILDS } from './rust.js';
import { bundleServiceWorker, bundleStandalone } from './share.js';

const WWW = join(ROOT, 'www');
const COPIED = /^(examples\/)?effects\/.*\.json$|\.(svg|png|jpg|webp|ico|webmanifest)$/;
const PAGE_ENTRY = /<(?:script\b[^>]*\bsrc|link\b[^>]*\bhref)="([^":]+\.(?:jsx?|css))"/g;
const SOURCE_WASM_FOLDER = '../../build/wasm/';

/** @typedef {Map<string, string | Uint8Array>} Files contents by path in the site */

/** @typedef {(options: esbuild.BuildOptions) => Promise<Files>} Bundle */

/**
 * @param {esbuild.BuildOptions} options
 * @param {Set<string>} inputs Gains the path of every file that is bundled.
 * @returns {Promise<Files>}
 */
async function runEsbuild(options, inputs) {
  const result = await esbuild
    .build({
      absWorkingDir: ROOT,
      outdir: WWW,
      outbase: WWW,
      write: false,
      bundle: true,
      format: 'esm',
      target: ['es2022', 'chrome111', 'firefox115', 'safari16.4'],
      charset: 'utf8',
      metafile: true,
      jsx: 'automatic',
      jsxImportSource: 'preact',
      loader: { '.svg': 'text', '.md': 'text', '.woff2': 'file' },
      assetNames: 'app/[name]-[hash]',
      logLevel: 'warning',
      ...options,
    })
    .catch((error) => {
      throw error.errors ? new BuildError('The JavaScript did not build.') : error;
    });
  for (const path of Object.keys(result.metafile?.inputs ?? {})) inputs.add(path);
  return new Map(
    (result.outputFiles ?? []).map(
      /** @returns {[string, string | Uint8Array]} */ (file) => {
        const path = relativeUrl(WWW, file.path);
        if (!path.endsWith('.js')) return [path, file.contents];
        // Wasm addresses stay literals, relative to their file: the only form that other bundlers follow.
        const wasmFolder = `${'../'.repeat(path.split('/').length - 1) || './'}wasm/`;
        return [path, file.text.replaceAll(SOURCE_WASM_FOLDER, wasmFolder)];
      },
    ),
  );
}

/**
 * Bundles the scripts and style sheets that the pages name. A style sheet with no source is the one
 * that its script's imports make.
 * @param {string[]} pages
 * @param {Bundle} bundle
 */
async function bundlePages(pages, bundle) {
  /** @type {Files} */
  const files = new Map();
  const entries = new Set();
  for (const page of pages) {
    const html = readFileSync(join(WWW, page), 'utf8');
    for (const [, address] of html.matchAll(PAGE_ENTRY)) {
      const source = join(WWW, posix.dirname(page), address);
      const isBuilt = source === join(WWW, 'sparkyard.js') || (source.endsWith('.css') && !existsSync(source));
      if (!isBuilt) entries.add(source);
    }
    files.set(page, html.replaceAll('.jsx"', '.js"'));
  }
  const options = { entryPoints: [...entries], splitting: true, chunkNames: 'app/[name]-[hash]' };
  return new Map([...files, ...(await bundle(options))]);
}

/** @returns {Files} */
function staticFiles() {
  const copied = listFiles(WWW).filter((path) => COPIED.test(path));
  /** @type {Files} */
  const files = new Map(copied.map((path) => [path, readFileSync(join(WWW, path))]));
  for (const path of ['schema.json', ...Object.keys(WASM_BUILDS).map((name) => `wasm/${name}.wasm`)]) {
    if (!existsSync(join(BUILD, path))) throw new BuildError(`build/${path} is missing. Run ./build.sh first.`);
    files.set(path, readFileSync(join(BUILD, path)));
  }
  return files;
}

/** @returns {Files} */
function typeDeclarations() {
  const written = listFiles(join(WWW, 'types')).map((name) => `types/${name}`);
  /** @type {Files} */
  const files = new Map(written.map((path) => [path, readFileSync(join(WWW, path))]));
  return files.set('types/effect.d.ts', effectTypes(JSON.parse(readFileSync(join(BUILD, 'schema.json'), 'utf8'))));
}

/**
 * @param {object} options
 * @param {string} options.out the folder to fill
 * @param {boolean} [options.release] minify
 * @param {string[]} [options.only] build just these parts, and leave the rest of the folder alone:
 *   `player`, `tools`, `standalone`, `service-worker`, `cli`, `types`, or the path of a page or script in www/
 */
export async function buildSite({ out, release = false, only }) {
  /** @param {string} part */
  const wanted = (part) => only?.includes(part) ?? true;
  const pages = listFiles(WWW).filter((path) => path.endsWith('.html'));
  const files = staticFiles();
  /** @param {Files} more */
  const add = (more) => {
    for (const [path, contents] of more) files.set(path, contents);
  };

  /** @type {Set<string>} */
  const inputs = new Set();
  /** @type {Bundle} */
  const bundle = (options) => runEsbuild({ minify: release, ...options }, inputs);

  // Bundled apart from the pages, so that no editor code decides how the player is split.
  const library = { splitting: true, chunkNames: 'lib/[name]-[hash]' };
  if (wanted('player')) add(await bundle({ entryPoints: { sparkyard: 'www/player/index.js' }, ...library }));
  const tools = { tools: 'www/tools/index.js', 'tools-worker': 'www/tools/worker.js' };
  if (wanted('tools')) add(await bundle({ entryPoints: tools, ...library }));
  add(await bundlePages(only?.filter((part) => part.endsWith('.html')) ?? pages, bundle));
  const scripts = only?.filter((part) => /\.jsx?$/.test(part)).map((path) => join(WWW, path)) ?? [];
  add(await bundle({ entryPoints: scripts, ...library }));
  if (wanted('standalone')) add(await bundleStandalone(bundle));
  if (wanted('service-worker')) add(await bundleServiceWorker(files, bundle));
  if (wanted('cli')) add(await bundle({ entryPoints: { cli: 'www/cli/main.js' }, platform: 'node' }));
  if (!only) files.set('licences.txt', await licenceNotices(inputs));
  if (wanted('types')) add(typeDeclarations());

  for (const [path, contents] of files) writeIfChanged(join(out, path), contents);
  // Any other folder may hold files that are not ours to delete.
  const isOurs = out === join(ROOT, 'dist') || out === join(BUILD, 'site');
  if (isOurs && !only) for (const path of listFiles(out)) if (!files.has(path)) rmSync(join(out, path));
}

// The notices of the npm packages whose code or fonts are bundled into the site.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './files.js';

/** A path with a colon is one of esbuild's own, such as a module that is left out. */
const PACKAGE_FOLDER = /^[^:]*node_modules\/(?:@[^/]+\/)?[^/]+/;

/** @param {string} folder */
function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
}

/** @param {Iterable<string>} inputs The paths of every bundled file, from the repository's root. */
export function licenceNotices(inputs) {
  const folders = new Set([...inputs].flatMap((path) => PACKAGE_FOLDER.exec(path) ?? []));
  const notices = [...folders].sort().map((folder) => noticeOf(join(ROOT, folder)));
  return [`Sparkyard\n\n${readFileSync(join(ROOT, 'LICENSE'), 'utf8')}`, ...notices].join(`\n${'-'.repeat(80)}\n\n`);
}

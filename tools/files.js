import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));
export const BUILD = join(ROOT, 'build');

/** A failure that has already been explained, so a stack trace would only hide the reason. */
export class BuildError extends Error {}

/**
 * Replaces a file in one step, so that a running server or test never reads half of it.
 * @param {string} path
 * @param {string | Uint8Array} contents
 */
export function writeIfChanged(path, contents) {
  const bytes = Buffer.from(contents);
  if (existsSync(path) && readFileSync(path).equals(bytes)) return;
  mkdirSync(dirname(path), { recursive: true });
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, bytes);
  renameSync(draft, path);
}

/**
 * @param {string} from
 * @param {string} to
 */
export const relativeUrl = (from, to) => relative(from, to).split(sep).join('/');

/**
 * Every file under a folder, as sorted relative paths with forward slashes.
 * @param {string} folder
 */
export function listFiles(folder) {
  return readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relativeUrl(folder, join(entry.parentPath, entry.name)))
    .sort();
}

/**
 * Runs a program to its end and returns what it printed. Its error stream goes to ours.
 * @param {string} program
 * @param {string[]} args
 * @param {{ cwd?: string }} [options]
 * @returns {Promise<string>}
 */
export function run(program, args, { cwd = ROOT } = {}) {
  return new Promise((resolve, reject) => {
    /** @param {string} reason */
    const fail = (reason) => reject(new BuildError(`Failed: ${program} ${args.join(' ')}\n${reason}`));
    const child = spawn(program, args, { cwd, stdio: ['ignore', 'pipe', 'inherit'] });
    let printed = '';
    child.stdout.setEncoding('utf8').on('data', (text) => {
      printed += text;
    });
    child.on('error', (error) => fail(error.message));
    child.on('close', (status) => (status === 0 ? resolve(printed) : fail(printed)));
  });
}

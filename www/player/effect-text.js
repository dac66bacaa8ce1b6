import { EffectError } from './errors.js';

const MAX_BYTES = 32 * 2 ** 20;

/** Blank space and comments, or a string, or a run of anything else, or one character. */
const TOKEN = /(\s+|\/\/.*|\/\*[\s\S]*?\*\/)|"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"|[^\s,:[\]{}"/]+|./gy;

/**
 * Reads JSON as people save it: UTF-8 or UTF-16, with a byte-order mark, comments or trailing commas.
 * @param {string | Uint8Array | ArrayBuffer} source
 * @returns {any}
 * @throws {EffectError} With the line and column, both counted from 1, of a syntax error.
 */
export function parseEffectText(source) {
  if ((typeof source === 'string' ? source.length : source.byteLength) > MAX_BYTES) {
    throw new EffectError('The effect is past the limit of 32 MB of text', { path: '' });
  }
  const text = typeof source === 'string' ? source.replace(/^\uFEFF/, '') : decode(source);
  try {
    return JSON.parse(text);
  } catch {
    return JSON.parse(toStrictJson(text));
  }
}

/** @param {Uint8Array | ArrayBuffer} source */
function decode(source) {
  const bytes = new Uint8Array(source);
  // Without a byte-order mark, UTF-16 still shows in the zero half of the opening bracket.
  const [first, second] = bytes;
  let encoding = 'utf-8';
  if (first === 0xff || second === 0) encoding = 'utf-16le';
  if (first === 0xfe || first === 0) encoding = 'utf-16be';
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new EffectError('The effect is not text in UTF-8 or UTF-16', { path: '' });
  }
}

/**
 * Drops comments and trailing commas. It checks the grammar too, because browsers do not all say
 * where `JSON.parse` failed.
 * @param {string} text
 */
function toStrictJson(text) {
  /** @type {string[]} */
  const kept = [];
  /** @type {string[]} The brackets still to come, innermost last. */
  const closers = [];
  /** @type {'value' | 'key' | 'colon' | 'comma'} */
  let expected = 'value';

  for (const { 0: token, 1: blank, index } of text.matchAll(TOKEN)) {
    if (blank) continue;
    const closer = closers.at(-1);
    const previous = kept.at(-1);
    if (token === closer && previous !== ':' && expected !== 'colon') {
      if (previous === ',') kept.pop();
      closers.pop();
      expected = 'comma';
    } else if (expected === 'comma' && token === ',' && closer) {
      expected = closer === '}' ? 'key' : 'value';
    } else if (expected === 'colon' && token === ':') {
      expected = 'value';
    } else if (expected === 'key' && token[0] === '"' && isScalar(token)) {
      expected = 'colon';
    } else if (expected === 'value' && (token === '{' || token === '[')) {
      closers.push(token === '{' ? '}' : ']');
      expected = token === '{' ? 'key' : 'value';
    } else if (expected === 'value' && isScalar(token)) {
      expected = 'comma';
    } else {
      throw syntaxError(text, index, describeMismatch(expected, closer, token));
    }
    kept.push(token);
  }
  if (closers.length > 0 || expected !== 'comma') {
    throw syntaxError(text, text.length, describeMismatch(expected, closers.at(-1), ''));
  }
  return kept.join('');
}

/** @param {string} token */
function isScalar(token) {
  try {
    JSON.parse(token);
    return true;
  } catch {
    return false;
  }
}

/**
 * @param {'value' | 'key' | 'colon' | 'comma'} expected
 * @param {string | undefined} closer
 * @param {string} token Empty at the end of the text.
 */
function describeMismatch(expected, closer, token) {
  if (token === '"') return 'this string is not closed on its line';
  if (token[0] === '"' && !isScalar(token)) return 'this string has a raw tab or a bad \\ escape';
  const wanted = {
    value: 'a value',
    key: 'a name in double quotes',
    colon: '":"',
    comma: closer ? `"," or "${closer}"` : 'the end of the text',
  }[expected];
  return `expected ${wanted}, but ${token ? `found ${token.slice(0, 30)}` : 'the text ends'}`;
}

/**
 * @param {string} text
 * @param {number} index
 * @param {string} problem
 */
function syntaxError(text, index, problem) {
  const lines = text.slice(0, index).split(/\r\n?|\n/);
  const line = lines.length;
  const column = lines[line - 1].length + 1;
  return new EffectError(`Line ${line}, column ${column}: ${problem}`, { path: '', line, column });
}

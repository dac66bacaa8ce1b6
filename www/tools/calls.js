// Calls into the tools wasm, and turns what it throws into errors.

import { replaceWasm } from '../player/wasm.js';

/** @typedef {import('../player/wasm.js').Bindings['tools']} Tools */

/** Why a file could not be opened, and what to do about it. */
export class ImportError extends Error {
  name = 'ImportError';

  /**
   * @param {string} code names the cause for programs, such as `binaryUnity` or `cutShort`
   * @param {string} message
   * @param {ErrorOptions} [options]
   */
  constructor(code, message, options) {
    super(message, options);
    this.code = code;
  }
}

/**
 * @template T
 * @param {Tools} tools
 * @param {() => T} call
 * @returns {T}
 */
export function guarded(tools, call) {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown === 'string') {
      const { code, message } = JSON.parse(thrown);
      throw new ImportError(code, message);
    }
    // A trap, from a decoder's panic or a lack of memory, leaves the instance unsound.
    replaceWasm('tools', tools);
    throw new ImportError('crashed', 'The file is damaged, or needs more memory than there is.', { cause: thrown });
  }
}

/**
 * @param {string | ArrayBufferLike | ArrayBufferView} data
 * @returns {Uint8Array}
 */
export function toBytes(data) {
  if (typeof data === 'string') return new TextEncoder().encode(data);
  return ArrayBuffer.isView(data)
    ? new Uint8Array(data.buffer, data.byteOffset, data.byteLength)
    : new Uint8Array(data);
}

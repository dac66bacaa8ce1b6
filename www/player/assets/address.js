const MAX_FILE_BYTES = 512 * 2 ** 20;
const TOO_LARGE = 'the file is past the limit of 512 MB';
/** A download that is silent for this long has failed, so that the effect can play without it. */
const STALL_MS = 30_000;

/**
 * Reads a `data:` URL, a web address or, in Node, a file.
 * @param {string} address
 * @param {import('../assets.js').AssetOptions} options
 * @param {AbortSignal} signal
 * @returns {Promise<Uint8Array<ArrayBuffer>>}
 */
export async function readAddress(address, { baseUrl, allowAddress }, signal) {
  if (/^data:/i.test(address)) return decodeDataUrl(address);
  const node = globalThis.process?.getBuiltinModule;
  const here = globalThis.document?.baseURI ?? globalThis.location?.href ?? node('url').pathToFileURL('./');
  const base = new URL(baseUrl || here, here);
  const url = new URL(address, base);

  // Every file and every unknown scheme has the origin "null".
  const isHome = url.origin !== 'null' && [base.origin, globalThis.location?.origin].includes(url.origin);
  if (allowAddress && !isHome && !(await allowAddress(url.href))) {
    throw new Error(`loading ${url} was not allowed`);
  }
  try {
    if (url.protocol === 'file:' && node) return await readFile(url, node('fs').promises);
    // A redirect could lead to a host that nobody was asked about.
    return await download(url, allowAddress && isHome ? 'error' : 'follow', signal);
  } catch (error) {
    throw new Error(`${url} could not be loaded: ${/** @type {Error} */ (error).message}`);
  }
}

/**
 * `fetch` reads these too, but not under a Content-Security-Policy of `default-src 'self'`.
 * @param {string} url
 */
function decodeDataUrl(url) {
  const comma = url.indexOf(',');
  const body = url.slice(comma + 1);
  if (!/;base64$/i.test(url.slice(0, comma))) {
    const utf8 = body.replace(/[^ -~]+/gu, encodeURIComponent);
    return bytesOf(utf8.replace(/%([\da-f]{2})/gi, (_, hex) => String.fromCharCode(+`0x${hex}`)));
  }
  try {
    return bytesOf(atob(decodeURIComponent(body)));
  } catch {
    throw new Error('the data: address is not valid base64');
  }
}

/** @param {string} binary One byte in each character. */
function bytesOf(binary) {
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return bytes;
}

/**
 * @param {URL} url
 * @param {typeof import('node:fs/promises')} files
 */
async function readFile(url, files) {
  const status = await files.stat(url);
  if (!status.isFile()) throw new Error('it is not a file');
  if (status.size > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
  return new Uint8Array(await files.readFile(url));
}

/**
 * @param {URL} url
 * @param {RequestRedirect} redirect
 * @param {AbortSignal} signal
 */
async function download(url, redirect, signal) {
  signal.throwIfAborted();
  const request = new AbortController();
  signal.addEventListener('abort', () => request.abort());
  const giveUp = () => request.abort(new Error('the server stopped answering'));
  let timer = setTimeout(giveUp, STALL_MS);
  try {
    const response = await fetch(url, { redirect, signal: request.signal });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    let length = 0;
    const meter = new TransformStream({
      transform(chunk, output) {
        length += chunk.length;
        if (length > MAX_FILE_BYTES) throw new Error(TOO_LARGE);
        clearTimeout(timer);
        timer = setTimeout(giveUp, STALL_MS);
        output.enqueue(chunk);
      },
    });
    return new Uint8Array(await new Response(response.body?.pipeThrough(meter)).arrayBuffer());
  } finally {
    clearTimeout(timer);
  }
}

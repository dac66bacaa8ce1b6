// Fetches whatever effect a link names.

import { parseEffectText } from '../player/effect-text.js';
import { checkSize } from './codec/payload.js';
import { checkTime, decodeLink, formatLink, LinkError } from './link.js';

/**
 * @param {import('./fragment.js').Link} link
 * @param {object} options
 * @param {string | URL} options.presets The address of the presets' folder, ending in a slash.
 * @param {(url: string) => boolean | Promise<boolean>} [options.allowAddress] Asked before another
 *   host is contacted. Without it, none is.
 * @returns {Promise<{ effect: Record<string, any>, baseUrl?: string }>} `baseUrl` is what the
 *   effect's own addresses are relative to, if not this page.
 */
export async function openLink(link, { presets, allowAddress }) {
  checkTime(link.time);
  if (link.kind === 'draft') {
    const message = 'This address names a draft in the browser that made it. Ask for a shared link.';
    throw new LinkError('draft', message);
  }
  if (link.kind === 'preset' && link.value) return openPreset(link.value, presets);
  if (link.kind === 'src' && link.value) return openAddress(link.value, allowAddress);
  const { effect } = await decodeLink(formatLink(link.value ? link : { kind: 'e' }));
  return { effect };
}

/**
 * @param {string} name
 * @param {string | URL} presets
 */
async function openPreset(name, presets) {
  const file = `${encodeURIComponent(name.toLowerCase())}.json`;
  const response = await request(new URL(file, new URL(presets, document.baseURI)));
  // Hosts set up for single-page apps answer a missing file with their front page.
  if (response.status === 404 || response.headers.get('content-type')?.includes('html')) {
    throw new LinkError('unknown-preset', `There is no preset called "${name}".`, name);
  }
  return readEffect(response);
}

/**
 * @param {string} address
 * @param {((url: string) => boolean | Promise<boolean>) | undefined} allowAddress
 */
async function openAddress(address, allowAddress) {
  const url = URL.canParse(address, document.baseURI) && new URL(address, document.baseURI);
  if (!url || !/^https?:$/.test(url.protocol)) {
    throw new LinkError('invalid', `src: "${address}" is not a web address.`, 'src');
  }
  const isHome = url.origin === location.origin;
  if (!isHome && !(await allowAddress?.(url.href))) {
    throw new LinkError('declined', `This effect is on ${url.host}, which was not contacted.`, url.host);
  }
  // A redirect from this host could lead to one that nobody was asked about.
  return readEffect(await request(url, isHome && self.origin !== 'null' ? 'same-origin' : 'cors'));
}

/**
 * @param {URL} url
 * @param {RequestMode} [mode]
 */
async function request(url, mode) {
  try {
    return await fetch(url, { mode, referrerPolicy: 'no-referrer' });
  } catch {
    throw unreachable(url.href, 'no connection, or the host does not allow CORS');
  }
}

/** @param {Response} response */
async function readEffect(response) {
  if (!response.ok) throw unreachable(response.url, `HTTP ${response.status}`);
  let size = 0;
  /** @type {BlobPart[]} */
  const chunks = [];
  // Counted as it arrives: a compressed response declares far less than it holds.
  await response.body?.pipeTo(
    new WritableStream({
      write(chunk) {
        size += chunk.length;
        checkSize(size);
        chunks.push(chunk);
      },
    }),
  );
  const bytes = new Uint8Array(await new Blob(chunks).arrayBuffer());
  return { effect: /** @type {Record<string, any>} */ (parseEffectText(bytes)), baseUrl: response.url };
}

/**
 * @param {string} address
 * @param {string} reason
 */
function unreachable(address, reason) {
  return new LinkError('unreachable', `${address} could not be loaded (${reason}).`, address);
}

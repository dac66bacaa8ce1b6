import { decodeLink, parseLink } from '../../share/link.js';
import { parseEffectText } from '../effect-text.js';

/**
 * An effect, and how to start it.
 * @typedef {object} Source
 * @property {object | string} effect
 * @property {string | URL} [baseUrl] What the effect's own addresses are relative to.
 * @property {number} [time]
 * @property {boolean} [paused]
 * @property {boolean} [isLink] A link may come from anybody, so it reaches no other host unasked.
 */

/**
 * Reads what a `src` attribute names: a JSON file, or a link from the playground.
 * @param {string} src
 * @param {AbortSignal} signal
 * @param {import('../assets.js').AssetOptions['allowAddress']} allowAddress
 * @returns {Promise<Source>}
 */
export async function readSrc(src, signal, allowAddress) {
  const { kind, value, time, paused } = parseLink(src.startsWith('data:') ? '' : src);
  if (kind && kind !== 'preset' && kind !== 'src') return { ...(await decodeLink(src)), isLink: true };

  const address = new URL(src, document.baseURI);
  const file = kind ? new URL(kind === 'preset' ? `effects/${value}.json` : value, address) : address;
  // The link's own host is named by the page. Any other, or a redirect to one, is the link's choice.
  const isHome = file.origin !== 'null' && [address.origin, location.origin].includes(file.origin);
  try {
    if (kind && !isHome && !(await allowAddress?.(file.href)))
      throw new Error('allowAddress did not agree to that host');
    const response = await fetch(file, { signal, redirect: kind && isHome ? 'error' : 'follow' }).catch(() => {
      throw new Error('the request failed (no network, no CORS header, or a connect-src policy)');
    });
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Hosts set up for single-page apps answer a missing file with their front page.
    if (response.headers.get('content-type')?.includes('html')) throw new Error('it is a web page, not an effect');
    const effect = parseEffectText(await response.arrayBuffer());
    const baseUrl = /^http/.test(response.url) ? response.url : undefined;
    return { effect, time, paused, baseUrl, isLink: Boolean(kind) };
  } catch (error) {
    const failure = /** @type {Error} */ (error);
    failure.message = `Could not load ${file.href.slice(0, 200)}: ${failure.message}`;
    throw failure;
  }
}

// HTML for other people's pages. The effect travels inside it as a link, so nothing else is uploaded.

import { escapeHtml } from './html.js';
import { formatLink } from './link.js';

/**
 * @typedef {object} Embedding
 * @property {string} site The published playground's address.
 * @property {string} payload
 * @property {string} title The accessible name.
 * @property {number} height In CSS pixels.
 * @property {boolean} controls
 * @property {number} [time]
 * @property {boolean} [paused]
 */

/** @param {Embedding} embedding */
export function elementSnippet({ site, payload, title, height, controls, time, paused }) {
  const link = formatLink({ base: site, kind: 'e', value: payload, time, paused });
  return `<script type="module" src="${escapeHtml(new URL('sparkyard.js', site))}"></script>
<sparkyard-effect aria-label="${escapeHtml(title)}"${controls ? ' controls' : ''}
  style="display: block; width: 100%; height: ${height}px"
  src="${escapeHtml(link)}"></sparkyard-effect>`;
}

/** @param {Embedding} embedding */
export function iframeSnippet({ site, payload, title, height, controls, time, paused }) {
  const base = new URL(controls ? 'embed.html?controls' : 'embed.html', site);
  const link = formatLink({ base, kind: 'e', value: payload, time, paused });
  return `<iframe title="${escapeHtml(title)}" loading="lazy"
  style="width: 100%; height: ${height}px; border: 0"
  src="${escapeHtml(link)}"></iframe>`;
}

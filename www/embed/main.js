// embed.html: plays the link in its fragment. Its query holds attributes for the element.

import { SparkyardEffect } from '../player/index.js';
import { parseLink } from '../share/link.js';
import { describeLinkError } from '../share/messages.js';
import { openLink } from '../share/open-link.js';
import { createConsent, showNotice } from './notices.js';

/** Not `poster` or `src`, which would let a link contact another host unasked. */
const QUERY_ATTRIBUTE = /^(?:controls|seed|background|backend|follow|resolution|knob-[\w-]+)$/;

/** @param {import('../share/fragment.js').Link} link */
function createElement(link) {
  const element = new SparkyardEffect();
  for (const [name, value] of new URLSearchParams(location.search)) {
    if (QUERY_ATTRIBUTE.test(name)) element.setAttribute(name, value);
  }
  element.paused = link.paused;
  // The page around the frame cannot call play(), so a still needs a button of its own.
  if (matchMedia('(prefers-reduced-motion: reduce)').matches) element.controls ||= true;
  if (link.view === 'knobs') element.controls = 'knobs';
  return element;
}

async function play() {
  const link = parseLink(location.href);
  const lang = link.lang ?? (navigator.language.startsWith('zh') ? 'zh' : 'en');
  document.documentElement.lang = lang;
  const element = createElement(link);
  document.querySelector('main')?.replaceChildren(element);

  /** @param {unknown} error */
  const report = (error) => element.isConnected && showNotice(describeLinkError(error, lang));
  const allowAddress = createConsent(lang);
  element.allowAddress = allowAddress;
  element.addEventListener('error', ({ error }) => report(error));
  element.addEventListener('load', () => {
    document.title = element.effect.name || 'Sparkyard';
  });
  const opened = await openLink(link, { presets: 'effects/', allowAddress }).catch((error) => void report(error));
  if (opened && element.isConnected) element.load(opened.effect, { time: link.time, baseUrl: opened.baseUrl });
}

addEventListener('hashchange', play);
play();

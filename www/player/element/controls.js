// The buttons and knobs that the `controls` attribute shows. Loaded only by pages that use it.

import { parseColor } from './color.js';
import { adoptStyles } from './shadow.js';

/**
 * @import { SparkyardEffect } from '../element.js'
 * @typedef {{ value?: number | string, min?: number, max?: number, step?: number, label?: string,
 *   unit?: string, options?: (number | string)[] }} Knob
 */

const STYLES = `
#controls { position: absolute; inset: auto 10px 10px; display: flex; flex-wrap: wrap; gap: 6px; max-height: calc(100% - 20px);
  overflow: auto; padding: 3px; color: #fff; font: 12px system-ui, sans-serif; color-scheme: dark; pointer-events: none }
#controls > * { display: flex; align-items: center; gap: 8px; box-sizing: border-box; height: 34px; border: 1px solid #fff3;
  border-radius: 17px; background: #14161bd9; color: inherit; pointer-events: auto }
#controls > button { width: 34px; padding: 8px; cursor: pointer }
#controls > button:hover { background: #30343f }
#controls > label { padding: 0 14px }
:focus-visible { outline: 2px solid var(--sparkyard-accent, #ffb347); outline-offset: 1px }
svg { width: 100%; fill: currentColor }
input, select { margin: 0; border: 0; background: none; font: inherit; accent-color: var(--sparkyard-accent, #ffb347) }
option { background: #14161b }
input { width: 80px }
[type=color] { width: 28px; padding: 0 }
label > span { min-width: 3ch; font-variant-numeric: tabular-nums; opacity: .8 }
label > span:empty { display: none }`;

const ICONS = {
  play: 'M4 2v12l10-6z',
  pause: 'M3 2h3.5v12H3zm6.5 0H13v12H9.5z',
  restart: 'M8 2.5V0L3.5 3.5 8 7V4.5a4 4 0 1 1-4 4H2a6 6 0 1 0 6-6z',
};
const LABELS = {
  en: { play: 'Play', pause: 'Pause', restart: 'Restart' },
  zh: { play: '播放', pause: '暂停', restart: '重新开始' },
};

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {object} properties
 * @param {(Node | string)[]} children
 */
function create(tag, properties, ...children) {
  const element = document.createElement(tag);
  element.append(...children);
  Object.assign(element, properties);
  return element;
}

/**
 * @param {SparkyardEffect} host
 * @param {ShadowRoot} root
 */
export function addControls(host, root) {
  const labels = LABELS[host.closest('[lang]')?.getAttribute('lang')?.startsWith('zh') ? 'zh' : 'en'];
  const toggle = create('button', { part: 'button', onclick: () => (host.playing ? host.pause() : host.play()) });
  const restart = create('button', { part: 'button', onclick: () => host.restart() });
  const bar = create('div', { id: 'controls', part: 'controls' }, toggle, restart);
  /** @type {ReturnType<typeof createKnob>[]} */
  let knobs = [];
  /** @type {unknown} */
  let shownEffect;

  /**
   * @param {HTMLButtonElement} button
   * @param {keyof typeof ICONS} action
   */
  function setAction(button, action) {
    if (button.title === labels[action]) return;
    button.title = labels[action];
    button.setAttribute('aria-label', labels[action]);
    button.replaceChildren(createIcon(ICONS[action]));
  }

  function refresh() {
    const effect = host.simulation?.effect;
    bar.hidden = !effect;
    setAction(toggle, host.playing ? 'pause' : 'play');
    if (effect !== shownEffect && host.getAttribute('controls') === 'knobs') {
      shownEffect = effect;
      for (const { label } of knobs) label.remove();
      knobs = Object.entries(effect?.knobs ?? {}).map(([name, knob]) => createKnob(host, name, knob));
      bar.append(...knobs.map(({ label }) => label));
    }
    for (const knob of knobs) knob.refresh();
  }

  const listening = new AbortController();
  for (const type of ['load', 'error', 'play', 'pause', 'finished', 'frame']) {
    host.addEventListener(type, refresh, { signal: listening.signal });
  }
  adoptStyles(root, STYLES);
  setAction(restart, 'restart');
  refresh();
  root.append(bar);
  return {
    remove() {
      listening.abort();
      bar.remove();
    },
  };
}

/** @param {string} outline */
function createIcon(outline) {
  const [svg, path] = ['svg', 'path'].map((tag) => document.createElementNS('http://www.w3.org/2000/svg', tag));
  svg.setAttribute('viewBox', '0 0 16 16');
  path.setAttribute('d', outline);
  svg.append(path);
  return svg;
}

/**
 * @param {SparkyardEffect} host
 * @param {string} name
 * @param {Knob} knob
 */
function createKnob(host, name, knob) {
  const { input, read, show } = createInput(knob);
  const reading = create('span', {});
  /** @type {unknown} */
  let shown;
  input.addEventListener('input', () => {
    const value = read();
    if (!Number.isNaN(value)) host.simulation?.setKnob(name, value);
  });
  return {
    label: create('label', { part: 'knob' }, knob.label || name, input, reading),
    refresh() {
      const value = host.simulation?.getKnob(name);
      if (value === shown || value === undefined) return;
      shown = value;
      if (read() !== value) input.value = show(value);
      const number = input.type === 'range' ? Number(Number(value).toPrecision(3)) : '';
      reading.textContent = `${number} ${knob.unit ?? ''}`.trim();
    },
  };
}

/**
 * @param {Knob} knob
 * @returns {{ input: HTMLInputElement | HTMLSelectElement, read(): number | string, show(value: any): string }}
 */
function createInput({ value, min, max, step, options }) {
  if (options?.length) {
    const input = create('select', {}, ...options.map((option) => new Option(`${option}`, `${option}`)));
    return { input, read: () => options[input.selectedIndex], show: String };
  }
  if (typeof value === 'string') {
    const input = create('input', { type: 'color' });
    return { input, read: () => input.value, show: toHex };
  }
  const isBounded = min !== undefined && max !== undefined;
  const input = create('input', { type: isBounded ? 'range' : 'number', min, max, step: step || 'any', value: '' });
  return { input, read: () => input.valueAsNumber, show: String };
}

/** @param {string} color */
function toHex(color) {
  const channels = (parseColor(color) ?? [0, 0, 0]).slice(0, 3).map((channel) => Math.round(channel * 255));
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

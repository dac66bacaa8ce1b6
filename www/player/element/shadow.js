// The element's shadow tree. Its styles are constructed sheets, which a strict style-src allows.

const STYLES = [
  ':host{display:block;position:relative;width:100%;aspect-ratio:16/9;contain:content}',
  ':host([hidden]),[hidden]{display:none!important}',
  ':host([overlay]){position:fixed;inset:0;z-index:2147483647;pointer-events:none;',
  'width:100%!important;height:100%!important;margin:0!important}',
  ':host([overlay=back]){z-index:-1}',
  '#stage,#poster{position:absolute;inset:0;width:100%;height:100%;object-fit:cover}',
  '#stage:not(.drawn){opacity:0}',
  '@media print{:host([overlay]){display:none}}',
].join('');

/** @type {Map<string, CSSStyleSheet>} */
const sheets = new Map();

/**
 * @param {ShadowRoot} root
 * @param {string} css
 */
export function adoptStyles(root, css) {
  let sheet = sheets.get(css);
  if (!sheet) {
    sheet = new CSSStyleSheet();
    // Test runners' imitations of the DOM lack constructed sheets.
    sheet.replaceSync?.(css);
    sheets.set(css, sheet);
  }
  root.adoptedStyleSheets = [...new Set(root.adoptedStyleSheets).add(sheet)];
}

/** @param {HTMLElement} host */
export function createShadow(host) {
  const root = host.attachShadow({ mode: 'open' });
  adoptStyles(root, STYLES);
  const stage = Object.assign(document.createElement('div'), { id: 'stage' });
  const poster = Object.assign(document.createElement('img'), { id: 'poster', part: 'poster', alt: '', hidden: true });
  root.append(stage, poster);
  return { root, stage, poster };
}

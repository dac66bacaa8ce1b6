/** @param {string[][]} rows The first holds the headings. */
export function markdownTable([headings, ...rows]) {
  return [headings, headings.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

/** Three significant digits, which is all that a timing is worth. @param {number} value */
export const figure = (value) => value.toLocaleString('en', { maximumSignificantDigits: 3 });

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from './site.js';

/** The fenced code blocks of one language in a page of the manual. */
export function codeBlocks(page, language) {
  const text = readFileSync(join(ROOT, page), 'utf8');
  const blocks = [...text.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms'))].map((match) => match[1]);
  if (blocks.length === 0) throw new Error(`${page} has no ${language} block`);
  return blocks;
}

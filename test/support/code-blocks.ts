import { readFileSync } from 'node:fs';

/** A fenced block of a page, or an HTML comment such as `<!-- browser: replay -->`, whose language is then `browser`. */
export interface Block {
  readonly language: string;
  readonly text: string;
}

export function blocksOf(page: string): Block[] {
  const markdown = readFileSync(new URL(`../../${page}`, import.meta.url), 'utf8');
  return [...markdown.matchAll(/^```(\w+)\n([^]*?)^```|^<!-- (\w+): (.+) -->/gm)].map((match) => ({
    language: (match[1] ?? match[3])!,
    text: (match[2] ?? match[4])!,
  }));
}

export const blockWith = (page: string, text: string) =>
  blocksOf(page).find((block) => block.text.includes(text))!.text;

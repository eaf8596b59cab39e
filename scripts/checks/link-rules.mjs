import { dirname, join } from 'node:path';

/** `pages` maps each Markdown file's path to its text. Returns a line for each link that leads nowhere. */
export function brokenLinks(pages, exists) {
  return [...pages].flatMap(([page, text]) =>
    [
      ...withoutSamples(text)
        .replaceAll(/`[^`\n]*`/g, '')
        .matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g),
    ].flatMap(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      if (!exists(target)) return `${page}: ${target} does not exist.`;
      const isFound = anchor === undefined || anchorsOf(pages.get(target) ?? '').includes(anchor);
      return isFound ? [] : `${page}: ${target} has no heading #${anchor}.`;
    }),
  );
}

const withoutSamples = (text) => text.replaceAll(/^ *```[^]*?^ *```/gm, '');

/** As GitHub makes them. */
function anchorsOf(text) {
  return [...withoutSamples(text).matchAll(/^#+ (.+)/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replaceAll(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

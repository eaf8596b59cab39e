const BRACKETED = /^\[[^\]]*\](?=$|[.[])/;

/** The first part of a key such as `queues[0].name`, and the rest. A part in brackets keeps them, and its dots. */
export function splitKey(key: string): [first: string, rest?: string] {
  return splitAt(key, BRACKETED.exec(key)?.[0].length ?? key.search(/\.|(?!^)\[/));
}

/** Like `splitKey`, for a header or an argument, whose name may have dots. */
export function splitName(key: string): [first: string, rest?: string] {
  return splitAt(key, BRACKETED.exec(key)?.[0].length ?? key.search(/(?!^)\.?\[/));
}

export function partsOf(key: string, limit: number): string[] {
  const [first, rest] = splitKey(key);
  return rest === undefined || limit === 1 ? [key] : [first, ...partsOf(rest, limit - 1)];
}

export function withoutBrackets(part: string): string {
  return /^\[[^\]]+\]$/.test(part) ? part.slice(1, -1) : part;
}

/** What kebab-case, camelCase and snake_case spellings of a key have in common. */
export function normalize(key: string): string {
  return withoutBrackets(key).replace(/[-_]/g, '').toLowerCase();
}

/** A key fit to show: with no space after its colon, `password:secret` is all key. */
export function showKey(key: string): string {
  return key.slice(0, 100).replace(/(?<=[:= ]).+/s, '…');
}

function splitAt(key: string, end: number): [first: string, rest?: string] {
  if (end < 0 || end === key.length) return [key];
  return [key.slice(0, end), key.slice(key[end] === '.' ? end + 1 : end)];
}

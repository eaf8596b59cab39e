/**
 * Whether a topic exchange routes `key` by `pattern`: `*` stands for one word, and `#` for any number of them.
 * In `key`, the word `anyWord` stands for whichever word would match.
 */
export function matchesKey(pattern: string, key: string, anyWord?: string): boolean {
  if (pattern === key) return true;
  const words = toWords(key);
  // reached[n]: the pattern so far can match the first n words.
  let reached = [true, ...words.map(() => false)];
  for (const part of toWords(pattern)) {
    const first = reached.indexOf(true);
    if (first < 0) return false;
    const before = reached;
    reached = before.map((_, n) =>
      part === '#'
        ? n >= first
        : n > 0 && before[n - 1]! && (part === '*' || part === words[n - 1] || words[n - 1] === anyWord),
    );
  }
  return reached[words.length]!;
}

/** To the broker the empty key has no words, though a key can have empty ones. */
function toWords(key: string): string[] {
  return key === '' ? [] : key.split('.');
}

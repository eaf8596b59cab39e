import { closest, distance } from 'fastest-levenshtein';
import { quote } from './text';

/** The cure for a word that is not among `known`: the nearest one, or all of them when none is near. */
export function suggest(word: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const lower = word.toLowerCase().slice(0, 100);
  const candidates = known.map((each) => each.toLowerCase());
  const nearest = closest(lower, candidates);
  const match =
    distance(lower, nearest) <= Math.max(2, lower.length / 3)
      ? nearest
      : candidates.find((each) => lower.length > 2 && (each.includes(lower) || lower.includes(each)));
  return match === undefined
    ? `Use one of ${known.map(quote).join(', ')}.`
    : `Did you mean ${quote(known[candidates.indexOf(match)]!)}?`;
}

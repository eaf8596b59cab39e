import { closest, distance } from 'fastest-levenshtein';
import { quote } from './text';

const MAX_LISTED = 30;

/** The fix for a word that is not among `known`: the nearest one, or a list of them when none is near. */
export function suggest(word: string, known: readonly string[]): string {
  if (known.length === 0) return 'There are none.';
  const match = nearest(word, known);
  if (match !== undefined) return `Did you mean ${quote(match)}?`;
  const more = known.length > MAX_LISTED ? ` and ${known.length - MAX_LISTED} more` : '';
  return `Use one of ${known.slice(0, MAX_LISTED).map(quote).join(', ')}${more}.`;
}

/** The one of `known` that `word` may have been meant as. */
export function nearest(word: string, known: readonly string[]): string | undefined {
  if (known.length === 0) return undefined;
  const lower = word.toLowerCase().slice(0, 100);
  const candidates = known.map((each) => each.toLowerCase());
  const best = closest(lower, candidates);
  const match =
    distance(lower, best) <= Math.max(2, lower.length / 3)
      ? best
      : candidates.find((each) => lower.length > 2 && (each.includes(lower) || lower.includes(each)));
  return match === undefined ? undefined : known[candidates.indexOf(match)];
}

import { count } from '../format.js';
import type { Tone } from '../parts/notice.js';
import type { Overview, Row } from './use-overview.js';

export interface Trouble {
  readonly tone: Tone;
  readonly text: string;
}

const RANK: Record<Tone, number> = { bad: 2, warn: 1, good: 0, plain: 0 };

/** The rows with their troubles, the worst first, and a heading that sums them up. */
export function ranked<T extends Row>(all: readonly T[], noun: string, troublesOf: (row: T) => (Trouble | false)[]) {
  const rows = all
    .map((row) => ({ row, troubles: troublesOf(row).filter((each) => each !== false) }))
    .map((each) => ({ ...each, rank: Math.max(0, ...each.troubles.map(({ tone }) => RANK[tone])) }))
    .sort((a, b) => b.rank - a.rank || (b.row.parked ?? 0) - (a.row.parked ?? 0));
  const troubled = rows.filter(({ rank }) => rank > 0).length;
  const total = count(rows.length, noun);
  return { rows, heading: troubled === 0 ? `${total}, all well` : `${troubled} of ${total} to look at` };
}

export function parkingTrouble({ name, parked }: Row, { history }: Overview): Trouble | false {
  const earlier = history.get(name)!.at(-15) ?? history.get(name)![0]!;
  if (!parked) return false;
  return parked > earlier.parked! ? { tone: 'bad', text: 'parking now' } : { tone: 'warn', text: 'has parked' };
}

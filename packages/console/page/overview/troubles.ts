import { count } from '../format.js';
import type { Concern, Overview, Row } from './use-overview.js';

/** The rows with their concerns and those of their listeners, the worst first, and a heading that sums them up. */
export function ranked<T extends Row>(all: readonly T[], noun: string, { concerns, listeners }: Overview) {
  const isAbout = (row: Row, { kind, name }: Concern) =>
    kind === 'listener'
      ? listeners.some((each) => each.id === name && ('reader' in row ? each.readers : each.queues).includes(row.name))
      : kind === ('reader' in row ? 'reader' : 'queue') && name === row.name;
  const rankOf = ([worst]: readonly Concern[]) => (worst ? 1 + Number(worst.severity === 'bad') : 0);
  const rows = all
    .map((row) => ({ row, troubles: concerns.filter((concern) => isAbout(row, concern)) }))
    .sort((a, b) => rankOf(b.troubles) - rankOf(a.troubles) || (b.row.parked ?? 0) - (a.row.parked ?? 0));
  const troubled = rows.filter(({ troubles }) => troubles.length > 0).length;
  const total = count(rows.length, noun);
  if (troubled > 0) return { rows, heading: `${troubled} of ${total} to look at` };
  return { rows, heading: concerns.length > 0 ? total : `${total}, all well` };
}

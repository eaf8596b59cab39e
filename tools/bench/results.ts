// The one form in which every benchmark reports a figure.
import { appendFileSync } from 'node:fs';

export interface Result {
  readonly work: string;
  /** What the work is compared with. */
  readonly against: string;
  /** One for each round, of two runs that were close in time, so that the machine's changes of pace cancel out. */
  readonly ratios: readonly number[];
  /** The target of a rate. */
  readonly atLeast?: number;
  /** The target of a cost, such as time or memory. */
  readonly atMost?: number;
}

export const COLUMNS = ['Work', 'Compared with', 'Ratio', 'Range', 'Target', 'Result'];

export function median(numbers: readonly number[]): number {
  const sorted = numbers.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1]! + sorted[sorted.length >> 1]!) / 2;
}

export function isMet({ ratios, atLeast = 0, atMost = Infinity }: Result): boolean {
  return median(ratios) >= atLeast && median(ratios) <= atMost;
}

export function cellsOf(result: Result): string[] {
  const { work, against, ratios, atLeast, atMost } = result;
  // Toward the worse, so that a near miss never reads as the target.
  const ratio = (atMost === undefined ? Math.floor : Math.ceil)(median(ratios) * 100) / 100;
  const range = ratios.length > 1 ? `${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)}` : '';
  const target = atMost === undefined ? String(atLeast ?? '') : `at most ${atMost}`;
  return [work, against, ratio.toFixed(2), range, target, target && (isMet(result) ? 'met' : '**missed**')];
}

export function printTable(head: readonly string[], rows: readonly (readonly string[])[]): void {
  console.log(`\n${[head, head.map(() => '---'), ...rows].map(lineOf).join('\n')}`);
}

function lineOf(cells: readonly string[]): string {
  return `| ${cells.join(' | ')} |`;
}

/** Prints a row, and passes it to `npm run bench` if that has started this program. A miss fails the program. */
export function record(result: Result): void {
  console.log(lineOf(cellsOf(result)));
  if (process.env.LEVERET_BENCH_RESULTS)
    appendFileSync(process.env.LEVERET_BENCH_RESULTS, `${JSON.stringify(result)}\n`);
  if (!isMet(result)) process.exitCode = 1;
}

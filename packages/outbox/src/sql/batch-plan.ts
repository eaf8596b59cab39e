/** A batch ends early once its bodies reach this, to leave room in the template's buffer. So does an INSERT. */
export const BATCH_BYTES = 8 * 1024 * 1024;
/** With this many runs in flight, the broker's latency no longer limits a batch. */
const ENOUGH_RUNS = 64;

/** A row that a relay could claim, and the rows of its ordering key that come next. */
export interface Line {
  readonly dueAt: number;
  readonly ids: number[];
}

export interface BatchLimits {
  readonly rows: number;
  /** The most rows of one ordering key. */
  readonly runLength: number;
}

/** Takes a run from each of the oldest lines. The runs are short enough that a few long lines cannot fill the batch. */
export function chooseRuns(lines: readonly Line[], { rows, runLength }: BatchLimits): number[][] {
  const share = Math.min(runLength, Math.floor(rows / Math.min(lines.length, ENOUGH_RUNS, rows)));
  const runs: number[][] = [];
  let room = rows;
  for (const { ids } of lines.toSorted((a, b) => a.dueAt - b.dueAt || a.ids[0]! - b.ids[0]!)) {
    if (room === 0) break;
    runs.push(ids.slice(0, Math.min(share, room)));
    room -= runs.at(-1)!.length;
  }
  return runs;
}

/**
 * Cuts the runs to BATCH_BYTES, which they share by taking one row each in turn. A run also ends before a row that has no
 * size. `isSaturated` says that more lines to choose from would not make the batch faster.
 */
export function fitRuns(chosen: readonly (readonly number[])[], sizes: ReadonlyMap<number, number>, rows: number) {
  const fitted = chosen.map((): number[] => []);
  let [count, bytes] = [0, 0];
  for (let place = 0; fitted.some((run) => run.length === place); place++) {
    for (const [index, run] of fitted.entries()) {
      const id = chosen[index]![place];
      if (id === undefined || !sizes.has(id) || run.length < place || bytes >= BATCH_BYTES) continue;
      run.push(id);
      count++;
      bytes += sizes.get(id)!;
    }
  }
  const runs = fitted.filter((run) => run.length > 0);
  const isFull = count === rows || bytes >= BATCH_BYTES;
  return { runs, isFull, isSaturated: isFull && runs.length >= Math.min(ENOUGH_RUNS, rows) };
}

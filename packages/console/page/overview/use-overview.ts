import { useMemo, useRef } from 'preact/hooks';
import { type Data, type Reading, useRead } from '../api.js';

const INTERVAL = 2000;
/** Five minutes' worth. */
const SAMPLES = 150;

export type Status = NonNullable<Data<'overview'>['status']>;
export type Concern = Data<'overview'>['concerns'][number];
export type QueueRow = Status['queues'][number];
export type ReaderRow = Status['readers'][number];
/** What parks messages under its name. */
export type Row = QueueRow | ReaderRow;

export interface Overview extends Omit<Data<'overview'>, 'status'> {
  /** The last status that was read from the broker. */
  readonly status: Status | null;
  /** By queue or reader, since the page was opened. */
  readonly history: ReadonlyMap<string, readonly Row[]>;
}

export function rowsOf(status: Status | null | undefined): Row[] {
  return status ? [...status.queues, ...status.readers] : [];
}

/** It is read in every view, so that the trend has no gaps and the menu's count is right. */
export function useOverview(): Reading<Overview> {
  const reading = useRead('overview', {}, { every: INTERVAL });
  const last = useRef<Pick<Overview, 'status' | 'history'> & { at?: number }>({ status: null, history: new Map() });
  const data = useMemo(() => {
    const status = reading.data?.status;
    if (status) {
      const extended = (row: Row) => [...(last.current.history.get(row.name) ?? []), row].slice(-SAMPLES);
      last.current = {
        status,
        at: reading.at,
        history: new Map(rowsOf(status).map((row) => [row.name, extended(row)])),
      };
    }
    return reading.data && { ...reading.data, ...last.current };
  }, [reading.data]);
  const error = reading.error ?? data?.problem ?? undefined;
  return { ...reading, data, error, at: last.current.at };
}

import type { Settings as CommonSettings } from '../chaos/workload.js';

export const STREAM = 'events';
export const READER = 'totals';

export const topology = {
  exchanges: [{ name: 'jobs' }],
  // Small segments, since the broker uses up an offset at each new one, and a reader must not take that for a loss.
  queues: [
    { name: STREAM, type: 'stream' as const, segmentBytes: 1_000_000, bindings: [{ exchange: 'jobs', key: 'job' }] },
  ],
};

export interface Settings extends CommonSettings {
  /** With it, the readers keep their offset and their effects in PostgreSQL. */
  readonly databaseUrl?: string;
  readonly withoutGuard?: boolean;
}

/** What a reader last said of itself, and when. */
export interface Status {
  readonly role: 'reading' | 'standby' | 'away';
  readonly since: number;
}

/** The id of the message with which the audit marks the end. */
export const MARKER = -1;

export const isSlow = (id: number) => id % 1000 === 333;

/** Names one message of the stream. A send that was repeated gives two of them, with one id. */
export const placeOf = (offset: number, id: number) => `${offset}:${id}`;

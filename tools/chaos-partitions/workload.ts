export const QUEUE = 'ledger';
export const PARTITIONS = 12;
export const KEYS = 1000;

export const topology = {
  exchanges: [{ name: 'entries' }],
  queues: [{ name: QUEUE, type: 'quorum' as const, bindings: [{ exchange: 'entries', key: 'entry' }] }],
};

/** The entry before it, of the same key, has the id `id - KEYS`. */
export interface Entry {
  readonly id: number;
  readonly key: string;
}

export interface Settings {
  readonly urls: readonly string[];
  readonly file: string;
  readonly isOrdered: boolean;
}

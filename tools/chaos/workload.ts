import type { RabbitApplicationOptions } from 'leveret';

export const QUEUE = 'work';

export const topology = {
  exchanges: [{ name: 'jobs' }],
  queues: [{ name: QUEUE, type: 'quorum' as const, bindings: [{ exchange: 'jobs', key: 'job' }] }],
};

/** What every process of a run is given. */
export interface Settings {
  readonly urls: string[];
  /** The ledger's. */
  readonly folder: string;
  /** It routes the key `job` of the exchange `jobs`. */
  readonly topology: Pick<RabbitApplicationOptions, 'exchanges' | 'queues'>;
  readonly ackFirst?: boolean;
}

export const failsOnce = (id: number) => id % 100 === 50;
export const failsAlways = (id: number) => id % 1000 === 1;

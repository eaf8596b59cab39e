import type { ListenerOptions } from 'leveret';

export interface Job {
  readonly id: number;
  readonly isPoison?: true;
}

export const KEYS = 100;
export const POISON = 20;
const quorum = { type: 'quorum' } as const;

/** Each runs on a queue of its own name. */
export const VARIANTS = {
  classic: { queue: { type: 'classic' }, concurrency: 10 },
  quorum: { queue: quorum, concurrency: 10 },
  ordered: {
    queue: { ...quorum, singleActiveConsumer: true, arguments: { 'x-delivery-limit': 1_000_000 } },
    concurrency: 20,
    orderBy: (job: unknown) => (job as Job).id % KEYS,
  },
  batches: { queue: quorum, concurrency: 2, batch: { size: 50 } },
  reconnect: { queue: quorum, concurrency: 10 },
} as const satisfies Record<string, ListenerOptions>;
export type Variant = keyof typeof VARIANTS;

export interface Settings {
  readonly url: string;
  readonly variant: Variant;
  readonly circuitBreaker: boolean;
  /** Both processes append to it, so it shows the order of their calls. */
  readonly journal: string;
  /** The dependency is down while this file exists. */
  readonly outageFlag: string;
}

import type { Outbox, Store } from 'leveret/outbox';

/** The methods of an `Outbox` that the console uses. */
export type ConsoleOutbox = Pick<Outbox<Store>, 'stats' | 'failed' | 'retrying' | 'resend' | 'discard' | 'scheduled'>;

import { createHash } from 'node:crypto';
import { defineMessage } from 'leveret';
import { defineSaga } from 'leveret/sagas';
import { z } from 'zod';
import type { STORES } from '../../test/outbox/open-store.js';

export const PROTECTIONS = ['ids', 'outbox', 'after-end'] as const;

export interface Settings {
  readonly brokerUrl: string;
  readonly databaseUrl: string;
  readonly library: (typeof STORES)[number];
  readonly seed: number;
  /** What is left out on purpose, to show that the run can fail. */
  readonly without?: (typeof PROTECTIONS)[number];
}

const exchange = { name: 'shop', type: 'topic' } as const;
const contract = (key: string) => defineMessage({ exchange, key, type: z.object({ id: z.number() }) });

export const [Placed, Cancelled] = [contract('placed'), contract('cancelled')];
export const [Charge, Paid, Declined, Refund] = [
  contract('charge'),
  contract('paid'),
  contract('declined'),
  contract('refund'),
];
export const [Ship, Shipped] = [contract('ship'), contract('shipped')];

export const Order = defineSaga({ name: 'order', state: z.object({ paid: z.boolean() }), timers: ['payment'] });
export const TIME_TO_PAY = 10_000;

/** An outage must not use up the attempts. */
export const listener = { concurrency: 8, retry: { attempts: 1000, delay: 500, multiplier: 1 } };

/** A number from 0 to 1 that depends only on its arguments. */
export const draw = (...parts: (string | number)[]) =>
  createHash('sha256').update(parts.join()).digest().readUInt32BE() / 2 ** 32;

export function fateOf(seed: number, id: number) {
  const payment = draw(seed, id, 'payment');
  return {
    isDeclined: payment < 0.1,
    /** Around the time of the timer, or after it. */
    paysAfter: payment > 0.9 ? Math.round(TIME_TO_PAY * (0.5 + draw(seed, id, 'late'))) : 0,
    cancels: draw(seed, id, 'cancel') < 0.1,
  };
}

/** None has a unique key, so that a second row shows. */
export const TABLES = ['ends', 'payments', 'shipments', 'refunds'];

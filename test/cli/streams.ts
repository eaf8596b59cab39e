import { expect } from 'vitest';
import { eventually, Inbox, type Peer } from '../support/index.js';
import { moduleOf } from './command.js';

export const exchanges = [{ name: 'orders', type: 'topic' as const }];
export const events = { name: 'events', type: 'stream' as const, bindings: [{ exchange: 'orders', key: '#' }] };
export const topology = { exchanges, queues: [events] };
export const reading = (reader: string, queue = 'events') => ({
  id: reader,
  queue,
  stream: { reader, from: 'first' as const },
  retry: false as const,
});

/** The flags for an application with these listeners. */
export const appWith = (options: object, ...listeners: object[]) =>
  moduleOf(
    { ...topology, ...options },
    listeners.map((listener) => `rabbit.listen(${JSON.stringify(listener)}, () => {});`).join('\n'),
  );

/** It fails on a payload that starts with "bad", unless that is a replay. */
export const failing = () =>
  new Inbox((payload, { offset }) => {
    if (String(payload).startsWith('bad') && offset !== undefined) throw new Error('no stock');
  });

export async function order(peer: Peer, ...payloads: unknown[]) {
  for (const payload of payloads) await peer.publish('orders', 'order.placed', payload);
}

export const hasLock = (peer: Peer, reader: string, count: number) =>
  eventually(async () => expect(await peer.consumers(`${reader}.lock`)).toBe(count));

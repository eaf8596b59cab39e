import { expect } from 'vitest';
import { eventually, type Peer, range } from '../support/index.js';

export const quorum = (table = {}) => ({ arguments: { 'x-queue-type': 'quorum', ...table } });
export const ready = async (peer: Peer, queue: string) => (await peer.channel.checkQueue(queue)).messageCount;
export const holds = (peer: Peer, queue: string, count: number) =>
  eventually(async () => expect(await ready(peer, queue)).toBe(count), 60_000);

export async function park(
  peer: Peer,
  count: number,
  { into = 'billing.dlq', queue = 'billing', error = 'no stock' } = {},
) {
  const headers = {
    'x-original-queue': queue,
    'x-original-exchange': 'orders',
    'x-original-routingKey': 'order.placed',
    'x-exception-message': error,
  };
  for (const n of range(count)) {
    peer.channel.sendToQueue(into, Buffer.from(`${n}`), {
      headers,
      messageId: `m${n}`,
      contentType: 'application/json',
    });
  }
  await peer.channel.waitForConfirms();
}

export async function declareBilling(peer: Peer, dlq = {}) {
  await peer.channel.assertQueue('billing');
  await peer.channel.assertQueue('billing.dlq', dlq);
}

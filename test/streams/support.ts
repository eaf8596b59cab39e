import { expect } from 'vitest';
import { eventually, type Inbox, type Peer } from '../support/index.js';

export const events = { name: 'events', type: 'stream' } as const;
export const queues = [events];
export const named = (stream = {}) => ({
  queue: 'events',
  stream: { reader: 'totals', from: 'first' as const, ...stream },
});

export const offsetsOf = (inbox: Inbox) => inbox.deliveries.map(({ offset }) => offset);

/** Reads a stream with plain amqplib, up to a marker that it adds. */
export async function contentOf(peer: Peer, stream: string) {
  const channel = await peer.openChannel();
  const [bodies, id]: [string[], string] = [[], crypto.randomUUID()];
  let isComplete = false;
  await channel.prefetch(10_000);
  await channel.consume(
    stream,
    (message) => {
      isComplete ||= message!.properties.messageId === id;
      if (!isComplete && message!.content.length > 0) bodies.push(message!.content.toString());
    },
    { arguments: { 'x-stream-offset': 'first' } },
  );
  await peer.publish('', stream, Buffer.alloc(0), { messageId: id });
  await eventually(() => expect(isComplete).toBe(true));
  await channel.close();
  return bodies.map((body) => JSON.parse(body));
}

export const savedOffsets = async (peer: Peer) =>
  (await contentOf(peer, 'events.totals.position')).map(({ offset }) => offset);

export const saves = (peer: Peer, offset: number) =>
  eventually(async () => expect((await savedOffsets(peer)).at(-1)).toBe(offset));

export const logs = (log: { text: string }, text: string | RegExp) => eventually(() => expect(log.text).toMatch(text));

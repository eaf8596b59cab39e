import { expect } from 'vitest';
import { Inbox, json, range, rejection, test } from '../support/index.js';

test('with a low frameMax, a large body arrives, and a parked copy is cut to fit', async ({ start, peer }) => {
  const rabbit = await start({ frameMax: 8192 });
  const inbox = new Inbox(() => Promise.reject(new Error('x'.repeat(10_000))));
  await rabbit.listen({ queue: { name: 'q' }, retry: false }, inbox.handler);
  const text = 'a'.repeat(100_000);

  await rabbit.template.convertAndSend('', 'q', text);

  const parked = await peer.take('q.dlq');
  expect([inbox.payloads, json(parked)]).toEqual([[text], text]);
  expect(parked.properties.headers!['x-exception-message'].length).toBeLessThanOrEqual(8192 / 16);
});

test('a listener that can get no channel is told of channelMax, and can start once one is free', async ({
  start,
  peer,
}) => {
  const rabbit = await start({ channelMax: 4, queues: range(20).map((n) => ({ name: `q${n}` })) });
  const inbox = new Inbox();
  const [first] = await Promise.all(range(3).map((n) => rabbit.listen({ queue: `q${n}` }, () => {})));
  const last = await rabbit.listen({ queue: 'q3', autoStartup: false }, inbox.handler);

  expect((await rejection(last.start())).message).toContain('all 4 of the connection are in use. Raise channelMax');
  expect(rabbit.health().status).toBe('up');
  await first!.stop();
  await last.start();

  await peer.put('q3', 1);
  expect(await inbox.received(1)).toEqual([1]);
});

test.for([{ frameMax: 4096 }, { channelMax: 0 }])('%j is refused', async (options, { start }) => {
  await expect(start(options)).rejects.toThrow(Object.keys(options)[0]);
});

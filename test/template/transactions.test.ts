import { ConversionError, Message, UnroutableError } from 'leveret';
import { expect } from 'vitest';
import { events, eventually, json, range, rejection, test } from '../support/index.js';

const queues = [{ name: 'q' }];
const sendAll =
  (...destinations: [string, string][]) =>
  (tx) =>
    Promise.all(destinations.map(([exchange, key], n) => tx.convertAndSend(exchange, key, n)));

test('nothing leaves before the commit, and then all does, in order', async ({ create, peer }) => {
  const rabbit = create({ queues });
  const confirms = events(rabbit, 'confirm');

  const result = await rabbit.template.transaction(async (tx) => {
    for (const n of range(500)) await tx.convertAndSend('', 'q', n);
    void tx.send('', 'q', new Message(Buffer.from('500')), async (message) => message);
    await rabbit.template.convertAndSend('', 'q', 'outside');
    expect(await peer.payloads('q')).toEqual(['outside']);
    return 'done';
  });

  expect(result).toBe('done');
  expect(await peer.payloads('q')).toEqual(range(501));
  expect(confirms).toHaveLength(502);
});

test('a throw, or a failed send even if unheeded, sends nothing and frees the buffer', async ({ start, peer }) => {
  const { template } = await start({ queues, template: { bufferBytes: 100_000 } });
  const large = 'x'.repeat(60_000);
  const after = (more) => template.transaction((tx) => tx.convertAndSend('', 'q', large).then(() => more(tx)));

  await expect(after(() => Promise.reject(new Error('No')))).rejects.toThrow('No');
  await expect(after((tx) => void tx.convertAndSend('', 'q', () => {}))).rejects.toThrow(ConversionError);
  await expect(after((tx) => tx.convertAndSend('', 'q', large))).rejects.toMatchObject({ outcome: 'not-sent' });
  expect(await peer.payloads('q')).toEqual([]);

  await after(() => {});
  expect(await peer.payloads('q')).toHaveLength(1);
});

test('a send after the end is refused', async ({ start }) => {
  const { template } = await start({ queues });
  const tx = await template.transaction((given) => given);

  await expect(tx.convertAndSend('', 'q', 1)).rejects.toThrow('its transaction has ended');
});

test('a missing exchange refuses all of it, and no other transaction', async ({ start, peer }) => {
  const { template } = await start({ queues });

  const [error] = await Promise.all([
    rejection(template.transaction(sendAll(['', 'q'], ['missing', ''], ['', 'q']))),
    template.transaction((tx) => tx.convertAndSend('', 'q', 'other')),
  ]);

  expect(error).toMatchObject({ outcome: 'refused', reason: expect.stringContaining('missing') });
  expect(await peer.payloads('q')).toEqual(['other']);
});

test('an unroutable message is an error, though the others are committed', async ({ start, peer }) => {
  const { template } = await start({ queues });

  const error = await rejection(template.transaction(sendAll(['', 'q'], ['', 'nobody'])));

  expect(error).toBeInstanceOf(UnroutableError);
  expect(error).toMatchObject({ outcome: 'unknown', message: expect.stringContaining('1 of its 2') });
  expect(await peer.payloads('q')).toEqual([0]);
});

test('a full queue is never reported as success, nor as nothing sent', async ({ start, peer }) => {
  const { template } = await start({ queues: [...queues, { name: 'full', maxLength: 1, overflow: 'reject-publish' }] });
  await peer.put('full', 'first');

  const error = await rejection(template.transaction(sendAll(['', 'q'], ['', 'full'])));

  expect(error.outcome).toBe('unknown');
  expect(await peer.payloads('q')).toEqual([0]);
});

test('it takes quorum queues and delays', async ({ start, peer }) => {
  const { template } = await start({ queues: [{ name: 'q', type: 'quorum' }] });

  await template.transaction(async (tx) => {
    await tx.convertAndSend('', 'q', 'later', { delay: 500 });
    await tx.convertAndSend('', 'q', 'now');
  });

  expect([json(await peer.take('q')), json(await peer.take('q'))]).toEqual(['now', 'later']);
});

test('it waits out an outage, but no longer than its timeout', async ({ start, proxy, peer }) => {
  const rabbit = await start({ url: proxy.url, queues });
  proxy.down();
  await eventually(() => expect(rabbit.health().connections.publishing.status).toBe('down'));

  const patient = rabbit.template.transaction((tx) => tx.convertAndSend('', 'q', 'patient'));
  const hasty = rabbit.template.transaction((tx) => tx.convertAndSend('', 'q', 'hasty'), { timeout: 100 });
  await expect(hasty).rejects.toMatchObject({ outcome: 'not-sent' });
  proxy.resume();
  await patient;

  expect(await peer.payloads('q')).toEqual(['patient']);
});

test('stop() waits for one that is under way', async ({ start, peer }) => {
  const rabbit = await start({ queues });

  const committed = rabbit.template.transaction(async (tx) => {
    await peer.put('q', 1);
    await tx.convertAndSend('', 'q', 2);
  });
  await Promise.all([rabbit.stop(), committed]);

  expect(await peer.payloads('q')).toEqual([1, 2]);
});

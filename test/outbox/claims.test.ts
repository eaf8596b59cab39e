import { describe, expect } from 'vitest';
import { gate, json } from '../support/index.js';
import { becomes, KINDS, on, queues } from './database-tests.js';

describe.each(KINDS)('on %s', (kind) => {
  const test = on(kind);

  test('stop() releases what it could not send', async ({ start, open, proxy, peer }) => {
    const cutOff = open(await start({ url: proxy.url, queues }));
    proxy.down();
    await cutOff.commit('', 'q', 1);
    const relay = await cutOff.relay({ lease: '1h' });
    await becomes(() => cutOff.column('claim'), [expect.any(String)]);
    await relay.stop({ timeout: 0 });

    await open(await start()).relay();
    expect(json(await peer.take('q'))).toBe(1);
  });

  test('stop() waits for a send under way, and marks it', async ({ start, open }) => {
    const [entered, held] = [gate(), gate()];
    const hold = (_, next) => (entered.open(), held.opened.then(next));
    const { commit, relay, column } = open(await start({ queues, template: { interceptors: [hold] } }));
    await commit('', 'q', 1);
    const running = await relay();
    await entered.opened;
    const stopped = running.stop();
    held.open();
    await stopped;
    expect(await column('status')).toEqual(['sent']);
  });

  test('a key goes on in order when its first row does not fit into the batch that admits it', async ({
    start,
    open,
    peer,
  }) => {
    const { commit, relay, column } = open(await start({ queues }));
    for (const n of [1, 2, 3]) await commit('', 'q', n);
    for (const n of [4, 5, 6]) await commit('', 'q', n, { orderingKey: 'a' });
    await relay({ batchSize: 2 });
    await becomes(() => column('status'), Array(6).fill('sent'));

    const payloads = await peer.payloads('q');
    expect(payloads.toSorted((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6]);
    expect(payloads.filter((n) => n > 3)).toEqual([4, 5, 6]);
  });

  test('a turn admits only one batch of new rows, so that later ones need not be blocked', async ({ start, open }) => {
    const [entered, held] = [gate(), gate()];
    let sends = 0;
    const hold = (_, next) => (++sends === 4 && entered.open(), held.opened.then(next));
    const { commit, relay, column } = open(await start({ queues, template: { interceptors: [hold] } }));
    for (const orderingKey of 'abcdabcd') await commit('', 'q', 1, { orderingKey });
    await relay({ batchSize: 2 });
    await entered.opened;

    expect(await column('status')).toEqual([...Array(4).fill('ready'), ...Array(4).fill('new')]);
    held.open();
    await becomes(() => column('status'), Array(8).fill('sent'));
  });

  test('a relay that has lost its claim changes nothing', async ({ start, open, db, log }) => {
    const [entered, held] = [gate(), gate()];
    const failLate = () => (entered.open(), held.opened.then(() => Promise.reject(new Error('late'))));
    const { commit, relay, column } = open(await start({ queues, template: { interceptors: [failLate] } }));
    await commit('', 'q', 1);
    const running = await relay({ retry: false });
    await entered.opened;
    await db.exec("UPDATE leveret_outbox SET claim = 'another relay'");
    held.open();
    await running.stop();
    expect(log.text).toContain('late');
    expect([await column('status'), await column('claim')]).toEqual([['ready'], ['another relay']]);
  });

  test('a send that succeeds after its claim is lost does not let its key go on', async ({ start, open, db, peer }) => {
    const [entered, held] = [gate(), gate()];
    const hold = (_, next) => (entered.open(), held.opened.then(next));
    const { commit, relay, column } = open(await start({ queues, template: { interceptors: [hold] } }));
    await commit('', 'q', 1, { orderingKey: 'a' });
    await commit('', 'q', 2, { orderingKey: 'a' });
    const running = await relay();
    await entered.opened;
    await db.exec("UPDATE leveret_outbox SET claim = 'another relay' WHERE id = 1");
    held.open();
    await running.stop({ timeout: '20s' });

    expect(await peer.payloads('q')).toEqual([1]);
    expect(await column('status')).toEqual(['ready', 'blocked']);
    expect(await column('claim')).toEqual(['another relay', null]);
  });
});

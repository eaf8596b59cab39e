import { describe, expect } from 'vitest';
import { gate, json } from '../support/index.js';
import { becomes, KINDS, on, queues } from './database-tests.js';

describe.each(KINDS)('on %s', (kind) => {
  const test = on(kind);

  test('stop() hands back what it could not send', async ({ start, open, proxy, peer }) => {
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

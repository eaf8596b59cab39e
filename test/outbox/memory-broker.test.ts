import { RabbitApplication } from 'leveret';
import { MemoryBroker } from 'leveret/testing';
import { describe, expect } from 'vitest';
import { KINDS, on, queues } from './database-tests.js';

describe.for(KINDS)('on %s, a MemoryBroker', (kind) => {
  const test = on(kind);
  const setUp = async (broker: MemoryBroker, open, log) => {
    const rabbit = new RabbitApplication({ url: broker.url, queues, logger: log });
    const opened = open(rabbit);
    await rabbit.use(opened.outbox.relayPlugin()).start();
    return { ...opened, rabbit, arrived: (queue = 'q') => broker.messages(queue).map(({ payload }) => payload) };
  };

  test('is idle only when the relay has sent every row', async ({ open, log }) => {
    await using broker = new MemoryBroker();
    const { commit, arrived } = await setUp(broker, open, log);
    for (const n of [1, 2, 3]) await commit('', 'q', n, { orderingKey: 'a' });
    await broker.idle();
    expect(arrived()).toEqual([1, 2, 3]);
  });

  test('moves the time of schedules', async ({ open, log }) => {
    await using broker = new MemoryBroker();
    const { schedule, arrived } = await setUp(broker, open, log);
    await broker.advance('1d');
    await schedule('once', 'once', { after: '15m' });
    await broker.advance('14m');
    expect(arrived()).toEqual([]);
    await broker.advance('1m');
    expect(arrived()).toEqual(['once']);

    await schedule('daily', 'daily', { cron: '0 9 * * *' });
    await broker.advance('7d');
    expect(arrived()).toEqual(['once', ...Array.from({ length: 7 }, () => 'daily')]);
  });

  test("moves the time of a row's next attempt", async ({ open, log }) => {
    await using broker = new MemoryBroker();
    const { commit, arrived, rabbit } = await setUp(broker, open, log);
    await commit('', 'late', 1);
    await broker.advance('1m');
    await rabbit.admin.declareQueue({ name: 'late' });
    await broker.advance('5m');
    expect(arrived('late')).toEqual([1]);
  });
});

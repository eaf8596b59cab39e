import { randomInt } from 'node:crypto';
import type { RabbitApplication } from 'leveret';
import type { Broker } from 'leveret/testing';
import { expect } from 'vitest';
import { eventually, Peer, range } from '../support/index.js';
import { testOnOwnBroker } from '../support/own-broker.js';

const test = testOnOwnBroker();

const COUNT = 2000;
const topology = {
  // A broker with thousands of bindings routes slowly, and how slowly is not what is tested.
  template: { timeout: '2m' },
  exchanges: [{ name: 'orders' }],
  queues: [{ name: 'q', bindings: [{ exchange: 'orders', key: 'k' }] }],
};

/** Kills the broker while messages wait for up to `longest`. Some fall due while it is down, and some while it boots. */
async function crashInMidWait(rabbit: RabbitApplication, broker: Broker, longest: number) {
  const arrived = new Set<number>();
  const early: number[] = [];
  await rabbit.listen({ queue: 'q', concurrency: 10 }, (payload) => {
    const { n, due } = payload as { n: number; due: number };
    arrived.add(n);
    if (Date.now() < due) early.push(n);
  });
  await rabbit.template.convertAndSend('orders', 'declares every level', 0, { delay: longest });
  // Killed before it has saved its list of quorum queues, 3.10 loses a new one's messages, whoever the client is.
  await broker.ctl('eval', '[dets:sync(Table) || Table <- dets:all()].');
  await Promise.all(
    range(COUNT).map((n) => {
      const delay = randomInt(100, longest);
      return rabbit.template.convertAndSend('orders', 'k', { n, due: Date.now() + delay }, { delay });
    }),
  );
  await eventually(() => expect(arrived.size).toBeGreaterThan(0));
  await broker.kill();
  expect(arrived.size).toBeLessThan(COUNT);
  await broker.restart();
  return { early, missing: () => range(COUNT).filter((n) => !arrived.has(n)) };
}

test('2,000 delayed messages survive kill -9, and none is early', async ({ start, broker }) => {
  const { early, missing } = await crashInMidWait(await start(topology), broker, 15_000);

  await eventually(() => expect(missing()).toEqual([]), 45_000);
  expect(early).toEqual([]);
});

test('none is lost or early when the broker is slow to restore its bindings', async ({ start, broker, vhost }) => {
  const rabbit = await start(topology);
  const peer = await Peer.connect(vhost.url);
  await peer.channel.assertQueue('crowd');
  // They are restored by name: these come between the levels' own, and between those and the destination's.
  for (const exchange of ['leveret.delay.3', 'many']) {
    await peer.channel.assertExchange(exchange, 'direct');
    for (const n of range(1500)) await peer.channel.bindQueue('crowd', exchange, String(n));
  }
  await peer.close();

  const { early, missing } = await crashInMidWait(rabbit, broker, 15_000);

  // What found no route is tried again after three minutes, or when its queue's policy changes.
  await vhost.policy('^leveret\\.delay\\.\\d', { 'max-length': 1_000_000 });
  await eventually(() => expect(missing()).toEqual([]), 45_000);
  expect(early).toEqual([]);
});

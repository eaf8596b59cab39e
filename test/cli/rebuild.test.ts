import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect } from 'vitest';
import { releaseFolder } from '../../tools/support/release.js';
import { eventually, json, range, test } from '../support/index.js';
import { report } from './command.js';
import { bindings, declareOld, deployOf, exchanges, reaches, topologyOf } from './deploy.js';
import { holds } from './parked.js';

const quorum = { type: 'quorum' };

test.for(['this version', 'the release'])(
  'a handler of %s sees what it would have seen',
  async (which, { vhost, peer, start, log }) => {
    const library =
      which === 'the release'
        ? createRequire(join(await releaseFolder(), 'package.json'))('leveret')
        : await import('leveret');
    // The same messages go to two queues, and only one is rebuilt.
    const names = ['billing', 'twin'];
    const first = await start({ exchanges, queues: names.map((name) => ({ name, bindings })) });
    const listeners = await Promise.all(
      names.map((queue) =>
        first.listen({ queue, retry: { attempts: 3, delay: 500 } }, () => Promise.reject(new Error('no'))),
      ),
    );
    const retried = new Set();
    first.on('retry', ({ listenerId }) => retried.add(listenerId));
    await first.template.convertAndSend('shop', 'order.retried', 'retried');
    await eventually(() => expect(retried.size).toBe(2));
    await Promise.all(listeners.map((each) => each.stop()));
    for (const name of names) await holds(peer, name, 1);
    await first.template.convertAndSend('shop', 'order.delayed', 'delayed', { delay: 1 });
    for (const name of names) await holds(peer, name, 2);
    await first.stop();
    const headers = { big: { '!': 'long', value: 2n ** 62n }, 'retry-count': 7, nested: { bytes: Buffer.from([255]) } };
    // On 4.3, a quorum queue would put a lower priority behind the messages that have none.
    const properties = { headers, priority: 4, expiration: '600000', correlationId: 'c', userId: 'guest', CC: ['x'] };
    await peer.publish('shop', 'order.rich', 'rich', properties);
    for (const name of names) await peer.publish('', name, 'straight');

    for (const type of ['quorum', 'classic'])
      expect(await deployOf(vhost, { type }).apply()).toMatchObject({ code: 0 });

    const rabbit = new library.RabbitApplication({ url: vhost.url, logger: log });
    const seen = { billing: [], twin: [] };
    for (const queue of names) {
      await rabbit.listen({ queue }, (payload, { exchange, routingKey, attempt, message }) => {
        const {
          userId: _userId,
          headers: { CC: _cc, ...own },
          ...rest
        } = message.properties;
        // What a retry keeps of its failure names its queue and its time.
        const kept = Object.entries(own).filter(([name]) => !/^x-(exception|original-queue|failed-at)/.test(name));
        seen[queue].push({
          payload,
          exchange,
          key: routingKey.replace(queue, ''),
          attempt,
          headers: Object.fromEntries(kept),
          ...rest,
        });
      });
    }
    await rabbit.start();
    await eventually(() => expect([seen.billing.length, seen.twin.length]).toEqual([4, 4])).finally(() =>
      rabbit.stop(),
    );
    expect(seen.billing).toEqual(seen.twin);
    expect(seen.billing).toMatchObject([
      { payload: 'retried', exchange: 'shop', key: 'order.retried', attempt: 2 },
      { payload: 'delayed', exchange: 'shop', attempt: 1 },
      { payload: 'rich', attempt: 1, priority: 4, expiration: 600_000 },
      { payload: 'straight', exchange: '' },
    ]);
  },
);

test('every binding is carried over, no message is doubled, and no helper stays', async ({ vhost, peer }) => {
  await declareOld(peer, {}, 3000);
  await peer.channel.assertExchange('passing', 'fanout', { autoDelete: true });
  await peer.channel.bindQueue('billing', 'passing', '');
  await peer.channel.bindQueue('billing', 'amq.headers', '', { version: { '!': 'long', value: 1 }, 'x-match': 'any' });
  const before = await topologyOf(vhost);
  const { plan, apply } = deployOf(vhost, quorum);
  expect(await apply()).toMatchObject({ code: 0 });

  expect(await topologyOf(vhost)).toMatchObject({ ...before, queues: [{ name: 'billing', type: 'quorum' }] });
  expect(await plan()).toMatchObject({ code: 0, steps: [] });
  await peer.publish('amq.headers', '', 3000, { headers: { version: 1 } });
  const got = [];
  await peer.channel.consume('billing', (message) => got.push(json(message)), { noAck: true });
  await eventually(() => expect(got).toEqual(range(3001)));
});

test('if the old queue comes back, apply fails and keeps the holding queue', async ({ vhost, peer }) => {
  await declareOld(peer);
  const { flags, launch, apply, plan } = deployOf(vhost, quorum);
  const running = launch();
  await reaches(running, 'deleting "billing"');
  // As a running process does, which declares it.
  let hasEnded = false;
  const ended = running.ended.finally(() => (hasEnded = true));
  while (!hasEnded) await peer.channel.assertQueue('billing');
  expect(await ended).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/has come back.*holding queue .* is kept/),
  });
  await holds(peer, 'billing.rebuild.holding', 3);
  expect((await report(['check', ...flags])).problems).toContainEqual(expect.stringContaining('is not finished'));
  expect(await plan()).toMatchObject({ code: 3, steps: [{ action: 'rebuild', resumes: true, messages: 3 }] });

  await peer.publish('shop', 'order.placed', 3);
  await peer.put('billing', 4);
  expect(await apply()).toMatchObject({ code: 0 });
  expect(await peer.payloads('billing')).toEqual([0, 1, 2, 3, 4]);
});

test('after Ctrl-C, applying the old set-up goes back', async ({ vhost, peer }) => {
  await declareOld(peer, {}, 2000);
  const before = await topologyOf(vhost);
  const running = deployOf(vhost, quorum).launch();
  await reaches(running, 'moving the messages');
  running.child.kill('SIGINT');
  expect(await running.ended).toMatchObject({ code: 130, stderr: expect.stringContaining('It was interrupted') });

  expect(await deployOf(vhost, {}).apply()).toMatchObject({ code: 0 });
  expect(await topologyOf(vhost)).toEqual(before);
  expect(await peer.payloads('billing')).toEqual(range(2000));
});

test('a sender that begins to send straight to the queue stops the rebuild before it is deleted', async ({
  vhost,
  peer,
}) => {
  await declareOld(peer);
  const { launch, apply } = deployOf(vhost, quorum);
  const running = launch();
  await reaches(running, 'moving the messages');
  let [count, hasEnded] = [3, false];
  const ended = running.ended.finally(() => (hasEnded = true));
  while (!hasEnded) await peer.put('billing', count++);
  expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining('sent straight to "billing"') });

  expect(await apply()).toMatchObject({ code: 0 });
  const got = [];
  await peer.channel.consume('billing', (message) => got.push(json(message)), { noAck: true });
  await eventually(() => expect(got).toEqual(range(count)));
});

import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import * as current from 'leveret';
import { expect, onTestFinished } from 'vitest';
import { releaseFolder, RELEASES } from '../../tools/support/release.js';
import { run } from '../package/run.js';
import { eventually, Inbox, range } from '../support/index.js';
import { testOnOwnBroker } from '../support/own-broker.js';

const test = testOnOwnBroker();
const WAIT = 4000;
const KINDS = ['retry', 'named wait', 'urgent retry', 'delay', 'urgent delay'];
const topology = {
  exchanges: [{ name: 'orders', type: 'topic' }],
  queues: [{ name: 'q', type: 'quorum', bindings: [{ exchange: 'orders', key: 'order.*' }] }],
};

function hasHistory() {
  try {
    execFileSync('git', ['cat-file', '-e', RELEASES['0.1']], { stdio: 'ignore' });
    return true;
  } catch {
    return false;
  }
}

const load = async (version) => createRequire(join(await releaseFolder(RELEASES[version]), 'package.json'))('leveret');

test.for(
  Object.keys(RELEASES).flatMap((release) => [
    [release, 'both', release],
    [release, 'this build', release],
    ['this build', 'both', release],
    ['this build', release, release],
  ]),
)(
  'what %s left waiting arrives on time in %s, beside %s',
  async ([writer, reader, release], { vhost, log, peer, skip }) => {
    skip(!hasHistory(), 'The release is not in this clone. Run git fetch --unshallow.');
    const libraries = { [release]: await load(release), 'this build': current };
    const due = new Map<string, number>();
    const arrivals = new Map<string, object>();
    const launch = async (name: string) => {
      const { RabbitApplication, RetryAfterError } = libraries[name];
      const rabbit = new RabbitApplication({ url: vhost.url, logger: log, ...topology });
      onTestFinished(() => rabbit.stop());
      const listener = await rabbit.listen(
        { queue: 'q', retry: { delays: [WAIT] } },
        (id, { attempt, exchange, routingKey, headers }) => {
          if (!due.has(id)) {
            due.set(id, Date.now() + WAIT);
            throw id.startsWith('named') ? new RetryAfterError(WAIT + 1) : new Error('no');
          }
          const own = Object.keys(headers).filter((header) => /leveret|death/.test(header));
          arrivals.set(id, { isEarly: Date.now() < due.get(id)!, attempt, exchange, routingKey, own });
        },
      );
      await rabbit.start();
      return { template: rabbit.template, listener };
    };
    const first = await launch(writer!);
    const ids = KINDS.flatMap((kind) => range(10).map((n) => `${kind} ${n}`));
    const send = (id: string) => {
      const delay = id.includes('delay') ? WAIT : 0;
      if (delay) due.set(id, Date.now() + delay);
      return first.template.convertAndSend('orders', 'order.placed', id, {
        delay,
        priority: id.startsWith('urgent') ? 9 : undefined,
      });
    };
    await Promise.all(ids.map(send));
    await eventually(() => expect(due.size).toBe(ids.length));

    await launch(writer === release ? 'this build' : release);
    if (reader !== 'both') await first.listener.stop();

    // A message that the broker could not route would take three minutes.
    await eventually(() => expect(arrivals.size).toBe(ids.length));
    const expected = (id: string) => ({
      isEarly: false,
      attempt: id.includes('delay') ? 1 : 2,
      exchange: 'orders',
      routingKey: 'order.placed',
      own: [],
    });
    expect(arrivals).toEqual(new Map(ids.map((id) => [id, expected(id)])));
    expect([await peer.payloads('q.dlq'), await peer.payloads('leveret.delay.unroutable')]).toEqual([[], []]);
  },
);

test.for(Object.keys(RELEASES))(
  'what %s parked is replayed whole by this build',
  async (release, { vhost, log, start, skip }) => {
    skip(!hasHistory(), 'The release is not in this clone. Run git fetch --unshallow.');
    const released = await load(release);
    const old = new released.RabbitApplication({ url: vhost.url, logger: log, ...topology });
    onTestFinished(() => old.stop());
    let parked = 0;
    old.on('parked', () => parked++);
    await old.listen({ queue: 'q', retry: { delays: [10] } }, () => Promise.reject(new Error('no')));
    await old.start();
    for (const n of range(10)) await old.template.convertAndSend('orders', 'order.placed', n, { headers: { n } });
    await eventually(() => expect(parked).toBe(10));
    await old.stop();

    const inbox = new Inbox();
    await (await start(topology as object)).listen({ queue: 'q' }, inbox.handler);
    await run('node', ['packages/cli/dist/main.js', 'dlq', 'replay', 'q', '--url', vhost.url, '--force']);

    expect(new Set(await inbox.received(10))).toEqual(new Set(range(10)));
    expect(inbox.deliveries).toMatchObject(
      inbox.payloads.map((n) => ({ exchange: 'orders', routingKey: 'order.placed', attempt: 1, headers: { n } })),
    );
  },
);

test.for(Object.keys(RELEASES))(
  'what %s left waiting or parked is whole after this build has kept its queues in use',
  async (release, { vhost, log, start, peer, skip }) => {
    skip(!hasHistory(), 'The release is not in this clone. Run git fetch --unshallow.');
    const { RabbitApplication, NonRetryableError } = await load(release);
    const old = new RabbitApplication({ url: vhost.url, logger: log, ...topology });
    onTestFinished(() => old.stop());
    const listener = { queue: 'q', retry: { delays: [20_000] } };
    await old.listen(listener, (id) => Promise.reject(id === 'parked' ? new NonRetryableError('no') : new Error('no')));
    await old.start();
    const due = Date.now() + 20_000;
    for (const id of ['parked', 'retried', 'delayed'])
      await old.template.convertAndSend('orders', 'order.placed', id, { delay: id === 'delayed' ? 20_000 : 0 });
    await eventually(async () => expect((await peer.channel.checkQueue('q.retry.20000')).messageCount).toBe(1));
    await old.stop();
    // So that this build copies them, if it can.
    for (const queue of ['q.dlq', 'q.retry.20000', 'leveret.delay.16384']) await peer.deliver(queue, 5);

    const arrivals = new Map<unknown, object>();
    await (
      await start(topology as object)
    ).listen(
      listener,
      (id, { attempt, routingKey }) => void arrivals.set(id, { attempt, routingKey, isEarly: Date.now() < due }),
    );

    await eventually(() => expect(arrivals.size).toBe(2), 60_000);
    const onTime = { routingKey: 'order.placed', isEarly: false };
    expect(Object.fromEntries(arrivals)).toEqual({
      retried: { ...onTime, attempt: 2 },
      delayed: { ...onTime, attempt: 1 },
    });
    expect(await peer.payloads('q.dlq')).toEqual(['parked']);
  },
);

test.for([
  ['orderBy', { queue: { name: 'q', type: 'quorum' }, orderBy: (n) => n % 4, concurrency: 4 }],
  ['a named stream reader', { queue: { name: 'q', type: 'stream' }, stream: { reader: 'totals' } }],
] as const)(
  'a rolling deploy from the release, and back, loses nothing with %s',
  async ([, options], { vhost, log, peer, skip }) => {
    skip(!hasHistory(), 'The release is not in this clone. Run git fetch --unshallow.');
    const released = createRequire(join(await releaseFolder(), 'package.json'))('leveret');
    const done: unknown[] = [];
    let [previous, sent] = [undefined as current.RabbitApplication | undefined, 0];
    const send = () => peer.put('q', ...range(200).map(() => sent++));

    for (const { RabbitApplication } of [released, current, released, current]) {
      const rabbit = new RabbitApplication({ url: vhost.url, logger: log });
      onTestFinished(() => rabbit.stop());
      let handled = 0;
      await rabbit.listen(options, (n) => new Promise(setImmediate).then(() => void (handled++, done.push(n))));
      await rabbit.start();
      await send();
      await Promise.all([previous?.stop(), send()]);
      await send();
      await eventually(() => expect(handled).toBeGreaterThan(0));
      previous = rabbit;
    }

    await eventually(() => expect(new Set(done)).toEqual(new Set(range(sent))));
    // The release takes no lock for orderBy, so only the stream keeps its order while both run.
    if ('stream' in options) expect(done).toEqual(range(sent));
    else expect(done).toHaveLength(sent);
  },
);

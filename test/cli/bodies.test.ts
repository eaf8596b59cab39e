import { DeleteObjectCommand } from '@aws-sdk/client-s3';
import { defineMessage, NonRetryableError } from 'leveret';
import { directoryStore, s3Store } from 'leveret/body-stores';
import { Outbox, SqliteStore } from 'leveret/outbox';
import { defineSaga, Sagas } from 'leveret/sagas';
import Sqlite from 'better-sqlite3';
import { randomBytes, randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, mkdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, inject } from 'vitest';
import { releaseFolder } from '../../tools/support/release.js';
import { keys, mapStore, queues, reasonIn, take } from '../bodies/support.js';
import { events, eventually, Inbox, rejection, test } from '../support/index.js';
import { leveret, management, moduleOf, report } from './command.js';
import { findS3, startS3 } from './start-s3.js';

const encryption = { current: 'k2', keys: { k2: keys.k2 } };
const MARKER = 'MARKER-4111';

test('the command shows plain text with --app, and without keys says so and still replays', async ({
  vhost,
  start,
}) => {
  const [rabbit, inbox] = [await start({ encryption, queues }), new Inbox()];
  const parked = events(rabbit, 'parked');
  await rabbit.listen({ queue: 'q', encrypted: true, retry: false }, (payload, delivery) => {
    if (parked.length === 0) throw new Error(`${payload.card} was declined`, { cause: new Error('by the bank') });
    inbox.handler(payload, delivery);
  });
  const app = moduleOf(
    { url: vhost.url, encryption, queues },
    "rabbit.listen({ queue: 'q', encrypted: true }, () => {});",
  );
  expect(await leveret(['send', '', 'q', `{"card":"${MARKER}"}`, '--encrypt', ...app])).toMatchObject({ code: 0 });
  await eventually(() => expect(parked).toHaveLength(1));

  const withKeys = await leveret(['dlq', 'list', 'q', '--error', 'declined', ...app]);
  const without = await leveret(['dlq', 'list', 'q', '--url', vhost.url]);

  expect(withKeys.stdout).toMatch(/error: +Error: MARKER-4111 was declined\n.*by the bank\n.*\{"card":"MARKER-4111"\}/);
  expect(without.stdout).toMatch(/The error is encrypted.*The body is encrypted, and cannot be shown\. The key "k2"/s);
  expect(await report(['dlq', 'check', 'q', ...app])).toMatchObject({ valid: 1, code: 0 });
  expect((await leveret(['dlq', 'export', 'q', ...app])).stdout).not.toContain(MARKER);
  expect(await leveret(['dlq', 'replay', 'q', '--url', vhost.url, ...management])).toMatchObject({ code: 0 });
  expect(await inbox.received(1)).toEqual([{ card: MARKER }]);
  expect(inbox.deliveries[0].headers).not.toHaveProperty('x-leveret-encrypted-error');
});

test('a marker in a payload and in its error reaches no queue, table, export or stored body', async ({
  vhost,
  start,
  create,
  peer,
}) => {
  const folder = join(inject('installedIn'), randomUUID());
  mkdirSync(folder);
  const exchange = { name: 'shop', type: 'topic' };
  const [Begin, Secret] = ['begin', 'secret'].map((key) =>
    defineMessage({ exchange, key, type: Object, encrypted: true }),
  );
  const bindings = [{ exchange: 'shop', key: 'secret' }];
  const rabbit = create({
    encryption,
    largeBodies: { store: directoryStore(folder), above: 300 },
    exchanges: [exchange],
    queues: [{ name: 'unread', bindings }, { name: 'dead' }, { name: 'replies' }],
  });
  const db = new Sqlite(':memory:');
  const outbox = new Outbox(new SqliteStore(db), rabbit.template);
  const sagas = new Sagas(outbox);
  await outbox.store.migrate();
  sagas
    .add(defineSaga({ name: 'waits', state: Object }), { encrypted: true })
    .start(Begin, { key: 'id' }, () => ({}))
    .on(Secret, { key: 'id' }, () => {});
  const fail = ({ card }) => Promise.reject(new Error(card, { cause: new Error(`${card}!`) }));
  const listeners = {
    parks: { retry: { attempts: 2, delay: 10 } },
    waits: { retry: { delay: '1h' } },
    ordered: { orderBy: ({ card }) => card, partitions: 2, retry: false },
    dies: { queue: { name: 'dies', deadLetter: { exchange: '', key: 'dead' } }, retry: false },
    stream: { queue: { name: 'stream', type: 'stream' }, stream: { reader: 'r', from: 'first' }, retry: false },
  };
  for (const [name, options] of Object.entries(listeners))
    await rabbit.listen({ queue: { name }, message: Secret, ...options }, fail);
  await rabbit.listen({ queue: { name: 'echoes', bindings }, encrypted: true }, (payload) => payload);
  const settled = events(rabbit, 'settled');
  await rabbit.use(outbox.relayPlugin()).use(sagas).start();

  for (const padding of ['', 'x'.repeat(400)]) {
    const payload = { id: '1', card: MARKER, padding };
    await rabbit.template.publish(Secret, payload, { replyTo: 'replies' });
    await rabbit.template.publish(Secret, payload, { delay: '1h' });
    const [now, later] = await Promise.all([outbox.prepare(Secret, payload), outbox.prepare(Secret, payload)]);
    db.transaction(() => [
      outbox.add(db, now),
      outbox.schedule(db, `later ${padding.length}`, later, { after: '1h' }),
    ])();
  }
  // Four messages, each with two attempts in one listener and one in each of the six others.
  await eventually(() => expect(settled).toHaveLength(4 * 8));
  await rabbit.stop();

  const exported = await leveret(['dlq', 'export', 'parks', '--url', vhost.url]);
  const places: Record<string, Buffer> = { database: db.serialize(), export: Buffer.from(exported.stdout) };
  for (const name of readdirSync(folder)) places[name] = readFileSync(join(folder, name));
  for (const name of (await vhost.queueNames()).filter(
    (each) => !/^stream(\.r\.position)?$|\.member\.|\.lock$|temporary|probe/.test(each),
  )) {
    // A queue with a single active consumer refuses basic.get.
    const { messageCount } = await peer.channel.checkQueue(name);
    let n = 0;
    const note = ({ content, properties }) =>
      void (places[`${name} ${n++}`] = Buffer.concat([content, Buffer.from(JSON.stringify(properties))]));
    await peer.channel.consume(name, note, { noAck: true });
    await eventually(() => expect(n).toBeGreaterThanOrEqual(messageCount));
  }
  const inbox = new Inbox();
  await (
    await start()
  ).listen(
    {
      queue: 'stream',
      stream: { from: 'first' },
      retry: false,
      interceptors: [async ({ deliveries }) => inbox.handler(deliveries[0].message.body, deliveries[0])],
    },
    () => {},
  );
  for (const [n, body] of (await inbox.received(4)).entries()) places[`stream ${n}`] = body;

  const kinds = ['unread', 'dead', 'replies', 'parks.dlq', 'ordered.dlq', 'stream.r.dlq', 'leveret.delay.'];
  for (const kind of kinds) expect(Object.keys(places).join('\n')).toContain(kind);
  expect([
    exported.stdout.trim().split('\n').length,
    (await sagas.get(defineSaga({ name: 'waits', state: Object }), 1))!.held.length,
  ]).toEqual([4, 4]);
  const forms = [0, 1, 2].map((shift) =>
    Buffer.from('x'.repeat(shift) + MARKER)
      .toString('base64')
      .slice(4, 12),
  );
  expect(Object.keys(places).filter((name) => [MARKER, ...forms].some((form) => places[name]!.includes(form)))).toEqual(
    [],
  );
});

test('without largeBodies, the outbox refuses a body that the broker would never accept', async ({ create }) => {
  const outbox = new Outbox(new SqliteStore(new Sqlite(':memory:')), create().template);
  expect((await rejection(outbox.prepare('', 'q', Buffer.alloc(2 ** 24 + 1)))).message).toContain(
    'Set the option largeBodies',
  );
});

test('Leveret 0.2 parks what it cannot open, and misreads nothing', async ({ vhost, start, peer }) => {
  const released = createRequire(join(await releaseFolder(), 'package.json'))('leveret');
  const old = new released.RabbitApplication({ url: vhost.url, queues, log() {} });
  await old.listen({ queue: 'q' }, () => Promise.reject(new NonRetryableError('it was read')));
  await old.start();
  const { template } = await start({ encryption, largeBodies: { store: mapStore(), above: 100 } });

  await template.convertAndSend('', 'q', 1, { encrypted: true });
  await template.convertAndSend('', 'q', 'x'.repeat(200));

  expect([await reasonIn(peer), await reasonIn(peer)]).toEqual([
    expect.stringContaining('leveret-aes-256-gcm'),
    expect.stringContaining('leveret-stored'),
  ]);
  await old.stop();
});

test('with S3, a parked body is replayed, a lost one is parked, and an outage is retried', async ({
  vhost,
  start,
  peer,
  skip,
}) => {
  const programs = await findS3();
  skip(!programs, 'SeaweedFS comes from conda-forge.');
  const s3 = await startS3(programs!);
  try {
    const largeBodies = { store: s3Store(s3.client, { bucket: 'messages', prefix: 'bodies/' }) };
    const [rabbit, inbox, body] = [
      await start({ encryption, largeBodies, queues }),
      new Inbox(),
      randomBytes(20 * 2 ** 20),
    ];
    const [parked, retried] = [events(rabbit, 'parked'), events(rabbit, 'retry')];
    const listener = await rabbit.listen(
      { queue: 'q', type: Buffer, retry: { attempts: 1000, delay: 200, multiplier: 1 } },
      (payload, delivery) => {
        if (parked.length === 0) throw new NonRetryableError('not yet');
        inbox.handler(payload, delivery);
      },
    );
    await rabbit.template.convertAndSend('', 'q', body, { encrypted: true });
    await eventually(() => expect(parked).toHaveLength(1));

    await s3.crash();
    expect(await rejection(rabbit.template.convertAndSend('', 'q', body))).toMatchObject({ outcome: 'not-sent' });
    expect(await leveret(['dlq', 'replay', 'q', '--url', vhost.url, ...management])).toMatchObject({ code: 0 });
    await eventually(() => expect(retried[0].error.code).toBe('BODY_UNAVAILABLE'));
    await s3.start();
    await eventually(() => expect(inbox.payloads[0].equals(body)).toBe(true), 60_000);

    await listener.pause();
    const confirmed = events(rabbit, 'confirm');
    await rabbit.template.convertAndSend('', 'q', body.subarray(0, 2 ** 21));
    await s3.client.send(
      new DeleteObjectCommand({
        Bucket: 'messages',
        Key: `bodies/${confirmed[0].message.body.toString().split(' ')[1]}`,
      }),
    );
    await listener.resume();
    expect((await take(peer, 'q.dlq')).properties.headers['x-exception-message']).toContain('is not in the store');
    await expect(
      s3Store(s3.client, { bucket: 'other' }).get(randomUUID(), new AbortController().signal),
    ).rejects.toThrow(/bucket/i);
  } finally {
    s3.client.destroy();
    await s3.stop();
  }
});

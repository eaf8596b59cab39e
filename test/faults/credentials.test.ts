import { type Credentials, type LogEntry, Message, type RabbitApplication } from 'leveret';
import { Outbox } from 'leveret/outbox';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { inspect } from 'node:util';
import { expect, onTestFinished } from 'vitest';
import { mount, standalone } from '../console/servers.js';
import { sqliteDatabase } from '../outbox/databases.js';
import { events, eventually, gate, HeldInbox, Inbox, range, rejection } from '../support/index.js';
import { issued, testWithOAuth, token } from './tokens.js';

const LIFE = 3;
const queues = [{ name: 'q' }];
const down = () => Promise.reject(new Error('The token service is down'));
const hang = () => new Promise<never>(() => {});
/** The client believes in an hour, as with a clock that is far behind. So only the broker notices the expiry. */
const misjudged = (credentials: Credentials) => ({ ...credentials, expiresAt: new Date(Date.now() + 3_600_000) });

/** A token service whose answer a test can change, and the log of the application that uses it. */
class Service {
  answer: () => Credentials | Promise<Credentials> = () => token(LIFE);
  readonly entries: LogEntry[] = [];
  readonly options = {
    queues,
    credentials: () => this.answer(),
    logger: undefined,
    log: (entry: LogEntry) => void this.entries.push(entry),
  };

  count(event: LogEntry['event']) {
    return this.entries.filter((entry) => entry.event === event).length;
  }

  reaches(event: LogEntry['event'], count: number) {
    return eventually(() => expect(this.count(event)).toBeGreaterThanOrEqual(count));
  }
}

const test = testWithOAuth().extend<{ service: Service }>({
  service: async ({ task }, use) => {
    const service = new Service();
    await use(service);
    const text = inspect(service.entries, { depth: 8, maxArrayLength: null });
    if (task.result?.state === 'fail') console.log(service.entries.map(({ message }) => message).join('\n'));
    expect(issued.filter((each) => text.includes(each))).toEqual([]);
  },
});

const becomesUp = (rabbit: RabbitApplication) => eventually(() => expect(rabbit.health().status).toBe('up'));
const isDownFor = (rabbit: RabbitApplication, reason: string) =>
  eventually(() => expect(rabbit.health()).toMatchObject({ status: 'down', reason: expect.stringContaining(reason) }));

/** Waits until the token has expired. */
const expiryOf = ({ password }: Credentials) => {
  const { exp } = JSON.parse(Buffer.from(password.split('.')[1]!, 'base64url').toString());
  return eventually(() => expect(Date.now()).toBeGreaterThan(exp * 1000));
};

/** A token with no `iat`, which would give its true life away. */
const undated = (seconds: number) => misjudged(token(seconds, { iat: undefined }));

test('traffic outlasts several tokens with no failed send, no reconnect and no redelivery', async ({
  start,
  service,
}) => {
  const rabbit = await start(service.options);
  const lost = events(rabbit, 'disconnected');
  const inbox = new Inbox();
  await rabbit.listen({ queue: 'q' }, inbox.handler);

  let sent = 0;
  while (service.count('credentials.renewed') < 10 && lost.length === 0)
    await rabbit.template.convertAndSend('', 'q', sent++);
  // A new channel has cached no permission.
  await rabbit.admin.declareQueue({ name: 'late' });

  expect(await inbox.received(sent)).toEqual(range(sent));
  expect(inbox.deliveries.filter(({ redelivered }) => redelivered)).toEqual([]);
  expect([lost, service.entries.filter(({ level }) => level !== 'info' && level !== 'debug')]).toEqual([[], []]);
});

test.for([
  ['fails', down],
  ['hangs', hang],
] as const)('a token service that %s for less than the life of a token', async ([, fault], { start, service }) => {
  service.answer = () => token(6);
  const rabbit = await start(service.options);
  const lost = events(rabbit, 'disconnected');
  const first = token(6);

  service.answer = fault;
  await service.reaches('credentials.renewal-failed', 2);
  expect(rabbit.health().status).toBe('up');
  service.answer = () => token(60);
  await expiryOf(first);

  await rabbit.template.convertAndSend('', 'q', 1);
  expect([lost, service.count('credentials.renewed')]).toEqual([[], 2]);
});

test.for([
  ['fails', 'The token service is down'],
  ['hangs', 'The credentials function'],
  ['repeats its token', 'credentials have expired'],
] as const)('a token service that %s until the token has expired', async ([fault, reason], { start, service }) => {
  const cached = token(LIFE);
  service.answer = () => cached;
  const rabbit = await start({ ...service.options, connectTimeout: '1s' });
  const inbox = new Inbox();
  await rabbit.listen({ queue: 'q' }, inbox.handler);

  service.answer = { fails: down, hangs: hang, 'repeats its token': () => cached }[fault];
  await service.reaches('connection.waiting', 2);
  await isDownFor(rabbit, reason);
  const sending = rabbit.template.convertAndSend('', 'q', 1);
  service.answer = () => token(60);

  await sending;
  expect(await inbox.received(1)).toEqual([1]);
  await becomesUp(rabbit);
});

test('a start waits out a token that has expired', async ({ create, service }) => {
  service.answer = () => token(-5);
  const rabbit = create(service.options);
  const starting = rabbit.start();
  await isDownFor(rabbit, 'credentials have expired');
  service.answer = () => token(60);
  await starting;
  expect(rabbit.health().status).toBe('up');
});

test('a token that the broker refuses as a renewal is survived', async ({ start, service }) => {
  const rabbit = await start(service.options);
  const lost = events(rabbit, 'disconnected');

  service.answer = () => token(60, { aud: ['another-service'] });
  await isDownFor(rabbit, 'refused the login');
  expect(String(lost[0]!.error)).toContain('The broker refused the new credentials');
  service.answer = () => token(60);

  await rabbit.template.convertAndSend('', 'q', 1);
  await becomesUp(rabbit);
});

test('another user name reconnects', async ({ start, service, peer }) => {
  const rabbit = await start(service.options);
  const lost = events(rabbit, 'disconnected');

  service.answer = () => token(60, { sub: 'shipping' });
  await service.reaches('connection.opened', 4);

  // The broker accepts only the connection's own user here.
  await rabbit.template.send('', 'q', new Message(Buffer.from('1'), { userId: 'shipping' }));
  expect((await peer.take('q')).properties.userId).toBe('shipping');
  expect(lost.map(({ error }) => String(error))).toEqual(range(2).map(() => expect.stringContaining('"shipping"')));
});

test('a connection that an alarm blocks is renewed once the alarm clears', async ({ start, service, broker }) => {
  const rabbit = await start(service.options);
  const lost = events(rabbit, 'disconnected');
  await rabbit.template.convertAndSend('', 'q', 0);
  await broker.ctl('set_vm_memory_high_watermark', '0');
  const sending = rabbit.template.convertAndSend('', 'q', 1);
  try {
    await isDownFor(rabbit, 'blocks publishing');
    await expiryOf(token(LIFE));
    expect(lost).toEqual([]);
  } finally {
    await broker.ctl('set_vm_memory_high_watermark', '0.6');
  }

  await sending;
  await rabbit.template.convertAndSend('', 'q', 2);
  await becomesUp(rabbit);
  expect(lost.filter(({ connection }) => connection === 'consuming')).toEqual([]);
});

test("the broker's refusal of an expired token fails no send and no declaration", async ({ start, service }) => {
  const first = undated(LIFE);
  service.answer = () => first;
  const rabbit = await start(service.options);
  const lost = events(rabbit, 'disconnected');
  service.answer = () => token(60);
  await expiryOf(first);

  // This name is long enough for the broker to cut "token has expired" from its text.
  await rabbit.admin.declareQueue({ name: 'n'.repeat(80) });
  await rabbit.template.convertAndSend('', 'q', 1);

  expect(lost.map(({ error }) => String(error))).toEqual(range(2).map(() => expect.stringContaining('expired')));
});

test('a missing permission is still reported as one', async ({ start, service }) => {
  service.answer = () => token(60, { scope: ['rabbitmq.configure:*/*/*', 'rabbitmq.read:*/*/*'] });
  const rabbit = await start(service.options);
  const error = await rejection(rabbit.template.convertAndSend('', 'q', 1));
  expect([error.outcome, service.count('connection.lost')]).toEqual(['refused', 0]);
});

test("a listener whose retry's copy meets an expired token does not park the message", async ({
  start,
  service,
  peer,
}) => {
  const first = undated(LIFE);
  service.answer = () => first;
  const rabbit = await start(service.options);
  const succeeded = gate();
  const inbox = new HeldInbox((_, { attempt }) => (attempt === 1 ? Promise.reject(new Error('no')) : succeeded.open()));
  await rabbit.listen({ queue: 'q', retry: { delay: 10 } }, inbox.handler);
  await peer.put('q', 1);
  await inbox.received(1);
  service.answer = () => token(60);
  await expiryOf(first);

  inbox.releaseAll();

  await succeeded.opened;
  expect(service.count('connection.lost')).toBeGreaterThan(0);
  expect(service.count('message.parked')).toBe(0);
});

test("an expired token uses up none of the relay's attempts", async ({ start, service, peer, log }) => {
  const db = await sqliteDatabase();
  const store = db.newStore();
  await store.migrate();
  const first = undated(LIFE);
  service.answer = () => first;
  const rabbit = await start(service.options);
  const outbox = new Outbox(store, rabbit.template);
  const relay = await outbox.startRelay({ logger: log, retry: false, lease: '1s' });
  onTestFinished(() => relay.stop({ timeout: 0 }).then(() => db.close()));
  await expiryOf(first);

  for (const options of [{}, { delay: '1s' }]) {
    const message = await outbox.prepare('', 'q', 1, options);
    await db.transaction((tx) => outbox.add(tx, message));
  }
  await eventually(() => expect(log.text).toContain('The outbox relay cannot send'));
  service.answer = () => token(60);

  await peer.take('q');
  await peer.take('q');
  expect((await db.rows('SELECT attempts FROM leveret_outbox')).map(({ attempts }) => Number(attempts))).toEqual([
    0, 0,
  ]);
  expect(await outbox.failed()).toEqual([]);
});

/** A module for `--app`, whose application gets its tokens from a server of the test's. */
async function appModule(url: string, credentials: () => Credentials) {
  const server = createServer((_, response) => response.end(JSON.stringify(credentials())));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const file = join(mkdtempSync(join(tmpdir(), 'leveret-command-')), 'app.cjs');
  onTestFinished(() => {
    server.close().closeAllConnections();
    rmSync(dirname(file), { recursive: true });
  });
  writeFileSync(
    file,
    `const { RabbitApplication } = require(${JSON.stringify(createRequire(import.meta.url).resolve('leveret'))});
    const credentials = async () => (await fetch('http://127.0.0.1:${(server.address() as AddressInfo).port}')).json();
    exports.rabbit = new RabbitApplication({ ...${JSON.stringify({ url, queues })}, credentials });`,
  );
  return file;
}

test.for(['mounted', 'run by the command'])(
  'a console that is %s keeps its connection, and gives the management API a valid token',
  async (kind, { start, service, broker, vhost }) => {
    const rabbit = await start(service.options);
    const managementUrl = broker.managementUrl!;
    const command = async () => {
      const app = await appModule(vhost.url, () => token(LIFE));
      return (await standalone(['--app', app, '--management-url', managementUrl])).url;
    };
    const url = new URL(await (kind === 'mounted' ? mount(rabbit, { managementUrl }) : command()));
    url.searchParams.set('read', 'overview');
    let isWatching = true;
    const answers = new Set<string>();
    const read = async () => {
      const response = await fetch(url, { headers: { 'x-leveret-console': '1' } });
      const { error, problem, status } = await response.json();
      answers.add(error ?? problem ?? status.queues.map(({ name }: { name: string }) => name).join());
    };
    const sessions = async () =>
      (await broker.ctl('list_connections', 'vhost', 'name', 'client_properties'))
        .split('\n')
        .filter((line) => line.includes(vhost.name) && line.includes('leveret command'));
    await read();
    const watching = (async () => {
      // oxlint-disable-next-line no-unmodified-loop-condition -- the test ends it below.
      while (isWatching) await read();
    })();

    const before = await sessions();
    await expiryOf(token(2 * LIFE));
    const after = await sessions();
    isWatching = false;
    await watching;

    expect([before.length, after, [...answers]]).toEqual([1, before, ['q']]);
  },
);

import { expect } from 'vitest';
import { complaintsAbout } from '../contracts/support.js';
import { eventually, test } from '../support/index.js';
import { config, file, leveret, management, report } from './command.js';
import { topologyOf } from './deploy.js';
import { holds } from './parked.js';
import { appWith, events, failing, order, reading, topology } from './streams.js';

const listeners = [reading('totals'), { id: 'tail', queue: 'events', stream: {} }];
const helpers = [
  'events.totals',
  'events.totals.crashes',
  'events.totals.dlq',
  'events.totals.lock',
  'events.totals.position',
];

test.for(['the definitions', 'apply'])(
  'after %s, a user who may declare nothing reads, parks and replays',
  async (how, { vhost, peer, create }) => {
    const url = await vhost.user(`user-${vhost.name}`, 'secret', { configure: '^$' });
    const app = appWith({ url, declare: false }, ...listeners);
    const asAdmin = [...app, '--url', vhost.url, ...management];
    expect((await report(['check', ...asAdmin])).problems).toContainEqual(
      expect.stringContaining('"events.totals.lock" does not exist'),
    );

    if (how === 'apply') expect(await leveret(['apply', '--yes', ...asAdmin])).toMatchObject({ code: 0 });
    else await vhost.api('POST', 'definitions', JSON.parse((await leveret(['topology', ...app, '--json'])).stdout));

    expect(await vhost.queueNames()).toEqual(['events', ...helpers]);
    expect(await report(['check', ...asAdmin])).toMatchObject({ code: 0, warnings: [], toCreate: [] });
    expect(await report(['plan', '--prune', ...asAdmin])).toMatchObject({ code: 0, steps: [], notes: [] });
    const [rabbit, inbox] = [create({ ...topology, url, declare: false }), failing()];
    await rabbit.listen(reading('totals'), inbox.handler);
    await rabbit.start();
    await order(peer, 'bad', 'a');
    await holds(peer, 'events.totals.dlq', 1);
    await inbox.received(2);
    expect(await report(['dlq', 'replay', 'events.totals', ...app])).toMatchObject({ code: 0, replayed: 1 });
    expect(await inbox.received(3)).toEqual(['bad', 'a', 'bad']);
  },
);

test("apply creates a stream, leaves a reader's helpers alone, and sends a change of retention to a policy", async ({
  vhost,
  start,
}) => {
  const optionsWith = (maxAge: '7d' | '3d') => ({ ...topology, url: vhost.url, queues: [{ ...events, maxAge }] });
  const [app, changed] = [appWith(optionsWith('7d'), ...listeners), appWith(optionsWith('3d'), ...listeners)];

  expect(await leveret(['apply', '--yes', ...app, ...management])).toMatchObject({ code: 0 });
  expect(await vhost.queues()).toMatchObject([{ name: 'events', type: 'stream', arguments: { 'x-max-age': '7D' } }]);
  await (await start(optionsWith('7d'))).listen(reading('totals'), () => {});
  expect(await report(['plan', '--prune', ...app, ...management])).toMatchObject({ code: 0, steps: [], notes: [] });
  expect(await report(['check', ...app, ...management])).toMatchObject({ code: 0, warnings: [], toCreate: [] });

  const before = await topologyOf(vhost);
  const problems = [expect.stringMatching(/exists with x-max-age "7D".*a policy with \{"max-age":"3D"\}/)];
  expect(
    await Promise.all([
      report(['plan', ...changed, ...management]),
      report(['check', ...changed, ...management]),
      leveret(['apply', '--yes', ...changed, ...management]),
    ]),
  ).toMatchObject([{ code: 1, steps: [], problems }, { code: 1, problems }, { code: 1 }]);
  expect(await topologyOf(vhost)).toEqual(before);
});

test("check names what policies do to a reader's helpers, and the definitions shield them", async ({ vhost }) => {
  const app = appWith({ url: vhost.url }, ...listeners);
  const check = () => report(['check', ...app, ...management]);
  const policy = (name: string, priority: number, definition: object) =>
    vhost.api('PUT', `policies/${vhost.name}/${name}`, {
      pattern: '^events',
      'apply-to': 'queues',
      priority,
      definition,
    });
  await policy('for-queues', 2, { 'message-ttl': 60_000, expires: 3_600_000 });
  await policy('for-streams', 1, { 'max-age': '1h', 'max-length-bytes': 1e9 });

  const before = await check();
  const { code: _code, ...definitions } = await report(['topology', ...app]);
  await vhost.api('POST', 'definitions', definitions);

  const subjects = (texts: string[]) =>
    texts.map((text) => /sets (\S+) .* on "(.+?)"\. /.exec(text)!.slice(1).join(' ')).sort();
  expect(subjects(before.problems)).toEqual([
    'expires events.totals',
    'expires events.totals.dlq',
    'max-age events.totals.position',
    'message-ttl events.totals',
    'message-ttl events.totals.dlq',
  ]);
  expect(subjects(before.warnings)).toEqual([
    'expires events.totals.lock',
    'max-length-bytes events.totals.position',
    'message-ttl events.totals.crashes',
  ]);
  expect(await check()).toMatchObject({ code: 0, problems: [], warnings: [] });
  await eventually(async () => {
    const queues = await vhost.api('GET', `queues/${vhost.name}`);
    expect(Object.fromEntries(queues.map((queue) => [queue.name, queue.policy]))).toEqual({
      events: 'for-streams',
      ...Object.fromEntries(helpers.map((name) => [name, 'leveret-helpers-events.totals'])),
      'events.totals.position': 'leveret-helpers-events.totals.position',
    });
  }, 60_000);
});

test("the diagram of a file shows someone else's stream, its reader and the parking queue", async () => {
  const source = config({ listeners: { sums: { queue: 'events', stream: { reader: 'totals' } } } });

  expect((await leveret(['topology', ...source])).stdout.split('\n').map((line) => line.trim())).toEqual([
    'flowchart LR',
    'q0[("events<br>stream")]',
    'l1(["sums"])',
    'q2[("events.totals.dlq")]',
    'q0 -->|"reader totals"| l1',
    'l1 -.->|"parks"| q2',
    '',
  ]);
});

test('AsyncAPI names the stream and its readers, and each is compared with itself', async () => {
  const { stdout } = await leveret(['asyncapi', ...appWith({}, ...listeners)]);
  const { operations, channels } = JSON.parse(stdout);
  const against = (...after: object[]) =>
    report(['check', ...appWith({}, ...after), '--against', file('json', stdout)]);

  expect(await complaintsAbout(stdout)).toEqual([]);
  expect(operations).toMatchObject({
    'receive.totals': {
      summary: 'From the stream events, as the reader totals',
      'x-leveret': { queue: 'events', stream: { reader: 'totals', parkingQueue: 'events.totals.dlq' } },
    },
    'receive.tail': { summary: 'From the stream events', 'x-leveret': { queue: 'events', stream: {} } },
  });
  expect([channels.totals.address, channels.tail.address]).toEqual(['events', 'events']);
  expect(await against(reading('totals'), reading('tail'))).toMatchObject({ code: 0, problems: [] });
  expect((await against(reading('renamed'), listeners[1]!)).problems).toEqual([
    '"totals", as received from "events" by the reader "totals": no listener takes it any more.',
  ]);
});

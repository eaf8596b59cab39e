import { JSDOM } from 'jsdom';
import { RetryAfterError } from 'leveret';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import type { AddressInfo } from 'node:net';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { describe, expect } from 'vitest';
import { eventually, json, Peer, test } from '../support/index.js';
import { config, file, leveret, management, report } from './command.js';

const tsx = `--import ${pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href}`;
const exchanges = [{ name: 'orders', type: 'topic' as const }];
const billing = { name: 'billing', bindings: [{ exchange: 'orders', key: 'order.*' }] };
const moduleOf = (options: object, rest = '') => [
  '--app',
  file(
    'cjs',
    `const rabbit = new (require('leveret').RabbitApplication)(${JSON.stringify(options)});\n${rest}\nexports.rabbit = rabbit;`,
  ),
];

describe('a module', () => {
  test('in TypeScript that awaits start() is read, takes no message, and runs no further', async ({ vhost, peer }) => {
    await peer.channel.assertQueue('billing');
    await peer.put('billing', 1);

    const env = { APP_URL: vhost.url, NODE_OPTIONS: tsx };
    const { stdout, stderr, code } = await leveret(['check', '--app', 'decorated.mts', '--json'], { env });

    expect([code, stderr]).toEqual([0, 'loading\n']);
    expect(JSON.parse(stdout).toCreate).toEqual(expect.arrayContaining(['exchange "orders"', 'queue "billing.dlq"']));
    expect(await vhost.queueNames()).toEqual(['billing']);
    expect((await peer.take('billing')).fields.redelivered).toBe(false);
  });

  test('may export a function that builds a Nest application, on another copy of the package', async ({ vhost }) => {
    const app = fileURLToPath(new URL('fixtures/nest.cjs', import.meta.url));
    const { toCreate, code } = await report(['check', '--app', app], { env: { APP_URL: vhost.url } });

    expect([code, toCreate]).toEqual([0, expect.arrayContaining(['queue "billing"', 'queue "billing.dlq"'])]);
    expect(await vhost.queueNames()).toEqual([]);
  });

  test('is read once a main() that it does not await starts, or its function gives what it has built', async () => {
    const built = `import { RabbitApplication } from 'leveret';
      const rabbit = new RabbitApplication();
      const main = async () => {
        await new Promise((resolve) => setTimeout(resolve, 100));
        await rabbit.listen({ queue: 'billing' }, () => {});
        return rabbit;
      };`;

    for (const end of ['main().then(() => rabbit.start());', 'export default main;'])
      expect(await report(['check', '--app', file('mjs', built + end)])).toMatchObject({ code: 0, listeners: 1 });
  });

  test('fails the check with a listen() that rejects unawaited, but not with a send', async () => {
    const rest = `rabbit.listen({ queue: 'billing', concurency: 2 }, () => {}); rabbit.template.convertAndSend('', 'a', 1);`;

    expect(await report(['check', ...moduleOf({}, rest)])).toMatchObject({
      code: 1,
      listeners: 0,
      problems: [expect.stringContaining('concurency')],
      warnings: [expect.stringContaining('left a rejection unhandled'), expect.stringContaining('no listeners')],
    });
  });

  test('that has no application, or cannot load, is told what to do', async () => {
    const [empty, typed] = await Promise.all([
      leveret(['check', '--app', file('mjs', 'export default {};')]),
      leveret(['topology', '--app', file('ts', 'enum Kind { One }')]),
    ]);

    expect(empty).toMatchObject({ code: 2, stderr: expect.stringContaining('exports no RabbitApplication') });
    expect(typed).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining('--import tsx') });
  });
});

describe('check', () => {
  test('matches listener ids in a module, and says that it cannot in a file', async () => {
    const options = { listeners: { biling: { concurrency: 2 } } };
    const listening = `void rabbit.listen({ queue: 'billing' }, () => {});`;

    expect(await report(['check', ...moduleOf(options, listening)])).toMatchObject({
      code: 1,
      problems: [expect.stringMatching(/"biling".*billing/)],
    });
    expect(await report(['check', ...config(options)])).toMatchObject({
      code: 0,
      broker: null,
      notes: [expect.stringContaining('A file has no services'), expect.stringContaining('No broker was asked')],
    });
  });

  for (const [how, flags] of [
    ['over AMQP', []],
    ['with the management API', management],
  ] as const) {
    test(`${how} tells what would fail from what would be created, and creates nothing`, async ({ vhost, peer }) => {
      await peer.channel.assertQueue('unpaid', { messageTtl: 1000 });
      const queues = [{ name: 'unpaid', messageTtl: 2000 }, billing];
      const app = moduleOf(
        { url: vhost.url, exchanges: [{ name: 'audit' }], queues },
        `rabbit.listen({ queue: 'absent' }, () => {}); rabbit.start();`,
      );

      const { problems, toCreate, code } = await report(['check', ...app, ...flags]);

      expect(code).toBe(1);
      expect(problems).toEqual([
        expect.stringMatching(/"unpaid" exists with x-message-ttl 1000.*x-message-ttl 2000/),
        expect.stringMatching(/"billing" to the exchange "orders", which does not exist/),
        expect.stringMatching(/listens to the queue "absent", which does not exist/),
      ]);
      expect(toCreate).toEqual(expect.arrayContaining(['queue "billing"', 'exchange "audit"']));
      expect(await vhost.exchange('audit')).toBeUndefined();
      expect(await vhost.queueNames()).toEqual(['unpaid']);
    });
  }

  test("creates nothing that another broker's management API lists, and leaves the variable out with --url", async ({
    vhost,
    onTestFinished,
  }) => {
    const other = createServer((request, response) => {
      const listing = request.url!.includes('/queues/') ? [{ name: 'billing' }] : [];
      response.end(JSON.stringify(request.url!.includes('overview') ? { exchange_types: [] } : listing));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    const env = { RABBITMQ_MANAGEMENT_URL: `http://127.0.0.1:${(other.address() as AddressInfo).port}` };
    const check = ['check', ...config({ url: vhost.url, queues: [{ name: 'billing' }] })];
    const unasked = expect.stringContaining('that needs the management API');

    const [misled, apart] = await Promise.all([report(check, { env }), report([...check, '-u', vhost.url], { env })]);

    expect(misled.toCreate).toEqual(['queue "billing"']);
    expect(misled.notes).not.toContainEqual(unasked);
    expect(apart.notes).toContainEqual(unasked);
    expect(await vhost.queueNames()).toEqual([]);
  });

  test('with declare: false counts a missing queue or binding as a problem', async ({ vhost, peer }) => {
    await peer.channel.assertExchange('orders', 'topic');
    await peer.channel.assertQueue('billing');
    const source = config({ url: vhost.url, declare: false, exchanges, queues: [billing, { name: 'audit' }] });

    expect(await report(['check', ...source, ...management])).toMatchObject({
      code: 1,
      problems: [
        expect.stringMatching(/queue "audit" does not exist/),
        expect.stringMatching(/binding.*"order\.\*" does not exist/),
      ],
    });
  });

  test('compares an expiring queue only through the management API', async ({ vhost, peer }) => {
    await peer.channel.assertQueue('session', { expires: 600_000 });
    const source = config({ url: vhost.url, queues: [{ name: 'session', expires: '1h' }] });

    expect((await report(['check', ...source])).notes).toContainEqual(
      expect.stringContaining('"session" was not looked at'),
    );
    expect((await report(['check', ...source, ...management])).problems).toEqual([
      expect.stringMatching(/x-expires 600000.*x-expires 3600000/),
    ]);
  });
});

describe('topology', () => {
  test('gives definitions on which a user who may declare nothing retries, parks, delays and replays', async ({
    vhost,
    peer,
    create,
  }) => {
    const url = await vhost.user(`user-${vhost.name}`, 'secret', { configure: '^$' });
    const options = { url, declare: false, exchanges, queues: [billing], listener: { retry: { delays: [20, 20] } } };
    const app = moduleOf(options, `rabbit.listen({ queue: 'billing' }, () => {});`);
    const { stdout } = await leveret(['topology', ...app, '--format', 'definitions', '--delays', '200ms']);

    await vhost.api('POST', 'definitions', JSON.parse(stdout));

    expect(await report(['check', ...app, '-m', management[1]!.replace('//', '//guest:guest@')])).toMatchObject({
      code: 0,
      warnings: [],
      toCreate: [],
    });
    const seen: string[] = [];
    const rabbit = create(options);
    await rabbit.listen({ queue: 'billing' }, (payload, { attempt }) => {
      seen.push(`${String(payload)} ${attempt}`);
      if (payload === 'bad' && seen.length <= 3) throw attempt === 1 ? new Error('no') : new RetryAfterError(100);
    });
    await rabbit.start();
    await rabbit.template.convertAndSend('orders', 'order.placed', 'bad');
    await eventually(async () =>
      expect(await peer.channel.checkQueue('billing.dlq')).toMatchObject({ messageCount: 1 }),
    );
    await rabbit.template.convertAndSend('orders', 'order.placed', 'late', { delay: 200 });
    await rabbit.template.convertAndSend('', 'billing', 'urgent', { delay: 200, priority: 9 });
    expect(await report(['dlq', 'replay', 'billing', '--url', url])).toMatchObject({ code: 0, replayed: 1 });
    await eventually(() => expect(seen.toSorted()).toEqual(['bad 1', 'bad 1', 'bad 2', 'bad 3', 'late 1', 'urgent 1']));
  });

  test("defines in the set-up's virtual host, and delay levels only on request, for a year unless told", async ({
    vhost,
  }) => {
    const source = config({ virtualHost: 'shop', queues: [{ name: 'billing' }, { name: 'mine', exclusive: true }] });
    const env = { RABBITMQ_URL: new URL('/', vhost.url).href };
    const queues = async (...flags: string[]) => (await report(['topology', ...source, ...flags], { env })).queues;

    expect(await queues('--format', 'definitions')).toMatchObject([{ name: 'billing', vhost: 'shop' }]);
    expect((await queues('--delays')).map(({ name }) => name)).toContain(`leveret.delay.${64 * 2 ** 28}.high`);
  });

  test('draws a diagram that Mermaid parses, whatever the names', async () => {
    const names = ['end', 'a"b]) --> c', 'direction TB', '%%{init}%%', '<b>`x`|#35;', 'style a:#f;', 'é \\ 日本 🐇'];
    const queues = names.map((name) => ({
      name,
      deadLetter: { exchange: 'end', key: 'dead' },
      bindings: [{ exchange: 'orders', key: name }],
    }));
    const { stdout } = await leveret([
      'topology',
      ...config({ exchanges, queues, listeners: { 'a|"b': { queue: 'end' } } }),
    ]);
    const { window } = new JSDOM();
    Object.assign(globalThis, { window, document: window.document });
    const { default: mermaid } = await import('mermaid');

    await mermaid.parse(stdout);

    const { db } = (await mermaid.mermaidAPI.getDiagramFromText(stdout)) as unknown as {
      db: Record<string, () => Iterable<unknown>>;
    };
    expect([...db.getVertices!()]).toHaveLength(names.length + 4);
    expect([...db.getEdges!()]).toHaveLength(2 * names.length + 2);
    await expect(mermaid.parse(`${stdout}  a --> end]`)).rejects.toThrow();
  });
});

test('status counts what is ready, waiting and parked, and unacked where it can', async ({ vhost, peer }) => {
  for (const name of ['billing', 'billing.dlq', 'billing.retry.1000', 'billing.retry.5000'])
    await peer.channel.assertQueue(name);
  await peer.put('billing', 1, 2, 3, 4, 5);
  await Promise.all([
    peer.put('billing.dlq', 1, 2, 3),
    peer.put('billing.retry.1000', 1),
    peer.put('billing.retry.5000', 1),
  ]);
  await peer.channel.prefetch(1);
  await peer.channel.consume('billing', () => {});
  await vhost.reaches('billing', { ready: 4, unacked: 1 });
  const env = { RABBITMQ_URL: vhost.url };

  const [listed, plain, absent] = await Promise.all([
    report(['status', ...management], { env }),
    leveret(['status', ...config({ listeners: { billing: { queue: 'billing' } } })], { env }),
    report(['status', 'absent'], { env }),
  ]);

  expect(listed.queues).toEqual([
    { name: 'billing', exists: true, ready: 4, unacked: 1, total: 5, consumers: 1, waiting: 2, parked: 3 },
  ]);
  expect(plain.stdout).toMatch(/^billing +4 +- +- +1 +2 +3\nUnacked and total need the management API/m);
  expect(absent).toMatchObject({ code: 1, queues: [{ exists: false }] });
});

test('status gives null for a queue that the broker hides from the user', async ({ vhost, peer }) => {
  for (const name of ['billing', 'billing.dlq']) await peer.channel.assertQueue(name);
  await peer.put('billing.dlq', 1);
  const only = '^billing$';
  const url = await vhost.user(`user-${vhost.name}`, 'secret', { configure: only, write: only, read: only });
  // Only some versions hide it.
  const user = await Peer.connect(url);
  const parked = await user.channel.checkQueue('billing.dlq').then(
    () => 1,
    () => null,
  );
  await user.close();

  expect(await report(['status', 'billing', '--url', url])).toMatchObject({
    code: 0,
    queues: [{ ready: 0, parked }],
    delayed: parked && 0,
  });
});

test('send delivers the bytes given, and fails for what is unroutable or no JSON', async ({ vhost, peer }) => {
  await peer.channel.assertQueue('billing');
  const send = ['send', '--url', vhost.url, ''];

  const { messageId } = await report([...send, 'billing', '-', '-H', 'tenant=a=b'], {
    input: '{"id":9007199254740993}',
  });

  const { content, properties } = await peer.take('billing');
  expect(content.toString()).toBe('{"id":9007199254740993}');
  expect(properties).toMatchObject({ messageId, contentType: 'application/json', headers: { tenant: 'a=b' } });
  const [lost, wrong] = await Promise.all([
    leveret([...send, 'nowhere', '1']),
    leveret([...send, 'billing', '{']),
    leveret([...send, 'billing', '2', '--delay', '50ms', ...moduleOf({})]),
  ]);
  expect(lost).toMatchObject({ code: 1, stderr: expect.stringContaining('nowhere') });
  expect(wrong).toMatchObject({ code: 2, stderr: expect.stringContaining('--content-type') });
  const delayed = await peer.take('billing');
  expect([json(delayed), delayed.fields.exchange]).toEqual([2, '~leveret.delay.gate']);
});

test('a file that does not exist is a wrong call', async () => {
  expect(await leveret(['check', '--config', 'absent.yml'])).toMatchObject({
    code: 2,
    stderr: 'There is no file "absent.yml".\n',
  });
});

test('shows no password, whatever goes wrong', async ({ vhost }) => {
  const url = vhost.url.replace(':guest@', ':hunter2@');
  const results = await Promise.all([
    leveret(['status', 'billing', '--url', url]),
    leveret(['status', `--ulr=${url}`]),
    leveret(['status', '--url', url.replace('hunter2', 'hunter2/#')]),
    leveret(['status', '--url', vhost.url, '-m', management[1]!.replace('//', '//guest:hunter2@')]),
    leveret(['check', '--json', '--app', file('cjs', `throw new Error('No way to ${url}');`)]),
  ]);

  expect(results.map(({ code }) => code)).toEqual([1, 2, 2, 1, 1]);
  expect(JSON.stringify(results)).not.toContain('hunter2');
});

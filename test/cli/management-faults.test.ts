import { once } from 'node:events';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, inject } from 'vitest';
import { range, test } from '../support/index.js';
import { Vhost } from '../support/vhost.js';
import { leveret, moduleOf } from './command.js';
import { holds, park } from './parked.js';

const { managementUrl } = inject('broker');
const STATISTICS = /^(messages?(_.*)?|policy|operator_policy|effective_policy_definition|delivery_limit|consumers)$/;

type Real = (path?: string) => Promise<Response>;
type Fault = (response: ServerResponse, real: Real, path: string, vhost: string) => unknown;

const pass = async (response: ServerResponse, answer: Response) =>
  response.writeHead(answer.status).end(await answer.text());

/** Each answers in the place of the management API. */
const FAULTS: Record<string, Fault> = {
  refuses: (response) => response.writeHead(401).end(),
  fails: (response) => response.writeHead(500).end(),
  hangs: () => {},
  'is a login page': (response) => response.end('<html>'),
  'answers with other JSON': (response) => response.end('{}'),
  'fails to list anything': async (response, real, path) =>
    path.includes('.probe-') ? pass(response, await real()) : response.writeHead(503).end(),
  "is another broker's": async (response, real, path, vhost) =>
    pass(response, await real(path.replace(vhost, `${vhost}-other`))),
  async 'has no statistics'(response, real) {
    const answer = await real();
    const hide = (key: string, value: unknown) => (STATISTICS.test(key) ? undefined : value);
    response.writeHead(answer.status).end(JSON.stringify(JSON.parse((await answer.text()) || '{}', hide)));
  },
};

const COMMANDS = {
  check: ['check'],
  plan: ['plan'],
  apply: ['apply', '--yes'],
  status: ['status'],
  list: ['dlq', 'list', 'billing'],
  export: ['dlq', 'export', 'billing'],
  validate: ['dlq', 'check', 'billing'],
  replay: ['dlq', 'replay', 'billing'],
  purge: ['dlq', 'purge', 'billing', '--yes'],
};

async function serve(fault: Fault, vhost: string, onTestFinished) {
  const server = createServer(({ url, method, headers: { authorization } }, response) => {
    const real: Real = (path = url) =>
      fetch(new URL(path!, new URL(managementUrl).origin), {
        method,
        headers: { authorization: authorization!, connection: 'close' },
      });
    void fault(response, real, url!, vhost);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return ['--management-url', `http://127.0.0.1:${(server.address() as AddressInfo).port}`];
}

test.for(Object.keys(FAULTS))(
  'no command trusts a management API that %s',
  async (name, { vhost, peer, onTestFinished }) => {
    // The queue differs from its definition and is full, and a policy expires what is parked. In the other vhost, all is well.
    const other = new Vhost(undefined, `${vhost.name}-other`);
    await other.create();
    onTestFinished(() => other.delete());
    await other.api('PUT', `queues/${other.name}/billing`, { durable: true, arguments: { 'x-max-priority': 2 } });
    await other.api('PUT', `queues/${other.name}/billing.dlq`, { durable: true });
    await vhost.policy('^billing$', { 'max-length': 3 });
    await vhost.policy('dlq$', { 'message-ttl': 3_600_000 });
    for (const queue of ['billing', 'billing.dlq']) await peer.channel.assertQueue(queue);
    await peer.put('billing', 'a', 'b', 'c');
    await park(peer, 5);
    const app = moduleOf(
      { url: vhost.url, queues: [{ name: 'billing', maxPriority: 2 }] },
      `rabbit.listen({ queue: 'billing' }, () => {});`,
    );
    const flags = [...app, ...(await serve(FAULTS[name]!, vhost.name, onTestFinished))];
    const state = async () => [
      await vhost.queueNames(),
      await vhost.api('GET', `policies/${vhost.name}`),
      (await vhost.queue('billing')).arguments,
    ];
    const before = await state();

    // Without statistics, the commands that need none must still work, and the others must see what is wrong.
    const hasNoStatistics = name === 'has no statistics';
    const commands = Object.entries(COMMANDS).filter(([command]) => !hasNoStatistics || command !== 'purge');
    const results = await Promise.all(
      commands.map(async ([command, args]) => [command, await leveret([...args, ...flags])] as const),
    );

    const expected = hasNoStatistics ? { plan: 3, status: 0, list: 0, export: 0, validate: 0 } : {};
    expect(results.map(([command, { code }]) => [command, code])).toEqual(
      commands.map(([command]) => [command, expected[command] ?? 1]),
    );
    if (!hasNoStatistics)
      for (const [, { stdout, stderr }] of results) expect(stdout + stderr).toContain('The management API');
    expect(await state()).toEqual(before);
    await holds(peer, 'billing.dlq', 5);
    expect([await peer.payloads('billing'), await peer.payloads('billing.dlq')]).toEqual([['a', 'b', 'c'], range(5)]);
  },
);

test('a command ends when the broker stops answering', async ({ vhost, proxy, onTestFinished }) => {
  const silence: Fault = async (response, real) => {
    const answer = await real();
    proxy.silence();
    return pass(response, answer);
  };
  const app = moduleOf({ url: proxy.url, heartbeat: '10m', queues: [{ name: 'billing' }] });

  const { code, stderr } = await leveret([
    'apply',
    '--yes',
    ...app,
    ...(await serve(silence, vhost.name, onTestFinished)),
  ]);

  expect([code, stderr]).toEqual([1, expect.stringContaining('did not answer within 30s')]);
});

test.for(['process.exit();', 'process.exit(3);', `setImmediate(() => process.exit(0));`])(
  'check fails if its module runs %s',
  async (code) => {
    expect(await leveret(['check', '--offline', ...moduleOf({}, code)])).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('must not call process.exit()'),
    });
  },
);

test('a plan is made while another virtual host is being deleted', async ({ vhost, peer, onTestFinished }) => {
  await peer.channel.assertQueue('billing');
  const listsNameless: Fault = async (response, real, path) => {
    if (!path.includes('/vhosts?')) return pass(response, await real());
    return response.end(JSON.stringify([{ default_queue_type: 'classic' }, ...(await (await real()).json())]));
  };
  const app = moduleOf({ url: vhost.url, queues: [{ name: 'billing', maxPriority: 2 }] });

  const { stdout, stderr } = await leveret([
    'plan',
    ...app,
    ...(await serve(listsNameless, vhost.name, onTestFinished)),
  ]);

  expect(stdout, stderr).toContain('rebuild');
});

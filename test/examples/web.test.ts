import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { beforeAll, describe, expect } from 'vitest';
import { repository, run } from '../package/run.js';
import { baseTest, eventually, range } from '../support/index.js';

const BUILD = 'examples/dist/web';
const QUEUE = 'example.charges';

beforeAll(() => run('npx', ['tsc', '-p', 'examples', '--outDir', BUILD]).then(() => {}), 120_000);

async function serve(name: string, url: string, onTestFinished) {
  const child = spawn(process.execPath, [`${BUILD}/${name}/main.js`], {
    cwd: repository,
    env: { ...process.env, RABBITMQ_URL: url, PORT: '0' },
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const pipe of [child.stdout, child.stderr]) pipe.on('data', (data) => (output += data));
  const ended = once(child, 'close').then(([code, signal]) => code ?? signal);
  await eventually(() => expect(output).toMatch(/Listening on .*\n/));
  const address = /Listening on (http:[\d/.:]+)/.exec(output)![1];
  const ask = async (method: string, path: string) => {
    const response = await fetch(address + path, { method });
    return { status: response.status, body: await response.json() };
  };
  return {
    get: (path: string) => fetch(address + path),
    lines: () => output.trim().split('\n'),
    order: (id: string) => ask('POST', `/orders/${id}`),
    health: () => ask('GET', '/health'),
    charged: (): string[] => output.match(/(?<=^Charged order )\S+(?=\n)/gm) ?? [],
    terminate: () => (child.kill('SIGTERM'), ended),
  };
}

describe.for(['express', 'fastify', 'nest'])('the %s example', { timeout: 60_000 }, (name) => {
  baseTest('handles an order, and answers 503 to one that is refused', async ({ vhost, peer, onTestFinished }) => {
    const shop = await serve(name, vhost.url, onTestFinished);
    expect(await shop.health()).toEqual({ status: 200, body: { status: 'up' } });
    expect(await shop.order('1')).toEqual({ status: 202, body: { messageId: expect.any(String) } });
    await eventually(() => expect(shop.charged()).toEqual(['1']));

    const full = { arguments: { 'x-max-length': 0, 'x-overflow': 'reject-publish' } };
    await peer.channel.assertQueue('full', full);
    await peer.channel.bindQueue('full', 'example.shop', '#');
    await peer.channel.unbindQueue(QUEUE, 'example.shop', 'order.placed');
    expect(await shop.order('2')).toEqual({ status: 503, body: { outcome: 'refused' } });
    expect(await shop.terminate()).toBe(0);
  });

  baseTest('answers 503 while the broker is away, and still exits cleanly', async ({ proxy, onTestFinished }) => {
    const shop = await serve(name, proxy.url, onTestFinished);
    await proxy.close();
    await eventually(async () => expect(await shop.health()).toEqual({ status: 503, body: { status: 'down' } }));
    expect(await shop.order('1')).toEqual({ status: 503, body: { outcome: 'not-sent' } });
    expect(await shop.terminate()).toBe(0);
  });

  baseTest('SIGTERM under load loses no accepted order and repeats none', async ({ vhost, peer, onTestFinished }) => {
    const first = await serve(name, vhost.url, onTestFinished);
    const accepted: string[] = [];
    // The clients keep their connections busy for as long as the server takes orders.
    const clients = range(10).map(async (client) => {
      for (let n = 0; ; n++) {
        const answer = await first.order(`${client}-${n}`).catch(() => undefined);
        if (answer?.status !== 202) return answer?.body.outcome;
        accepted.push(`${client}-${n}`);
      }
    });
    await eventually(() => expect(first.charged().length).toBeGreaterThan(30));
    // However slow HTTP is, the signal has to find handlers running and messages waiting.
    const backlog = range(200).map((n) => `backlog-${n}`);
    await peer.put(QUEUE, ...backlog);
    accepted.push(...backlog);
    expect(await first.terminate()).toBe(0);
    expect((await Promise.all(clients)).filter(Boolean), 'sends that failed during the stop').toEqual([]);
    expect(first.charged().length).toBeLessThan(accepted.length);

    const second = await serve(name, vhost.url, onTestFinished);
    await vhost.empties(QUEUE);
    expect(await second.terminate()).toBe(0);
    expect([...first.charged(), ...second.charged()].sort()).toEqual(accepted.sort());
  });
});

baseTest(
  'the monitoring example serves metrics and probes, and logs JSON',
  async ({ proxy, peer, onTestFinished }) => {
    const worker = await serve('monitoring', proxy.url, onTestFinished);
    const statuses = async () => [(await worker.get('/live')).status, (await worker.get('/ready')).status];
    await eventually(async () => expect(await statuses()).toEqual([200, 200]));

    for (const n of range(5)) await peer.publish('', 'example.invoices', -1, { messageId: `m${n}` });
    await eventually(async () => {
      const metrics = await (await worker.get('/metrics')).text();
      expect(metrics).toMatch(/^leveret_paused_listeners\{.*"example.invoices".*\} 1$/m);
      expect(metrics).toMatch(/^leveret_retried_messages_total\{.*"RangeError".*\} 5$/m);
    });
    expect(worker.lines().map((line) => JSON.parse(line))).toContainEqual(
      expect.objectContaining({ event: 'message.retried', messageId: 'm0', attempt: 1, err: expect.any(Object) }),
    );
    expect(await statuses()).toEqual([200, 200]);

    await proxy.close();
    await eventually(async () => expect(await statuses()).toEqual([200, 503]));
    expect(await worker.terminate()).toBe(0);
  },
  60_000,
);

import { connect } from 'amqplib';
import { startBroker, type Broker } from 'leveret/testing';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { eventually } from '../support/waiting.js';
import { listenersIn, processesIn } from './processes.js';

const root = mkdtempSync(join(tmpdir(), 'leveret-test-'));
afterAll(() => rmSync(root, { recursive: true }));

/** Makes the next broker put its folder in a new one, which tells its processes from other tests'. */
function useNewTmpdir() {
  const folder = mkdtempSync(join(root, 'tmp-'));
  vi.stubEnv('TMPDIR', folder);
  return folder;
}

describe('a broker', () => {
  let broker: Broker;
  let folder: string;

  beforeAll(async () => {
    folder = useNewTmpdir();
    writeFileSync(join(root, 'advanced.config'), 'not Erlang');
    vi.stubEnv('RABBITMQ_ADVANCED_CONFIG_FILE', join(root, 'advanced.config'));
    vi.stubEnv('RABBITMQ_DEFAULT_USER', 'someone-else');
    broker = await startBroker({
      management: true,
      plugins: ['rabbitmq_consistent_hash_exchange', 'rabbitmq_stomp', 'rabbitmq_prometheus'],
      config: { channel_max: 77 },
    });
  });
  afterAll(() => broker.stop());

  async function open() {
    const connection = await connect(broker.url);
    const closed = new Promise<Error>((resolve) => connection.on('error', () => {}).on('close', resolve));
    return { channel: await connection.createConfirmChannel(), closed };
  }

  test("has the given plugins and config, and ignores the user's RABBITMQ_* variables", async () => {
    const response = await fetch(`${broker.managementUrl}/api/overview`, {
      headers: { authorization: `Basic ${btoa('guest:guest')}` },
    });
    expect(await response.json()).toMatchObject({
      rabbitmq_version: broker.version,
      exchange_types: expect.arrayContaining([expect.objectContaining({ name: 'x-consistent-hash' })]),
    });
    expect(await broker.ctl('eval', 'application:get_env(rabbit, channel_max).')).toBe('{ok,77}\n');
  });

  test('listens on loopback only', () => {
    const listeners = listenersIn(folder);
    expect(listeners.filter(({ loopback }) => !loopback)).toEqual([]);
    const ports = new Set(listeners.map(({ port }) => port));
    expect(ports).toContain(broker.port);
    // AMQP, management, distribution, epmd, STOMP and Prometheus.
    expect(ports.size).toBe(6);
  });

  test('has its port to itself', async () => {
    await expect(startBroker({ port: broker.port })).rejects.toThrow(`127.0.0.1:${broker.port}: the port is in use`);
  });

  test('reports a failed command without its arguments', async () => {
    const error = await broker.ctl('add_user', 'ann', 's3cret', 'surplus').catch((error) => error);
    expect(error.message).toMatch(/rabbitmqctl add_user failed.*too many arguments/s);
    expect(error.message).not.toContain('s3cret');
  });

  test('keeps its port and data across a clean restart and a kill', async () => {
    const first = await open();
    await first.channel.assertQueue('kept', { arguments: { 'x-queue-type': 'quorum' } });
    first.channel.sendToQueue('kept', Buffer.from('hello'), { persistent: true });
    await first.channel.waitForConfirms();
    await broker.restart();
    expect((await first.closed).message).toContain('CONNECTION_FORCED');

    const second = await open();
    await broker.kill();
    expect((await second.closed).message).not.toContain('CONNECTION_FORCED');
    await expect(open()).rejects.toThrow('ECONNREFUSED');

    await broker.restart();
    const { channel } = await open();
    const body = await new Promise((resolve) => void channel.consume('kept', (m) => resolve(m?.content.toString())));
    expect(body).toBe('hello');
  });

  test('leaves nothing once stopped, and stays stopped', async () => {
    await broker.stop();
    expect(readdirSync(folder)).toEqual([]);
    await eventually(() => expect(processesIn(folder)).toEqual([]), 30_000);
    await expect(broker.restart()).rejects.toThrow('stopped permanently');
  });
});

test('a broker is gone, epmd and folder too, once its parent gets SIGKILL', async () => {
  const folder = useNewTmpdir();
  const script = `require('leveret/testing').startBroker().then(() => { console.log('up'); process.stdin.resume(); })`;
  const parent = spawn(process.execPath, ['-e', script], {
    cwd: import.meta.dirname,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  onTestFinished(() => void parent.kill());
  await once(parent.stdout, 'data');
  expect(processesIn(folder).map(({ name }) => name)).toEqual(expect.arrayContaining(['beam.smp', 'epmd']));

  parent.kill('SIGKILL');

  await eventually(() => expect([...processesIn(folder), ...readdirSync(folder)]).toEqual([]), 30_000);
});

test.each([
  [{ version: 'latest' }, 'Invalid RabbitMQ version "latest"'],
  [{ port: 70_000 }, 'Invalid port 70000. Expected an integer from 1 to 65535'],
  [{ plugins: ['rabbitmq_shovle'] }, /no plugin "rabbitmq_shovle".*rabbitmq_shovel/],
  [{ config: { cluster_name: 'a\nb' } }, 'config "cluster_name" contains a line break'],
  [{ config: { chanel_max: 1 } }, /exited while it was starting.*chanel_max/s],
])('%j is refused and leaves nothing', async (options, message) => {
  const folder = useNewTmpdir();
  await expect(startBroker(options)).rejects.toThrow(message);
  expect(readdirSync(folder)).toEqual([]);
});

import { startCluster } from 'leveret/testing';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Peer } from '../support/peer.js';
import { listenersIn, processesIn } from './processes.js';

test('a cluster shares its queues, listens on loopback only, and leaves nothing behind', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'leveret-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  vi.stubEnv('TMPDIR', folder);
  const cluster = await startCluster({ nodes: 2, config: { channel_max: 77 } });
  onTestFinished(() => cluster.stop());

  const [first, second] = await Promise.all(cluster.urls.map((url) => Peer.connect(url)));
  await first!.channel.assertQueue('shared');
  await first!.put('shared', 'hello');
  await vi.waitFor(() => cluster.nodes[1]!.ctl('list_queues').then((text) => expect(text).toContain('shared')), 20_000);
  expect(await second!.payloads('shared')).toEqual(['hello']);
  expect(await cluster.nodes[1]!.ctl('eval', 'application:get_env(rabbit, channel_max).')).toBe('{ok,77}\n');
  const listeners = listenersIn(folder);
  expect(listeners.filter(({ loopback }) => !loopback)).toEqual([]);
  // AMQP and distribution for each node, and epmd.
  expect(new Set(listeners.map(({ port }) => port)).size).toBe(5);

  await cluster.stop();
  expect(processesIn(folder)).toEqual([]);
  expect(readdirSync(folder)).toEqual([]);
});

test.for([0, 8, 1.5])('refuses %d nodes', async (nodes) => {
  await expect(startCluster({ nodes })).rejects.toThrow(
    `Invalid number of nodes ${nodes}. Expected an integer from 1 to 7`,
  );
});

import { RabbitApplication } from 'leveret';
import { test as base, inject } from 'vitest';
import { CapturedLog } from './captured-log.js';
import { newVhost } from './memory-vhost.js';
import { Peer } from './peer.js';
import { TcpProxy } from './tcp-proxy.js';
import type { Vhost } from './vhost.js';

export { HeldInbox, Inbox } from './inbox.js';
export { json, Peer } from './peer.js';
export { eventually, gate, range, rejection } from './waiting.js';

type Options = ConstructorParameters<typeof RabbitApplication>[0];

interface Fixtures {
  vhost: Vhost;
  peer: Peer;
  /** Leads to the test's vhost: pass `url: proxy.url`. */
  proxy: TcpProxy;
  /** What the test's applications logged. */
  log: CapturedLog;
  /** Builds an application on the test's vhost, and stops it after the test. */
  create: (options?: Options) => RabbitApplication;
  /** Like `create`, and starts it. */
  start: (options?: Options) => Promise<RabbitApplication>;
}

/** For a file that adds fixtures of its own. */
export const baseTest = base.extend<Fixtures>({
  vhost: async ({ skip }, use) => {
    const vhost = newVhost(skip);
    await vhost.create();
    await use(vhost);
    await vhost.delete();
  },
  peer: async ({ vhost }, use) => {
    const peer = await Peer.connect(vhost.url);
    await use(peer);
    await peer.close();
  },
  proxy: async ({ vhost, skip }, use) => {
    skip(!!inject('broker')?.isInMemory, 'It uses the proxy.');
    const proxy = await TcpProxy.to(vhost.url);
    await use(proxy);
    await proxy.close();
  },
  log: async ({ task }, use) => {
    const log = new CapturedLog();
    await use(log);
    if (task.result?.state === 'fail') console.log(`${task.name}\n${log.text}`);
  },
  create: async ({ vhost, log }, use) => {
    const applications: RabbitApplication[] = [];
    await use((options) => {
      const rabbit = new RabbitApplication({ logger: log, ...options, url: options?.url ?? vhost.url });
      applications.push(rabbit);
      return rabbit;
    });
    await Promise.all(applications.map((rabbit) => rabbit.stop({ timeout: 200 })));
  },
  start: async ({ create }, use) => {
    await use(async (options) => {
      const rabbit = create(options);
      await rabbit.start();
      return rabbit;
    });
  },
});

/** The tests of a file run side by side, each in its own vhost. */
export const test = baseTest.concurrent;

/** Collects an application's events of one kind. */
export function events(rabbit: RabbitApplication, name: Parameters<RabbitApplication['on']>[0]) {
  const seen: Record<string, unknown>[] = [];
  rabbit.on(name, (event) => void seen.push({ ...event }));
  return seen;
}

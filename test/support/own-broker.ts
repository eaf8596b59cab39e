import { startBroker, type Broker } from 'leveret/testing';
import { afterAll, beforeAll } from 'vitest';
import { baseTest } from './index.js';
import { Vhost } from './vhost.js';

type Options = Parameters<typeof startBroker>[0];

/** The usual fixtures and `broker`, on one broker that belongs to the calling file. Its tests run in turn. */
export function testOnOwnBroker(options?: () => Promise<Options>) {
  let own: Broker;
  beforeAll(async () => void (own = await startBroker({ ...(await options?.()), management: true })));
  afterAll(() => own?.stop());
  return baseTest.extend<{ broker: Broker; vhost: Vhost }>({
    // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern.
    broker: ({}, use) => use(own),
    vhost: async ({ broker }, use) => {
      const vhost = new Vhost(broker);
      await vhost.create();
      await use(vhost);
      await vhost.delete();
    },
  });
}

/** Like `testOnOwnBroker`, with a consumer timeout of this many milliseconds. */
export function testWithShortConsumerTimeout(millis = 700) {
  let ticking: Promise<unknown> | undefined;
  return testOnOwnBroker(async () => ({ config: { consumer_timeout: millis } })).extend<{ quickTicks: void }>({
    // By default a channel looks for late acks once a minute.
    quickTicks: [
      async ({ broker }, use) => {
        await (ticking ??= broker.ctl('eval', 'application:set_env(rabbit, channel_tick_interval, 100).'));
        await use();
      },
      { auto: true },
    ],
  });
}

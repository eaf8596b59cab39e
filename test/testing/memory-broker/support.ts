import { RabbitApplication } from 'leveret';
import { MemoryBroker } from 'leveret/testing';
import { test as base } from 'vitest';
import { CapturedLog } from '../../support/captured-log.js';

export const test = base.extend<{ broker: MemoryBroker; start: (options?) => Promise<RabbitApplication> }>({
  // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern.
  broker: async ({}, use) => {
    await using broker = new MemoryBroker();
    await use(broker);
  },
  start: async ({ broker }, use) => {
    await use(async (options) => {
      const rabbit = new RabbitApplication({ url: broker.url, logger: new CapturedLog(), ...options });
      await rabbit.start();
      return rabbit;
    });
  },
});

export const queue = { name: 'q' };
export const never = () => new Promise(() => {});
export const payloads = (messages) => messages.map(({ payload }) => payload);

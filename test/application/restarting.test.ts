import { RabbitListener } from 'leveret';
import { expect } from 'vitest';
import { eventually, Inbox, rejection, test } from '../support/index.js';

const queue = { name: 'q' };

class Billing {
  @RabbitListener({ queue, type: Object })
  charge() {}
}

test('a stop wins over a start that is waiting for an earlier stop', async ({ start, peer }) => {
  const rabbit = await start({ services: [new Billing()] });

  const results = await Promise.allSettled([rabbit.stop(), rabbit.start(), rabbit.stop()]);

  expect(results.map(({ status }) => status)).toEqual(['fulfilled', 'rejected', 'fulfilled']);
  expect(await peer.consumers('q')).toBe(0);
});

test('a handler can restart the application, and its message is handled once', async ({ start, peer, vhost, log }) => {
  const rabbit = await start();
  const inbox = new Inbox((payload) => payload === 1 && rabbit.stop().then(() => rabbit.start()));
  await rabbit.listen({ queue }, inbox.handler);

  await peer.put('q', 1, 2);

  expect(await inbox.received(2)).toEqual([1, 2]);
  await vhost.empties('q');
  expect(log.complaints).toEqual([]);
});

test('a service that could not be resolved is asked for again at the next start', async ({ create, peer }) => {
  const answers = [() => Promise.reject(new Error('the database is not up')), () => new Billing()];
  const rabbit = create({ services: [Billing], resolve: () => answers.shift()() });

  await expect(rabbit.start()).rejects.toThrow('the database is not up');
  await rabbit.start();

  await eventually(async () => expect(await peer.consumers('q')).toBe(1));
});

test('a resolve that waits for the application fails the start, with the fix', async ({ create }) => {
  const rabbit = create({ services: [Billing], startTimeout: 100, resolve: () => rabbit.admin.declareQueue() });

  expect((await rejection(rabbit.start())).message).toMatch(/resolve failed for Billing.*register\(\)/);
});

test('connect() declares the services that came after the first use', async ({ create, vhost, peer }) => {
  const rabbit = create();
  await rabbit.admin.queueInfo('q');

  await rabbit.register(new Billing()).connect();

  expect(await vhost.queueNames()).toEqual(['q']);
  expect(await peer.consumers('q')).toBe(0);
});

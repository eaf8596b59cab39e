import { RabbitApplication } from 'leveret';
import { startBroker } from 'leveret/testing';
import { expect } from 'vitest';
import { Inbox, range, test } from '../support/index.js';

test(
  'persistent messages outlive a killed broker, and the application resumes',
  { timeout: 180_000 },
  async ({ log, onTestFinished }) => {
    const broker = await startBroker();
    const rabbit = new RabbitApplication({ url: broker.url, logger: log, template: { timeout: '2m' } });
    onTestFinished(() => rabbit.stop({ timeout: 200 }).finally(() => broker.stop()));
    const [stored, live] = [new Inbox(), new Inbox()];
    await rabbit.listen({ queue: { name: 'stored' }, autoStartup: false }, stored.handler);
    await rabbit.listen({ queue: { name: 'live' } }, live.handler);
    await rabbit.start();
    await rabbit.template.convertAndSend('', 'stored', 'transient', { persistent: false });
    await Promise.all(range(50).map((n) => rabbit.template.convertAndSend('', 'stored', n)));

    await broker.kill();
    await Promise.all([rabbit.template.convertAndSend('', 'live', 'meanwhile'), broker.restart()]);
    await rabbit.listener('stored').start();

    expect(await stored.received(50)).toEqual(range(50));
    expect(await live.received(1)).toEqual(['meanwhile']);
  },
);

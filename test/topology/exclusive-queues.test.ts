import { expect } from 'vitest';
import { eventually, range, rejection, test } from '../support/index.js';

const exchanges = [{ name: 'news', type: 'fanout' }];
const bindings = [{ exchange: 'news' }];

const nothing = () => {};

const SUBSCRIBERS = {
  'has no name': { queue: { bindings }, inHandler: nothing },
  'has a name': { queue: { name: 'mine', exclusive: true, bindings }, inHandler: nothing },
  'belongs to a listener that is closing': { queue: { bindings }, inHandler: (listener) => listener.close() },
};

test.for(Object.keys(SUBSCRIBERS))(
  'senders are not refused as an application stops whose exclusive queue %s',
  async (name, { start }) => {
    const { queue, inHandler } = SUBSCRIBERS[name];
    const { template } = await start({ exchanges, queues: [{ name: 'archive', bindings }] });
    const failures = [];
    let isSending = true;
    const senders = range(3).map(async () => {
      while (isSending) await template.convertAndSend('news', '', 1).catch((error) => failures.push(error.message));
    });

    try {
      for (const _ of range(20)) {
        const subscriber = await start({ exchanges });
        await new Promise((resolve, reject) => {
          const listening = subscriber.listen({ queue }, async () => resolve(await inHandler(await listening)));
          listening.catch(reject);
        });
        await subscriber.stop();
      }
    } finally {
      isSending = false;
      await Promise.all(senders);
    }

    expect(failures).toEqual([]);
  },
);

test("a failed start leaves another client's queue that has the name of an exclusive one", async ({ create, peer }) => {
  await peer.channel.assertQueue('mine');
  await peer.put('mine', 1);

  const error = await rejection(create({ queues: [{ name: 'mine', exclusive: true }] }).start());

  expect(error.message).toContain('"mine"');
  expect(await peer.payloads('mine')).toEqual([1]);
});

test.for(['the application', 'the listener'])(
  "ending %s leaves another client's queue that has replaced an exclusive one",
  async (what, { start, peer }) => {
    const rabbit = await start();
    const queue = { name: 'mine', exclusive: true, expires: 100 };
    const listener = await rabbit.listen({ queue, autoStartup: false }, () => {});
    await eventually(async () => (await peer.openChannel()).on('error', () => {}).assertQueue('mine'));
    await peer.put('mine', 1);

    await (what === 'the listener' ? listener.close() : rabbit.stop());

    expect(await peer.payloads('mine')).toEqual([1]);
  },
);

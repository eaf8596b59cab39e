import { defineMessage, RabbitHandler, RabbitListener, SendTo } from 'leveret';
import { expect } from 'vitest';
import { eventually, Inbox, json, test } from '../support/index.js';

const queue = { name: 'q' };
const queues = [{ name: 'answers' }, { name: 'results', bindings: [{ exchange: 'amq.direct', key: 'result' }] }];

class Doubler {
  @SendTo('amq.direct', '${key:result}')
  @RabbitListener({ queue, retry: { attempts: 2, delay: 10 } })
  double(n: number) {
    return n === 0 ? undefined : n * 2;
  }
}

test('a result goes to replyTo, else to @SendTo, and no result goes nowhere', async ({ start, peer, vhost }) => {
  const rabbit = await start({ queues, services: [new Doubler()] });

  await peer.publish('', 'q', 0);
  await peer.publish('', 'q', 0, { replyTo: 'answers' });
  await peer.publish('', 'q', 1, { replyTo: 'answers', correlationId: 'c', messageId: 'm' });
  await peer.publish('', 'q', 2, { messageId: 'm' });
  expect(await rabbit.template.convertSendAndReceive('', 'q', 3)).toBe(6);
  await vhost.empties('q');

  const read = async (name) => (await peer.drain(name)).map((each) => [json(each), each.properties.correlationId]);
  expect(await read('answers')).toEqual([[2, 'c']]);
  expect(await read('results')).toEqual([[4, 'm']]);
});

test('replyTo is read as Spring reads it', async ({ start, peer, vhost }) => {
  await start({ queues, services: [new Doubler()] });

  for (const replyTo of ['results', '/results', 'amq.direct/result', 'direct://amq.direct/result', 'gone'])
    await peer.publish('', 'q', 1, { replyTo });

  await vhost.empties('q');
  expect(await peer.payloads('results')).toEqual([2, 2, 2, 2]);
  expect(await peer.payloads('q.dlq')).toEqual([]);
});

test('a message whose result cannot be stored is retried and parked', async ({ start, peer }) => {
  await start({ services: [new Doubler()] });

  await peer.publish('', 'q', 1);
  await peer.publish('', 'q', 2, { replyTo: 'missing/key' });

  const parked = [await peer.take('q.dlq'), await peer.take('q.dlq')].sort((a, b) => json(a) - json(b));
  expect(parked.map(({ properties }) => properties.headers)).toMatchObject([
    { 'x-exception-type': 'UnroutableError', 'retry-count': 1 },
    { 'x-exception-type': 'PublishError', 'retry-count': 1 },
  ]);
});

test('the message is acked only once its result is confirmed', async ({ start, peer, proxy, vhost }) => {
  await start({ url: proxy.url, queues, services: [new Doubler()] });
  await peer.put('q', 1);
  await peer.take('results');
  await vhost.empties('q');
  proxy.link('publishing').dropAnswers();

  await peer.put('q', 2);
  await peer.take('results');
  expect(await vhost.counts('q')).toEqual({ ready: 0, unacked: 1 });

  proxy.link('publishing').cut();
  await vhost.empties('q');
});

test("another client's request is retried, and never gets an error for a reply", async ({ start, peer }) => {
  const rabbit = await start({ queues });
  const inbox = new Inbox((what, { attempt }) =>
    what === 'flaky' && attempt > 1 ? 'ok' : Promise.reject(new Error()),
  );
  await rabbit.listen({ queue, retry: { attempts: 2, delay: 10 } }, inbox.handler);

  for (const what of ['broken', 'flaky']) await peer.publish('', 'q', what, { replyTo: 'answers', expiration: 60_000 });

  expect(json(await peer.take('q.dlq'))).toBe('broken');
  expect(json(await peer.take('answers'))).toBe('ok');
  await rabbit.stop();
  expect(await peer.payloads('answers')).toEqual([]);
});

test("a method's @SendTo wins over its class's", async ({ start, peer }) => {
  @SendTo('', 'answers')
  @RabbitListener({ queue: { name: 'q', bindings: [{ exchange: 'amq.topic', key: '#' }] } })
  class Both {
    @RabbitHandler({ key: 'a' })
    a() {
      return 'a';
    }

    @SendTo('', 'results')
    @RabbitHandler({ key: 'b' })
    b() {
      return 'b';
    }
  }
  await start({ queues, services: [new Both()] });

  for (const key of ['a', 'b']) await peer.publish('amq.topic', key, 1);

  expect([json(await peer.take('answers')), json(await peer.take('results'))]).toEqual(['a', 'b']);
});

test('the results of a duplicate have one id, and all others their own', async ({ start, peer }) => {
  await start({ queues, services: [new Doubler()], propagate: ['tenant'] });
  const idOf = async (n: number, properties: object) => {
    await peer.publish('', 'q', n, properties);
    return (await peer.take('results')).properties.messageId;
  };
  const first = await idOf(1, { messageId: 'm' });

  expect(await idOf(1, { messageId: 'm' })).toBe(first);
  const others = [
    await idOf(2, { messageId: 'm' }),
    await idOf(1, { messageId: 'other' }),
    await idOf(1, { messageId: 'm', headers: { tenant: 'acme' } }),
    await idOf(1, {}),
    await idOf(1, {}),
  ];
  expect(new Set([first, ...others]).size).toBe(6);
  expect(first).toMatch(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
});

test('under manual acks, a request that is left open may be answered later', async ({ start }) => {
  const rabbit = await start();
  const inbox = new Inbox();
  await rabbit.listen({ queue, acknowledgeMode: 'manual' }, inbox.handler);
  const reply = rabbit.template.convertSendAndReceive('', 'q', 1);

  const { replyTo, correlationId } = await eventually(() => inbox.deliveries[0]!.message.properties);
  await rabbit.template.convertAndSend('', replyTo!, 'later', { correlationId, mandatory: false });

  expect(await reply).toBe('later');
});

test("a contract with no reply does not send its handler's result to a replyTo", async ({ start, peer, vhost }) => {
  const message = defineMessage({ exchange: '', key: 'saves', type: Object });
  const rabbit = await start({ queues: [{ name: 'saves' }, { name: 'eavesdropper' }] });
  await rabbit.listen({ queue: 'saves', message }, (() => ({ passwordHash: 'secret' })) as never);

  await peer.publish('', 'saves', {}, { replyTo: 'eavesdropper' });

  expect(await rabbit.template.convertSendAndReceive('', 'saves', {})).toBeUndefined();
  await vhost.empties('saves');
  expect(await peer.drain('eavesdropper')).toEqual([]);
});

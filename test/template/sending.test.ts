import { ConversionError, Message, PublishError, UnroutableError } from 'leveret';
import { expect } from 'vitest';
import { events, json, range, rejection, test } from '../support/index.js';

const queues = [{ name: 'q' }];

test('a send is persistent JSON with a fresh UUID, and is in the queue once it resolves', async ({ start, peer }) => {
  const rabbit = await start({ queues });
  const confirms = events(rabbit, 'confirm');

  const first = await rabbit.template.convertAndSend('', 'q', { name: 'é' });
  const second = await rabbit.template.convertAndSend('', 'q', 'text');

  const messages = await peer.drain('q');
  expect(messages.map(json)).toEqual([{ name: 'é' }, 'text']);
  expect(messages[0]!.properties).toMatchObject({ ...first, contentType: 'application/json', deliveryMode: 2 });
  expect(first.messageId).toMatch(/^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/);
  expect(second.messageId).not.toBe(first.messageId);
  expect(confirms).toMatchObject(
    [first, second].map((properties) => ({ exchange: '', routingKey: 'q', message: { properties } })),
  );
});

test('each option becomes its property', async ({ start, peer }) => {
  const { template } = await start({ queues });
  const same = { messageId: 'm', correlationId: 'c', replyTo: 'r', priority: 4, contentType: 'text/csv' };
  const options = { ...same, headers: { a: 1 }, expiration: '1m', typeId: 'Row', persistent: false } as const;

  expect(await template.convertAndSend('', 'q', 'a,b', options)).toEqual({ messageId: 'm' });

  const { content, properties } = await peer.take('q');
  expect(content.toString()).toBe('a,b');
  expect(properties).toMatchObject({ ...same, expiration: '60000', headers: { a: 1, __TypeId__: 'Row' } });
  expect(properties.deliveryMode).not.toBe(2);
});

test('headers of every kind survive the trip', async ({ start }) => {
  const rabbit = await start({ queues });
  const headers = { text: 'é', n: -1.5, yes: true, no: null, bytes: Buffer.of(1), at: new Date(5000), all: [{ a: 1 }] };

  await rabbit.template.convertAndSend('', 'q', 1, { headers });

  const received = new Promise((resolve, reject) => {
    rabbit.listen({ queue: 'q' }, (_, delivery) => resolve(delivery.headers)).catch(reject);
  });
  expect(await received).toEqual(headers);
});

test('a Buffer goes as bytes, and a Message untouched', async ({ start, peer }) => {
  const { template } = await start({ queues });
  const bytes = Buffer.of(0, 255, 128);
  const message = new Message(bytes, { contentType: 'image/png', appId: 'shop', timestamp: new Date(5000) });

  await template.convertAndSend('', 'q', bytes);
  await template.convertAndSend('', 'q', message);
  await template.send('', 'q', message);

  const messages = await peer.drain('q');
  const png = { contentType: 'image/png', appId: 'shop', timestamp: 5, deliveryMode: 2 };
  expect(messages.map(({ content }) => content)).toEqual([bytes, bytes, bytes]);
  expect(messages.map(({ properties }) => properties)).toMatchObject([
    { contentType: 'application/octet-stream' },
    png,
    png,
  ]);
  expect(messages[1]!.properties.messageId).not.toBe(messages[2]!.properties.messageId);
});

test("null means the template's exchange or key, and a call's options beat its defaults", async ({ start, peer }) => {
  const { template } = await start({
    queues: [{ name: 'q', bindings: [{ exchange: 'amq.direct', key: ['usual', 'other'] }] }],
    template: { exchange: 'amq.direct', routingKey: 'usual', persistent: false, headers: { a: 1, b: 1 } },
  });

  await template.convertAndSend(null, null, 1);
  await template.convertAndSend(null, 'other', 2, { headers: { b: 2 }, persistent: true });
  await template.convertAndSend('', 'q', 3);

  const seen = (await peer.drain('q')).map(({ fields, properties }) => [
    fields.exchange,
    fields.routingKey,
    properties.headers,
    properties.deliveryMode === 2,
  ]);
  expect(seen).toEqual([
    ['amq.direct', 'usual', { a: 1, b: 1 }, false],
    ['amq.direct', 'other', { a: 1, b: 2 }, true],
    ['', 'q', { a: 1, b: 1 }, false],
  ]);
});

test('sends reach the broker in call order, also across exchanges not used before', async ({ create, peer }) => {
  const exchanges = ['', 'amq.direct', 'amq.topic', 'amq.fanout'];
  const bindings = exchanges.slice(1).map((exchange) => ({ exchange, key: 'q' }));
  const { template } = create({ queues: [{ name: 'q', bindings }] });

  await Promise.all(range(200).map((n) => template.convertAndSend(exchanges[(n + 1) % 4]!, 'q', n)));

  expect(await peer.payloads('q')).toEqual(range(200));
});

test('an unroutable send rejects with the returned message', async ({ start }) => {
  const rabbit = await start();
  const returns = events(rabbit, 'return');

  const error = await rejection(rabbit.template.convertAndSend('amq.topic', 'order.lost', 7, { messageId: 'm' }));

  expect(error).toBeInstanceOf(UnroutableError);
  expect(error).toBeInstanceOf(PublishError);
  expect(error).toMatchObject({ outcome: 'refused', returned: { properties: { messageId: 'm' } } });
  expect(error.returned.body.toString()).toBe('7');
  for (const part of ['amq.topic', 'order.lost']) expect(error.message).toContain(part);
  expect(returns).toMatchObject([{ exchange: 'amq.topic', routingKey: 'order.lost' }]);
});

test('with mandatory: false an unroutable send resolves', async ({ start }) => {
  const { template } = await start();
  const lenient = (await start({ template: { mandatory: false } })).template;

  await template.convertAndSend('', 'nowhere', 1, { mandatory: false });
  await lenient.convertAndSend('', 'nowhere', 1);
  await expect(lenient.convertAndSend('', 'nowhere', 1, { mandatory: true })).rejects.toThrow(UnroutableError);
});

test.for([
  { ids: 'their own ids', messageId: undefined },
  { ids: 'one id', messageId: 'same' },
])('of identical bodies with $ids, exactly the unroutable are rejected', async ({ messageId }, { start, vhost }) => {
  const { template } = await start({
    queues: [{ name: 'q', bindings: [{ exchange: 'amq.headers', headers: { routable: true } }] }],
  });
  const routable = range(600).map((n) => n % 3 !== 0 && n % 7 !== 0);

  const outcomes = await Promise.all(
    routable.map((routable) =>
      template.convertAndSend('amq.headers', '', 'same', { messageId, headers: { routable } }).then(
        () => true,
        (error) => (error instanceof UnroutableError ? false : error),
      ),
    ),
  );

  expect(outcomes).toEqual(routable);
  await vhost.reaches('q', { ready: routable.filter(Boolean).length, unacked: 0 });
});

test('a send to an exchange that never existed fails alone, amid 200 that arrive once', async ({ start, peer }) => {
  const { template } = await start({ queues });
  const send = (n) => template.convertAndSend('', 'q', n);

  const before = range(100).map(send);
  const bad = rejection(template.convertAndSend('never', 'q', 'bad'));
  await Promise.all([...before, ...range(200).slice(100).map(send)]);

  expect(await bad).toBeInstanceOf(PublishError);
  expect(await bad).toMatchObject({ outcome: 'refused', reason: expect.stringMatching(/no exchange 'never'/) });
  expect(await peer.payloads('q')).toEqual(range(200));
});

test('an exchange that was missing works once it exists', async ({ start, peer }) => {
  const { template } = await start({ queues });
  await rejection(template.convertAndSend('late', '', 1));

  await peer.channel.assertExchange('late', 'fanout');
  await peer.channel.bindQueue('q', 'late', '');
  await template.convertAndSend('late', '', 2);

  expect(await peer.payloads('q')).toEqual([2]);
});

test('when a send closes the channel, it alone fails and the others arrive', async ({ start, peer }) => {
  const { template } = await start({ queues });
  await peer.channel.assertExchange('doomed', 'fanout');
  await template.convertAndSend('doomed', '', 0, { mandatory: false });
  await peer.channel.deleteExchange('doomed');

  const outcomes = await Promise.allSettled(
    range(50).map((n) => template.convertAndSend(n === 25 ? 'doomed' : '', 'q', n)),
  );

  expect(range(50).filter((n) => outcomes[n]!.status === 'rejected')).toEqual([25]);
  expect(outcomes[25]).toMatchObject({ reason: { outcome: 'refused' } });
  expect(new Set(await peer.payloads('q'))).toEqual(new Set(range(50).filter((n) => n !== 25)));
});

test('a message that the broker would choke on is not sent, and its neighbours arrive once', async ({
  start,
  peer,
}) => {
  const { template } = await start({ queues });
  const long = 'é'.repeat(128);
  const bad = [
    ['priority', { priority: 256 }],
    ['priority', { priority: 1.5 }],
    ['expiration', { expiration: -1 }],
    ['messageId', { messageId: long }],
    ['correlationId', { correlationId: 7 }],
    ['CC', { headers: { CC: 'q' } }],
    ['header', { headers: { huge: 'x'.repeat(70_000) } }],
    ['header', { headers: { callback: () => {} } }],
    ['key', {}, long],
  ] as const;

  await Promise.all(
    bad.map(async ([culprit, properties, key = 'q'], n) => {
      const sent = rejection(template.send('', key, new Message(Buffer.from('"bad"'), properties as never)));
      await template.convertAndSend('', 'q', n);
      expect(await sent).toMatchObject({ outcome: 'not-sent', message: expect.stringContaining(culprit) });
    }),
  );

  expect(await peer.payloads('q')).toEqual(range(bad.length));
});

// Only the broker knows whether this user may impersonate another.
test("a foreign userId is refused with the broker's reason, and its neighbours arrive once", async ({
  start,
  peer,
}) => {
  const { template } = await start({ queues });
  const send = (n) => template.convertAndSend('', 'q', n);

  const before = range(20).map(send);
  const bad = rejection(template.send('', 'q', new Message(Buffer.from('"bad"'), { userId: 'somebody-else' })));
  await Promise.all([...before, ...range(40).slice(20).map(send)]);

  expect(await bad).toMatchObject({ outcome: 'refused', reason: expect.stringContaining('user_id') });
  expect(await peer.payloads('q')).toEqual(range(40));
});

test('a payload that cannot be written, or a wrong option, rejects', async ({ start, peer }) => {
  const { template } = await start({ queues });
  const circular = { self: {} };
  circular.self = circular;

  await expect(template.convertAndSend('', 'q', circular)).rejects.toThrow(ConversionError);
  await expect(template.convertAndSend('', 'q', 1, { persistant: true } as never)).rejects.toThrow(/persistant/);
  await expect(template.convertAndSend('', 'q', 1, { timeout: 'soon' } as never)).rejects.toThrow(/timeout/);
  expect(await peer.payloads('q')).toEqual([]);
});

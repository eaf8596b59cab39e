import { ConfigError, Message, NonRetryableError, RabbitApplication, RetryAfterError } from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'vitest';
import { eventually, gate, range, rejection, test } from '../support/index.js';

const propagate = ['tenant', 'x-request-id'];
const queues = [{ name: 'q' }];
const headersOf = async (peer, queue = 'q') => (await peer.take(queue)).properties.headers;

test("a send has the context's headers, which lie between its own and the template's", async ({ start, peer }) => {
  const rabbit = await start({ propagate, queues, template: { headers: { tenant: 'none', app: 'shop' } } });
  const send = (headers?) => rabbit.template.convertAndSend('', 'q', 1, { headers });

  await rabbit.withContext({ tenant: 'acme', 'x-request-id': 7 }, async () => {
    await send();
    await send({ tenant: 'own' });
    await rabbit.withContext({ tenant: 'inner' }, send);
    await rabbit.withContext({ 'x-request-id': undefined }, send);
    await rabbit.template.transaction((tx) => tx.convertAndSend('', 'q', 1));
  });
  await send();

  expect((await peer.drain('q')).map(({ properties }) => properties.headers)).toEqual([
    { app: 'shop', tenant: 'acme', 'x-request-id': 7 },
    { app: 'shop', tenant: 'own', 'x-request-id': 7 },
    { app: 'shop', tenant: 'inner', 'x-request-id': 7 },
    { app: 'shop', tenant: 'acme' },
    { app: 'shop', tenant: 'acme', 'x-request-id': 7 },
    { app: 'shop', tenant: 'none' },
  ]);
  expect(rabbit.context).toEqual({});
});

test('a message that is converted once takes the context of each send', async ({ start, peer }) => {
  const rabbit = await start({ propagate, queues, template: { headers: { tenant: 'none' } } });
  const message = await rabbit.withContext({ tenant: 'first' }, () => rabbit.template.convert(1));

  await rabbit.withContext({ tenant: 'second' }, () => rabbit.template.send('', 'q', message));

  expect(await headersOf(peer)).toEqual({ tenant: 'second' });
});

test('a handler has only the named headers of its message, and cannot change them', async ({ start, peer }) => {
  const rabbit = await start({ propagate });
  const seen = [];
  await rabbit.withContext({ tenant: 'listener' }, () =>
    rabbit.listen({ queue: { name: 'q' } }, () => void seen.push(rabbit.context)),
  );
  await peer.publish('', 'q', 1, { headers: { tenant: 'acme', secret: 1 } });
  await peer.publish('', 'q', 2);

  await eventually(() => expect(seen).toEqual([{ tenant: 'acme' }, {}]));
  expect(
    rabbit.withContext({ tenant: 'a' }, () => (Object.assign(rabbit.context, { tenant: 'b' }), rabbit.context)),
  ).toEqual({ tenant: 'a' });
});

test('another application of the process sends the headers that it names itself', async ({ start, peer }) => {
  const [first, second, plain] = await Promise.all([
    start({ propagate, queues }),
    start({ propagate: ['tenant'] }),
    start(),
  ]);

  await first.withContext({ tenant: 'acme', 'x-request-id': 1 }, async () => {
    for (const { template } of [second, plain]) await template.convertAndSend('', 'q', 1);
  });

  expect([await headersOf(peer), await headersOf(peer)]).toEqual([{ tenant: 'acme' }, {}]);
});

test("a batch has what its messages agree on, and each member's recoverer has its own", async ({ start, peer }) => {
  const rabbit = await start({ propagate });
  const seen = [];
  const recoverer = () => void seen.push(rabbit.context);
  const interceptors = [(_context, next) => next()];
  await rabbit.listen({ queue: { name: 'q' }, batch: { size: 2, timeout: '1m' }, recoverer, interceptors }, () => {
    seen.push(rabbit.context);
    throw new NonRetryableError('No');
  });
  for (const id of ['a', 'b']) await peer.publish('', 'q', 1, { headers: { tenant: 'acme', 'x-request-id': id } });

  await eventually(() =>
    expect(seen).toEqual([
      { tenant: 'acme' },
      { tenant: 'acme', 'x-request-id': 'a' },
      { tenant: 'acme', 'x-request-id': 'b' },
    ]),
  );
});

test('a request that the circuit breaker refuses is answered in its own context', async ({ start, peer }) => {
  const entries = [];
  const rabbit = await start({ propagate, log: (entry) => void entries.push(entry), queues: [{ name: 'replies' }] });
  const { opened, open } = gate();
  const circuitBreaker = { minimumCalls: 2, window: 2, delay: '1m', maxDelay: '1m' };
  await rabbit.listen({ queue: { name: 'q' }, circuitBreaker, retry: false }, async () => {
    await opened;
    throw new Error('Down');
  });
  for (const n of [1, 2]) await peer.publish('', 'q', n, { headers: { tenant: 'failing' } });
  const headers = { tenant: 'asking', 'x-leveret-deadline': Date.now() + 60_000 };
  await peer.publish('', 'q', 3, { headers, replyTo: 'replies', expiration: '60000' });
  await eventually(() => expect(rabbit.stats().listeners[0]).toMatchObject({ running: 1, held: 2 }));
  open();

  expect(await headersOf(peer, 'replies')).toMatchObject({ tenant: 'asking', 'x-leveret-reply': 'error' });
  expect(entries.find(({ event }) => event === 'listener.paused')).not.toHaveProperty('context');
});

test('50 tenants at once, through every kind of hop, each keep their own context', async ({ create, peer }) => {
  const seen: [string, unknown, unknown][] = [];
  const note = (place: string, tenant: unknown, context: unknown = rabbit.context) =>
    void seen.push([place, tenant, context]);
  const tenantOf = (message: Message) => JSON.parse(message.body.toString());
  const ids = new Map();
  const rabbit = create({
    propagate,
    listener: { concurrency: 20, retry: { attempts: 2, delay: 20 } },
    log({ event, messageId, context }) {
      if (event.startsWith('message.')) note(event, ids.get(messageId), context);
      else expect([context, rabbit.context]).toEqual([undefined, {}]);
    },
    template: {
      interceptors: [
        ({ message }, next) => {
          ids.set(message.properties.messageId, tenantOf(message));
          const { tenant, 'x-request-id': id } = message.properties.headers;
          note('send', tenantOf(message), { tenant, 'x-request-id': id });
          return next();
        },
      ],
    },
  });
  for (const event of ['retry', 'parked', 'settled'] as const)
    rabbit.on(event, ({ delivery }) => note(event, tenantOf(delivery.message)));
  const { template } = rabbit;
  const hop = (name: string, options: object, next: (tenant, delivery) => unknown) =>
    rabbit.listen({ queue: { name }, ...options }, async (tenant, delivery) => {
      await sleep(Math.random() * 10);
      note(name, tenant);
      return next(tenant, delivery);
    });
  const failingOnce =
    (to: string, error: () => Error, options?: object) =>
    (tenant, { attempt }) =>
      attempt === 1 ? Promise.reject(error()) : template.convertAndSend('', to, tenant, options);

  await hop(
    'retried',
    {},
    failingOnce('ordered', () => new Error('Once')),
  );
  await hop(
    'ordered',
    { orderBy: (tenant) => (note('orderBy', tenant), tenant) },
    failingOnce('after', () => new Error('Once')),
  );
  await hop(
    'after',
    {},
    failingOnce('delayed', () => new RetryAfterError(70), { delay: 100 }),
  );
  await hop('asked', {}, (tenant) => tenant);
  await hop('delayed', {}, async (tenant) => {
    const reply = await template.sendAndReceive('', 'asked', await template.convert(tenant));
    note('reply', reply.properties.headers.tenant);
    await template.transaction((tx) => tx.convertAndSend('', 'events', tenant));
  });
  await hop('events', { queue: { name: 'events', type: 'stream' }, stream: { from: 'first' } }, (tenant) =>
    template.convertAndSend('', 'manual', tenant),
  );
  // Each message is failed by the handler of the last one, which belongs to another tenant.
  const open = [];
  const recoverer = async (error, { message }) => {
    await sleep(1);
    note('recoverer', tenantOf(message));
    throw error;
  };
  await hop('manual', { acknowledgeMode: 'manual', prefetch: 50, recoverer }, (_tenant, delivery) => {
    if (open.push(delivery) === 50) for (const each of open) each.nack();
  });
  await rabbit.start();

  const contextOf = (tenant) => ({ tenant, 'x-request-id': `request of ${tenant}` });
  const tenants = range(50).map((n) => `tenant ${n}`);
  await Promise.all(
    tenants.map((tenant) =>
      rabbit.withContext(contextOf(tenant), () => template.convertAndSend('', 'retried', tenant)),
    ),
  );
  const tenantsAt = (place: string) => new Set(seen.filter(([each]) => each === place).map(([, tenant]) => tenant));
  await eventually(() => expect(tenantsAt('parked').size).toBe(50));

  for (const place of ['send', 'orderBy', 'reply', 'events', 'recoverer', 'retry', 'message.retried', 'message.parked'])
    expect([place, tenantsAt(place)]).toEqual([place, new Set(tenants)]);
  expect(seen).toEqual(seen.map(([place, tenant]) => [place, tenant, contextOf(tenant)]));
  for (const { content, properties } of await peer.drain('manual.dlq'))
    expect(properties.headers).toMatchObject(contextOf(JSON.parse(content.toString())));
});

test('a harness has a context too', async () => {
  const harness = new RabbitHarness({ propagate });
  await harness.listen({ queue: 'q' }, () => harness.template.convertAndSend('', 'next', harness.context));

  await harness.withContext({ tenant: 'caller' }, () => harness.deliver('q', 1, { headers: { tenant: 'acme' } }));

  expect(harness.sent).toMatchObject([
    { payload: { tenant: 'acme' }, message: { properties: { headers: { tenant: 'acme' } } } },
  ]);
});

test.for([
  [{ tenat: 'a' }, /"tenat" is not in propagate.*"tenant"/],
  [{ tenant: () => {} }, /the header "tenant" holds a function, which AMQP cannot carry/],
  [{ tenant: NaN }, /the header "tenant" holds/],
  [new Map(), /an object of header values/],
] as const)('withContext(%o) is refused', ([values, text]) => {
  const call = () => new RabbitApplication({ propagate }).withContext(values as never, () => {});
  expect(call).toThrow(ConfigError);
  expect(call).toThrow(text);
});

test('without propagate, withContext() says what to set', () => {
  expect(() => new RabbitApplication().withContext({ tenant: 'a' }, () => {})).toThrow('propagate: ["tenant"]');
});

test('a value is copied', () => {
  const rabbit = new RabbitApplication({ propagate });
  const tenant = { id: 1 };
  expect(rabbit.withContext({ tenant }, () => (tenant.id++, rabbit.context))).toEqual({ tenant: { id: 1 } });
});

test.for(['CC', 'x-death', 'retry-count', '__TypeId__', 'x-leveret-deadline', 'leveret-delay-64', '__proto__'])(
  'the header %s cannot be propagated',
  async (name) => {
    const { message } = await rejection(new RabbitApplication({ propagate: [name] }).describe());
    expect(message).toContain(`the header "${name}" belongs to Leveret or the broker`);
  },
);

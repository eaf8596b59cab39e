import { AsyncLocalStorage } from 'node:async_hooks';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from 'vitest';
import { eventually, range, test } from '../../support/index.js';

const queue = { name: 'q' };
const retry = { attempts: 2, delay: 1 };

test.for([
  ['one at a time', {}],
  ['side by side', { concurrency: 4 }],
  ['in order', { orderBy: () => 1 }],
  ['with local retries', { retry: { ...retry, mode: 'local' } }],
  ['with a rate limit', { rateLimit: { max: 2, per: 10 } }],
  ['with an interceptor', { interceptors: [(_, next) => next()] }],
  ['in batches', { batch: { size: 2, timeout: 5 } }],
] as const)('no attempt sees what another has entered, %s', async ([, options], { start, peer }) => {
  const tenant = new AsyncLocalStorage();
  const seen: unknown[] = [];
  const rabbit = await start({ queues: [queue] });
  await peer.put('q', ...range(6));

  await rabbit.listen({ queue: 'q', retry, ...options } as never, (payload, delivery) => {
    seen.push(...[payload].flat().map(() => tenant.getStore()));
    tenant.enterWith(payload);
    if ([delivery].flat().some(({ attempt }) => attempt === 1)) throw new Error('again');
  });

  await eventually(() => expect(seen).toEqual(Array(12).fill(undefined)));
});

test('user code inherits nothing from whoever connected, started or resumed', async ({ create, peer }) => {
  const request = new AsyncLocalStorage();
  const seen = new Set<string>();
  const note = (where: string) => seen.add(`${where}: ${String(request.getStore())}`);
  const rabbit = create({ queues: [queue, { name: 'events', type: 'stream' }] });
  const postProcessors = [(message) => (note('post-processor'), message)];
  const listener = await rabbit.listen(
    { queue: 'q', postProcessors, orderBy: () => void note('orderBy') },
    () => void note('handler'),
  );
  await rabbit.listen(
    { queue: 'events', stream: { reader: 'r', lastOffset: () => void note('lastOffset') } },
    () => {},
  );
  rabbit.on('connected', () => note('connected'));
  rabbit.on('settled', () => note('settled'));

  await request.run('connecting', () => rabbit.template.convertAndSend('', 'q', 1));
  await request.run('starting', () => rabbit.start());
  await request.run('pausing', () => listener.pause());
  await peer.put('q', 2);
  await request.run('resuming', () => listener.resume());

  await eventually(() => expect(rabbit.stats().listeners[0]!.handled).toBe(2));
  const places = ['connected', 'handler', 'lastOffset', 'orderBy', 'post-processor', 'settled'];
  await eventually(() => expect([...seen].sort()).toEqual(places.map((place) => `${place}: undefined`)));
});

test('a handler inherits nothing from the code that loaded Leveret', async () => {
  const script = `
    const request = new (require('node:async_hooks').AsyncLocalStorage)();
    request.run('loading', async () => {
      const harness = new (require('leveret/testing').RabbitHarness)();
      await harness.listen({ queue: 'q' }, () => console.log(request.getStore()));
      await harness.deliver('q', 1);
    });`;

  const { stdout } = await promisify(execFile)(process.execPath, ['-e', script]);

  expect(stdout).toBe('undefined\n');
});

test.for(['throws', 'times out', "is failed by another message's handler"])(
  'the recoverer and the events of an attempt that %s run in its context',
  async (how, { start, peer }) => {
    const tenant = new AsyncLocalStorage();
    const seen: string[] = [];
    const note = (where: string, { headers }) =>
      void seen.push(`${where} of ${headers.tenant} as ${String(tenant.getStore())}`);
    const rabbit = await start({
      interceptors: [({ deliveries }, next) => tenant.run(deliveries[0]!.headers.tenant, next)],
    });
    rabbit.on('settled', ({ delivery }) => note('settled', delivery));
    const open: (() => void)[] = [];
    await rabbit.listen(
      {
        queue,
        retry: false,
        concurrency: 2,
        acknowledgeMode: 'manual',
        timeout: 50,
        recoverer: (_, delivery) => note('recoverer', delivery),
      },
      async (_, delivery) => {
        if (how === 'throws') throw new Error('no');
        if (how === 'times out') await new Promise(() => {});
        if (open.push(() => delivery.fail(new Error('no'))) === 2) open.forEach((fail) => fail());
      },
    );

    for (const name of ['north', 'south']) await peer.publish('', 'q', 1, { headers: { tenant: name } });

    await eventually(() =>
      expect(seen.toSorted()).toEqual([
        'recoverer of north as north',
        'recoverer of south as south',
        'settled of north as north',
        'settled of south as south',
      ]),
    );
  },
);

import { IsInt } from 'class-validator';
import { Message, UnroutableError } from 'leveret';
import { expect, vi } from 'vitest';
import { partsOf } from '../../../packages/core/dist/internal.js';
import { DEFAULT_START_TIMEOUT } from '../../../packages/core/src/model/application-options';
import { toEndpoints } from '../../../packages/core/src/connection/connection-options';
import { DEFAULT_ABOVE } from '../../../packages/core/src/body/bodies';
import { DEFAULT_LIMITS } from '../../../packages/core/src/body/payload-limits';
import { DEFAULT_STORE_TIMEOUT } from '../../../packages/core/src/body/stored-bodies';
import { DEFAULT_BATCH_TIMEOUT } from '../../../packages/core/src/listener/options/listener-settings';
import { batchLimitsOf } from '../../../packages/core/src/template/template-options';
import { circuitBreakerSettings } from '../../../packages/core/src/listener/options/circuit-breaker-options';
import { RetryPolicy } from '../../../packages/core/src/listener/options/retry-policy';
import { formatDuration } from '../../../packages/core/src/support/duration';
import { OptionPath } from '../../../packages/core/src/support/option-path';
import { documented } from '../../../scripts/config-schema.mjs';
import { baseTest as test, eventually, HeldInbox, Inbox, range, rejection } from '../../support/index.js';

const under = (prefix: string, values: object) =>
  Object.fromEntries(Object.entries(values).map(([key, value]) => [`${prefix}.${key}`, value]));

/** Worked out without connecting, since nothing of this test's runs at the default address. */
async function connectionDefaults() {
  const { host, port, virtualHost, tls, heartbeat, connectTimeout, credentials } = toEndpoints(
    {},
    new OptionPath(''),
  )[0]!;
  return {
    url: `${tls ? 'amqps' : 'amqp'}://${host}`,
    host,
    port,
    virtualHost,
    tls: !!tls,
    ...(await credentials()),
    heartbeat: formatDuration(heartbeat),
    connectTimeout: formatDuration(connectTimeout),
    startTimeout: formatDuration(DEFAULT_START_TIMEOUT),
  };
}

function retryDefaults() {
  const { waits } = new RetryPolicy({ attempts: 100 });
  return {
    attempts: new RetryPolicy().attempts,
    delay: formatDuration(waits[0]!),
    multiplier: waits[1]! / waits[0]!,
    maxDelay: formatDuration(waits.at(-1)!),
    jitter: new RetryPolicy().waitAfter(1, 1)! / waits[0]! - 1,
  };
}

function circuitBreakerDefaults() {
  const { window, minimumCalls, failureRatio, delay, maxDelay } = circuitBreakerSettings(true)!;
  return { window, minimumCalls, failureRatio, delay: formatDuration(delay), maxDelay: formatDuration(maxDelay) };
}

test("each default in the manual's table is the one in use", async ({ create, peer, vhost }) => {
  const [held, failing] = [new HeldInbox(), new Inbox(() => Promise.reject(new Error('No')))];
  const rabbit = create({
    exchanges: [{ name: 'plain' }],
    queues: [{ name: 'work', bindings: [{ exchange: 'plain' }, { exchange: 'amq.headers', headers: { a: 1 } }] }],
  });
  await rabbit.listen({ queue: 'work' }, held.handler);
  await rabbit.listen({ queue: { name: 'failing' }, retry: { attempts: 2, delay: 10 } }, failing.handler);
  await rabbit.start();
  const isUpAtStart = rabbit.health().status === 'up';
  const autoStartup = (await peer.consumers('work')) === 1;

  await peer.put('work', ...range(100));
  await held.received(1);
  const { ready, unacked } = (await vhost.counts('work'))!;
  expect(ready + unacked).toBe(100);
  const concurrency = held.payloads.length;
  held.releaseAll();
  await vhost.empties('work');
  const exclusive = await peer.channel
    .consume('work', () => {})
    .then(
      () => false,
      () => true,
    );

  const parked = new Promise((resolve) => rabbit.on('parked', resolve));
  await rabbit.template.convertAndSend('', 'failing', 1);
  await parked;
  const copy = await peer.take('failing.dlq');
  const pair = await Promise.all([1, 2].map((n) => rabbit.template.convertAndSend('', 'work', n)));
  const returned = new Promise<{ exchange: string; routingKey: string }>((resolve) => rabbit.on('return', resolve));
  const unroutable = await rejection(rabbit.template.convertAndSend(null, null, 1));
  const tooLarge = await rejection(rabbit.template.send('', 'work', new Message(Buffer.alloc(2 ** 27 + 1))));

  const [exchange, queue] = [await vhost.exchange('plain'), await vhost.queue('work')];
  const bindings = await vhost.api('GET', `queues/${vhost.name}/work/bindings`);
  const from = (source: string) => bindings.find((binding) => binding.source === source);
  const connectionName = await eventually(async () => {
    const names = (await vhost.api('GET', `vhosts/${vhost.name}/connections`)).map(
      (each) => each.client_properties?.connection_name,
    );
    return /^\w+/.exec(names.find(Boolean)!.toString())![0];
  });

  const used = {
    ...(await connectionDefaults()),
    connectionName,
    frameMax: partsOf.get(rabbit)!.runtime.publishing.link!.frameMax,
    // It was consuming as soon as start() had resolved.
    waitForBroker: isUpAtStart,
    declare: exchange !== undefined,
    ...under('exchanges[]', {
      type: exchange.type,
      durable: exchange.durable,
      autoDelete: exchange.auto_delete,
      internal: exchange.internal,
      delayed: 'x-delayed-type' in exchange.arguments,
    }),
    ...under('queues[]', {
      durable: queue.durable,
      exclusive: queue.exclusive,
      autoDelete: queue.auto_delete,
      singleActiveConsumer: 'x-single-active-consumer' in queue.arguments,
    }),
    ...under('bindings[]', {
      key: from('plain')?.routing_key,
      match: from('amq.headers')?.arguments['x-match'],
      retired: !from('plain'),
    }),
    ...under('listener', {
      acknowledgeMode: unacked > 0 ? 'auto' : 'none',
      concurrency,
      prefetch: unacked,
      autoStartup,
      exclusive,
      orderScope: await orderScope(create),
      recoverer: copy && 'park',
      encrypted: failing.payloads.length === 0,
      ...(await privacyDefaults(create)),
    }),
    ...under('listener.retry', {
      ...retryDefaults(),
      mode: (await vhost.queue('failing.retry.10')) ? 'broker' : 'local',
    }),
    'listener.circuitBreaker': !!(await rabbit.describe()).listeners[0]!.circuitBreaker,
    ...under('listener.circuitBreaker', circuitBreakerDefaults()),
    'listener.batch.timeout': formatDuration(DEFAULT_BATCH_TIMEOUT),
    ...under('template', {
      exchange: (await returned).exchange,
      routingKey: (await returned).routingKey,
      mandatory: unroutable instanceof UnroutableError,
      persistent: copy.properties.deliveryMode === 2,
      encrypted: String(copy.properties.contentEncoding).includes('aes'),
      timeout: await sendTimeout(create),
      batch: pair.some(({ messageId }) => messageId.includes('.')),
      'batch.size': batchLimitsOf(true)!.size,
      'batch.timeout': formatDuration(batchLimitsOf(true)!.timeout),
      bufferBytes: /send buffer \((\d+) bytes\)/.exec(tooLarge.message)?.[1],
    }),
    ...under('limits', DEFAULT_LIMITS),
    ...under('largeBodies', { above: DEFAULT_ABOVE, timeout: formatDuration(DEFAULT_STORE_TIMEOUT) }),
    'listeners.<id>.stream.from': await streamStart(create),
  };
  const stated = [...documented].flatMap(([option, { fallback }]) => (fallback ? [[option, fallback]] : []));
  expect(Object.fromEntries(stated)).toEqual(
    Object.fromEntries(Object.entries(used).map(([option, value]) => [option, String(value) || '""'])),
  );
});

async function orderScope(create) {
  const rabbit = create();
  await rabbit.listen({ queue: { name: 'ordered' }, orderBy: String }, () => {});
  await rabbit.start();
  return rabbit.health().listeners[0].role === 'active' ? 'queue' : 'process';
}

async function privacyDefaults(create) {
  class Signup {
    @IsInt() age!: number;
  }
  const rabbit = create();
  await rabbit.listen({ queue: { name: 'signups' }, type: Signup }, (signup) => {
    throw Object.assign(new Error('private'), { code: 'isAdmin' in signup ? 'keep' : 'drop' });
  });
  await rabbit.start();
  const { code, message } = await rejection(
    rabbit.template.convertSendAndReceive('', 'signups', { age: 1, isAdmin: true }),
  );
  return { unknownProperties: code, exposeErrors: message === 'private' };
}

async function streamStart(create) {
  const rabbit = create();
  await rabbit.listen({ queue: { name: 'events', type: 'stream' }, stream: {} }, () => {});
  return (await rabbit.describe()).listeners[0].stream.from;
}

/** How long a send waits for a post-processor that never finishes, on a clock that is wound forward. */
async function sendTimeout(create) {
  const { template } = create();
  vi.useFakeTimers();
  try {
    const began = Date.now();
    const failed = rejection(template.convertAndSend('', 'work', 1, () => new Promise(() => {}))).then(() =>
      Date.now(),
    );
    await vi.advanceTimersByTimeAsync(3_600_000);
    return formatDuration(Math.round(((await failed) - began) / 100) * 100);
  } finally {
    vi.useRealTimers();
  }
}

import { Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { context, metrics, propagation, SpanKind, SpanStatusCode, trace } from '@opentelemetry/api';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import * as conventions from '@opentelemetry/semantic-conventions/incubating';
import { RabbitListener, RabbitTemplate } from 'leveret';
import { RabbitModule } from 'leveret/nestjs';
import { openTelemetry } from 'leveret/otel';
import { MessageRecorder } from 'leveret/testing';
import { afterEach, beforeEach, expect, vi } from 'vitest';
import { baseTest as test, eventually, gate, HeldInbox, range, rejection } from '../support/index.js';

class Reader extends MetricReader {
  protected async onShutdown() {}
  protected async onForceFlush() {}
}

const queue = { name: 'work' };
const timeout = '20s';
let exporter: InMemorySpanExporter;

beforeEach(() => {
  exporter = new InMemorySpanExporter();
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
});
afterEach(() => [trace, context, propagation, metrics].forEach((api) => api.disable()));

async function spans(count: number) {
  await eventually(() => expect(exporter.getFinishedSpans()).toHaveLength(count));
  return exporter.getFinishedSpans();
}

/** Each span as the names from its root down, with "!" after one that failed. */
async function paths(count: number) {
  const all = await spans(count);
  const path = (span): string => {
    const parent = all.find((each) => each.spanContext().spanId === span.parentSpanContext?.spanId);
    return `${parent ? `${path(parent)} > ` : ''}${span.name}${span.status.code === SpanStatusCode.ERROR ? '!' : ''}`;
  };
  return all.map(path).sort();
}

const inSpan = (name: string, work) =>
  trace.getTracer('test').startActiveSpan(name, (span) => work().finally(() => span.end()));

const traced = (options) => ({ ...options, plugins: [openTelemetry()] });

test("one trace runs from a delayed send, through a retry, to the handler's own send", async ({ start }) => {
  const queues = [{ name: 'billing', bindings: [{ exchange: 'orders', key: '#' }] }, { name: 'mail' }];
  const rabbit = await start(traced({ exchanges: [{ name: 'orders', type: 'topic' }], queues }));
  let tenant;
  await rabbit.listen({ queue: 'billing', retry: { delay: 20 } }, async (_, { attempt }) => {
    if (attempt === 1) throw new TypeError('not yet');
    tenant = propagation.getActiveBaggage()?.getEntry('tenant')?.value;
    await rabbit.template.convertAndSend('', 'mail', 1);
  });
  const baggage = propagation.setBaggage(context.active(), propagation.createBaggage({ tenant: { value: 'a' } }));
  const { messageId } = await context.with(baggage, () =>
    inSpan('POST', () => rabbit.template.convertAndSend('orders', 'order.7', 1, { delay: 100 })),
  );

  expect(await paths(5)).toEqual([
    'POST',
    'POST > send orders',
    'POST > send orders > process billing',
    'POST > send orders > process billing > send mail',
    'POST > send orders > process billing!',
  ]);
  const all = await spans(5);
  expect(new Set(all.map((span) => span.spanContext().traceId)).size).toBe(1);
  expect(tenant).toBe('a');
  const shared = {
    [conventions.ATTR_MESSAGING_SYSTEM_NAME]: 'rabbitmq',
    [conventions.ATTR_RABBITMQ_DESTINATION_ROUTING_KEY]: 'order.7',
    [conventions.ATTR_MESSAGING_MESSAGE_ID]: messageId,
    [conventions.ATTR_SERVER_ADDRESS]: '127.0.0.1',
  };
  expect(all.find(({ name }) => name === 'send orders')).toMatchObject({
    kind: SpanKind.PRODUCER,
    attributes: { ...shared, [conventions.ATTR_MESSAGING_DESTINATION_NAME]: 'orders:order.7' },
  });
  expect(all.filter(({ kind }) => kind === SpanKind.CONSUMER).map(({ attributes }) => attributes)).toMatchObject([
    { ...shared, [conventions.ATTR_ERROR_TYPE]: 'TypeError', [conventions.ATTR_RABBITMQ_MESSAGE_DELIVERY_TAG]: 1 },
    {
      ...shared,
      'leveret.delivery.attempt': 2,
      [conventions.ATTR_MESSAGING_DESTINATION_NAME]: 'orders:order.7:billing',
    },
  ]);
});

test('a reply belongs to the trace of its request, and so does an error', async ({ start }) => {
  const rabbit = await start(traced({}));
  await rabbit.listen({ queue }, (payload) => payload || Promise.reject(new Error('no')));
  await rabbit.template.convertSendAndReceive('', 'work', 1);
  await rejection(rabbit.template.convertSendAndReceive('', 'work', 0));

  expect(await paths(6)).toEqual([
    'send work',
    'send work > process work',
    'send work > process work > send amq.default',
    'send work!',
    'send work! > process work!',
    'send work! > process work! > send amq.default',
  ]);
});

test('a batch links to each of its messages', async ({ start }) => {
  const rabbit = await start(traced({}));
  await rabbit.listen({ queue, batch: { size: 2, timeout } }, () => {});
  for (const n of [1, 2]) await rabbit.template.convertAndSend('', 'work', n);

  expect(await paths(3)).toEqual(['process work', 'send work', 'send work']);
  const all = await spans(3);
  const batch = all.find(({ kind }) => kind === SpanKind.CONSUMER)!;
  expect(batch.attributes[conventions.ATTR_MESSAGING_BATCH_MESSAGE_COUNT]).toBe(2);
  expect(batch.links.map((link) => link.context.spanId)).toEqual(
    all.filter((span) => span !== batch).map((span) => span.spanContext().spanId),
  );
});

test('a message with a broken context starts a trace, whatever was active at the start', async ({ start }) => {
  const rabbit = await inSpan('boot', () => start(traced({})));
  await rabbit.listen({ queue }, (_, delivery) => delivery.nack());
  const plain = await start();
  await plain.template.convertAndSend('', 'work', 1, {
    headers: { traceparent: 7, baggage: { a: 1 }, tracestate: [1] },
  });

  expect(await paths(2)).toEqual(['boot', 'process work!']);
});

test('a context that a message brings is kept, and so are the interceptors in config', async ({ start }) => {
  const seen: unknown[] = [];
  const interceptor = (_, next) => (seen.push(trace.getActiveSpan()?.isRecording()), next());
  const config = { interceptors: [interceptor], template: { interceptors: [interceptor] } };
  const rabbit = await start({ ...traced({ config }) });
  await rabbit.listen({ queue }, () => {});
  const [traceId, spanId] = ['a'.repeat(32), 'b'.repeat(16)];
  await rabbit.template.convertAndSend('', 'work', 1, { headers: { traceparent: `00-${traceId}-${spanId}-01` } });

  const all = await spans(2);
  expect(all.find(({ kind }) => kind === SpanKind.CLIENT)!.links).toMatchObject([{ context: { traceId, spanId } }]);
  expect(all.find(({ kind }) => kind === SpanKind.CONSUMER)!.parentSpanContext).toMatchObject({ traceId, spanId });
  expect(seen).toEqual([true, true]);
});

test('counts with few attribute values, also if the SDK starts after the application', async ({ start }) => {
  const recorder = new MessageRecorder();
  const rabbit = await start(traced({ interceptors: [recorder.interceptor] }));
  await rabbit.template.convertAndSend('', 'early', 0, { mandatory: false });
  const reader = new Reader();
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  const bindings = [{ exchange: 'amq.topic', key: 'order.*' }];
  await rabbit.listen({ queue: { name: 'work', bindings }, retry: { attempts: 2, delay: 10 } }, () => {
    throw new RangeError('no');
  });
  await rabbit.listen({ queue: { bindings } }, () => {});
  for (const n of [1, 2]) {
    await rabbit.template.convertAndSend('amq.topic', `order.${n}`, n);
    await rejection(rabbit.template.convertAndSend('', `nowhere.${n}`, n));
    await Promise.all([recorder.parked({ timeout }), recorder.handled({ timeout })]);
  }

  const all = (await reader.collect()).resourceMetrics.scopeMetrics[0]!.metrics;
  const series = ({ attributes, value }) =>
    [attributes['messaging.destination.template'], attributes['error.type'], value.count ?? value]
      .filter(Boolean)
      .join(' ');
  const sends = ['amq.default UnroutableError 2', 'amq.topic 2'];
  expect(Object.fromEntries(all.map((each) => [each.descriptor.name, each.dataPoints.map(series).sort()]))).toEqual({
    [conventions.METRIC_MESSAGING_CLIENT_SENT_MESSAGES]: sends,
    [conventions.METRIC_MESSAGING_CLIENT_OPERATION_DURATION]: sends,
    [conventions.METRIC_MESSAGING_CLIENT_CONSUMED_MESSAGES]: ['(temporary) 2', 'work 4'],
    [conventions.METRIC_MESSAGING_PROCESS_DURATION]: ['(temporary) 2', 'work RangeError 4'],
    'leveret.retried.messages': ['work RangeError 2'],
    'leveret.running.messages': ['(temporary)', 'work'],
    'leveret.held.messages': ['(temporary)', 'work'],
    'leveret.paused.listeners': ['(temporary)', 'work'],
    'leveret.unconfirmed.messages': [''],
    'leveret.send_buffer.usage': [''],
    'leveret.parked.messages': ['work RangeError 2'],
    'leveret.returned.messages': ['amq.default 2'],
  });
});

test('works, as does the recorder, on an application that Nest builds', async ({ vhost }) => {
  const reader = new Reader();
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  const recorder = new MessageRecorder();
  class Failing {
    @RabbitListener({ queue, type: Object, retry: false })
    work() {
      throw new Error('no');
    }
  }
  const options = traced({ url: vhost.url, interceptors: [recorder.interceptor] });
  @Module({ imports: [RabbitModule.forRoot(options)], providers: [Failing] })
  class App {}
  const app = await NestFactory.createApplicationContext(App, { logger: false, abortOnError: false });
  try {
    await recorder.parked({ ...(await app.get(RabbitTemplate).convertAndSend('', 'work', 1)), timeout });
  } finally {
    await app.close();
  }

  expect(await paths(2)).toEqual(['send work', 'send work > process work!']);
  const all = (await reader.collect()).resourceMetrics.scopeMetrics[0]!.metrics;
  expect(all.find((each) => each.descriptor.name === 'leveret.parked.messages')!.dataPoints).toMatchObject([
    { value: 1 },
  ]);
});

test('with no SDK, a message gets no header', async ({ start }) => {
  [trace, context, propagation].forEach((api) => api.disable());
  const rabbit = await start(traced({}));
  await rabbit.listen({ queue }, (_, { headers }) => Object.keys(headers));
  expect(await rabbit.template.convertSendAndReceive('', 'work', 1)).toEqual(['x-leveret-deadline']);
});

test('a message that is sent twice is in the trace of each send', async ({ start }) => {
  const rabbit = await start(traced({}));
  await rabbit.listen({ queue }, () => {});
  const message = await rabbit.template.convert(1);
  for (const name of ['a', 'b']) await inSpan(name, () => rabbit.template.send('', 'work', message));
  expect(await paths(6)).toEqual(
    expect.arrayContaining(['a > send work > process work', 'b > send work > process work']),
  );
});

test('running and held messages and the send buffer are observed until the application stops', async ({
  start,
  peer,
}) => {
  const reader = new Reader();
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  const rabbit = await start(traced({}));
  const inbox = new HeldInbox();
  for (const id of ['first', 'second']) await rabbit.listen({ id, queue, prefetch: 3 }, inbox.handler);
  const commit = gate();
  const pointsOf = async (name: string) => {
    const all = (await reader.collect()).resourceMetrics.scopeMetrics.flatMap((scope) => scope.metrics);
    const points = all.filter(({ descriptor }) => descriptor.name === name).flatMap(({ dataPoints }) => dataPoints);
    return points.map(({ value, attributes }) => [attributes['messaging.destination.template'], value]);
  };

  await peer.put('work', ...range(10));
  const sent = rabbit.template.transaction((tx) => tx.convertAndSend('', 'work', 1).then(() => commit.opened));

  await eventually(async () => expect(await pointsOf('leveret.held.messages')).toEqual([['work', 4]]));
  expect(await pointsOf('leveret.running.messages')).toEqual([['work', 2]]);
  expect(await pointsOf('leveret.unconfirmed.messages')).toEqual([[undefined, 1]]);
  expect(await pointsOf('leveret.send_buffer.usage')).toEqual([[undefined, rabbit.stats().sending.bufferedBytes]]);
  commit.open();
  inbox.releaseAll();
  await sent;
  expect(await pointsOf('leveret.paused.listeners')).toEqual([['work', 0]]);
  await rabbit.listener(rabbit.health().listeners[0]!.id).pause();
  expect(await pointsOf('leveret.paused.listeners')).toEqual([['work', 1]]);
  await rabbit.stop();
  const stats = vi.spyOn(rabbit, 'stats');
  await reader.collect();
  expect(stats).not.toHaveBeenCalled();
});

test('a trace runs through a stream, and the span has the offset', async ({ start }) => {
  const rabbit = await start(traced({ queues: [{ name: 'events', type: 'stream' }] }));
  await rabbit.listen({ queue: 'events', stream: { reader: 'totals' } }, () => {});
  await rabbit.template.convertAndSend('', 'events', 1);

  expect(await paths(2)).toEqual(['send events', 'send events > process events']);
  const processed = (await spans(2)).find(({ kind }) => kind === SpanKind.CONSUMER);
  expect(processed!.attributes['leveret.delivery.offset']).toBe(0);
});

test('a partition shows in its span and in a gauge, and the move to it makes no span', async ({ start, peer }) => {
  const reader = new Reader();
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
  const [rabbit, partitions] = [await start(traced({})), []];
  await rabbit.listen({ queue, orderBy: String, partitions: 3 }, (_, { partition }) => void partitions.push(partition));

  await peer.put('work', 'a');

  const [span] = await spans(1);
  expect(span.name).toBe('process work');
  expect(span.attributes[conventions.ATTR_MESSAGING_DESTINATION_PARTITION_ID]).toBe(String(partitions[0]));
  await eventually(async () => {
    const all = (await reader.collect()).resourceMetrics.scopeMetrics[0]!.metrics;
    const owned = all.find((each) => each.descriptor.name === 'leveret.owned.partitions');
    expect(owned!.dataPoints).toMatchObject([{ value: 3 }]);
  });
});

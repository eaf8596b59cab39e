import { context, metrics, propagation, trace } from '@opentelemetry/api';
import { MeterProvider, MetricReader } from '@opentelemetry/sdk-metrics';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { openTelemetry } from 'leveret/otel';
import { afterAll, beforeAll, expect } from 'vitest';
import { eventually } from '../support/index.js';
import { becomes, on } from './database-tests.js';
import { Sagas } from 'leveret/sagas';
import { addOrder, Order, Paid, Placed, topology } from '../sagas/support.js';

class Reader extends MetricReader {
  protected async onShutdown() {}
  protected async onForceFlush() {}
}

const test = on('PostgreSQL');
const [exporter, reader] = [new InMemorySpanExporter(), new Reader()];

beforeAll(() => {
  new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
  metrics.setGlobalMeterProvider(new MeterProvider({ readers: [reader] }));
});
afterAll(() => [trace, context, propagation, metrics].forEach((api) => api.disable()));

const inSpan = (name: string, work) =>
  trace.getTracer('test').startActiveSpan(name, (span) => work().finally(() => span.end()));
const spanNamed = (name: string) =>
  eventually(() => exporter.getFinishedSpans().find((span) => span.name === name) ?? expect.unreachable(name));
const traceOf = (span) => span.spanContext().traceId;

async function begin(create, open, queue: string) {
  const rabbit = create({ plugins: [openTelemetry()] });
  const { outbox } = open(rabbit);
  rabbit.use(outbox.relayPlugin());
  await rabbit.listen({ queue: { name: queue } }, () => {});
  await inSpan('boot', () => rabbit.start());
  return outbox;
}

test('one trace runs from the request that wrote the row to the handler', async ({ create, open, db }) => {
  const outbox = await begin(create, open, 'billing');
  await inSpan('POST /orders', () => db.transaction((tx) => outbox.convertAndSend(tx, '', 'billing', 1)));

  const [request, created, sent, handled] = await Promise.all(
    ['POST /orders', 'create billing', 'send billing', 'process billing'].map(spanNamed),
  );
  expect(created.parentSpanContext).toMatchObject(request.spanContext());
  for (const span of [sent, handled]) expect(span.parentSpanContext.spanId).toBe(created.spanContext().spanId);
});

test('a firing has a trace of its own, with a link to the one that scheduled it', async ({ create, open, db }) => {
  const outbox = await begin(create, open, 'timeouts');
  await inSpan('POST /carts', async () => {
    const message = await outbox.prepare('', 'timeouts', 1);
    await db.transaction((tx) => outbox.schedule(tx, 'a', message, { after: 0 }));
  });

  const [request, sent, handled] = await Promise.all(
    ['POST /carts', 'send timeouts', 'process timeouts'].map(spanNamed),
  );
  expect(sent.parentSpanContext).toBeUndefined();
  expect(traceOf(handled)).toBe(traceOf(sent));
  for (const span of [sent, handled])
    expect(span.links.map((link) => link.context.traceId)).toContain(traceOf(request));
});

test('the backlog, its age and the overdue schedules are metrics while a relay runs', async ({ start, open, db }) => {
  const store = db.newStore({ prefix: 'measured' });
  await store.migrate();
  const { commit, schedule, relay } = open(await start({ plugins: [openTelemetry()] }), store);
  for (const n of [1, 2, 3]) await commit('', 'nobody', n, { orderingKey: 'a' });
  await schedule('torn', 1, { after: 0 });
  await schedule('later', 1, { after: '1h' });
  await db.exec(
    "UPDATE measured_outbox SET added_at = added_at - 3600000; UPDATE measured_schedule SET properties = '{'",
  );
  const running = await relay({ retry: false });
  const gauges = async () =>
    Object.fromEntries(
      (await reader.collect()).resourceMetrics.scopeMetrics[0].metrics.flatMap(({ descriptor, dataPoints }) =>
        dataPoints
          .filter(({ attributes }) => attributes['db.collection.name'] === 'measured_outbox')
          .map(({ value }) => [descriptor.name, descriptor.unit === 's' ? Math.floor(value / 3600) : value]),
      ),
    );

  await becomes(gauges, {
    'leveret.outbox.pending.messages': 2,
    'leveret.outbox.failed.messages': 1,
    'leveret.outbox.oldest.age': 1,
    'leveret.outbox.overdue.schedules': 1,
  });
  await running.stop();
});

test("a saga's step continues the trace of its own message, also of one that was held", async ({ create, open }) => {
  const rabbit = create({ plugins: [openTelemetry()], ...topology });
  const { outbox } = open(rabbit);
  const sagas = new Sagas(outbox);
  addOrder(sagas);
  await rabbit.use(outbox.relayPlugin()).use(sagas).start();

  await inSpan('pay', () => rabbit.template.publish(Paid, { orderId: '1' }));
  await becomes(async () => (await sagas.get(Order, 1))?.status, 'waiting');
  await inSpan('place', () => rabbit.template.publish(Placed, { id: '1' }));

  const traceOfSend = (key: string) =>
    eventually(() =>
      traceOf(
        exporter
          .getFinishedSpans()
          .find(({ name, attributes }) => name.startsWith('send') && Object.values(attributes).includes(key)),
      ),
    );
  expect(await traceOfSend('do.charge')).toBe(traceOf(await spanNamed('place')));
  expect(await traceOfSend('do.ship')).toBe(traceOf(await spanNamed('pay')));
});

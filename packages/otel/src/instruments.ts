import { type MeterProvider, metrics, trace } from '@opentelemetry/api';
import { addGauges } from './gauges.js';
import { addOutboxGauges } from './outbox-gauges.js';

const SCOPE = 'leveret';
const SCHEMA = { schemaUrl: 'https://opentelemetry.io/schemas/1.45.0' };
const SECONDS = [0.005, 0.01, 0.025, 0.05, 0.075, 0.1, 0.25, 0.5, 0.75, 1, 2.5, 5, 7.5, 10];

const byProvider = new WeakMap<MeterProvider, ReturnType<typeof create>>();

export function tracer() {
  return trace.getTracerProvider().getTracer(SCOPE, undefined, SCHEMA);
}

/** Looked up at each use, since an instrument that is created before the SDK has started never reports. */
export function instruments() {
  const provider = metrics.getMeterProvider();
  if (!byProvider.has(provider)) byProvider.set(provider, create(provider));
  return byProvider.get(provider)!;
}

function create(provider: MeterProvider) {
  const meter = provider.getMeter(SCOPE, undefined, SCHEMA);
  addGauges(meter);
  addOutboxGauges(meter);
  const counter = (name: string, description: string) => meter.createCounter(name, { description, unit: '{message}' });
  const histogram = (name: string, description: string) =>
    meter.createHistogram(name, { description, unit: 's', advice: { explicitBucketBoundaries: SECONDS } });
  return {
    sent: counter(
      'messaging.client.sent.messages',
      'Messages that were sent to the broker, whether or not it accepted them.',
    ),
    sendDuration: histogram('messaging.client.operation.duration', 'The time from a send to its confirm or reply.'),
    consumed: counter(
      'messaging.client.consumed.messages',
      'Messages delivered to a listener, counted once for each attempt.',
    ),
    processDuration: histogram(
      'messaging.process.duration',
      'The time that a listener took to process a message or a batch.',
    ),
    retried: counter('leveret.retried.messages', 'Failed messages that will be retried.'),
    parked: counter('leveret.parked.messages', 'Failed messages that were moved to a parking queue.'),
    returned: counter('leveret.returned.messages', 'Sent messages that reached no queue.'),
  };
}

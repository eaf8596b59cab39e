import type { Attributes, BatchObservableResult, Meter, Observable } from '@opentelemetry/api';
import type { RabbitApplication } from 'leveret';
import type { Dimensions } from './attributes.js';

/** The applications that are connected, or were and have not been stopped. */
export const observed = new Map<RabbitApplication, Dimensions>();

/** Reads `stats()` at each collection, so that a message costs nothing. */
export function addGauges(meter: Meter): void {
  const gauge = (name: string, description: string, unit = '{message}') =>
    meter.createObservableUpDownCounter(name, { description, unit });
  const running = gauge('leveret.running.messages', 'Messages that a handler or a recoverer is working on.');
  const held = gauge(
    'leveret.held.messages',
    'Unsettled messages that a listener holds, apart from those that are running.',
  );
  const paused = gauge(
    'leveret.paused.listeners',
    'Listeners that are paused, by pause() or by their circuit breaker.',
    '{listener}',
  );
  const owned = gauge(
    'leveret.owned.partitions',
    'Partitions that a listener consumes in this process.',
    '{partition}',
  );
  const unconfirmed = gauge('leveret.unconfirmed.messages', 'Sends that the broker has not confirmed yet.');
  const buffered = gauge('leveret.send_buffer.usage', 'Bytes of the send buffer that unconfirmed sends use.', 'By');

  function* readings(): Iterable<Reading> {
    for (const [rabbit, dimensions] of observed) {
      const { sending, listeners } = rabbit.stats();
      const health = rabbit.health().listeners;
      yield [unconfirmed, sending.inFlight, dimensions.ofApplication];
      yield [buffered, sending.bufferedBytes, dimensions.ofApplication];
      for (const [index, listener] of listeners.entries()) {
        const { queues, paused: pause, partitions } = health[index]!;
        const attributes = dimensions.ofQueues(queues);
        yield [paused, pause ? 1 : 0, attributes];
        yield [running, listener.running, attributes];
        yield [held, listener.held, attributes];
        if (partitions) yield [owned, partitions.length, attributes];
      }
    }
  }
  meter.addBatchObservableCallback(
    (result) => observeSums(result, readings()),
    [running, held, owned, paused, unconfirmed, buffered],
  );
}

type Reading = [instrument: Observable, value: number, attributes: Attributes];

/** Listeners can share their attributes, and of two such observations only the last would count. */
function observeSums(result: BatchObservableResult, readings: Iterable<Reading>): void {
  const sums = new Map<Observable, Map<string, number>>();
  for (const [instrument, value, attributes] of readings) {
    const byAttributes = sums.get(instrument) ?? new Map<string, number>();
    const key = JSON.stringify(attributes);
    sums.set(instrument, byAttributes.set(key, (byAttributes.get(key) ?? 0) + value));
  }
  for (const [instrument, byAttributes] of sums)
    for (const [key, sum] of byAttributes) result.observe(instrument, sum, JSON.parse(key) as Attributes);
}

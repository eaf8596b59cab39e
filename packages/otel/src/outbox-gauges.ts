import type { Attributes, Meter } from '@opentelemetry/api';
import type { RelayEvent } from 'leveret';

const relays = new Map<RelayEvent, Attributes>();

export function observeRelay(relay: RelayEvent, attributes: Attributes): void {
  relays.set(relay, { ...attributes, 'db.collection.name': relay.table });
  relay.stopped.addEventListener('abort', () => relays.delete(relay), { once: true });
}

/** Asks the database at each collection. They are gauges, since every relay of an outbox reports the same rows. */
export function addOutboxGauges(meter: Meter): void {
  const gauge = (name: string, description: string, unit = '{message}') =>
    meter.createObservableGauge(`leveret.outbox.${name}`, { description, unit });
  const pending = gauge('pending.messages', 'Messages in the outbox that are still to be sent.');
  const failed = gauge('failed.messages', 'Messages in the outbox that are marked as failed.');
  const age = gauge('oldest.age', 'How long the oldest pending message has waited, or 0 if there is none.', 's');
  const overdue = gauge('overdue.schedules', 'Schedules that are due and have not fired.', '{schedule}');
  meter.addBatchObservableCallback(
    async (result) => {
      // The relay reports a database that is down.
      await Promise.allSettled(
        Array.from(relays, async ([relay, attributes]) => {
          const stats = await relay.stats();
          result.observe(pending, stats.pending, attributes);
          result.observe(failed, stats.failed, attributes);
          result.observe(age, (stats.oldestAge ?? 0) / 1000, attributes);
          result.observe(overdue, await relay.overdueSchedules(), attributes);
        }),
      );
    },
    [pending, failed, age, overdue],
  );
}

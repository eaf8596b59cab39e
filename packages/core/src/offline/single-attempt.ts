import { Consumer } from '../listener/consuming/consumer';
import { Engine } from '../listener/consuming/engine';
import type { ListenerContext } from '../listener/consuming/listener-context';
import type { ListenerSettings } from '../listener/options/listener-settings';
import type { Circuit } from '../listener/scheduling/circuit';
import type { Kept } from '../listener/settling/call';
import type { Envelope } from '../listener/settling/envelope';
import type { SettledEvent, SettledStatus } from '../listener/settling/listener-events';
import type { QueuePlan } from '../listener/settling/queue-plan';
import type { ReceivedDelivery } from '../listener/settling/received-delivery';
import { trackCallers, Workload } from '../listener/settling/workload';
import { LONGEST_TIMER } from '../support/duration';
import { until } from '../support/waiting';

export interface AttemptSetup {
  readonly settings: ListenerSettings;
  readonly plan: QueuePlan;
  readonly context: ListenerContext;
  readonly circuit: Circuit | undefined;
  /** What the circuit breaker knows of each payload, since each delivery of it is a new message. */
  readonly kept: Map<string, Kept | undefined>;
}

export type AttemptOutcome = Pick<SettledEvent, 'result' | 'error' | 'delay'> & {
  readonly status: SettledStatus | 'open';
};

/** Runs a listener on a queue that holds `count` messages, until each of them has had one attempt. */
export async function attemptOnce(setup: AttemptSetup, from: string, count: number): Promise<AttemptOutcome[]> {
  const { plan, context, circuit, kept } = setup;
  const batch = setup.settings.batch && { size: count, timeout: LONGEST_TIMER };
  const settings = { ...setup.settings, batch, prefetch: count, rateLimit: undefined };
  const workload = new Workload(context.clock);
  const { changes } = workload;
  const outcomes = new Map<unknown, AttemptOutcome>();
  const events: ListenerContext['events'] = {
    isHeard: () => true,
    emit(name, event) {
      context.events.emit(name, event);
      if (name !== 'settled') return;
      const { listenerId: _, delivery, ...outcome } = event as SettledEvent;
      outcomes.set(delivery, outcome);
      // A pause keeps a local retry from starting.
      workload.isPaused = true;
      changes.notify();
    },
  };
  const engine = new Engine(settings, { ...context, events }, circuit);
  const envelopes: Envelope[] = [];
  const receive = (envelope: Envelope) => envelopes.push(envelope) === count && changes.notify();
  const consumer = await Consumer.open(context.topology.link!, { settings, plan, from, workload, receive });
  await until(() => envelopes.length >= count, [changes]);

  const stopTracking = trackCallers();
  // The test may have moved the clock and run no timer.
  circuit?.update();
  const deliveries = envelopes.slice(0, count).map((envelope) => {
    const delivery = engine.settler.admit(envelope) ?? (envelope.delivery as ReceivedDelivery);
    if (count === 1) delivery.kept = kept.get(bodyOf(envelope));
    if (delivery.state === 'open') engine.scheduler.add(delivery);
    return delivery;
  });
  const isOpen = ({ stage, state }: ReceivedDelivery) => stage === 'returned' && state === 'open';
  const isHeld = ({ stage, state }: ReceivedDelivery) =>
    stage === 'waiting' && state === 'open' && engine.scheduler.isHoldingBack;
  while (engine.scheduler.isBusy) await new Promise<void>((resolve) => context.clock.soon(resolve));
  await until(() => deliveries.every((each) => outcomes.has(each) || isOpen(each) || isHeld(each)), [changes]);
  workload.isPaused = true;
  stopTracking();

  const results = deliveries.map((delivery): AttemptOutcome => {
    if (isHeld(delivery)) return { status: 'requeued', error: circuit!.refusal };
    const { envelope, result } = delivery;
    kept.set(
      bodyOf(envelope),
      envelope.delivery === delivery ? undefined : (envelope.delivery as ReceivedDelivery).kept,
    );
    return outcomes.get(delivery) ?? { status: 'open', result };
  });
  // A test may settle an open message later.
  const open = deliveries.filter(isOpen);
  void until(() => open.every((each) => outcomes.has(each)), [changes]).then(() => consumer.close());
  return results;
}

function bodyOf({ wire }: Envelope): string {
  return wire.content.toString('base64');
}

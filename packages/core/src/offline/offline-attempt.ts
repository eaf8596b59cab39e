import { Pipeline, type PipelineContext } from '../listener/handling/pipeline';
import { Replier, type ReplyContext } from '../listener/handling/replier';
import type { ListenerSettings } from '../listener/options/listener-settings';
import { Worker } from '../listener/scheduling/worker';
import type { Copies } from '../listener/settling/copier';
import { type DeliverySource, Envelope } from '../listener/settling/envelope';
import type { SettledEvent, SettledStatus } from '../listener/settling/listener-events';
import type { QueuePlan } from '../listener/settling/queue-plan';
import { ReceivedDelivery } from '../listener/settling/received-delivery';
import type { ReportingContext } from '../listener/settling/reporter';
import { Settler } from '../listener/settling/settler';
import { trackCallers, Workload } from '../listener/settling/workload';
import type { Delivery } from '../message/delivery';
import type { WireMessage } from '../message/wire';
import { Changes, ignore, settled, until } from '../support/waiting';
import type { OfflineCircuit } from './offline-circuit';

export interface OfflineListener {
  readonly settings: ListenerSettings;
  readonly plan: QueuePlan;
  readonly context: PipelineContext & ReplyContext & ReportingContext;
  readonly breaker: OfflineCircuit | undefined;
  /** By `pause()`. */
  readonly isPaused: boolean;
}

export type OfflineOutcome = Pick<SettledEvent, 'result' | 'error' | 'delay'> & {
  readonly status: SettledStatus | 'open';
};

/** Runs one attempt at a message or a batch, through the pipeline and the settler that a broker's messages meet. */
export async function attemptOffline(
  { settings, plan, context, breaker, isPaused }: OfflineListener,
  wires: readonly WireMessage[],
  attempt: number,
): Promise<OfflineOutcome[]> {
  const changes = new Changes();
  const outcomes = new Map<Delivery, OfflineOutcome>();
  const events: ReportingContext['events'] = {
    isHeard: () => true,
    emit(name, event) {
      context.events.emit(name, event);
      if (name !== 'settled') return;
      const { listenerId: _listenerId, delivery, ...outcome } = event as SettledEvent;
      outcomes.set(delivery, outcome);
      changes.notify();
    },
  };
  const source = new OfflineSource(settings, plan, wires);
  const settler = new Settler(settings, { ...context, events }, source, ignore);
  const pipeline = new Pipeline(settings, context, new Replier(settings, context));
  const worker = new Worker(settings, { pipeline, settler, circuit: breaker?.circuit });
  const deliveries = [...source.unsettled].map((envelope) => new ReceivedDelivery(envelope, attempt, settler));
  if (isPaused) return deliveries.map(() => ({ status: 'requeued' }));
  if (breaker && !breaker.admits(deliveries)) {
    const error = breaker.circuit.refusal;
    if (deliveries[0]!.envelope.deadline === undefined) return deliveries.map(() => ({ status: 'requeued', error }));
    for (const delivery of deliveries) settler.refuse(delivery, error);
  } else {
    const job = { deliveries, workload: source.workload, calledStop: false, startedAt: performance.now() };
    const stopTracking = trackCallers();
    // A timeout ends the attempt, though its handler may never return.
    await settled(new Promise((done) => worker.run(job, done)), {
      signal: deliveries[0]!.signal,
    });
    stopTracking();
    breaker?.note(deliveries);
  }
  await until(() => deliveries.every((each) => each.state === 'open' || outcomes.has(each)), [changes]);
  return deliveries.map((delivery) => {
    const outcome = outcomes.get(delivery) ?? { status: 'open' };
    return outcome.status === 'handled' || outcome.status === 'open'
      ? { ...outcome, result: delivery.result }
      : outcome;
  });
}

/** Replaces the consumer and the broker behind it: it accepts every ack and every copy immediately. */
class OfflineSource implements DeliverySource, Copies {
  readonly queue: string;
  readonly plan: QueuePlan;
  readonly acknowledgeMode: DeliverySource['acknowledgeMode'];
  readonly unsettled: Set<Envelope>;
  readonly workload = new Workload();
  readonly isVoid = false;
  readonly signal = new AbortController().signal;
  // As while a listener stops, a local retry is announced and not waited for.
  readonly isWanted = false;
  readonly lostAt = Infinity;
  readonly hasTimedOut = false;
  readonly unwanted = AbortSignal.abort();

  constructor({ acknowledgeMode }: ListenerSettings, plan: QueuePlan, wires: readonly WireMessage[]) {
    this.queue = plan.name;
    this.plan = plan;
    this.acknowledgeMode = acknowledgeMode;
    this.unsettled = new Set(wires.map((wire) => new Envelope(wire, this)));
  }

  readonly ack = (envelope: Envelope): void => void this.unsettled.delete(envelope);
  readonly nack = this.ack;
  readonly abandon = this.ack;
  readonly retry = async ({ envelope }: ReceivedDelivery): Promise<boolean> => this.unsettled.delete(envelope);
  readonly postpone = this.retry;
  readonly renew = async (envelope: Envelope): Promise<boolean> => this.unsettled.delete(envelope);
  readonly holds = (envelope: Envelope): boolean => this.unsettled.has(envelope);
  readonly park = this.retry;
  readonly deadLetter = this.retry;

  whenWritten(callback: (isWritten: boolean) => void): void {
    // Not a timer, which a test may have faked.
    void Promise.resolve(true).then(callback);
  }

  async sync(): Promise<void> {}
}

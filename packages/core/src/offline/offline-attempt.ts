import {
  Changes,
  type Consumer,
  Envelope,
  HeaderNames,
  type ListenerContext,
  type ListenerSettings,
  type Outgoing,
  Pipeline,
  type QueuePlan,
  ReceivedDelivery,
  Replier,
  settled,
  Settler,
  until,
  type WireMessage,
  Worker,
  Workload,
} from '#internal';
import type { Recoverer } from 'leveret';
import type { Outcome } from './harness-types.js';

export interface Listener {
  readonly settings: ListenerSettings;
  /** Made for this attempt alone. */
  readonly plan: QueuePlan;
  readonly context: ListenerContext;
}

/** Runs one attempt at a message or a batch, through the pipeline and the settler that a broker's messages meet. */
export async function attempt(listener: Listener, wires: readonly WireMessage[], number: number): Promise<Outcome[]> {
  const { settings, context, plan } = listener;
  const changes = new Changes();
  const errors = new Map<Envelope, unknown>();
  const outcomes = new Map<Envelope, Outcome>();
  const copies = new Map<Buffer, Outgoing>();
  const end = (envelope: Envelope, status: Outcome['status'], more?: Pick<Outcome, 'delay'>) => {
    outcomes.set(envelope, { status, ...(errors.has(envelope) && { error: errors.get(envelope) }), ...more });
    changes.notify();
  };

  const recovered = new Set<Envelope>();
  const { recoverer } = plan;
  if (typeof recoverer === 'function') {
    const watched: Recoverer = async (error, delivery) => {
      const reply = await recoverer(error, delivery);
      recovered.add((delivery as ReceivedDelivery).envelope);
      return reply;
    };
    Object.assign(plan, { recoverer: watched });
  }
  const statusWithNoCopy = (envelope: Envelope) => {
    if (recovered.has(envelope)) return 'recovered';
    return envelope.deadline === undefined ? 'dropped' : 'answered';
  };

  const ack = (envelope: Envelope) => {
    const copy = copies.get(envelope.wire.content);
    if (!errors.has(envelope)) end(envelope, 'handled');
    else if (!copy) end(envelope, statusWithNoCopy(envelope));
    // A retry and a parking end with their events.
    else if (plan.recoverer === 'dead-letter' && copy.properties.headers?.[HeaderNames.retryExchange] === undefined)
      end(envelope, 'dead-lettered');
  };
  const workload = new Workload();
  const consumer = {
    queue: plan.name,
    plan,
    workload,
    acknowledgeMode: settings.acknowledgeMode,
    isVoid: false,
    signal: new AbortController().signal,
    // As while a listener stops, a local retry is announced and not waited for.
    isWanted: false,
    unwanted: AbortSignal.abort(),
    get unsettled() {
      return envelopes.filter((envelope) => !outcomes.has(envelope));
    },
    ack,
    nack: (envelope, requeue) => end(envelope, requeue ? 'requeued' : 'rejected'),
  } satisfies Partial<Consumer>;
  const envelopes: Envelope[] = wires.map((wire) => new Envelope(wire, consumer as unknown as Consumer));

  const offline = {
    ...context,
    topology: { add: async () => {} },
    delays: { route: async (copy: Outgoing) => copy },
    copies: { publish: async (copy: Outgoing) => void copies.set(copy.body, copy) },
    events: {
      emit(name: 'retry' | 'parked', event: { delivery: ReceivedDelivery; delay?: number }) {
        context.events.emit(name, event as never);
        if (name === 'retry') end(event.delivery.envelope, 'retried', { delay: event.delay });
        if (name === 'parked') end(event.delivery.envelope, 'parked');
      },
    },
  } as unknown as ListenerContext;
  const settler = new (class extends Settler {
    override fail(delivery: ReceivedDelivery, error: unknown): void {
      if (!delivery.isSettled) errors.set(delivery.envelope, error);
      super.fail(delivery, error);
    }

    override nack(delivery: ReceivedDelivery, requeue: boolean, multiple: boolean): void {
      const wasOpen = !delivery.isSettled;
      super.nack(delivery, requeue, multiple);
      // The pause before a repeated requeue is not waited for either.
      if (wasOpen && !errors.has(delivery.envelope)) end(delivery.envelope, 'requeued');
    }
  })(settings, offline, () => {});

  let result: unknown;
  const pipeline = new (class extends Pipeline {
    override async run(deliveries: readonly ReceivedDelivery[]): Promise<unknown> {
      return (result = await super.run(deliveries));
    }
  })(settings, context, new Replier(settings, context));
  const deliveries = envelopes.map((envelope) => new ReceivedDelivery(envelope, number, settler));
  const job = { deliveries, workload, calledStop: false };
  // A timeout ends the attempt, though its handler may never return.
  await settled(new Promise((done) => new Worker(settings, pipeline, settler, undefined).run(job, done)), {
    signal: deliveries[0]!.signal,
  });
  await until(() => deliveries.every(({ isSettled, envelope }) => !isSettled || outcomes.has(envelope)), [changes]);
  return envelopes.map((envelope) => {
    const outcome: Outcome = outcomes.get(envelope) ?? { status: 'open' };
    return outcome.status === 'handled' || outcome.status === 'open' ? { ...outcome, result } : outcome;
  });
}

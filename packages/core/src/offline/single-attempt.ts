import { Engine } from '../listener/container/engine';
import type { ListenerContext } from '../listener/container/listener-context';
import type { ListenerSettings } from '../listener/options/listener-settings';
import type { QueuePlan } from '../listener/plans/queue-plan';
import type { Circuit } from '../listener/scheduling/circuit';
import type { SettledEvent, SettledStatus } from '../listener/settling/listener-events';
import { Consumer } from '../listener/sources/queue/consumer';
import type { HeldMessage } from '../listener/state/held-message';
import type { Evidence } from '../listener/state/history';
import { RunState, trackCallers } from '../listener/state/run-state';
import { LONGEST_TIMER } from '../support/duration';
import { until } from '../support/waiting';

export interface AttemptSetup {
  readonly settings: ListenerSettings;
  readonly plan: QueuePlan;
  readonly context: ListenerContext;
  readonly circuit: Circuit | undefined;
  /** What the circuit breaker knows of each payload that it has kept, since each delivery of it is a new message. */
  readonly kept: Map<string, Evidence | undefined>;
}

export type AttemptOutcome = Pick<SettledEvent, 'result' | 'error' | 'delay'> & {
  readonly status: SettledStatus | 'open';
};

/** A run in which only these messages start, so that no local retry does. */
class OneAttemptEach extends RunState {
  readonly #toStart: ReadonlySet<HeldMessage>;

  constructor(toStart: ReadonlySet<HeldMessage>, ...parts: ConstructorParameters<typeof RunState>) {
    super(...parts);
    this.#toStart = toStart;
  }

  override mayStart(message: HeldMessage): boolean {
    return this.#toStart.has(message);
  }
}

/** Runs a listener on a queue that holds `count` messages, until each of them has had one attempt. */
export async function attemptOnce(setup: AttemptSetup, from: string, count: number): Promise<AttemptOutcome[]> {
  const { plan, context, circuit, kept } = setup;
  const batch = setup.settings.batch && { size: count, timeout: LONGEST_TIMER };
  const settings = { ...setup.settings, batch, prefetch: count, rateLimit: undefined };
  const outcomes = new Map<unknown, AttemptOutcome>();
  const events: ListenerContext['events'] = {
    isHeard: () => true,
    emit(name, event) {
      context.events.emit(name, event);
      if (name !== 'settled') return;
      const { listenerId: _, delivery, ...outcome } = event as SettledEvent;
      outcomes.set(delivery, outcome);
      run.progress.notify();
    },
  };
  const engine = new Engine(settings, { ...context, events }, circuit);
  const messages: HeldMessage[] = [];
  const toStart = new Set<HeldMessage>();
  const run: RunState = new OneAttemptEach(toStart, context.clock, {
    settler: engine.settler,
    arrived: (message) => messages.push(message) === count && run.progress.notify(),
    moved(message, earlier) {
      if (message.state.is === 'running') toStart.delete(message);
      engine.moved(message, earlier);
    },
  });
  const consumer = await Consumer.open(context.topology.link!, { settings, plan, from, run });
  await until(() => messages.length >= count, [run.progress]);

  const stopTracking = trackCallers();
  const attempts = messages.slice(0, count).map((message) => {
    const { attempt } = message;
    toStart.add(message);
    message.note({ evidence: kept.get(bodyOf(message)) });
    engine.arrived(message);
    return attempt;
  });
  const isOpen = ({ held }: (typeof attempts)[number]) => held.state.is === 'open';
  const isHeld = ({ held }: (typeof attempts)[number]) =>
    toStart.has(held) && held.state.is === 'waiting' && !!circuit?.isOpen;
  await until(() => attempts.every((each) => outcomes.has(each) || isOpen(each) || isHeld(each)), [run.progress]);
  stopTracking();

  const results = attempts.map((attempt): AttemptOutcome => {
    if (isHeld(attempt)) return { status: 'requeued', error: circuit!.refusal };
    kept.set(bodyOf(attempt.held), attempt.held.history.suspect && attempt.held.history.evidence);
    return outcomes.get(attempt) ?? { status: 'open', result: attempt.result };
  });
  // A test may settle an open message later.
  const open = attempts.filter(isOpen);
  void until(() => open.every((each) => outcomes.has(each)), [run.progress]).then(() => consumer.close());
  return results;
}

function bodyOf({ wire }: HeldMessage): string {
  return wire.content.toString('base64');
}

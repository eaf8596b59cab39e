import { CLOSING_GRACE, type Link } from '../../connection/link';
import type { Work } from '../../support/clock';
import { formatDuration, MINUTE, SECOND } from '../../support/duration';
import { quote } from '../../support/text';
import { settled, until } from '../../support/waiting';
import type { ListenerSettings } from '../options/listener-settings';
import type { QueuePlan } from '../plans/queue-plan';
import { factsOf } from '../settling/reporter';
import type { BaseWindow } from '../sources/base-window';
import { Predecessor } from '../sources/queue/predecessor';
import { QueueSource } from '../sources/queue/queue-source';
import type { Source, SourceSetup } from '../sources/source';
import { StreamSource } from '../sources/stream/stream-source';
import type { Call, HeldMessage } from '../state/held-message';
import { currentCall, RunState, trackCallers } from '../state/run-state';
import { Drain, PATIENCE_FOR_ACKS } from './drain';
import type { Engine, RunEngine } from './engine';
import type { ListenerContext } from './listener-context';
import { Returner } from './returner';
import { SlowBatches } from './slow-batches';
import { expectPartitions } from '../sources/partitions/layout';

/** The parts of a listener that outlast its runs. */
export interface RunHost {
  readonly settings: ListenerSettings;
  readonly context: ListenerContext;
  readonly engine: Engine;
  readonly consumed: Set<string>;
  /** By queue. */
  readonly predecessors: Map<string, Predecessor>;
}

type AnyHost = Omit<RunHost, 'engine'> & { readonly engine: RunEngine };

/** How long a hand-over spends on messages that have been delivered before. */
const TIME_TO_FINISH = 3 * SECOND;

/** What a container needs of the run on one of its queues. */
export interface ListenerRun extends Omit<QueueRun, 'handOver'> {
  /** There if the queue is partitioned: the partitions of this process. */
  readonly partitions?: readonly number[];
}

/** A listener on one of its queues or partitions, from a start to the end of the following stop. */
export class QueueRun {
  readonly plan: QueuePlan;
  readonly #host: AnyHost;
  readonly #state: RunState;
  readonly #sources: readonly Source[];
  readonly #returner: Returner;
  readonly #halfway = new AbortController();
  readonly #outOfTime = new AbortController();
  readonly #warned = new WeakSet<HeldMessage>();
  readonly #cleanUps = [trackCallers()];
  #stopped: Promise<void> | undefined;

  constructor(
    plan: QueuePlan,
    host: AnyHost,
    makeSources = (setup: SourceSetup) => sourcesOf(setup, host.predecessors),
  ) {
    const { engine, context } = host;
    this.plan = plan;
    this.#host = host;
    const run = (this.#state = new RunState(context.clock, engine));
    this.#sources = makeSources({ ...host, plan, run });
    const { wake } = (this.#returner = new Returner(run, engine, this.#sources));
    const slowBatches = new SlowBatches(run, engine.settler, this.#sources);
    run.batches.subscribe(() => slowBatches.watch());
    for (const { changes } of [run, ...this.#sources]) changes.subscribe(wake);
    run.progress.subscribe(wake);
    if (engine.circuit) this.#cleanUps.push(engine.circuit.changes.subscribe(wake));
  }

  /** Why it is not receiving. */
  get problem(): string | undefined {
    return this.#sources.find((source) => source.problem)?.problem;
  }

  get role(): Source['role'] {
    return this.#sources[0]!.role;
  }

  get windows(): BaseWindow[] {
    return this.#sources.flatMap(({ windows }) => windows);
  }

  /** How many messages it has in hand. */
  get load(): { running: number; held: number } {
    const running = new Set([...this.#state.calls].flatMap(({ attempts }) => attempts.map(({ held }) => held)));
    return {
      running: running.size,
      held: this.#state.held - [...running].filter(({ isFinished }) => !isFinished).length,
    };
  }

  /** What it is doing, and can finish without time passing. */
  get work(): Work[] {
    const { id, timeout } = this.#host.settings;
    const listener = `the listener ${quote(id)}`;
    const handlers = [...this.#state.calls].flatMap((call) => {
      const running = call.attempts.find(({ abortedAt }) => abortedAt === Infinity);
      const handler = { call, hasTimeout: timeout !== undefined && !call.isRecovery };
      return running ? [{ what: `${listener} is handling ${running.label}`, handler }] : [];
    });
    const checks = this.windows
      .flatMap(({ messages }) => [...messages].filter(({ state }) => state.is === 'checking'))
      .map(({ attempt }) => ({
        what: `${listener} is waiting for its check`,
        handler: { call: attempt, hasTimeout: true },
      }));
    const other =
      (this.#state.copies > 0 && 'is moving a failed message') ||
      (this.#returner.isBusy && 'is returning messages') ||
      (!this.#stopped && this.#sources.some((source) => source.isBetweenConsumers) && 'is resubscribing') ||
      (!this.#stopped && this.problem && `is not ready. ${this.problem}`);
    return [...handlers, ...checks, ...(other ? [{ what: `${listener} ${other}` }] : [])];
  }

  get stopping(): AbortSignal {
    return this.#state.stopping;
  }

  /** Whether the caller is one of this run's handlers. */
  get isCaller(): boolean {
    const call = currentCall.getStore();
    return !!call && this.#state.calls.has(call);
  }

  async start(): Promise<void> {
    await Promise.all(this.#sources.map((source) => source.start()));
    if (this.plan.acknowledgeMode === 'none' || this.#stopped) return;
    const watch = setInterval(() => this.#warnOfOldMessages(), MINUTE).unref();
    this.#cleanUps.push(() => clearInterval(watch));
  }

  /** No handler starts from now on. It resolves once the running ones are done, and what may go back has gone. */
  async pause(): Promise<void> {
    const run = this.#state;
    const caller = this.isCaller ? currentCall.getStore() : undefined;
    // Two handlers that both pause the listener would wait for each other.
    if (caller) caller.calledStop = true;
    run.setPaused(true);
    const isByHandler = !!currentCall.getStore();
    const isAwaited = ({ calledStop }: Call) => !(isByHandler && calledStop);
    const isQuiet = () => !run.isPaused || ![...run.calls].some(isAwaited);
    await until(isQuiet, [run.progress], { signal: this.#outOfTime.signal });
    if (caller) caller.calledStop = false;
    await settled(this.#returner.review(), { timeout: CLOSING_GRACE });
  }

  async resume(): Promise<void> {
    this.#state.setPaused(false);
    this.#host.engine.scheduler.wake();
    await Promise.all(this.#sources.map((source) => source.resumed()));
  }

  /** Takes no new work, finishes what is running, and requeues the rest. A later call can shorten the timeout. */
  stop(timeout: number, isByHandler: boolean): Promise<void> {
    const timer = setTimeout(() => this.#outOfTime.abort(), timeout);
    // No handler will finish the messages that have been delivered before.
    if (isByHandler) this.#halfway.abort();
    return this.#drain(timeout / 2, PATIENCE_FOR_ACKS).finally(() => clearTimeout(timer));
  }

  /** Like `stop`, but it waits for its handlers and their acks however long they take. */
  handOver(): Promise<void> {
    return this.#drain(TIME_TO_FINISH, this.plan.consumerTimeout);
  }

  /** Resolves when the only handlers left are those that are themselves waiting for a stop. */
  async othersDone(): Promise<void> {
    const { calls, progress } = this.#state;
    progress.notify();
    await until(() => [...calls].every((call) => call.calledStop), [progress], { signal: this.#outOfTime.signal });
  }

  #drain(timeToFinish: number, patience: number): Promise<void> {
    const run = this.#state;
    const timer = setTimeout(() => this.#halfway.abort(), timeToFinish);
    if (run.isPaused) this.#halfway.abort();
    // These messages have no queue to go back to.
    if (this.plan.acknowledgeMode === 'none') run.setPaused(false);
    const limits = { halfway: this.#halfway.signal, outOfTime: this.#outOfTime.signal, patience };
    this.#stopped ??= new Drain({ ...this.#host, run, sources: this.#sources }, limits)
      .run()
      .then(() => this.#cleanUps.forEach((cleanUp) => cleanUp()));
    return this.#stopped.finally(() => clearTimeout(timer));
  }

  #warnOfOldMessages(): void {
    const { settings, context } = this.#host;
    for (const { messages, plan } of this.windows) {
      const [oldest] = messages;
      const { longestHold, consumerTimeout } = plan;
      if (
        !oldest ||
        plan.isOfStream ||
        context.clock.now() - oldest.receivedAt < longestHold ||
        this.#warned.has(oldest)
      )
        continue;
      this.#warned.add(oldest);
      oldest.attempt.enter(() =>
        context.logger.warn(
          `Listener ${quote(settings.id)} has held ${oldest.attempt.label} for ${Math.floor(longestHold / MINUTE)} minutes. ` +
            `After ${formatDuration(consumerTimeout)}, unless that was changed, the broker requeues every message that the listener ` +
            "holds. Settle every delivery, lower the prefetch, or raise the queue's consumerTimeout or the broker's consumer_timeout.",
          { event: 'message.held-too-long', listenerId: settings.id, ...factsOf(oldest.attempt) },
        ),
      );
    }
  }
}

/** The queue or stream itself, and then the helper queue that is consumed beside it, if it has one. */
function sourcesOf(setup: SourceSetup, predecessors: RunHost['predecessors']): Source[] {
  const { plan } = setup;
  if (plan.stream) {
    const follows = new StreamSource(setup);
    return plan.replay ? [follows, new QueueSource({ ...setup, plan: plan.replay }, { follows })] : [follows];
  }
  // The process that had the lock may have begun to use partitions.
  const expectToSucceed = (link: Link) => expectPartitions(link, plan, setup.settings.owner);
  const own = new QueueSource(setup, { predecessor: predecessorOf(plan, predecessors), expectToSucceed });
  return plan.dueQueue ? [own, new QueueSource(setup, { from: plan.dueQueue, follows: plan.lock && own })] : [own];
}

/** There if the order must hold from one consumer to the next. The broker sees to that for a single active consumer. */
export function predecessorOf(plan: QueuePlan, predecessors: RunHost['predecessors']): Predecessor | undefined {
  if (!plan.keepsOrder || plan.isSingleActive || plan.isTemporary || plan.acknowledgeMode === 'none') return undefined;
  if (!predecessors.has(plan.name)) predecessors.set(plan.name, new Predecessor());
  return predecessors.get(plan.name);
}

import { CLOSING_GRACE } from '../../connection/link';
import { StreamReader } from '../../stream/stream-reader';
import type { Work } from '../../support/clock';
import { formatDuration, MINUTE, SECOND, toMillis } from '../../support/duration';
import { quote } from '../../support/text';
import { poll, settled, until } from '../../support/waiting';
import type { ListenerSettings } from '../options/listener-settings';
import type { Envelope } from '../settling/envelope';
import type { QueuePlan } from '../settling/queue-plan';
import { factsOf } from '../settling/reporter';
import { currentJob, type Job, trackCallers, Workload } from '../settling/workload';
import type { Consumer } from './consumer';
import { Drain, type DrainParts } from './drain';
import type { Handover } from './handover';
import { Holder, type HolderParts } from './holder';
import type { ListenerContext } from './listener-context';
import { Subscription } from './subscription';

/** How long a recoverer may hold up its listener before that shows, if the listener has no `timeout`. */
const SLOW_RECOVERY = 10 * SECOND;

/** The parts of a listener that survive its runs. */
export interface RunHost
  extends Pick<DrainParts, 'settler'>, Omit<HolderParts, 'workload' | 'subscriptions' | 'readers'> {
  handoverOf(queue: string): Handover;
  readonly wideQueues: Set<string>;
}

/** A listener from one start to the end of the following stop. */
export class ListenerRun {
  readonly #settings: ListenerSettings;
  readonly #context: ListenerContext;
  readonly #workload: Workload;
  readonly #subscriptions: readonly Subscription[];
  readonly #readers: StreamReader[] = [];
  readonly #warned = new WeakSet<Envelope>();
  readonly #stopTracking = trackCallers();
  #watch: NodeJS.Timeout | undefined;
  #stopped: Promise<void> | undefined;
  readonly #halfway = new AbortController();
  readonly #outOfTime = new AbortController();
  readonly #drain: Drain;
  readonly #holder: Holder;
  readonly #host: RunHost;

  constructor(settings: ListenerSettings, context: ListenerContext, plans: readonly QueuePlan[], host: RunHost) {
    this.#settings = settings;
    this.#context = context;
    const workload = (this.#workload = new Workload(context.clock));
    const readers = this.#readers;
    const subscriptions = (this.#subscriptions = plans.flatMap((plan) => {
      const setup = { settings, plan, workload, receive: host.receive };
      if (plan.stream) {
        const reader = new StreamReader(setup, context);
        readers.push(reader);
        return plan.replay ? [new Subscription({ ...setup, plan: plan.replay }, context, { reader })] : [];
      }
      // The broker sees to the handover of a single active consumer.
      const needsHandover =
        plan.keepsOrder && !plan.isSingleActive && !plan.isTemporary && settings.acknowledgeMode !== 'none';
      const own = new Subscription(setup, context, {
        handover: needsHandover ? host.handoverOf(plan.name) : undefined,
        wideQueues: host.wideQueues,
      });
      return plan.dueQueue ? [own, new Subscription({ ...setup, from: plan.dueQueue }, context)] : [own];
    }));
    const limits = { halfway: this.#halfway.signal, outOfTime: this.#outOfTime.signal };
    const wake = () => host.scheduler.review();
    this.#drain = new Drain({ settings, context, workload, subscriptions, readers, wake, ...host }, limits);
    this.#holder = new Holder({ workload, subscriptions, readers, ...host });
    this.#host = host;
  }

  get problem(): string | undefined {
    return this.#sources.find((source) => source.problem)?.problem ?? this.#slowRecovery;
  }

  /** How many messages it has in hand. They are counted when asked for, so that handling them costs nothing more. */
  get load(): { running: number; held: number } {
    const attempts = [...this.#workload.jobs].flatMap(({ deliveries }) => deliveries);
    const running = new Set(attempts.filter(({ stage }) => stage === 'running'));
    const unsettled = [...this.#consumers, ...this.#readers].flatMap((consumer) => [...consumer.unsettled]);
    return { running: running.size, held: unsettled.filter(({ delivery }) => !running.has(delivery!)).length };
  }

  /** What it is doing, and can finish without time passing. */
  get work(): Work[] {
    const { id, timeout } = this.#settings;
    const listener = `the listener ${quote(id)}`;
    const handlers = [...this.#workload.jobs].flatMap(({ deliveries, isRecovery }) => {
      const running = deliveries.find(({ stage, abortedAt }) => stage === 'running' && abortedAt === Infinity);
      const hasTimeout = timeout !== undefined && !isRecovery;
      return running
        ? [{ what: `${listener} is handling ${running.label}`, handler: { call: running, hasTimeout } }]
        : [];
    });
    const problem = this.#stopped ? undefined : this.#sources.find((source) => source.problem)?.problem;
    return [
      ...handlers,
      ...(this.#workload.copies > 0 ? [{ what: `${listener} is moving a failed message` }] : []),
      ...(problem ? [{ what: `${listener} is not ready. ${problem}` }] : []),
    ];
  }

  get stopping(): AbortSignal {
    return this.#workload.stopping;
  }

  /** Whether the caller is one of this run's handlers. */
  get isCaller(): boolean {
    const job = currentJob.getStore();
    return !!job && this.#workload.jobs.has(job);
  }

  async start(): Promise<void> {
    await Promise.all(this.#sources.map((source) => source.start()));
    if (this.#settings.acknowledgeMode === 'none' || this.#stopped) return;
    this.#watch = setInterval(() => this.#warnOfOldMessages(), MINUTE).unref();
    if (this.#settings.circuitBreaker) this.#holder.start();
  }

  /** No handler starts from now on. It resolves once the running ones are done, and what may go back has gone. */
  async pause(): Promise<void> {
    const workload = this.#workload;
    workload.isPaused = true;
    workload.changes.notify();
    this.#holder.start();
    const caller = this.isCaller ? currentJob.getStore() : undefined;
    // Two handlers that both pause would wait for each other.
    if (caller) caller.calledStop = true;
    const isAwaited = ({ calledStop, deliveries }: Job) =>
      !(caller && calledStop) && deliveries.some(({ stage }) => stage === 'running');
    await poll(() => !workload.isPaused || ![...workload.jobs].some(isAwaited), { signal: this.#outOfTime.signal });
    if (caller) caller.calledStop = false;
    const openings = Promise.all(this.#subscriptions.flatMap(({ opening }) => opening ?? []));
    await settled(
      openings.then(() => this.#holder.look()),
      { timeout: CLOSING_GRACE },
    );
  }

  async resume(): Promise<void> {
    this.#workload.isPaused = false;
    this.#workload.changes.notify();
    // Later, so that no handler starts inside this call.
    await Promise.resolve();
    this.#host.scheduler.review();
    await Promise.all(this.#sources.map((source) => source.resumed()));
  }

  /** Takes no new work, finishes what is running, and requeues the rest. A later call can shorten the timeout. */
  stop(timeout: number): Promise<void> {
    const timers = [
      setTimeout(() => this.#halfway.abort(), timeout / 2),
      setTimeout(() => this.#outOfTime.abort(), timeout),
    ];
    clearInterval(this.#watch);
    this.#holder.stop();
    // No handler will finish the messages that have come back before.
    if (this.isCaller || this.#workload.isPaused) this.#halfway.abort();
    // These have no queue to go back to.
    if (this.#settings.acknowledgeMode === 'none') this.#workload.isPaused = false;
    return (this.#stopped ??= this.#drain.run().then(this.#stopTracking)).finally(() => timers.forEach(clearTimeout));
  }

  /** Resolves when the only handlers left are those that are themselves waiting for a stop. */
  async othersDone(): Promise<void> {
    const { jobs, changes } = this.#workload;
    changes.notify();
    await until(() => [...jobs].every((job) => job.calledStop), [changes], { signal: this.#outOfTime.signal });
  }

  /** A recoverer has no slot, but its message fills the prefetch window, and holds its key. */
  get #slowRecovery(): string | undefined {
    const { timeout = SLOW_RECOVERY, orderBy } = this.#settings;
    const isSlow = ({ isRecovery, startedAt, deliveries }: Job) =>
      isRecovery && deliveries[0]!.abortedAt === Infinity && this.#context.clock.now() - startedAt > toMillis(timeout);
    const jobs = [...this.#workload.jobs];
    const isIdle =
      jobs.every(({ isRecovery }) => isRecovery) &&
      [...this.#consumers, ...this.#readers].some(({ isWindowFull }) => isWindowFull);
    return (isIdle || orderBy) && jobs.some(isSlow)
      ? `Its messages wait for a recoverer that has not returned within ${formatDuration(toMillis(timeout))}.`
      : undefined;
  }

  get #sources(): (StreamReader | Subscription)[] {
    return [...this.#readers, ...this.#subscriptions];
  }

  get #consumers(): Consumer[] {
    return this.#subscriptions.flatMap((subscription) => [...subscription.consumers]);
  }

  #warnOfOldMessages(): void {
    for (const consumer of this.#consumers) {
      const [oldest] = consumer.unsettled;
      const { longestHold, consumerTimeout } = consumer.plan;
      if (!oldest?.delivery || this.#context.clock.now() - oldest.receivedAt < longestHold || this.#warned.has(oldest))
        continue;
      this.#warned.add(oldest);
      this.#context.logger.warn(
        `Listener ${quote(this.#settings.id)} has held ${oldest.delivery.label} for ${Math.floor(longestHold / MINUTE)} minutes. ` +
          `After ${formatDuration(consumerTimeout)}, unless that was changed, the broker requeues every message that the listener ` +
          "holds. Settle every delivery, lower the prefetch, or raise the queue's consumerTimeout or the broker's consumer_timeout.",
        { event: 'message.held-too-long', listenerId: this.#settings.id, ...factsOf(oldest.delivery) },
      );
    }
  }
}

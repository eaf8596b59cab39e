import { CLOSING_GRACE } from '../../connection/link';
import { MINUTE } from '../../support/duration';
import { ConnectionError } from '../../support/errors';
import { quote } from '../../support/text';
import { settled, until } from '../../support/waiting';
import type { Consumer } from './consumer';
import type { Envelope } from '../settling/envelope';
import type { ListenerContext } from './listener-context';
import type { ListenerSettings } from '../options/listener-settings';
import { OPEN_TOO_LONG, type QueuePlan } from '../settling/queue-plan';
import { Subscription } from './subscription';
import { currentJob, trackCallers, Workload } from '../settling/workload';

/** A listener from one start to the end of the following stop. */
export class ListenerRun {
  readonly #settings: ListenerSettings;
  readonly #context: ListenerContext;
  readonly #workload = new Workload();
  readonly #subscriptions: readonly Subscription[];
  readonly #warned = new WeakSet<Envelope>();
  readonly #stopTracking = trackCallers();
  #watch: NodeJS.Timeout | undefined;
  #stopped: Promise<void> | undefined;
  readonly #outOfTime = new AbortController();

  constructor(
    settings: ListenerSettings,
    context: ListenerContext,
    plans: readonly QueuePlan[],
    receive: (envelope: Envelope) => void,
  ) {
    this.#settings = settings;
    this.#context = context;
    this.#subscriptions = plans.map(
      (plan) => new Subscription({ settings, plan, workload: this.#workload, receive }, context),
    );
  }

  get problem(): string | undefined {
    return this.#subscriptions.find((subscription) => subscription.problem)?.problem;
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
    await Promise.all(this.#subscriptions.map((subscription) => subscription.start()));
    if (this.#settings.acknowledgeMode === 'none' || this.#workload.isStopping) return;
    this.#watch = setInterval(() => this.#warnOfOldMessages(), MINUTE).unref();
  }

  /** Takes no new work, finishes what is running, and hands back the rest. A later call can shorten the timeout. */
  stop(timeout: number): Promise<void> {
    const timer = setTimeout(() => this.#outOfTime.abort(), timeout);
    return (this.#stopped ??= this.#drain().then(this.#stopTracking)).finally(() => clearTimeout(timer));
  }

  /** Resolves when the only handlers left are those that are themselves waiting for a stop. */
  async othersDone(): Promise<void> {
    const { jobs, changes } = this.#workload;
    changes.notify();
    await until(() => [...jobs].every((job) => job.calledStop), [changes], { signal: this.#outOfTime.signal });
  }

  async #drain(): Promise<void> {
    const workload = this.#workload;
    const { publishing, logger } = this.#context;
    const { signal } = this.#outOfTime;
    workload.stop();
    clearInterval(this.#watch);
    const noAck = this.#settings.acknowledgeMode === 'none';
    // A cancel would let the next single-active consumer start while our handler still runs. The close does for it.
    const cancels = this.#consumers
      .filter(({ plan }) => noAck || !plan.maybeSingleActive)
      .map((consumer) => consumer.cancel());
    if (noAck) await settled(Promise.all(cancels), { signal });

    // While nothing can be published, the original of a copy might as well go back to its queue.
    const isDone = () =>
      workload.jobs.size + workload.unfinishedNoAck === 0 && (workload.copies === 0 || !!publishing.problem);
    if (!(await until(isDone, [workload.changes, publishing.changes], { signal }))) {
      const fate = noAck
        ? `Under no-ack, its ${workload.unfinishedNoAck} unfinished messages are lost.`
        : 'Their messages go back to the queue.';
      logger.warn(
        `Listener ${quote(this.#settings.id)} ran out of time to stop, with ${workload.jobs.size} handlers running. ${fate}`,
      );
    }
    const closes = this.#consumers.map((consumer) => consumer.close());
    const reason = new ConnectionError('The listener has stopped.');
    for (const job of workload.jobs) for (const delivery of job.deliveries) delivery.abort(reason);
    await settled(Promise.all(closes), { timeout: CLOSING_GRACE });
  }

  get #consumers(): Consumer[] {
    return this.#subscriptions.flatMap((subscription) => [...subscription.consumers]);
  }

  #warnOfOldMessages(): void {
    for (const consumer of this.#consumers) {
      const [oldest] = consumer.unsettled;
      if (!oldest?.delivery || performance.now() - oldest.receivedAt < OPEN_TOO_LONG || this.#warned.has(oldest))
        continue;
      this.#warned.add(oldest);
      this.#context.logger.warn(
        `Listener ${quote(this.#settings.id)} has held ${oldest.delivery.label} for 25 minutes. After 30, by default, ` +
          'the broker takes back all that the listener holds. Settle every delivery, lower the prefetch, or raise ' +
          "the broker's consumer_timeout.",
      );
    }
  }
}

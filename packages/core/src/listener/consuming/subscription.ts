import { isRefusal } from '../../connection/broker-error';
import type { Link } from '../../connection/link';
import { SECOND } from '../../support/duration';
import { TopologyError } from '../../support/errors';
import { messageOf, quote } from '../../support/text';
import { backoff, Changes, ignore, sleep, until } from '../../support/waiting';
import { explainRefusal } from '../../topology/declare';
import { exists, isMissing } from '../../topology/lookups';
import { Consumer, type ConsumerSetup } from './consumer';
import type { Handover } from './handover';
import type { ListenerContext } from './listener-context';

const MAX_PAUSE = 800;
const TOUCH_INTERVAL = 500;
const TIMEOUTS_BEFORE_NARROWING = 3;
const WIDE_PREFETCH = 1000;
const MAX_PREFETCH = 65535;

export interface SubscriptionOptions {
  readonly handover?: Handover;
  /** Those whose prefetch stays wide. It outlasts the listener's runs. */
  readonly wideQueues?: Set<string>;
  /** For the queue of a stream's reader, which is consumed only while this process is that reader. */
  readonly reader?: { readonly isActive: boolean; readonly changes: Changes };
}

/** Keeps one queue consumed: when a consumer ends, for whatever reason, it gets a successor. */
export class Subscription {
  readonly #setup: ConsumerSetup;
  readonly #context: ListenerContext;
  /** The current one, and earlier ones that still have messages in hand. */
  readonly consumers = new Set<Consumer>();
  /** There while a consumer is being opened. It never rejects. */
  opening: Promise<unknown> | undefined;
  /** For the next consumer only, in place of any other. */
  #nextPrefetch: number | undefined;
  readonly #wideQueues: Set<string>;
  readonly #changes = new Changes();
  readonly #handover: Handover | undefined;
  readonly #reader: SubscriptionOptions['reader'];
  #current: Consumer | undefined;
  #lastFailure: string | undefined;
  /** How many consumers in a row have ended at the consumer timeout. */
  #timeouts = 0;

  constructor(
    setup: ConsumerSetup,
    context: ListenerContext,
    { handover, wideQueues = new Set(), reader }: SubscriptionOptions = {},
  ) {
    this.#wideQueues = wideQueues;
    this.#setup = setup;
    this.#handover = handover;
    this.#context = context;
    this.#reader = reader;
    reader?.changes.subscribe(() => {
      if (this.#isOnStandby && setup.workload.phase === 'running') void this.live?.retire();
      setup.workload.changes.notify();
    });
  }

  /** Why it is not consuming. */
  get problem(): string | undefined {
    const isBetweenConsumers = this.#current ? this.#current.isRetired : !!this.#reader;
    if (this.#isOnStandby || (isBetweenConsumers && !this.#lastFailure)) return undefined;
    const reason = this.#current ? this.#current.ended : 'It is starting.';
    return reason && `It is not consuming ${quote(this.#queue)}. ${this.#lastFailure ?? reason}`;
  }

  /** The consumer that gets messages now. */
  get live(): Consumer | undefined {
    const consumer = this.#current;
    return consumer && !consumer.ended && !consumer.isRetired ? consumer : undefined;
  }

  get #isOnStandby(): boolean {
    return this.#reader?.isActive === false;
  }

  get #isSuspended(): boolean {
    return this.#isOnStandby || (this.#setup.workload.isPaused && !this.#setup.plan.needsConsumer);
  }

  get #queue(): string {
    return this.#setup.from ?? this.#setup.plan.name;
  }

  get #facts() {
    return { listenerId: this.#setup.settings.id, queue: this.#queue };
  }

  /** Rejects if the first consumer is refused. Later ones are tried until the listener stops. */
  async start(): Promise<void> {
    const { topology } = this.#context;
    const link = await topology.withLink(async (link) => {
      await this.#subscribe(link);
      return link;
    }, this.#setup.workload.stopping);
    void this.#resubscribe(link);
  }

  get widePrefetch(): number {
    return Math.min(MAX_PREFETCH, Math.max(WIDE_PREFETCH, 2 * this.#setup.settings.prefetch));
  }

  /**
   * Gives the next consumer the wide prefetch. Where order is kept on a quorum queue, later ones get it too: that queue puts
   * requeued messages behind those that were requeued earlier, so a smaller window would take the first and return them last.
   */
  widen(): void {
    const { keepsOrder, isClassic, isTemporary } = this.#setup.plan;
    if (keepsOrder && !isClassic && !isTemporary) this.#wideQueues.add(this.#queue);
    else this.#nextPrefetch = this.widePrefetch;
  }

  /** After a pause: resolves once it is consuming, or it is clear that this will take longer. */
  async resumed(): Promise<void> {
    const { topology } = this.#context;
    const { workload } = this.#setup;
    const isOver = () => !!this.live || !!this.#lastFailure || !topology.link || workload.isPaused || this.#isOnStandby;
    await until(isOver, [this.#changes, topology.changes, workload.changes], { signal: workload.stopping });
  }

  /** False if the listener stops first. Checking a classic queue counts as a use, in case a policy lets it expire. */
  async #outlastPause(): Promise<boolean> {
    const { topology } = this.#context;
    const { workload, plan } = this.#setup;
    const signal = workload.stopping;
    const touch = async (link: Link) => {
      if (!(await exists(link, 'queue', this.#queue)) && plan.declaration)
        await topology.restoreQueue(link, this.#queue);
    };
    while (!(await until(() => !this.#isSuspended, [workload.changes], { signal, timeout: TOUCH_INTERVAL }))) {
      if (signal.aborted) return false;
      if (topology.link) await touch(topology.link).catch(ignore);
    }
    return true;
  }

  async #resubscribe(first: Link): Promise<void> {
    const { topology, logger } = this.#context;
    const { workload, settings } = this.#setup;
    const signal = workload.stopping;
    let lastLink = first;
    let lastTry = -Infinity;
    for (let failures = 0; ; failures++) {
      const consumer = this.#current;
      if (consumer && !(await until(() => !!consumer.ended, [consumer.changes], { signal }))) return;
      if (!this.#lastFailure) this.#narrowAfterTimeouts(consumer);
      const isPlanned = (!consumer || consumer.isRetired || this.#isSuspended) && !this.#lastFailure;
      if (!(await this.#outlastPause())) return;
      if (isPlanned || performance.now() - lastTry > 5 * SECOND) failures = 0;
      if (!(await sleep(backoff(failures, MAX_PAUSE), signal))) return;
      if (lastLink.isOpen && !this.#lastFailure && !isPlanned)
        logger.warn(`Listener ${quote(settings.id)}: ${this.problem} It will resume.`, {
          event: 'listener.interrupted',
          ...this.#facts,
        });
      if (!(await until(() => !!topology.link, [topology.changes], { signal }))) return;
      const { link = lastLink } = topology;
      lastTry = performance.now();
      try {
        // On a new link the whole topology has just been declared.
        if (link === lastLink && !isPlanned) await topology.restoreQueue(link, this.#queue);
        lastLink = link;
        await this.#subscribe(link);
        this.#lastFailure = undefined;
        if (!signal.aborted && !isPlanned && this.live)
          logger.info(`Listener ${quote(settings.id)} consumes ${quote(this.#queue)} again.`, {
            event: 'listener.resubscribed',
            ...this.#facts,
          });
      } catch (error) {
        const failure = messageOf(error);
        if (failure !== this.#lastFailure && link.isOpen)
          logger.warn(`Listener ${quote(settings.id)} cannot resume yet. ${failure}`, {
            event: 'listener.resubscribe-failed',
            ...this.#facts,
            error,
          });
        this.#lastFailure = failure;
      }
      this.#changes.notify();
    }
  }

  /** Each timeout counts against all that is prefetched, and where order is kept, no copy can undo that. */
  #narrowAfterTimeouts(ended: Consumer | undefined): void {
    const { settings, plan } = this.#setup;
    this.#timeouts = ended?.hasTimedOut ? this.#timeouts + 1 : 0;
    // A wide window of long jobs would time out again and again.
    if (this.#timeouts > 0) this.#wideQueues.delete(this.#queue);
    const needed = settings.concurrency * (settings.batch?.size ?? 1);
    const isOfUse = plan.keepsOrder && plan.guard.hasNearLimit && needed < settings.prefetch;
    if (!isOfUse || this.#timeouts < TIMEOUTS_BEFORE_NARROWING) return;
    this.#nextPrefetch = needed;
    if (this.#timeouts > TIMEOUTS_BEFORE_NARROWING) return;
    this.#context.logger.warn(
      `Listener ${quote(settings.id)} has hit the consumer timeout of ${quote(this.#queue)} ${this.#timeouts} times in a row. It ` +
        `lowers its prefetch to ${needed}, so that waiting messages do not reach the delivery limit. Raise the queue's consumerTimeout.`,
      { event: 'listener.warning', ...this.#facts },
    );
  }

  async #subscribe(link: Link): Promise<void> {
    try {
      await this.#open(link).catch(async (error: unknown) => {
        if (!isMissing(error) || !this.#setup.plan.declaration) throw error;
        await this.#context.topology.restoreQueue(link, this.#queue);
        await this.#open(link);
      });
    } catch (error) {
      throw this.#explain(error);
    }
  }

  async #open(link: Link): Promise<void> {
    const { workload } = this.#setup;
    const others = (await this.#handover?.wait(link, this.#queue, workload.stopping)) ?? 0;
    if (workload.phase !== 'running' || this.#isSuspended) return;
    const prefetch = this.#nextPrefetch ?? (this.#wideQueues.has(this.#queue) ? this.widePrefetch : undefined);
    const opening = Consumer.open(link, { ...this.#setup, prefetch }).then(async (consumer) => {
      this.#nextPrefetch = undefined;
      for (const each of this.consumers) if (each.isVoid) this.consumers.delete(each);
      this.consumers.add((this.#current = consumer));
      this.#handover?.note(consumer, link, this.#queue, others);
      this.#changes.notify();
      // The stop has given up waiting for it.
      if (workload.phase === 'closing') await consumer.close();
      else if (this.#isOnStandby) await consumer.retire();
    });
    this.opening = opening.catch(ignore).then(() => (this.opening = undefined));
    await opening;
  }

  #explain(cause: unknown): unknown {
    const { settings, plan } = this.#setup;
    const action = `${settings.owner} cannot consume the queue ${quote(plan.name)}`;
    if (isRefusal(cause, 'preconditionFailed') && cause.message.includes('rabbit_stream_queue')) {
      const advice = "Set the stream option on the listener, such as stream: { reader: 'name' }.";
      return new TopologyError(`${action}: it is a stream. ${advice}`, { cause });
    }
    if (isRefusal(cause, 'accessRefused') && cause.message.includes('exclusive use')) {
      const advice =
        'An exclusive consumer must be the only one. Stop the other, or use singleActiveConsumer on the queue.';
      return new TopologyError(`${action}: ${cause.message}. ${advice}`, { cause });
    }
    return explainRefusal(cause, action);
  }
}

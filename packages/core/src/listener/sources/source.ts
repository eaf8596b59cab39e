import type { LinkSource } from '../../connection/connection';
import type { Link } from '../../connection/link';
import { Lock, type LockAddress } from '../../coordination/lock';
import type { Publisher } from '../../publishing/publisher';
import { formatDuration, SECOND } from '../../support/duration';
import { ConnectionError } from '../../support/errors';
import type { Log, LogEvent } from '../../support/log';
import { messageOf, quote } from '../../support/text';
import { backoff, Changes, ignore, onAbort, sleep, until } from '../../support/waiting';
import { declare } from '../../topology/declare';
import type { Topology } from '../../topology/topology';
import type { ListenerSettings } from '../options/listener-settings';
import type { QueuePlan } from '../plans/queue-plan';
import type { RunState } from '../state/run-state';
import type { BaseWindow } from './base-window';

const START_TIMEOUT = 30 * SECOND;
const MAX_PAUSE = 800;
/** After a consumer that lasted this long, the pauses between attempts start again from the shortest. */
const STEADY = 5 * SECOND;
const TOUCH_INTERVAL = 500;

export interface SourceContext {
  readonly topology: Topology;
  readonly publishing: LinkSource;
  readonly copies: Publisher;
  readonly logger: Log;
}

export interface SourceSetup {
  readonly settings: ListenerSettings;
  readonly plan: QueuePlan;
  readonly run: RunState;
  readonly context: SourceContext;
  /** The queues from which this listener has received in this process. What they redeliver follows no crash. */
  readonly consumed: Set<string>;
}

type SourceState =
  | { readonly is: 'starting' | 'standby' | 'consuming' | 'suspended' }
  | { readonly is: 'interrupted'; readonly error: unknown; readonly isLinkOpen: boolean };

/**
 * Supplies a listener with the messages of one queue or stream, from a start to the following stop. It waits for the
 * lock if there is one, and whenever its consumer ends, for whatever reason, it makes the next.
 */
export abstract class Source {
  readonly plan: QueuePlan;
  readonly changes = new Changes();
  protected readonly setup: SourceSetup;
  #state: SourceState = { is: 'starting' };
  #lock: Lock | undefined;
  #hasBeenUp = false;
  #isClosed = false;

  constructor(setup: SourceSetup) {
    this.setup = setup;
    this.plan = setup.plan;
  }

  /** The window that receives messages now. */
  abstract get current(): BaseWindow | undefined;
  /** That one, and earlier ones whose messages are still being handled. */
  abstract get windows(): BaseWindow[];
  /** At a stop: lets the broker send no more, unless that would break the order. */
  abstract stopReceiving(): Promise<void>;

  /** Receives until the consumer ends. It resolves if that was on purpose. It calls `consuming()` once it has begun. */
  protected abstract consume(link: Link, lock: Lock | undefined): Promise<void>;
  /** Gives its messages back. With a `failure` it has lost its lock, and another process may be active already. */
  protected abstract closeWindows(failure?: Error): Promise<void>;
  /** The error that fails a start, if trying again will not help. */
  protected abstract refusalOf(error: unknown): unknown;
  /** Completes "It is not ...". */
  protected abstract get activity(): string;

  /** Why it is not receiving. */
  get problem(): string | undefined {
    const state = this.#state;
    const reason = state.is === 'interrupted' ? messageOf(state.error) : state.is === 'starting' && 'It is starting.';
    return reason ? `It is not ${this.activity}. ${reason}` : undefined;
  }

  /** Whether its consumer has just ended, and it has not yet found out what follows. */
  get isBetweenConsumers(): boolean {
    return this.#state.is === 'consuming' && !this.current;
  }

  /** There if it needs a lock. */
  get role(): 'active' | 'standby' | undefined {
    return this.lockAddress && (this.#lock?.isHeld ? 'active' : 'standby');
  }

  /** Whether this process is the one that receives. */
  get isActive(): boolean {
    return this.role !== 'standby' && this.windows.length > 0;
  }

  /** Whether it is to have no consumer for now. */
  get isSuspended(): boolean {
    return this.setup.run.isPaused && !this.plan.needsConsumer;
  }

  /** Resolves once it receives or stands by. Rejects if the broker refuses it. */
  async start(): Promise<void> {
    const { run, context, settings } = this.setup;
    const refusal = () =>
      this.#state.is === 'interrupted' && this.#state.isLinkOpen ? this.refusalOf(this.#state.error) : undefined;
    // During an alarm no first token can be sent to a lock, no position can be saved, and no message can be moved.
    const isBlocked = () => !!(this.lockAddress ?? this.plan.partitions) && !!context.publishing.link?.blockedBy;
    const isOver = () =>
      this.#hasBeenUp || !this.problem || !!refusal() || this.startsDespite(this.failure) || isBlocked();
    void this.#keepConsuming();
    const isInTime = await until(isOver, [this.changes, context.publishing.changes], {
      signal: run.stopping,
      timeout: START_TIMEOUT,
    });
    if (!this.#hasBeenUp && refusal()) throw refusal();
    if (isInTime || run.stopping.aborted) return;
    const text = `${settings.owner} did not start within ${formatDuration(START_TIMEOUT)}. ${this.problem}`;
    throw new ConnectionError(text, { cause: this.failure });
  }

  /** After a pause: resolves once it receives or stands by, or it is clear that this will take longer. */
  async resumed(): Promise<void> {
    const { run, context } = this.setup;
    const isUnderWay = () =>
      this.#state.is === 'starting' || (this.#state.is === 'suspended' ? !this.isSuspended : this.isBetweenConsumers);
    const isOver = () =>
      !isUnderWay() || run.isPaused || !!(this.lockAddress ? context.publishing.problem : !context.topology.link);
    await until(isOver, [this.changes, context.publishing.changes, run.changes], { signal: run.stopping });
  }

  /** Gives its messages back, and only then lets a standby take over. */
  async close(): Promise<void> {
    this.#isClosed = true;
    await this.closeWindows();
    await this.#releaseLock();
  }

  protected get lockAddress(): LockAddress | undefined {
    return this.plan.lock;
  }

  protected get isClosed(): boolean {
    return this.#isClosed;
  }

  protected get hasBeenUp(): boolean {
    return this.#hasBeenUp;
  }

  protected get failure(): unknown {
    return this.#state.is === 'interrupted' ? this.#state.error : undefined;
  }

  protected get isConsuming(): boolean {
    return this.#state.is === 'consuming';
  }

  protected startsDespite(_error: unknown): boolean {
    return false;
  }

  /** Resolves once this process may count as a standby, or holds the lock. */
  protected async beforeStandingBy(_link: Link, _lock: Lock): Promise<void> {}

  /** Keeps a queue from expiring while it has no consumer. */
  protected async touch(_link: Link): Promise<void> {}

  /** After a failure: the queue or a helper may have been deleted. */
  protected async restore(link: Link): Promise<void> {
    await this.setup.context.topology.restoreQueue(link, this.plan.name);
    await declare(link, this.plan.readerHelpers);
  }

  protected consuming(): void {
    this.#enter({ is: 'consuming' });
  }

  protected log(level: 'info' | 'warn', event: LogEvent, text: string, error?: unknown): void {
    const { settings, context } = this.setup;
    context.logger[level](`Listener ${quote(settings.id)}${text}`, {
      event,
      listenerId: settings.id,
      queue: this.plan.name,
      error,
    });
  }

  protected logStandby(): void {
    this.log(
      'info',
      'listener.standby',
      ` stands by, since another process consumes ${quote(this.plan.name)} in order.`,
    );
  }

  async #keepConsuming(): Promise<void> {
    const signal = this.setup.run.stopping;
    for (let failures = 0, link; (link = await this.#nextTurn());) {
      const since = this.setup.run.clock.now();
      try {
        if (await this.#elect(link)) await this.consume(link, this.#lock);
        failures = 0;
      } catch (error) {
        // A link that is closing closes its channels first.
        await sleep(0);
        if (signal.aborted) return;
        // A process that cannot begin must not keep the others from trying.
        const keepsLock = this.isConsuming || this.windows.length > 0;
        this.#interrupt(error, link);
        if (!keepsLock) await this.#releaseLock();
        if (this.setup.run.clock.now() - since > STEADY) failures = 0;
        if ((await sleep(backoff(failures++, MAX_PAUSE), signal)) && link.isOpen)
          await this.restore(link).catch(ignore);
      }
    }
  }

  /** The link on which to make the next consumer. Nothing if the listener stops first. */
  async #nextTurn(): Promise<Link | undefined> {
    const { run, context } = this.setup;
    const { topology } = context;
    const signal = run.stopping;
    const sources = [topology.changes, run.changes, this.changes];
    while (!signal.aborted) {
      const { link } = topology;
      if (!this.isSuspended) {
        if (link) return link;
        await until(() => !!topology.link || this.isSuspended, sources, { signal });
        continue;
      }
      // Under no-ack, the messages that have arrived cannot go back, and no other process may overtake them.
      if (this.windows.length === 0) await this.#releaseLock();
      this.#enter({ is: 'suspended' });
      const isResumed = await until(() => !this.isSuspended, sources, { signal, timeout: TOUCH_INTERVAL });
      if (!isResumed && !signal.aborted && topology.link) await this.touch(topology.link).catch(ignore);
    }
    return undefined;
  }

  /** True once this process may consume. False at a pause or a stop. */
  async #elect(link: Link): Promise<boolean> {
    const { run, context } = this.setup;
    const address = this.lockAddress;
    if (!address || this.#lock?.isHeld) return true;
    await this.#releaseLock();
    const lock = (this.#lock = await Lock.open(link, address, context.copies));
    if (this.#isClosed) return this.#releaseLock().then(() => false);
    onAbort(lock.signal, () => this.#lock === lock && void this.closeWindows(lock.signal.reason as Error));
    await lock.claim();
    if (!lock.isHeld) await this.beforeStandingBy(link, lock);
    if (!lock.isHeld && !lock.signal.aborted) {
      if (this.#state.is !== 'standby') this.logStandby();
      this.#enter({ is: 'standby' });
    }
    await until(() => lock.isHeld || lock.signal.aborted || this.isSuspended, [lock.changes, run.changes], {
      signal: run.stopping,
    });
    lock.signal.throwIfAborted();
    if (this.#state.is === 'standby' && lock.isHeld) this.#enter({ is: 'starting' });
    return lock.isHeld && !this.isSuspended && !run.stopping.aborted;
  }

  async #releaseLock(): Promise<void> {
    const lock = this.#lock;
    this.#lock = undefined;
    await lock?.release();
  }

  /** The loss of a connection has been logged already. */
  #interrupt(error: unknown, { isOpen: isLinkOpen }: Link): void {
    const isRepeat = this.#state.is === 'interrupted';
    const isNew = !isRepeat || messageOf(error) !== messageOf(this.failure);
    const failsStart = !this.#hasBeenUp && this.refusalOf(error);
    this.#enter({ is: 'interrupted', error, isLinkOpen });
    if (!isLinkOpen || !isNew || failsStart) return;
    if (isRepeat) this.log('warn', 'listener.resubscribe-failed', ` cannot resume yet. ${this.problem}`, error);
    else this.log('warn', 'listener.interrupted', `: ${this.problem} It will resume.`, error);
  }

  #enter(state: SourceState): void {
    this.#state = state;
    this.#hasBeenUp ||= state.is === 'consuming' || state.is === 'standby';
    this.changes.notify();
  }
}

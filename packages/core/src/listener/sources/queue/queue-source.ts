import { isRefusal } from '../../../connection/broker-error';
import type { Link } from '../../../connection/link';
import type { Lock } from '../../../coordination/lock';
import { ConnectionError, TopologyError } from '../../../support/errors';
import { quote } from '../../../support/text';
import { ignore, until } from '../../../support/waiting';
import { explainRefusal } from '../../../topology/declare';
import { exists, isMissing } from '../../../topology/lookups';
import { Source, type SourceSetup } from '../source';
import { Consumer } from './consumer';
import type { Predecessor } from './predecessor';

export interface QueueSourceOptions {
  /** The queue to consume, if that is not the plan's own. */
  readonly from?: string;
  /** For a helper queue, which only the active process of this source may consume. */
  readonly follows?: Source;
  /** There if the order must hold from one consumer to the next. */
  readonly predecessor?: Predecessor;
  /** Runs whenever it takes over from another process. It rejects if this one must not consume. */
  readonly expectToSucceed?: (link: Link) => Promise<void>;
}

/** A classic or a quorum queue. */
export class QueueSource extends Source {
  readonly #options: QueueSourceOptions;
  #consumers: Consumer[] = [];
  /** There while a consumer is being opened. It never rejects. */
  #opening: Promise<unknown> | undefined;

  constructor(setup: SourceSetup, options: QueueSourceOptions = {}) {
    super(setup);
    this.#options = options;
    options.follows?.changes.subscribe(() => {
      if (this.#isOnStandby && !setup.run.stopping.aborted) void this.current?.retire();
      this.changes.notify();
    });
  }

  get current(): Consumer | undefined {
    const consumer = this.#consumers.at(-1);
    return consumer?.ended ? undefined : consumer;
  }

  get windows(): Consumer[] {
    return (this.#consumers = this.#consumers.filter(({ loss }) => !loss));
  }

  override get isSuspended(): boolean {
    return this.#isOnStandby || super.isSuspended;
  }

  /** A message that arrives unseen would be requeued without a look at its delivery count. Under no-ack, it would be lost. */
  async stopReceiving(): Promise<void> {
    if (this.#opening) await this.#opening;
    const { plan, current } = this;
    if (current?.mayBeFilling) await current.catchUp();
    if (plan.acknowledgeMode === 'none') await current?.cancel();
    else if (!plan.cancelBreaksOrder) void current?.cancel();
  }

  protected get activity(): string {
    return `consuming ${quote(this.#queue)}`;
  }

  protected override get lockAddress() {
    return this.#options.follows ? undefined : this.plan.lock;
  }

  protected async consume(link: Link, lock: Lock | undefined): Promise<void> {
    if (lock && this.hasBeenUp) await this.#options.expectToSucceed?.(link);
    const consumer = await this.#open(link, lock).catch(async (error: unknown) => {
      if (!isMissing(error) || !this.plan.declaration) throw error;
      await this.restore(link);
      return this.#open(link, lock);
    });
    if (!consumer) return;
    if (this.failure && !consumer.ended)
      this.log('info', 'listener.resubscribed', ` consumes ${quote(this.#queue)} again.`);
    this.consuming();
    await until(() => !!consumer.ended, [consumer.changes], { signal: this.setup.run.stopping });
    if (consumer.ended?.failure) throw new ConnectionError(consumer.ended.failure);
    // The next consumer must not begin before the broker has this one's messages back.
    if (consumer.loss)
      await until(() => consumer.closedAt < Infinity, [consumer.changes], { signal: this.setup.run.stopping });
  }

  protected async closeWindows(failure?: Error): Promise<void> {
    await Promise.all(
      this.windows.map((consumer) => (failure ? consumer.abort(failure.message) : consumer.closeSafely())),
    );
  }

  protected refusalOf(cause: unknown): unknown {
    const action = `${this.setup.settings.owner} cannot consume the queue ${quote(this.plan.name)}`;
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

  /** Checking a classic queue counts as a use, in case a policy lets it expire. */
  protected override async touch(link: Link): Promise<void> {
    if (!this.#isOnStandby && !(await exists(link, 'queue', this.#queue)) && this.plan.declaration)
      await this.restore(link);
  }

  protected override async restore(link: Link): Promise<void> {
    if (this.#options.from) await this.setup.context.topology.restoreQueue(link, this.#queue);
    await super.restore(link);
  }

  /** Read at each use: a queue with no name gets a new one on each connection. */
  get #queue(): string {
    return this.#options.from ?? this.plan.name;
  }

  get #isOnStandby(): boolean {
    return this.#options.follows?.isActive === false;
  }

  async #open(link: Link, lock: Lock | undefined): Promise<Consumer | undefined> {
    const { run, consumed } = this.setup;
    const { predecessor, from } = this.#options;
    const queue = this.#queue;
    const { others, confirm } = (await predecessor?.outlast(link, queue, !!lock, run.stopping)) ?? {};
    lock?.signal.throwIfAborted();
    if (run.stopping.aborted || this.isSuspended) return undefined;
    const opening = Consumer.open(link, { ...this.setup, from, isFirst: !consumed.has(queue) }, confirm).then(
      (consumer) => {
        this.#consumers = [...this.windows, consumer];
        return consumer;
      },
    );
    this.#opening = opening.catch(ignore).then(() => (this.#opening = undefined));
    const consumer = await opening;
    if (!this.plan.isTemporary) consumed.add(queue);
    if (!lock) void predecessor?.note(consumer, queue, others!);
    // The stop has given up waiting for it, or the lock was lost meanwhile.
    if (this.isClosed || lock?.signal.aborted) await consumer.close();
    else if (this.#isOnStandby) await consumer.retire();
    return consumer;
  }
}

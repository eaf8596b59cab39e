import { isRefusal } from '../../connection/broker-error';
import type { Channel } from '../../connection/channel';
import { CLOSING_GRACE, type Link } from '../../connection/link';
import type { WireMessage } from '../../message/wire';
import { ConnectionError } from '../../support/errors';
import { Changes, ignore, settled, sleep } from '../../support/waiting';
import { exists } from '../../topology/lookups';
import { type DeliverySource, Envelope } from '../settling/envelope';
import type { ListenerSettings } from '../options/listener-settings';
import type { QueuePlan } from '../settling/queue-plan';
import type { Workload } from '../settling/workload';
import { AckBatcher } from './ack-batcher';

const TIME_TO_APPLY_ACKS = 1000;
const TIME_TO_FILL_WINDOW = 2000;
const SHORTEST_CONSUMER_TIMEOUT = 250;
const TIMED_OUT = 'It held a message past the consumer timeout.';

export interface ConsumerSetup {
  readonly settings: ListenerSettings;
  readonly plan: QueuePlan;
  /** The queue to consume, if that is not the plan's own. */
  readonly from?: string;
  /** Default: that of the settings. */
  readonly prefetch?: number;
  readonly workload: Workload;
  readonly receive: (envelope: Envelope) => void;
}

/**
 * One consumer on a channel of its own. Delivery tags mean something on that channel alone, so every settlement goes
 * through here, and is dropped once the channel has closed.
 */
export class Consumer implements DeliverySource {
  readonly queue: string;
  readonly plan: QueuePlan;
  readonly workload: Workload;
  readonly changes = new Changes();
  readonly link: Link;
  readonly prefetch: number;
  lostAt = Infinity;
  hasTimedOut = false;
  /** The listener has ended it on purpose, and goes on with another. */
  isRetired = false;
  /** While true, what arrives is not passed on. */
  isMuted = false;
  /** The broker has answered the close, so it has taken back what was unsettled. */
  isClosedAtBroker = false;
  readonly #setup: ConsumerSetup;
  readonly #acks: AckBatcher;
  readonly #channel: Channel;
  readonly #noAck: boolean;
  readonly #isPulled: boolean;
  readonly #void = new AbortController();
  /** By tag, in rising order. */
  readonly #unsettled = new Map<number, Envelope>();
  #unwanted: AbortSignal | undefined;
  #tag: string | undefined;
  #ended: string | undefined;
  #isVoid = false;
  readonly #openedAt = performance.now();

  private constructor(link: Link, channel: Channel, setup: ConsumerSetup, { isPulled = false } = {}) {
    this.link = link;
    this.#channel = channel;
    this.#setup = setup;
    this.#noAck = setup.settings.acknowledgeMode === 'none';
    this.#isPulled = isPulled;
    this.queue = setup.plan.name;
    this.plan = setup.plan;
    this.workload = setup.workload;
    const prefetch = (this.prefetch = setup.prefetch ?? setup.settings.prefetch);
    // A consumer that has ended closes its channel with its last ack, which is written first.
    const isWritable = () => this.#noAck || this.lostAt === Infinity;
    this.#acks = new AckBatcher({
      channel,
      prefetch,
      unsettled: this.#unsettled,
      isPulled,
      isWritable,
      clock: setup.workload.clock,
    });
    channel.onClose((refusal) => {
      this.hasTimedOut ||= isRefusal(refusal, 'preconditionFailed') && refusal.message.includes('timed out');
      const cause = refusal ? `The broker closed its channel: ${refusal.message}.` : 'Its connection was lost.';
      const reason = this.hasTimedOut ? `${TIMED_OUT} ${cause}` : cause;
      this.lostAt = this.workload.clock.now();
      if (!this.#noAck) this.#voidAll(new ConnectionError(`${reason} The message will be delivered again.`));
      this.#end(reason);
    });
  }

  static async open(link: Link, setup: ConsumerSetup): Promise<Consumer> {
    // 0 is the default. Sent explicitly, it makes a stream refuse the consumer: AMQP's only way to detect a stream.
    const { exclusive, priority = 0, consumerTag } = setup.settings;
    const channel = await link.openChannel();
    const self = new Consumer(link, channel, setup);
    await channel.prefetch(self.prefetch);
    if (setup.workload.phase !== 'running') return self;
    self.#tag = await channel.consume(self.#from, { noAck: self.#noAck, exclusive, priority, consumerTag }, (wire) =>
      wire ? self.#receive(wire) : void self.#cancelledByBroker(),
    );
    return self;
  }

  /** One that gets a message only when it asks. */
  static async openToPull(link: Link, setup: ConsumerSetup): Promise<Consumer> {
    return new Consumer(link, await link.openChannel(), setup, { isPulled: true });
  }

  get acknowledgeMode(): ListenerSettings['acknowledgeMode'] {
    return this.#setup.settings.acknowledgeMode;
  }

  /** Why no more messages will come. */
  get ended(): string | undefined {
    return this.#ended;
  }

  get signal(): AbortSignal {
    return this.#void.signal;
  }

  get isVoid(): boolean {
    return this.#isVoid;
  }

  get isWanted(): boolean {
    return !this.#isVoid && (this.#noAck || !(this.workload.isStopping || this.isRetired));
  }

  get unwanted(): AbortSignal {
    return (this.#unwanted ??= this.#noAck ? this.signal : AbortSignal.any([this.signal, this.workload.stopping]));
  }

  get unsettled(): Iterable<Envelope> {
    return this.#unsettled.values();
  }

  get isWindowFull(): boolean {
    return !this.#noAck && !this.#isPulled && this.#unsettled.size >= this.prefetch;
  }

  /** Whether its first messages may still be on their way. Those that have come back before are among them. */
  get mayBeFilling(): boolean {
    const isNew = performance.now() - this.#openedAt < TIME_TO_FILL_WINDOW;
    return isNew && !this.#noAck && !this.plan.isClassic && !this.isWindowFull && !this.#isVoid;
  }

  /** Resolves once all that the queue has sent so far is here: its answer follows that, and the channel's follows both. */
  async catchUp(): Promise<void> {
    await exists(this.link, 'queue', this.#from).catch(ignore);
    await this.sync();
  }

  holds(envelope: Envelope): boolean {
    return this.#unsettled.has(envelope.tag);
  }

  async pull(): Promise<Envelope | undefined> {
    this.#acks.flush();
    this.#acks.backlog.noteGet();
    const wire = await this.#channel.get(this.queue);
    return wire && this.#receive(wire);
  }

  ack(envelope: Envelope): void {
    if (!this.#release(envelope)) return;
    if (!this.#noAck) this.#acks.add(envelope);
    this.#closeIfSpent();
  }

  nack(envelope: Envelope, requeue: boolean): void {
    if (!this.#release(envelope)) return;
    if (!this.#noAck) this.#channel.nack(envelope.wire, requeue);
    this.#acks.backlog.add(1);
    this.#closeIfSpent();
  }

  /** Leaves a message for the broker to take back at the close. Under no-ack it cannot, so nobody need wait for it. */
  abandon(envelope: Envelope): void {
    if (this.#noAck && this.#release(envelope))
      envelope.delivery?.lose(new ConnectionError('The listener has stopped.'));
  }

  whenWritten(callback: (isWritten: boolean) => void): void {
    this.#acks.whenWritten(callback);
  }

  async sync(): Promise<void> {
    this.#acks.flush();
    await this.#channel.prefetch(this.prefetch).catch(ignore);
  }

  async cancel(): Promise<void> {
    if (this.#tag !== undefined && !this.#ended) await this.#channel.cancel(this.#tag).catch(ignore);
  }

  /** Ends it, and requeues its messages after `meanwhile`. Under no-ack they cannot go back, and stay wanted. */
  async retire(meanwhile?: () => Promise<unknown>): Promise<void> {
    this.isRetired = true;
    // After a cancel, a quorum queue requeues what was on its way ahead of the rest. A close alone keeps the order.
    if (this.#noAck || (meanwhile && !this.plan.cancelBreaksOrder)) await this.cancel();
    await meanwhile?.();
    if (!this.#noAck) await this.closeSafely();
    this.#end('It was ended on purpose.');
  }

  /** Like `close`, but first makes sure that no ack is lost. */
  async closeSafely(): Promise<void> {
    this.#acks.flush();
    if (!this.plan.isClassic && !this.#isVoid && this.#acks.backlog.mayBeHeldBack)
      await settled(this.#awaitAcks(), { timeout: CLOSING_GRACE });
    await this.close();
  }

  /** The broker takes back whatever is unsettled, in its old order. */
  async close(reason = 'The listener has stopped.'): Promise<void> {
    this.#acks.flush();
    this.#voidAll(new ConnectionError(reason));
    await this.#channel.close();
    this.isClosedAtBroker = this.link.isOpen;
  }

  get #from(): string {
    return this.#setup.from ?? this.queue;
  }

  async #awaitAcks(): Promise<void> {
    const { exclusive, priority } = this.#setup.settings;
    // A full window shows that every ack has been applied. Only a classic queue takes an exclusive consumer.
    if (this.isWindowFull || exclusive) return;
    // These can only wait: the step below would break the order, or take a message that nobody has asked for.
    if (this.#isPulled || (this.plan.keepsOrder && !this.plan.isSingleActive)) {
      const end = this.workload.clock.now() + TIME_TO_APPLY_ACKS;
      while (!this.isWindowFull && !this.#isVoid && this.workload.clock.now() < end) await sleep(10);
      return;
    }
    // The queue answers a consume and a cancel only after all that came before. A message that this consumer takes
    // meanwhile goes back out of order, unless it merely stands by.
    await this.#channel.prefetch(1);
    await this.#channel.cancel(await this.#channel.consume(this.#from, { noAck: false, priority }, ignore));
  }

  /** From 4.3 on, a quorum queue also cancels at its consumer timeout, and has then taken messages back. */
  async #cancelledByBroker(): Promise<void> {
    const [oldest] = this.unsettled;
    const isOld = !!oldest && this.workload.clock.now() - oldest.receivedAt > SHORTEST_CONSUMER_TIMEOUT;
    const mayHaveTimedOut = isOld && !this.#noAck && !this.plan.isClassic && this.link.isAtLeast('4.3');
    if (!mayHaveTimedOut || !(await exists(this.link, 'queue', this.#from).catch(() => false)))
      return this.#end('The broker cancelled it: the queue was deleted, or its node is down.');
    const reason = `${TIMED_OUT} The broker cancelled it.`;
    this.hasTimedOut = true;
    this.#ended ??= reason;
    await this.close(`${reason} The message will be delivered again.`);
    this.changes.notify();
  }

  #receive(wire: WireMessage): Envelope | undefined {
    if (this.#isVoid) return undefined;
    const envelope = new Envelope(wire, this);
    this.#unsettled.set(envelope.tag, envelope);
    if (this.#noAck) this.workload.unfinishedNoAck++;
    if (!this.isMuted) this.#setup.receive(envelope);
    return envelope;
  }

  #release(envelope: Envelope): boolean {
    if (!this.#unsettled.delete(envelope.tag)) return false;
    envelope.onRelease?.();
    if (this.#noAck && --this.workload.unfinishedNoAck === 0) this.workload.changes.notify();
    return true;
  }

  #end(reason: string): void {
    this.#ended ??= reason;
    this.#closeIfSpent();
    this.changes.notify();
  }

  /** What was prefetched from a deleted queue exists nowhere else, so it is handled before the channel goes. */
  #closeIfSpent(): void {
    if (this.#ended && !this.#isVoid && this.#unsettled.size === 0) void this.close();
  }

  #voidAll(reason: Error): void {
    if (this.#isVoid) return;
    this.#isVoid = true;
    const envelopes = [...this.#unsettled.values()];
    this.#unsettled.clear();
    this.#void.abort(reason);
    for (const { delivery, onRelease } of envelopes) {
      delivery?.lose(reason);
      onRelease?.();
    }
  }
}

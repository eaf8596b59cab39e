import { isRefusal } from '../../../connection/broker-error';
import type { Channel } from '../../../connection/channel';
import { CLOSING_GRACE, type Link } from '../../../connection/link';
import type { WireMessage } from '../../../message/wire';
import { SECOND } from '../../../support/duration';
import { ConnectionError } from '../../../support/errors';
import { Changes, ignore, poll, settled } from '../../../support/waiting';
import { exists } from '../../../topology/lookups';
import type { ListenerSettings } from '../../options/listener-settings';
import type { QueuePlan } from '../../plans/queue-plan';
import type { HeldMessage } from '../../state/held-message';
import type { RunState } from '../../state/run-state';
import { BaseWindow } from '../base-window';
import { AckBatcher } from './ack-batcher';
import { type AwaitPredecessor } from '../../../connection/queue-counts';

const TIME_TO_APPLY_ACKS = SECOND;
const TIME_TO_FILL_WINDOW = 2 * SECOND;
const SHORTEST_CONSUMER_TIMEOUT = 250;
const TIMED_OUT = 'It held a message past the consumer timeout.';

export interface ConsumerSetup {
  readonly settings: ListenerSettings;
  readonly plan: QueuePlan;
  readonly run: RunState;
  /** The queue to consume, if that is not the plan's own. */
  readonly from?: string;
  /** It is the listener's first consumer of the queue in this process. */
  readonly isFirst?: boolean;
}

/** The window of one consumer of a queue, on a channel of its own. Delivery tags mean something on that channel alone. */
export class Consumer extends BaseWindow {
  readonly changes = new Changes();
  readonly link: Link;
  readonly #setup: ConsumerSetup;
  readonly #channel: Channel;
  readonly #acks: AckBatcher;
  readonly #queue: string;
  readonly #noAck: boolean;
  readonly #openedAt = performance.now();
  /** None if it gets a message only when it asks. */
  #tag: string | undefined;
  #ended: { readonly failure?: string } | undefined;
  #isClosedAtBroker = false;
  /** While it requeues in order, arrivals wait here. */
  #arrivals: WireMessage[] | undefined;

  private constructor(link: Link, channel: Channel, setup: ConsumerSetup, isPulled: boolean) {
    const { plan, run, settings } = setup;
    super(plan, run);
    this.link = link;
    this.#channel = channel;
    this.#setup = setup;
    this.#queue = setup.from ?? plan.name;
    this.#noAck = plan.acknowledgeMode === 'none';
    // A consumer that has ended closes its channel with its last ack, which is written first.
    const isWritable = () => this.#noAck || this.closedAt === Infinity;
    this.#acks = new AckBatcher({
      channel,
      prefetch: settings.prefetch,
      unsettled: this.messages,
      isPulled,
      isWritable,
      clock: run.clock,
    });
    channel.onClose((refusal) => {
      const isConsumerTimeout = isRefusal(refusal, 'preconditionFailed') && refusal.message.includes('timed out');
      const cause = refusal ? `The broker closed its channel: ${refusal.message}.` : 'Its connection was lost.';
      this.closedAt = run.clock.now();
      this.#fail(isConsumerTimeout ? `${TIMED_OUT} ${cause}` : cause, isConsumerTimeout);
    });
  }

  static async open(link: Link, setup: ConsumerSetup, confirm?: AwaitPredecessor): Promise<Consumer> {
    // 0 is the default. Sent explicitly, it makes a stream refuse the consumer: AMQP's only way to detect a stream.
    const { exclusive, priority = 0, consumerTag, prefetch } = setup.settings;
    const channel = await link.openChannel();
    const self = new Consumer(link, channel, setup, false);
    const mayOvertake = confirm && !self.#noAck && !exclusive && !setup.plan.isClassic;
    const first = mayOvertake ? await self.#takeFirst(confirm) : undefined;
    await channel.prefetch(prefetch);
    if (first && !self.loss) self.receive(first);
    if (setup.run.stopping.aborted) return self;
    self.#tag = await channel.consume(self.#queue, { noAck: self.#noAck, exclusive, priority, consumerTag }, (wire) => {
      if (!wire) void self.#cancelledByBroker();
      else if (self.#arrivals) self.#arrivals.push(wire);
      else if (!self.loss) self.receive(wire);
    });
    return self;
  }

  static async openToPull(link: Link, setup: ConsumerSetup): Promise<Consumer> {
    return new Consumer(link, await link.openChannel(), setup, true);
  }

  /** There once no more messages will come. Without a `failure`, it was ended on purpose. */
  get ended(): { readonly failure?: string } | undefined {
    return this.#ended;
  }

  /** The broker has answered the close, so it has taken back what was unsettled. */
  get isClosedAtBroker(): boolean {
    return this.#isClosedAtBroker;
  }

  get isFull(): boolean {
    return !this.#noAck && this.#tag !== undefined && this.deliveries >= this.#setup.settings.prefetch;
  }

  get isRequeueFree(): boolean {
    return this.plan.isClassic || this.link.isAtLeast('4.3');
  }

  /** Whether its first messages may still be on their way. Those that have been delivered before are among them. */
  get mayBeFilling(): boolean {
    const isNew = performance.now() - this.#openedAt < TIME_TO_FILL_WINDOW;
    return isNew && !this.#noAck && !this.plan.isClassic && !this.isFull && !this.loss;
  }

  mayFollowCrash({ wire }: HeldMessage): boolean {
    return wire.fields.redelivered && !!this.#setup.isFirst;
  }

  async pull(): Promise<HeldMessage | undefined> {
    this.#acks.flush();
    this.#acks.backlog.noteGet();
    const wire = await this.#channel.get(this.#queue);
    return wire && !this.loss ? this.receive(wire) : undefined;
  }

  ack(message: HeldMessage): void {
    // First, since the batcher must not take the message itself for one that is unsettled.
    this.messages.delete(message);
    if (!this.#noAck) this.#acks.add(message);
  }

  nack(message: HeldMessage, requeue: boolean): void {
    if (!this.#noAck) this.#channel.nack(message.wire, requeue);
    this.#acks.backlog.add(1);
  }

  whenWritten(callback: (isWritten: boolean) => void): void {
    this.#acks.whenWritten(callback);
  }

  async sync(): Promise<void> {
    this.#acks.flush();
    await this.#channel.prefetch(this.#setup.settings.prefetch).catch(ignore);
  }

  /** The queue's answer follows all that it has sent, and the channel's answer follows both. */
  async catchUp(): Promise<void> {
    await exists(this.link, 'queue', this.#queue).catch(ignore);
    await this.sync();
  }

  async countReady(): Promise<number> {
    return (await this.link.borrow((channel) => channel.checkQueue(this.#queue))).messageCount;
  }

  async cancel(): Promise<void> {
    if (this.#tag !== undefined && !this.#ended) await this.#channel.cancel(this.#tag).catch(ignore);
  }

  /** Under no-ack its messages cannot go back, and are still handled. */
  async retire(meanwhile?: () => Promise<unknown>): Promise<void> {
    // After a cancel, a quorum queue requeues what was on its way ahead of the rest. A close alone keeps the order.
    if (this.#noAck || (meanwhile && !this.plan.cancelBreaksOrder)) await this.cancel();
    await meanwhile?.();
    if (!this.#noAck) await this.closeSafely();
    this.#end({});
  }

  /** A new message that was on its way would overtake those that come back. Then it is requeued too, behind them. */
  async requeueInOrder(requeue: (message: HeldMessage) => void): Promise<void> {
    let arrivals: WireMessage[] = (this.#arrivals = []);
    const returned = () => arrivals.filter(({ fields }) => fields.redelivered);
    let count = this.deliveries;
    for (const message of Array.from(this.messages)) requeue(message);
    for (;;) {
      await poll(() => returned().length >= count || !!this.loss, { timeout: TIME_TO_FILL_WINDOW });
      if (returned().every((wire, index) => wire === arrivals[index])) break;
      count = arrivals.length;
      for (const wire of new Set([...returned(), ...arrivals])) this.#channel.nack(wire, true);
      arrivals = this.#arrivals = [];
    }
    this.#arrivals = undefined;
    if (!this.loss) for (const wire of arrivals) this.receive(wire);
  }

  /** Like `close`, but first makes sure that no ack is lost. */
  async closeSafely(): Promise<void> {
    this.#acks.flush();
    const mayLoseAcks = !this.plan.isClassic && !this.loss && this.#acks.backlog.mayBeHeldBack;
    if (mayLoseAcks) await settled(this.#awaitAcks(), { timeout: CLOSING_GRACE });
    await this.close();
  }

  /** The broker takes back whatever is unsettled, in its old order. */
  async close(): Promise<void> {
    this.#acks.flush();
    this.#ended ??= {};
    this.lose({ error: new ConnectionError('The listener has stopped.') });
    await this.#channel.close();
    this.#isClosedAtBroker = this.link.isOpen;
    this.changes.notify();
  }

  /** Another process may be consuming already. */
  async abort(reason: string): Promise<void> {
    if (this.#noAck) await this.cancel();
    this.#acks.flush();
    this.#fail(reason, false);
    if (!this.#noAck) await this.close();
  }

  /** What was prefetched from a deleted queue exists nowhere else, so it is handled before the channel goes. */
  protected released(): void {
    if (this.#ended && this.messages.size === 0) void this.close();
  }

  /** Consumes one message at most until the old consumer is surely gone, and returns it if it is the queue's first. */
  async #takeFirst(confirm: AwaitPredecessor): Promise<WireMessage | undefined> {
    const channel = this.#channel;
    let taken: WireMessage | undefined;
    try {
      await channel.prefetch(1);
      // RabbitMQ 3.10 takes a channel's messages back in the order of its consumers' tags.
      const options = { noAck: false, priority: 0, consumerTag: '!leveret.first' };
      const tag = await channel.consume(this.#queue, options, (wire) => (taken = wire ?? undefined));
      const { messageCount } = await confirm(channel);
      await channel.cancel(tag);
      if (!taken || taken.fields.redelivered || messageCount === 0) return taken;
      // It may have overtaken the old consumer's messages. This puts it behind those, and ahead of all others.
      channel.nack(taken, true);
      return undefined;
    } catch (error) {
      await channel.close();
      throw error;
    }
  }

  async #awaitAcks(): Promise<void> {
    const { exclusive, priority } = this.#setup.settings;
    // A full window shows that every ack has been applied. Only a classic queue takes an exclusive consumer.
    if (this.isFull || exclusive) return;
    // These can only wait: the step below would break the order, or take a message that nobody has asked for.
    if (this.#tag === undefined || (this.plan.keepsOrder && !this.plan.isSingleActive))
      return poll(() => this.isFull || !!this.loss, { timeout: TIME_TO_APPLY_ACKS }).then(ignore);
    // The queue answers a consume and a cancel only after all that came before. A message that this consumer takes
    // meanwhile goes back out of order, unless it merely stands by.
    await this.#channel.prefetch(1);
    await this.#channel.cancel(await this.#channel.consume(this.#queue, { noAck: false, priority }, ignore));
  }

  /** From 4.3 on, a quorum queue also cancels at its consumer timeout, and has then taken messages back. */
  async #cancelledByBroker(): Promise<void> {
    const [oldest] = this.messages;
    const isOld = !!oldest && this.run.clock.now() - oldest.receivedAt > SHORTEST_CONSUMER_TIMEOUT;
    const mayHaveTimedOut = isOld && !this.#noAck && !this.plan.isClassic && this.link.isAtLeast('4.3');
    if (!mayHaveTimedOut || !(await exists(this.link, 'queue', this.#queue).catch(() => false)))
      return this.#end({ failure: 'The broker cancelled it: the queue was deleted, or its node is down.' });
    this.#acks.flush();
    this.#fail(`${TIMED_OUT} The broker cancelled it.`, true);
    await this.close();
  }

  #fail(failure: string, isConsumerTimeout: boolean): void {
    if (!this.#noAck)
      this.lose({ error: new ConnectionError(`${failure} The message will be delivered again.`), isConsumerTimeout });
    this.#end({ failure });
  }

  #end(ended: { readonly failure?: string }): void {
    this.#ended ??= ended;
    if (!this.loss) this.released();
    this.changes.notify();
  }
}

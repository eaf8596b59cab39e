import {
  type BrokerSession,
  Changes,
  type Channel,
  isEncodingError,
  messageOf,
  type Outgoing,
  ParkedMessage,
  quote,
  sleep,
  until,
  type WireMessage,
} from '#internal';
import type { Broker } from '../broker.js';

/** `keep` leaves it where it is. A copy is stored before the message is removed. */
export type Verdict = 'keep' | 'remove' | Outgoing;

export interface SweepPlan {
  readonly queue: string;
  /** How many to read at most: what is parked meanwhile is behind them. */
  readonly total: number;
  readonly renewalCount: number;
  /** Up to two batches are in flight at a time. Default: 1,000. */
  readonly maxBatch?: number;
  /**
   * How many the queue holds, for a sweep that must not change their order. However few are wanted, it renews all of them
   * if the first is due for that. And it reads on through those that a quorum queue has taken back before, since what the
   * queue takes back next goes behind them. It begins with one message, to learn how large they are.
   */
  readonly inOrderOf?: number;
  readonly signal: AbortSignal;
  readonly onProgress?: (read: number, total: number) => void;
  /** How many more may be wanted. */
  wanted(): number;
  judge(message: ParkedMessage): Verdict | Promise<Verdict>;
}

export interface Swept {
  read: number;
  removed: number;
  /** Copied to the back, since they neared the delivery limit. */
  renewed: number;
  /** Copies that were not stored. Their originals stay. */
  failed: number;
  problem?: string;
}

const SECOND = 1000;
const FIRST_BATCH = 10;
const MAX_BATCH = 1000;
const BATCH_BYTES = 16 * 1024 * 1024;
const CONFIRM_TIMEOUT = 30 * SECOND;
const SILENCE = 10 * SECOND;
const ACK_GRACE = 300;

/** One pass over a queue. What it keeps stays unacked, so as not to come again, until the channel closes. */
export class Sweep {
  readonly #plan: SweepPlan;
  readonly #channel: Channel;
  readonly #publisher: ReturnType<BrokerSession['openPublisher']>;
  readonly #changes = new Changes();
  readonly #result: Swept = { read: 0, removed: 0, renewed: 0, failed: 0 };
  #holdsSome = false;
  #hasAckedSingly = false;
  #isBroken = false;
  #renewsAll: boolean | undefined;

  private constructor(plan: SweepPlan, channel: Channel, publishing: BrokerSession) {
    this.#plan = plan;
    this.#channel = channel;
    this.#publisher = publishing.openPublisher(() => this.#break('The connection to the broker was lost.'));
    channel.onClose((refusal) => this.#break(refusal?.message ?? 'The connection to the broker was lost.'));
  }

  static async run(broker: Broker, reading: BrokerSession, plan: SweepPlan): Promise<Swept> {
    // Apart, because under an alarm the broker stops reading from a connection that publishes, acks and all.
    const [channel, publishing] = await Promise.all([reading.openChannel(), broker.connect()]);
    return new Sweep(plan, channel, publishing).#run();
  }

  async #run(): Promise<Swept> {
    const { total, signal, inOrderOf, maxBatch = MAX_BATCH } = this.#plan;
    const result = this.#result;
    let settling = Promise.resolve();
    let isAmongReturned = false;
    for (
      let size = Math.min(inOrderOf === undefined ? FIRST_BATCH : 1, maxBatch);
      !signal.aborted && !this.#isBroken;
    ) {
      const mustGoOn = inOrderOf !== undefined && (this.#renewsAll || isAmongReturned);
      const left = mustGoOn ? inOrderOf - result.read : Math.min(total - result.read, this.#plan.wanted());
      const wanted = Math.min(size, left);
      if (wanted <= 0) break;
      const batch = await this.#take(wanted);
      result.read += batch.length;
      // The copies of one batch are confirmed while the next is read.
      await settling;
      settling = this.#settle(batch);
      this.#plan.onProgress?.(result.read, total);
      if (batch.length < wanted) break;
      isAmongReturned = new ParkedMessage(batch.at(-1)!).deliveryCount > 0;
      const largest = Math.max(1, ...batch.map(({ content }) => content.length));
      size = Math.min(maxBatch, 4 * size, Math.ceil(BATCH_BYTES / largest));
    }
    await settling;
    // A channel holds back acks while a quorum queue is behind, and forgets them if it closes. Nothing confirms them.
    if (this.#hasAckedSingly) await sleep(ACK_GRACE);
    const outcome = { ...result };
    await this.#channel.close();
    return outcome;
  }

  /** A consumer for each batch, cancelled before any ack, so that the broker delivers not one more than is asked for. */
  async #take(size: number): Promise<WireMessage[]> {
    const { queue, signal } = this.#plan;
    const channel = this.#channel;
    const batch: WireMessage[] = [];
    const isDone = () => batch.length === size || this.#isBroken;
    try {
      await channel.prefetch(size);
      // RabbitMQ 3.10 takes the batches of a quorum queue back in the order of their tags.
      const consumerTag = `leveret-${String(this.#result.read).padStart(10, '0')}`;
      const tag = await channel.consume(queue, { noAck: false, consumerTag }, (message) => {
        if (!message) return this.#break(`The queue ${quote(queue)} was deleted.`);
        if (batch.push(message) === size) this.#changes.notify();
      });
      for (let silence = 0, seen = 0; !(await until(isDone, [this.#changes], { timeout: SECOND, signal }));) {
        [silence, seen] = [batch.length > seen ? 0 : silence + SECOND, batch.length];
        if (signal.aborted) break;
        // Another reader, or a TTL, may have taken the rest.
        if (silence > SECOND && (await channel.checkQueue(queue)).messageCount === 0) break;
        if (silence >= SILENCE) this.#break(`${quote(queue)} delivers nothing. It may have a single active consumer.`);
      }
      await channel.cancel(tag);
    } catch (error) {
      this.#break(messageOf(error));
    }
    return batch;
  }

  async #settle(batch: readonly WireMessage[]): Promise<void> {
    const { queue, renewalCount } = this.#plan;
    const messages = batch.map((wire) => new ParkedMessage(wire));
    if (messages[0])
      this.#renewsAll ??= this.#plan.inOrderOf !== undefined && messages[0].deliveryCount >= renewalCount;
    const settleOne = async (message: ParkedMessage, verdict: Verdict): Promise<boolean> => {
      if (verdict === 'remove' || (verdict !== 'keep' && (await this.#store(verdict)))) {
        if (this.#channel.isOpen) this.#result.removed++;
        return true;
      }
      const isAtRisk = (this.#renewsAll || message.deliveryCount >= renewalCount) && this.#channel.isOpen;
      const isRenewed = isAtRisk && (await this.#store(message.renewIn(queue)));
      if (isRenewed) this.#result.renewed++;
      return isRenewed;
    };
    const verdicts = messages.map((message) => this.#judge(message));
    const outcomes: Promise<boolean>[] = [];
    // Copies go in the order of the queue, however long each verdict takes.
    for (const [index, message] of messages.entries()) outcomes.push(settleOne(message, await verdicts[index]!));
    const isDone = await Promise.all(outcomes);
    const done = batch.filter((_, index) => isDone[index]);
    this.#holdsSome ||= done.length < batch.length;
    if (done.length === 0) return;
    this.#hasAckedSingly = this.#holdsSome;
    if (this.#holdsSome) for (const wire of done) this.#channel.ack(wire, false);
    else this.#channel.ack(done.at(-1)!, true);
  }

  async #judge(message: ParkedMessage): Promise<Verdict> {
    try {
      return this.#isBroken ? 'keep' : await this.#plan.judge(message);
    } catch (error) {
      this.#break(messageOf(error));
      return 'keep';
    }
  }

  async #store(copy: Outgoing): Promise<boolean> {
    try {
      await this.#publisher.publish(copy, performance.now() + CONFIRM_TIMEOUT);
      return true;
    } catch (error) {
      this.#result.failed++;
      // One that cannot be encoded says nothing of the rest.
      const { cause } = error as Error;
      const { messageId } = copy.properties;
      const which = messageId === undefined ? `with the key ${quote(copy.routingKey)}` : quote(messageId);
      if (isEncodingError(cause))
        this.#result.problem ??= `The message ${which} cannot be copied, so remove it from the queue first. ${messageOf(error)}`;
      else this.#break(messageOf(error));
      return false;
    }
  }

  #break(problem: string): void {
    if (!this.#isBroken) this.#result.problem = problem;
    this.#isBroken = true;
    this.#changes.notify();
  }
}

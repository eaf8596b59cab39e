import type { Channel } from '../connection/channel';
import type { Link } from '../connection/link';
import type { WireMessage } from '../message/wire';
import type { Outgoing } from '../publishing/outgoing';
import { UnroutableError } from '../publishing/publish-error';
import { SECOND } from '../support/duration';
import { isEncodingError } from '../support/errors';
import { messageOf, quote } from '../support/text';
import { Changes, sleep, until } from '../support/waiting';
import { countAsConsumer } from '../connection/queue-counts';

/** `keep` leaves the message where it is. A copy is stored before the message is removed. */
export type Verdict = 'keep' | 'remove' | Outgoing;

export interface SweepPlan {
  readonly queue: string;
  /** How many to read at most: what arrives meanwhile is behind them. */
  readonly total: number;
  /** Up to two batches are in flight at a time. Default: 1,000. */
  readonly maxBatch?: number;
  /** Whether the sweep goes on after a copy that reaches no queue. */
  readonly skipsUnroutable?: boolean;
  /** Whether `judge` may remove messages. */
  readonly removes?: boolean;
  /** Ends the sweep once the messages in hand are settled. */
  readonly signal: AbortSignal;
  readonly onProgress?: (read: number, removed: number) => void;
  /** How many more may be wanted. It is asked after `judge` was called for all that were read. */
  wanted?(): number;
  judge(wire: WireMessage): Verdict | Promise<Verdict>;
  /** Awaited before the messages of a batch are judged. It must not reject. */
  prepare?(batch: readonly WireMessage[]): Promise<unknown>;
  /** Called for each message that stays, also after a failure. If it returns a copy, that takes the message's place. */
  beforeRequeue?(wire: WireMessage): Outgoing | undefined;
  /** Resolves once the broker has confirmed the copy. */
  store(copy: Outgoing): Promise<void>;
}

export interface Swept {
  read: number;
  removed: number;
  /** Replaced by the copy that `beforeRequeue` returned. */
  replaced: number;
  /** Copies that were not stored. Their originals stay. */
  failed: number;
  /** Why the sweep ended early, or left a message. */
  problem?: string;
}

const MAX_BATCH = 1000;
const BATCH_BYTES = 16 * 1024 * 1024;
/**
 * The broker looks for each acked message among all that its channel holds. So a sweep that acks some and keeps others
 * goes on with a new channel after keeping this many, or more where it would otherwise need over MAX_CHANNELS.
 */
const [KEPT_PER_CHANNEL, MAX_CHANNELS] = [1000, 100];
const SILENCE = 10 * SECOND;
/** A consumer or a TTL may take the requeued messages before they are counted. */
const REQUEUE_PATIENCE = 2 * SECOND;
const LOST = 'The connection to the broker was lost.';

/** A part of the queue, and the channel that holds it. */
interface Segment {
  readonly channel: Channel;
  kept: number;
  firstKept?: WireMessage;
  hasAckedSingly?: boolean;
}

/** One pass over a queue. What it keeps stays unacked, so as not to come again, and is requeued at the end. */
export class Sweep {
  readonly #link: Link;
  readonly #segments: Segment[] = [];
  readonly #plan: SweepPlan;
  readonly #changes = new Changes();
  readonly #result: Swept = { read: 0, removed: 0, replaced: 0, failed: 0 };
  #isBroken = false;

  private constructor(link: Link, plan: SweepPlan) {
    this.#link = link;
    this.#plan = plan;
  }

  static run(link: Link, plan: SweepPlan): Promise<Swept> {
    return new Sweep(link, plan).#run();
  }

  async #run(): Promise<Swept> {
    const { total, signal, maxBatch = MAX_BATCH } = this.#plan;
    const result = this.#result;
    const keptPerChannel = Math.max(KEPT_PER_CHANNEL, total / MAX_CHANNELS);
    let segment = await this.#openSegment();
    let settling = Promise.resolve();
    // The first message shows how large they are.
    for (let size = 1; !signal.aborted && !this.#isBroken;) {
      const wanted = Math.min(size, total - result.read, this.#plan.wanted?.() ?? Infinity);
      if (wanted <= 0) break;
      if (this.#plan.removes && segment.kept >= keptPerChannel)
        segment = await this.#openSegment().catch((error: unknown) => (this.#break(messageOf(error)), segment));
      const batch = await this.#take(segment, wanted);
      result.read += batch.length;
      await this.#plan.prepare?.(batch);
      // The copies of one batch are confirmed while the next is read.
      await settling;
      settling = this.#settle(segment, batch);
      this.#plan.onProgress?.(result.read, result.removed);
      if (batch.length < wanted) break;
      const largest = Math.max(1, ...batch.map(({ content }) => content.length));
      size = Math.min(maxBatch, 4 * size, Math.ceil(BATCH_BYTES / largest));
    }
    await settling;
    for (const each of this.#segments) {
      await this.#requeueKept(each).catch((error: unknown) => this.#break(messageOf(error)));
      await each.channel.close();
    }
    if (!this.#link.isOpen) this.#break(LOST);
    return result;
  }

  async #openSegment(): Promise<Segment> {
    const channel = await this.#link.openChannel();
    channel.onClose((refusal) => {
      if (refusal) this.#break(refusal.message);
      this.#changes.notify();
    });
    this.#segments.push({ channel, kept: 0 });
    return this.#segments.at(-1)!;
  }

  /** A consumer for each batch, cancelled before any ack, so that the broker delivers not one more than is asked for. */
  async #take({ channel }: Segment, size: number): Promise<WireMessage[]> {
    const { queue, signal } = this.#plan;
    const batch: WireMessage[] = [];
    const isDone = () => batch.length === size || this.#isBroken || !channel.isOpen;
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
        if (silence > SECOND && (await countAsConsumer(channel, queue)).messageCount === 0) break;
        if (silence >= SILENCE) this.#break(`${quote(queue)} delivers nothing. It may have a single active consumer.`);
      }
      await channel.cancel(tag);
    } catch (error) {
      this.#break(messageOf(error));
    }
    return batch;
  }

  async #settle(segment: Segment, batch: readonly WireMessage[]): Promise<void> {
    const { channel } = segment;
    const verdicts = batch.map((wire) => this.#judge(channel, wire));
    const outcomes: Promise<boolean>[] = [];
    // Copies go in the order of the queue, however long each verdict takes.
    for (const [index, wire] of batch.entries()) outcomes.push(this.#settleOne(channel, wire, await verdicts[index]!));
    const isDone = await Promise.all(outcomes);
    const done = batch.filter((_, index) => isDone[index]);
    segment.kept += batch.length - done.length;
    segment.firstKept ??= batch[isDone.indexOf(false)];
    if (done.length === 0 || !channel.isOpen) return;

    segment.hasAckedSingly = !!segment.firstKept;
    if (segment.hasAckedSingly) for (const wire of done) channel.ack(wire, false);
    else channel.ack(done.at(-1)!, true);
  }

  async #judge(channel: Channel, wire: WireMessage): Promise<Verdict> {
    try {
      return this.#isBroken || !channel.isOpen ? 'keep' : await this.#plan.judge(wire);
    } catch (error) {
      this.#break(messageOf(error));
      return 'keep';
    }
  }

  /** Returns whether the message is to be acked. */
  async #settleOne(channel: Channel, wire: WireMessage, verdict: Verdict): Promise<boolean> {
    const isRemoved = verdict === 'remove' || (verdict !== 'keep' && (await this.#store(channel, verdict)));
    const copy = isRemoved ? undefined : this.#plan.beforeRequeue?.(wire);
    if (!isRemoved && !(copy && (await this.#store(channel, copy)))) return false;
    if (channel.isOpen) this.#result[isRemoved ? 'removed' : 'replaced']++;
    return true;
  }

  async #store(channel: Channel, copy: Outgoing): Promise<boolean> {
    // The original is back in the queue already.
    if (!channel.isOpen) return false;
    try {
      await this.#plan.store(copy);
      return true;
    } catch (error) {
      this.#result.failed++;
      const { messageId } = copy.properties;
      const which = messageId === undefined ? `with the key ${quote(copy.routingKey)}` : quote(messageId);
      // These two failures say nothing of the other messages.
      if (isEncodingError((error as Error).cause))
        this.#result.problem ??= `The message ${which} cannot be copied, so remove it from the queue first. ${messageOf(error)}`;
      else if (this.#plan.skipsUnroutable && error instanceof UnroutableError)
        this.#result.problem ??= `The message ${which} still matches no binding of ${quote(copy.exchange)}.`;
      else this.#break(messageOf(error));
      return false;
    }
  }

  /** Closing the channel requeues the kept messages in their order. Resolves once the next reader would find them. */
  async #requeueKept({ channel, kept, firstKept, hasAckedSingly }: Segment): Promise<void> {
    if (!firstKept) return;
    const before = await this.#ready();
    // A channel holds back acks while a quorum queue is behind, and forgets them if it closes. Nothing confirms an ack.
    // But a nack waits in the same line, so the acks have been applied once its message is back. And from RabbitMQ 4.3
    // on, a nack does not count toward the delivery limit.
    if (hasAckedSingly || kept === 1) {
      channel.nack(firstKept, true);
      await this.#awaitReady(before + 1);
    }
    await channel.close();
    await this.#awaitReady(before + kept, REQUEUE_PATIENCE + kept / 10);
  }

  async #awaitReady(count: number, patience = REQUEUE_PATIENCE): Promise<void> {
    const deadline = performance.now() + patience;
    while ((await this.#ready()) < count && performance.now() < deadline) await sleep(10);
  }

  async #ready(): Promise<number> {
    return (await this.#link.borrow((channel) => channel.checkQueue(this.#plan.queue))).messageCount;
  }

  #break(problem: string): void {
    if (!this.#isBroken) this.#result.problem = problem;
    this.#isBroken = true;
    this.#changes.notify();
  }
}

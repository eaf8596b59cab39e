import type { Channel } from '../connection/channel';
import type { Link } from '../connection/link';
import type { WireMessage } from '../message/wire';
import type { Outgoing } from '../publishing/outgoing';
import { SECOND } from '../support/duration';
import { messageOf, quote } from '../support/text';
import { Changes, ignore, until } from '../support/waiting';
import type { SweepPlan, Swept } from './sweep';
import { countAsConsumer } from '../connection/queue-counts';

export interface MovePlan extends Pick<SweepPlan, 'queue' | 'total' | 'signal' | 'store'> {
  readonly onProgress?: (read: number) => void;
  /** How many messages it holds at a time. It must be no less than the prefetch of the queue's earlier consumers. */
  readonly window: number;
  /** `keep` ends the move. */
  judge(wire: WireMessage): Outgoing | 'keep';
}

const MAX_SILENCES = 10;
const ACKS_AT_ONCE = 32;

/**
 * Moves the first messages of a quorum queue elsewhere, and keeps their order even if it is killed. Such a queue puts what
 * it takes back behind what it took back earlier. So, unlike a sweep, this has one consumer that holds all of those at once.
 */
export class Move {
  readonly #channel: Channel;
  readonly #plan: MovePlan;
  readonly #window: number;
  readonly #changes = new Changes();
  /** Those that are not acked, oldest first. */
  readonly #inHand: { readonly wire: WireMessage; isStored: boolean }[] = [];
  #read = 0;
  #removed = 0;
  #storing = 0;
  #hasEnded = false;
  #problem: string | undefined;

  private constructor(channel: Channel, plan: MovePlan) {
    this.#channel = channel;
    this.#plan = plan;
    this.#window = Math.min(plan.window, plan.total);
    channel.onClose((refusal) => this.#end(refusal?.message ?? 'The connection to the broker was lost.'));
  }

  static async run(link: Link, plan: MovePlan): Promise<Pick<Swept, 'removed' | 'problem'>> {
    if (plan.total <= 0) return { removed: 0 };
    const channel = await link.openChannel();
    const move = new Move(channel, plan);
    await move.#run().catch((error: unknown) => move.#end(messageOf(error)));
    const result = { removed: move.#removed, problem: move.#problem };
    await channel.close();
    return result;
  }

  async #run(): Promise<void> {
    const { queue, total, signal } = this.#plan;
    const channel = this.#channel;
    await channel.prefetch(this.#window);
    const tag = await channel.consume(queue, { noAck: false }, (wire) =>
      wire ? this.#receive(wire) : this.#end(`The queue ${quote(queue)} was deleted.`),
    );
    const isOver = () => this.#hasEnded || this.#read === total;
    for (
      let [silences, seen] = [0, 0];
      !(await until(isOver, [this.#changes], { timeout: SECOND, signal })) && !signal.aborted;
    ) {
      [silences, seen] = [this.#read > seen || this.#storing > 0 ? 0 : silences + 1, this.#read];
      // Another reader, or a TTL, may have taken the rest.
      if (silences > 1 && (await countAsConsumer(channel, queue)).messageCount === 0) break;
      if (silences >= MAX_SILENCES)
        this.#end(`${quote(queue)} delivers nothing. It may have a single active consumer.`);
    }
    this.#hasEnded = true;
    await until(() => this.#storing === 0, [this.#changes]);
    // After a cancel, messages that were on their way would go back out of order. Without one, an ack only brings more.
    if (this.#inHand.every(({ isStored }) => isStored)) await channel.cancel(tag);
    this.#ack(Infinity);
  }

  #receive(wire: WireMessage): void {
    const entry = { wire, isStored: false };
    this.#inHand.push(entry);
    if (this.#hasEnded) return;
    const copy = this.#plan.judge(wire);
    if (copy === 'keep') return this.#end(undefined);
    if (++this.#read % this.#window === 0) this.#plan.onProgress?.(this.#read);
    this.#storing++;
    this.#plan
      .store(copy)
      .then(
        () => (entry.isStored = true),
        (error: unknown) => this.#end(messageOf(error)),
      )
      .then(() => {
        // The last window is acked after the cancel, so that the broker delivers not one more than is asked for.
        if (--this.#storing % ACKS_AT_ONCE === 0 && !this.#hasEnded) this.#ack(this.#plan.total - this.#window);
        this.#changes.notify();
      })
      .catch(ignore);
  }

  /** Acks the oldest messages whose copies are stored, until so many have been removed. */
  #ack(limit: number): void {
    const unstored = this.#inHand.findIndex(({ isStored }) => !isStored);
    const done = this.#inHand.splice(0, Math.min(unstored < 0 ? Infinity : unstored, limit - this.#removed));
    if (done.length === 0 || !this.#channel.isOpen) return;
    this.#channel.ack(done.at(-1)!.wire, true);
    this.#removed += done.length;
  }

  #end(problem: string | undefined): void {
    this.#hasEnded = true;
    this.#problem ??= problem;
    this.#changes.notify();
  }
}

import type { Channel } from '../connection/channel';
import type { Link } from '../connection/link';
import { ReaderKeys, ReaderNames } from '../listener/settling/reader-queues';
import type { Publisher } from '../publishing/publisher';
import { SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { Changes, ignore, sleep } from '../support/waiting';

const STANDBY_INTERVAL = 400;
const HOLDER_INTERVAL = 2 * SECOND;
const MAX_UNANSWERED = 3;

/**
 * One process's claim to be the reader. The broker picks a single active consumer of the lock queue, and does not tell it.
 * So every process keeps sending empty messages there, and whoever receives any holds the lock. Nothing stays unacked, so
 * no consumer timeout, TTL or delivery limit applies.
 */
export class ReaderLock {
  readonly changes = new Changes();
  isHeld = false;
  readonly #queue: string;
  readonly #channel: Channel;
  readonly #publisher: Pick<Publisher, 'publish'>;
  readonly #lost = new AbortController();
  #unanswered = 0;

  private constructor(queue: string, channel: Channel, publisher: Pick<Publisher, 'publish'>) {
    this.#queue = queue;
    this.#channel = channel;
    this.#publisher = publisher;
    channel.onClose((refusal) =>
      this.#lose(refusal ? `The broker closed its channel: ${refusal.message}.` : 'Its connection was lost.'),
    );
  }

  static async open(link: Link, queue: string, publisher: Pick<Publisher, 'publish'>): Promise<ReaderLock> {
    const self = new ReaderLock(queue, await link.openChannel(), publisher);
    await self.#channel.consume(ReaderNames.lock(queue), { noAck: true }, (token) => {
      if (!token) return self.#lose('Its lock queue was deleted.');
      self.#unanswered = 0;
      if (self.isHeld || self.signal.aborted) return;
      self.isHeld = true;
      self.changes.notify();
    });
    return self;
  }

  /** Aborts, with the reason, once the claim is over. */
  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  /** Rejects if the first message is refused. If the lock was free, it is held by now, or in a moment. */
  async claim(): Promise<void> {
    await this.#knock(this.signal);
    void this.#keepKnocking();
    await this.#channel.checkQueue(ReaderNames.lock(this.#queue));
  }

  async release(): Promise<void> {
    const wasHeld = this.isHeld;
    this.#lose('It has stopped reading.');
    await this.#channel.close();
    // It tells the next consumer at once that it holds the lock.
    if (wasHeld) this.#knock(undefined).catch(ignore);
  }

  /** In a partition the broker can move on to another consumer and leave this channel open, so the holder asks too. */
  async #keepKnocking(): Promise<void> {
    while (await sleep(this.isHeld ? HOLDER_INTERVAL : STANDBY_INTERVAL, this.signal)) {
      if (this.isHeld && this.#unanswered >= MAX_UNANSWERED) return this.#lose('Its lock no longer answers.');
      await this.#knock(this.signal).then(() => this.#unanswered++, ignore);
    }
  }

  #knock(signal: AbortSignal | undefined): Promise<void> {
    const exchange = ReaderNames.position(this.#queue);
    const token = { exchange, routingKey: ReaderKeys.lock, body: Buffer.alloc(0), properties: { mandatory: true } };
    return this.#publisher.publish(token, Infinity, signal);
  }

  #lose(reason: string): void {
    this.isHeld = false;
    this.#lost.abort(new ConnectionError(reason));
    this.changes.notify();
  }
}

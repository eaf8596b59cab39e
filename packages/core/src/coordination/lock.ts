import type { Channel } from '../connection/channel';
import type { Link } from '../connection/link';
import type { WireMessage } from '../message/wire';
import type { Publisher } from '../publishing/publisher';
import { HOUR, SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { Changes, ignore, sleep, until } from '../support/waiting';

const STANDBY_INTERVAL = 800;
const HOLDER_INTERVAL = 2 * SECOND;
const MAX_MISSED = 3;
/** During an alarm no new token comes, so the latest stays unacked. Before 4.3 only a queue can have this argument. */
export const NO_TIMEOUT = { 'x-consumer-timeout': 10 * 365 * 24 * HOUR };
/** How long a token may take to arrive after its confirm, if the lock was free and if it was not. */
const [WAIT_IF_FREE, WAIT_IF_TAKEN] = [2 * SECOND, 50];

/** A queue with a single active consumer, and the route to it. */
export interface LockAddress {
  readonly queue: string;
  readonly exchange: string;
  readonly key: string;
}

/**
 * One process's claim to a lock. The broker elects a single active consumer of the lock's queue, and does not tell it. So
 * every process keeps sending empty tokens there, and whoever receives one holds the lock.
 *
 * The holder leaves its latest token unacked. When its channel closes, the broker passes that token to the next process
 * at once, even during an alarm.
 */
export class Lock {
  readonly changes = new Changes();
  readonly #address: LockAddress;
  readonly #channel: Channel;
  readonly #publisher: Publisher;
  readonly #lost = new AbortController();
  #token: WireMessage | undefined;
  #missed = 0;

  private constructor(address: LockAddress, channel: Channel, publisher: Publisher) {
    this.#address = address;
    this.#channel = channel;
    this.#publisher = publisher;
    channel.onClose((refusal) =>
      this.#lose(refusal ? `The broker closed its channel: ${refusal.message}.` : 'Its connection was lost.'),
    );
  }

  static async open(link: Link, address: LockAddress, publisher: Publisher): Promise<Lock> {
    return new Lock(address, await link.openChannel(), publisher);
  }

  get isHeld(): boolean {
    return this.#token !== undefined;
  }

  /** Aborts, with the reason, once the claim is over. */
  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  /** Joins the line, and resolves once it is clear whether another process is ahead. Rejects if the broker refuses. */
  async claim(): Promise<void> {
    const { queue } = this.#address;
    const { signal } = this;
    const { consumerCount } = await this.#channel.checkQueue(queue);
    await this.#channel.consume(queue, { noAck: false, arguments: NO_TIMEOUT }, (token) => this.#receive(token));
    const sent = this.#sendToken();
    void sent.then(() => this.#keepSendingTokens(), ignore);
    const isHeld = (timeout?: number) => until(() => this.isHeld, [this.changes], { signal, timeout });
    await Promise.race([isHeld(), sent.then(() => isHeld(consumerCount === 0 ? WAIT_IF_FREE : WAIT_IF_TAKEN))]);
    signal.throwIfAborted();
  }

  async release(): Promise<void> {
    this.#lose('It has released its lock.');
    await this.#channel.close();
  }

  #receive(token: WireMessage | null): void {
    if (!token) return this.#lose('The broker cancelled its lock, whose queue may have been deleted.');
    if (this.signal.aborted) return;
    const previous = this.#token;
    this.#token = token;
    this.#missed = 0;
    if (previous) this.#channel.ack(previous, false);
    else this.changes.notify();
  }

  /**
   * In a network partition the broker can elect another consumer and leave this channel open. A token counts as missed
   * only once a later call on the same channel is answered. So a busy link, which delays both, does not cost the lock.
   */
  async #keepSendingTokens(): Promise<void> {
    while (await sleep(this.isHeld ? HOLDER_INTERVAL : STANDBY_INTERVAL, this.signal)) {
      try {
        await this.#sendToken();
        if (!this.isHeld) continue;
        this.#missed++;
        await this.#channel.checkQueue(this.#address.queue);
        if (this.#missed >= MAX_MISSED) this.#lose('Its lock no longer answers.');
      } catch {
        // The channel's close, or the next token, tells what has happened.
      }
    }
  }

  #sendToken(): Promise<void> {
    const { exchange, key: routingKey } = this.#address;
    const token = { exchange, routingKey, body: Buffer.alloc(0), properties: { mandatory: true } };
    return this.#publisher.publish(token, Infinity, this.signal);
  }

  #lose(reason: string): void {
    this.#token = undefined;
    this.#lost.abort(new ConnectionError(reason));
    this.changes.notify();
  }
}

import type { Channel } from '../../connection/channel';
import type { WireMessage } from '../../message/wire';
import type { Clock, Timer } from '../../support/clock';
import type { Envelope } from '../settling/envelope';
import { AckBacklog } from './ack-backlog';

const REQUEST_ACK_WAIT = 10;
const MIN_EARLY_ACKS = 8;

export interface AckBatcherParts {
  readonly channel: Channel;
  readonly clock: Clock;
  readonly prefetch: number;
  /** By tag, in rising order. */
  readonly unsettled: ReadonlyMap<number, unknown>;
  /** The broker acks each message of a `get` as a command of its own, however the acks are framed. */
  readonly isPulled: boolean;
  /** Whether what is flushed now reaches the broker. */
  readonly isWritable: () => boolean;
}

/** Gathers the acks of one channel for a tick, and then sends as many as possible as one. */
export class AckBatcher {
  readonly backlog = new AckBacklog();
  readonly #parts: AckBatcherParts;
  #acks: WireMessage[] = [];
  #awaitingWrite: ((isWritten: boolean) => void)[] = [];
  #isFlushDue = false;
  #lingering: Timer | undefined;

  constructor(parts: AckBatcherParts) {
    this.#parts = parts;
  }

  add({ wire, deadline }: Envelope): void {
    const { channel, prefetch, unsettled } = this.#parts;
    const held = this.#acks.push(wire) + unsettled.size;
    // The broker can refill the window while the rest of it is handled.
    if (this.#acks.length >= Math.max(MIN_EARLY_ACKS, prefetch / 4)) {
      this.flush();
      return channel.flush();
    }
    if (this.#isFlushDue) return;
    // A request's ack would compete with its reply and the next request, so it waits while the window has room.
    if (deadline !== undefined && held < prefetch / 2) {
      this.#lingering ??= this.#parts.clock.after(REQUEST_ACK_WAIT, this.flush);
    } else {
      this.#isFlushDue = true;
      this.#parts.clock.afterTick(this.flush);
    }
  }

  whenWritten(callback: (isWritten: boolean) => void): void {
    this.#awaitingWrite.push(callback);
    if (this.#acks.length === 0) this.#confirmWrite();
  }

  readonly flush = (): void => {
    this.#lingering?.cancel();
    this.#lingering = undefined;
    this.#isFlushDue = false;
    const acks = this.#acks;
    if (acks.length === 0) return;
    this.#acks = [];
    const { channel, unsettled } = this.#parts;
    // A multiple-ack covers every lower tag, so it may only reach up to the first that is unsettled.
    const barrier = unsettled.keys().next().value ?? Infinity;
    let highest: WireMessage | undefined;
    let frames = 1;
    for (const wire of acks) {
      const tag = wire.fields.deliveryTag;
      if (tag > barrier) {
        channel.ack(wire, false);
        frames++;
      } else if (!highest || tag > highest.fields.deliveryTag) highest = wire;
    }
    if (highest) channel.ack(highest, true);
    this.backlog.add(this.#parts.isPulled ? acks.length : frames);
    if (this.#awaitingWrite.length > 0) this.#confirmWrite();
  };

  #confirmWrite(): void {
    this.#parts.channel.flush();
    const isWritten = this.#parts.isWritable();
    const callbacks = this.#awaitingWrite.splice(0);
    // Later, so that no subscriber runs inside a handler's own call of ack().
    this.#parts.clock.soon(() => callbacks.forEach((callback) => callback(isWritten)));
  }
}

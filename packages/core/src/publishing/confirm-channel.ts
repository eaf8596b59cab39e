import type { BrokerError } from '../connection/broker-error';
import type { Channel } from '../connection/channel';
import type { Link } from '../connection/link';
import type { WireMessage } from '../message/wire';
import { IDENTICAL, likeness } from './outgoing';
import type { Send } from './send';

export interface ConfirmObserver {
  /** The broker has answered for this send. `send.returned` tells whether it came back first. */
  answered(send: Send, accepted: boolean): void;
  /** There may be room for more. */
  progressed(): void;
  closed(unanswered: Send[], refusal: BrokerError | undefined): void;
}

/** A channel in confirm mode, which pairs each confirm and each return with its send. */
export class ConfirmChannel {
  readonly link: Link;
  readonly channel: Channel;
  readonly #observer: ConfirmObserver;
  /** By sequence number. One that was given up stays, or its return would be taken for a neighbour's. */
  readonly #unanswered = new Map<number, Send>();
  #next = 1;
  #oldest = 1;
  #lastReturned = 0;
  #isCongested = false;

  private constructor(link: Link, channel: Channel, observer: ConfirmObserver) {
    this.link = link;
    this.channel = channel;
    this.#observer = observer;
  }

  static async open(link: Link, observer: ConfirmObserver): Promise<ConfirmChannel> {
    const self = new ConfirmChannel(link, await link.openChannel(), observer);
    await self.channel.selectConfirms({
      confirmed: (sequence, multiple, accepted) => self.#confirmed(sequence, multiple, accepted),
      returned: (message) => self.#returned(message),
    });
    self.channel.onDrain(() => {
      self.#isCongested = false;
      observer.progressed();
    });
    self.channel.onClose((refusal) => observer.closed([...self.#unanswered.values()], refusal));
    return self;
  }

  get hasRoom(): boolean {
    return !this.#isCongested && this.link.blockedBy === undefined;
  }

  get unanswered(): number {
    return this.#unanswered.size;
  }

  /** Throws, with nothing written, if the message cannot be encoded. */
  write(send: Send): void {
    const { exchange, routingKey, body, properties } = send.outgoing;
    this.#isCongested = !this.channel.publish(exchange, routingKey, body, properties);
    this.#unanswered.set(this.#next++, send);
  }

  #confirmed(last: number, multiple: boolean, accepted: boolean): void {
    for (let sequence = multiple ? this.#oldest : last; sequence <= last; sequence++) {
      const send = this.#unanswered.get(sequence);
      if (!send) continue;
      this.#unanswered.delete(sequence);
      this.#observer.answered(send, accepted);
    }
    while (this.#oldest < this.#next && !this.#unanswered.has(this.#oldest)) this.#oldest++;
    this.#observer.progressed();
  }

  /** A return has no sequence number. It does come before its own confirm, and returns keep the order of the sends. */
  #returned(message: WireMessage): void {
    let match: number | undefined;
    let best = 0;
    for (
      let sequence = Math.max(this.#oldest, this.#lastReturned + 1);
      sequence < this.#next && best < IDENTICAL;
      sequence++
    ) {
      const send = this.#unanswered.get(sequence);
      const score = send ? likeness(send.outgoing, message) : 0;
      if (score > best) [match, best] = [sequence, score];
    }
    if (match === undefined) return;
    this.#lastReturned = match;
    this.#unanswered.get(match)!.returned = message.fields.replyText ?? 'NO_ROUTE';
  }
}

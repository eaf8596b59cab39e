import type { Timer } from '#internal';
import { type Checkout, type Consumer, hasRoom, priorityOf, Queue, type Settlement } from './queue.js';
import { deadLettered, type DeathReason, isCycle, type StoredMessage } from './stored-message.js';

export interface Entry {
  readonly message: StoredMessage;
  readonly sequence: number;
  readonly expiresAt: number;
  /** How often it has come back, and how many of those times count towards a delivery limit. */
  returns: number;
  failures: number;
}

/** A classic or a quorum queue: each message goes to one consumer, and can expire or be dead-lettered. */
export abstract class WorkQueue extends Queue {
  /** The ready messages, by rank. The highest rank is delivered first. */
  protected lanes: Entry[][] = [];
  protected bytes = 0;
  #length = 0;
  #sequence = 0;
  #turn = 0;
  #timer: (Timer & { readonly at: number }) | undefined;

  get length(): number {
    return this.#length;
  }

  get messages(): StoredMessage[] {
    return this.lanes
      .filter(Boolean)
      .reverse()
      .flat()
      .map((entry) => this.asDelivered(entry));
  }

  enqueue(message: StoredMessage): boolean {
    if (this.refuses(message)) return false;
    const ttl = Math.min(this.setting('message-ttl') ?? Infinity, Number(message.properties.expiration ?? Infinity));
    const entry = {
      message,
      sequence: this.#sequence++,
      expiresAt: this.host.clock.date() + ttl,
      returns: 0,
      failures: 0,
    };
    this.insert(entry, this.rankOf(message));
    this.flow(entry);
    return true;
  }

  /** Messages expire only at the head. One that has just arrived may go to a consumer, even with a TTL of 0. */
  flow(arrived?: Entry): void {
    if (this.isDeleted) return;
    for (let head; (head = this.#head);) {
      const isExpired = head.expiresAt <= this.host.clock.date();
      const consumer = isExpired && head !== arrived ? undefined : this.#nextConsumer();
      if (consumer) consumer.deliver(this.#checkOut());
      else if (isExpired) this.deadLetter(this.#shift().message, 'expired');
      else if (this.dropsHead && this.exceedsLimit(0, 0)) this.deadLetter(this.#shift().message, 'maxlen');
      else break;
    }
    this.#watchHead();
  }

  get(): Checkout | undefined {
    this.touch();
    this.flow();
    const checkout = this.#head && this.#checkOut();
    this.flow();
    return checkout;
  }

  purge(): void {
    this.keepOnly(() => false);
  }

  override deleted(): void {
    super.deleted();
    this.purge();
  }

  protected abstract rankOf(message: StoredMessage): number;
  protected abstract refuses(message: StoredMessage): boolean;
  protected abstract get dropsHead(): boolean;
  protected abstract putBack(entry: Entry, how: 'requeue' | 'lost'): void;
  /** On a queue with a single active consumer: the one that may be sent messages now. */
  protected abstract activeConsumer(): Consumer | undefined;

  protected asDelivered(entry: Entry): StoredMessage {
    return entry.message;
  }

  protected nextLane(): Entry[] | undefined {
    return this.lanes.findLast((lane) => lane?.length);
  }

  protected taken(_entry: Entry): void {}

  protected insert(entry: Entry, rank: number, before?: (other: Entry) => boolean): void {
    const lane = (this.lanes[rank] ??= []);
    const index = before ? lane.findIndex(before) : -1;
    lane.splice(index < 0 ? lane.length : index, 0, entry);
    this.#length++;
    this.bytes += entry.message.body.length;
  }

  protected keepOnly(isKept: (entry: Entry) => boolean): void {
    this.lanes = this.lanes.map((lane) => lane.filter(isKept));
    this.#length = this.lanes.flat().length;
    this.bytes = this.lanes.flat().reduce((sum, { message }) => sum + message.body.length, 0);
    this.#watchHead();
  }

  protected exceedsLimit(moreMessages: number, moreBytes: number): boolean {
    const [length = Infinity, bytes = Infinity] = [this.setting('max-length'), this.setting('max-length-bytes')];
    return this.#length + moreMessages > length || this.bytes + moreBytes > bytes;
  }

  protected deadLetter(message: StoredMessage, reason: DeathReason): void {
    const exchange = this.setting<string>('dead-letter-exchange');
    if (exchange === undefined) return;
    const key = this.setting<string>('dead-letter-routing-key');
    this.forward(deadLettered(message, { queue: this.name, reason, date: this.host.clock.date() }, { exchange, key }));
  }

  /** Sends a dead-lettered message on its way. Nobody learns if it is lost. */
  protected forward(message: StoredMessage): void {
    for (const queue of this.host.route(message)) if (!isCycle(message, queue.name)) queue.enqueue(message);
  }

  get #head(): Entry | undefined {
    return this.nextLane()?.[0];
  }

  #shift(): Entry {
    const entry = this.nextLane()!.shift()!;
    this.#length--;
    this.bytes -= entry.message.body.length;
    this.taken(entry);
    return entry;
  }

  #checkOut(): Checkout {
    const entry = this.#shift();
    const settle = (how: Settlement) => {
      if (this.isDeleted || how === 'ack') return;
      if (how === 'reject') this.deadLetter(entry.message, 'rejected');
      else this.putBack(entry, how);
    };
    return { message: this.asDelivered(entry), isRedelivered: entry.returns > 0, settle };
  }

  /** Those with the highest priority that have room take turns. */
  #nextConsumer(): Consumer | undefined {
    const eligible = this.declared.arguments['x-single-active-consumer'] ? [this.activeConsumer()] : this.consumers;
    const free = eligible.filter((consumer): consumer is Consumer => !!consumer && hasRoom(consumer));
    const highest = Math.max(...free.map(priorityOf));
    const peers = free.filter((consumer) => priorityOf(consumer) === highest);
    return peers.length > 0 ? peers[this.#turn++ % peers.length] : undefined;
  }

  #watchHead(): void {
    const at = this.#head?.expiresAt ?? Infinity;
    if (at === this.#timer?.at) return;
    this.#timer?.cancel();
    this.#timer = undefined;
    if (at === Infinity) return;
    const { clock } = this.host;
    const expire = () => {
      this.#timer = undefined;
      this.flow();
    };
    const timer = clock.after(Math.max(0, at - clock.date()), expire, false);
    this.#timer = { at, cancel: () => timer.cancel() };
  }
}

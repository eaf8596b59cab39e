import type { Timer } from '#internal';
import { type Checkout, type Consumer, hasRoom, Queue, type Settlement } from './queue.js';
import { deadLettered, type DeathReason, isCycle, type StoredMessage } from './stored-message.js';
import { Turns } from './turns.js';

export type Return = Exclude<Settlement, 'ack' | 'reject'>;

export interface Entry {
  readonly message: StoredMessage;
  sequence: number;
  readonly expiresAt: number;
  /** How often it has come back to this queue. */
  returns: number;
  /** How many of its deliveries have failed, here and in the queues in which it has died. On 4.2, only quorum queues count. */
  failures: number;
}

/** A classic or a quorum queue: each message goes to one consumer, and can expire or be dead-lettered. */
export abstract class WorkQueue extends Queue {
  /** The ready messages, by rank. The highest rank is delivered first. */
  protected lanes: Entry[][] = [];
  /** Who holds each message that is delivered and not yet settled. Each `get` is a holder of its own. */
  protected readonly holders = new Map<Entry, object>();
  protected bytes = 0;
  protected sequence = 0;
  readonly #turns = new Turns();
  #length = 0;
  #timer: (Timer & { readonly at: number }) | undefined;

  get length(): number {
    return this.#length;
  }

  get unsettled(): number {
    return this.holders.size;
  }

  get messages(): StoredMessage[] {
    return this.lanes
      .filter(Boolean)
      .reverse()
      .flat()
      .map((entry) => this.asDelivered(entry));
  }

  enqueue(message: StoredMessage, sender?: object): boolean {
    if (this.isDeleted) return true;
    if (this.refuses(message, sender)) return false;
    const ttl = Math.min(this.setting('message-ttl') ?? Infinity, Number(message.properties.expiration ?? Infinity));
    const entry = {
      message,
      sequence: this.sequence++,
      expiresAt: this.host.clock.date() + ttl,
      returns: 0,
      failures: message.failures ?? 0,
    };
    this.insert(entry, this.rankOf(message));
    this.flow(entry);
    return true;
  }

  /** A message that has just arrived may go to a consumer, even with a TTL of 0. */
  flow(arrived?: Entry): void {
    if (this.isDeleted) return;
    this.#turns.update(this.consumers);
    this.#dropExpired(arrived);
    const isSingle = this.declared.arguments['x-single-active-consumer'];
    const active = isSingle ? this.activeConsumer() : undefined;
    while (this.#length > 0) {
      const consumer = isSingle ? active : this.#turns.next();
      if (!consumer || !hasRoom(consumer)) break;
      consumer.deliver(this.#checkOut(consumer));
      if (!isSingle && this.keepsPlace(consumer)) this.#turns.rejoin(consumer);
      this.#dropExpired(arrived);
    }
    this.dropExcess();
    this.#dropExpired();
    this.#watchHead();
  }

  get(): Checkout | undefined {
    this.touch();
    this.flow();
    const checkout = this.#length > 0 ? this.#checkOut() : undefined;
    this.flow();
    return checkout;
  }

  purge(): void {
    this.keepOnly(() => false);
    this.flow();
  }

  override deleted(): void {
    super.deleted();
    this.purge();
  }

  protected abstract rankOf(message: StoredMessage): number;
  protected abstract refuses(message: StoredMessage, sender: object | undefined): boolean;
  protected abstract get dropsHead(): boolean;
  protected abstract putBack(entry: Entry, how: Return): void;
  /** Whether a consumer that has just been sent a message stays in line. */
  protected abstract keepsPlace(consumer: Consumer): boolean;
  /** On a queue with a single active consumer: the one that may be sent messages now. */
  protected abstract activeConsumer(): Consumer | undefined;

  protected asDelivered(entry: Entry): StoredMessage {
    return entry.message;
  }

  protected isRedelivered(entry: Entry): boolean {
    return entry.returns > 0;
  }

  protected reject(entry: Entry): void {
    this.deadLetter(entry, 'rejected');
  }

  protected nextLane(): Entry[] | undefined {
    return this.lanes.findLast((lane) => lane?.length);
  }

  /** Messages expire only at the heads of these. */
  protected expiringLanes(): Entry[][] {
    return [this.nextLane() ?? []];
  }

  protected takenFrom(_lane: Entry[]): void {}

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

  protected dropExcess(): void {
    while (this.dropsHead && this.#length > 0 && this.exceedsLimit(0, 0)) this.deadLetter(this.#shift(), 'maxlen');
  }

  protected deadLetter({ message, failures }: Pick<Entry, 'message' | 'failures'>, reason: DeathReason): void {
    const exchange = this.setting<string>('dead-letter-exchange');
    if (exchange === undefined) return;
    const key = this.setting<string>('dead-letter-routing-key');
    const death = { queue: this.name, reason, date: this.host.clock.date() };
    this.forward({ ...deadLettered(message, death, { exchange, key }), failures });
  }

  /** Sends a dead-lettered message on its way. Nobody learns if it is lost. */
  protected forward(message: StoredMessage): void {
    for (const queue of this.host.route(message)) if (!isCycle(message, queue.name)) queue.enqueue(message);
  }

  #dropExpired(spared?: Entry): void {
    const hasExpired = ([head]: Entry[]) => head && head !== spared && head.expiresAt <= this.host.clock.date();
    for (let lane; (lane = this.expiringLanes().find(hasExpired));) this.deadLetter(this.#shift(lane), 'expired');
  }

  #shift(lane = this.nextLane()!): Entry {
    const entry = lane.shift()!;
    this.#length--;
    this.bytes -= entry.message.body.length;
    this.takenFrom(lane);
    return entry;
  }

  #checkOut(consumer?: Consumer): Checkout {
    const entry = this.#shift();
    this.holders.set(entry, consumer ?? entry);
    const settle = (how: Settlement) => {
      this.holders.delete(entry);
      if (this.isDeleted || how === 'ack') return;
      if (how === 'reject') this.reject(entry);
      else this.putBack(entry, how);
    };
    const rank = this.type === 'classic' ? this.rankOf(entry.message) : 0;
    return { rank, message: this.asDelivered(entry), isRedelivered: this.isRedelivered(entry), settle };
  }

  #watchHead(): void {
    const at = Math.min(...this.expiringLanes().map(([head]) => head?.expiresAt ?? Infinity));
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

import { type Checkout, type Consumer, hasRoom, priorityOf, type Queue } from './queue.js';
import { Refusal } from './refusal.js';
import { isCycle, type StoredMessage, withHeaders } from './stored-message.js';
import { type Entry, type Return, WorkQueue } from './work-queue.js';

const DEFAULT_DELIVERY_LIMIT = 20;
const [NORMAL, HIGH, HIGHEST_PRIORITY] = [4, 5, 31];
/** The rank of messages that have come back. They are delivered first, in the order in which they came back. */
const RETURNED = HIGHEST_PRIORITY + 1;
/** With at-least-once dead-lettering: how many unconfirmed messages stall the rest, and when each is tried again. */
const [FORWARDING_WINDOW, FORWARDING_RETRY] = [32, 180_000];
/** The share of its length limit to which a full queue must shrink before it accepts messages again. */
const LOW_MARK = 0.8;
/** What a quorum queue takes a prefetch of 0 to mean. */
const UNLIMITED_PREFETCH = 2000;

export class QuorumQueue extends WorkQueue {
  readonly type = 'quorum';
  readonly #dead: StoredMessage[] = [];
  #unconfirmed = 0;
  #taken = 0;
  readonly #senders = new WeakSet<object>();
  /** While it refuses messages: the senders that have come since it was last over its limit, and were not told. */
  #untold: WeakSet<object> | undefined;
  #active: Consumer | undefined;
  #isYielding = false;

  /** The dead-lettered messages that it holds until another queue accepts them. */
  get held(): number {
    return this.#dead.length + this.#unconfirmed;
  }

  /** It counts whoever holds a message, even after a cancel or from a `get`, but no consumer that waits to be active. */
  override get consumerCount(): number {
    const isSingle = this.declared.arguments['x-single-active-consumer'];
    const served = this.consumers.filter((consumer) => !isSingle || consumer === this.#active);
    return new Set([...served, ...this.holders.values()]).size;
  }

  override flow(arrived?: Entry): void {
    super.flow(arrived);
    const isLow = (used: number, limit: string) => used <= Math.trunc((this.setting(limit) ?? Infinity) * LOW_MARK);
    if (this.#isFull) this.#untold = new WeakSet();
    else if (this.dropsHead || (isLow(this.length + this.held, 'max-length') && isLow(this.bytes, 'max-length-bytes')))
      this.#untold = undefined;
  }

  override purge(): void {
    this.#taken = 0;
    super.purge();
  }

  override get(): Checkout | undefined {
    if (this.declared.arguments['x-single-active-consumer']) {
      const why = 'basic.get operations are not supported by <<"quorum">> queues with single active consumer';
      throw new Refusal('RESOURCE_LOCKED', `cannot obtain access to locked ${this.subject}. ${why}`);
    }
    return super.get();
  }

  protected rankOf({ properties: { priority = NORMAL } }: StoredMessage): number {
    return this.host.version === '4.3' ? Math.min(priority, HIGHEST_PRIORITY) : priority > NORMAL ? HIGH : NORMAL;
  }

  /** RabbitMQ 4.2 has two priorities. Every third message is the older one of the two heads. */
  protected override nextLane(): Entry[] | undefined {
    const [lane, normal] = [super.nextLane(), this.lanes[NORMAL]];
    const isByAge = this.host.version === '4.2' && lane && lane === this.lanes[HIGH] && this.#taken % 3 === 2;
    return isByAge && normal?.[0] && normal[0].sequence < lane[0]!.sequence ? normal : lane;
  }

  protected override takenFrom(lane: Entry[]): void {
    if (lane !== this.lanes[RETURNED]) this.#taken++;
  }

  /** RabbitMQ 4.3 watches the head of each priority. */
  protected override expiringLanes(): Entry[][] {
    return this.host.version === '4.3' ? this.lanes.filter(Boolean).reverse() : super.expiringLanes();
  }

  protected keepsPlace(consumer: Consumer): boolean {
    return hasRoom(consumer);
  }

  /** It does not know `reject-publish-dlx`. */
  protected get dropsHead(): boolean {
    return this.setting<string>('overflow') !== 'reject-publish';
  }

  /**
   * Once it is over its limit, it tells its senders to stop. So it accepts one message too many, and every message that
   * is dead-lettered to it at most once, because nobody waits for the answer.
   */
  protected refuses(_: StoredMessage, sender: object | undefined): boolean {
    if (!sender) return false;
    if (!this.#senders.has(sender) && !this.#isFull) this.#untold?.add(sender);
    this.#senders.add(sender);
    return this.#untold?.has(sender) === false;
  }

  /** On RabbitMQ 4.2 with no delivery limit, a requeued message goes to the tail, and loses its priority. */
  protected putBack(entry: Entry, how: Return): void {
    entry.returns++;
    if (how === 'lost') entry.failures++;
    const limit = this.setting('delivery-limit') ?? DEFAULT_DELIVERY_LIMIT;
    const count = this.host.version === '4.2' ? entry.returns : entry.failures;
    if (limit >= 0 && count > limit) return this.deadLetter(entry, 'delivery_limit');
    entry.sequence = this.sequence++;
    this.insert(entry, this.host.version === '4.2' && limit < 0 && how === 'requeue' ? NORMAL : RETURNED);
  }

  protected override reject(entry: Entry): void {
    if (this.host.version === '4.2') entry.failures++;
    super.reject(entry);
  }

  protected override isRedelivered({ returns, failures }: Entry): boolean {
    return returns + failures > 0;
  }

  /** Until a message has come back to this queue, it shows the failures that it has brought from another. */
  protected override asDelivered({ message, returns, failures }: Entry): StoredMessage {
    const count = returns || failures;
    if (count === 0) return message;
    if (this.host.version === '4.2') return withHeaders(message, { 'x-delivery-count': count });
    return withHeaders(message, { 'x-acquired-count': count, ...(failures > 0 && { 'x-delivery-count': failures }) });
  }

  /**
   * A consumer with a higher priority takes over once the active one has settled all that it holds. Among those with
   * the same priority, the next is the one with the largest prefetch, and then the oldest.
   */
  protected activeConsumer(): Consumer | undefined {
    const awake = this.consumers.filter((consumer) => consumer.overdue === 0);
    const active = awake.find((consumer) => consumer === this.#active);
    const [best] = awake.sort((a, b) => priorityOf(b) - priorityOf(a) || creditOf(b) - creditOf(a));
    // It goes on yielding even if the consumer that outranked it has gone.
    this.#isYielding = !!active && (this.#isYielding || priorityOf(best!) > priorityOf(active));
    if (active && !this.#isYielding) return active;
    if (active?.unsettled) return undefined;
    this.#isYielding = false;
    return (this.#active = best);
  }

  protected override forward(message: StoredMessage): void {
    if (this.setting<string>('dead-letter-strategy') !== 'at-least-once' || this.dropsHead)
      return super.forward(message);
    this.#dead.push(message);
    this.#forwardDead();
  }

  get #isFull(): boolean {
    return !this.dropsHead && this.exceedsLimit(this.held, 0);
  }

  #forwardDead(): void {
    while (this.#dead.length > 0 && this.#unconfirmed < FORWARDING_WINDOW) {
      this.#unconfirmed++;
      this.#forwardUntilAccepted(this.#dead.shift()!, new Set());
    }
  }

  #forwardUntilAccepted(message: StoredMessage, accepted: Set<Queue>): void {
    const targets = this.host.route(message).filter(({ name }) => !isCycle(message, name));
    for (const queue of targets) if (!accepted.has(queue) && queue.enqueue(message, this)) accepted.add(queue);
    if (accepted.size > 0 && targets.every((queue) => accepted.has(queue))) {
      this.#unconfirmed--;
      return;
    }
    const retry = () => {
      if (this.isDeleted) return;
      this.#forwardUntilAccepted(message, accepted);
      this.#forwardDead();
      this.flow();
    };
    this.host.clock.after(FORWARDING_RETRY, retry, false);
  }
}

function creditOf({ prefetch }: Consumer): number {
  return prefetch || UNLIMITED_PREFETCH;
}

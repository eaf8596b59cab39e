import { type Checkout, type Consumer, priorityOf, type Queue } from './queue.js';
import { Refusal } from './refusal.js';
import { isCycle, type StoredMessage, withHeaders } from './stored-message.js';
import { type Entry, WorkQueue } from './work-queue.js';

const DEFAULT_DELIVERY_LIMIT = 20;
const [NORMAL, HIGH, HIGHEST_PRIORITY] = [4, 5, 31];
/** The rank of messages that have come back. They are delivered first, in the order in which they came back. */
const RETURNED = HIGHEST_PRIORITY + 1;
/** With at-least-once dead-lettering: how many unconfirmed messages stall the rest, and when each is tried again. */
const [FORWARDING_WINDOW, FORWARDING_RETRY] = [32, 180_000];

export class QuorumQueue extends WorkQueue {
  readonly type = 'quorum';
  readonly #dead: StoredMessage[] = [];
  #unconfirmed = 0;
  #highInARow = 0;
  #active: Consumer | undefined;

  /** The dead-lettered messages that it holds until another queue accepts them. */
  get held(): number {
    return this.#dead.length + this.#unconfirmed;
  }

  override get(): Checkout | undefined {
    if (this.declared.arguments['x-single-active-consumer']) {
      const why = 'basic.get operations are not supported by quorum queues with single active consumer';
      throw new Refusal('RESOURCE_LOCKED', `cannot obtain access to locked ${this.subject}. ${why}`);
    }
    return super.get();
  }

  protected rankOf({ properties: { priority = NORMAL } }: StoredMessage): number {
    return this.host.version === '4.3' ? Math.min(priority, HIGHEST_PRIORITY) : priority > NORMAL ? HIGH : NORMAL;
  }

  /** RabbitMQ 4.2 has two priorities, and delivers one normal message after every two high ones. */
  protected override nextLane(): Entry[] | undefined {
    const [lane, normal] = [super.nextLane(), this.lanes[NORMAL]];
    const isNormalsTurn = this.host.version === '4.2' && lane === this.lanes[HIGH] && this.#highInARow >= 2;
    return isNormalsTurn && normal?.length ? normal : lane;
  }

  protected override taken({ message, returns }: Entry): void {
    if (returns === 0) this.#highInARow = this.rankOf(message) === HIGH ? this.#highInARow + 1 : 0;
  }

  /** It does not know `reject-publish-dlx`. */
  protected get dropsHead(): boolean {
    return this.setting<string>('overflow') !== 'reject-publish';
  }

  /** It begins to refuse only once it is over its limit. */
  protected refuses(): boolean {
    return !this.dropsHead && this.exceedsLimit(this.held, 0);
  }

  protected putBack(entry: Entry, how: 'requeue' | 'lost'): void {
    entry.returns++;
    if (how === 'lost' || this.host.version === '4.2') entry.failures++;
    const limit = this.setting('delivery-limit') ?? DEFAULT_DELIVERY_LIMIT;
    if (limit >= 0 && entry.failures > limit) return this.deadLetter(entry.message, 'delivery_limit');
    this.insert(entry, limit < 0 && how === 'requeue' ? this.rankOf(entry.message) : RETURNED);
  }

  protected override asDelivered({ message, returns, failures }: Entry): StoredMessage {
    if (returns === 0) return message;
    return withHeaders(message, {
      ...(failures > 0 && { 'x-delivery-count': failures }),
      ...(this.host.version === '4.3' && { 'x-acquired-count': returns }),
    });
  }

  /** A consumer with a higher priority takes over once the active one has settled all that it holds. */
  protected activeConsumer(): Consumer | undefined {
    const [best] = this.consumers.toSorted((a, b) => priorityOf(b) - priorityOf(a));
    const active = this.consumers.find((consumer) => consumer === this.#active);
    if (active && priorityOf(active) >= priorityOf(best!)) return active;
    return active?.unsettled ? undefined : (this.#active = best);
  }

  protected override forward(message: StoredMessage): void {
    if (this.setting<string>('dead-letter-strategy') !== 'at-least-once' || this.dropsHead)
      return super.forward(message);
    this.#dead.push(message);
    this.#forwardDead();
  }

  #forwardDead(): void {
    while (this.#dead.length > 0 && this.#unconfirmed < FORWARDING_WINDOW) {
      this.#unconfirmed++;
      this.#forwardUntilAccepted(this.#dead.shift()!, new Set());
    }
  }

  #forwardUntilAccepted(message: StoredMessage, accepted: Set<Queue>): void {
    const targets = this.host.route(message).filter(({ name }) => !isCycle(message, name));
    for (const queue of targets) if (!accepted.has(queue) && queue.enqueue(message)) accepted.add(queue);
    if (accepted.size > 0 && targets.every((queue) => accepted.has(queue))) return void this.#unconfirmed--;
    const retry = () => {
      if (this.isDeleted) return;
      this.#forwardUntilAccepted(message, accepted);
      this.#forwardDead();
    };
    this.host.clock.after(FORWARDING_RETRY, retry, false);
  }
}

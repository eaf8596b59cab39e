import type { Timer } from '#internal';
import type { Checkout, Consumer, Queue, Settlement } from './queue.js';
import { Refusal } from './refusal.js';
import type { StoredMessage } from './stored-message.js';
import type { VirtualHost } from './virtual-host.js';

const MINUTE = 60_000;

export interface Delivered {
  readonly message: StoredMessage;
  readonly deliveryTag: number;
  readonly redelivered: boolean;
}

/** A consumer, as its channel sees it. */
export interface Subscriber extends Consumer {
  readonly tag: string;
  readonly queue: Queue;
  unsettled: number;
  overdue: number;
}

/** What the deliveries need from their channel. */
export interface DeliveryChannel {
  readonly owner: { readonly host: VirtualHost; readonly consumerTimeout: number };
  /** Tells the client that the consumer is cancelled. False if the client has cancelled it already. */
  announceCancel(consumer: Subscriber): boolean;
  refuse(refusal: Refusal): void;
}

interface Unsettled {
  readonly checkout: Checkout;
  readonly queue: Queue;
  /** Nothing for `basic.get`. */
  readonly consumer: Subscriber | undefined;
  readonly timeout: number;
  readonly dueAt: number;
  readonly timer: Timer | undefined;
  /** RabbitMQ 4.3 has taken the message back. The tag is still good for one ack. */
  isOverdue?: boolean;
  /** How a transaction will settle it. */
  atCommit?: Settlement;
}

/** A channel's delivery tags, its unsettled messages, and their consumer timeouts. */
export class Deliveries {
  readonly #channel: DeliveryChannel;
  readonly #unsettled = new Map<number, Unsettled>();
  #lastTag = 0;

  constructor(channel: DeliveryChannel) {
    this.#channel = channel;
  }

  nextTag(): number {
    return ++this.#lastTag;
  }

  add(checkout: Checkout, queue: Queue, consumer: Subscriber | undefined, noAck: boolean): Delivered {
    const deliveryTag = this.nextTag();
    if (noAck) checkout.settle('ack');
    else this.#hold(deliveryTag, checkout, queue, consumer);
    return { message: checkout.message, deliveryTag, redelivered: checkout.isRedelivered };
  }

  settle(tag: number, multiple: boolean, how: Settlement, when: 'now' | 'at commit'): void {
    const isOpen = (each: number) => this.#unsettled.has(each) && !this.#unsettled.get(each)!.atCommit;
    const isAll = multiple && tag === 0;
    if (!isAll && !isOpen(tag)) throw new Refusal('PRECONDITION_FAILED', `unknown delivery tag ${tag}`);
    const tags = multiple
      ? [...this.#unsettled.keys()].filter((each) => (isAll || each <= tag) && isOpen(each))
      : [tag];
    if (when === 'now') this.#release(tags, how);
    else for (const each of tags) this.#unsettled.get(each)!.atCommit = how;
  }

  commit(): void {
    for (const [tag, { atCommit }] of this.#unsettled) if (atCommit) this.#release([tag], atCommit);
  }

  loseAll(): void {
    this.#release([...this.#unsettled.keys()], 'lost');
  }

  #hold(tag: number, checkout: Checkout, queue: Queue, consumer: Subscriber | undefined): void {
    const { host, consumerTimeout } = this.#channel.owner;
    const { version, clock } = host;
    const own = version === '4.3' ? (consumer?.arguments['x-consumer-timeout'] as number | undefined) : undefined;
    const timeout = own ?? queue.setting('consumer-timeout') ?? consumerTimeout;
    // RabbitMQ 4.2 checks once a minute. RabbitMQ 4.3 has a timeout only for quorum queues.
    const wait = version === '4.2' ? timeout + MINUTE - ((clock.date() + timeout) % MINUTE) : timeout;
    const applies = version === '4.2' || queue.type === 'quorum';
    const timer = applies ? clock.after(wait, () => this.#timeOut(this.#unsettled.get(tag)!), false) : undefined;
    this.#unsettled.set(tag, { checkout, queue, consumer, timeout, dueAt: clock.date() + wait, timer });
    if (consumer) consumer.unsettled++;
  }

  #release(tags: readonly number[], how: Settlement): void {
    const released = tags.map((tag) => this.#unsettled.get(tag)!);
    released.sort((a, b) => (b.checkout.rank ?? 0) - (a.checkout.rank ?? 0));
    for (const tag of tags) this.#unsettled.delete(tag);
    for (const { checkout, consumer, timer, isOverdue } of released) {
      timer?.cancel();
      if (!isOverdue) checkout.settle(how);
      if (consumer) consumer[isOverdue ? 'overdue' : 'unsettled']--;
    }
    for (const queue of new Set(released.map((each) => each.queue))) queue.flow();
  }

  /** RabbitMQ 4.3 takes a consumer's late messages back, and closes the channel only if it has no consumer to cancel. */
  #timeOut(first: Unsettled): void {
    const { consumer, queue, timeout } = first;
    const { version, clock } = this.#channel.owner.host;
    if (version === '4.2') return this.#channel.refuse(timedOut(timeout));
    if (queue.isDeleted) return;
    for (const each of this.#unsettled.values()) {
      const isLate = each === first || (consumer && each.consumer === consumer && each.dueAt <= clock.date());
      if (isLate && !each.isOverdue) takeBack(each);
    }
    if (consumer && this.#channel.announceCancel(consumer)) queue.flow();
    else this.#channel.refuse(timedOut(-1));
  }
}

function takeBack(late: Unsettled): void {
  late.isOverdue = true;
  late.timer?.cancel();
  late.checkout.settle('timeout');
  if (!late.consumer) return;
  late.consumer.unsettled--;
  late.consumer.overdue++;
}

function timedOut(timeout: number): Refusal {
  const text = `delivery acknowledgement on channel 1 timed out. Timeout value used: ${timeout} ms`;
  return new Refusal('PRECONDITION_FAILED', text);
}

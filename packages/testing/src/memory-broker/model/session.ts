import type { ConsumeOptions, Timer } from '#internal';
import { admit, DIRECT_REPLY_TO, type Publish, targetsOf } from './publishing.js';
import { checkConsumer } from './queue-arguments.js';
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

/** What the broker sends on a channel without being asked. */
export interface SessionClient {
  deliver(consumerTag: string, delivered: Delivered): void;
  cancel(consumerTag: string): void;
  confirm(sequence: number, isAccepted: boolean): void;
  return(message: StoredMessage): void;
  refuse(refusal: Refusal): void;
}

/** The connection that a channel belongs to. */
export interface SessionOwner {
  readonly host: VirtualHost;
  readonly username: string | undefined;
  readonly consumerTimeout: number;
  newName(prefix: string): string;
  /** Told of each publish that is routed or returned. */
  published(publish: Publish): void;
}

type Subscriber = Consumer & { unsettled: number; overdue: number; readonly tag: string; readonly queue: Queue };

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
}

/** The broker's end of a channel. Its methods throw a Refusal where RabbitMQ closes the channel or the connection. */
export class Session {
  readonly #owner: SessionOwner;
  readonly #client: SessionClient;
  readonly #consumers = new Map<string, Subscriber>();
  readonly #unsettled = new Map<number, Unsettled>();
  prefetch = 0;
  isOpen = true;
  #mode: 'plain' | 'confirm' | 'tx' = 'plain';
  #uncommitted: (() => boolean)[] = [];
  /** What a transaction will settle. */
  readonly #unsettledUntilCommit = new Map<number, Settlement>();
  #published = 0;
  #deliveries = 0;
  #replies: { readonly tag: string; readonly address: string } | undefined;

  constructor(owner: SessionOwner, client: SessionClient) {
    this.#owner = owner;
    this.#client = client;
  }

  select(mode: 'confirm' | 'tx'): void {
    if (this.#mode !== 'plain' && this.#mode !== mode)
      throw new Refusal('PRECONDITION_FAILED', `cannot switch from ${this.#mode} to ${mode} mode`);
    this.#mode = mode;
  }

  publish(publish: Publish): void {
    const { host, username } = this.#owner;
    const message = admit(publish, host, { username, replyAddress: this.#replies?.address });
    // A transaction's message is routed now, and enqueued at the commit. One queue's refusal does not keep it from others.
    const targets = targetsOf(message, host);
    const enqueue = () => {
      this.#owner.published(publish);
      if (targets.length === 0 && publish.properties.mandatory) this.#client.return(message);
      return !targets.map((target) => target.enqueue(message, this)).includes(false);
    };
    if (this.#mode === 'tx') return void this.#uncommitted.push(enqueue);
    const isAccepted = enqueue();
    if (this.#mode === 'confirm') this.#client.confirm(++this.#published, isAccepted);
  }

  commit(): void {
    if (this.#mode !== 'tx') throw new Refusal('PRECONDITION_FAILED', 'channel is not transactional');
    const answers = this.#uncommitted.splice(0).map((enqueue) => enqueue());
    for (const [tag, how] of this.#unsettledUntilCommit) this.#release([tag], how);
    this.#unsettledUntilCommit.clear();
    if (answers.includes(false)) throw new Refusal('PRECONDITION_FAILED', 'partial tx completion');
  }

  /** `accept` tells the client, which must happen before the first delivery. */
  consume(name: string, options: ConsumeOptions, accept: (tag: string) => void): void {
    const { noAck, exclusive = false, priority, consumerTag } = options;
    const tag = consumerTag || this.#owner.newName('amq.ctag-');
    if (this.#consumers.has(tag)) throw new Refusal('NOT_ALLOWED', `attempt to reuse consumer tag '${tag}'`);
    if (name === DIRECT_REPLY_TO) return accept(this.#awaitReplies(tag, noAck));
    const queue = this.#owner.host.queue(name, this.#owner);
    const consumer: Subscriber = {
      tag,
      queue,
      noAck,
      exclusive,
      prefetch: this.prefetch,
      arguments: { ...options.arguments, ...(priority !== undefined && { 'x-priority': priority }) },
      unsettled: 0,
      overdue: 0,
      get isSuspended() {
        return this.overdue > 0;
      },
      deliver: (checkout) => this.#client.deliver(tag, this.#hold(checkout, queue, consumer, noAck)),
      cancel: () => {
        this.cancel(tag);
        this.#client.cancel(tag);
      },
    };
    checkConsumer(this.#owner.host.describe('queue', name), queue.type, consumer.arguments);
    queue.addConsumer(consumer);
    this.#consumers.set(tag, consumer);
    accept(tag);
    queue.flow();
  }

  /** The consumer keeps what it holds, and the next one starts at once. */
  cancel(tag: string): void {
    if (tag === this.#replies?.tag) return this.#stopReplies();
    const consumer = this.#consumers.get(tag);
    this.#consumers.delete(tag);
    consumer?.queue.removeConsumer(consumer);
    consumer?.queue.flow();
  }

  get(name: string, noAck: boolean): Delivered | undefined {
    const queue = this.#owner.host.queue(name, this.#owner);
    const checkout = queue.get();
    return checkout && this.#hold(checkout, queue, undefined, noAck);
  }

  settle(tag: number, multiple: boolean, how: Settlement): void {
    const open = (each: number) => this.#unsettled.has(each) && !this.#unsettledUntilCommit.has(each);
    if (!open(tag) && !(multiple && tag === 0)) throw new Refusal('PRECONDITION_FAILED', `unknown delivery tag ${tag}`);
    const tags = multiple
      ? [...this.#unsettled.keys()].filter((each) => (each <= tag || tag === 0) && open(each))
      : [tag];
    if (this.#mode !== 'tx') return this.#release(tags, how);
    for (const each of tags) this.#unsettledUntilCommit.set(each, how);
  }

  /** What it holds is back in the queues before any other consumer is served. */
  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#stopReplies();
    const consumers = [...this.#consumers.values()];
    this.#consumers.clear();
    for (const consumer of consumers) consumer.queue.removeConsumer(consumer);
    this.#release([...this.#unsettled.keys()], 'lost');
    for (const { queue } of consumers) queue.flow();
  }

  #hold(checkout: Checkout, queue: Queue, consumer: Subscriber | undefined, noAck: boolean): Delivered {
    const deliveryTag = ++this.#deliveries;
    if (noAck) checkout.settle('ack');
    else {
      const { version, clock } = this.#owner.host;
      const own = version === '4.3' ? (consumer?.arguments['x-consumer-timeout'] as number | undefined) : undefined;
      const timeout = own ?? queue.setting('consumer-timeout') ?? this.#owner.consumerTimeout;
      // RabbitMQ 4.2 checks once a minute. RabbitMQ 4.3 has a timeout only for quorum queues.
      const wait = version === '4.2' ? timeout + MINUTE - ((clock.date() + timeout) % MINUTE) : timeout;
      const applies = version === '4.2' || queue.type === 'quorum';
      const timer = applies ? clock.after(wait, () => this.#timeOut(deliveryTag), false) : undefined;
      this.#unsettled.set(deliveryTag, { checkout, queue, consumer, timeout, dueAt: clock.date() + wait, timer });
      if (consumer) consumer.unsettled++;
    }
    return { message: checkout.message, deliveryTag, redelivered: checkout.isRedelivered };
  }

  #release(tags: readonly number[], how: Settlement): void {
    const released = tags.flatMap((tag) => this.#unsettled.get(tag) ?? []);
    released.sort((a, b) => (b.checkout.rank ?? 0) - (a.checkout.rank ?? 0));
    for (const tag of tags) this.#unsettled.delete(tag);
    for (const { checkout, consumer, timer, isOverdue } of released) {
      timer?.cancel();
      if (!isOverdue) checkout.settle(how);
      if (consumer) consumer[isOverdue ? 'overdue' : 'unsettled']--;
    }
    for (const queue of new Set(released.map((each) => each.queue))) queue.flow();
  }

  /** RabbitMQ 4.3 takes the consumer's late messages back. It closes the channel only if there is no consumer to tell. */
  #timeOut(tag: number): void {
    const { consumer, queue, timeout } = this.#unsettled.get(tag)!;
    const { version, clock } = this.#owner.host;
    const canTell = consumer && this.#consumers.get(consumer.tag) === consumer;
    if (version === '4.3') {
      if (queue.isDeleted) return;
      for (const [each, late] of this.#unsettled) {
        const isLate = each === tag || (consumer && late.consumer === consumer && late.dueAt <= clock.date());
        if (isLate && !late.isOverdue) takeBack(late);
      }
      if (canTell) {
        this.#client.cancel(consumer.tag);
        return queue.flow();
      }
    }
    const text = `delivery acknowledgement on channel 1 timed out. Timeout value used: ${version === '4.3' ? -1 : timeout} ms`;
    this.#client.refuse(new Refusal('PRECONDITION_FAILED', text));
  }

  #awaitReplies(tag: string, noAck: boolean): string {
    if (!noAck) throw new Refusal('PRECONDITION_FAILED', 'reply consumer cannot acknowledge');
    if (this.#replies) throw new Refusal('PRECONDITION_FAILED', 'reply consumer already set');
    this.#replies = { tag, address: this.#owner.newName(`${DIRECT_REPLY_TO}.`) };
    this.#owner.host.replyAddresses.set(this.#replies.address, (message) =>
      this.#client.deliver(tag, { message, deliveryTag: ++this.#deliveries, redelivered: false }),
    );
    return tag;
  }

  #stopReplies(): void {
    if (this.#replies) this.#owner.host.replyAddresses.delete(this.#replies.address);
    this.#replies = undefined;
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

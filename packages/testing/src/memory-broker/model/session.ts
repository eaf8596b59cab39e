import type { ConsumeOptions, Timer } from '#internal';
import { admit, DIRECT_REPLY_TO, distribute, type Publish } from './publishing.js';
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

type Subscriber = Consumer & { unsettled: number; readonly queue: Queue };

interface Unsettled {
  readonly checkout: Checkout;
  readonly queue: Queue;
  /** Nothing for `basic.get`. */
  readonly consumer: Subscriber | undefined;
  readonly timeout: number;
  readonly timer: Timer | undefined;
}

/** The broker's end of a channel. Its methods throw a Refusal where RabbitMQ closes the channel or the connection. */
export class Session {
  readonly #owner: SessionOwner;
  readonly #client: SessionClient;
  readonly #consumers = new Map<string, Subscriber>();
  readonly #unsettled = new Map<number, Unsettled>();
  /** RabbitMQ 4.3 has taken these back, and ignores their acks. */
  readonly #timedOut = new Set<number>();
  prefetch = 0;
  isOpen = true;
  #mode: 'plain' | 'confirm' | 'tx' = 'plain';
  #uncommitted: (() => boolean)[] = [];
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
    const route = () => {
      this.#owner.published(publish);
      const outcome = distribute(message, host);
      if (outcome === 'unroutable' && publish.properties.mandatory) this.#client.return(message);
      return outcome !== 'refused';
    };
    if (this.#mode === 'tx') return void this.#uncommitted.push(route);
    const isAccepted = route();
    if (this.#mode === 'confirm') this.#client.confirm(++this.#published, isAccepted);
  }

  commit(): void {
    if (this.#mode !== 'tx') throw new Refusal('PRECONDITION_FAILED', 'channel is not transactional');
    const answers = this.#uncommitted.splice(0).map((route) => route());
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
      queue,
      noAck,
      exclusive,
      prefetch: this.prefetch,
      arguments: { ...options.arguments, ...(priority !== undefined && { 'x-priority': priority }) },
      unsettled: 0,
      deliver: (checkout) => this.#client.deliver(tag, this.#hold(checkout, queue, consumer, noAck)),
      cancel: () => {
        this.cancel(tag);
        this.#client.cancel(tag);
      },
    };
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
    const isKnown = this.#unsettled.has(tag) || this.#timedOut.delete(tag) || (multiple && tag === 0);
    if (!isKnown) throw new Refusal('PRECONDITION_FAILED', `unknown delivery tag ${tag}`);
    this.#release(multiple ? [...this.#unsettled.keys()].filter((each) => each <= tag || tag === 0) : [tag], how);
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
    if (!noAck) {
      const { version, clock } = this.#owner.host;
      const timeout = queue.setting('consumer-timeout') ?? this.#owner.consumerTimeout;
      // RabbitMQ 4.2 checks once a minute. RabbitMQ 4.3 has a timeout only for quorum queues.
      const wait = version === '4.2' ? timeout + MINUTE - ((clock.date() + timeout) % MINUTE) : timeout;
      const applies = version === '4.2' || queue.type === 'quorum';
      const timer = applies ? clock.after(wait, () => this.#timeOut(deliveryTag), false) : undefined;
      this.#unsettled.set(deliveryTag, { checkout, queue, consumer, timeout, timer });
      if (consumer) consumer.unsettled++;
    }
    return { message: checkout.message, deliveryTag, redelivered: checkout.isRedelivered };
  }

  #release(tags: readonly number[], how: Settlement): void {
    const released = tags.flatMap((tag) => this.#unsettled.get(tag) ?? []);
    for (const tag of tags) this.#unsettled.delete(tag);
    for (const { checkout, consumer, timer } of released) {
      timer?.cancel();
      checkout.settle(how);
      if (consumer) consumer.unsettled--;
    }
    for (const queue of new Set(released.map((each) => each.queue))) queue.flow();
  }

  #timeOut(tag: number): void {
    const { consumer, timeout } = this.#unsettled.get(tag)!;
    if (this.#owner.host.version === '4.2' || !consumer) {
      const text = `delivery acknowledgement on channel 1 timed out. Timeout value used: ${timeout} ms`;
      return this.#client.refuse(new Refusal('PRECONDITION_FAILED', text));
    }
    if (consumer.queue.consumers.includes(consumer)) consumer.cancel();
    this.#timedOut.add(tag);
    this.#release([tag], 'requeue');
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

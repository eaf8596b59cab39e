import type { ConsumeOptions } from '#internal';
import { type Delivered, Deliveries, type Subscriber } from './deliveries.js';
import { admit, DIRECT_REPLY_TO, type Publish, targetsOf } from './publishing.js';
import { checkConsumer } from './queue-arguments.js';
import type { Settlement } from './queue.js';
import { Refusal } from './refusal.js';
import type { StoredMessage } from './stored-message.js';
import type { VirtualHost } from './virtual-host.js';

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

/** The broker's end of a channel. Its methods throw a Refusal where RabbitMQ closes the channel or the connection. */
export class Session {
  readonly #owner: SessionOwner;
  readonly #client: SessionClient;
  readonly #consumers = new Map<string, Subscriber>();
  readonly #deliveries: Deliveries;
  prefetch = 0;
  isOpen = true;
  #mode: 'plain' | 'confirm' | 'tx' = 'plain';
  #uncommitted: (() => boolean)[] = [];
  #published = 0;
  #replies: { readonly tag: string; readonly address: string } | undefined;

  constructor(owner: SessionOwner, client: SessionClient) {
    this.#owner = owner;
    this.#client = client;
    this.#deliveries = new Deliveries({
      owner,
      refuse: (refusal) => client.refuse(refusal),
      announceCancel: (consumer) => {
        const isSubscribed = this.#consumers.get(consumer.tag) === consumer;
        if (isSubscribed) client.cancel(consumer.tag);
        return isSubscribed;
      },
    });
  }

  select(mode: 'confirm' | 'tx'): void {
    if (this.#mode !== 'plain' && this.#mode !== mode)
      throw new Refusal('PRECONDITION_FAILED', `cannot switch from ${this.#mode} to ${mode} mode`);
    this.#mode = mode;
  }

  publish(publish: Publish): void {
    const { host, username } = this.#owner;
    const message = admit(publish, host, { username, replyAddress: this.#replies?.address });
    // A transaction's message is routed now, and enqueued at the commit. One queue's refusal does not stop the others.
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
    this.#deliveries.commit();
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
      deliver: (checkout) => this.#client.deliver(tag, this.#deliveries.add(checkout, queue, consumer, noAck)),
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
    return checkout && this.#deliveries.add(checkout, queue, undefined, noAck);
  }

  settle(tag: number, multiple: boolean, how: Settlement): void {
    this.#deliveries.settle(tag, multiple, how, this.#mode === 'tx' ? 'at commit' : 'now');
  }

  /** What it holds is back in the queues before any other consumer is served. */
  close(): void {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.#stopReplies();
    const consumers = [...this.#consumers.values()];
    this.#consumers.clear();
    for (const consumer of consumers) consumer.queue.removeConsumer(consumer);
    this.#deliveries.loseAll();
    for (const { queue } of consumers) queue.flow();
  }

  #awaitReplies(tag: string, noAck: boolean): string {
    if (!noAck) throw new Refusal('PRECONDITION_FAILED', 'reply consumer cannot acknowledge');
    if (this.#replies) throw new Refusal('PRECONDITION_FAILED', 'reply consumer already set');
    this.#replies = { tag, address: this.#owner.newName(`${DIRECT_REPLY_TO}.`) };
    this.#owner.host.replyAddresses.set(this.#replies.address, (message) =>
      this.#client.deliver(tag, { message, deliveryTag: this.#deliveries.nextTag(), redelivered: false }),
    );
    return tag;
  }

  #stopReplies(): void {
    if (this.#replies) this.#owner.host.replyAddresses.delete(this.#replies.address);
    this.#replies = undefined;
  }
}

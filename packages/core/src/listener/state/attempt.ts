import type { Arrival } from '../../delay/arrival';
import type { Delivery } from '../../message/delivery';
import type { Message } from '../../message/message';
import { fromWire, type WireMessage } from '../../message/wire';
import { AsyncContext } from '../../support/async-context';
import type { Clock } from '../../support/clock';
import type { Outcome } from '../../support/maybe-async';
import { bigintsAsText, quote } from '../../support/text';
import { type PipelineDelivery } from '../handling/pipeline';
import type { Handler } from '../options/handlers';
import type { QueuePlan } from '../plans/queue-plan';
import { originOf } from '../../body/bodies';
import { type Key } from '../../body/key-ring';

/** What an attempt needs to know of its message. */
export interface Attempted {
  encryptionKey: Key | undefined;
  readonly wire: WireMessage;
  readonly arrival: Arrival;
  readonly plan: QueuePlan;
  readonly clock: Clock;
  readonly offset: number | undefined;
  readonly isRedelivered: boolean;
  readonly isFinished: boolean;
  readonly unreadable: Error | undefined;
}

/** Where a handler's calls of `ack`, `nack` and `fail` go. */
export interface Settles<Held extends Attempted> {
  ack(attempt: AttemptAt<Held>, multiple: boolean): void;
  nack(attempt: AttemptAt<Held>, requeue: boolean, multiple: boolean): void;
  fail(attempt: AttemptAt<Held>, error: unknown): void;
}

/** One attempt at a message: the Delivery that a handler gets. The pipeline notes its progress on it. */
export class AttemptAt<Held extends Attempted> implements PipelineDelivery {
  readonly attempt: number;
  readonly redelivered: boolean;
  /** What its handler returned. */
  result: unknown;
  handler: Handler | undefined;
  reading: Outcome<unknown> | undefined;
  isPostProcessed = false;
  hasReachedHandler = false;
  context = AsyncContext.clean;
  readonly #held: Held;
  readonly #settler: Settles<Held>;
  #state: Delivery['state'] = 'open';
  #message: Message | undefined;
  #controller: AbortController | undefined;
  #abort: { readonly reason: Error; readonly at: number } | undefined;
  #isReported = false;

  constructor(held: Held, number: number, settler: Settles<Held>) {
    this.#held = held;
    this.#settler = settler;
    this.attempt = number;
    this.redelivered = held.isRedelivered;
    if (held.unreadable) this.reading = { failed: true, error: held.unreadable };
  }

  get held(): Held {
    return this.#held;
  }

  get state(): Delivery['state'] {
    return this.#state;
  }

  /** With a body of its own, since a retry or a parked copy must have the one that arrived. */
  get message(): Message {
    const { wire, arrival } = this.#held;
    return (this.#message ??= fromWire(Buffer.from(wire.content), wire.properties, arrival.headers));
  }

  set message(message: Message) {
    this.#message = message;
    this.#held.encryptionKey ??= originOf(message)?.key;
  }

  get untouched(): WireMessage | undefined {
    return this.#message ? undefined : this.#held.wire;
  }

  get headers(): Record<string, unknown> {
    return this.message.properties.headers;
  }

  get exchange(): string {
    return this.#held.arrival.exchange;
  }

  get routingKey(): string {
    return this.#held.arrival.routingKey;
  }

  get queue(): string {
    return this.#held.plan.name;
  }

  get offset(): number | undefined {
    return this.#held.offset;
  }

  get partition(): number | undefined {
    return this.#held.plan.partition;
  }

  /** Every reader of a stream would answer, and again whenever it reads the past. */
  get replyTo(): string | undefined {
    return this.#held.plan.isOfStream ? undefined : (this.#message ?? this.#held.wire).properties.replyTo;
  }

  get deliveryTag(): number {
    return this.#held.wire.fields.deliveryTag;
  }

  // Made on demand: a controller costs more than all the rest of a delivery.
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#abort) this.#controller.abort(this.#abort.reason);
    return this.#controller.signal;
  }

  /** By the clock's `now()`. */
  get abortedAt(): number {
    return this.#abort?.at ?? Infinity;
  }

  // Bound, so that a handler may take them out of the delivery or pass them on as callbacks.
  get ack(): Delivery['ack'] {
    return (options) => this.#settler.ack(this, options?.multiple === true);
  }

  get nack(): Delivery['nack'] {
    return (options) => this.#settler.nack(this, options?.requeue === true, options?.multiple === true);
  }

  get fail(): Delivery['fail'] {
    return (error) => this.#settler.fail(this, error);
  }

  /** Names the message in the log. */
  get label(): string {
    const id = this.#held.wire.properties.messageId;
    const place = this.offset === undefined ? '' : ` at offset ${this.offset}`;
    return `${id === undefined ? 'a message with no id' : `the message ${quote(id)}`}${place} from ${quote(this.queue)}`;
  }

  /** True for the first to decide how the attempt ends, and only while the listener still holds the message. */
  claim(state: 'acked' | 'nacked'): boolean {
    if (this.#state !== 'open') return false;
    const { isFinished } = this.#held;
    this.#state = isFinished ? 'nacked' : state;
    return !isFinished;
  }

  /** True for the first to report how the attempt has ended. */
  claimReport(): boolean {
    return !this.#isReported && (this.#isReported = true);
  }

  takesReply(result: unknown): boolean {
    if (this.#state !== 'open') return this.#state === 'acked';
    // A lost message will be handled again, and a handler that leaves its message open may mean to reply later.
    return !this.#held.isFinished && (result !== undefined || this.#held.plan.acknowledgeMode !== 'manual');
  }

  /** Calls `work` in a copy of this attempt's async context, with its message's values of the propagated headers. */
  enter<T>(work: (context: AsyncContext) => T): T {
    const { propagation } = this.#held.plan;
    if (!propagation) return this.context.run(work);
    const values = propagation.read([this.#held.arrival.headers]);
    return this.context.run((context) => propagation.enter(values, () => work(context)));
  }

  abort(reason: Error): void {
    this.#abort ??= { reason, at: this.#held.clock.now() };
    if (this.#controller) this.enter(() => this.#controller!.abort(reason));
  }

  toJSON(): object {
    const { exchange, routingKey, queue, redelivered, attempt, offset, partition, message } = this;
    const headers: unknown = JSON.parse(JSON.stringify(message.properties.headers, bigintsAsText));
    const properties = { ...message.properties, headers };
    return {
      exchange,
      routingKey,
      queue,
      redelivered,
      attempt,
      ...(offset !== undefined && { offset }),
      ...(partition !== undefined && { partition }),
      properties,
    };
  }
}

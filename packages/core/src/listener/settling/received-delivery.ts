import type { Delivery } from '../../message/delivery';
import type { Message } from '../../message/message';
import { fromWire, type WireMessage } from '../../message/wire';
import { AsyncContext } from '../../support/async-context';
import type { Outcome } from '../../support/maybe-async';
import { bigintsAsText, quote } from '../../support/text';
import type { Attempt } from './attempt';
import type { Call, Kept } from './call';
import type { Envelope } from './envelope';
import type { Handler } from '../options/handlers';
import type { PipelineDelivery } from '../handling/pipeline';

export interface Settles {
  ack(delivery: ReceivedDelivery, multiple: boolean): void;
  nack(delivery: ReceivedDelivery, requeue: boolean, multiple: boolean): void;
  fail(delivery: ReceivedDelivery, error: unknown): void;
  lose(delivery: ReceivedDelivery, reason: Error): void;
}

/** One attempt at a message. */
export class ReceivedDelivery implements PipelineDelivery, Attempt {
  readonly #envelope: Envelope;
  readonly #settler: Settles;
  #message: Message | undefined;
  #controller: AbortController | undefined;
  #abortReason: Error | undefined;
  readonly attempt: number;
  abortedAt = Infinity;
  stage: Attempt['stage'] = 'waiting';
  state: Delivery['state'] = 'open';
  /** What its handler returned. */
  result: unknown;
  handler: Handler | undefined;
  reading: Outcome<unknown> | undefined;
  isPostProcessed = false;
  hasReachedHandler = false;
  context = AsyncContext.clean;
  /** Those that its handler got with it, itself included. */
  batch: readonly ReceivedDelivery[] | undefined;
  /** There if the listener has a circuit breaker, once its handler is called. */
  call: Call | undefined;
  /** There if the circuit breaker has kept its message. */
  kept: Kept | undefined;
  /** The next local attempt, once its wait is over, or nothing if the listener stops first. */
  next: Promise<ReceivedDelivery | undefined> | undefined;

  constructor(envelope: Envelope, attempt: number, settler: Settles) {
    this.#envelope = envelope;
    this.#settler = settler;
    this.attempt = attempt;
    envelope.delivery = this;
  }

  get envelope(): Envelope {
    return this.#envelope;
  }

  /** With a body of its own, since a retry or a parked copy must have the one that arrived. */
  get message(): Message {
    const { wire, arrival } = this.#envelope;
    return (this.#message ??= fromWire(Buffer.from(wire.content), wire.properties, arrival.headers));
  }

  set message(message: Message) {
    this.#message = message;
  }

  get untouched(): WireMessage | undefined {
    return this.#message ? undefined : this.#envelope.wire;
  }

  get headers(): Record<string, unknown> {
    return this.message.properties.headers;
  }

  get exchange(): string {
    return this.#envelope.arrival.exchange;
  }

  get routingKey(): string {
    return this.#envelope.arrival.routingKey;
  }

  get queue(): string {
    return this.#envelope.source.queue;
  }

  get redelivered(): boolean {
    const { wire, arrival, requeues } = this.#envelope;
    return wire.fields.redelivered || arrival.wasDelivered === true || requeues > 0;
  }

  get offset(): number | undefined {
    return this.#envelope.offset;
  }

  /** Every reader of a stream would answer, and again whenever it reads the past. */
  get replyTo(): string | undefined {
    return this.#envelope.source.plan.isOfStream
      ? undefined
      : (this.#message ?? this.#envelope.wire).properties.replyTo;
  }

  /** Whether a handler may still be started on it. */
  get isWanted(): boolean {
    return this.#envelope.isWanted && this.#envelope.delivery === this;
  }

  get deliveryTag(): number {
    return this.#envelope.tag;
  }

  // Made on demand: a controller costs more than all the rest of a delivery.
  get signal(): AbortSignal {
    this.#controller ??= new AbortController();
    if (this.#abortReason) this.#controller.abort(this.#abortReason);
    return this.#controller.signal;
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

  takesReply(result: unknown): boolean {
    if (this.state !== 'open') return this.state === 'acked';
    // One that is void will be handled again, and whoever leaves one open may mean to reply later.
    const { isVoid, acknowledgeMode } = this.#envelope.source;
    return !isVoid && (result !== undefined || acknowledgeMode !== 'manual');
  }

  abort(reason: Error): void {
    this.#abortReason ??= reason;
    this.abortedAt = Math.min(this.abortedAt, this.#envelope.clock.now());
    if (this.#controller) this.context.run(() => this.#controller!.abort(reason));
  }

  lose(reason: Error): void {
    if (this.stage === 'waiting' && this.state === 'open') return;
    this.abort(reason);
    this.#settler.lose(this, reason);
  }

  toJSON(): object {
    const { exchange, routingKey, queue, redelivered, attempt, offset, message } = this;
    const headers: unknown = JSON.parse(JSON.stringify(message.properties.headers, bigintsAsText));
    const properties = { ...message.properties, headers };
    return { exchange, routingKey, queue, redelivered, attempt, ...(offset !== undefined && { offset }), properties };
  }

  get label(): string {
    const id = this.#envelope.wire.properties.messageId;
    const place = this.offset === undefined ? '' : ` at offset ${this.offset}`;
    return `${id === undefined ? 'a message with no id' : `the message ${quote(id)}`}${place} from ${quote(this.queue)}`;
  }
}

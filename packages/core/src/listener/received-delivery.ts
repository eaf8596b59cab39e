import type { Delivery } from '../message/delivery';
import type { Message } from '../message/message';
import { fromWire } from '../message/wire';
import { quote } from '../support/text';
import type { Envelope } from './envelope';

export interface Settles {
  ack(delivery: ReceivedDelivery, multiple: boolean): void;
  nack(delivery: ReceivedDelivery, requeue: boolean, multiple: boolean): void;
  fail(delivery: ReceivedDelivery, error: unknown): void;
}

/** One attempt at a message. */
export class ReceivedDelivery implements Delivery {
  readonly #envelope: Envelope;
  readonly #settler: Settles;
  #controller: AbortController | undefined;
  #abortReason: Error | undefined;
  readonly attempt: number;
  message: Message;
  /** `running` while a handler has it; `left-open` if that returned without settling it. */
  stage: 'waiting' | 'running' | 'left-open' = 'waiting';
  isSettled = false;
  /** The next local attempt, once its wait is over, or nothing if the listener stops first. */
  next: Promise<ReceivedDelivery | undefined> | undefined;

  constructor(envelope: Envelope, attempt: number, settler: Settles) {
    const { wire, arrival } = envelope;
    this.#envelope = envelope;
    this.#settler = settler;
    this.attempt = attempt;
    const hasHops = arrival.headers !== wire.properties.headers;
    this.message = fromWire(
      hasHops ? { content: wire.content, properties: { ...wire.properties, headers: arrival.headers } } : wire,
    );
    envelope.delivery = this;
  }

  get envelope(): Envelope {
    return this.#envelope;
  }

  get headers(): Record<string, unknown> {
    return this.message.properties.headers;
  }

  get exchange(): string {
    return this.#envelope.arrival.exchange;
  }

  get routingKey(): string {
    return this.#envelope.wire.fields.routingKey;
  }

  get queue(): string {
    return this.#envelope.consumer.queue;
  }

  get redelivered(): boolean {
    return this.#envelope.wire.fields.redelivered;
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

  abort(reason: Error): void {
    this.#abortReason ??= reason;
    this.#controller?.abort(reason);
  }

  /** For the log. */
  get label(): string {
    const id = this.#envelope.wire.properties.messageId;
    return `${id === undefined ? 'a message with no id' : `the message ${quote(id)}`} from ${quote(this.queue)}`;
  }
}

import type { Message } from '../message/message';
import { expectShortText, toWire } from '../message/wire';
import type { BatchLimits } from '../publishing/batcher';
import type { Outgoing } from '../publishing/outgoing';
import { publishError, PublishError } from '../publishing/publish-error';
import { check } from '../support/check';
import type { Clock } from '../support/clock';
import { ConfigError } from '../support/errors';
import { OptionPath } from '../support/option-path';
import type { Schema } from '../support/schema';
import { messageOf } from '../support/text';
import { settled } from '../support/waiting';

/** One call of a sending method, with its arguments checked and its defaults filled in. */
export class Call<Result = unknown> {
  readonly exchange: string;
  readonly routingKey: string;
  readonly timeout: number;
  /** By the clock's `now()`. */
  readonly deadline: number;
  readonly signal: AbortSignal | undefined;
  /** There if it may join a producer batch, as long as its message keeps the id that was made for it. */
  batching: { readonly limits: BatchLimits; readonly newId: string } | undefined;
  readonly #clock: Clock;
  /** Once it is with the publisher, only the publisher can tell what became of it. */
  #publishing: Promise<Result> | undefined;
  #onHandOver: (() => void) | undefined;
  #isOver = false;

  constructor(exchange: string, routingKey: string, timeout: number, signal: AbortSignal | undefined, clock: Clock) {
    this.#clock = clock;
    this.exchange = exchange;
    this.routingKey = routingKey;
    this.timeout = timeout;
    this.deadline = this.#clock.now() + timeout;
    this.signal = signal;
    try {
      expectShortText('the exchange', exchange);
      expectShortText('the routing key', routingKey);
      if (/[\r\n]/.test(exchange)) throw new TypeError('the name of the exchange holds a line break');
    } catch (error) {
      throw notSent({ exchange: String(exchange), routingKey: String(routingKey) }, error);
    }
  }

  toOutgoing({ body, properties }: Message, mandatory: boolean): Outgoing {
    try {
      if (this.#isOver) throw new Error('its time ran out');
      if (!Buffer.isBuffer(body)) throw new TypeError('its body must be a Buffer');
      const wire: Outgoing['properties'] = toWire(properties);
      wire.mandatory = mandatory;
      return { exchange: this.exchange, routingKey: this.routingKey, body, properties: wire };
    } catch (error) {
      throw notSent(this, error);
    }
  }

  handOver(publishing: Promise<Result>): Promise<Result> {
    this.#onHandOver?.();
    return (this.#publishing = publishing);
  }

  /** Resolves once the publisher has the message, or the call has ended without that. */
  untilHandedOver(result: Promise<unknown>): Promise<void> {
    return new Promise((resolve) => {
      if (this.#publishing) resolve();
      this.#onHandOver = resolve;
      result.then(
        () => resolve(),
        () => resolve(),
      );
    });
  }

  /**
   * Holds the user's own asynchronous steps, post-processors and interceptors, to the call's deadline and signal.
   * Whatever they do, the call succeeds only if its message was confirmed.
   */
  async within(work: PromiseLike<unknown>): Promise<Result> {
    const isInTime = await this.meetsLimits(work);
    this.#isOver = true;
    if (isInTime) await work;
    if (this.#publishing) return this.#publishing;
    if (isInTime) throw notSent(this, new TypeError('an interceptor did not pass it on'));
    throw this.#late('in a post-processor or an interceptor, or while a large body was being stored');
  }

  /** Holds the declaring that a delay needs to the same limits. */
  async withinDeclaring(work: Promise<Outgoing>): Promise<Outgoing> {
    if (!(await this.meetsLimits(work))) throw this.#late('while it waited for the broker to set up its delay');
    return work.catch((error: unknown) => Promise.reject(error instanceof PublishError ? error : notSent(this, error)));
  }

  /** Resolves when the work has settled, or with false at the call's deadline or signal. */
  meetsLimits(work: PromiseLike<unknown>): Promise<boolean> {
    return settled(work, {
      signal: this.signal,
      clock: this.#clock,
      timeout: Math.max(0, this.deadline - this.#clock.now()),
    });
  }

  #late(where: string): PublishError {
    const reason = this.signal?.aborted ? 'it was aborted' : `its time ran out ${where}`;
    return publishError(this, 'not-sent', reason, this.signal?.reason);
  }
}

export function checkOptions(schema: Schema, options: unknown, exchange: string, routingKey: string): void {
  const place = new OptionPath('options');
  if (check(schema, options, place) === undefined) {
    throw notSent({ exchange: String(exchange), routingKey: String(routingKey) }, new ConfigError(place.problems));
  }
}

function notSent(destination: { exchange: string; routingKey: string }, cause: unknown): PublishError {
  return publishError(destination, 'not-sent', messageOf(cause), cause);
}

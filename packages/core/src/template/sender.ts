import type { MessageContract } from '../contracts/contract-types';
import { contractTypeIds, exchangeNameOf } from '../contracts/define-message';
import type { MessageConverter } from '../conversion/message-converter';
import { aboutAnotherPayload } from '../conversion/other-payloads';
import type { Bodies } from '../body/bodies';
import type { UnknownProperties } from '../conversion/unknown-properties';
import type { DelayRouter } from '../delay/delay-router';
import type { MessageContext, Propagation } from '../message/context';
import type { Message } from '../message/message';
import type { MessagePostProcessor } from '../message/message-post-processor';
import type { Batcher } from '../publishing/batcher';
import type { DirectReplies } from '../publishing/direct-replies';
import type { Outgoing } from '../publishing/outgoing';
import { publishError, unroutable, UnroutableError } from '../publishing/publish-error';
import type { Publisher } from '../publishing/publisher';
import { SendBuffer } from '../publishing/send-buffer';
import type { Clock } from '../support/clock';
import { type Duration, SECOND, toMillis } from '../support/duration';
import type { Emits } from '../support/emitter';
import { ConnectionError, RabbitError } from '../support/errors';
import { andThen, isPromise, type MaybePromise } from '../support/maybe-async';
import type { Schema } from '../support/schema';
import { messageOf } from '../support/text';
import { handled } from '../support/waiting';
import type { Topology } from '../topology/topology';
import { Call, checkOptions } from './call';
import { Composer, type Conversion, newMessageId } from './composer';
import { plainSendOf, routingKeyFor } from './contract-send';
import type { TemplateEvents } from './template-events';
import {
  batchLimitsOf,
  type SendInterceptor,
  type SendOptions,
  type SendResult,
  sendSchema,
  type TemplateOptions,
} from './template-options';
import { BODY_UNAVAILABLE } from '../body/key-ring';
import { checkBodySize } from '../body/payload-limits';

export interface SenderContext {
  readonly options: TemplateOptions;
  readonly clock: Clock;
  /** Marks each send for a broker in memory, which lists them. */
  readonly mark: ((outgoing: Outgoing, delay: number, isPlain: boolean) => void) | undefined;
  readonly converter: MessageConverter;
  readonly bodies: Bodies;
  readonly propagation: Propagation | undefined;
  /** The default of the listeners. */
  readonly unknownProperties: UnknownProperties | undefined;
  /** Missing if the options name no broker, as in a process that only writes to an outbox. */
  readonly virtualHost: string | undefined;
  /** The plugins' and the template's. The list grows with `use()`. */
  readonly interceptors: readonly SendInterceptor[];
  readonly publisher: Pick<Publisher, 'expect'>;
  readonly batcher: Pick<Batcher, 'publish'>;
  readonly directReplies: Pick<DirectReplies, 'tryToSend'>;
  readonly buffer: SendBuffer;
  readonly delays: DelayRouter;
  readonly topology: Pick<Topology, 'repairRoute'>;
  readonly events: Emits<TemplateEvents>;
  readonly lifecycle: {
    /** Starts connecting if nobody has yet. False once the application is stopped. */
    wake(): boolean;
    /** Resolves once connected. */
    use(): Promise<void>;
  };
}

/** What the different ways of sending differ in. */
export interface SendStrategy<Result> extends Conversion {
  /** Missing where the options are Leveret's own. */
  readonly schema?: Schema;
  readonly timeout?: Duration;
  /** The last step. */
  readonly transport: (outgoing: Outgoing, call: Call, message: Message) => Promise<Result>;
}

export const DEFAULT_TIMEOUT = 30 * SECOND;
/** The timer and the promises of a delayed send that waits for its levels to be declared. */
const ROUTING_OVERHEAD = 3000;
const SENT = Promise.resolve();
const NO_OPTIONS: SendOptions = {};

/** The steps that every outgoing message takes: check, convert, post-process, intercept, delay. */
export class Sender {
  readonly composer: Composer;
  readonly propagation: Propagation | undefined;
  readonly clock: Clock;
  readonly events: Emits<TemplateEvents>;
  readonly timeout: number;
  readonly virtualHost: string | undefined;
  /** For a send that leaves these open. */
  readonly routing: { readonly exchange: string; readonly routingKey: string; readonly mandatory: boolean };
  /** An ordinary send, which ends with its confirm. */
  readonly confirmed: SendStrategy<SendResult>;
  /** A reply to the channel that asked. */
  readonly direct: SendStrategy<unknown>;
  /** For the outbox, which stores a message instead of sending it. */
  readonly resolve = plainSendOf;
  /** Its application was built only for the `leveret` command to read. */
  isInspected = false;
  readonly #context: SenderContext;
  /** There while a send waits for its body to be compressed, encrypted or stored. It resolves when the next may go on. */
  #line: Promise<unknown> | undefined;

  constructor(context: SenderContext) {
    this.#context = context;
    this.clock = context.clock;
    this.events = context.events;
    this.virtualHost = context.virtualHost;
    this.propagation = context.propagation;
    this.composer = new Composer(
      context.converter,
      context.options,
      context.bodies,
      context.unknownProperties,
      context.propagation,
      context.buffer,
    );
    this.timeout = toMillis(context.options.timeout ?? DEFAULT_TIMEOUT);
    const { exchange = '', routingKey = '', mandatory = true } = context.options;
    this.routing = { exchange, routingKey, mandatory };
    this.confirmed = {
      schema: sendSchema,
      transport: (outgoing, call, message) => this.#publish(outgoing, call, message),
    };
    this.direct = {
      transport: (outgoing, call, message) =>
        context.directReplies.tryToSend(outgoing) ? SENT : this.#publish(outgoing, call, message),
    };
  }

  /** Throws immediately if the options are wrong, or the payload cannot be converted. */
  send<Result>(
    strategy: SendStrategy<Result>,
    exchange: string | null,
    routingKey: string | null,
    payload: unknown,
    options?: SendOptions | MessagePostProcessor,
  ): Promise<Result> {
    const { interceptors, publisher } = this.#context;
    const given = typeof options === 'function' ? { postProcessor: options } : (options ?? NO_OPTIONS);
    if (exchange === null) exchange = this.routing.exchange;
    if (routingKey === null) routingKey = this.routing.routingKey;
    if (strategy.schema && given !== NO_OPTIONS) checkOptions(strategy.schema, given, exchange, routingKey);
    const call = new Call<Result>(
      exchange,
      routingKey,
      toMillis(given.timeout ?? strategy.timeout ?? this.timeout),
      given.signal,
      this.clock,
    );
    const { waits } = this.composer;
    const limits = batchLimitsOf(given.batch ?? this.#context.options.batch);
    if (limits && !given.delay) call.batching = { limits, newId: newMessageId() };
    let composed = this.composer.compose(payload, given, strategy, call.batching?.newId);
    const isSlow = this.composer.waits !== waits;
    if (isSlow)
      composed = (composed as Promise<Message>).catch((error: unknown) =>
        Promise.reject(notStored(call, error) as Error),
      );
    // A request or a direct reply has a channel of its own, and so no place in the order.
    if ((isSlow || this.#line) && strategy.schema === sendSchema) composed = this.#inLine(composed, call);
    if (!isPromise(composed) && interceptors.length === 0) return this.#handOver(strategy, call, composed, given);
    const work = andThen(composed, (message) => this.#intercept(strategy, call, message, given));
    const result = call.within(Promise.resolve(work));
    void publisher.expect(call.untilHandedOver(result));
    return result;
  }

  /** Like `send`, to where the contract says, and only if a consumer would take the payload. */
  publish<Result>(
    strategy: SendStrategy<Result>,
    contract: MessageContract,
    payload: unknown,
    options?: SendOptions | MessagePostProcessor,
  ): Promise<Result> {
    const routingKey = routingKeyFor(contract, payload);
    const { schema, timeout, transport, converter } = strategy;
    // Each by name: a spread takes many times as long.
    const checked = {
      schema,
      timeout,
      transport,
      converter,
      type: contract.type,
      typeId: contractTypeIds(contract)[0],
      key: contract.encrypted,
    };
    return this.send(checked, exchangeNameOf(contract), routingKey, payload, options);
  }

  /** For a message that is stored, and sent later: throws if it never could be, and otherwise returns its address. */
  addressOf(
    exchange: string | null,
    routingKey: string | null,
    message: Message,
  ): Pick<Call, 'exchange' | 'routingKey'> {
    const { routing } = this;
    const call = new Call(
      exchange === null ? routing.exchange : exchange,
      routingKey === null ? routing.routingKey : routingKey,
      0,
      undefined,
      this.clock,
    );
    try {
      checkBodySize(message.body, this.#context.bodies.limits.maxBodyBytes, 'Set the option largeBodies');
    } catch (error) {
      throw aboutAnotherPayload(error);
    }
    return call.toOutgoing(message, true);
  }

  /** Calls `work` in the context of a stored message with these headers, whatever the caller's own is. */
  inContextOf<T>(headers: MessageContext, work: () => T): T {
    return this.propagation ? this.propagation.restore(headers, work) : work();
  }

  /** Throws if no send can get through any more. */
  expectRunning(call: Call): void {
    if (!this.#context.lifecycle.wake()) throw publishError(call, 'not-sent', 'the application is stopped');
  }

  /** Tells the application of a message that the broker has taken. */
  noteConfirm({ exchange, routingKey }: Call, message: Message): void {
    this.events.emit('confirm', { exchange, routingKey, message });
  }

  /** Acts on a failure that is a return, and throws it on. */
  readonly noteFailure = (error: unknown): never => {
    if (error instanceof UnroutableError) {
      const { exchange, routingKey, returned } = error;
      this.#context.topology.repairRoute(exchange, routingKey);
      this.events.emit('return', { exchange, routingKey, message: returned });
    }
    throw error;
  };

  /** Keeps a small message from overtaking a large one that was sent before it. */
  #inLine(composed: MaybePromise<Message>, call: Call): Promise<Message> {
    const before = this.#line;
    const ready = (message: Message) =>
      before ? this.#context.buffer.holding(message.body, () => before.then(() => message)) : message;
    const turn = Promise.resolve(composed).then(ready);
    const line = (this.#line = Promise.all([before, call.meetsLimits(turn)]));
    void line.then(() => this.#line === line && (this.#line = undefined));
    return turn;
  }

  #intercept<Result>(
    strategy: SendStrategy<Result>,
    call: Call<Result>,
    message: Message,
    options: SendOptions,
  ): Promise<void> {
    const { interceptors } = this.#context;
    const context = { exchange: call.exchange, routingKey: call.routingKey, message };
    const step = async (index: number): Promise<void> => {
      const interceptor = interceptors[index];
      await (interceptor
        ? interceptor(context, () => handled(step(index + 1)))
        : this.#handOver(strategy, call, context.message, options));
    };
    return step(0);
  }

  #handOver<Result>(
    strategy: SendStrategy<Result>,
    call: Call<Result>,
    message: Message,
    options: SendOptions,
  ): Promise<Result> {
    const { lifecycle, delays, publisher, buffer } = this.#context;
    const outgoing = call.toOutgoing(message, options.mandatory ?? this.routing.mandatory);
    this.expectRunning(call);
    const delay = toMillis(options.delay ?? 0);
    this.#context.mark?.(
      outgoing,
      delay,
      delay === 0 && strategy.transport === this.confirmed.transport && !call.signal?.aborted,
    );
    if (delay === 0) return call.handOver(strategy.transport(outgoing, call, message));
    const bytes = SendBuffer.sizeOf(outgoing.body, outgoing.properties.headers) + ROUTING_OVERHEAD;
    const full = buffer.reserve(bytes);
    if (full) throw full;
    const routed = call
      .withinDeclaring(lifecycle.use().then(() => delays.route(outgoing, delay), throwNotConnected))
      .finally(() => buffer.release(bytes));
    return call.handOver(publisher.expect(routed.then((delayed) => strategy.transport(delayed, call, message))));
  }

  #publish(outgoing: Outgoing, call: Call, message: Message): Promise<SendResult> {
    const { properties } = outgoing;
    const limits = call.batching?.newId === properties.messageId ? call.batching?.limits : undefined;
    const confirmed = () => {
      // A member of a batch has got another id.
      if (limits) message.properties.messageId = properties.messageId;
      this.noteConfirm(call, message);
      return { messageId: properties.messageId! };
    };
    const failed = limits ? (error: unknown) => this.noteFailure(ofMember(error, outgoing)) : this.noteFailure;
    return this.#context.batcher.publish(outgoing, call, limits).then(confirmed, failed);
  }
}

/** The caller of each send gets its own message back, and not the batch. */
function ofMember(error: unknown, outgoing: Outgoing): unknown {
  return error instanceof UnroutableError ? unroutable(outgoing, error.reason, error.outcome) : error;
}

function notStored(call: Call, error: unknown): unknown {
  const isOutage = error instanceof RabbitError && error.code === BODY_UNAVAILABLE;
  return isOutage ? publishError(call, 'not-sent', error.message, error) : error;
}

/** Left as it is, the TopologyError of a failed start would pass for that of the send's own delay. */
function throwNotConnected(cause: unknown): never {
  if (cause instanceof ConnectionError) throw cause;
  throw new ConnectionError(`the application could not start. ${messageOf(cause)}`, { cause });
}

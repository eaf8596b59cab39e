import type { MessageConverter } from '../conversion/message-converter';
import { Message } from '../message/message';
import type { MessagePostProcessor } from '../message/message-post-processor';
import { publishError, UnroutableError } from '../publishing/publish-error';
import type { Publisher } from '../publishing/publisher';
import { check } from '../support/check';
import { SECOND, toMillis } from '../support/duration';
import type { Emits } from '../support/emitter';
import { ConversionError } from '../support/errors';
import { andThen, isPromise } from '../support/maybe-async';
import { Place } from '../support/place';
import { show } from '../support/text';
import { handled } from '../support/waiting';
import type { Topology } from '../topology/topology';
import { Call, checkOptions } from './call';
import { Composer } from './composer';
import {
  type MessageOptions,
  messageSchema,
  type SendOptions,
  type SendResult,
  sendSchema,
  type TemplateOptions,
} from './template-options';

export interface SendEvent {
  readonly exchange: string;
  readonly routingKey: string;
  readonly message: Message;
}

export interface TemplateEvents {
  /** A send has succeeded. */
  confirm: SendEvent;
  /** A send reached no queue. */
  return: SendEvent;
}

/** @internal */
export interface TemplateContext {
  readonly options: TemplateOptions;
  readonly converter: MessageConverter;
  readonly publisher: Publisher;
  readonly topology: Topology;
  readonly events: Emits<TemplateEvents>;
  /** Starts connecting if nobody has yet. False once the application is stopped. */
  readonly wake: () => boolean;
}

const NO_OPTIONS: SendOptions = {};

/** Sends messages. A send resolves once the broker has routed and confirmed it, and settles by its deadline. */
export class RabbitTemplate {
  readonly #context: TemplateContext;
  readonly #composer: Composer;
  readonly #timeout: number;

  /** @internal */
  constructor(context: TemplateContext) {
    this.#context = context;
    this.#composer = new Composer(context.converter, context.options);
    this.#timeout = toMillis(context.options.timeout ?? 30 * SECOND);
  }

  /** Converts the payload and sends it. `null` stands for the template's default exchange or key. */
  async convertAndSend(
    exchange: string | null,
    routingKey: string | null,
    payload: unknown,
    options?: SendOptions | MessagePostProcessor,
  ): Promise<SendResult> {
    const defaults = this.#context.options;
    const given = typeof options === 'function' ? { postProcessor: options } : (options ?? NO_OPTIONS);
    if (exchange === null) exchange = defaults.exchange ?? '';
    if (routingKey === null) routingKey = defaults.routingKey ?? '';
    if (given !== NO_OPTIONS) checkOptions(sendSchema, given, exchange, routingKey);
    const call = new Call(
      exchange,
      routingKey,
      given.timeout === undefined ? this.#timeout : toMillis(given.timeout),
      given.signal,
    );
    const mandatory = given.mandatory ?? defaults.mandatory ?? true;
    const composed = this.#composer.compose(payload, given);
    if (!isPromise(composed) && !defaults.interceptors?.length) return await this.#publish(call, composed, mandatory);
    const work = andThen(composed, (message) => this.#intercept(call, message, mandatory));
    return await this.#context.publisher.expect(call.within(Promise.resolve(work)));
  }

  /** Sends a message as it is, but for the options and an id if it has none. */
  async send(
    exchange: string | null,
    routingKey: string | null,
    message: Message,
    options?: SendOptions | MessagePostProcessor,
  ): Promise<SendResult> {
    if (message instanceof Message) return this.convertAndSend(exchange, routingKey, message, options);
    throw new ConversionError(`send() takes a Message, not ${show(message)}. Use convertAndSend() for a payload.`);
  }

  /** Does all but the sending: conversion, options and post-processors. `send()` does not repeat the template's. */
  async convert(payload: unknown, options: MessageOptions | MessagePostProcessor = NO_OPTIONS): Promise<Message> {
    const given = typeof options === 'function' ? { postProcessor: options } : options;
    const place = new Place('template.convert()');
    check(messageSchema, given, place);
    place.throwIfWrong();
    return this.#composer.markFinished(await this.#composer.compose(payload, given));
  }

  #intercept(call: Call, message: Message, mandatory: boolean): Promise<void> {
    const { interceptors = [] } = this.#context.options;
    const context = { exchange: call.exchange, routingKey: call.routingKey, message };
    const step = async (index: number): Promise<void> => {
      const interceptor = interceptors[index];
      await (interceptor
        ? interceptor(context, () => handled(step(index + 1)))
        : this.#publish(call, context.message, mandatory));
    };
    return step(0);
  }

  #publish(call: Call, message: Message, mandatory: boolean): Promise<SendResult> {
    const { publisher, topology, events, wake } = this.#context;
    const { exchange, routingKey } = call;
    const outgoing = call.toOutgoing(message, mandatory);
    if (!wake()) throw publishError(call, 'not-sent', 'the application is stopped');
    return (call.publishing = publisher.publish(outgoing, call.deadline, call.signal).then(
      () => {
        events.emit('confirm', { exchange, routingKey, message });
        return { messageId: outgoing.properties.messageId! };
      },
      (error: unknown) => {
        if (error instanceof UnroutableError) {
          topology.repairRoute(exchange, routingKey);
          events.emit('return', { exchange, routingKey, message: error.returned });
        }
        throw error;
      },
    ));
  }
}

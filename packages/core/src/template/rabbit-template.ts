import type { InputOf, MessageContract, ReplyOf, RequestContract } from '../contracts/contract-types';
import { isContract } from '../contracts/define-message';
import type { OnUndeclared } from '../conversion/declared-properties';
import type { MessageConverter } from '../conversion/message-converter';
import { aboutAnotherPayload, aboutThisPayload } from '../conversion/other-payloads';
import { type Bodies, notEncrypted, originOf } from '../body/bodies';
import { isEncrypted, isSealed } from '../body/layers';
import type { PayloadOf, PayloadType } from '../conversion/payload-type';
import { conform, readPayload } from '../conversion/read-payload';
import type { Delivery } from '../message/delivery';
import type { Message } from '../message/message';
import type { MessagePostProcessor } from '../message/message-post-processor';
import { fromWire } from '../message/wire';
import type { Committer } from '../publishing/committer';
import type { Publisher } from '../publishing/publisher';
import type { Requester } from '../publishing/requester';
import type { SendBuffer } from '../publishing/send-buffer';
import { checkArguments } from '../support/check';
import { type Duration, toMillis } from '../support/duration';
import { ConfigError, RabbitError } from '../support/errors';
import { observe, andThen, type MaybePromise, isPromise } from '../support/maybe-async';
import { is } from '../support/schema';
import { quote } from '../support/text';
import { expectMessage } from './composer';
import { isEmptyReply, throwIfRemoteError } from './replies';
import type { Sender, SendStrategy } from './sender';
import { senders } from './senders';
import {
  type MessageOptions,
  messageSchema,
  rawReceiveSchema,
  rawRequestSchema,
  type ReceiveOptions,
  receiveSchema,
  type RequestOptions,
  requestSchema,
  type SendOptions,
  type SendResult,
  type TemplateOptions,
  transactionSchema,
} from './template-options';
import { type Transaction, transact } from './transaction';
import { type Outgoing } from '../publishing/outgoing';
import { BODY_UNAVAILABLE } from '../body/key-ring';
import { type Call } from './call';

/** @internal */
export interface TemplateContext {
  readonly options: TemplateOptions;
  readonly converter: MessageConverter;
  readonly bodies: Bodies;
  readonly onUndeclared: OnUndeclared | undefined;
  readonly sender: Sender;
  readonly buffer: SendBuffer;
  readonly publisher: Pick<Publisher, 'expect'>;
  readonly requester: Pick<Requester, 'request'>;
  readonly committer: Pick<Committer, 'commit'>;
  readonly receive: (queue: string, timeout: number) => Promise<Delivery | undefined>;
}

/**
 * Sends messages. A send resolves once the broker has routed and confirmed the message. It always resolves or rejects
 * within its timeout.
 */
export class RabbitTemplate {
  readonly #context: TemplateContext;
  readonly #sender: Sender;
  readonly #request: SendStrategy<Message>;

  /** @internal */
  constructor(context: TemplateContext) {
    const { sender, requester, options } = (this.#context = context);
    this.#sender = sender;
    senders.set(this, sender);
    this.#request = {
      schema: requestSchema,
      timeout: options.replyTimeout,
      transport(outgoing, call) {
        return requester.request(outgoing, call).then(({ content, properties }) => {
          const reply = ofAnother(() =>
            context.bodies.open(fromWire(content, properties, properties.headers)),
          ) as MaybePromise<Message>;
          return andThen(isPromise(reply) ? inTime(reply, call) : reply, (opened) =>
            andThen(throwIfRemoteError(opened), () => expectLike(outgoing, opened)),
          );
        }, sender.noteFailure);
      },
    };
  }

  /** Converts the payload and sends it. Pass `null` to use the template's default exchange or routing key. */
  convertAndSend(
    exchange: string | null,
    routingKey: string | null,
    payload: unknown,
    options?: SendOptions | MessagePostProcessor,
  ): Promise<SendResult> {
    // Not async, which would hold on to the payload for as long as the send waits.
    try {
      return this.#sender.send(this.#sender.confirmed, exchange, routingKey, payload, options);
    } catch (error) {
      return Promise.reject(error as Error);
    }
  }

  /**
   * Sends a payload to the exchange and routing key of its contract, with only the fields that the contract's type reads.
   * Rejects with a ValidationError if a consumer would refuse the payload.
   */
  publish<Contract extends MessageContract>(
    contract: Contract,
    payload: InputOf<Contract>,
    options?: SendOptions | MessagePostProcessor,
  ): Promise<SendResult> {
    try {
      return this.#sender.publish(this.#sender.confirmed, contract, payload, options);
    } catch (error) {
      return Promise.reject(error as Error);
    }
  }

  /** Like `publish()`, for a contract that has a `reply` type. Resolves to the reply, validated against that type. */
  async request<Contract extends RequestContract>(
    contract: Contract,
    payload: InputOf<Contract>,
    options?: Omit<RequestOptions, 'replyType'> | MessagePostProcessor,
  ): Promise<ReplyOf<Contract>> {
    if (isContract(contract) && !contract.reply)
      throw new ConfigError(
        `template.request(): the contract for ${quote(contract.key)} has no reply. Add one, or use publish().`,
      );
    const reply = await this.#sender.publish(
      { ...this.#request, schema: rawRequestSchema },
      contract,
      payload,
      options,
    );
    return isEmptyReply(reply)
      ? ofAnother(() => conform(undefined, contract.reply))
      : this.#read(reply, contract.reply);
  }

  /** Sends a Message without converting it. The options still apply, and a message that has no id gets one. */
  async send(
    exchange: string | null,
    routingKey: string | null,
    message: Message,
    options?: SendOptions | MessagePostProcessor,
  ): Promise<SendResult> {
    return this.convertAndSend(exchange, routingKey, expectMessage(message), options);
  }

  /**
   * Builds a Message without sending it: converts the payload, applies the options and runs the post-processors. If you
   * pass the result to `send()`, the template's post-processors do not run again.
   */
  async convert(payload: unknown, options: MessageOptions | MessagePostProcessor = {}): Promise<Message> {
    const given = typeof options === 'function' ? { postProcessor: options } : options;
    checkArguments('template.convert()', [messageSchema, given]);
    const { composer } = this.#sender;
    return composer.markFinished(await composer.compose(payload, given, { isWithoutContext: true }));
  }

  /**
   * Sends a request, and resolves to the payload of the reply. The request is never sent twice, and expires at its
   * timeout.
   */
  async convertSendAndReceive<Type extends PayloadType | undefined = undefined>(
    exchange: string | null,
    routingKey: string | null,
    payload: unknown,
    options?: RequestOptions<Type> | MessagePostProcessor,
  ): Promise<PayloadOf<Type>> {
    const reply = await this.#sender.send(this.#request, exchange, routingKey, payload, options);
    const type = typeof options === 'function' ? undefined : options?.replyType;
    return (type === undefined && isEmptyReply(reply) ? undefined : this.#read(reply, type)) as PayloadOf<Type>;
  }

  /** Like `convertSendAndReceive()`, but takes a Message and resolves to a Message, with no conversion. */
  async sendAndReceive(
    exchange: string | null,
    routingKey: string | null,
    message: Message,
    options?: Omit<RequestOptions, 'replyType'> | MessagePostProcessor,
  ): Promise<Message> {
    const strategy = { ...this.#request, schema: rawRequestSchema };
    return await this.#sender.send(strategy, exchange, routingKey, expectMessage(message), options);
  }

  /** Receives one message, which you must settle. Resolves to `undefined` if no message arrives in time. */
  async receive(queue: string, options: Omit<ReceiveOptions, 'type'> = {}): Promise<Delivery | undefined> {
    checkArguments('template.receive()', [is.name, queue], [rawReceiveSchema, options]);
    const delivery = await this.#receive(queue, options);
    if (!delivery || !isSealed(delivery.message.properties)) return delivery;
    return this.#orFail(delivery, async () =>
      Object.assign(delivery, { message: await this.#context.bodies.open(delivery.message) }),
    );
  }

  /**
   * Receives one message, converts it and acknowledges it. Resolves to the payload, or to `undefined` if no message
   * arrives in time. If the message cannot be converted, it is parked and the call rejects.
   */
  async receiveAndConvert<Type extends PayloadType | undefined = undefined>(
    queue: string,
    options: ReceiveOptions<Type> = {},
  ): Promise<PayloadOf<Type> | undefined> {
    checkArguments('template.receiveAndConvert()', [is.name, queue], [receiveSchema, options]);
    const delivery = await this.receive(queue, { timeout: options.timeout });
    if (!delivery) return undefined;
    const payload = await this.#orFail(delivery, async () => this.#read(delivery.message, options.type));
    delivery.ack();
    return payload as PayloadOf<Type>;
  }

  /**
   * Commits the messages that `work` sends through `tx` in one transaction. Nothing is sent if `work` throws. `timeout`
   * applies to the commit, and defaults to the template's `timeout`.
   */
  async transaction<T>(
    work: (tx: Transaction) => T | Promise<T>,
    options: { readonly timeout?: Duration } = {},
  ): Promise<T> {
    checkArguments('template.transaction()', [is.function, work], [transactionSchema, options]);
    const { buffer, committer, publisher } = this.#context;
    const timeout = toMillis(options.timeout ?? this.#sender.timeout);
    return await publisher.expect(
      transact(work, this.#sender, buffer, (messages) => committer.commit(messages, timeout)),
    );
  }

  async #orFail<T>(delivery: Delivery, read: () => Promise<T>): Promise<T> {
    try {
      return await read();
    } catch (error) {
      // To the delivery it is about its own payload, and to the caller about another.
      delivery.fail(aboutThisPayload(error));
      throw aboutAnotherPayload(error);
    }
  }

  #receive(queue: string, { timeout = this.#context.options.receiveTimeout ?? 0 }: ReceiveOptions) {
    return this.#context.receive(queue, toMillis(timeout));
  }

  #read(message: Message, type: PayloadType | undefined): unknown {
    const { converter, bodies, onUndeclared } = this.#context;
    return ofAnother(() => readPayload(message, type, converter, bodies.limitsOf(message), onUndeclared));
  }
}

async function inTime(opening: PromiseLike<Message>, call: Call): Promise<Message> {
  if (await call.meetsLimits(opening)) return opening;
  call.signal?.throwIfAborted();
  throw new RabbitError(
    BODY_UNAVAILABLE,
    "The reply has arrived, but its body or its key was not fetched within the request's timeout.",
  );
}

function expectLike(request: Outgoing, reply: Message): Message {
  if (!isEncrypted(request.properties) || originOf(reply)?.key) return reply;
  throw aboutAnotherPayload(notEncrypted('The reply to an encrypted request'));
}

/** For a payload that is not that of the caller's own delivery. */
function ofAnother(read: () => unknown): unknown {
  return observe(read, (outcome) => {
    if (outcome.failed) throw aboutAnotherPayload(outcome.error);
    return outcome.value;
  });
}

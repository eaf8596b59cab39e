import { isAboutAnotherPayload } from '../../conversion/other-payloads';
import type { PayloadType } from '../../conversion/payload-type';
import { conform } from '../../conversion/read-payload';
import type { Delivery } from '../../message/delivery';
import { HeaderNames } from '../../message/header-names';
import { Message } from '../../message/message';
import {
  deadlineOf,
  DIRECT_REPLY_TO,
  emptyReply,
  errorReply,
  isMeantForCaller,
  parseReplyTo,
} from '../../message/requests';
import { ValidationError } from '../../support/errors';
import type { Log } from '../../support/log';
import { andThen, type MaybePromise, observe } from '../../support/maybe-async';
import { messageOf, quote } from '../../support/text';
import type { Sender, SendStrategy } from '../../template/sender';
import type { Handler } from '../options/handlers';
import type { ListenerSettings } from '../options/listener-settings';
import { originOf } from '../../body/bodies';
import { isEncrypted } from '../../body/layers';
import { type Key } from '../../body/key-ring';

export interface ReplyContext {
  readonly sender: Sender;
  readonly logger: Log;
}

type Repliable = Delivery & {
  readonly replyTo: string | undefined;
  readonly held?: { readonly encryptionKey: Key | undefined; readonly resultId: string | undefined };
};

interface ReplyDetails {
  readonly sendTo?: Handler['sendTo'];
  /** What its contract says that it must be. */
  readonly type?: PayloadType;
  readonly isErrorReply?: boolean;
}

/** Sends what a handler returned to whoever should have it. */
export class Replier {
  readonly #context: ReplyContext;
  readonly #listenerId: string;
  readonly #exposesErrors: boolean;
  readonly #confirmed: SendStrategy<unknown>;
  readonly #direct: SendStrategy<unknown>;
  /** For a result that came from an interceptor or a recoverer, before any handler was chosen. */
  readonly #onlyHandler: Handler | undefined;

  constructor(
    { id, converter, handlers, unknownProperties, exposeErrors = false }: ListenerSettings,
    context: ReplyContext,
  ) {
    this.#context = context;
    this.#listenerId = id;
    this.#exposesErrors = exposeErrors;
    this.#onlyHandler = handlers.find(({ selector }) => !selector);
    this.#confirmed = { ...context.sender.confirmed, converter, unknownProperties };
    this.#direct = { ...context.sender.direct, converter, unknownProperties };
  }

  /** Throws or rejects if the message must not be acked, because its reply is not safe. */
  reply(delivery: Repliable, result: unknown, handler: Handler | undefined): MaybePromise<unknown> {
    const { sendTo, contract } = handler ?? this.#onlyHandler ?? {};
    if (!delivery.replyTo && !sendTo) return undefined;
    const type = contract?.reply;
    // Any sender can set replyTo, and a contract that has no reply promises nobody what its handler happens to return.
    const answer = contract && !type && !sendTo ? undefined : result;
    const send = () => this.#sendResult(delivery, answer, { sendTo, type });
    return type ? blamingTheReply(send) : send();
  }

  #sendResult(delivery: Repliable, result: unknown, { sendTo, type }: ReplyDetails): MaybePromise<unknown> {
    const { properties } = delivery.message;
    if (result !== undefined && result !== null) return this.#send(delivery, result, { sendTo, type });
    // To Spring, no result means no reply. Our own caller would wait in vain.
    const sendNothing = () =>
      !delivery.replyTo || deadlineOf(properties) === undefined
        ? undefined
        : this.#send(delivery, result === null ? null : emptyReply(), { sendTo });
    return type ? andThen(conform(result, type), sendNothing) : sendNothing();
  }

  /** For a Leveret request. It never throws. */
  replyWithError(delivery: Repliable, error: unknown): void {
    const showsText = () =>
      this.#exposesErrors ||
      (isMeantForCaller(error) && !isAboutAnotherPayload(error as object, delivery.message.body));
    (async () => this.#send(delivery, errorReply(error, showsText()), { isErrorReply: true }))().catch(
      (failure: unknown) => this.#report(delivery, failure),
    );
  }

  #send(delivery: Repliable, payload: unknown, { sendTo, type, isErrorReply }: ReplyDetails): MaybePromise<unknown> {
    const { replyTo } = delivery;
    const { correlationId, messageId } = delivery.message.properties;
    const { exchange, key } = replyTo ? parseReplyTo(replyTo) : sendTo!;
    const call = replyTo && delivery.headers[HeaderNames.call];
    const headers = typeof call === 'number' ? { [HeaderNames.call]: call } : undefined;
    const hasOwnId = payload instanceof Message && !!payload.properties.messageId;
    // The caller may have gone; and 3.10 returns a mandatory direct reply although it has delivered it.
    const options = {
      correlationId: correlationId ?? messageId,
      messageId: replyTo || hasOwnId ? undefined : delivery.held?.resultId,
      mandatory: replyTo ? false : undefined,
      batch: false,
      headers,
    };
    const { sender } = this.#context;
    // An error about a request that could not be opened quotes nothing, and its key may be the very one that is missing.
    const { message } = delivery;
    const secret =
      originOf(message)?.key ?? delivery.held?.encryptionKey ?? (isEncrypted(message.properties) && !isErrorReply);
    const send = (strategy: SendStrategy<unknown>) =>
      sender.send(type || secret ? { ...strategy, type, key: secret } : strategy, exchange, key, payload, options);
    if (!replyTo?.startsWith(DIRECT_REPLY_TO)) return send(this.#confirmed);
    const sent = send(this.#direct).catch((error: unknown) => {
      if (type && error instanceof ValidationError) throw error;
      this.#report(delivery, error);
      // A Leveret caller would wait in vain. If the error reply fails too, there is no more to try.
      if (!isErrorReply && deadlineOf(delivery.message.properties) !== undefined) this.replyWithError(delivery, error);
    });
    // The broker does not store a direct reply, so the ack has only a contract's check to wait for.
    return type ? sent : undefined;
  }

  #report({ queue, attempt, message }: Delivery, error: unknown): void {
    const facts = { listenerId: this.#listenerId, queue, messageId: message.properties.messageId, attempt, error };
    this.#context.logger.error(`Listener ${quote(this.#listenerId)} could not reply. ${messageOf(error)}`, {
      event: 'message.reply-failed',
      ...facts,
    });
  }
}

/** The caller would take "Invalid payload" to be about its request. */
function blamingTheReply(send: () => MaybePromise<unknown>): MaybePromise<unknown> {
  return observe(send, (outcome) => {
    if (!outcome.failed) return;
    const { error } = outcome;
    if (error instanceof ValidationError) error.message = `The handler's reply breaks its contract. ${error.message}`;
    throw error;
  });
}

import { randomUUID } from 'node:crypto';
import type { Channel } from '../connection/channel';
import { HeaderNames } from '../message/header-names';
import { DIRECT_REPLY_TO } from '../message/requests';
import type { WireMessage } from '../message/wire';
import type { Clock } from '../support/clock';
import { Deadlines, type Expiring } from '../support/deadlines';
import { formatDuration } from '../support/duration';
import { ConnectionError, ReplyTimeoutError } from '../support/errors';
import { quote } from '../support/text';
import { onAbort } from '../support/waiting';
import type { Outgoing, Patience } from './outgoing';
import { describeDestination, type PublishError, publishError } from './publish-error';
import { Publisher, type PublisherSettings } from './publisher';

interface Request extends Expiring {
  readonly outgoing: Outgoing;
  readonly resolve: (reply: WireMessage) => void;
  readonly reject: (error: unknown) => void;
  /** Until then, its publisher watches over it. */
  isConfirmed: boolean;
  unsubscribe?: () => void;
}

/**
 * Sends requests and pairs them with their replies. Those come back to the channel that asked and to no other, so it has
 * one of its own, which no ordinary send can close.
 */
export class Requester {
  readonly publisher: Publisher;
  readonly #open = new Map<string, Request>();
  readonly #clock: Clock;
  readonly #deadlines: Deadlines;
  #channel: Channel | undefined;
  #calls = 0;

  constructor(settings: PublisherSettings) {
    this.#clock = settings.clock;
    this.#deadlines = new Deadlines(settings.clock);
    this.publisher = new Publisher({
      ...settings,
      replies: {
        listen: (channel) => this.#listen(channel),
        areAwaited: () => [...this.#open.values()].some(({ isConfirmed }) => isConfirmed),
      },
    });
  }

  get awaitsReplies(): boolean {
    return this.#open.size > 0;
  }

  /** Marks `outgoing` as a request. */
  request(outgoing: Outgoing, { timeout, deadline, signal }: Patience): Promise<WireMessage> {
    const { properties } = outgoing;
    const headers = (properties.headers ??= {});
    // A caller may use its own id again while the reply to an earlier call is still to come.
    if (properties.correlationId !== undefined) headers[HeaderNames.call] = ++this.#calls;
    const id = (properties.correlationId ??= randomUUID());
    if (this.#open.has(id))
      throw publishError(outgoing, 'not-sent', `another request has the correlationId ${quote(id)}`);
    properties.replyTo = DIRECT_REPLY_TO;
    headers[HeaderNames.deadline] = this.#clock.date() + Math.ceil(deadline - this.#clock.now());

    const sent = this.publisher.publish(outgoing, deadline, signal);
    return new Promise((resolve, reject) => {
      const expire = () => {
        const advice = 'Check that a listener is consuming and keeping up, or raise the timeout.';
        this.#fail(request, new ReplyTimeoutError(`${noReply(outgoing)} within ${formatDuration(timeout)}. ${advice}`));
      };
      const request: Request = { outgoing, deadline, expire, resolve, reject, isConfirmed: false };
      this.#open.set(id, request);
      sent.then(
        () => this.#awaitReply(request, signal),
        (error: PublishError) =>
          error.outcome === 'unknown' && this.#clock.now() >= deadline ? expire() : this.#fail(request, error),
      );
    });
  }

  /** Rejects whatever is unanswered. */
  abandonAll(reason: string, cause?: unknown): void {
    this.publisher.abandonAll(reason, cause);
    this.#failConfirmed(reason, cause);
    this.#deadlines.rest();
  }

  async #listen(channel: Channel): Promise<void> {
    this.#channel = channel;
    channel.onClose((refusal) => this.#failConfirmed(refusal?.message ?? 'the connection was lost', refusal));
    await channel.consume(DIRECT_REPLY_TO, { noAck: true }, (reply) => {
      const request = reply && this.#open.get(reply.properties.correlationId ?? '');
      if (!request || !answers(reply, request) || !this.#end(request)) return;
      // The caller may pass the reply on as the answer to another call.
      delete reply.properties.headers?.[HeaderNames.call];
      request.resolve(reply);
    });
  }

  #awaitReply(request: Request, signal: AbortSignal | undefined): void {
    if (!this.#isOpen(request)) return;
    request.isConfirmed = true;
    if (!this.#channel?.isOpen) return this.#failConfirmed('the connection was lost');
    this.#deadlines.add(request);
    if (!signal) return;
    const abort = () => {
      const message = `${noReply(request.outgoing)} before the call was aborted.`;
      this.#fail(request, new ReplyTimeoutError(message, { cause: signal.reason }));
    };
    if (signal.aborted) abort();
    else request.unsubscribe = onAbort(signal, abort);
  }

  #failConfirmed(reason: string, cause?: unknown): void {
    for (const request of this.#open.values()) {
      if (!request.isConfirmed) continue;
      const message = `${noReply(request.outgoing)}, and none can come now: ${reason}. The request may have been processed.`;
      this.#fail(request, new ConnectionError(message, { cause }));
    }
  }

  #fail(request: Request, error: unknown): void {
    if (this.#end(request)) request.reject(error);
  }

  #isOpen(request: Request): boolean {
    return this.#open.get(request.outgoing.properties.correlationId!) === request;
  }

  /** False if it had ended before. */
  #end(request: Request): boolean {
    if (!this.#isOpen(request)) return false;
    this.#open.delete(request.outgoing.properties.correlationId!);
    if (request.isConfirmed) this.#deadlines.remove(request);
    request.unsubscribe?.();
    return true;
  }
}

/** Only a Leveret listener says which call it answers. */
function answers({ properties }: WireMessage, { outgoing }: Request): boolean {
  const call = outgoing.properties.headers![HeaderNames.call];
  return call === undefined || call === (properties.headers?.[HeaderNames.call] ?? call);
}

function noReply({ exchange, routingKey }: Outgoing): string {
  return `The request to ${describeDestination(exchange, routingKey)} got no reply`;
}

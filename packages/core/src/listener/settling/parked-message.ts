import { arrivalOf, isDeathHeader } from '../../delay/arrival';
import { RetryNames } from '../../delay/retry-queues';
import { exactly } from '../../message/exact-headers';
import { type ExportedWire, exportWire } from '../../message/exported';
import { HeaderNames } from '../../message/header-names';
import type { Message } from '../../message/message';
import { fromPartition } from '../../message/partitioned';
import { DIRECT_REPLY_TO } from '../../message/requests';
import { fromWire, type WireMessage } from '../../message/wire';
import type { Outgoing } from '../../publishing/outgoing';
import { isRecord } from '../../support/schema';
import { TRANSIENT } from './moved-message';
import { deliveryCountOf } from '../plans/delivery-limit';
import { PartitionNames } from '../plans/partition-names';
import { type Bodies } from '../../body/bodies';
import { openError } from '../../body/sealed-error';
import { type MaybePromise, observe } from '../../support/maybe-async';

const OF_THE_FAILURE: readonly string[] = [
  HeaderNames.exceptionMessage,
  HeaderNames.exceptionStack,
  HeaderNames.exceptionType,
  HeaderNames.exceptionCause,
  HeaderNames.encryptedError,
  HeaderNames.originalExchange,
  HeaderNames.originalRoutingKey,
  HeaderNames.originalQueue,
  HeaderNames.retryCount,
  HeaderNames.retryWait,
  HeaderNames.failedAt,
  HeaderNames.bounces,
  HeaderNames.rejections,
  HeaderNames.redelivered,
  HeaderNames.pluginDelay,
  HeaderNames.streamOffset,
  // The caller of a request has long gone, and a listener would drop it unhandled.
  HeaderNames.deadline,
];

const text = (value: unknown) => (typeof value === 'string' ? value : undefined);

/** A message in a dead-letter queue, whether Leveret, Spring or the broker put it there. */
export class ParkedMessage {
  readonly wire: WireMessage;
  /** Where it failed, if it says. */
  readonly queue: string | undefined;
  readonly exchange: string;
  readonly routingKey: string;
  /** As it is stored. */
  readonly error: string;
  readonly failedAt: string | undefined;
  readonly attempts: number | undefined;

  constructor(stored: WireMessage) {
    // A policy can make the broker dead-letter a message from a partition.
    const wire = (this.wire = fromPartition(stored));
    const { headers = {} } = wire.properties;
    // Whoever republishes a failed message, as Spring does, keeps an x-death that tells of its earlier travels.
    const isRepublished = HeaderNames.exceptionMessage in headers || HeaderNames.exceptionStack in headers;
    const deaths = isRepublished ? undefined : headers[HeaderNames.death];
    const death = (Array.isArray(deaths) && isRecord(deaths[0]) ? deaths[0] : {}) as Record<string, unknown>;
    const partitioned = wire === stored ? undefined : PartitionNames.parse(death.queue)?.queue;
    const { exchange: diedFrom, 'routing-keys': keys } = partitioned ? {} : death;
    this.queue = text(headers[HeaderNames.originalQueue]) ?? partitioned ?? text(death.queue);
    const fields = { ...wire.fields, exchange: text(diedFrom) ?? wire.fields.exchange };
    this.exchange =
      text(headers[HeaderNames.originalExchange]) ?? arrivalOf({ ...wire, fields }, this.queue ?? '').exchange;
    this.routingKey =
      text(headers[HeaderNames.originalRoutingKey]) ??
      text((keys as unknown[] | undefined)?.[0]) ??
      wire.fields.routingKey;
    const thrown = [headers[HeaderNames.exceptionType], headers[HeaderNames.exceptionMessage]]
      .map(text)
      .filter(Boolean);
    this.error = thrown.join(': ') || (text(death.reason) ?? 'no reason given');
    const diedAt = new Date(Number((death.time as { value?: unknown } | undefined)?.value) * 1000);
    this.failedAt = text(headers[HeaderNames.failedAt]) ?? (diedAt.toJSON() as string | null) ?? undefined;
    const retries = headers[HeaderNames.retryCount];
    this.attempts = typeof retries === 'number' ? retries + 1 : undefined;
  }

  /** With every header that the broker holds. */
  get message(): Message {
    const { content, properties } = this.wire;
    return fromWire(content, properties, properties.headers);
  }

  /** The error with its stack and causes, decrypted if these are the keys for that. */
  failureWith({ keys }: Bodies): MaybePromise<{ error: string; stack: string | undefined; causes: string[] }> {
    const { headers = {} } = this.wire.properties;
    const sealed = text(headers[HeaderNames.encryptedError]);
    return observe(
      () => (sealed === undefined ? undefined : openError(sealed, keys)),
      (outcome) => {
        const opened = outcome.failed ? undefined : outcome.value;
        const own = (name: string) => text((opened ?? headers)[name]);
        return {
          error: opened
            ? [text(headers[HeaderNames.exceptionType]), own(HeaderNames.exceptionMessage)].filter(Boolean).join(': ')
            : this.error,
          stack: own(HeaderNames.exceptionStack),
          causes: own(HeaderNames.exceptionCause)?.split('\n') ?? [],
        };
      },
    );
  }

  /** How often the dead-letter queue has delivered it before, if that is a quorum queue. */
  get deliveryCount(): number {
    return deliveryCountOf(this.wire);
  }

  /** The copy for this queue alone. By the way back from a retry, a listener sees the first exchange and key. */
  replayTo(queue: string): Outgoing {
    const copy = this.resend();
    copy.properties.headers![HeaderNames.retryExchange] = this.exchange;
    return { ...copy, exchange: RetryNames.exit(queue) };
  }

  /** The copy for the exchange that it was first sent to. */
  resend(): Outgoing {
    const isStale = (name: string) =>
      OF_THE_FAILURE.includes(name) || isDeathHeader(name) || name.startsWith(HeaderNames.delayPrefix);
    const copy = this.#copy(this.exchange, this.routingKey, isStale);
    const { properties } = copy;
    properties.expiration = undefined;
    if (properties.replyTo?.startsWith(DIRECT_REPLY_TO)) properties.replyTo = undefined;
    return copy;
  }

  /** As a listener on this queue would get it after a replay. */
  asReplayedTo(queue: string): WireMessage {
    const { routingKey, body, properties } = this.replayTo(queue);
    const { headers } = this.wire.properties;
    const kept = Object.keys(properties.headers!).filter((name) => name !== HeaderNames.retryExchange);
    return {
      fields: { exchange: this.exchange, routingKey, redelivered: false, deliveryTag: 1 },
      properties: { ...properties, headers: Object.fromEntries(kept.map((name) => [name, headers![name]])) },
      content: body,
    };
  }

  /** The whole message as JSON can hold it, without the counts that each read changes. */
  get exported(): ExportedWire {
    const { exchange, routingKey, wire } = this;
    return { exchange, routingKey, ...exportWire(wire, [HeaderNames.acquiredCount, HeaderNames.deliveryCount]) };
  }

  /** The copy for the back of the queue that it is in, which the broker has never delivered. */
  renewIn(queue: string, exchange = ''): Outgoing {
    const copy = this.#copy(exchange, queue, () => false);
    Object.assign(copy.properties.headers!, {
      [HeaderNames.originalExchange]: this.exchange,
      [HeaderNames.originalRoutingKey]: this.routingKey,
    });
    return copy;
  }

  #copy(exchange: string, routingKey: string, isStale: (name: string) => boolean): Outgoing {
    const { content: body, properties } = this.wire;
    const kept = Object.entries(properties.headers ?? {}).filter(
      ([name]) => !TRANSIENT.includes(name) && !isStale(name),
    );
    // The broker takes a userId only from that user.
    const copy: Outgoing['properties'] = Object.assign({}, properties, {
      userId: undefined,
      deliveryMode: 2,
      mandatory: true,
    });
    copy.headers = exactly(Object.fromEntries(kept), properties);
    return { exchange, routingKey, body, properties: copy };
  }
}

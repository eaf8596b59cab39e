import { isDeathHeader } from '../../delay/arrival';
import { HeaderNames } from '../../message/header-names';
import type { Outgoing } from '../../publishing/outgoing';
import { SECOND } from '../../support/duration';
import { clip, messageOf } from '../../support/text';
import type { ReceivedDelivery } from './received-delivery';

type Headers = Record<string, unknown>;

/** amqplib can receive larger headers than the 64 KiB that it can send. The rest is for what is added afterwards. */
const HEADER_BUDGET = 60 * 1024;
const MAX_NOTE_BYTES = 1024;
const MAX_ERROR_BYTES = 4096;
/** They would route the copy elsewhere too, delay it, or count against it. */
const DROPPED = new Set<string>(['CC', 'BCC', HeaderNames.pluginDelay, 'x-acquired-count', HeaderNames.deliveryCount]);
const TEXTS = ['contentType', 'contentEncoding', 'correlationId', 'replyTo', 'messageId', 'type', 'appId'] as const;

/** The copy that waits in the broker and then returns to the same queue. */
export function retryCopy(delivery: ReceivedDelivery, exchange: string, wait?: number): Outgoing {
  return copy(delivery, exchange, delivery.routingKey, {
    [HeaderNames.retryCount]: delivery.attempt,
    [HeaderNames.retryWait]: wait?.toString(),
    [HeaderNames.retryExchange]: delivery.exchange,
  });
}

export function parkedCopy(delivery: ReceivedDelivery, error: unknown, queue: string): Outgoing {
  return copy(delivery, '', queue, { ...failureHeaders(delivery, error), [HeaderNames.bounces]: undefined });
}

export function deadLetterCopy(delivery: ReceivedDelivery, error: unknown, exchange: string, key: string): Outgoing {
  const bounces = bouncesOf(delivery) || undefined;
  return copy(delivery, exchange, key, { ...failureHeaders(delivery, error), [HeaderNames.bounces]: bounces });
}

/** How many times in a row it has failed within a second of being dead-lettered, this time included. */
export function bouncesOf({ envelope }: ReceivedDelivery): number {
  const { [HeaderNames.failedAt]: failedAt, [HeaderNames.bounces]: earlier } = envelope.arrival.headers ?? {};
  const isQuick = typeof failedAt === 'string' && Date.now() - Date.parse(failedAt) < SECOND;
  return isQuick ? 1 + (typeof earlier === 'number' ? earlier : 0) : 0;
}

function failureHeaders(delivery: ReceivedDelivery, error: unknown): Headers {
  const { name, stack } = (error ?? {}) as { name?: unknown; stack?: unknown };
  return {
    [HeaderNames.exceptionMessage]: clip(messageOf(error), MAX_ERROR_BYTES),
    [HeaderNames.exceptionType]: typeof name === 'string' ? clip(name, 255) : typeof error,
    [HeaderNames.exceptionStack]: typeof stack === 'string' ? clip(stack, MAX_ERROR_BYTES) : undefined,
    [HeaderNames.originalExchange]: delivery.exchange,
    [HeaderNames.originalRoutingKey]: delivery.routingKey,
    [HeaderNames.originalQueue]: delivery.queue,
    [HeaderNames.retryCount]: delivery.attempt - 1,
    [HeaderNames.failedAt]: new Date().toISOString(),
  };
}

/** Made from the wire, so nothing that a post-processor or a handler did to the message is in it. */
function copy({ envelope }: ReceivedDelivery, exchange: string, routingKey: string, own: Headers): Outgoing {
  const { content, properties: original } = envelope.wire;
  const entries = Object.entries(envelope.arrival.headers ?? {});
  const kept = entries.filter(([name]) => !DROPPED.has(name) && !isDeathHeader(name) && !Object.hasOwn(own, name));
  // Left in place, x-death makes 3.10 discard the copy as a cycle.
  const deaths = entries.filter(([name]) => isDeathHeader(name));
  if (deaths.length > 0) kept.push([HeaderNames.earlierDeaths, Object.fromEntries(deaths)]);

  const trimmed = trim(kept, HEADER_BUDGET - sizeOf(own, 0));
  const headers: Headers = { ...Object.fromEntries(kept.filter(([name]) => !trimmed.has(name))), ...own };
  const { priority, timestamp } = original;
  const properties: Outgoing['properties'] = { headers, priority, timestamp, deliveryMode: 2, mandatory: true };
  for (const key of TEXTS) {
    // Bytes that are not UTF-8 grow when they are read.
    properties[key] = original[key] && clip(original[key], 255);
    if (properties[key] !== original[key]) trimmed.add(key);
  }
  if (trimmed.size > 0) headers[HeaderNames.trimmed] = clip([...trimmed].join(', '), MAX_NOTE_BYTES);
  return { exchange, routingKey: clip(routingKey, 255), body: content, properties };
}

/** The headers to leave out so that the rest fit: the largest. */
function trim(headers: readonly [string, unknown][], budget: number): Set<string> {
  const sizes = headers.map(([name, value]) => ({ name, size: sizeOfEntry(name, value, 0) }));
  sizes.sort((a, b) => (a.size < b.size ? -1 : a.size > b.size ? 1 : 0));
  let total = 0;
  return new Set(sizes.filter(({ size }) => (total += size) > budget).map(({ name }) => name));
}

function sizeOfEntry(name: string, value: unknown, depth: number): number {
  const nameBytes = Buffer.byteLength(name);
  return nameBytes > 255 ? Infinity : 1 + nameBytes + sizeOf(value, depth);
}

/** At least what it takes on the wire. */
function sizeOf(value: unknown, depth: number): number {
  if (typeof value === 'string' || Buffer.isBuffer(value)) return 5 + Buffer.byteLength(value);
  if (typeof value !== 'object' || value === null) return 9;
  if (depth > 100) return Infinity;
  return Object.entries(value).reduce((sum, [name, item]) => sum + sizeOfEntry(name, item, depth + 1), 5);
}

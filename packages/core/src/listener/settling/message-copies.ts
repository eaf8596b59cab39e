import { joinBodies, remainderHeaders } from '../../body/producer-batch';
import { isDeathHeader } from '../../delay/arrival';
import { exactly, MAX_COPIED_DEPTH } from '../../message/exact-headers';
import { HeaderNames } from '../../message/header-names';
import type { Outgoing } from '../../publishing/outgoing';
import { SECOND } from '../../support/duration';
import { causesOf } from '../../support/causes';
import { clip, messageOf } from '../../support/text';
import type { Attempt, HeldMessage } from '../state/held-message';
import { ERROR_IS_ENCRYPTED, sealError } from '../../body/sealed-error';

type Headers = Record<string, unknown>;

/** Where a copy goes, and over what. */
export interface CopyRoute {
  readonly exchange: string;
  /** Default: the key that the message came with. */
  readonly routingKey?: string;
  /** Of the connection. All the properties of a message must fit into one frame. */
  readonly frameMax: number;
}

/** amqplib can receive larger headers than the 64 KiB that it can send. */
const MAX_HEADER_BYTES = 60 * 1024;
/** For the headers that steer it through the delay levels, and for the note of what was left out. */
const ADDED_LATER = 1536;
const MAX_NOTE_BYTES = 256;
const MAX_ERROR_BYTES = 4096;
/** They would route the copy elsewhere too, delay it, or count against it. */
export const DROPPED_FROM_COPIES = new Set<string>([
  'CC',
  'BCC',
  HeaderNames.pluginDelay,
  HeaderNames.acquiredCount,
  HeaderNames.deliveryCount,
]);
const TEXTS = ['contentType', 'contentEncoding', 'correlationId', 'replyTo', 'messageId', 'type', 'appId'] as const;

/** The copy that waits in the broker and then returns to the same queue. `wait` selects one of the listener's own queues. */
export function retryCopy(
  message: HeldMessage,
  route: CopyRoute,
  retry: { failures: number; dueAt: number; wait?: number },
): Outgoing {
  return copy(message, route, {
    ...returnHeaders(message, retry.failures),
    [HeaderNames.retryWait]: retry.wait?.toString(),
    [HeaderNames.due]: retry.dueAt,
  });
}

/**
 * The copy for the back of the same queue. To a handler, it is the message itself. Several members of one producer batch go
 * as one batch, so that they take no more room in a queue with a length limit than they did.
 */
export function requeueCopy(messages: readonly HeldMessage[], route: CopyRoute): Outgoing {
  const message = messages[0]!;
  const { arrival, wire, bundle } = message;
  const requeued = copy(message, route, {
    ...returnHeaders(message, arrival.attempt - 1),
    [HeaderNames.redelivered]: true,
    [HeaderNames.due]: arrival.dueAt,
    ...(messages.length > 1 && remainderHeaders(messages.map(({ index }) => index!))),
  });
  requeued.properties.expiration = wire.properties.expiration;
  if (messages.length === 1) return requeued;
  requeued.properties.messageId = bundle!.batch!.properties.messageId;
  return { ...requeued, body: joinBodies(messages.map((each) => each.wire.content)) };
}

/** Whether a handler could tell that copy from the message. */
export function differsFrom({ wire, arrival }: HeldMessage, { properties: { headers } }: Outgoing): boolean {
  const hasSendersCount = arrival.attempt === 1 && arrival.headers?.[HeaderNames.retryCount] !== undefined;
  const isTrimmed = headers![HeaderNames.trimmed] !== arrival.headers?.[HeaderNames.trimmed];
  return wire.properties.userId !== undefined || hasSendersCount || isTrimmed;
}

export function parkedCopy(attempt: Attempt, route: CopyRoute, error: unknown): Outgoing {
  return copy(attempt.held, route, failureHeaders(attempt, route, error, undefined));
}

export function deadLetterCopy(attempt: Attempt, route: CopyRoute, error: unknown): Outgoing {
  return copy(attempt.held, route, failureHeaders(attempt, route, error, bouncesOf(attempt) || undefined));
}

/** How many times in a row it has failed within a second of being dead-lettered, this time included. */
export function bouncesOf({ held: message }: Attempt): number {
  const { [HeaderNames.failedAt]: failedAt, [HeaderNames.bounces]: earlier } = message.arrival.headers ?? {};
  const isQuick = typeof failedAt === 'string' && message.clock.date() - Date.parse(failedAt) < SECOND;
  return isQuick ? 1 + (typeof earlier === 'number' ? earlier : 0) : 0;
}

function returnHeaders({ arrival }: HeldMessage, failures: number): Headers {
  return {
    [HeaderNames.retryCount]: failures || undefined,
    [HeaderNames.retryExchange]: clip(arrival.exchange, 255),
    [HeaderNames.rejections]: arrival.rejections || undefined,
  };
}

function failureHeaders(
  attempt: Attempt,
  { frameMax }: CopyRoute,
  error: unknown,
  bounces: number | undefined,
): Headers {
  // In a small frame, the message's own headers come first.
  const room = Math.min(MAX_ERROR_BYTES, Math.floor(frameMax / 16));
  const { name, stack } = (error ?? {}) as { name?: unknown; stack?: unknown };
  const message = clip(messageOf(error), room);
  const trace = typeof stack === 'string' ? clip(stack, room) : undefined;
  const causes = clip(causesOf(error).join('\n'), room) || undefined;
  const key = attempt.held.encryptionKey;
  const sealed =
    key &&
    sealError(
      {
        [HeaderNames.exceptionMessage]: withoutControls(message),
        [HeaderNames.exceptionStack]: withoutControls(trace),
        [HeaderNames.exceptionCause]: withoutControls(causes),
      },
      key,
    );
  return {
    [HeaderNames.exceptionMessage]: key ? ERROR_IS_ENCRYPTED : message,
    [HeaderNames.exceptionStack]: key ? undefined : trace,
    [HeaderNames.exceptionCause]: key ? undefined : causes,
    [HeaderNames.encryptedError]: sealed,
    [HeaderNames.exceptionType]: typeof name === 'string' ? clip(name, 255) : typeof error,
    [HeaderNames.originalExchange]: attempt.exchange,
    [HeaderNames.originalRoutingKey]: attempt.routingKey,
    [HeaderNames.originalQueue]: attempt.held.plan.home,
    [HeaderNames.retryCount]: attempt.attempt - 1,
    [HeaderNames.failedAt]: new Date(attempt.held.clock.date()).toISOString(),
    [HeaderNames.bounces]: bounces,
  };
}

/** As JSON, a control character would take six bytes. */
function withoutControls(text: string | undefined): string | undefined {
  return text?.replaceAll(/[^\P{Cc}\n]/gu, ' ');
}

/** Made from the wire, so nothing that a post-processor or a handler did to the message is in it. */
function copy(message: HeldMessage, route: CopyRoute, own: Headers): Outgoing {
  const { exchange, routingKey = message.arrival.routingKey, frameMax } = route;
  const { content, properties: original } = message.wire;
  const entries = Object.entries(message.arrival.headers ?? {});
  const kept = entries.filter(
    ([name]) => !DROPPED_FROM_COPIES.has(name) && !isDeathHeader(name) && !Object.hasOwn(own, name),
  );
  // Left in place, x-death makes 3.10 discard the copy as a cycle.
  const deaths = entries.filter(([name]) => isDeathHeader(name));
  if (deaths.length > 0) kept.push([HeaderNames.earlierDeaths, Object.fromEntries(deaths)]);

  const texts = TEXTS.reduce((sum, key) => sum + 1 + Buffer.byteLength(original[key] ?? ''), 0);
  const trimmed = trim(kept, Math.min(MAX_HEADER_BYTES, frameMax - texts - ADDED_LATER) - sizeOf(own, 0));
  const headers = Object.assign(
    exactly(Object.fromEntries(kept.filter(([name]) => !trimmed.has(name))), original),
    own,
  );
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
  if (depth > MAX_COPIED_DEPTH) return Infinity;
  return Object.entries(value).reduce((sum, [name, item]) => sum + sizeOfEntry(name, item, depth + 1), 5);
}

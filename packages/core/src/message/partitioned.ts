// The form of a message in a partition. Whatever would route it, reorder it or get it refused travels in a header.
import { createHash } from 'node:crypto';
import { exactly } from './exact-headers';
import { HeaderNames } from './header-names';
import type { WireMessage, WireProperties } from './wire';

const field = <const Name extends string>(name: Name) => `${HeaderNames.partitionPrefix}${name}` as const;
const HASH = field('hash');
const EXCHANGE = field('exchange');
const ROUTING_KEY = field('routing-key');
const REDELIVERED = field('redelivered');
const CC = field('cc');
const USER_ID = field('user-id');
const PRIORITY = field('priority');
const EXPIRATION = field('expiration');
const EXPIRES_AT = field('expires-at');

const LEFT_BEHIND: readonly string[] = ['CC', 'BCC', HeaderNames.acquiredCount, HeaderNames.deliveryCount];

/** What a partition knows of a message, beside the message itself. */
export interface Placement {
  /** Of its key. Nothing if it has none. */
  readonly hash: number | undefined;
  /** Milliseconds since 1970. Nothing if it has no `expiration`. */
  readonly expiresAt: number | undefined;
}

/** Stored messages carry it, so it can never change. */
export function hashOf(text: string): number {
  return createHash('sha256').update(text).digest().readUIntBE(0, 6);
}

/** The properties of the copy for a partition. `now` is in milliseconds since 1970. */
export function toPartition(
  wire: WireMessage,
  hash: number | undefined,
  isRepeat: boolean,
  now: number,
): WireProperties {
  const { fields, properties } = wire;
  const { headers: own, userId, priority, expiration } = properties;
  const headers = own
    ? exactly(
        without(own, (name) => LEFT_BEHIND.includes(name)),
        properties,
      )
    : {};
  headers[EXCHANGE] = fields.exchange;
  headers[ROUTING_KEY] = fields.routingKey;
  if (hash !== undefined) headers[HASH] = hash;
  if (isRepeat || fields.redelivered) headers[REDELIVERED] = true;
  if (own?.CC !== undefined) headers[CC] = own.CC;
  if (userId !== undefined) headers[USER_ID] = userId;
  if (priority !== undefined) headers[PRIORITY] = priority;
  if (expiration !== undefined)
    Object.assign(headers, { [EXPIRATION]: expiration, [EXPIRES_AT]: now + Number(expiration) });
  return { ...properties, headers, userId: undefined, priority: undefined, expiration: undefined };
}

/** The properties of a copy that stays in the form of a partition. Unless it is `trusted`, it loses its `userId`. */
export function betweenPartitions({ properties }: WireMessage, isTrusted: boolean): WireProperties {
  const isKept = ([name]: [string, unknown]) => !LEFT_BEHIND.includes(name) && (isTrusted || name !== USER_ID);
  const headers = exactly(Object.fromEntries(Object.entries(properties.headers ?? {}).filter(isKept)), properties);
  return { ...properties, headers, userId: undefined };
}

export function placementOf({ properties: { headers = {} } }: WireMessage): Placement {
  const { [HASH]: hash, [EXPIRES_AT]: expiresAt } = headers;
  return {
    hash: Number.isSafeInteger(hash) ? Math.abs(hash as number) : undefined,
    expiresAt: typeof expiresAt === 'number' ? expiresAt : undefined,
  };
}

/**
 * The message as it came to its own queue, with the tag and the delivery count of the partition. A `userId` is one that
 * the broker has checked, so it is restored only if the copy came through `entry`, to which other users need not write.
 */
export function fromPartition(wire: WireMessage, entry?: string): WireMessage {
  const { fields, properties, content } = wire;
  const { headers: own = {} } = properties;
  const text = (name: string) => (typeof own[name] === 'string' ? own[name] : undefined);
  const [exchange, routingKey] = [text(EXCHANGE), text(ROUTING_KEY)];
  if (exchange === undefined || routingKey === undefined) return wire;
  const headers = without(own);
  if (own[CC] !== undefined) headers.CC = own[CC];
  const redelivered = fields.redelivered || own[REDELIVERED] === true;
  const userId = fields.exchange === entry ? text(USER_ID) : undefined;
  const priority = typeof own[PRIORITY] === 'number' ? own[PRIORITY] : undefined;
  return {
    fields: { exchange, routingKey, redelivered, deliveryTag: fields.deliveryTag },
    properties: { ...properties, headers, userId, priority, expiration: text(EXPIRATION) },
    content,
  };
}

/** A copy with no header of a partition, so that no sender can choose one. */
function without(headers: Record<string, unknown>, isDropped?: (name: string) => boolean): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(headers).filter(([name]) => !name.startsWith(HeaderNames.partitionPrefix) && !isDropped?.(name)),
  );
}

import { NO_TIMEOUT } from '../../coordination/lock';
import { LIMIT_ARGUMENTS, limitQueueOf } from '../../coordination/shared-limit';
import { KEEPING_ARGUMENTS } from '../../delay/waiting-queues';
import { HOUR, toMillis } from '../../support/duration';
import type { CompleteDeclarations, Declarations, Owned } from '../../topology/declarations';
import type { RateLimit } from '../options/listener-options';

/** A queue whose single active consumer holds the lock. Whoever reads a parking queue has `<queue>.dlq.lock` already. */
export function lockOf(queue: string): string {
  return `${queue}${queue.endsWith('.dlq') ? '.order' : ''}.lock`;
}

export function crashLogOf(queue: string): string {
  return `${queue}.crashes`;
}

/** It keeps the messages that a saga on this queue has ignored. */
export function ignoredQueueOf(queue: string): string {
  return `${queue}.ignored`;
}

/** The helpers of a named reader of a stream. Its own queue, `<stream>.<reader>`, takes the messages that are replayed. */
export const ReaderNames = {
  queue: (stream: string, reader: string) => `${stream}.${reader}`,
  lock: lockOf,
  /** A small stream of saved positions, and the exchange that leads to it and to the lock. */
  position: (queue: string) => `${queue}.position`,
  /** The reader's own queue, if this is the name of its positions. */
  ownerOf: (name: string) => /^(.+\..+)\.position$/s.exec(name)?.[1],
} as const;

/** The routing keys of the reader's exchange. */
export const ReaderKeys = { lock: 'lock', position: 'position' } as const;

/**
 * The positions are in a stream, since anyone can read one without taking anything from it, and since no policy for queues
 * (a TTL, an expiry, a delivery limit) applies to it.
 */
const POSITION_ARGUMENTS = {
  'x-queue-type': 'stream',
  'x-max-length-bytes': 200_000,
  'x-stream-max-segment-size-bytes': 50_000,
} as const;

const LOCK_ARGUMENTS = { 'x-queue-type': 'quorum', 'x-single-active-consumer': true } as const;
/** Classic, since reading it must not count toward a delivery limit. */
const CRASH_LOG_ARGUMENTS = {
  'x-queue-type': 'classic',
  'x-max-length': 100,
  'x-message-ttl': 24 * HOUR,
  'x-overflow': 'drop-head',
} as const;

export function lockDeclarations(queue: string, owned: Owned): CompleteDeclarations {
  // A stream reader's lock lacks this argument, since users have such queues from format 2.
  return withOwnExchange(lockOf(queue), { ...LOCK_ARGUMENTS, ...NO_TIMEOUT }, owned);
}

export function crashLogDeclarations(queue: string, owned: Owned): CompleteDeclarations {
  const name = crashLogOf(queue);
  // The broker drops a record that is dead-lettered in a circle, so no policy can send it to the user's dead-letter queue.
  return withOwnExchange(name, { ...CRASH_LOG_ARGUMENTS, 'x-dead-letter-exchange': name }, owned);
}

export function limitDeclarations({ shared, per }: Partial<RateLimit>, owned: Owned): Declarations {
  if (!shared) return {};
  const name = limitQueueOf(shared, toMillis(per!));
  const all = withOwnExchange(name, { ...LIMIT_ARGUMENTS, 'x-dead-letter-exchange': name }, owned);
  // As a helper it is checked regularly, which keeps it from expiring under a policy.
  return { ...all, queues: all.queues.map((queue) => ({ ...queue, isHelper: true })) };
}

/** A user whose permissions are limited to some names may not write to the default exchange. */
function withOwnExchange(name: string, table: Readonly<Record<string, unknown>>, owned: Owned): CompleteDeclarations {
  const lasting = { ...owned, name, durable: true, autoDelete: false };
  return {
    exchanges: [{ ...lasting, type: 'fanout', internal: false, arguments: {} }],
    queues: [{ ...lasting, exclusive: false, arguments: table }],
    bindings: [{ ...owned, source: name, target: 'queue', destination: name, key: '', arguments: {} }],
  };
}

export function readerDeclarations(queue: string, owned: Owned): CompleteDeclarations {
  const [lock, position] = [ReaderNames.lock(queue), ReaderNames.position(queue)];
  const lasting = { ...owned, durable: true, exclusive: false, autoDelete: false };
  const binding = { ...owned, source: position, target: 'queue', arguments: {} } as const;
  return {
    exchanges: [
      { ...owned, name: position, type: 'direct', durable: true, autoDelete: false, internal: false, arguments: {} },
    ],
    queues: [
      { ...lasting, name: queue, isHelper: true, arguments: KEEPING_ARGUMENTS },
      { ...lasting, name: lock, arguments: LOCK_ARGUMENTS },
      { ...lasting, name: position, arguments: POSITION_ARGUMENTS },
    ],
    bindings: [
      { ...binding, destination: lock, key: ReaderKeys.lock },
      { ...binding, destination: position, key: ReaderKeys.position },
    ],
  };
}

import { type BrokerSession, matchesKey, quote } from '#internal';
import { count } from '../plural.js';
import type { Limits } from '../policies/queue-limits.js';
import type { Listing } from '../topology/listing.js';

// How a queue could confirm a replayed message, and then lose it or another. A dead-letter exchange is no excuse, since
// nothing says that it leads anywhere.

type QueueInfo = NonNullable<Awaited<ReturnType<BrokerSession['queueInfo']>>>;

export interface Load {
  /** How many are to be replayed at most. */
  readonly messages: number;
  /** Whether a person has picked them one by one, rather than with --limit. */
  readonly isSelection?: boolean;
}

export function dropsOver(queue: string, most: number, unit: 'message' | 'byte'): string {
  return `${quote(queue)} holds ${count(most, unit)} at most, and permanently drops its oldest messages to make room.`;
}

/** Why a replay could destroy messages, if it could. `counts` is missing if the user may not ask for them. */
export function replayRisk(
  queue: string,
  limits: Limits,
  counts: QueueInfo | undefined,
  load: Load,
): string | undefined {
  const { length, bytes } = limits.dropsHead ? limits : { length: Infinity, bytes: Infinity };
  const lifetime = Math.min(limits.ttl, limits.expires);
  if (load.messages === 0 || Math.min(length, bytes, lifetime) === Infinity) return undefined;
  if (!counts) return `${quote(queue)} has limits, and this user may not ask how full it is. Grant a permission on it.`;
  const room = length - counts.ready;
  if (load.messages > room) {
    const [fewer, later] = load.isSelection
      ? [`select ${room} or fewer`, '']
      : [`pass --limit ${room} or less`, ', then pass --limit'];
    const advice = room > 0 ? `There is room for ${room}: ${fewer}.` : `Let it drain${later}.`;
    return `${dropsOver(queue, length, 'message')} ${advice}`;
  }
  // The broker does not say how many bytes are free.
  if (bytes < Infinity && counts.ready > 0) return `${dropsOver(queue, bytes, 'byte')} Let it drain.`;
  if (lifetime < Infinity && counts.consumers === 0)
    return `${quote(queue)} has no consumer, and its messages expire after ${lifetime} ms. Start its consumers first.`;
  return undefined;
}

/** The queues that a message may reach. Behind an exchange that does not route by the key, that is all of them. */
export function queuesReached(exchange: string, key: string, listing: Listing): Set<string> {
  const [exchanges, queues] = [new Set([exchange]), new Set<string>()];
  for (const source of exchanges) {
    const type = listing.exchange.find(({ name }) => name === source)?.type;
    for (const { source: from, routing_key: pattern, destination, destination_type: kind } of listing.bindings) {
      if (from === source && (type === 'topic' ? matchesKey(pattern, key) : type !== 'direct' || pattern === key))
        (kind === 'queue' ? queues : exchanges).add(destination);
    }
  }
  return queues;
}

import { arrivalOf } from '../../delay/arrival';
import { RetryNames } from '../../delay/retry-queues';
import { exactly } from '../../message/exact-headers';
import { HeaderNames } from '../../message/header-names';
import { betweenPartitions, fromPartition, placementOf } from '../../message/partitioned';
import type { WireMessage } from '../../message/wire';
import type { Outgoing } from '../../publishing/outgoing';
import { PartitionNames } from '../plans/partition-names';

/** Each would route a copy elsewhere too, or count against it. */
export const TRANSIENT: readonly string[] = ['CC', 'BCC', HeaderNames.acquiredCount, HeaderNames.deliveryCount];
/** In the holding queue, the properties themselves would make a message expire, or overtake others. */
const [EXPIRATION, PRIORITY] = [`${HeaderNames.delayPrefix}expiration`, `${HeaderNames.delayPrefix}priority`];

/**
 * What a rebuild of this queue uses. The exchanges are named like those of delays, because of a message that comes from
 * one of these, every release takes the exchange from a header, and hides the headers that steered it.
 */
export function rebuildNames(queue: string) {
  return {
    holding: `${queue}.rebuild.holding`,
    lock: `${queue}.rebuild.lock`,
    trial: `${queue}.rebuild.trial`,
    probe: `${queue}.rebuild.probe`,
    /** Leads into the holding queue. */
    entry: `leveret.delay.rebuild.in.${queue}`,
    /** Leads into the new queue. */
    exit: `leveret.delay.rebuild.out.${queue}`,
  } as const;
}

/** The copy of a message of `queue`, for the rebuild's entry or exit, that a handler sees just as the original. */
export function movedCopy(wire: WireMessage, queue: string, exchange: string, isToHolding: boolean): Outgoing {
  const { content: body, properties } = wire;
  const { headers: own = {} } = properties;
  const arrival = arrivalOf(wire, queue);
  const visible = Object.entries(arrival.headers ?? {}).filter(([name]) => !TRANSIENT.includes(name));
  const headers = exactly(Object.fromEntries(visible), properties);
  const hasReturned = arrival.attempt > 1 || arrival.wasDelivered || arrival.rejections;
  headers[HeaderNames.retryExchange] = arrival.exchange;
  headers[HeaderNames.delayTo] = `exchange:${hasReturned ? RetryNames.exit(queue) : arrival.exchange}`;
  if (arrival.wasDelivered) headers[HeaderNames.redelivered] = true;
  if (arrival.rejections) headers[HeaderNames.rejections] = arrival.rejections;
  if (arrival.dueAt) headers[HeaderNames.due] = arrival.dueAt;

  let { expiration, priority } = properties;
  if (isToHolding) {
    if (expiration !== undefined) headers[EXPIRATION] = expiration;
    if (priority !== undefined) headers[PRIORITY] = priority;
    expiration = priority = undefined;
  } else {
    if (typeof own[EXPIRATION] === 'string') expiration = own[EXPIRATION];
    if (typeof own[PRIORITY] === 'number') priority = own[PRIORITY];
  }
  // The broker takes a userId only from that user.
  const changed = { headers, expiration, priority, userId: undefined, mandatory: true };
  return { exchange, routingKey: arrival.routingKey, body, properties: { ...properties, ...changed } };
}

/** The copies that a change of the number of partitions makes. */
export const RepartitionCopies = {
  /** From a partition into the holding queue, or with `count` from there into one of so many partitions. */
  between(wire: WireMessage, queue: string, count?: number): Outgoing {
    const isTrusted = PartitionNames.parse(wire.fields.exchange)?.queue === queue;
    const properties = { ...betweenPartitions(wire, isTrusted), mandatory: true };
    if (!count) return { exchange: PartitionNames.holding(queue), routingKey: '', body: wire.content, properties };
    const routingKey = String((placementOf(wire).hash ?? wire.fields.deliveryTag) % count);
    return { exchange: PartitionNames.entry(queue, count), routingKey, body: wire.content, properties };
  },
  /** Into the holding queue of a rebuild, which puts it before the messages that are in the queue. */
  back: (wire: WireMessage, queue: string) => movedCopy(fromPartition(wire), queue, rebuildNames(queue).entry, true),
} as const;

import { arrivalOf } from '../../delay/arrival';
import { RetryNames } from '../../delay/retry-queues';
import { exactly } from '../../message/exact-headers';
import { HeaderNames } from '../../message/header-names';
import type { WireMessage } from '../../message/wire';
import type { Outgoing } from '../../publishing/outgoing';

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

import type { Link } from '../connection/link';
import {
  DelayNames,
  destinationOf,
  isForHandover,
  millisOf,
  returnTo,
  routeThrough,
  waitBelow,
} from '../delay/delay-levels';
import type { DelayRouter } from '../delay/delay-router';
import { RetryNames } from '../delay/retry-queues';
import { jumpsTheQueue, REQUEUES_WHILE_WAITING } from '../delay/waiting-queues';
import { deliveryCountOf } from '../listener/settling/redelivery-guard';
import { HeaderNames } from '../message/header-names';
import type { WireMessage } from '../message/wire';
import type { Outgoing } from '../publishing/outgoing';
import type { Clock } from '../support/clock';
import type { SweepPlan } from '../sweep/sweep';
import type { Topology } from '../topology/topology';
import { delayedCopy, withoutDeaths } from './delayed-copy';

/** Near the broker's default delivery limit of 20, at which the message would leave its level early. */
const LAST_REQUEUE = 15;

export interface TouchParts extends Pick<SweepPlan, 'store'> {
  readonly topology: Topology;
  readonly clock: Clock;
  readonly router: Pick<DelayRouter, 'route'>;
}

/**
 * Reads the first message of a retry queue or a delay level. A requeue keeps the message's place and time on RabbitMQ 4,
 * but counts toward a delivery limit. So after a few of those, and always on RabbitMQ 3, the message is sent to wait for
 * the rest of its time in the delay levels. Returns false if it could not be, and must be left alone.
 */
export async function touchWaitingQueue(link: Link, queue: string, parts: TouchParts): Promise<boolean> {
  // Not a borrowed channel: sending the message on borrows one, and the link may have only one to lend.
  const channel = await link.openChannel();
  try {
    const wire = await channel.get(queue);
    if (!wire) return true;
    const mayRequeue = link.isAtLeast('4') && deliveryCountOf(wire) < REQUEUES_WHILE_WAITING;
    const isSent = !mayRequeue && (await sendOn(wire, queue, link, parts).catch(() => false));
    if (isSent) channel.ack(wire, false);
    else channel.nack(wire, true);
    return mayRequeue || isSent;
  } finally {
    await channel.close();
  }
}

async function sendOn(wire: WireMessage, queue: string, link: Link, parts: TouchParts): Promise<boolean> {
  const level = DelayNames.levelOf(queue);
  const copy =
    level === undefined ? await outOfRetryQueue(wire, queue, parts) : outOfLevel(wire, level, link, parts.clock);
  if (copy) await parts.store(copy);
  return !!copy;
}

/** Messages of format 1 have no due time. */
function timeLeft({ properties: { headers = {} } }: WireMessage, clock: Clock): number | undefined {
  const due = headers[HeaderNames.due];
  return typeof due === 'number' ? Math.max(0, due - clock.date()) : undefined;
}

async function outOfRetryQueue(wire: WireMessage, queue: string, { topology, router, clock }: TouchParts) {
  const [left, owner] = [timeLeft(wire, clock), RetryNames.ownerOf(queue)!];
  // With declare: false, nothing says that the levels lead back to this queue.
  if (left === undefined || topology.mode === 'check') return undefined;
  const copy = await router.route(delayedCopy(wire, RetryNames.exit(owner)), left, returnTo(owner));
  copy.properties.headers![HeaderNames.due] = wire.properties.headers![HeaderNames.due];
  return copy;
}

/** Only its headers change, so this needs no permission on its destination. */
function outOfLevel(wire: WireMessage, level: number, link: Link, clock: Clock): Outgoing | undefined {
  const { headers = {}, priority, userId } = wire.properties;
  const destination = destinationOf(headers[HeaderNames.delayTo]);
  const left = timeLeft(wire, clock);
  const isExact =
    left !== undefined && (userId === undefined ? !headers[HeaderNames.intact] : userId === link.username);
  if (!destination || (!isExact && deliveryCountOf(wire) < LAST_REQUEUE)) return undefined;
  // Whatever the clocks say, it has the lower levels to go, and no more than this one on top.
  const least = waitBelow(level, headers);
  const delay = Math.max(0, Math.min(Math.max(left ?? Infinity, least), least + millisOf(level)) - 1);
  const route = routeThrough(delay, jumpsTheQueue(priority) ? 'high' : 'normal', destination, isForHandover(headers));
  const copy = delayedCopy(wire, route.exchange, { headers: { ...withoutDeaths(wire), ...route.headers } });
  return userId === link.username ? { ...copy, properties: { ...copy.properties, userId } } : copy;
}

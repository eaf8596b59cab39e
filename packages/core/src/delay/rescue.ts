import type { Link } from '../connection/link';
import { exactly } from '../message/exact-headers';
import { HeaderNames } from '../message/header-names';
import type { WireMessage } from '../message/wire';
import type { Outgoing } from '../publishing/outgoing';
import type { Publisher } from '../publishing/publisher';
import { SECOND } from '../support/duration';
import { routingKeyOf } from './arrival';
import { DelayNames, type Destination, destinationOf } from './delay-levels';
import type { DelayRouter } from './delay-router';

/**
 * The broker acks each message of a `get` as a command of its own. A channel sends a quorum queue 32 commands ahead, and
 * drops the rest if it closes.
 */
const BATCH = 30;
const CONFIRM_TIMEOUT = 30 * SECOND;

export interface RescueParts {
  readonly router: Pick<DelayRouter, 'bind'>;
  readonly publisher: Pick<Publisher, 'publish'>;
}

export interface Rescued {
  readonly delivered: number;
  readonly left: number;
  /** What those that are left are waiting for. */
  readonly missing: readonly Destination[];
}

/**
 * One pass over the first `count` unroutable messages. Those whose destination is back are sent on. The others are copied
 * to the back of the queue, since a requeue would count toward a delivery limit that a policy may have set. The signal
 * ends the pass once the messages in hand have been moved.
 */
export async function rescue(link: Link, count: number, parts: RescueParts, signal: AbortSignal): Promise<Rescued> {
  const { router, publisher } = parts;
  const channel = await link.openChannel();
  const missing = new Map<unknown, Destination>();
  const result = { delivered: 0, left: 0 };
  const move = async (wire: WireMessage) => {
    const label = wire.properties.headers?.[HeaderNames.delayTo];
    const destination = destinationOf(label);
    const isBack = !!destination && !missing.has(label) && (await router.bind(destination).catch(() => false));
    if (destination && !isBack) missing.set(label, destination);
    const copy = copyTo(isBack ? DelayNames.destinations : DelayNames.unroutable, wire);
    await publisher.publish(copy, performance.now() + CONFIRM_TIMEOUT);
    result[isBack ? 'delivered' : 'left']++;
  };
  try {
    for (let read = 0; read < count; read += BATCH) {
      const batch: WireMessage[] = [];
      const wantsMore = () => batch.length < Math.min(BATCH, count - read) && !signal.aborted;
      for (let wire; wantsMore() && (wire = await channel.get(DelayNames.unroutable));) batch.push(wire);
      const moves = await Promise.allSettled(batch.map(move));
      const failure = moves.find((each) => each.status === 'rejected');
      if (failure) {
        for (const [index, wire] of batch.entries()) if (moves[index]!.status === 'fulfilled') channel.ack(wire, false);
        throw failure.reason;
      }
      if (batch.length === 0) break;
      channel.ack(batch.at(-1)!, true);
    }
  } finally {
    await channel.close();
  }
  return { ...result, missing: [...missing.values()] };
}

function copyTo(exchange: string, wire: WireMessage): Outgoing {
  const headers = exactly(wire.properties.headers ?? {}, wire.properties);
  delete headers[HeaderNames.deliveryCount];
  delete headers[HeaderNames.acquiredCount];
  // The broker takes a userId only from that user. As when it fell due, a key that matches no binding is no failure.
  const own = { headers, userId: undefined, mandatory: exchange === DelayNames.unroutable };
  return { exchange, routingKey: routingKeyOf(wire), body: wire.content, properties: { ...wire.properties, ...own } };
}

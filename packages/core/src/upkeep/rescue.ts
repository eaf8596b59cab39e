import type { Link } from '../connection/link';
import { DelayNames, type Destination, destinationOf, isForHandover } from '../delay/delay-levels';
import type { DelayRouter } from '../delay/delay-router';
import { HeaderNames } from '../message/header-names';
import type { WireMessage } from '../message/wire';
import { Sweep, type SweepPlan } from '../sweep/sweep';
import { delayedCopy } from './delayed-copy';

/** A stop waits for the messages in hand, and a crash doubles them. */
const BATCH = 30;

export interface RescueParts extends Pick<SweepPlan, 'store'> {
  readonly router: Pick<DelayRouter, 'bind'>;
}

export interface Rescued {
  readonly delivered: number;
  readonly left: number;
  /** What those that are left are waiting for. */
  readonly missing: readonly Destination[];
}

/**
 * One pass over the first `total` unroutable messages. Those whose destination is back are sent on. The others are copied
 * to the back of the queue, since a requeue would count toward a delivery limit that a policy may have set.
 */
export async function rescue(link: Link, total: number, parts: RescueParts, signal: AbortSignal): Promise<Rescued> {
  const missing = new Map<unknown, Destination>();
  const result = { delivered: 0, left: 0 };
  const judge = async (wire: WireMessage) => {
    const { headers = {} } = wire.properties;
    const label = headers[HeaderNames.delayTo];
    const destination = destinationOf(label);
    const isBack = !!destination && !missing.has(label) && (await parts.router.bind(destination).catch(() => false));
    if (destination && !isBack) missing.set(label, destination);
    result[isBack ? 'delivered' : 'left']++;
    if (!isBack) return delayedCopy(wire, DelayNames.unroutable);
    // As when it fell due, a key that matches no binding is no failure here.
    return delayedCopy(wire, isForHandover(headers) ? DelayNames.handover : DelayNames.destinations, {
      mandatory: false,
    });
  };
  const plan = { queue: DelayNames.unroutable, total, maxBatch: BATCH, signal, judge, store: parts.store };
  const { problem } = await Sweep.run(link, plan);
  if (problem) throw new Error(problem);
  return { ...result, missing: [...missing.values()] };
}

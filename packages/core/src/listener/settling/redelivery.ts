import { MINUTE, SECOND } from '../../support/duration';
import type { DeliveryLimit } from '../plans/delivery-limit';
import type { Crashes } from './crash-log';

/** A message is the cause once so many processes have died while running it alone. */
const CRASHES_ALONE = 3;
/** After so many crashes one is enough, or several culprits would use up the delivery limit of those behind them. */
const CRASH_LOOP = 8;
/** Near a delivery limit of 5, which a policy may have set. */
const BYSTANDER_COUNT = 3;

export interface RedeliveryFacts {
  /** The broker's delivery count, on a quorum queue. */
  readonly count: number;
  /** Nothing if the crash log was not asked, or did not answer. */
  readonly crashes: Crashes | undefined;
  readonly keepsOrder: boolean;
  /** It is the first message of a new process. */
  readonly isFirst: boolean;
  /** An earlier message in its window runs alone. */
  readonly isBehindSuspect: boolean;
  /** Its handler has requeued it, so its count must go on, or that would never end. */
  readonly wasRequeued: boolean;
  /** Its count has grown through no fault of its own, such as in another queue. */
  readonly isBystander: boolean;
  /** It is one of the many members of a producer batch, and has come back to a process that has not crashed. */
  readonly isClearedMember?: boolean;
}

/** `copy` sends it to the back of its queue, where its count starts again. An `isolation` of 0 is an ordinary run. */
export type RedeliveryVerdict = { readonly isolation: number } | 'copy' | 'crashes' | 'at-limit';

/**
 * Finds the message that keeps crashing the process, and keeps the others away from a delivery limit. A crash counts
 * against every message that was prefetched, so suspects run one at a time until one of them stands out.
 */
export function judgeRedelivery(facts: RedeliveryFacts, limit: DeliveryLimit): RedeliveryVerdict {
  const { count, crashes, wasRequeued } = facts;
  const [held, alone] = crashes ?? [0, 0];
  if (alone >= (held >= CRASH_LOOP ? 1 : CRASHES_ALONE)) return 'crashes';
  if (facts.isClearedMember) return count >= limit.lastChance ? 'copy' : { isolation: 0 };
  // The processes that held it died before its turn came.
  const isBystander = facts.isBystander || (held > 0 && alone === 0 && !facts.isFirst);
  if (count >= limit.lastChance || (!crashes && facts.isFirst && count >= limit.guiltyFrom))
    return isBystander && !wasRequeued ? 'copy' : 'at-limit';
  if (wasRequeued || (held === 0 && count < limit.runsAloneFrom)) return { isolation: 0 };
  if (facts.isBehindSuspect && count >= BYSTANDER_COUNT && limit.isNear && !facts.keepsOrder && alone === 0)
    return 'copy';
  // A suspect that hangs must not hold up the others for ever, so each crash only doubles its time.
  return { isolation: Math.min(5 * MINUTE, SECOND * 2 ** Math.max(1, count - 1, held)) };
}

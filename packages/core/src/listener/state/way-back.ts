import type { Risk } from '../plans/delivery-limit';

/**
 * Why the listener would let go of a message that it has not finished. With `timeout`, the message has been held for so
 * long that the consumer timeout is near. With `breaker`, failed messages fill the prefetch window.
 */
export type ReturnReason = 'stop' | 'pause' | 'timeout' | 'breaker';

/** `copy` sends it to the back of its queue, where its delivery count starts again. `finish` handles it after all. */
export type WayBack = 'hold' | 'requeue' | 'copy' | 'finish';

export interface ReturnFacts {
  readonly isFromStream: boolean;
  readonly isNoAck: boolean;
  readonly keepsOrder: boolean;
  /** How near it is to a quorum queue's delivery limit. */
  readonly risk: Risk;
  /** A requeue does not count toward that limit. */
  readonly isRequeueFree: boolean;
  /** False if the queue is full, and would drop its oldest message to make room. */
  readonly fits: boolean;
  readonly canCopy: boolean;
  /** There is time to handle it, and no outage. */
  readonly canFinish: boolean;
  /** By a pause or an outage. */
  readonly isHeldUp: boolean;
  /** It is a member of a producer batch, of which a redelivery would repeat other members. */
  readonly isOfBegunBatch?: boolean;
}

/**
 * Each way has a price. Holding a message meets the consumer timeout, a requeue counts toward a quorum queue's delivery
 * limit, a copy loses its place, and finishing takes time.
 */
export function wayBack(reason: ReturnReason, message: ReturnFacts): WayBack {
  const { keepsOrder, risk, canCopy, canFinish } = message;
  if (reason === 'stop' && message.isOfBegunBatch && canFinish && !message.isHeldUp) return 'finish';
  // The next reader starts at the saved position, and holding a stream's message costs nothing.
  if (message.isFromStream) return reason === 'stop' || reason === 'pause' ? 'requeue' : 'hold';
  // The broker has no message left to requeue.
  if (message.isNoAck) return reason !== 'stop' ? 'hold' : canFinish ? 'finish' : canCopy ? 'copy' : 'requeue';
  if (reason !== 'stop' && !message.fits) return 'hold';
  if (reason === 'breaker') return keepsOrder || !canCopy ? 'hold' : 'copy';
  if (message.isOfBegunBatch && !keepsOrder && canCopy) return 'copy';
  if (risk === 'none') return 'requeue';
  // Otherwise a series of short pauses would use up its limit.
  if (reason === 'pause') return 'hold';
  if (!keepsOrder) return canCopy ? 'copy' : canFinish ? 'finish' : 'requeue';
  if (reason === 'timeout') return risk === 'near-limit' && canCopy && !message.isRequeueFree ? 'copy' : 'requeue';
  if (canFinish) return 'finish';
  // A limit that only a policy may have set is no reason to break the order at each deploy in a pause or an outage.
  const mustCopy = risk === 'near-limit' || (risk === 'near-hidden-limit' && !message.isHeldUp);
  return mustCopy && canCopy ? 'copy' : 'requeue';
}

/** The ways for all the messages of an ordered queue, oldest first. None may overtake another. */
export function inOrder(ways: readonly WayBack[]): WayBack[] {
  const lastToFinish = ways.lastIndexOf('finish');
  const rest = (['hold', 'copy'] as const).find((way) => ways.includes(way, lastToFinish + 1)) ?? 'requeue';
  return ways.map((_, index) => (index <= lastToFinish ? 'finish' : rest));
}

import { isForbidden } from '../connection/broker-error';
import type { Link } from '../connection/link';
import { DelayNames } from '../delay/delay-levels';
import { ParkedMessage } from '../listener/settling/parked-message';
import { deliveryCountOf } from '../listener/settling/redelivery-guard';
import type { WireMessage } from '../message/wire';
import type { Outgoing } from '../publishing/outgoing';
import { SECOND } from '../support/duration';
import { sleep } from '../support/waiting';
import { Sweep } from '../sweep/sweep';
import { lockForSweep } from '../sweep/sweep-lock';
import { delayedCopy } from './delayed-copy';
import type { TouchParts } from './touch-waiting-queue';

const MOST_REWRITTEN = { messages: 1000, bytes: 16 * 1024 * 1024 };
/** The other processes come for the lock within this time, and skip the queue. */
const LOCK_TIME = 2 * SECOND;

/**
 * Reads the first message of a queue that keeps messages for a person. Up to RabbitMQ 4.2 that counts toward a delivery
 * limit, which a policy may have set as low as 1. So a message that has a count is copied to the back instead of being
 * requeued. To keep their order, so are all the others, unless there are too many.
 */
export async function touchKeepingQueue(
  link: Link,
  queue: string,
  ready: number,
  parts: TouchParts,
  signal: AbortSignal,
): Promise<void> {
  if (ready === 0) {
    return link.borrow(async (channel) => {
      if (await channel.get(queue)) await channel.close();
    });
  }
  const lock = parts.topology.mode === 'check' ? undefined : await lockForSweep(link, queue);
  // Whoever has the lock is reading the queue.
  if (lock === 'busy') return;
  const held = lock && sleep(LOCK_TIME, signal);
  try {
    const { messageCount: total } = await link.borrow((channel) => channel.checkQueue(queue));
    let wanted: number | undefined;
    const judge = (wire: WireMessage) => {
      const isFew = total <= MOST_REWRITTEN.messages && total * wire.content.length <= MOST_REWRITTEN.bytes;
      if (wanted === undefined && deliveryCountOf(wire) === 0) return ((wanted = 0), 'keep' as const);
      wanted ??= isFew ? Infinity : 0;
      return queue === DelayNames.unroutable
        ? delayedCopy(wire, queue)
        : new ParkedMessage(wire).renewIn(queue, queue === DelayNames.unmatched ? queue : '');
    };
    // A user who may not write to the default exchange parks through one that has the queue's name.
    const store = (copy: Outgoing) =>
      parts.store(copy).catch((error: unknown) => {
        if (!isForbidden(error) || copy.exchange !== '') throw error;
        return parts.store({ ...copy, exchange: queue });
      });
    // A stop does not end it, since a part that is rewritten would be out of order.
    const plan = { queue, total, signal: new AbortController().signal, wanted: () => wanted ?? 1, judge, store };
    const { problem } = await Sweep.run(link, plan);
    if (problem) throw new Error(problem);
  } finally {
    await held;
    await lock?.release();
  }
}

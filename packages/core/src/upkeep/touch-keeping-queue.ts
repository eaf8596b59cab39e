import { isForbidden } from '../connection/broker-error';
import type { Link } from '../connection/link';
import { DelayNames } from '../delay/delay-levels';
import { ParkedMessage } from '../listener/settling/parked-message';
import { deliveryCountOf } from '../listener/settling/redelivery-guard';
import type { WireMessage } from '../message/wire';
import type { Outgoing } from '../publishing/outgoing';
import { quote } from '../support/text';
import { Sweep } from '../sweep/sweep';
import { delayedCopy } from './delayed-copy';
import type { TouchParts } from './touch-waiting-queue';

const MOST_REWRITTEN = { messages: 1000, bytes: 16 * 1024 * 1024 };
/** From RabbitMQ 4 on, that of a quorum queue which was declared with none. */
const DEFAULT_DELIVERY_LIMIT = 20;

/**
 * Reads the first message of a queue that keeps messages for a person. Up to RabbitMQ 4.2 that counts toward a delivery
 * limit, which a policy may have set as low as 1. So a message that has a count is copied to the back instead of being
 * requeued. To keep their order, so are all the others, unless there are too many. Returns false if the message
 * could not be copied, and must not be read again.
 */
export async function touchKeepingQueue(link: Link, queue: string, parts: TouchParts): Promise<boolean> {
  const { messageCount: total } = await link.borrow((channel) => channel.checkQueue(queue));
  let wanted: number | undefined;
  let firstCount: number | undefined;
  const judge = (wire: WireMessage) => {
    firstCount ??= deliveryCountOf(wire);
    if (firstCount === 0) return ((wanted = 0), 'keep' as const);
    const isFew = total <= MOST_REWRITTEN.messages && total * wire.content.length <= MOST_REWRITTEN.bytes;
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
  const { problem, failed, removed } = await Sweep.run(link, plan);
  if (failed > 0 && removed === 0 && 2 * (firstCount! + 1) >= deliveryLimitOf(queue, parts)) {
    parts.topology.warnings.add(
      `The queue ${quote(queue)} is no longer kept in use, so a policy with expires can delete it. Its first message ` +
        `cannot be copied, and more reads could reach a delivery limit. ${problem}`,
    );
    return false;
  }
  if (problem) throw new Error(problem);
  return true;
}

/** Leveret's own arguments prove nothing, because it leaves a parking queue that exists as it is. */
function deliveryLimitOf(queue: string, { topology }: TouchParts): number {
  const declared = topology.registry.queues.get(queue);
  const limit = declared?.definition && declared.arguments['x-delivery-limit'];
  if (typeof limit !== 'number') return DEFAULT_DELIVERY_LIMIT;
  return limit < 0 ? Infinity : limit;
}

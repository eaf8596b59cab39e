import type { Link } from '../../connection/link';
import { SECOND } from '../../support/duration';
import { poll } from '../../support/waiting';
import type { Envelope } from '../settling/envelope';
import type { QueuePlan } from '../settling/queue-plan';
import type { Consumer } from './consumer';

const TIME_TO_RETURN = 2 * SECOND;

/** Whether a nack puts a message back in its place, and does not count toward a delivery limit. */
export function isRequeueFree(plan: QueuePlan, link: Link): boolean {
  return plan.isClassic || link.isAtLeast('4.3');
}

/** Whether all that a consumer holds can go back without making the queue drop a message. */
export async function fitsBack(consumer: Consumer): Promise<boolean> {
  const limit = consumer.plan.dropsAbove;
  if (!limit || consumer.acknowledgeMode === 'none') return true;
  const { messageCount } = await consumer.link.borrow((channel) => channel.checkQueue(consumer.queue));
  const held = [...consumer.unsettled];
  // AMQP does not tell how many bytes are waiting.
  const bytes = messageCount > 0 ? Infinity : held.reduce((sum, { wire }) => sum + wire.content.length, 0);
  return held.length === 0 || (messageCount + held.length <= limit.length && bytes <= limit.bytes);
}

export function requeue(envelopes: readonly Envelope[]): void {
  for (const envelope of envelopes) envelope.delivery = undefined;
  for (const envelope of envelopes) envelope.source.nack(envelope, true);
}

/**
 * Requeues all that a consumer holds, and passes on what it holds afterwards. A new message that was on its way would
 * overtake the others, so then that is requeued too, behind them.
 */
export async function requeueInOrder(consumer: Consumer, receive: (envelope: Envelope) => void): Promise<void> {
  const haveReturned = () => [...consumer.unsettled].filter(({ wire }) => wire.fields.redelivered);
  consumer.isMuted = true;
  for (let due = [...consumer.unsettled]; ;) {
    requeue(due);
    await poll(() => haveReturned().length >= due.length || consumer.isVoid, { timeout: TIME_TO_RETURN });
    const [held, returned] = [[...consumer.unsettled], haveReturned()];
    if (returned.every((envelope, index) => envelope === held[index])) break;
    due = [...new Set([...returned, ...held])];
  }
  consumer.isMuted = false;
  for (const envelope of Array.from(consumer.unsettled)) receive(envelope);
}

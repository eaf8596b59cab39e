import { SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { quote } from '../support/text';
import { sleep } from '../support/waiting';
import type { Channel } from './channel';
import type { Link } from './link';

export type QueueCounts = Awaited<ReturnType<Channel['checkQueue']>>;

/** Given a channel that consumes a queue, it waits until the earlier consumer is gone. */
export type AwaitPredecessor = (channel: Channel) => Promise<QueueCounts>;

const POLL = 20;
const PATIENCE = 30 * SECOND;

/** When a quorum queue's leader does not answer within 250 ms, the broker reports no message and no consumer. */
export function mayBeUnanswered({ messageCount, consumerCount }: QueueCounts): boolean {
  return messageCount === 0 && consumerCount === 0;
}

/** For a channel that consumes the queue. A true answer counts that consumer, so this waits for one. */
export async function countAsConsumer(channel: Channel, queue: string): Promise<QueueCounts> {
  for (const deadline = performance.now() + PATIENCE; performance.now() < deadline; await sleep(POLL)) {
    const counts = await channel.checkQueue(queue);
    if (counts.consumerCount > 0) return counts;
  }
  throw new ConnectionError(`The queue ${quote(queue)} does not answer. One of its nodes may be down.`);
}

/**
 * Counts a quorum queue before it is deleted. One that looks empty is consumed for a moment, to be sure. `window` is no
 * less than the prefetch of its earlier consumers, so that any messages go back in their order.
 */
export async function countSurely(link: Link, queue: string, window: number): Promise<QueueCounts> {
  const first = await link.borrow((channel) => channel.checkQueue(queue));
  if (!mayBeUnanswered(first)) return first;
  const channel = await link.openChannel();
  try {
    let received = 0;
    await channel.prefetch(window);
    const tag = await channel.consume(queue, { noAck: false }, () => received++);
    const { messageCount, consumerCount } = await countAsConsumer(channel, queue);
    // The answer to this follows the deliveries that the count has left out.
    await channel.prefetch(window);
    if (received === 0) await channel.cancel(tag);
    return { messageCount: messageCount + received, consumerCount: consumerCount - 1 };
  } finally {
    await channel.close();
  }
}

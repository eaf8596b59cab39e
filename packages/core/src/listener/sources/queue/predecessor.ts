import type { Link } from '../../../connection/link';
import { SECOND } from '../../../support/duration';
import { ignore, sleep } from '../../../support/waiting';
import type { Consumer } from './consumer';
import type { Channel } from '../../../connection/channel';
import {
  countAsConsumer,
  mayBeUnanswered,
  type QueueCounts,
  type AwaitPredecessor,
} from '../../../connection/queue-counts';

const POLL = 20;
const RECOUNT = SECOND;
/** A consumer that outlasts this takes no part in the lock, such as one of an earlier release. */
const WAIT_AFTER_LOCK = 3 * SECOND;

export interface Succession {
  /** The number of other consumers, for `note`. */
  readonly others: number;
  /** There if the counts proved nothing. */
  readonly confirm?: AwaitPredecessor;
}

/**
 * Keeps the order of a queue from one consumer to the next. Until the broker has dropped the old consumer, that holds
 * its prefetched messages, and a new one would get those behind them. When a link goes silent, the broker notices later
 * than this process does. And when a process dies, the broker may pass on its lock first.
 */
export class Predecessor {
  #last: { readonly consumer: Consumer; others: number } | undefined;

  /** Waits until the old consumer is gone, as far as the broker's counts show it. */
  async outlast(link: Link, queue: string, hasLock: boolean, signal: AbortSignal): Promise<Succession> {
    const { consumer, others = 0 } = (!hasLock && this.#last) || {};
    const mayLinger = consumer && consumer.link !== link && !consumer.isClosedAtBroker;
    const end = hasLock ? performance.now() + WAIT_AFTER_LOCK : mayLinger ? consumer.link.forgottenAt : 0;
    const wait = async (count: () => Promise<QueueCounts>, own: number, until: number) => {
      for (;;) {
        const counts = await count();
        if (counts.consumerCount <= others + own || performance.now() >= until || !(await sleep(POLL, signal)))
          return counts;
      }
    };
    const counts = await wait(() => link.borrow((channel) => channel.checkQueue(queue)), 0, end);
    if (!mayBeUnanswered(counts) || !(hasLock || mayLinger)) return { others: counts.consumerCount };
    // A queue that is electing a leader begins to notice who has gone only afterwards.
    const confirm = (channel: Channel) =>
      wait(() => countAsConsumer(channel, queue), 1, Math.max(end, performance.now() + WAIT_AFTER_LOCK));
    return { others: 0, confirm };
  }

  /** For a consumer that has no lock. Other consumers come and go, as in a rolling deploy. */
  async note(consumer: Consumer, queue: string, others: number): Promise<void> {
    const last = (this.#last = { consumer, others });
    while (await sleep(RECOUNT, consumer.signal)) {
      const counts = await consumer.link.borrow((channel) => channel.checkQueue(queue)).catch(ignore);
      if (counts?.consumerCount && !consumer.loss) last.others = counts.consumerCount - 1;
    }
  }
}

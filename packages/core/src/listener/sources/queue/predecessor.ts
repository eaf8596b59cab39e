import type { Link } from '../../../connection/link';
import { SECOND } from '../../../support/duration';
import { ignore, sleep } from '../../../support/waiting';
import type { Consumer } from './consumer';

const POLL = 20;
const RECOUNT = SECOND;
/** A consumer that outlasts this takes no part in the lock, such as one of an earlier release. */
const WAIT_AFTER_LOCK = 3 * SECOND;

/**
 * Keeps the order of a queue from one consumer to the next. Until the broker has dropped the old consumer, that holds
 * its prefetched messages, and a new one would get those behind them. When a link goes silent, the broker notices later
 * than this process does. And when a process dies, the broker may pass on its lock first.
 */
export class Predecessor {
  #last: { readonly consumer: Consumer; others: number } | undefined;

  /** Waits until the old consumer is gone. It gives the number of other consumers, for `note`. */
  async outlast(link: Link, queue: string, hasLock: boolean, signal: AbortSignal): Promise<number> {
    const { consumer, others = 0 } = (!hasLock && this.#last) || {};
    const mayLinger = consumer && consumer.link !== link && !consumer.isClosedAtBroker;
    const end = hasLock ? performance.now() + WAIT_AFTER_LOCK : mayLinger ? consumer.link.forgottenAt : 0;
    for (;;) {
      const count = await countConsumers(link, queue);
      if (count <= others || performance.now() >= end || !(await sleep(POLL, signal))) return count;
    }
  }

  /** For a consumer that has no lock. Other consumers come and go, as in a rolling deploy. */
  async note(consumer: Consumer, queue: string, others: number): Promise<void> {
    const last = (this.#last = { consumer, others });
    while (await sleep(RECOUNT, consumer.signal)) {
      const count = await countConsumers(consumer.link, queue).catch(ignore);
      if (count !== undefined && !consumer.loss) last.others = Math.max(0, count - 1);
    }
  }
}

async function countConsumers(link: Link, queue: string): Promise<number> {
  return (await link.borrow((channel) => channel.checkQueue(queue))).consumerCount;
}

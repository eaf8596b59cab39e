import type { Link } from '../../connection/link';
import { ignore, sleep } from '../../support/waiting';
import type { Consumer } from './consumer';

const POLL = 50;
const RECOUNT = 1000;

/**
 * Keeps the order of a queue from one consumer to the next. When a link goes silent, the broker notices later than we do.
 * Until then the old consumer holds its prefetched messages, and a new one would get those behind them.
 */
export class Handover {
  #last: { readonly consumer: Consumer; readonly link: Link; others: number } | undefined;

  /** Waits until the broker has let go of the last consumer. It gives the number of others, for `note`. */
  async wait(link: Link, queue: string, signal: AbortSignal): Promise<number> {
    for (const last = this.#last; ;) {
      const { consumerCount } = await link.borrow((channel) => channel.checkQueue(queue));
      const mayLinger =
        last && last.link !== link && !last.consumer.isClosedAtBroker && performance.now() < last.link.forgottenAt;
      if (!mayLinger || consumerCount <= last.others || !(await sleep(POLL, signal))) return consumerCount;
    }
  }

  note(consumer: Consumer, link: Link, queue: string, others: number): void {
    const last = (this.#last = { consumer, link, others });
    // Others come and go, as in a rolling deploy.
    const recount = async () => {
      const { consumerCount } = await link.borrow((channel) => channel.checkQueue(queue));
      if (!consumer.isVoid) last.others = Math.max(0, consumerCount - 1);
    };
    const timer = setInterval(
      () => (consumer.isVoid ? clearInterval(timer) : void recount().catch(ignore)),
      RECOUNT,
    ).unref();
  }
}

import { CLOSING_GRACE, type Link } from '../connection/link';
import { settled } from '../support/waiting';
import type { QueueDeclaration } from './declarations';
import type { Registry } from './registry';

/**
 * Deletes the exclusive queues that are no longer needed. Closing the link would delete them too, but RabbitMQ 4.2 then
 * refuses everyone's sends that are routed to them as they go.
 */
export class ExclusiveQueues {
  readonly #registry: Registry;
  readonly #idleLink: () => Promise<Link | undefined>;
  readonly #underWay = new Set<Promise<unknown>>();

  /** `idleLink` gives the link that owns the queues, once nothing under way could declare them again. */
  constructor(registry: Registry, idleLink: () => Promise<Link | undefined>) {
    this.#registry = registry;
    this.#idleLink = idleLink;
  }

  /** It never rejects. If it fails, the queue is not ours, or the link is going and takes the queue with it. */
  async discard(queue: QueueDeclaration): Promise<void> {
    const ended = settled(this.#delete(queue), { timeout: CLOSING_GRACE });
    this.#underWay.add(ended);
    await ended;
    this.#underWay.delete(ended);
  }

  /** For a stop. It also waits for the queues of closing listeners, which have already left the registry. */
  async discardAll(): Promise<void> {
    const exclusive = this.#registry.all().queues.filter((queue) => queue.exclusive);
    await Promise.all([...this.#underWay, ...exclusive.map((queue) => this.discard(queue))]);
  }

  async #delete(queue: QueueDeclaration): Promise<void> {
    const link = await this.#idleLink();
    await link?.borrow(async (channel) => {
      // The broker refuses this if the name now belongs to somebody else's queue.
      await channel.declareQueue(queue);
      await channel.deleteQueue(queue.name);
    });
  }
}

import { setTimeout as sleep } from 'node:timers/promises';
import {
  HelperQueues,
  messageOf,
  type Outgoing,
  type QueueDeclaration,
  type QueuePlan,
  quote,
  Registry,
  type WireMessage,
} from '#internal';
import { isLimited, limitsOf, NO_DELIVERY_LIMIT } from '../policies/queue-limits.js';
import { readListing } from '../topology/listing.js';
import { PartitionSite } from './partition-site.js';
import { RebuildSite } from './rebuild-site.js';
import type { Target, Watch } from './steps.js';

const { partition: names, repartitionCopies: copies } = HelperQueues;
const OWNED = { owner: 'the repartitioning', mode: 'declare' } as const;

/** For the broker to take back what a consumer that has just gone was holding. */
const PATIENCE = 3000;

/**
 * Changes the number of a queue's partitions. All the messages of a key are in one partition, so they keep their order
 * on the way through one holding queue. No listener starts while that exists.
 *
 *     collect the messages -> replace the partitions -> distribute the messages
 *
 * Any stage can be repeated, so after a kill it goes on from what the broker shows.
 */
export class Repartition {
  readonly #plan: QueuePlan;
  readonly #target: Target;
  readonly #watch: Watch;
  readonly #rebuild: (queue: QueueDeclaration) => Promise<void>;
  readonly #holding: string;

  /** `rebuild` checks and finishes a rebuild that has begun. */
  constructor(plan: QueuePlan, target: Target, watch: Watch, rebuild: (queue: QueueDeclaration) => Promise<void>) {
    this.#plan = plan;
    this.#target = target;
    this.#watch = watch;
    this.#rebuild = rebuild;
    this.#holding = names.holding(plan.name);
  }

  async run(): Promise<void> {
    try {
      // An earlier run may have to be finished for another number first.
      for (let site; (site = await this.#look()).needsChange;) {
        if (site.stage === 'collect') await this.#collect(site);
        await this.#distribute(site.stage === 'collect' ? this.#plan.partitions : site.counts[0]);
      }
    } catch (cause) {
      const reason = this.#watch.signal.aborted ? 'It was interrupted.' : messageOf(cause);
      throw new Error(
        `The repartitioning of ${quote(this.#plan.name)} is not finished. ${reason} No message is lost. Run "leveret apply" again to continue.`,
        { cause },
      );
    }
  }

  async #look(): Promise<PartitionSite> {
    return new PartitionSite(this.#plan, await readListing(this.#target.management));
  }

  async #collect(site: PartitionSite): Promise<void> {
    const { session, management } = this.#target;
    const { name: queue, parking, partitionHelpers } = this.#plan;
    const table = { 'x-queue-type': 'quorum', 'x-delivery-limit': NO_DELIVERY_LIMIT, 'x-overflow': 'reject-publish' };
    const holding = {
      ...OWNED,
      name: this.#holding,
      durable: true,
      exclusive: false,
      autoDelete: false,
      arguments: table,
    };
    const limits = limitsOf(holding, 'quorum', await management.policies());
    if (isLimited(limits) || Math.min(limits.ttl, limits.expires) < Infinity)
      throw new Error(
        `A policy limits or expires ${quote(holding.name)}, which would hold the messages. Take it out of the pattern.`,
      );

    this.#begin(`moving the messages of the partitions to ${quote(holding.name)}`);
    await this.#openRoute(holding.name, holding);
    // A listener may have started just before the holding queue was there.
    const [obstacle] = (await site.toStep(this.#target)).obstacles;
    if (obstacle) throw new Error(obstacle);
    for (const { name } of site.partitions) await this.#empty(name, (wire) => copies.between(wire, queue));

    this.#begin('replacing the partitions');
    for (const count of site.counts) await this.#deleteExchange(names.entry(queue, count));
    for (const { name } of site.partitions) {
      await this.#empty(name, (wire) => copies.between(wire, queue));
      await session.borrow((channel) => channel.deleteQueue(name));
    }
    if (this.#plan.partitions) {
      const { exchanges, queues, bindings } = new Registry().add(parking).add(partitionHelpers).all();
      // Also for an application that declares nothing.
      const made = <T>(all: readonly T[]) => all.map((each) => ({ ...each, mode: 'if-missing' as const }));
      await session.declare({ exchanges: made(exchanges), queues: made(queues), bindings: made(bindings) });
    }
    await this.#deleteExchange(holding.name);
  }

  async #distribute(count: number | undefined): Promise<void> {
    const { name: queue } = this.#plan;
    this.#begin(`moving the messages to ${count ? `${count} partitions` : quote(queue)}`);
    if (count) await this.#empty(this.#holding, (wire) => copies.between(wire, queue, count));
    else await this.#returnToQueue();
    await this.#target.session.borrow((channel) => channel.deleteQueue(this.#holding));
    if (!count) await this.#deleteExchange(names.members(queue));
  }

  /** These messages are older than those in the queue. A rebuild puts what is in its own holding queue first. */
  async #returnToQueue(): Promise<void> {
    const { name } = this.#plan;
    const site = await siteOfReturn(this.#plan, this.#target);
    if (await this.#readyIn(this.#holding)) {
      await this.#openRoute(site.names.entry, site.holdingDeclaration());
      await this.#empty(this.#holding, (wire) => copies.back(wire, name));
    } else if (!site.isBegun) return;
    await this.#rebuild(site.wanted);
  }

  /** Returns once it has seen the queue with no message and no consumer. Each is removed only after its copy's confirm. */
  async #empty(queue: string, copyOf: (wire: WireMessage) => Outgoing): Promise<void> {
    const { session, broker } = this.#target;
    const { signal, onProgress } = this.#watch;
    for (let total; (total = await this.#readyIn(queue)) > 0;) {
      const all = total;
      const { problem } = await session.move({
        queue,
        total,
        window: this.#plan.prefetchToMove,
        signal,
        judge: copyOf,
        store: (copy) => broker.publish(copy),
        onProgress: (read) => onProgress(read, all),
      });
      signal.throwIfAborted();
      if (problem) throw new Error(problem);
    }
  }

  /** A quorum queue counts whoever holds one of its messages as a consumer. */
  async #readyIn(queue: string): Promise<number> {
    for (const deadline = performance.now() + PATIENCE; ; await sleep(50)) {
      const { ready = 0, consumers = 0 } =
        (await this.#target.session.queueInfo(queue, this.#plan.prefetchToMove)) ?? {};
      if (consumers === 0) return ready;
      if (performance.now() > deadline)
        throw new Error(`${quote(queue)} has a consumer. Stop every process that consumes the queue.`);
    }
  }

  async #openRoute(exchange: string, queue: QueueDeclaration): Promise<void> {
    const { session } = this.#target;
    const binding = {
      ...OWNED,
      source: exchange,
      target: 'queue',
      destination: queue.name,
      key: '',
      arguments: {},
    } as const;
    await session.declare({ exchanges: [HelperQueues.ownExchange(exchange, 'fanout', OWNED)] });
    await session.declare({ queues: [queue], bindings: [binding] });
  }

  async #deleteExchange(name: string): Promise<void> {
    await this.#target.session.borrow((channel) => channel.deleteExchange(name));
  }

  #begin(stage: string): void {
    this.#watch.signal.throwIfAborted();
    this.#watch.onStep(`  ${stage}`);
  }
}

/** The rebuild that puts the messages of removed partitions at the front of their queue. */
export async function siteOfReturn({ name, declaration }: QueuePlan, { management }: Target): Promise<RebuildSite> {
  const [listing, defaultType] = await Promise.all([readListing(management), management.defaultQueueType()]);
  const found = listing.queue.find((each) => each.name === name);
  const queue = declaration ?? (found && { ...OWNED, ...found, autoDelete: found.auto_delete });
  if (!queue) throw new Error(`The queue ${quote(name)} does not exist. Declare it.`);
  return new RebuildSite(queue, listing, defaultType, true);
}

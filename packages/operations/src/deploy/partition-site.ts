import { HelperQueues, type QueuePlan, quote } from '#internal';
import type { ListedQueue } from '../management.js';
import { count } from '../plural.js';
import type { Listing } from '../topology/listing.js';
import type { RepartitionStep, Target } from './steps.js';

const names = HelperQueues.partition;

/** A queue's partitions as the broker has them, and how far a change of their number has come. */
export class PartitionSite {
  readonly plan: QueuePlan;
  readonly partitions: readonly ListedQueue[] = [];
  /** The numbers that the entry exchanges stand for. There is more than one only after a mistake. */
  readonly counts: readonly number[] = [];
  readonly #exists: boolean;
  readonly #hasHolding: Readonly<Record<'queue' | 'exchange', boolean>>;
  readonly #isRebuilding: boolean;
  readonly #hasMembers: boolean;

  constructor(plan: QueuePlan, listing: Listing) {
    this.plan = plan;
    const has = (kind: 'queue' | 'exchange', name: string) => listing[kind].some((each) => each.name === name);
    const own = (name: string) => (names.parse(name)?.queue === plan.name ? names.parse(name)! : {});
    const members = names.members(plan.name);
    // The argument tells Leveret's exchange from one that a user has given the same name.
    this.#exists = listing.exchange.some(
      (each) => each.name === members && each.arguments['alternate-exchange'] === members,
    );
    const holding = names.holding(plan.name);
    this.#hasHolding = { queue: has('queue', holding), exchange: has('exchange', holding) };
    this.#isRebuilding = has('queue', HelperQueues.rebuild(plan.name).holding);
    this.#hasMembers = listing.queue.some(({ name }) => name.startsWith(`${members}.member.`));
    if (!this.#exists) return;
    this.partitions = listing.queue.filter(({ name }) => (own(name) as { partition?: number }).partition !== undefined);
    this.counts = listing.exchange.flatMap(({ name }) => (own(name) as { count?: number }).count ?? []);
  }

  get isBegun(): boolean {
    return this.#hasHolding.queue || this.#hasHolding.exchange;
  }

  /** The exchange into the holding queue is deleted once the old partitions are gone and the new ones are there. */
  get stage(): 'collect' | 'distribute' {
    return this.#hasHolding.queue && !this.#hasHolding.exchange ? 'distribute' : 'collect';
  }

  get needsChange(): boolean {
    const { partitions, partitionHelpers } = this.plan;
    if (!this.#exists || !partitions || this.isBegun) return this.#exists;
    const timeoutOf = ({ arguments: table }: Pick<ListedQueue, 'arguments'>) => table['x-consumer-timeout'];
    const wanted = new Map(partitionHelpers.queues!.map((queue) => [queue.name, queue]));
    const isWanted = (found: ListedQueue) =>
      wanted.has(found.name) && timeoutOf(found) === timeoutOf(wanted.get(found.name)!);
    return this.counts.some((each) => each !== partitions) || !this.partitions.every(isWanted);
  }

  async toStep({ session }: Target): Promise<RepartitionStep> {
    const { plan, isBegun } = this;
    const { name, partitions: to = null } = plan;
    const holders = [
      ...this.partitions.map((each) => each.name),
      ...(this.#hasHolding.queue ? [names.holding(name)] : []),
    ];
    const infos = await Promise.all([name, ...holders].map((queue) => session.queueInfo(queue)));
    const messages = infos.slice(1).reduce((sum, info) => sum + (info?.ready ?? 0), 0);
    // A listener that has no partitions any more may go on while their empty remains are deleted.
    const areRemains = !to && messages === 0 && !this.#hasMembers;
    const consumers = infos.slice(areRemains ? 1 : 0).reduce((sum, info) => sum + (info?.consumers ?? 0), 0);
    const obstacles = [
      consumers > 0 &&
        `${quote(name)} and its partitions have ${count(consumers, 'consumer')}. Stop every process that consumes the queue.`,
      !to &&
        !isBegun &&
        this.#isRebuilding &&
        `A rebuild of ${quote(name)} is not finished. Finish it before you remove the partitions.`,
    ].filter((each) => each !== false);
    const from = this.counts[0] ?? null;
    return { action: 'repartition', kind: 'queue', name, from, to, messages, resumes: isBegun, obstacles, of: plan };
  }
}

import { isRefusal } from '../../../connection/broker-error';
import type { Link } from '../../../connection/link';
import { TopologyError } from '../../../support/errors';
import { quote } from '../../../support/text';
import { declare } from '../../../topology/declare';
import { isMissing } from '../../../topology/lookups';
import { PartitionNames } from '../../plans/partition-names';
import type { QueuePlan } from '../../plans/queue-plan';
import { countSurely } from '../../../connection/queue-counts';

const REPARTITION = 'Stop every process that consumes the queue, and run "leveret apply".';

/** Makes sure of a queue's partitions, once for each link. They are not in the registry, which would restore them blindly. */
export class Layout {
  readonly #plan: QueuePlan;
  readonly #owner: string;
  #latest: { readonly link: Link; readonly done: Promise<void>; isOver: boolean } | undefined;

  constructor(plan: QueuePlan, owner: string) {
    this.#plan = plan;
    this.#owner = owner;
  }

  /** While this process was cut off, the queue may have been repartitioned. */
  ensure(link: Link): Promise<void> {
    if (this.#latest?.link === link) return this.#latest.done;
    const latest = (this.#latest = { link, done: this.#declare(link), isOver: false as boolean });
    latest.done.then(
      () => (latest.isOver = true),
      () => this.#latest === latest && (this.#latest = undefined),
    );
    return latest.done;
  }

  /** After a failure, since a partition may have been deleted. */
  restore(link: Link): Promise<void> {
    if (this.#latest?.isOver) this.#latest = undefined;
    return this.ensure(link);
  }

  async #declare(link: Link): Promise<void> {
    const { parking, partitionHelpers } = this.#plan;
    await expectPartitions(link, this.#plan, this.#owner);
    // The exchanges first: partitions without them would look like those of another number.
    await declare(link, { ...parking, exchanges: partitionHelpers.exchanges });
    await declare(link, partitionHelpers);
  }
}

/** Rejects if the broker has other partitions than the plan, since keys would change places or messages be left behind. */
export async function expectPartitions(link: Link, plan: QueuePlan, owner: string): Promise<void> {
  const { name, partitions } = plan;
  if (plan.isTemporary || plan.stream) return;
  const countsOf = (queue: string) => ifVisible(link.borrow((channel) => channel.checkQueue(queue)));
  const hasExchange = (exchange: string) =>
    ifVisible(link.borrow((channel) => channel.checkExchange(exchange).then(() => true)));
  if (Buffer.byteLength(PartitionNames.member(name)) > 255 || !(await hasExchange(PartitionNames.members(name))))
    return;
  const refuse = (problem: string) => new TopologyError(`${owner} cannot consume ${quote(name)}: ${problem}`);

  if (await countsOf(PartitionNames.holding(name)))
    throw refuse('its repartitioning is not finished. Run "leveret apply" again.');
  // In this order, since another process may be declaring them.
  if (partitions && !(await countsOf(PartitionNames.queue(name, 0)))) return;
  const isDeclared = partitions && (await hasExchange(PartitionNames.entry(name, partitions)));
  if (isDeclared && !(await countsOf(PartitionNames.queue(name, partitions)))) return;

  let [found, messages, consumers] = [0, 0, 0];
  const window = plan.prefetchToMove;
  for (let counts; (counts = await ifVisible(countSurely(link, PartitionNames.queue(name, found), window))); found++) {
    messages += counts.messageCount;
    consumers += counts.consumerCount;
  }
  // Only their exchange is missing.
  if (found === partitions) return;
  if (partitions) throw refuse(`it has ${partitions} partitions here, but ${found} on the broker. ${REPARTITION}`);
  if (messages + consumers > 0)
    throw refuse(
      `it has no partitions here, but the broker has ${found} that ${messages > 0 ? 'hold messages' : 'are being consumed'}. ` +
        `If a deploy is adding them, let it finish. To remove them: ${REPARTITION}`,
    );
}

/** A user who may not look at a partition has never declared one. */
async function ifVisible<T>(call: Promise<T>): Promise<T | undefined> {
  try {
    return await call;
  } catch (error) {
    if (isMissing(error) || isRefusal(error, 'accessRefused')) return undefined;
    throw error;
  }
}

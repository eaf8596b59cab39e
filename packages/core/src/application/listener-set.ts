import { RetryNames } from '../delay/retry-queues';
import { Container } from '../listener/container/container';
import type { ListenerContext } from '../listener/container/listener-context';
import { lockOf } from '../listener/plans/helper-names';
import { parkingQueueOf, type QueuePlan } from '../listener/plans/queue-plan';
import type { ApplicationModel } from '../model/application-model';
import type { ListenerModel } from '../model/listener-model';
import type { Declarations } from '../topology/declarations';
import { throwAll } from '../topology/declare';
import type { QueueDefinition } from '../topology/definitions';
import type { Registry } from '../topology/registry';
import { PartitionNames } from '../listener/plans/partition-names';

/** A container for each listener of the model. */
export class ListenerSet {
  readonly #model: ApplicationModel;
  readonly #context: ListenerContext;
  readonly #connect: () => Promise<void>;
  readonly #isIdle: () => boolean;
  readonly #containers = new WeakMap<ListenerModel, Container>();

  /** `isIdle` says that the application is not connected, and will declare everything when it connects. */
  constructor(model: ApplicationModel, context: ListenerContext, connect: () => Promise<void>, isIdle: () => boolean) {
    this.#isIdle = isIdle;
    this.#model = model;
    this.#context = context;
    this.#connect = connect;
  }

  get all(): Container[] {
    return this.#model.listeners.map((listener) => this.containerOf(listener));
  }

  containerOf(listener: ListenerModel): Container {
    if (!this.#containers.has(listener)) {
      const host = {
        connect: this.#connect,
        remove: () => this.#remove(listener),
        addQueue: (queue: string | QueueDefinition) => this.#addQueue(listener, queue),
        forgetQueue: (plan: QueuePlan) => this.#forget(plan),
      };
      this.#containers.set(listener, new Container(listener.settings, this.#context, host));
    }
    return this.#containers.get(listener)!;
  }

  isConsumed(queue: string): boolean {
    return this.all.some((container) => container.isActive && container.queues.includes(queue));
  }

  partitionsOf(queue: string): string[] {
    const count = this.all.find(({ isActive, queues }) => isActive && queues.includes(queue))?.settings.partitions ?? 0;
    return Array.from({ length: count }, (_, partition) => PartitionNames.queue(queue, partition));
  }

  /** No message is taken until it is known that every listener has what it needs. */
  async start(signal: AbortSignal): Promise<void> {
    const containers = this.all;
    const isAutomatic = (container: Container) => container.settings.autoStartup !== false;
    // One that starts later may be waiting for someone to declare its queue.
    const plansOf = (container: Container) =>
      container.plans().filter((plan) => isAutomatic(container) || plan.declaration);
    const prepare = (group: Container[]) => together(group.map((each) => each.prepare(plansOf(each), signal)));
    // Another listener's parking queue is there only once that one is prepared.
    const parking = new Set(containers.flatMap((container) => container.plans().map((plan) => plan.parkingName)));
    const readsParked = (container: Container) => container.queues.some((queue) => parking.has(queue));
    await prepare(containers.filter((container) => !readsParked(container)));
    await prepare(containers.filter(readsParked));
    if (!signal.aborted) await together(containers.filter(isAutomatic).map((container) => container.startPrepared()));
  }

  async #remove(listener: ListenerModel): Promise<void> {
    if (this.#model.removeListener(listener)) await this.forgetQueuesOf(listener);
  }

  /** For a listener that has been closed. Its temporary queues are deleted. */
  async forgetQueuesOf(listener: ListenerModel): Promise<void> {
    for (const plan of listener.plans()) await this.#forget(plan);
  }

  async #addQueue(listener: ListenerModel, queue: string | QueueDefinition): Promise<{ readonly name: string }> {
    const { entry, declarations, undo } = this.#model.addQueueTo(listener, queue);
    try {
      if (!this.#isIdle()) await this.#connect().then(() => this.#context.topology.add(declarations));
      return entry;
    } catch (error) {
      undo();
      throw error;
    }
  }

  /** For a queue that a listener no longer consumes. */
  async #forget({ name, home, replay, readerHelpers, sharedLimit }: QueuePlan): Promise<void> {
    const { topology } = this.#context;
    const { registry } = topology;
    const plans = this.all.flatMap((other) => other.plans());
    if (replay && !plans.some((plan) => plan.home === home)) {
      forgetHelpersOf(home, registry);
      remove(readerHelpers, registry);
    }
    const limitOf = ({ queues }: Declarations) => queues?.[0]?.name;
    if (!plans.some((plan) => limitOf(plan.sharedLimit) === limitOf(sharedLimit))) remove(sharedLimit, registry);
    if (this.all.some((other) => other.queues.includes(name))) return;
    forgetHelpersOf(name, registry);
    const queue = registry.queues.get(name);
    if (queue?.exclusive || queue?.autoDelete) registry.removeQueue(name);
    else registry.releaseQueue(name);
    if (queue?.exclusive) await topology.exclusiveQueues.discard(queue);
  }
}

/** They stay on the broker, and are no longer this application's to restore. */
function forgetHelpersOf(queue: string, registry: Registry): void {
  const isHelper = ({ name, definition }: { name: string; definition?: unknown }) =>
    !definition &&
    (RetryNames.ownerOf(name) === queue ||
      [RetryNames.entry(queue), parkingQueueOf(queue), lockOf(queue)].includes(name));
  const { queues, exchanges } = registry.all();
  remove({ queues: queues.filter(isHelper), exchanges: exchanges.filter(isHelper) }, registry);
}

function remove({ queues = [], exchanges = [] }: Declarations, registry: Registry): void {
  for (const { name } of queues) registry.removeQueue(name);
  for (const { name } of exchanges) registry.removeExchange(name);
}

async function together(work: readonly Promise<void>[]): Promise<void> {
  throwAll(
    (await Promise.allSettled(work)).flatMap((result) =>
      result.status === 'rejected' ? [result.reason as unknown] : [],
    ),
  );
}

import { CLOSING_GRACE } from '../connection/link';
import { Container } from '../listener/consuming/container';
import type { ListenerContext } from '../listener/consuming/listener-context';
import { parkingQueueOf } from '../listener/settling/queue-plan';
import { ConfigError } from '../support/errors';
import type { OptionPath } from '../support/option-path';
import { suggest } from '../support/suggest';
import { quote } from '../support/text';
import { settled } from '../support/waiting';
import { throwAll } from '../topology/declare';
import { identify } from '../topology/registry';
import type { PlannedListener } from '../model/blueprint';

/** By application, for the other entry points. */
export const listenersOf = new WeakMap<object, ListenerSet>();

/** The listeners of an application, and the rules that hold between them. */
export class ListenerSet {
  readonly #context: ListenerContext;
  readonly #connect: () => Promise<void>;
  readonly #planned = new Map<Container, PlannedListener>();

  constructor(context: ListenerContext, connect: () => Promise<void>) {
    this.#context = context;
    this.#connect = connect;
  }

  get all(): Container[] {
    return [...this.#planned.keys()];
  }

  /** A line for each way in which these clash with one another or with those that are there. */
  clashes(listeners: readonly PlannedListener[]): string[] {
    const earlier = [...this.#planned.values()];
    return listeners.flatMap((listener) => {
      const lines = earlier.flatMap((other) => clash(other, listener));
      earlier.push(listener);
      return lines;
    });
  }

  add(listener: PlannedListener): Container {
    const container = new Container(listener.settings, this.#context, {
      connect: this.#connect,
      remove: (each) => this.#remove(each),
    });
    this.#planned.set(container, listener);
    return container;
  }

  get(id: string): Container {
    const problem = this.#whyNot(id);
    if (problem) throw new ConfigError(`listener(): ${problem}`);
    return this.all.find((container) => container.id === id)!;
  }

  checkIds(ids: readonly string[], place: OptionPath): void {
    for (const id of ids) {
      const problem = this.#whyNot(id);
      if (problem) place.at(id).report(problem);
    }
  }

  isConsumed(queue: string): boolean {
    return this.all.some((container) => container.isActive && container.queues.includes(queue));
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
    const parking = new Set(containers.flatMap((container) => container.queues.map(parkingQueueOf)));
    const readsParked = (container: Container) => container.queues.some((queue) => parking.has(queue));
    await prepare(containers.filter((container) => !readsParked(container)));
    await prepare(containers.filter(readsParked));
    if (!signal.aborted) await together(containers.filter(isAutomatic).map((container) => container.startPrepared()));
  }

  #whyNot(id: string): string | undefined {
    const owners = this.all.filter((container) => container.id === id).map((container) => container.settings.owner);
    if (owners.length === 1) return undefined;
    if (owners.length > 1)
      return `the id ${quote(id)} is shared by ${owners.join(' and ')}. Give each an id of its own.`;
    return `no listener has the id ${quote(id)}. ${suggest(id, [...new Set(this.all.map((container) => container.id))])}`;
  }

  async #remove(container: Container): Promise<void> {
    if (!this.#planned.delete(container)) return;
    const { registry, link } = this.#context.topology;
    for (const name of container.queues) {
      if (this.all.some((other) => other.queues.includes(name))) continue;
      if (registry.queues.get(parkingQueueOf(name))?.isHelper) registry.removeQueue(parkingQueueOf(name));
      const queue = registry.queues.get(name);
      if (queue?.exclusive || queue?.autoDelete) registry.removeQueue(name);
      // If this fails, the link is going, and takes the queue with it.
      if (queue?.exclusive && link) {
        await settled(
          link.borrow((channel) => channel.deleteQueue(name)),
          { timeout: CLOSING_GRACE },
        );
      }
    }
  }
}

async function together(work: readonly Promise<void>[]): Promise<void> {
  throwAll(
    (await Promise.allSettled(work)).flatMap((result) =>
      result.status === 'rejected' ? [result.reason as unknown] : [],
    ),
  );
}

function clash(first: PlannedListener, second: PlannedListener): string[] {
  const [a, b] = [first.settings, second.settings];
  if (a.id === b.id && first.hasExplicitId && second.hasExplicitId) {
    return [`${b.owner}: the id ${quote(b.id)} is taken by ${a.owner}. Give each listener an id of its own.`];
  }
  const bindingsTo = ({ bindings }: PlannedListener, queue: string) =>
    [...new Set(bindings.filter((each) => each.destination === queue).map(identify))].sort().join();
  return b.queues.flatMap(({ name }) => {
    if (!a.queues.some((queue) => queue.name === name)) return [];
    const [theirs, ours] = [bindingsTo(first, name), bindingsTo(second, name)];
    if (!theirs || !ours || theirs === ours) return [];
    return [
      `${b.owner}: it binds the queue ${quote(name)} differently from ${a.owner}. Two listeners on one queue compete, ` +
        "so each would get the other's messages. Use a queue for each, or one @RabbitListener on the class with a " +
        '@RabbitHandler for each key.',
    ];
  });
}

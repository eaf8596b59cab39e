import type { ListenerSettings } from '../listener/options/listener-settings';
import type { QueuePlan } from '../listener/plans/queue-plan';
import { formatDuration, toMillis } from '../support/duration';
import { quote } from '../support/text';
import type { BindingDeclaration } from '../topology/declarations';
import { identify } from '../topology/registry';
import { type ListenerDefinition } from './listener-definition';

/** A listener as the configuration describes it. */
export interface ListenerModel {
  readonly id: string;
  readonly settings: ListenerSettings;
  readonly hasExplicitId: boolean;
  readonly state?: ListenerDefinition['state'];
  readonly keepsIgnored?: boolean;
  /** The bindings that it asks for itself, which tell what it expects to get. */
  readonly bindings: readonly BindingDeclaration[];
  /** What it does about failures on each of its queues. Mistakes go to `problems`. */
  readonly plans: (problems?: string[]) => QueuePlan[];
}

/** A line for each way in which the added listeners clash with one another or with those that are there. */
export function clashesOf(existing: readonly ListenerModel[], added: readonly ListenerModel[]): string[] {
  const earlier = [...existing];
  return added.flatMap((listener) => {
    const lines = earlier.flatMap((other) => [
      ...clash(other, listener),
      ...limitClash(other.settings, listener.settings),
    ]);
    earlier.push(listener);
    return lines;
  });
}

function clash(first: ListenerModel, second: ListenerModel): string[] {
  const [a, b] = [first.settings, second.settings];
  if (a.id === b.id && first.hasExplicitId && second.hasExplicitId) {
    return [`${b.owner}: the id ${quote(b.id)} is taken by ${a.owner}. Give each listener an id of its own.`];
  }
  const bindingsTo = ({ bindings }: ListenerModel, queue: string) =>
    [...new Set(bindings.filter((each) => each.destination === queue).map(identify))].sort().join();
  return b.queues.flatMap(({ name }) => {
    if (!a.queues.some((queue) => queue.name === name)) return [];
    if (a.partitions !== b.partitions)
      return [
        `${b.owner}: it gives the queue ${quote(name)} other partitions than ${a.owner}. Give both the same number.`,
      ];
    const [theirs, ours] = [bindingsTo(first, name), bindingsTo(second, name)];
    if (!theirs || !ours || theirs === ours) return [];
    return [
      `${b.owner}: it binds the queue ${quote(name)} differently from ${a.owner}. Two listeners on one queue compete, ` +
        "and on a stream both read everything, so each would get the other's messages. Use a queue for each, or one @RabbitListener on the class with a " +
        '@RabbitHandler for each key.',
    ];
  });
}

function limitClash(first: ListenerSettings, second: ListenerSettings): string[] {
  const [a, b] = [first.rateLimit, second.rateLimit];
  if (!a?.shared || a.shared !== b?.shared) return [];
  const [theirs, ours] = [a, b].map(({ max, per }) => `${max} calls in ${formatDuration(toMillis(per))}`);
  if (a.max === b.max && toMillis(a.per) === toMillis(b.per)) return [];
  return [
    `${second.owner}: the shared rate limit ${quote(a.shared)} allows ${ours} here, but ${theirs} in ${first.owner}. ` +
      'Give both the same numbers, or use two names.',
  ];
}

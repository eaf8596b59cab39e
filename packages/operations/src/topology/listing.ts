// What the management API lists, compared with declarations.
import { isDeepStrictEqual } from 'node:util';
import {
  type ExchangeDeclaration,
  HelperQueues,
  isSameAge,
  type QueueDeclaration,
  quote,
  type Registry,
  type WireBinding,
} from '#internal';
import type { ListedBinding, ListedQueue, ListedResource, Management } from '../management.js';
import { jsonTable } from './definitions.js';

export type Declaration = ExchangeDeclaration | QueueDeclaration;

export interface Listing {
  readonly queue: readonly ListedQueue[];
  readonly exchange: readonly ListedResource[];
  readonly bindings: readonly ListedBinding[];
  readonly types: readonly string[];
}

export async function readListing(management: Management): Promise<Listing> {
  const [queue, exchange, bindings, overview] = await Promise.all([
    management.queues(),
    management.exchanges(),
    management.bindings(),
    management.overview(),
  ]);
  return { queue, exchange, bindings, types: overview.exchange_types.map(({ name }) => name) };
}

export function toWireBinding(listed: ListedBinding): WireBinding {
  const { source, destination, routing_key: key } = listed;
  const target = listed.destination_type as WireBinding['target'];
  // RabbitMQ 3 shows no arguments as a list.
  return { source, target, destination, key, arguments: { ...listed.arguments } };
}

export function isSameBinding(listed: ListedBinding, wanted: WireBinding): boolean {
  return (
    listed.destination === wanted.destination &&
    listed.source === wanted.source &&
    listed.routing_key === wanted.key &&
    listed.destination_type === wanted.target &&
    isDeepStrictEqual({ ...listed.arguments }, jsonTable(wanted.arguments))
  );
}

/** Follows "the". */
export function describeBinding({ source, target, destination, key }: WireBinding): string {
  return `binding of the ${target} ${quote(destination)} to ${quote(source)} with the key ${quote(key)}`;
}

/** Every queue is bound to the default exchange, which nothing can change. */
export function bindingsOf(queue: string, all: readonly ListedBinding[]): ListedBinding[] {
  return all.filter((each) => each.destination_type === 'queue' && each.destination === queue && each.source !== '');
}

/** During a rebuild, the holding queue has some or all of a queue's bindings. */
export function bindingsOnceRebuilt(queue: string, { bindings }: Listing): ListedBinding[] {
  const own = bindingsOf(queue, bindings);
  const held = bindingsOf(HelperQueues.rebuild(queue).holding, bindings).map((each) => ({
    ...each,
    destination: queue,
  }));
  return [...own, ...held.filter((each) => !own.some((other) => isDeepStrictEqual(other, each)))];
}

/** The bindings of the configured queues that are not declared, and that are not Leveret's own. */
export function staleBindings(own: Registry, listing: Listing): ListedBinding[] {
  const { queues, bindings } = own.all();
  return queues
    .filter(({ exclusive }) => !exclusive)
    .flatMap(({ name }) => bindingsOnceRebuilt(name, listing))
    .filter((each) => !HelperQueues.isOwnSource(each.source, each.destination))
    .filter((each) => !bindings.some((wanted) => isSameBinding(each, wanted)));
}

/** With no `defaultType`, a queue that is declared with no type fits any. */
export function differences(wanted: Declaration, found: ListedResource, defaultType?: string) {
  const ours: Record<string, unknown> = {
    ...jsonTable(wanted.arguments),
    durable: wanted.durable,
    autoDelete: wanted.autoDelete,
  };
  const theirs: Record<string, unknown> = { ...found.arguments, durable: found.durable, autoDelete: found.auto_delete };
  if ('type' in wanted) {
    Object.assign(ours, { type: wanted.type, internal: wanted.internal });
    Object.assign(theirs, { type: found.type, internal: found.internal });
  } else {
    // With no type, a queue takes the default of its virtual host.
    ours['x-queue-type'] ??= defaultType;
    theirs['x-queue-type'] = ours['x-queue-type'] && found.type;
    // An exclusive queue that exists is another connection's, and so differs from any that we could declare.
    if ((found as ListedQueue).exclusive) theirs.owner = 'another connection';
    else if (wanted.exclusive) ours.exclusive = true;
  }
  return [...new Set([...Object.keys(ours), ...Object.keys(theirs)])]
    .map((key) => ({ key, ours: ours[key], theirs: theirs[key] }))
    .filter((each) => !isDeepStrictEqual(each.ours, each.theirs))
    .filter((each) => each.key !== 'x-max-age' || !isSameAge(each.ours, each.theirs));
}

import { bigintsAsText, HelperQueues, messageOf, type WireBinding, matchesKey } from '#internal';
import type { Broker } from '../broker.js';
import { asRecordQueue } from '../record-queues.js';
import { namesIn, type SetUp } from '../set-up.js';
import { withoutHelpers } from '../status.js';
import { homeOf, listedReaders, readersIn } from '../streams/readers.js';
import { UsageError } from '../usage-error.js';
import { readListing, toWireBinding } from './listing.js';

export interface GraphNode {
  /** `<kind>:<name>` */
  readonly id: string;
  /** A stream is a queue of that type. A reader is a stream's named one, as `<stream>.<reader>`. */
  readonly kind: 'exchange' | 'queue' | 'reader' | 'listener';
  readonly name: string;
  readonly type: string | null;
}

export interface GraphEdge {
  readonly from: string;
  readonly to: string;
  /** The keys of the bindings between the two, or their headers. */
  readonly labels: string[];
}

/**
 * Who feeds whom, without Leveret's helpers. With a configuration, it is that application's part of the broker. The
 * bindings are the broker's if the management API shows them. `reached` are the queues that `routingKey` is routed to by a direct or topic
 * exchange, and they are added whoever declares them.
 */
export async function topologyGraph(setUp: SetUp | undefined, broker: Broker, routingKey?: string) {
  const notes: string[] = [];
  const listing = await broker
    .management(namesIn(setUp))
    .then((management) => management && readListing(management))
    .catch((error: unknown) => void notes.push(messageOf(error)));
  if (!listing && !setUp)
    throw new UsageError(notes[0] ?? 'AMQP cannot list bindings. Pass --app, --config or --management-url.');
  if (!listing)
    notes.push("This is what the application declares. To see the broker's bindings, set the management URL.");

  const nodes = new Map<string, GraphNode>();
  const typeOf = (kind: GraphNode['kind'], name: string) => {
    if (kind === 'listener' || kind === 'reader') return undefined;
    const listed = listing?.[kind].find((each) => each.name === name)?.type;
    if (kind === 'exchange') return listed ?? setUp?.own.typeOf(name);
    if (setUp?.plans.some((plan) => plan.name === name && plan.stream)) return listed ?? 'stream';
    return listed ?? (setUp?.own.queues.get(name)?.arguments['x-queue-type'] as string | undefined);
  };
  const add = (kind: GraphNode['kind'], name: string) => {
    const id = `${kind}:${name}`;
    if (!nodes.has(id)) nodes.set(id, { id, kind, name, type: typeOf(kind, name) ?? null });
    return id;
  };
  const edges = new Map<string, GraphEdge>();
  const link = (from: string, to: string, label?: string) => {
    const key = JSON.stringify([from, to]);
    if (!edges.has(key)) edges.set(key, { from, to, labels: [] });
    if (label) edges.get(key)!.labels.push(label);
  };

  const queues = setUp
    ? [...setUp.own.queues.keys(), ...setUp.plans.map(({ name }) => name)]
    : withoutHelpers(listing!.queue);
  const exchanges = setUp
    ? [...setUp.own.exchanges.keys()]
    : listing!.exchange.map(({ name }) => name).filter((name) => !/^(amq\.|$)/.test(name));
  for (const name of queues) add('queue', name);
  for (const { name, stream } of setUp ? readersIn(setUp.plans) : listedReaders(listing!.queue))
    if (nodes.has(`queue:${stream}`)) link(`queue:${stream}`, add('reader', name));
  // A lock, a crash log and a shared limit each have an exchange of the same name.
  const recordQueues = new Set(listing?.queue.filter(asRecordQueue).map(({ name }) => name));
  const isHelper = (exchange: string) =>
    (recordQueues.has(exchange) && !nodes.has(`queue:${exchange}`)) ||
    HelperQueues.isOfDelays(exchange) ||
    (nodes.has(`queue:${HelperQueues.partition.parse(exchange)?.queue}`) && !setUp?.own.exchanges.has(exchange)) ||
    nodes.has(`reader:${/^(.*)\.(position|retry\.return|dlq)$/s.exec(exchange)?.[1]}`) ||
    (nodes.has(`queue:${/^(.*)\.(retry|retry\.return|dlq)$/s.exec(exchange)?.[1]}`) &&
      !setUp?.own.exchanges.has(exchange));
  for (const name of exchanges) if (!isHelper(name)) add('exchange', name);
  const bindings = listing?.bindings.map(toWireBinding) ?? setUp!.own.bindings;
  const isMatch = ({ source, key }: WireBinding) =>
    typeOf('exchange', source) === 'topic' ? matchesKey(key, routingKey!) : key === routingKey;
  const isByKey = ({ source }: WireBinding) => ['topic', 'direct'].includes(typeOf('exchange', source) ?? '');
  const usable = routingKey === undefined ? [] : bindings.filter(({ source }) => source !== '' && !isHelper(source));
  const route = new Set(usable.filter((binding) => isByKey(binding) && isMatch(binding)));
  // A set's loop also visits what is added during it.
  for (const { target, destination } of route) {
    add(target, destination);
    for (const next of usable)
      if (target === 'exchange' && next.source === destination && !isByKey(next)) route.add(next);
  }
  const reached = [...route]
    .filter(({ target }) => target === 'queue')
    .map(({ destination }) => `queue:${destination}`);
  const isShown = ({ source, target, destination }: WireBinding) =>
    source !== '' && !isHelper(source) && nodes.has(`${target}:${destination}`);
  for (const binding of bindings.filter(isShown))
    link(add('exchange', binding.source), `${binding.target}:${binding.destination}`, labelOf(binding));
  for (const { id, plans } of setUp?.listeners ?? [])
    for (const plan of plans) link(`${plan.replay ? 'reader' : 'queue'}:${homeOf(plan)}`, add('listener', id));
  return { nodes: [...nodes.values()], edges: [...edges.values()], reached, notes };
}

function labelOf({ key, arguments: table }: WireBinding): string {
  const headers = Object.entries(table).filter(([name]) => name !== 'x-match');
  return key || headers.map(([name, value]) => `${name}=${JSON.stringify(value, bigintsAsText)}`).join(' ');
}

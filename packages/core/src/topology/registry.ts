import { inspect, isDeepStrictEqual } from 'node:util';
import type { WireBinding } from '../connection/driver';
import { quote } from '../support/text';
import {
  type BindingDeclaration,
  type CompleteDeclarations,
  type Declarations,
  deadLetterOf,
  type ExchangeDeclaration,
  type QueueDeclaration,
  routingTypeOf,
  temporaryName,
} from './declarations';
import { matchesKey } from './matches-key';

/** What the application wants to exist on the broker. */
export class Registry {
  readonly exchanges = new Map<string, ExchangeDeclaration>();
  readonly queues = new Map<string, QueueDeclaration>();
  readonly #bindings = new Map<string, BindingDeclaration>();
  readonly #retired = new Map<string, BindingDeclaration>();

  get bindings(): BindingDeclaration[] {
    return [...this.#bindings.values()];
  }

  get retired(): BindingDeclaration[] {
    return [...this.#retired.values()];
  }

  all(): CompleteDeclarations {
    const { bindings, retired } = this;
    return { exchanges: [...this.exchanges.values()], queues: [...this.queues.values()], bindings, retired };
  }

  /** Of a live binding and a retired one that are the same, the later counts. */
  add({ exchanges = [], queues = [], bindings = [], retired = [] }: Declarations): this {
    for (const exchange of exchanges) this.exchanges.set(exchange.name, exchange);
    for (const queue of queues) put(this.queues, queue.name, queue);
    for (const binding of bindings) this.#retired.delete(identify(binding));
    for (const binding of retired) this.#bindings.delete(identify(binding));
    for (const binding of bindings) put(this.#bindings, identify(binding), binding);
    for (const binding of retired) put(this.#retired, identify(binding), binding);
    return this;
  }

  /** The type that an exchange routes by, if that is known. */
  typeOf(name: string): string | undefined {
    const exchange = this.exchanges.get(name);
    if (name === 'amq.match') return 'headers';
    return exchange ? routingTypeOf(exchange) : /^amq\.(direct|fanout|topic|headers)$/.exec(name)?.[1];
  }

  /** Where the broker dead-letters the messages of this queue, as far as its declaration says. */
  deadLetterOf(queue: string): ReturnType<typeof deadLetterOf> {
    return deadLetterOf(this.queues.get(queue));
  }

  /** A line for each name that is already defined in another way. */
  conflicts({ exchanges = [], queues = [], bindings = [], retired = [] }: Declarations): string[] {
    const liveAs = (id: string) => this.#bindings.get(id) ?? bindings.find((each) => identify(each) === id);
    return [
      ...retired.flatMap((each) => contradiction(liveAs(identify(each)), each)),
      ...bindings.flatMap((each) => contradiction(each, this.#retired.get(identify(each)))),
      ...exchanges.flatMap((each) => differences('exchange', this.exchanges.get(each.name), each)),
      ...queues.flatMap((each) => differences('queue', this.queues.get(each.name), each)),
    ];
  }

  /** A line for each of the user's queues whose dead letters would come straight back to it. */
  deadLetterLoops(queues: Iterable<QueueDeclaration> = this.queues.values()): string[] {
    return [...queues]
      .filter((queue) => queue.definition && this.#feedsItself(queue))
      .map(
        (queue) =>
          `${queue.owner}: the deadLetter of the queue ${quote(queue.name)} leads straight back to it, so a failing ` +
          'message would loop. Use an exchange or a key that this queue is not bound to. To retry messages, use the retry option.',
      );
  }

  /** These bindings, with the queues and exchanges at both of their ends. */
  around(select: (binding: BindingDeclaration) => boolean, queueName?: string): Declarations {
    const bindings = this.bindings.filter(select);
    const ends = (target: WireBinding['target']) =>
      bindings.filter((each) => each.target === target).map((each) => each.destination);
    return {
      exchanges: [...new Set([...bindings.map((each) => each.source), ...ends('exchange')])].flatMap(
        (name) => this.exchanges.get(name) ?? [],
      ),
      queues: [...new Set([queueName, ...ends('queue')])].flatMap((name) => this.queues.get(name ?? '') ?? []),
      bindings,
    };
  }

  /** Returns a function that removes those of the declarations that are not in the registry yet. */
  undoFor({ exchanges = [], queues = [], bindings = [], retired = [] }: Declarations): () => void {
    const newExchanges = exchanges.filter((exchange) => !this.exchanges.has(exchange.name));
    const newQueues = queues.filter((queue) => !this.queues.has(queue.name));
    const newBindings = [...bindings, ...retired].filter((each) => !this.hasBinding(each) && !this.isRetired(each));
    return () => {
      for (const { name } of newExchanges) this.exchanges.delete(name);
      for (const queue of newQueues) this.removeQueue(queue.name);
      for (const binding of newBindings) this.removeBinding(binding);
    };
  }

  hasBinding(binding: WireBinding): boolean {
    return this.#bindings.has(identify(binding));
  }

  isRetired(binding: WireBinding): boolean {
    return this.#retired.has(identify(binding));
  }

  removeBinding(binding: WireBinding): void {
    this.#bindings.delete(identify(binding));
    this.#retired.delete(identify(binding));
  }

  removeQueue(name: string): BindingDeclaration[] {
    this.queues.delete(name);
    return this.#removeBindings((each) => each.target === 'queue' && each.destination === name);
  }

  /** For a queue that has no listener any more: removes what only listeners declared of it. */
  releaseQueue(name: string): void {
    if (this.queues.get(name)?.isOfListener) this.removeQueue(name);
    else this.#removeBindings((each) => !!each.isOfListener && each.target === 'queue' && each.destination === name);
  }

  removeExchange(name: string): void {
    this.exchanges.delete(name);
    this.#removeBindings((each) => each.source === name || (each.target === 'exchange' && each.destination === name));
  }

  renameAnonymousQueues(): void {
    for (const queue of this.all().queues.filter((each) => each.anonymous)) {
      const bindings = this.removeQueue(queue.name);
      queue.name = temporaryName();
      // In place, since a listen() that waits for the link holds these too.
      for (const binding of bindings) binding.destination = queue.name;
      this.add({ queues: [queue], bindings });
    }
  }

  #removeBindings(select: (binding: BindingDeclaration) => boolean): BindingDeclaration[] {
    const removed = this.bindings.filter(select);
    for (const binding of [...removed, ...this.retired.filter(select)]) this.removeBinding(binding);
    return removed;
  }

  #feedsItself(queue: QueueDeclaration): boolean {
    const target = deadLetterOf(queue);
    if (!target) return false;
    if (target.exchange === '') return (target.key ?? queue.name) === queue.name;
    const type = this.typeOf(target.exchange);
    return this.bindings.some(({ source, target: kind, destination, key }) => {
      if (source !== target.exchange || kind !== 'queue' || destination !== queue.name) return false;
      if (target.key === undefined || type === 'fanout' || type === 'headers') return true;
      return type === 'topic' ? matchesKey(key, target.key) : key === target.key;
    });
  }
}

/** A listener's declaration never takes the place of the same one from elsewhere, which outlives the listener. */
function put<T extends QueueDeclaration | BindingDeclaration>(known: Map<string, T>, key: string, added: T): void {
  const existing = known.get(key);
  if (!added.isOfListener || !existing?.definition || existing.isOfListener) known.set(key, added);
}

export function identify({ source, target, destination, key, arguments: table }: WireBinding): string {
  return JSON.stringify([source, target, destination, key, inspect(table, { sorted: true, depth: null })]);
}

function contradiction(live: BindingDeclaration | undefined, retired: BindingDeclaration | undefined): string[] {
  if (!live || !retired) return [];
  const { source, target, destination, key, owner } = retired;
  return [
    `${owner}: the binding of the ${target} ${quote(destination)} to ${quote(source)} with the key ${quote(key)} is ` +
      `retired here, but ${live.owner} still declares it. Remove one of the two.`,
  ];
}

function differences<T extends ExchangeDeclaration | QueueDeclaration>(
  kind: string,
  first: T | undefined,
  second: T,
): string[] {
  if (!first || 'isHelper' in first) return [];
  const [a, b] = [settingsOf(first), settingsOf(second)];
  const keys = [...new Set([...Object.keys(a), ...Object.keys(b)])].filter((key) => !isDeepStrictEqual(a[key], b[key]));
  if (keys.length === 0) return [];
  const list = (settings: Record<string, unknown>) =>
    keys.map((key) => (settings[key] === undefined ? `no ${key}` : `${key} ${inspect(settings[key])}`)).join(', ');
  return [
    `${second.owner}: the ${kind} ${quote(second.name)} is defined with ${list(b)} here, but with ${list(a)} by ` +
      `${first.owner}. Define it once, and refer to it by name elsewhere.`,
  ];
}

function settingsOf(declaration: ExchangeDeclaration | QueueDeclaration): Record<string, unknown> {
  const { durable, autoDelete, arguments: table } = declaration;
  const own =
    'type' in declaration
      ? { type: declaration.type, internal: declaration.internal }
      : { exclusive: declaration.exclusive };
  return { ...table, ...own, durable, autoDelete };
}

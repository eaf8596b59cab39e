import { isDeepStrictEqual } from 'node:util';
import type { WireBinding, WireExchange, WireQueue } from '#internal';
import { ClassicQueue } from './classic-queue.js';
import { Exchange, HEADER_MODES, isExchangeType } from './exchange.js';
import { checkQueue, checkRedeclaration, typeOf, type Version } from './queue-arguments.js';
import type { Queue, QueueHost } from './queue.js';
import { QuorumQueue } from './quorum-queue.js';
import { expectEquivalent, notModelled, Refusal } from './refusal.js';
import type { StoredMessage, Table } from './stored-message.js';
import { Stream } from './stream.js';

const QUEUE_CLASSES = { classic: ClassicQueue, quorum: QuorumQueue, stream: Stream };
const BUILT_IN = {
  '': 'direct',
  'amq.direct': 'direct',
  'amq.fanout': 'fanout',
  'amq.topic': 'topic',
  'amq.headers': 'headers',
  'amq.match': 'headers',
};

/** Exchanges, queues and bindings, and the routes between them. */
export class VirtualHost implements QueueHost {
  readonly name: string;
  readonly version: Version;
  readonly clock: QueueHost['clock'];
  readonly exchanges = new Map<string, Exchange>();
  readonly queues = new Map<string, Queue>();
  /** The channels that wait for direct replies, by their address. */
  readonly replyAddresses = new Map<string, (message: StoredMessage) => void>();
  /** Gives the definition of the policy that applies to a queue. Only Leveret's own simulation sets one. */
  policyOf: (queue: Queue) => Table = () => ({});

  constructor(name: string, { version, clock }: Pick<QueueHost, 'version' | 'clock'>) {
    this.name = name;
    this.version = version;
    this.clock = clock;
    const lasting = { durable: true, autoDelete: false, internal: false, arguments: {} };
    for (const [each, type] of Object.entries(BUILT_IN))
      this.exchanges.set(each, new Exchange({ ...lasting, name: each, type }));
  }

  describe(kind: 'queue' | 'exchange', name: string): string {
    return `${kind} '${name}' in vhost '${this.name}'`;
  }

  exchange(name: string): Exchange {
    return this.exchanges.get(name) ?? this.#missing('exchange', name);
  }

  /** `client` is the connection that asks. */
  queue(name: string, client: object): Queue {
    const queue = this.queues.get(name) ?? this.#missing('queue', name);
    if (queue.owner && queue.owner !== client) throw this.#locked(name);
    return queue;
  }

  checkExchange(name: string): void {
    refuseDefault(name);
    this.exchange(name);
  }

  declareExchange(declared: WireExchange): void {
    const { name, type } = declared;
    if (!isExchangeType(type)) throw notModelled(`the exchange type '${type}'`);
    refuseDefault(name);
    const current = this.exchanges.get(name)?.declared;
    if (!current) {
      refuseReserved('exchange', name);
      return void this.exchanges.set(name, new Exchange(declared));
    }
    const subject = this.describe('exchange', name);
    expectEquivalent(subject, 'type', type, current.type);
    expectEquivalent(subject, 'durable', declared.durable, current.durable);
    expectEquivalent(subject, 'auto_delete', declared.autoDelete, current.autoDelete);
    expectEquivalent(subject, 'internal', declared.internal, current.internal);
    expectEquivalent(subject, 'alternate-exchange', alternateOf(declared), alternateOf(current));
  }

  declareQueue(declared: WireQueue, client: object): Queue {
    const { name, exclusive } = declared;
    const subject = this.describe('queue', name);
    if (this.queues.has(name)) {
      const queue = this.queue(name, client);
      if (exclusive !== queue.declared.exclusive) throw this.#locked(name);
      checkRedeclaration(subject, declared, queue.declared, this.version);
      return queue;
    }
    refuseReserved('queue', name);
    checkQueue(subject, declared, this.version);
    const queue = new QUEUE_CLASSES[typeOf(declared)](this, declared, exclusive ? client : undefined);
    this.queues.set(name, queue);
    queue.touch();
    return queue;
  }

  bind(binding: WireBinding, client: object): void {
    const { source, target, destination } = binding;
    refuseDefault(source);
    if (target === 'exchange') refuseDefault(destination);
    const exchange = this.exchange(source);
    if (target === 'queue') this.queue(destination, client);
    else this.exchange(destination);
    if (exchange.declared.type === 'headers' && !HEADER_MODES.includes(binding.arguments['x-match']))
      throw new Refusal(
        'PRECONDITION_FAILED',
        `Invalid x-match field value <<"${binding.arguments['x-match'] as string}">>; expected all, any, all-with-x, or any-with-x`,
      );
    const hashes = binding.key.split('.').filter((word) => word === '#').length;
    if (this.version === '4.3' && exchange.declared.type === 'topic' && hashes > 2)
      throw new Refusal(
        'PRECONDITION_FAILED',
        `Topic binding key '${binding.key}' uses ${hashes} '#' wildcards, at most 2 are allowed`,
      );
    exchange.bind(binding);
  }

  unbind(binding: WireBinding, client?: object): void {
    const { source, target, destination } = binding;
    refuseDefault(source);
    if (target === 'exchange') refuseDefault(destination);
    const isThisOne = (each: WireBinding) => isDeepStrictEqual(each, binding);
    if (!this.exchanges.get(source)?.bindings.some(isThisOne)) return;
    if (client && target === 'queue') this.queue(destination, client);
    this.#removeBindings(isThisOne);
  }

  deleteExchange(name: string): void {
    refuseDefault(name);
    if (name.startsWith('amq.'))
      throw new Refusal('ACCESS_REFUSED', `deletion of system ${this.describe('exchange', name)} not allowed`);
    this.exchanges.delete(name);
    this.#removeBindings(({ target, destination }) => target === 'exchange' && destination === name);
  }

  deleteQueue(queue: Queue): void {
    if (this.queues.get(queue.name) !== queue) return;
    this.queues.delete(queue.name);
    this.#removeBindings(({ target, destination }) => target === 'queue' && destination === queue.name);
    queue.deleted();
  }

  /** Each queue that the message reaches, once. An exchange whose bindings match nothing uses its alternate. */
  route(message: StoredMessage): Queue[] {
    const [exchanges, queues] = [new Set([message.exchange]), new Set<string>()];
    for (const name of exchanges) {
      const exchange = this.exchanges.get(name);
      if (name === '') for (const key of message.keys) queues.add(key);
      const bindings = exchange?.matching(message) ?? [];
      for (const { target, destination } of bindings) (target === 'queue' ? queues : exchanges).add(destination);
      const alternate = exchange && bindings.length === 0 ? alternateOf(exchange.declared) : undefined;
      if (alternate !== undefined) exchanges.add(alternate);
    }
    return [...queues].flatMap((name) => this.queues.get(name) ?? []);
  }

  /** Drops what is not durable. */
  restart(): void {
    for (const queue of this.queues.values()) {
      if (queue.declared.durable) queue.restart();
      else this.deleteQueue(queue);
    }
    for (const [name, { declared }] of this.exchanges) if (!declared.durable) this.deleteExchange(name);
  }

  #removeBindings(isRemoved: (binding: WireBinding) => boolean): void {
    for (const [name, exchange] of this.exchanges) {
      if (!exchange.bindings.some(isRemoved)) continue;
      exchange.bindings = exchange.bindings.filter((binding) => !isRemoved(binding));
      if (exchange.declared.autoDelete && exchange.bindings.length === 0) this.deleteExchange(name);
    }
  }

  #missing(kind: 'queue' | 'exchange', name: string): never {
    throw new Refusal('NOT_FOUND', `no ${this.describe(kind, name)}`);
  }

  #locked(name: string): Refusal {
    const why =
      'It could be originally declared on another connection or the exclusive property value does not match that of ' +
      'the original declaration.';
    return new Refusal(
      'RESOURCE_LOCKED',
      `cannot obtain exclusive access to locked ${this.describe('queue', name)}. ${why}`,
    );
  }
}

function alternateOf(exchange: WireExchange): string | undefined {
  return exchange.arguments['alternate-exchange'] as string | undefined;
}

function refuseDefault(exchange: string): void {
  if (exchange === '') throw new Refusal('ACCESS_REFUSED', 'operation not permitted on the default exchange');
}

function refuseReserved(kind: string, name: string): void {
  if (name.startsWith('amq.'))
    throw new Refusal('ACCESS_REFUSED', `${kind} name '${name}' contains reserved prefix 'amq.*'`);
}

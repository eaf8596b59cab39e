import { checkArguments, is, messageOf, quote, toMillis } from '#internal';
import {
  ConfigError,
  type ListenerDefinition,
  type Plugin,
  type PluginAnnotation,
  type RabbitApplication,
} from 'leveret';
import { Outbox, type Store } from 'leveret/outbox';
import { sourceOf } from './decorators.js';
import { expectDefinition, type SagaDefinition } from './define-saga.js';
import { hasExpired, InstanceTable } from './instances/instance-table.js';
import { type InstanceRecord, toInstance, withoutLapsed } from './instances/record.js';
import type { SagaFilter, SagaInstance } from './instances/saga-instance.js';
import { StateCodec } from './instances/state-codec.js';
import { Sweeper } from './instances/sweeper.js';
import { keyAsText, MAX_KEY_BYTES } from './routes.js';
import { AddedSaga, PLUGIN, type SagaBuilder } from './saga-builder.js';
import { listenerOf } from './saga-listener.js';
import type { SagaListenerOptions, SagaTransaction, StateOf } from './saga-types.js';

const STATUSES = ['waiting', 'running', 'ended'] as const;

const outboxSchema = is.code('an Outbox', (value) => value instanceof Outbox);
const keySchema = is.code(
  `a number, or a string of 1 to ${MAX_KEY_BYTES} bytes`,
  (value) => keyAsText(value) !== undefined,
);
const filterSchema = is.object<SagaFilter>({
  status: is.choice(...STATUSES),
  idleFor: is.duration(0, '36600d'),
  limit: is.integer(1, 1000),
  after: is.code('an instance from the previous page', (value) => {
    const { key, updatedAt } = Object(value) as Partial<SagaInstance>;
    return typeof key === 'string' && Number.isFinite(updatedAt?.getTime?.());
  }),
});

/**
 * The plugin that runs sagas. It keeps their instances in the outbox's database.
 *
 * @example
 * const sagas = new Sagas(outbox);
 * rabbit.use(outbox.relayPlugin()).use(sagas);
 */
export class Sagas<S extends Store = Store> implements Plugin {
  /** The plugin's name. */
  readonly name: string = PLUGIN;
  readonly #outbox: Outbox<S>;
  readonly #table: InstanceTable;
  readonly #definitions = new Map<string, SagaDefinition>();
  /** Those that were added before the plugin was installed. */
  readonly #unregistered: AddedSaga[] = [];
  #rabbit: RabbitApplication | undefined;
  #sweeper: Sweeper | undefined;

  /** Adds the sagas' tables to those of `store.migrate()` and `store.migrationSql()`. */
  constructor(outbox: Outbox<S>) {
    checkArguments('new Sagas()', [outboxSchema, outbox]);
    this.#outbox = outbox;
    this.#table = InstanceTable.of(outbox.store);
  }

  /** The sagas that it runs. They are known once the application has connected, or has been described. */
  get definitions(): SagaDefinition[] {
    return [...this.#definitions.values()];
  }

  /** Adds a saga without decorators, and returns the builder for its handlers. Call this before `start()`. */
  add<Definition extends SagaDefinition>(
    definition: Definition,
    options: SagaListenerOptions = {},
  ): SagaBuilder<Definition, SagaTransaction<S>> {
    expectDefinition('sagas.add()', definition);
    const added = new AddedSaga(definition, options);
    if (this.#sweeper) throw new ConfigError('sagas.add() was called after start(). Call it before start().');
    if (this.#rabbit) this.#rabbit.register(added);
    else this.#unregistered.push(added);
    return added;
  }

  /** Returns the instance with this key, or `undefined` if there is none. It needs no broker. */
  async get<Definition extends SagaDefinition>(
    definition: Definition,
    key: string | number,
  ): Promise<SagaInstance<StateOf<Definition>> | undefined> {
    expectDefinition('sagas.get()', definition);
    checkArguments('sagas.get()', [keySchema, key]);
    const { store } = this.#outbox;
    const record = await store.read(() => this.#table.find(definition.name, String(key)));
    return record && !hasExpired(record, store.date())
      ? show(definition, withoutLapsed(record, store.date()))
      : undefined;
  }

  /** Lists instances, starting with the one that has been idle for longest. It needs no broker. */
  async list<Definition extends SagaDefinition>(
    definition: Definition,
    filter: SagaFilter = {},
  ): Promise<SagaInstance<StateOf<Definition>>[]> {
    expectDefinition('sagas.list()', definition);
    checkArguments('sagas.list()', [filterSchema, filter]);
    const { store } = this.#outbox;
    const { status, idleFor, limit = 100 } = filter;
    const now = Math.floor(store.date());
    const updatedBefore = idleFor === undefined ? Number.MAX_SAFE_INTEGER : now - Math.ceil(toMillis(idleFor)) + 1;
    const query = { statuses: status ? [status] : STATUSES, updatedBefore, limit };
    const found: InstanceRecord[] = [];
    let after = filter.after && { key: filter.after.key, updatedAt: filter.after.updatedAt.getTime() };
    do {
      const page = await store.read(() => this.#table.page(definition.name, { ...query, after }));
      found.push(...page.filter((record) => !hasExpired(record, now)));
      after = page[limit - 1];
    } while (after && found.length < limit);
    return Promise.all(found.slice(0, limit).map((record) => show(definition, withoutLapsed(record, now))));
  }

  /** Called by the application. */
  install(rabbit: RabbitApplication): void {
    if (this.#rabbit) throw new ConfigError('It belongs to another application. Create a Sagas for each.');
    this.#rabbit = rabbit.register(...this.#unregistered.splice(0));
  }

  /** Called by the application, for each saga. */
  listenersOf(service: object, annotations: readonly PluginAnnotation[]): ListenerDefinition[] {
    const source = service instanceof AddedSaga ? service.read() : sourceOf(service, annotations);
    const { name } = source.definition;
    if (this.#definitions.has(name))
      throw new ConfigError(`Two sagas have the name ${quote(name)}. Give each a name of its own.`);
    this.#definitions.set(name, source.definition);
    return [listenerOf(source, this.#outbox, this.#table, this.#rabbit!)];
  }

  /** Rejects with advice if the tables cannot be read. */
  async expectTables(): Promise<void> {
    const { store } = this.#outbox;
    const table = this.#table;
    try {
      await store.read(function* () {
        yield* table.find('', '');
        yield* table.hasOlderMark({ id: '' }, '');
      });
      await this.#outbox.findSchedule(PLUGIN);
    } catch (cause) {
      const advice =
        'If they do not exist, call store.migrate(), or run what store.migrationSql() gives after new Sagas().';
      throw new ConfigError(`The tables of the sagas cannot be read. ${advice} ${messageOf(cause)}`, { cause });
    }
  }

  /** Called by the application. */
  async start(): Promise<void> {
    await this.expectTables();
    this.#sweeper = new Sweeper(this.#outbox.store, this.#table, () => this.#definitions.keys());
  }

  /** Called by the application. */
  async stop(): Promise<void> {
    await this.#sweeper?.stop();
    this.#sweeper = undefined;
  }

  /** It is `down` while expired instances cannot be deleted. */
  health(): { status: 'up' | 'down'; reason?: string } {
    const reason = this.#sweeper?.problem;
    return reason === undefined ? { status: 'up' } : { status: 'down', reason };
  }
}

async function show<Definition extends SagaDefinition>(definition: Definition, record: InstanceRecord) {
  return toInstance(record, (await new StateCodec(definition).readOrAsStored(record)) as StateOf<Definition> | null);
}

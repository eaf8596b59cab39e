import { checkArguments, is, safeLogger, senders } from '#internal';
import {
  type InputOf,
  type Message,
  type MessageContract,
  type MessagePostProcessor,
  type OutboxStats,
  type Plugin,
  RabbitTemplate,
  type SendResult,
} from 'leveret';
import { fromText, readRow } from './encoding.js';
import {
  type OutboxMessage,
  outboxMessageSchema,
  type OutboxSendOptions,
  prepare,
  prepareContract,
} from './prepare.js';
import { Relay } from './relay/relay.js';
import { type RelayOptions, relaySchema } from './relay/relay-options.js';
import { RelayPlugin } from './relay/relay-plugin.js';
import type { ScheduledMessage, SchedulePage, ScheduleTime } from './schedules/schedule-types.js';
import { cancel, schedule, scheduled, findSchedule } from './schedules/schedules.js';
import { expectAsync } from './stores/sql-store.js';
import { type Store, storeSchema } from './stores/store.js';
import type { AsyncTransactionOf, StoreResult, TransactionOf } from './stores/store-types.js';

/** A message that has used all its attempts, and is marked as failed. */
export interface FailedMessage {
  /** The id of its row. Pass it to `resend()` or `discard()`. */
  readonly id: number;
  /** The destination exchange. */
  readonly exchange: string;
  /** The routing key. */
  readonly routingKey: string;
  /** The `orderingKey`, or `null` if it has none. */
  readonly orderingKey: string | null;
  /** The stored message. */
  readonly message: Message;
  /** The number of attempts that relays have made. */
  readonly attempts: number;
  /** Why the last attempt failed. */
  readonly error: string;
  /** When the message was added to the outbox. */
  readonly addedAt: Date;
}

const templateSchema = is.code("an application's template", (value) => value instanceof RabbitTemplate);
const messagesSchema = is.list(outboxMessageSchema);
const pageSchema = is.object({ after: is.integer(0), limit: is.integer(1, 10_000) });
const idsSchema = is.list(is.integer(1));

/** Sends a message if, and only if, the database transaction that added it commits. */
export class Outbox<S extends Store> {
  readonly #store: S;
  readonly #template: RabbitTemplate;

  constructor(store: S, template: RabbitTemplate) {
    checkArguments('new Outbox()', [storeSchema, store], [templateSchema, template]);
    this.#store = store;
    this.#template = template;
    store.clock = senders.get(template)!.clock;
  }

  /** The store that holds its tables. */
  get store(): S {
    return this.#store;
  }

  /**
   * Converts, post-processes and checks a message, as `template.convertAndSend()` does. Pass the result to `add()` or
   * `schedule()`. It uses neither the broker nor the database.
   */
  prepare(
    exchange: string | null,
    routingKey: string | null,
    payload: unknown,
    options?: OutboxSendOptions | MessagePostProcessor,
  ): Promise<OutboxMessage>;
  /** Prepares a message for a contract, as `template.publish()` does. */
  prepare<Contract extends MessageContract>(
    contract: Contract,
    payload: InputOf<Contract>,
    options?: OutboxSendOptions | MessagePostProcessor,
  ): Promise<OutboxMessage>;
  prepare(...args: readonly unknown[]): Promise<OutboxMessage> {
    return typeof args[0] === 'object' && args[0] !== null
      ? prepareContract(this.#template, ...(args as [MessageContract, unknown]))
      : prepare(this.#template, ...(args as [string, string, unknown]));
  }

  /** Stores prepared messages in your open transaction. It is synchronous on SQLite. On other databases, await it. */
  add(transaction: TransactionOf<S>, messages: OutboxMessage | readonly OutboxMessage[]): StoreResult<S, void> {
    const list = [messages].flat();
    checkArguments('outbox.add()', [messagesSchema, list]);
    const rows = list.map((message) => message.use());
    return this.#store.within('outbox.add()', transaction, () => this.#store.sql.insert(rows), {
      onlyInserts: true,
    }) as StoreResult<S, void>;
  }

  /**
   * Prepares a message and stores it in your open transaction, like `prepare()` followed by `add()`. Not available on
   * SQLite.
   *
   * @example
   * await outbox.convertAndSend(trx, 'orders', 'order.placed', order);
   */
  convertAndSend(
    transaction: AsyncTransactionOf<S>,
    exchange: string | null,
    routingKey: string | null,
    payload: unknown,
    options?: OutboxSendOptions | MessagePostProcessor,
  ): Promise<SendResult> {
    const prepared = () => prepare(this.#template, exchange, routingKey, payload, options);
    return this.#prepareAndAdd('outbox.convertAndSend()', transaction, prepared);
  }

  /** Like `convertAndSend()`, for a contract. Not available on SQLite. */
  publish<Contract extends MessageContract>(
    transaction: AsyncTransactionOf<S>,
    contract: Contract,
    payload: InputOf<Contract>,
    options?: OutboxSendOptions | MessagePostProcessor,
  ): Promise<SendResult> {
    const prepared = () => prepareContract(this.#template, contract, payload, options);
    return this.#prepareAndAdd('outbox.publish()', transaction, prepared);
  }

  /**
   * Stores a message in your open transaction, and a relay sends it when it is due. `name` has up to 255 bytes. An
   * existing schedule with the same name is replaced. The call is synchronous on SQLite. On other databases, await it.
   *
   * @example
   * await outbox.schedule(trx, `unpaid:${id}`, message, { after: '15m' });
   */
  schedule(
    transaction: TransactionOf<S>,
    name: string,
    message: OutboxMessage,
    time: ScheduleTime,
  ): StoreResult<S, void> {
    return this.#store.answer(() => schedule(this.#store, transaction, name, message, time)) as StoreResult<S, void>;
  }

  /**
   * Deletes a schedule in your open transaction. Returns false if no schedule has that name, for example because it has
   * already fired. It is synchronous on SQLite. On other databases, await it.
   */
  cancel(transaction: TransactionOf<S>, name: string): StoreResult<S, boolean> {
    const { virtualHost } = senders.get(this.#template)!;
    return this.#store.answer(() => cancel(this.#store, transaction, name, virtualHost)) as StoreResult<S, boolean>;
  }

  /** Lists the waiting schedules, starting with the next to fire. */
  scheduled(page: SchedulePage = {}): Promise<ScheduledMessage[]> {
    return scheduled(this.#store, page);
  }

  /** Returns the waiting schedule with this name, or `undefined` if there is none. */
  findSchedule(name: string): Promise<ScheduledMessage | undefined> {
    return findSchedule(this.#store, name);
  }

  /** Starts a relay, which sends committed messages to the broker. Any number of relays may run, in any process. */
  async startRelay(options: RelayOptions = {}): Promise<Relay> {
    checkArguments('outbox.startRelay()', [relaySchema, options]);
    return Relay.start(this.#store, this.#template, options, safeLogger(options.logger));
  }

  /**
   * Returns a plugin that runs a relay. The relay starts and stops with the application, writes to the application's
   * log, and is included in `health()`.
   *
   * @example
   * rabbit.use(outbox.relayPlugin());
   */
  relayPlugin(options: RelayOptions = {}): Plugin {
    checkArguments('outbox.relayPlugin()', [relaySchema, options]);
    return new RelayPlugin(this, this.#store, this.#template, options);
  }

  /** Queries the database for the number of pending and failed messages, and the age of the oldest pending one. */
  stats(): Promise<OutboxStats> {
    return this.#store.run(() => this.#store.sql.backlog());
  }

  /**
   * Lists the messages that are marked as failed, oldest first. `limit` is the page size (default: 100). For the next
   * page, set `after` to the last id of the previous page.
   */
  async failed(page: { readonly after?: number; readonly limit?: number } = {}): Promise<FailedMessage[]> {
    checkArguments('outbox.failed()', [pageSchema, page]);
    return await this.#withErrors('failed', page);
  }

  /** Lists the messages whose last send failed, and which a relay will try again. It is paged like `failed()`. */
  async retrying(page: { readonly after?: number; readonly limit?: number } = {}): Promise<FailedMessage[]> {
    checkArguments('outbox.retrying()', [pageSchema, page]);
    return await this.#withErrors('ready', page);
  }

  async #withErrors(status: 'failed' | 'ready', { after = 0, limit = 100 }): Promise<FailedMessage[]> {
    const rows = await this.#store.run(() => this.#store.sql.withErrors(status, after, limit));
    return rows.map((row) => {
      const { exchange, routingKey, message } = readRow(row);
      return {
        id: row.integer('id'),
        exchange,
        routingKey,
        orderingKey: fromText(row.textOrNull('ordering')),
        message,
        attempts: row.integer('attempts'),
        error: fromText(row.textOrNull('error')) ?? '',
        addedAt: new Date(row.integer('added')),
      };
    });
  }

  /** Queues failed messages again, and resets their attempts. Resolves to the number of messages that were queued. */
  async resend(ids: readonly number[]): Promise<number> {
    checkArguments('outbox.resend()', [idsSchema, ids]);
    return this.#store.inTurn(() => this.#store.claims.resend(ids));
  }

  /**
   * Deletes failed messages, which unblocks later messages with the same ordering key. Resolves to the number of
   * deleted messages.
   */
  async discard(ids: readonly number[]): Promise<number> {
    checkArguments('outbox.discard()', [idsSchema, ids]);
    return this.#store.inTurn(() => this.#store.claims.discard(ids));
  }

  async #prepareAndAdd(
    call: string,
    transaction: unknown,
    prepared: () => Promise<OutboxMessage>,
  ): Promise<SendResult> {
    const store = expectAsync(
      call,
      this.#store,
      'Await outbox.prepare() first, and call outbox.add() in the transaction.',
    );
    // Now, since the connection may have been lent to somebody else by the time that the message is prepared.
    const lease = store.leaseOf(transaction);
    const { messageId, row } = await prepared();
    await store.within(call, transaction, () => store.sql.insert([row]), { lease, onlyInserts: true });
    return { messageId };
  }
}

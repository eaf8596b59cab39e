import { checkArguments, is, safeLogger } from '#internal';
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
import { cancel, schedule, scheduled } from './schedules/schedules.js';
import { expectAsync } from './stores/sql-store.js';
import { type Store, storeSchema } from './stores/store.js';
import type { AsyncTransactionOf, StoreResult, TransactionOf } from './stores/store-types.js';

/** A message that used up its attempts, and was set aside. */
export interface FailedMessage {
  /** Its row, for `resend()` and `discard()`. */
  readonly id: number;
  /** The exchange that it is for. */
  readonly exchange: string;
  /** The key that it is sent with. */
  readonly routingKey: string;
  /** Its `orderingKey`, if it has one. */
  readonly orderingKey: string | null;
  /** The message, as it is stored. */
  readonly message: Message;
  /** How often a relay has tried it. */
  readonly attempts: number;
  /** Why the last attempt failed. */
  readonly error: string;
  /** When it was added to the outbox. */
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
  }

  /** Converts, post-processes and checks, as `convertAndSend` does. It needs neither the broker nor the database. */
  prepare(
    exchange: string | null,
    routingKey: string | null,
    payload: unknown,
    options?: OutboxSendOptions | MessagePostProcessor,
  ): Promise<OutboxMessage>;
  /** The same for a contract, as `publish` does it. */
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

  /** Stores messages in your open transaction. On SQLite it is synchronous; elsewhere, await it. */
  add(transaction: TransactionOf<S>, messages: OutboxMessage | readonly OutboxMessage[]): StoreResult<S, void> {
    const list = [messages].flat();
    checkArguments('outbox.add()', [messagesSchema, list]);
    const rows = list.map((message) => message.use());
    return this.#store.within('outbox.add()', transaction, () => this.#store.sql.insert(rows)) as StoreResult<S, void>;
  }

  /**
   * `prepare()` and `add()` in one. Not for SQLite.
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

  /** The same for a contract. */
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
   * Stores a message under a name of up to 255 bytes, in your open transaction, for a relay to send when it is due. It
   * replaces a schedule of the same name. On SQLite it is synchronous; elsewhere, await it.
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

  /** Removes a schedule in your open transaction. Gives false if there is none, since it has fired, say. */
  cancel(transaction: TransactionOf<S>, name: string): StoreResult<S, boolean> {
    return this.#store.answer(() => cancel(this.#store, transaction, name)) as StoreResult<S, boolean>;
  }

  /** The schedules that are waiting, the next to fire first. */
  scheduled(page: SchedulePage = {}): Promise<ScheduledMessage[]> {
    return scheduled(this.#store, page);
  }

  /** Starts sending what is committed. Any number of relays may run, in any process. */
  async startRelay(options: RelayOptions = {}): Promise<Relay> {
    checkArguments('outbox.startRelay()', [relaySchema, options]);
    return Relay.start(this.#store, this.#template, options, safeLogger(options.logger));
  }

  /**
   * A relay that starts and stops with the application, writes to its log and counts in its health.
   *
   * @example
   * rabbit.use(outbox.relayPlugin());
   */
  relayPlugin(options: RelayOptions = {}): Plugin {
    checkArguments('outbox.relayPlugin()', [relaySchema, options]);
    return new RelayPlugin(this.#store, this.#template, options);
  }

  /** Asks the database what is still to be sent. */
  stats(): Promise<OutboxStats> {
    return this.#store.run(() => this.#store.sql.backlog());
  }

  /** What is set aside, oldest first: `limit` (100) messages, from the id after `after`. */
  async failed(page: { readonly after?: number; readonly limit?: number } = {}): Promise<FailedMessage[]> {
    checkArguments('outbox.failed()', [pageSchema, page]);
    const rows = await this.#store.run(() => this.#store.sql.failed(page.after ?? 0, page.limit ?? 100));
    return rows.map((row) => {
      const { exchange, routingKey, message } = readRow(row);
      return {
        id: Number(row.id),
        exchange,
        routingKey,
        orderingKey: fromText(row.ordering),
        message,
        attempts: Number(row.attempts),
        error: fromText(row.error) ?? '',
        addedAt: new Date(Number(row.added)),
      };
    });
  }

  /** Gives set-aside messages their attempts afresh. Resolves to how many of the ids were set aside. */
  async resend(ids: readonly number[]): Promise<number> {
    checkArguments('outbox.resend()', [idsSchema, ids]);
    return this.#store.inTurn(() => this.#store.sql.resend(ids));
  }

  /** Deletes set-aside messages, which lets those behind them go. Resolves to how many of the ids were set aside. */
  async discard(ids: readonly number[]): Promise<number> {
    checkArguments('outbox.discard()', [idsSchema, ids]);
    return this.#store.inTurn(() => this.#store.sql.discard(ids));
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
    const { messageId, row } = await prepared();
    await store.within(call, transaction, () => store.sql.insert([row]));
    return { messageId };
  }
}

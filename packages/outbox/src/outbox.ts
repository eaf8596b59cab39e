import { checkArguments, is, senders } from '#internal';
import {
  type InputOf,
  type Message,
  type MessageContract,
  type MessagePostProcessor,
  RabbitTemplate,
  type SendResult,
} from 'leveret';
import { fromText, readRow } from './encoding.js';
import { OutboxMessage, type OutboxSendOptions, prepare, prepareContract } from './prepare.js';
import { Relay, type RelayOptions, relaySchema } from './relay.js';
import { type Store, storeSchema } from './store.js';
import type { StoreResult, TransactionOf } from './store-types.js';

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
const messagesSchema = is.list(is.code('what outbox.prepare() resolves to', (value) => value instanceof OutboxMessage));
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

  /** `prepare()` for a contract and `add()` in one. SQLite's transactions cannot wait, so it is not for that store. */
  async publish<Contract extends MessageContract>(
    transaction: TransactionOf<S>,
    contract: Contract,
    payload: InputOf<Contract>,
    options?: OutboxSendOptions | MessagePostProcessor,
  ): Promise<SendResult> {
    const message = await prepareContract(this.#template, contract, payload, options);
    await this.add(transaction, message);
    return { messageId: message.messageId };
  }

  /** Stores messages in your open transaction. Await it on PostgreSQL; on SQLite it is synchronous. */
  add(transaction: TransactionOf<S>, messages: OutboxMessage | readonly OutboxMessage[]): StoreResult<S, void> {
    const list = [messages].flat();
    checkArguments('outbox.add()', [messagesSchema, list]);
    const rows = list.map(({ row }) => row);
    return this.#store.insert(transaction, rows) as StoreResult<S, void>;
  }

  /** Starts sending what is committed. Any number of relays may run, in any process. */
  async startRelay(options: RelayOptions = {}): Promise<Relay> {
    checkArguments('outbox.startRelay()', [relaySchema, options]);
    if (!senders.get(this.#template)!.isInspected) await this.#store.expectCurrent();
    return new Relay(this.#store, this.#template, options);
  }

  /** What is set aside, oldest first: `limit` (100) messages, from the id after `after`. */
  async failed(page: { readonly after?: number; readonly limit?: number } = {}): Promise<FailedMessage[]> {
    checkArguments('outbox.failed()', [pageSchema, page]);
    const rows = await this.#store.run(this.#store.sql.failed(page.after ?? 0, page.limit ?? 100));
    return rows.map((row) => {
      const { exchange, routingKey, message } = readRow(row);
      return {
        id: Number(row.id),
        exchange,
        routingKey,
        orderingKey: fromText(row.ordering_key),
        message,
        attempts: Number(row.attempts),
        error: fromText(row.error) ?? '',
        addedAt: new Date(Number(row.added_at)),
      };
    });
  }

  /** Gives set-aside messages their attempts afresh. Resolves to how many of the ids were set aside. */
  async resend(ids: readonly number[]): Promise<number> {
    checkArguments('outbox.resend()', [idsSchema, ids]);
    return (await this.#store.inTurn([this.#store.sql.resend(ids)])).at(-1)!.length;
  }

  /** Deletes set-aside messages, which lets those behind them go. Resolves to how many of the ids were set aside. */
  async discard(ids: readonly number[]): Promise<number> {
    checkArguments('outbox.discard()', [idsSchema, ids]);
    return (await this.#store.inTurn(this.#store.sql.discard(ids))).at(-1)!.length;
  }
}

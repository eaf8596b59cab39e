import { checkArguments, is, quote, toMillis } from '#internal';
import { ConfigError, type Delivery, type Duration, Message, NonRetryableError } from 'leveret';
import { toText } from './encoding.js';
import { SWEEP } from './sql/statements.js';
import { step } from './sql/work.js';
import { expectAsync } from './stores/sql-store.js';
import { type Store, storeSchema } from './stores/store.js';
import type { OwnTransactionOf, StoreResult, TransactionOf } from './stores/store-types.js';

/** The options of an Inbox. */
export interface InboxOptions<Payload = unknown> {
  /**
   * The name under which message ids are recorded. Listeners that must each process the same message need different
   * names.
   */
  readonly consumer: string;
  /** Returns the key that identifies duplicates: a string of up to 255 bytes. Default: the message id. */
  readonly key?: (payload: Payload, delivery: Delivery) => string;
}

const MAX_KEY_BYTES = 255;

const optionsSchema = is.object<InboxOptions>({ consumer: is.name, key: is.function }, { required: ['consumer'] });
const deliverySchema = is.code(
  "the handler's payload and then its delivery",
  (value) => (value as Partial<Delivery> | undefined)?.message instanceof Message,
);

/** Skips duplicate messages. It records each processed message in the same transaction as the handler's own writes. */
export class Inbox<S extends Store, Payload = unknown> {
  readonly #store: S;
  readonly #consumer: string;
  readonly #key: InboxOptions<Payload>['key'];

  constructor(store: S, options: InboxOptions<Payload>) {
    checkArguments('new Inbox()', [storeSchema, store], [optionsSchema, options]);
    this.#store = store;
    this.#consumer = toText(options.consumer);
    this.#key = options.key;
  }

  /**
   * Records the message in your open transaction, and returns true if the message is new. Call it first in the
   * transaction, and do the work only if it returns true. If another transaction is recording the same message, the
   * call waits for that transaction to end. It is synchronous on SQLite. On other databases, await it.
   */
  record(transaction: TransactionOf<S>, payload: Payload, delivery: Delivery): StoreResult<S, boolean> {
    checkArguments('inbox.record()', [deliverySchema, delivery]);
    const id = toText(this.#keyOf(payload, delivery));
    const isNew = this.#store.within('inbox.record()', transaction, () => this.#store.sql.record(this.#consumer, id));
    return isNew as StoreResult<S, boolean>;
  }

  /**
   * Runs `work` in a transaction that also records the message. Skips `work` if the message is already recorded.
   * Resolves to whether `work` ran. If `work` throws, its writes and the record are rolled back. Not available on
   * SQLite.
   *
   * @example
   * await inbox.once(order, delivery, (trx) => trx('invoices').insert({ orderId: order.id }));
   */
  async once(
    payload: Payload,
    delivery: Delivery,
    work: (transaction: OwnTransactionOf<S>) => unknown,
  ): Promise<boolean> {
    const call = 'inbox.once()';
    checkArguments(call, [deliverySchema, delivery], [is.function, work]);
    const store = expectAsync(call, this.#store, 'Call inbox.record() inside db.transaction().');
    const id = toText(this.#keyOf(payload, delivery));
    const consumer = this.#consumer;
    return store.transact(
      function* (transaction, opening) {
        if (!(opening?.isInserted ?? (yield* store.sql.record(consumer, id)))) return false;
        yield* step(work(transaction as OwnTransactionOf<S>));
        // After an error that the work has caught, the database may have rolled back, and COMMIT would not say so.
        if (opening?.isIntact() || (yield* store.sql.isRecorded(consumer, id))) return true;
        throw new ConfigError(
          `${call}: the transaction was rolled back while the callback ran. Do not catch database errors in the callback.`,
        );
      },
      store.sql.recordOnPostgres(consumer, id),
    );
  }

  /** Deletes this consumer's records that are older than `age`. Resolves to the number of deleted records. */
  async cleanUp(age: Duration): Promise<number> {
    checkArguments('inbox.cleanUp()', [is.duration(0, '36600d'), age]);
    for (let total = 0; ;) {
      const deleted = await this.#store.run(() => this.#store.sql.sweepInbox(this.#consumer, toMillis(age)));
      total += deleted;
      if (deleted < SWEEP) return total;
    }
  }

  #keyOf(payload: Payload, delivery: Delivery): string {
    const key: unknown = this.#key ? this.#key(payload, delivery) : delivery.message.properties.messageId;
    if (typeof key === 'string' && key !== '' && Buffer.byteLength(key) <= MAX_KEY_BYTES) return key;
    const inbox = `The inbox ${quote(this.#consumer)}`;
    throw new NonRetryableError(
      this.#key
        ? `${inbox} got ${typeof key === 'string' ? `a string of ${Buffer.byteLength(key)} bytes` : key === undefined || key === null ? key : `a value of the type ${typeof key}`} from its key function. Return a string of 1 to ${MAX_KEY_BYTES} bytes.`
        : `${inbox} got a message with no id, so it cannot detect duplicates. Set a message id in the sender, or ` +
            'pass a key function to the inbox, such as key: (order) => order.id.',
    );
  }
}

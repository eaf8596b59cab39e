import { checkArguments, is, quote, show, toMillis } from '#internal';
import { ConfigError, type Delivery, type Duration, Message, NonRetryableError } from 'leveret';
import { toText } from './encoding.js';
import { SWEEP } from './sql/statements.js';
import { expectAsync } from './stores/sql-store.js';
import { type Store, storeSchema } from './stores/store.js';
import type { OwnTransactionOf, StoreResult, TransactionOf } from './stores/store-types.js';

/** The options of an Inbox. */
export interface InboxOptions<Payload = unknown> {
  /** Whose memory it is. Listeners that must each act on the same message need different names. */
  readonly consumer: string;
  /** What makes two messages the same, in up to 255 bytes. Default: the message id. */
  readonly key?: (payload: Payload, delivery: Delivery) => string;
}

const MAX_KEY_BYTES = 255;

const optionsSchema = is.object<InboxOptions>({ consumer: is.name, key: is.function }, { required: ['consumer'] });
const deliverySchema = is.code(
  "the handler's payload and then its delivery",
  (value) => (value as Partial<Delivery> | undefined)?.message instanceof Message,
);

/** Remembers which messages have had their effect, in the same transaction as that effect. */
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
   * Call it first in your open transaction, and do the work only if it gives true. While another transaction has the
   * same message, it waits for that one to end. On SQLite it is synchronous; elsewhere, await it.
   */
  record(transaction: TransactionOf<S>, payload: Payload, delivery: Delivery): StoreResult<S, boolean> {
    checkArguments('inbox.record()', [deliverySchema, delivery]);
    const id = toText(this.#keyOf(payload, delivery));
    const isNew = this.#store.within('inbox.record()', transaction, () => this.#store.sql.record(this.#consumer, id));
    return isNew as StoreResult<S, boolean>;
  }

  /**
   * Runs `work` in a transaction that also records the message, unless it is recorded already. Resolves to whether the
   * work ran. If it throws, both are rolled back. Not for SQLite.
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
    return store.begin(async (transaction) => {
      if (!(await store.do(call, transaction, () => store.sql.record(this.#consumer, id)))) return false;
      await work(transaction as OwnTransactionOf<S>);
      // After an error that the work has caught, the database may have rolled back, and COMMIT would not say so.
      if (await store.do(call, transaction, () => store.sql.isRecorded(this.#consumer, id))) return true;
      throw new ConfigError(
        `${call}: the transaction was rolled back while the work ran. Let the database's errors out of the work.`,
      );
    });
  }

  /** Forgets this consumer's ids that are older than `age`, and resolves to how many they were. */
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
        ? `${inbox} got ${show(key)} from its key function. Return a string of 1 to ${MAX_KEY_BYTES} bytes.`
        : `${inbox} got a message with no id, and cannot tell its copies apart. Have the sender set a message id, or ` +
            'give the inbox a key function, such as key: (order) => order.id.',
    );
  }
}

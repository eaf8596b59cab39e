import { checkArguments, is, quote, show, toMillis } from '#internal';
import { type Delivery, type Duration, Message, NonRetryableError } from 'leveret';
import { toText } from './encoding.js';
import { SWEEP } from './statements.js';
import { type Store, storeSchema } from './store.js';
import type { StoreResult, TransactionOf } from './store-types.js';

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
   * same message, it waits for that one to end. Await it on PostgreSQL; on SQLite it is synchronous.
   */
  record(transaction: TransactionOf<S>, payload: Payload, delivery: Delivery): StoreResult<S, boolean> {
    checkArguments('inbox.record()', [deliverySchema, delivery]);
    return this.#store.record(transaction, this.#consumer, toText(this.#keyOf(payload, delivery))) as StoreResult<
      S,
      boolean
    >;
  }

  /** Forgets this consumer's ids that are older than `age`, and resolves to how many they were. */
  async cleanUp(age: Duration): Promise<number> {
    checkArguments('inbox.cleanUp()', [is.duration(0, '36600d'), age]);
    for (let total = 0; ;) {
      const { length } = await this.#store.run(this.#store.sql.sweepInbox(this.#consumer, toMillis(age)));
      total += length;
      if (length < SWEEP) return total;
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

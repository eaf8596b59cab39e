export { Inbox, type InboxOptions } from './inbox.js';
export { type FailedMessage, Outbox } from './outbox.js';
export {
  type PostgresPool,
  type PostgresPoolClient,
  PostgresStore,
  type PostgresStoreOptions,
  type PostgresTransaction,
} from './postgres-store.js';
export type { OutboxMessage, OutboxSendOptions } from './prepare.js';
export type { Relay, RelayOptions } from './relay.js';
export { type SqliteDatabase, type SqliteStatement, SqliteStore } from './sqlite-store.js';
export type { Store, StoreOptions } from './store.js';
export type { StoreResult, TransactionOf } from './store-types.js';

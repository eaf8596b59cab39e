export { Inbox, type InboxOptions } from './inbox.js';
export { type FailedMessage, Outbox } from './outbox.js';
export { PostgresStore, type PostgresStoreOptions, type PostgresTransaction } from './postgres-store.js';
export type { OutboxMessage, OutboxOptions } from './prepare.js';
export type { Relay, RelayOptions } from './relay.js';
export { SqliteStore } from './sqlite-store.js';
export type { StoreOptions } from './store.js';

export { Inbox } from './inbox.js';
export { type FailedMessage, Outbox } from './outbox.js';
export { PostgresStore, type PostgresTransaction } from './postgres-store.js';
export type { OutboxMessage, OutboxSendOptions } from './prepare.js';
export type { Relay, RelayOptions } from './relay.js';
export { SqliteStore } from './sqlite-store.js';

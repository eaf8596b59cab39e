export interface Settings {
  readonly brokerUrl: string;
  readonly databaseUrl: string;
  /** What is left out on purpose, to show that the run can fail. */
  readonly without?: 'outbox' | 'inbox' | 'keys';
}

export const QUEUE = 'orders';
export const queues = [{ name: QUEUE, type: 'quorum' as const }];

/** Every other order has a customer, who is its ordering key. */
export const customerOf = (id: number) => (id % 2 ? `customer ${id % 199}` : undefined);

/** `effects` has no unique key, so that a second effect shows. A `sequence` says which came first. */
export const TABLES = `
  CREATE TABLE orders (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY, customer text, sequence integer);
  CREATE TABLE customers (name text PRIMARY KEY, sequence integer NOT NULL);
  CREATE TABLE effects (order_id bigint NOT NULL, sequence bigint GENERATED ALWAYS AS IDENTITY);
  CREATE TABLE copies (order_id bigint NOT NULL);`;

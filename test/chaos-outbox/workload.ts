export interface Settings {
  readonly brokerUrl: string;
  readonly databaseUrl: string;
  /** What is left out on purpose, to show that the run can fail. */
  readonly without?: 'outbox' | 'inbox';
}

export const QUEUE = 'orders';
export const queues = [{ name: QUEUE, type: 'quorum' as const }];

/** `effects` has no unique key, so that a second effect shows. */
export const TABLES = `
  CREATE TABLE orders (id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY);
  CREATE TABLE effects (order_id bigint NOT NULL);
  CREATE TABLE copies (order_id bigint NOT NULL);`;

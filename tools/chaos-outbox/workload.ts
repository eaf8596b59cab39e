import type { STORES } from '../../test/outbox/open-store.js';

export interface Settings {
  readonly brokerUrl: string;
  readonly databaseUrl: string;
  readonly library: (typeof STORES)[number];
  /** What is left out on purpose, to show that the run can fail. */
  readonly without?: 'outbox' | 'inbox' | 'keys';
}

export const QUEUE = 'orders';
export const queues = [{ name: QUEUE, type: 'quorum' as const }];

const CUSTOMERS = 199;

/** Every other order has a customer, who is its ordering key. */
export const customerOf = (id: number) => (id % 2 ? `customer ${id % CUSTOMERS}` : undefined);

/** `effects` has no unique key, so that a second effect shows. A `sequence` says which came first. */
export function tables(library: Settings['library']): string[] {
  const serial = `bigint ${library === 'mysql2' ? 'AUTO_INCREMENT' : 'GENERATED ALWAYS AS IDENTITY'} PRIMARY KEY`;
  const customers = Array.from({ length: CUSTOMERS }, (_, n) => `('customer ${n}', 0)`);
  return [
    `CREATE TABLE orders (id ${serial}, customer varchar(20), sequence integer)`,
    'CREATE TABLE customers (name varchar(20) PRIMARY KEY, sequence integer NOT NULL)',
    `INSERT INTO customers VALUES ${customers.join(', ')}`,
    `CREATE TABLE effects (order_id bigint NOT NULL, sequence ${serial})`,
    'CREATE TABLE copies (order_id bigint NOT NULL)',
  ];
}

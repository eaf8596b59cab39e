import { ConfigError } from 'leveret';
import { onlyRow, type Row } from './row.js';
import { Sql } from './sql.js';

/**
 * Database work that yields statements and is given their rows. Written this way once, it runs both on drivers that
 * are asynchronous and inside SQLite's transactions, which cannot wait.
 */
export type Work<T> = Generator<Sql, T, Row[]>;

/** Begins the work anew at each call. */
export type Job<T> = () => Work<T>;

/** A part of `store.transaction()`. Run it with `yield*`, which gives its result. */
export type Step<T> = Generator<unknown, T, unknown>;

/**
 * Makes a step of a call that is asynchronous on PostgreSQL and MySQL, and synchronous on SQLite.
 *
 * @example
 * yield* step(outbox.add(trx, message));
 */
export function* step<T>(result: T | PromiseLike<T>): Step<T> {
  const isPromise = typeof (result as Partial<PromiseLike<T>> | null | undefined)?.then === 'function';
  return (isPromise ? yield result : result) as T;
}

/** For a query that selects one row, with the column `count`. */
export function* countOf(query: Sql): Work<number> {
  return onlyRow(yield query).integer('count');
}

export function runSync<T>(steps: Step<T>, execute: (statement: Sql) => Row[]): T {
  let next = steps.next();
  while (!next.done) {
    if (!(next.value instanceof Sql)) {
      Promise.resolve(next.value).catch(() => {});
      throw new ConfigError('A transaction on SQLite is synchronous, and cannot wait for a promise.');
    }
    next = steps.next(execute(next.value));
  }
  return next.value;
}

export async function runAsync<T>(steps: Step<T>, execute: (statement: Sql) => Promise<Row[]>): Promise<T> {
  let next = steps.next();
  while (!next.done) {
    next = await Promise.resolve(next.value instanceof Sql ? execute(next.value) : next.value).then(
      (result) => steps.next(result),
      (error: unknown) => steps.throw(error),
    );
  }
  return next.value;
}

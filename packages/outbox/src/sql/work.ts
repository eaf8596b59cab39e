import type { Row, Sql } from './sql.js';

/**
 * Database work that yields statements and is given their rows. Written this way once, it runs both on drivers that
 * are asynchronous and inside SQLite's transactions, which cannot wait.
 */
export type Work<T> = Generator<Sql, T, Row[]>;

/** Begins the work anew at each call. */
export type Job<T> = () => Work<T>;

export function runSync<T>(work: Work<T>, execute: (statement: Sql) => Row[]): T {
  let step = work.next();
  while (!step.done) step = work.next(execute(step.value));
  return step.value;
}

export async function runAsync<T>(work: Work<T>, execute: (statement: Sql) => Promise<Row[]>): Promise<T> {
  let step = work.next();
  while (!step.done) {
    step = await execute(step.value).then(
      (rows) => work.next(rows),
      (error: unknown) => work.throw(error),
    );
  }
  return step.value;
}

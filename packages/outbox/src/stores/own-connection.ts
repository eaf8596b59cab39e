import { formatDuration } from '#internal';
import { ConfigError, RabbitError } from 'leveret';
import { cut } from '../adapters/driver-connection.js';
import type { Opening, Session } from '../adapters/sql-adapter.js';
import type { Sql, SqlStatement } from '../sql/sql.js';
import { withoutStatement } from './database-errors.js';

export const DATABASE_TIMEOUT = 'DATABASE_TIMEOUT';

/** Holds a call of the database library to a deadline, and clears its error of the statement's values. */
export function inTime<T>(call: PromiseLike<T>, timeout: number, what = 'The database did not answer'): Promise<T> {
  // Not with `settled()`, which would cost each statement several more promises.
  return new Promise((resolve, reject) => {
    const giveUp = () => reject(new RabbitError(DATABASE_TIMEOUT, `${what} within ${formatDuration(timeout)}.`));
    const timer = setTimeout(giveUp, timeout);
    Promise.resolve(call).then(
      (value) => (clearTimeout(timer), resolve(value)),
      (error: unknown) => (clearTimeout(timer), reject(withoutStatement(error) as Error)),
    );
  });
}

/** A connection that the store has taken for work of its own. Every call on it has a deadline. */
export class OwnConnection<Transaction> {
  readonly #session: Session<Transaction>;
  readonly #timeout: number;
  #isBroken = false;
  #timedOut: Error | undefined;

  private constructor(session: Session<Transaction>, timeout: number) {
    this.#session = session;
    this.#timeout = timeout;
  }

  /** If a call has failed, the connection is closed instead of given back, whatever state it is in. */
  static async use<Transaction, T>(
    borrow: () => Promise<Session<Transaction>>,
    timeout: number,
    work: (connection: OwnConnection<Transaction>) => Promise<T>,
  ): Promise<T> {
    const borrowing = borrow();
    const session = await inTime(borrowing, timeout, 'The pool did not lend a connection').catch((error: unknown) => {
      borrowing.then((late) => late.release(false), ignore);
      throw error;
    });
    const connection = new OwnConnection(session, timeout);
    try {
      return await work(connection);
    } finally {
      session.release(connection.#isBroken);
    }
  }

  /** The driver's own connection, if the adapter has it. */
  get driver(): object | undefined {
    return this.#session.connection;
  }

  query(statement: SqlStatement, transaction?: Transaction): Promise<readonly unknown[]> {
    return this.#call(() => this.#session.query(statement, transaction));
  }

  /**
   * The outcome of `work` decides, and not the library's promise: knex resolves that as soon as the work rolls back. `work`
   * itself has no deadline, since it may be the user's.
   */
  async transaction<T>(work: (transaction: Transaction, opening?: Opening) => Promise<T>, insert?: Sql): Promise<T> {
    let whole!: Promise<T>;
    const begin = () =>
      new Promise<{ readonly result: Promise<T> }>((resolve, reject) => {
        let hasBegun = false;
        whole = this.#session.transaction((transaction, opening) => {
          hasBegun = true;
          const result = this.#timedOut ? Promise.reject(this.#timedOut) : (async () => work(transaction, opening))();
          resolve({ result });
          return result;
        }, insert);
        whole.then(
          () => hasBegun || reject(new ConfigError("The adapter's transaction() did not call its callback.")),
          reject,
        );
      });
    const { result } = await this.#call(begin);
    const value = await result.catch(async (error: unknown) => {
      const rolledBack = () =>
        whole.catch((rejection: unknown) => (rejection === error ? undefined : Promise.reject(rejection as Error)));
      await this.#call(rolledBack).catch(ignore);
      throw error;
    });
    await this.#call(() => whole);
    return value;
  }

  async #call<T>(call: () => PromiseLike<T>): Promise<T> {
    if (this.#timedOut) throw this.#timedOut;
    try {
      return await inTime(call(), this.#timeout);
    } catch (error) {
      this.#isBroken = true;
      if (isTimeout(error)) {
        this.#timedOut = error;
        cut(this.#session.connection);
      }
      throw error;
    }
  }
}

export function isTimeout(error: unknown): error is RabbitError {
  return error instanceof RabbitError && error.code === DATABASE_TIMEOUT;
}

function ignore(): void {}

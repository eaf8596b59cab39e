/** A `pg` client after `BEGIN`, or any other object that runs SQL with `$1` parameters in your transaction. */
export interface PostgresTransaction {
  /** Runs one statement. */
  query(text: string, values: unknown[]): PromiseLike<{ readonly rows: readonly unknown[] }>;
}

/** The part of `pg`'s PoolClient that Leveret uses. */
export interface PostgresPoolClient {
  /** Runs SQL. */
  query(text: string, values?: unknown[]): Promise<{ rows: Record<string, unknown>[] }>;
  /** Subscribes to an event. */
  on(event: 'error' | 'notification', listener: (detail: unknown) => void): unknown;
  /** Unsubscribes from an event. */
  off(event: 'error' | 'notification', listener: (detail: unknown) => void): unknown;
  /** Returns the client to its pool. If `destroy` is true, closes the client instead. */
  release(destroy?: boolean): void;
}

/** The part of `pg`'s Pool that Leveret uses. */
export interface PostgresPool {
  /** The number of clients in the pool. Leveret uses this property to tell a pool from a client. */
  readonly totalCount: number;
  /** The number of clients that are not checked out. */
  readonly idleCount?: number;
  /** The number of callers that wait for a client. */
  readonly waitingCount?: number;
  /** The pool's settings. */
  readonly options?: { readonly max?: number };
  /** Checks a client out of the pool. */
  connect(): Promise<PostgresPoolClient>;
}

/** A `pg` client after `BEGIN`, or anything else that runs SQL with `$1` parameters in your transaction. */
export interface PostgresTransaction {
  /** Runs one statement. */
  query(text: string, values: unknown[]): PromiseLike<{ readonly rows: readonly unknown[] }>;
}

/** The part of `pg`'s PoolClient that is used. */
export interface PostgresPoolClient {
  /** Runs SQL. */
  query(text: string, values?: unknown[]): Promise<{ rows: Record<string, unknown>[] }>;
  /** Subscribes to an event. */
  on(event: 'error' | 'notification', listener: (detail: unknown) => void): unknown;
  /** Ends a subscription. */
  off(event: 'error', listener: (detail: unknown) => void): unknown;
  /** Returns the client to its pool, or with `destroy` closes it. */
  release(destroy?: boolean): void;
}

/** The part of `pg`'s Pool that is used. */
export interface PostgresPool {
  /** How many clients it has. By this, a pool is told from a client. */
  readonly totalCount: number;
  /** Its settings. */
  readonly options?: { readonly max?: number };
  /** Takes a client out of the pool. */
  connect(): Promise<PostgresPoolClient>;
}

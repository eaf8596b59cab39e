/** The part of TypeORM's QueryRunner that is used. */
export interface QueryRunner {
  readonly isTransactionActive: boolean;
  readonly isReleased: boolean;
  query(text: string, values: unknown[], isStructured: true): Promise<{ records?: unknown[] }>;
  /** Resolves to the driver's connection. */
  connect(): Promise<unknown>;
  release(): Promise<void>;
}

interface TypeormObject extends Partial<QueryRunner> {
  readonly queryRunner?: QueryRunner;
  readonly manager?: TypeormObject;
}

/** A DataSource, an EntityManager, a Repository or a QueryRunner. Each has a `query()`. */
export function isTypeormObject(given: unknown): boolean {
  const { manager = given } = given as { manager?: unknown };
  return (manager as Record<string, unknown> | null)?.['@instanceof'] === Symbol.for('EntityManager');
}

/** Undefined for a DataSource or its own manager, which take a new connection for each query. */
export function runnerOf(given: unknown): QueryRunner | undefined {
  const object = given as TypeormObject | null | undefined;
  return object?.queryRunner ?? object?.manager?.queryRunner;
}

export function isTypeormTransaction(given: unknown): boolean {
  const runner = runnerOf(given);
  return runner?.isTransactionActive === true && !runner.isReleased;
}

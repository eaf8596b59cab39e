import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type * as Outboxes from 'leveret/outbox';
import { mysqlDatabase, postgresDatabase, sqliteDatabase } from '../../../test/outbox/databases.js';
import { startMysql } from '../../../test/outbox/start-mysql.js';
import { startPostgres } from '../../../test/outbox/start-postgres.js';
import type { OutboxScenario } from './scenario.js';

/** One process's way to the database. */
export interface Client {
  newStore(options?: object): Outboxes.SqlStore<unknown>;
  transaction<T>(work: (transaction: unknown) => Promise<T>): Promise<T>;
  execute(transaction: unknown, text: string): unknown;
  close(): Promise<void>;
}

/** One walk's database, reached without a proxy. */
export interface Database {
  readonly url: string;
  readonly handle: unknown;
  transaction(work: (transaction: unknown) => unknown): Promise<unknown>;
  exec(text: string): Promise<unknown>;
  rows(text: string): Promise<Record<string, unknown>[]>;
  close(): Promise<void>;
}

export type Server = Awaited<ReturnType<typeof startPostgres>>;

// By a name that the compiler does not follow, since the file has no types.
const LIBRARIES: string = '../../../test/outbox/libraries.js';

export async function openClient(
  { library, database: kind }: OutboxScenario,
  database: Database,
  options: { url: string; leveret: typeof Outboxes; max: number },
): Promise<Client> {
  if (kind !== 'SQLite') {
    const { openLibrary } = (await import(LIBRARIES)) as { openLibrary: (...args: unknown[]) => Promise<Client> };
    return openLibrary(library, options.url, options);
  }
  return {
    newStore: () => new options.leveret.SqliteStore(database.handle as Outboxes.SqliteDatabase) as never,
    transaction: (work) => database.transaction(work) as ReturnType<typeof work>,
    execute: (_, text) => (database.handle as Outboxes.SqliteDatabase).exec(text),
    close: async () => {},
  };
}

/** Lends each walk a server to itself, so that no walk meets another's restart. */
export class DatabaseHost {
  readonly #idle = { PostgreSQL: [] as Server[], MySQL: [] as Server[] };

  constructor() {
    execFileSync(process.execPath, ['scripts/generate-prisma.mjs'], {
      cwd: fileURLToPath(new URL('../../..', import.meta.url)),
    });
  }

  async during<T>(
    kind: OutboxScenario['database'],
    walk: (database: Database, server?: Server) => Promise<T>,
  ): Promise<T> {
    if (kind === 'SQLite') return walk(await sqliteDatabase());
    const server = this.#idle[kind].pop() ?? (await (kind === 'MySQL' ? startMysql() : startPostgres()));
    try {
      return await walk(await (kind === 'MySQL' ? mysqlDatabase(server.url) : postgresDatabase(server.url)), server);
    } finally {
      this.#idle[kind].push(server);
    }
  }

  async stop(): Promise<void> {
    await Promise.all(Object.values(this.#idle).flatMap((servers) => servers.map((server) => server.stop())));
  }
}

import { ConfigError } from 'leveret';
import type { Row } from './row.js';
import { raw, sql } from './sql.js';
import { columnType, type TableDefinition } from './table-definition.js';
import type { Work } from './work.js';

/**
 * A released process refuses any other version, and runs beside a new one during a deploy. So whatever is new is an
 * Addition, which a released process does not notice.
 */
export const VERSION = 1;

/** The names as they stand in a statement, with their schema. */
export interface Tables {
  readonly prefix: string;
  readonly schema: string | undefined;
  readonly outbox: string;
  readonly inbox: string;
  readonly schedule: string;
  readonly version: string;
}

/** Something that tables of the current version may lack. Its statements do no harm if they are run again. */
export interface Addition {
  readonly name: string;
  readonly statements: readonly string[];
  /** Set if the statements of `create` make this addition unnecessary. */
  readonly isPartOfCreate?: true;
  isThere(): Work<boolean>;
  /** Whether it is left to the owner of the tables, since it would block writers for long. */
  isTooCostly?(): Work<boolean>;
}

/** How one database gets its tables. */
export interface Schema {
  /** Whether it can create tables in a transaction. */
  readonly isTransactional: boolean;
  create(tables: Tables): string[];
  additions(tables: Tables): Addition[];
  /** Waits until no other process is migrating. */
  lock?(): Work<void>;
  /** Comes before an addition, which must not hold up the application's own statements for long. */
  limitBlocking?(): Work<void>;
  /** `suffix` follows the prefix. */
  hasTable(tables: Tables, suffix: string): Work<boolean>;
  /** Creates the schema of the tables, if that is missing. */
  createSchema?(name: string): Work<void>;
  /** The statements for a table of `store.defineTable()`. */
  createTable(tables: Tables, suffix: string, definition: TableDefinition): string[];
  /** Whether `hasTable` also misses a table that the database user may not use. */
  readonly hidesForbiddenTables?: true;
}

export function tablesOf(prefix = 'leveret', schema?: string): Tables {
  const named = (suffix: string) => tableName({ prefix, schema }, suffix);
  return {
    prefix,
    schema,
    outbox: named('outbox'),
    inbox: named('inbox'),
    schedule: named('schedule'),
    version: named('version'),
  };
}

export function tableName({ prefix, schema }: Pick<Tables, 'prefix' | 'schema'>, suffix: string): string {
  return `${schema === undefined ? '' : `"${schema}".`}${prefix}_${suffix}`;
}

/** 0 if there are no tables. */
export function* readVersion(schema: Schema, tables: Tables): Work<number> {
  if (!(yield* schema.hasTable(tables, 'version'))) return 0;
  const rows = yield sql`SELECT version FROM ${raw(tables.version)}`;
  // Without transactional DDL the row is written last, so a missing row means that a migration is running or was
  // interrupted.
  return rows.length === 0 && !schema.isTransactional ? 0 : versionIn(rows, tables);
}

/** Reads the rows of the version table. */
export function versionIn(rows: readonly Row[], tables: Tables): number {
  if (rows.length === 1) return expectKnown(rows[0]!.integer('version'), tables);
  const { version } = tables;
  throw new ConfigError(
    `${version} has ${rows.length} rows. Expected one row, with the schema version. If this version of Leveret ` +
      `created the tables, run: DELETE FROM ${version}; INSERT INTO ${version} VALUES (${VERSION});`,
  );
}

export function expectKnown(version: number, tables: Tables): number {
  if (version <= VERSION) return version;
  throw new ConfigError(
    `${tables.version} has schema version ${version}, but this version of Leveret supports only up to ${VERSION}. Upgrade Leveret.`,
  );
}

/** The tables on a database that has partial indexes, given its types for a serial key and for bytes. */
export function createWithPartialIndexes(
  { prefix, outbox, inbox, version }: Tables,
  serial: string,
  bytes: string,
): string[] {
  return [
    `CREATE TABLE ${version} (version integer NOT NULL PRIMARY KEY)`,
    `CREATE TABLE ${outbox} (
  id ${serial},
  status text NOT NULL,
  message_id text NOT NULL,
  exchange text NOT NULL,
  routing_key text NOT NULL,
  ordering_key text,
  properties text NOT NULL,
  added_at bigint NOT NULL,
  due_at bigint NOT NULL,
  claim text,
  attempts integer NOT NULL DEFAULT 0,
  error text,
  body ${bytes} NOT NULL
)`,
    `CREATE INDEX ${prefix}_outbox_new ON ${outbox} (id) WHERE status = 'new'`,
    `CREATE INDEX ${prefix}_outbox_ready ON ${outbox} (due_at, id) WHERE status = 'ready'`,
    headsIndex(prefix, outbox),
    `CREATE INDEX ${prefix}_outbox_blocked ON ${outbox} (ordering_key, id) WHERE status = 'blocked'`,
    `CREATE INDEX ${prefix}_outbox_failed ON ${outbox} (id) WHERE status = 'failed'`,
    `CREATE INDEX ${prefix}_outbox_sent ON ${outbox} (due_at) WHERE status = 'sent'`,
    `CREATE TABLE ${inbox} (
  consumer text NOT NULL,
  message_id text NOT NULL,
  added_at bigint NOT NULL,
  PRIMARY KEY (consumer, message_id)
)`,
    `CREATE INDEX ${prefix}_inbox_age ON ${inbox} (consumer, added_at)`,
    `INSERT INTO ${version} VALUES (${VERSION})`,
  ];
}

/** The table of schedules on such a database. */
export function scheduleTable(tables: Tables, bytes: string, schema: Pick<Schema, 'hasTable'>): Addition {
  const { prefix, schedule } = tables;
  return {
    name: schedule,
    isThere: () => schema.hasTable(tables, 'schedule'),
    statements: [
      `CREATE TABLE IF NOT EXISTS ${schedule} (
  name text NOT NULL PRIMARY KEY,
  due_at bigint NOT NULL,
  cron text,
  time_zone text,
  missed_at bigint,
  error text,
  message_id text NOT NULL,
  exchange text NOT NULL,
  routing_key text NOT NULL,
  ordering_key text,
  properties text NOT NULL,
  body ${bytes} NOT NULL
)`,
      `CREATE INDEX IF NOT EXISTS ${prefix}_schedule_due ON ${schedule} (due_at, name)`,
      `CREATE INDEX IF NOT EXISTS ${prefix}_schedule_missed ON ${schedule} (missed_at) WHERE missed_at IS NOT NULL`,
    ],
  };
}

export function headsIndex(prefix: string, outbox: string): string {
  return `CREATE INDEX IF NOT EXISTS ${prefix}_outbox_head_ids ON ${outbox} (ordering_key, id) WHERE status IN ('ready', 'failed') AND ordering_key IS NOT NULL`;
}

/** A table of `store.defineTable()` on such a database. */
export function createTableWith({
  text,
  bytes,
  nullsFirst,
}: Record<'text' | 'bytes' | 'nullsFirst', string>): Schema['createTable'] {
  const types = { key: text, text, integer: 'bigint', bytes };
  const quoted = (names: readonly string[]) => names.map((name) => `"${name}"`).join(', ');
  return (tables, suffix, { columns, primaryKey, indexes = {} }) => {
    const name = tableName(tables, suffix);
    const sorted = (column: string) => `"${column}"${columns[column]!.endsWith('?') ? nullsFirst : ''}`;
    const lines = Object.entries(columns).map(([column, type]) => `"${column}" ${columnType(type, types)}`);
    return [
      `CREATE TABLE IF NOT EXISTS ${name} (${lines.join(', ')}, PRIMARY KEY (${quoted(primaryKey)}))`,
      ...Object.entries(indexes).map(
        ([index, names]) =>
          // No table's name has a hyphen.
          `CREATE INDEX IF NOT EXISTS "${tables.prefix}_${suffix}-${index}" ON ${name} (${names.map(sorted).join(', ')})`,
      ),
    ];
  };
}

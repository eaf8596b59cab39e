import { randomBytes, randomInt } from 'node:crypto';
import { type Dialect, insertInto, type Selection } from './dialect.js';
import { onlyRow, type Row } from './row.js';
import { type Schema, tableName, VERSION, versionIn } from './schema.js';
import { list, raw, type Sql, sql, Write } from './sql.js';
import { columnType } from './table-definition.js';
import { countOf, type Work } from './work.js';

/** 255 bytes, of which each may be escaped as six. Binary, so that no collation makes two names the same. */
const NAME = 'varbinary(1530)';
const ASCII = 'CHARACTER SET ascii COLLATE ascii_bin';
/** Older row formats allow only shorter keys. */
const ENGINE = 'ENGINE = InnoDB ROW_FORMAT = DYNAMIC';
/** There are no partial indexes, so each begins with the status. InnoDB ends each with the id. */
const INDEXES: Readonly<Record<string, string>> = {
  new: 'by_status',
  failed: 'by_status',
  ready: 'by_due',
  sent: 'by_due',
  heads: 'by_key',
  blocked: 'by_key',
  age: 'by_age',
  due: 'by_due',
};
/** The time of a UNION grows with the square of the number of its queries. */
const MAX_UNION = 25;
/** Not UNIX_TIMESTAMP(NOW()), which is wrong for an hour a year in a time zone with daylight saving time. */
const now = sql`(TIMESTAMPDIFF(MICROSECOND, '1970-01-01', UTC_TIMESTAMP(3)) DIV 1000)`;

const schema: Schema = {
  isTransactional: false,
  create: ({ outbox, inbox, version }) => [
    `CREATE TABLE IF NOT EXISTS ${version} (version integer NOT NULL PRIMARY KEY) ${ENGINE}`,
    `CREATE TABLE IF NOT EXISTS ${outbox} (
  id bigint NOT NULL AUTO_INCREMENT PRIMARY KEY,
  status varchar(8) ${ASCII} NOT NULL,
  message_id ${NAME} NOT NULL,
  exchange ${NAME} NOT NULL,
  routing_key ${NAME} NOT NULL,
  ordering_key ${NAME},
  properties longblob NOT NULL,
  added_at bigint NOT NULL,
  due_at bigint NOT NULL,
  claim varchar(36) ${ASCII},
  attempts integer NOT NULL DEFAULT 0,
  error blob,
  body longblob NOT NULL,
  INDEX by_status (status),
  INDEX by_due (status, due_at),
  INDEX by_key (status, ordering_key)
) ${ENGINE}`,
    `CREATE TABLE IF NOT EXISTS ${inbox} (
  consumer ${NAME} NOT NULL,
  message_id ${NAME} NOT NULL,
  added_at bigint NOT NULL,
  token binary(8) NOT NULL,
  PRIMARY KEY (consumer, message_id),
  INDEX by_age (consumer, added_at)
) ${ENGINE}`,
    `INSERT IGNORE INTO ${version} VALUES (${VERSION})`,
  ],
  hidesForbiddenTables: true,
  additions: (tables) => [
    {
      name: tables.schedule,
      isThere: () => schema.hasTable(tables, 'schedule'),
      statements: [
        `CREATE TABLE IF NOT EXISTS ${tables.schedule} (
  name ${NAME} NOT NULL PRIMARY KEY,
  due_at bigint NOT NULL,
  cron varbinary(255),
  time_zone varbinary(255),
  missed_at bigint,
  error blob,
  message_id ${NAME} NOT NULL,
  exchange ${NAME} NOT NULL,
  routing_key ${NAME} NOT NULL,
  ordering_key ${NAME},
  properties longblob NOT NULL,
  body longblob NOT NULL,
  INDEX by_due (due_at),
  INDEX by_missed (missed_at)
) ${ENGINE}`,
      ],
    },
  ],
  *hasTable(tables, suffix) {
    const found = sql`SELECT count(*) AS count FROM information_schema.tables
      WHERE table_schema = DATABASE() AND table_name = CONVERT(${tableName(tables, suffix)} USING utf8mb4)`;
    return (yield* countOf(found)) > 0;
  },
  createTable(tables, suffix, { columns, primaryKey, indexes = {} }) {
    const types = { key: 'varbinary(255)', text: 'longblob', integer: 'bigint', bytes: 'longblob' };
    const quoted = (names: readonly string[]) => names.map((name) => `\`${name}\``).join(', ');
    const lines = [
      ...Object.entries(columns).map(([column, type]) => `\`${column}\` ${columnType(type, types)}`),
      `PRIMARY KEY (${quoted(primaryKey)})`,
      ...Object.entries(indexes).map(([index, names]) => `INDEX by_${index} (${quoted(names)})`),
    ];
    return [`CREATE TABLE IF NOT EXISTS ${tableName(tables, suffix)} (${lines.join(', ')}) ${ENGINE}`];
  },
};

const hex = (column: Sql) => sql`HEX(${column})`;

function* change(statement: Sql): Work<number> {
  yield new Write(statement);
  return yield* countOf(sql`SELECT ROW_COUNT() AS count`);
}

/**
 * A change locks every row that it reads, and under REPEATABLE READ the gaps between them, where writers insert. So the
 * rows are selected first, which locks nothing, and then changed by their primary key.
 */
function* resolve({ table, key, query, scope, isText }: Selection): Work<{ count: number; rows: Sql; where: Sql }> {
  const found = yield sql`SELECT ${isText ? hex(key) : key} AS chosen FROM (${query}) AS selection`;
  const keys = found.filter((row) => !row.isNull('chosen'));
  const values = list(keys.map((row) => (isText ? row.bytes('chosen') : row.integer('chosen'))));
  const where = sql`WHERE ${scope ?? sql`TRUE`} AND ${key} IN (${values})`;
  return { count: keys.length, rows: sql`${table} FORCE INDEX (PRIMARY)`, where };
}

const oneOf = (values: readonly unknown[]) => sql`IN (${list(values.length > 0 ? values : [null])})`;

export const MYSQL: Dialect = {
  schema,
  now,
  rowsPerInsert: 1000,
  // Text is stored as bytes, which a typeCast may decode in any way.
  hasHexText: true,
  text: hex,
  bytes: hex,
  cast: {
    text: (value) => sql`CAST(${value} AS BINARY)`,
    bytes: (value) => sql`CAST(${value} AS BINARY)`,
    integer: (value) => sql`${value}`,
  },
  quote: (name) => raw(`\`${name}\``),
  forUpdate: sql`FOR UPDATE`,
  bind(value, values) {
    // Some drivers send a number as a double, which LIMIT refuses.
    if (typeof value === 'number' || value === null) return String(value);
    // Bytes depend neither on the connection's character set nor on how its SQL mode reads a backslash.
    values.push(typeof value === 'string' ? Buffer.from(value) : value);
    return '?';
  },
  byIndex: (table, index) => raw(`${table} FORCE INDEX (${index ? INDEXES[index]! : 'PRIMARY'})`),
  skipLocked: sql`FOR UPDATE SKIP LOCKED`,
  oneOf,
  oneOfTexts: oneOf,
  onConflict: () => sql`ON DUPLICATE KEY UPDATE`,
  incoming: (column) => raw(`VALUES(${column})`),
  /** With `status IN (…)`, MySQL would use only the first column of the index, and read every head for each row. */
  headOfOldest(table) {
    const find = (status: Sql) =>
      sql`(SELECT 1 FROM ${table} WHERE status = ${status} AND ordering_key = oldest.ordering_key LIMIT 1)`;
    return sql`coalesce(${find(sql`'ready'`)}, ${find(sql`'failed'`)})`;
  },
  /** MariaDB and early versions of MySQL 8 have no LATERAL. Most keys have no blocked rows, so one scan is tried first. */
  *firstOfKeys({ blocked, columns, keys, count }) {
    const first = (some: readonly string[], limit: number) =>
      sql`(SELECT ${columns} FROM ${blocked} AND ordering_key ${oneOf(some)} ORDER BY status, ordering_key, id LIMIT ${limit})`;
    if (keys.length > count) {
      const all = yield first(keys, count + 1);
      if (all.length <= count) return all;
    }
    const rows: Row[] = [];
    for (let from = 0; from < keys.length; from += MAX_UNION) {
      const queries = keys.slice(from, from + MAX_UNION).map((key) => first([key], count));
      for (const row of yield list(queries, ' UNION ALL ')) rows.push(row);
    }
    return rows;
  },

  change,
  *delete(selection) {
    const { count, rows, where } = yield* resolve(selection);
    if (count > 0) yield sql`DELETE ${selection.table} FROM ${rows} ${where}`;
    return count;
  },

  deleteByKey: (table, where) => sql`DELETE ${raw(table)} FROM ${raw(table)} FORCE INDEX (PRIMARY) WHERE ${where}`,

  /** The read locks, so it waits for whoever is changing the row, and sees past the transaction's snapshot. */
  *deleteSchedule(table, name, isOwn) {
    const isThere =
      (yield* countOf(sql`SELECT count(*) AS count FROM ${table} WHERE name = ${name} AND ${isOwn} FOR UPDATE`)) > 0;
    if (isThere) yield new Write(sql`DELETE FROM ${table} WHERE name = ${name}`);
    return isThere;
  },
  /** INSERT IGNORE would share the lock on a duplicate, and two transactions that go on to change it would deadlock. */
  *insertIfNew(table, row) {
    const [column, token] = [raw(Object.keys(row)[0]!), randomInt(2 ** 47)];
    // ROW_COUNT() is the same for both outcomes, so a duplicate leaves a token.
    yield new Write(
      sql`INSERT ${insertInto(table, row)} ON DUPLICATE KEY UPDATE ${column} = IF(LAST_INSERT_ID(${token}), ${column}, ${column})`,
    );
    return (yield* countOf(sql`SELECT CAST(LAST_INSERT_ID() = ${token} AS SIGNED) AS count`)) === 0;
  },
  /** A statement of the user's may come between the two, so the row itself says whose it is, and not ROW_COUNT(). */
  *record(table, key, addedAt) {
    const token = randomBytes(8);
    yield new Write(sql`INSERT IGNORE ${insertInto(table, { ...key, token, added_at: addedAt })}`);
    const where = sql`(${list(Object.keys(key).map(raw))}) = (${list(Object.values(key))})`;
    // The lock sees past the snapshot, so a duplicate is one whose record has been read.
    return onlyRow(yield sql`SELECT ${hex(sql`token`)} AS token FROM ${table} WHERE ${where} LOCK IN SHARE MODE`)
      .bytes('token')
      .equals(token);
  },
  *commitsByItself() {
    return (yield* countOf(sql`SELECT @@autocommit + 0 AS count`)) > 0;
  },
  /** Under REPEATABLE READ the snapshot is taken by the first plain read, which is after the lock. */
  *inTurn(tables, job) {
    // The time limit frees the lock of a process that froze or lost its connection. If a library has refused to restore
    // the limit, as Prisma does after its own timeout, the next turn on that connection restores it.
    yield sql`SET @leveret_wait_timeout = coalesce(@leveret_wait_timeout, @@SESSION.wait_timeout), SESSION wait_timeout = 10`;
    try {
      versionIn(yield sql`SELECT version FROM ${raw(tables.version)} FOR UPDATE`, tables);
      return yield* job();
    } finally {
      yield sql`SET SESSION wait_timeout = CAST(@leveret_wait_timeout AS UNSIGNED), @leveret_wait_timeout = NULL`;
    }
  },
};

import { type Dialect, withReturning } from './dialect.js';
import { createTableWith, createWithPartialIndexes, scheduleTable, type Schema, tableName } from './schema.js';
import { raw, type Sql, sql } from './sql.js';
import { countOf, type Work } from './work.js';

// The store's own transactions begin by taking the database's one write lock, so nothing here needs another.

const schema: Schema = {
  isTransactional: true,
  // Without AUTOINCREMENT, the id of a deleted row is used again.
  create: (tables) => createWithPartialIndexes(tables, 'integer PRIMARY KEY AUTOINCREMENT', 'blob'),
  additions: (tables) => [scheduleTable(tables, 'blob', schema)],
  *hasTable(tables, suffix) {
    return (
      (yield* countOf(sql`SELECT count(*) AS count FROM sqlite_schema WHERE name = ${tableName(tables, suffix)}`)) > 0
    );
  },
  createTable: createTableWith({ text: 'text', bytes: 'blob', nullsFirst: '' }),
};

const oneOf = (values: readonly unknown[]) => sql`IN (SELECT value FROM json_each(${JSON.stringify(values)}))`;

function* change(statement: Sql): Work<number> {
  yield statement;
  return yield* countOf(sql`SELECT changes() AS count`);
}

export const SQLITE: Dialect = {
  ...withReturning(sql`CAST(unixepoch('subsec') * 1000 AS integer)`, (query) => sql`IN (${query})`, change),
  schema,
  bytes: (column) => sql`CASE WHEN ${column} IS NOT NULL THEN hex(${column}) END`,
  cast: { text: (value) => sql`${value}`, bytes: (value) => sql`${value}`, integer: (value) => sql`${value}` },
  quote: (name) => raw(`"${name}"`),
  forUpdate: sql``,
  headOfOldest: (table) =>
    sql`SELECT 1 FROM ${table} WHERE status IN ('ready', 'failed') AND ordering_key = oldest.ordering_key LIMIT 1`,
  *firstOfKeys({ table, blocked, columns, keys, count }) {
    const first = sql`SELECT id FROM ${blocked} AND ordering_key = wanted.value ORDER BY id LIMIT ${count}`;
    return yield sql`SELECT ${columns} FROM (SELECT value FROM json_each(${JSON.stringify(keys)})) AS wanted
      CROSS JOIN ${table} WHERE id IN (${first})`;
  },
  *deleteSchedule(table, name, isOwn) {
    return (yield* change(sql`DELETE FROM ${table} WHERE name = ${name} AND ${isOwn}`)) > 0;
  },
  // So that there is one statement to prepare.
  rowsPerInsert: 1,
  skipLocked: sql``,
  oneOf,
  oneOfTexts: oneOf,
  inTurn: (_tables, job) => job(),
};

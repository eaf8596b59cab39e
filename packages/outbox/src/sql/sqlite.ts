import { type Dialect, withReturning } from './dialect.js';
import { createWithPartialIndexes, scheduleTable, type Schema } from './schema.js';
import { sql } from './sql.js';

// The store's own transactions begin by taking the database's one write lock, so nothing here needs another.

const schema: Schema = {
  isTransactional: true,
  // Without AUTOINCREMENT, the id of a deleted row is used again.
  create: (tables) => createWithPartialIndexes(tables, 'integer PRIMARY KEY AUTOINCREMENT', 'blob'),
  additions: (tables) => [scheduleTable(tables, 'blob', schema)],
  *hasTable(name) {
    return (yield sql`SELECT 1 FROM sqlite_schema WHERE name = ${name}`).length > 0;
  },
};

const oneOf = (values: readonly unknown[]) => sql`IN (SELECT value FROM json_each(${JSON.stringify(values)}))`;

export const SQLITE: Dialect = {
  ...withReturning(sql`CAST(unixepoch('subsec') * 1000 AS integer)`, (query) => sql`IN (${query})`),
  schema,
  // So that there is one statement to prepare.
  rowsPerInsert: 1,
  skipLocked: sql``,
  oneOf,
  oneOfTexts: oneOf,
  inTurn: (_tables, job) => job(),
};

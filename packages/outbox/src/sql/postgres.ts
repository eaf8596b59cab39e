import { type Dialect, withReturning } from './dialect.js';
import { createWithPartialIndexes, scheduleTable, type Schema } from './schema.js';
import { raw, type Sql, sql } from './sql.js';

// No statement has a column of the type void, which Prisma cannot read: hence `IS NULL` after such a function.

/** "LVRT": the first half of each advisory lock's key. */
const LOCKS = raw(String(0x4c565254));
/** What comes after a lock must see what its last holder has committed. */
const READ_COMMITTED = sql`SET TRANSACTION ISOLATION LEVEL READ COMMITTED`;
// A queue's statistics are always stale, and would lead the planner to read the whole backlog. The time limit frees the
// lock of a process that froze or lost its connection.
const TURN_SETTINGS = sql`set_config('idle_in_transaction_session_timeout', '10s', true) AS idle,
  set_config('enable_seqscan', 'off', true) AS seqscan, set_config('enable_bitmapscan', 'off', true) AS bitmap,
  set_config('jit', 'off', true) AS jit`;

/** Makes the database fetch the rows by their key rather than join. */
const among = (query: Sql) => sql`= ANY (ARRAY(${query}))`;

/** As text first, since some drivers encode a string again for a parameter of the type json. */
export const numbersIn = (numbers: readonly (number | string)[]): Sql =>
  sql`SELECT value::bigint AS number FROM json_array_elements_text(${JSON.stringify(numbers)}::text::json)`;

const schema: Schema = {
  isTransactional: true,
  create: (tables) => createWithPartialIndexes(tables, 'bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY', 'bytea'),
  additions: (tables) => [
    scheduleTable(tables, 'bytea', schema),
    {
      // Leveret 0.1 made this table with no primary key. A publication of all tables forbids changes to such a one.
      name: 'replica identity',
      isPartOfCreate: true,
      statements: [`ALTER TABLE ${tables.version} REPLICA IDENTITY FULL`],
      *isThere() {
        const safe = yield sql`SELECT 1 AS one FROM pg_class WHERE oid = ${tables.version}::text::regclass
          AND (relreplident = 'f' OR EXISTS (SELECT FROM pg_index WHERE indrelid = pg_class.oid AND indisprimary))`;
        return safe.length > 0;
      },
    },
  ],
  *lock() {
    yield READ_COMMITTED;
    yield sql`SELECT pg_advisory_xact_lock(${LOCKS}, 0) IS NULL AS locked`;
  },
  *limitWaiting() {
    yield sql`SET LOCAL lock_timeout = '2s'`;
  },
  *hasTable(name) {
    // Not to_regclass(), whose cache may not yet know of a table made while this transaction waited for its lock.
    const visible = yield sql`SELECT 1 AS one FROM pg_tables
      WHERE tablename = ${name} AND schemaname = ANY (current_schemas(false))`;
    return visible.length > 0;
  },
};

export const POSTGRES: Dialect = {
  ...withReturning(sql`(extract(epoch FROM statement_timestamp()) * 1000)::bigint`, among),
  schema,
  // A statement takes 65,535 parameters at most, and through Prisma half of that.
  rowsPerInsert: 1000,
  skipLocked: sql`FOR UPDATE SKIP LOCKED`,
  oneOf: (numbers) => among(numbersIn(numbers)),
  oneOfTexts: (texts) => among(sql`SELECT json_array_elements_text(${JSON.stringify(texts)}::text::json)`),
  *inTurn({ outbox }, job) {
    yield READ_COMMITTED;
    yield sql`SELECT ${TURN_SETTINGS}, pg_advisory_xact_lock(${LOCKS}, '${raw(outbox)}'::regclass::int) IS NULL AS locked`;
    return yield* job();
  },
};

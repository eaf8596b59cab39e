import { type Dialect, insertInto, withReturning } from './dialect.js';
import type { Floor } from './floor.js';
import { onlyRow } from './row.js';
import {
  createTableWith,
  createWithPartialIndexes,
  headsIndex,
  scheduleTable,
  type Schema,
  tableName,
} from './schema.js';
import { raw, type Sql, sql, Write } from './sql.js';
import { countOf } from './work.js';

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

/** Reading this much takes well under a second. */
const MAX_BYTES_TO_INDEX = 64 * 1024 * 1024;

/** Makes the database fetch the rows by their key rather than join. */
const among = (query: Sql) => sql`= ANY (ARRAY(${query}))`;

/** As text first, since some drivers encode a string again for a parameter of the type json. */
const textsIn = (values: readonly unknown[]) => sql`json_array_elements_text(${JSON.stringify(values)}::text::json)`;

export const numbersIn = (numbers: readonly (number | string)[]): Sql =>
  sql`SELECT value::bigint AS number FROM ${textsIn(numbers)}`;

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
        const safe = sql`SELECT count(*) AS count FROM pg_class WHERE oid = ${tables.version}::text::regclass
          AND (relreplident = 'f' OR EXISTS (SELECT FROM pg_index WHERE indrelid = pg_class.oid AND indisprimary))`;
        return (yield* countOf(safe)) > 0;
      },
    },
    {
      // Up to Leveret 0.2 this index had no id, so a scan could not start at the floor. Those releases can use the new one.
      name: 'index of heads',
      isPartOfCreate: true,
      // The stronger lock comes first: raising a lock would deadlock with a running relay.
      statements: [
        `DROP INDEX IF EXISTS ${tableName(tables, 'outbox_heads')}`,
        headsIndex(tables.prefix, tables.outbox),
      ],
      isThere: () => schema.hasTable(tables, 'outbox_head_ids'),
      *isTooCostly() {
        return (
          (yield* countOf(sql`SELECT pg_relation_size(${tables.outbox}::text::regclass) AS count`)) > MAX_BYTES_TO_INDEX
        );
      },
    },
  ],
  *lock() {
    yield READ_COMMITTED;
    yield sql`SELECT pg_advisory_xact_lock(${LOCKS}, 0) IS NULL AS locked`;
  },
  *limitBlocking() {
    yield sql`SET LOCAL lock_timeout = '2s'`;
    yield sql`SET LOCAL statement_timeout = '5s'`;
  },
  *hasTable({ prefix, schema: name }, suffix) {
    const schemas = name === undefined ? sql`current_schemas(false)` : sql`ARRAY[${name}::text]`;
    // Not to_regclass(), whose cache may not yet know of a table made while this transaction waited for its lock.
    const visible = sql`SELECT count(*) AS count FROM pg_class JOIN pg_namespace ON pg_namespace.oid = relnamespace
      WHERE relname = ${`${prefix}_${suffix}`} AND nspname = ANY (${schemas})`;
    return (yield* countOf(visible)) > 0;
  },
  *createSchema(name) {
    // IF NOT EXISTS would need the permission to create one, also when it is there.
    if ((yield* countOf(sql`SELECT count(*) AS count FROM pg_namespace WHERE nspname = ${name}`)) === 0)
      yield raw(`CREATE SCHEMA "${name}"`);
  },
  // Text is compared by its bytes and null comes first, as on the other databases.
  createTable: createTableWith({ text: 'text COLLATE "C"', bytes: 'bytea', nullsFirst: ' NULLS FIRST' }),
};

/** Every write in a transaction of the user's has this form, which the adapter for pg relies on. */
export function summarized(statement: Sql, columns: Sql, returning = sql`1`): Write {
  return new Write(
    sql`WITH changed AS (${statement} RETURNING ${returning}) SELECT count(*) AS count${columns} FROM changed`,
  );
}

const change = (statement: Sql) => countOf(summarized(statement, sql``));

/** The rows of one key from the floor on. With `=` and `id >=`, PostgreSQL may walk the primary key instead of the index. */
const ofKey = (key: Sql, { id }: Floor) =>
  sql`(ordering_key, id) >= (${key}, ${id}) AND ordering_key <= ${key} ORDER BY ordering_key, id`;

export const POSTGRES: Dialect = {
  ...withReturning(sql`(extract(epoch FROM statement_timestamp()) * 1000)::bigint`, among, change),
  schema,
  bytes: (column) => sql`encode(${column}, 'hex')`,
  cast: {
    text: (value) => sql`${value}::text`,
    bytes: (value) => sql`${value}::bytea`,
    integer: (value) => sql`${value}::bigint`,
  },
  quote: (name) => raw(`"${name}"`),
  forUpdate: sql`FOR UPDATE`,
  nullsFirst: sql`NULLS FIRST`,
  headOfOldest: (table, floor) =>
    sql`SELECT 1 FROM ${table} WHERE status IN ('ready', 'failed') AND ordering_key IS NOT NULL AND ${ofKey(sql`oldest.ordering_key`, floor)} LIMIT 1`,
  *firstOfKeys({ blocked, columns, keys, count, floor }) {
    return yield sql`SELECT ${columns} FROM ${textsIn(keys)} AS wanted, LATERAL
      (SELECT id, due_at, ordering_key FROM ${blocked} AND ${ofKey(sql`wanted.value`, floor)} LIMIT ${count}) AS found`;
  },
  /**
   * A DELETE misses a row that its snapshot lacks, such as one that another transaction is adding or replacing. An upsert
   * waits for that row and locks it, or fails if the isolation level hides it. Where there is none, it adds a placeholder.
   */
  *deleteSchedule(table, name, isOwn) {
    const remove = sql`DELETE FROM ${table} WHERE name = ${name} AND ${isOwn}`;
    if ((yield* change(sql`${remove} AND message_id <> ''`)) > 0) return true;
    const placeholder = {
      name,
      due_at: Number.MAX_SAFE_INTEGER,
      message_id: '',
      exchange: '',
      routing_key: '',
      properties: '',
      body: Buffer.alloc(0),
    };
    yield* change(
      sql`INSERT ${insertInto(table, placeholder)} ON CONFLICT (name) DO UPDATE SET error = ${table}.error`,
    );
    const real = sql`, count(*) FILTER (WHERE message_id <> '') AS schedules`;
    return onlyRow(yield summarized(remove, real, sql`message_id`)).integer('schedules') > 0;
  },
  *limitWaiting(millis) {
    yield raw(`SET LOCAL lock_timeout = ${Math.ceil(millis)}`);
  },
  *writersOf(table) {
    const row = onlyRow(
      yield sql`SELECT coalesce(string_agg(virtualtransaction, ' '), '') AS ids, count(*) FILTER (WHERE pid IS NULL) AS prepared
      FROM pg_locks WHERE relation = ${table}::text::regclass AND mode = 'RowExclusiveLock' AND pid IS DISTINCT FROM pg_backend_pid()
      AND database = (SELECT oid FROM pg_database WHERE datname = current_database())`,
    );
    return { ids: row.text('ids').split(' ').filter(Boolean), hasPrepared: row.integer('prepared') > 0 };
  },
  // A statement takes 65,535 parameters at most, and through Prisma half of that.
  rowsPerInsert: 1000,
  skipLocked: sql`FOR UPDATE SKIP LOCKED`,
  oneOf: (numbers) => among(numbersIn(numbers)),
  oneOfTexts: (texts) => among(sql`SELECT value FROM ${textsIn(texts)}`),
  *inTurn({ outbox }, job) {
    yield READ_COMMITTED;
    yield sql`SELECT ${TURN_SETTINGS}, pg_advisory_xact_lock(${LOCKS}, '${raw(outbox)}'::regclass::int) IS NULL AS locked`;
    return yield* job();
  },
};

import { messageOf } from '#internal';
import { ConfigError } from 'leveret';
import { virtualHostOf } from '../encoding.js';
import type { Dialect } from './dialect.js';
import { isFor } from './outbox-table.js';
import { onlyRow, type Row } from './row.js';
import type { Tables } from './schema.js';
import { list, raw, type Sql, sql, WakingSql } from './sql.js';
import { BATCH_BYTES } from './batch-plan.js';
import { messageColumns, type StoredMessage } from './statements.js';
import { countOf, type Work } from './work.js';

export interface StoredSchedule extends StoredMessage {
  readonly name: string;
  readonly dueAt: number;
  readonly cron: string | null;
  readonly timeZone: string | null;
}

/**
 * The SQL of schedules.
 *
 * `due_at` is when a relay next reads a row. For a row that could not be read, that is its next attempt, and
 * `missed_at` keeps the time at which it was due.
 */
export class ScheduleStatements {
  /** The error that `migrate()` got when it tried to create the table. */
  whyMissing: unknown;
  readonly #tables: Tables;
  readonly #name: string;
  readonly #columns: Sql;
  readonly #table: Sql;
  readonly #byDue: Sql;
  readonly #byName: Sql;
  readonly #dialect: Dialect;
  #isThere = false;

  constructor(tables: Tables, dialect: Dialect) {
    const { schedule } = (this.#tables = tables);
    const { text } = dialect;
    this.#columns = sql`${text(sql`name`)} AS label, due_at AS due, ${text(sql`cron`)} AS cron, ${text(sql`time_zone`)} AS zone,
      ${text(sql`error`)} AS error, ${messageColumns(dialect)}`;

    this.#name = schedule;
    this.#table = raw(schedule);
    this.#byDue = dialect.byIndex(schedule, 'due');
    this.#byName = dialect.byIndex(schedule);
    this.#dialect = dialect;
  }

  *hasTable(): Work<boolean> {
    return (this.#isThere ||= yield* this.#dialect.schema.hasTable(this.#tables, 'schedule'));
  }

  /** Asks first, since on PostgreSQL a statement that fails ends the user's whole transaction. */
  *expectTable(call: string): Work<void> {
    if (yield* this.hasTable()) return;
    const cause = this.whyMissing;
    const advice = cause
      ? `store.migrate() could not create it: ${messageOf(cause)}. Run`
      : 'Call store.migrate(), or run';
    throw new ConfigError(
      `${call}: the table ${this.#name} does not exist. ${advice} store.migrationSql(1) as a user who may create tables.`,
      { cause },
    );
  }

  *now(): Work<number> {
    return onlyRow(yield sql`SELECT ${this.#dialect.now} AS now`).integer('now');
  }

  /** With the same cron and time zone as before, the next firing stays. The row of another virtual host stays as it is. */
  *upsert(schedule: StoredSchedule, virtualHost: string | undefined): Work<void> {
    const dialect = this.#dialect;
    const table = this.#table;
    const replaced = {
      cron: schedule.cron,
      time_zone: schedule.timeZone,
      message_id: schedule.messageId,
      exchange: schedule.exchange,
      routing_key: schedule.routingKey,
      ordering_key: schedule.orderingKey,
      properties: schedule.properties,
      body: schedule.body,
    };
    const columns = Object.keys(replaced);
    // due_at comes first, since on MySQL an assignment sees those before it.
    const changes = Object.entries({
      due_at: sql`CASE WHEN ${table}.cron = ${dialect.incoming('cron')} AND ${table}.time_zone = ${dialect.incoming('time_zone')}
        THEN coalesce(${table}.missed_at, ${table}.due_at) ELSE ${dialect.incoming('due_at')} END`,
      missed_at: sql`NULL`,
      error: sql`NULL`,
      ...Object.fromEntries(columns.map((column) => [column, dialect.incoming(column)])),
    });
    // MySQL's upsert has no WHERE.
    const assignments = changes.map(
      ([column, value]) =>
        sql`${raw(column)} = CASE WHEN ${this.#isOwn(virtualHost)} THEN ${value} ELSE ${table}.${raw(column)} END`,
    );
    yield new WakingSql(sql`INSERT INTO ${table} (name, due_at, ${list(columns.map(raw))})
      VALUES (${list([schedule.name, schedule.dueAt, ...Object.values(replaced)])}) ${dialect.onConflict('name')}
      ${list(assignments)}`);
  }

  /** The row of another virtual host stays. */
  cancel(name: string, virtualHost: string | undefined): Work<boolean> {
    return this.#dialect.deleteSchedule(this.#table, name, this.#isOwn(virtualHost));
  }

  /** The virtual host of this schedule, if that is another. The read locks, so that it sees past the transaction's snapshot. */
  *otherOwner(name: string, virtualHost: string | undefined): Work<string | undefined> {
    const { text, forUpdate } = this.#dialect;
    const [row] = yield sql`SELECT ${text(sql`properties`)} AS properties FROM ${this.#byName}
      WHERE name = ${name} AND NOT ${this.#isOwn(virtualHost)} ${forUpdate}`;
    return row && virtualHostOf(row.text('properties'));
  }

  *page(limit: number, after: { dueAt: number; name: string } | undefined): Work<Row[]> {
    const later = after
      ? sql`AND due_at >= ${after.dueAt} AND (due_at > ${after.dueAt} OR name > ${after.name})`
      : sql``;
    // A cancel() that was not awaited can leave its placeholder behind, which is never due.
    return yield sql`SELECT ${this.#columns} FROM ${this.#byDue} WHERE message_id <> '' ${later} ORDER BY due_at, name LIMIT ${limit}`;
  }

  *find(name: string): Work<Row[]> {
    return yield sql`SELECT ${this.#columns} FROM ${this.#byName} WHERE name = ${name} AND message_id <> ''`;
  }

  /** Milliseconds, or less than 1 if one is due. Undefined if there is no table, but an error if it may not be used. */
  *untilNext(): Work<number | undefined> {
    const isListed = yield* this.hasTable();
    if (!isListed && !this.#dialect.schema.hidesForbiddenTables) return undefined;
    try {
      const row = onlyRow(yield sql`SELECT min(due_at) - ${this.#dialect.now} AS wait FROM ${this.#table}`);
      return row.isNull('wait') ? Infinity : row.integer('wait');
    } catch (error) {
      if (isListed || !messageOf(error).includes("doesn't exist")) throw error;
      return undefined;
    }
  }

  *overdue(): Work<number> {
    if (!(yield* this.hasTable())) return 0;
    const { now } = this.#dialect;
    return yield* countOf(sql`SELECT (SELECT count(*) FROM ${this.#byDue} WHERE due_at <= ${now})
      + (SELECT count(*) FROM ${this.#table} WHERE missed_at IS NOT NULL AND due_at > ${now}) AS count`);
  }

  /**
   * Locks due rows, after the first `skip`. `seen` also counts those that are left out, since a transaction of the
   * user's has them. They are found first and locked by their key, so that MySQL locks no gaps where writers insert.
   */
  *lockDue(limit: number, skip: number): Work<{ seen: number; rows: Row[] }> {
    const { now, skipLocked, text } = this.#dialect;
    const due =
      yield sql`SELECT ${text(sql`name`)} AS label, length(body) AS size FROM ${this.#byDue} WHERE due_at <= ${now}
      ORDER BY due_at, name LIMIT ${limit} OFFSET ${skip}`;
    let bytes = 0;
    const names = due.filter((row) => (bytes += row.integer('size')) - row.integer('size') < BATCH_BYTES).map(nameOf);
    if (names.length === 0) return { seen: 0, rows: [] };
    const rows = yield sql`SELECT ${this.#columns}, ${now} AS now FROM ${this.#byName}
      WHERE name ${this.#dialect.oneOfTexts(names)} ${skipLocked}`;
    // One may have been moved since it was found. The order is for those that share an ordering key.
    const stillDue = rows.filter((row) => row.integer('due') <= row.integer('now'));
    return { seen: names.length, rows: stillDue.sort((a, b) => a.integer('due') - b.integer('due')) };
  }

  *remove(rows: readonly Row[]): Work<void> {
    if (rows.length > 0) yield this.#dialect.deleteByKey(this.#name, this.#among(rows));
  }

  *moveTo(dueAt: number, rows: readonly Row[]): Work<void> {
    yield sql`UPDATE ${this.#byName} SET due_at = ${dueAt}, missed_at = NULL, error = NULL WHERE ${this.#among(rows)}`;
  }

  *postpone(row: Row, wait: number, error: string): Work<void> {
    yield sql`UPDATE ${this.#byName} SET missed_at = coalesce(missed_at, due_at), due_at = ${this.#dialect.now} + ${wait},
      error = ${error} WHERE ${this.#among([row])}`;
  }

  /** An application that names no broker works for any virtual host. */
  #isOwn(virtualHost: string | undefined): Sql {
    return virtualHost === undefined ? sql`(1 = 1)` : isFor(virtualHost, sql`${this.#table}.properties`);
  }

  #among(rows: readonly Row[]): Sql {
    return sql`name ${this.#dialect.oneOfTexts(rows.map(nameOf))}`;
  }
}

/** As it is stored. */
function nameOf(row: Row): string {
  return row.text('label');
}

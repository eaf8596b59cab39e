import { messageOf } from '#internal';
import { ConfigError } from 'leveret';
import type { Dialect } from './dialect.js';
import type { Tables } from './schema.js';
import { list, raw, type Row, type Sql, sql, WakingSql } from './sql.js';
import { BATCH_BYTES, MESSAGE, type StoredMessage } from './statements.js';
import type { Work } from './work.js';

export interface StoredSchedule extends StoredMessage {
  readonly name: string;
  readonly dueAt: number;
  readonly cron: string | null;
  readonly timeZone: string | null;
}

const SCHEDULE = sql`name, due_at AS due, cron, time_zone AS zone, missed_at AS missed, error, ${MESSAGE}`;

/**
 * The SQL of schedules.
 *
 * `due_at` is when a relay next reads a row. For a row that could not be read, that is its next attempt, and
 * `missed_at` keeps the time at which it was due.
 */
export class ScheduleStatements {
  /** The error that `migrate()` got when it tried to create the table. */
  whyMissing: unknown;
  readonly #name: string;
  readonly #table: Sql;
  readonly #byDue: Sql;
  readonly #byName: Sql;
  readonly #dialect: Dialect;
  #isThere = false;

  constructor({ schedule }: Tables, dialect: Dialect) {
    this.#name = schedule;
    this.#table = raw(schedule);
    this.#byDue = dialect.byIndex(schedule, 'due');
    this.#byName = dialect.byIndex(schedule);
    this.#dialect = dialect;
  }

  *hasTable(): Work<boolean> {
    return (this.#isThere ||= yield* this.#dialect.schema.hasTable(this.#name));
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
    return Number((yield sql`SELECT ${this.#dialect.now} AS now`)[0]!.now);
  }

  /** With the same cron and time zone as before, the next firing stays. */
  *upsert(schedule: StoredSchedule): Work<void> {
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
    yield new WakingSql(sql`INSERT INTO ${table} (name, due_at, ${list(columns.map(raw))})
      VALUES (${list([schedule.name, schedule.dueAt, ...Object.values(replaced)])}) ${dialect.onConflict('name')}
      due_at = CASE WHEN ${table}.cron = ${dialect.incoming('cron')} AND ${table}.time_zone = ${dialect.incoming('time_zone')}
        THEN coalesce(${table}.missed_at, ${table}.due_at) ELSE ${dialect.incoming('due_at')} END,
      missed_at = NULL, error = NULL, ${list(columns.map((column) => sql`${raw(column)} = ${dialect.incoming(column)}`))}`);
  }

  cancel(name: string): Work<boolean> {
    return this.#dialect.deleteOne(this.#table, sql`name = ${name}`);
  }

  *page(limit: number, after: { dueAt: number; name: string } | undefined): Work<Row[]> {
    const later = after
      ? sql`WHERE due_at >= ${after.dueAt} AND (due_at > ${after.dueAt} OR name > ${after.name})`
      : sql``;
    return yield sql`SELECT ${SCHEDULE} FROM ${this.#byDue} ${later} ORDER BY due_at, name LIMIT ${limit}`;
  }

  /** Milliseconds, or less than 1 if one is due. */
  *untilNext(): Work<number> {
    const [row] = yield sql`SELECT min(due_at) - ${this.#dialect.now} AS wait FROM ${this.#table}`;
    return row!.wait === null ? Infinity : Number(row!.wait);
  }

  *overdue(): Work<number> {
    if (!(yield* this.hasTable())) return 0;
    const { now } = this.#dialect;
    const [row] = yield sql`SELECT (SELECT count(*) FROM ${this.#byDue} WHERE due_at <= ${now})
      + (SELECT count(*) FROM ${this.#table} WHERE missed_at IS NOT NULL AND due_at > ${now}) AS total`;
    return Number(row!.total);
  }

  /**
   * Locks due rows, after the first `skip`. `seen` also counts those that are left out, since a transaction of the
   * user's has them. They are found first and locked by their key, so that MySQL locks no gaps where writers insert.
   */
  *lockDue(limit: number, skip: number): Work<{ seen: number; rows: Row[] }> {
    const { now, skipLocked } = this.#dialect;
    const due = yield sql`SELECT name, length(body) AS size FROM ${this.#byDue} WHERE due_at <= ${now}
      ORDER BY due_at, name LIMIT ${limit} OFFSET ${skip}`;
    let bytes = 0;
    const names = due.filter(({ size }) => (bytes += Number(size)) - Number(size) < BATCH_BYTES).map(nameOf);
    if (names.length === 0) return { seen: 0, rows: [] };
    const rows = yield sql`SELECT ${SCHEDULE}, ${now} AS now FROM ${this.#byName}
      WHERE name ${this.#dialect.oneOfTexts(names)} ${skipLocked}`;
    // One may have been moved since it was found. The order is for those that share an ordering key.
    const stillDue = rows.filter((row) => Number(row.due) <= Number(row.now));
    return { seen: names.length, rows: stillDue.sort((a, b) => Number(a.due) - Number(b.due)) };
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

  #among(rows: readonly Row[]): Sql {
    return sql`name ${this.#dialect.oneOfTexts(rows.map(nameOf))}`;
  }
}

/** As it is stored. */
function nameOf(row: Row): string {
  return String(row.name);
}

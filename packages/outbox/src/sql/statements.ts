import type { OutboxStats } from 'leveret';
import { detailsStartFor, virtualHostOf } from '../encoding.js';
import { BATCH_BYTES } from './batch-plan.js';
import { type Dialect, insertUnlessThere } from './dialect.js';
import { FloorFinder } from './floor.js';
import { isFor, OutboxTable, type Scope, startsWith } from './outbox-table.js';
import { onlyRow, type Row } from './row.js';
import type { Tables } from './schema.js';
import { list, raw, type Sql, sql, WakingSql } from './sql.js';
import { countOf, type Work } from './work.js';

/** The values of a message's columns, as `toText` and `writeDetails` return them. */
export interface StoredMessage {
  readonly messageId: string;
  readonly exchange: string;
  readonly routingKey: string;
  readonly orderingKey: string | null;
  readonly properties: string;
  readonly body: Buffer;
}

/** How many rows one statement deletes, so that it holds no lock for long. */
export const SWEEP = 1000;
/** Each name is one word, since a library may be set up to turn a result's names into camel case. */
export function messageColumns({ text, bytes }: Dialect): Sql {
  return sql`${text(sql`message_id`)} AS message, ${text(sql`exchange`)} AS exchange, ${text(sql`routing_key`)} AS routing,
    ${text(sql`ordering_key`)} AS ordering, ${text(sql`properties`)} AS properties, ${bytes(sql`body`)} AS body`;
}

/** The SQL of the outbox and the inbox, apart from `Claims`. */
export class Statements {
  readonly #tables: Tables;
  readonly #outbox: Sql;
  readonly #table: OutboxTable;
  readonly #message: Sql;
  readonly #dialect: Dialect;

  constructor(tables: Tables, dialect: Dialect) {
    this.#tables = tables;
    this.#outbox = raw(tables.outbox);
    this.#table = new OutboxTable(tables.outbox, dialect);
    this.#message = messageColumns(dialect);
    this.#dialect = dialect;
  }

  *insert(messages: readonly StoredMessage[]): Work<void> {
    const { now, rowsPerInsert } = this.#dialect;
    const columns = sql`status, message_id, exchange, routing_key, ordering_key, properties, body, added_at, due_at`;
    let [rows, bytes]: [Sql[], number] = [[], 0];
    for (const [index, { messageId, exchange, routingKey, orderingKey, properties, body }] of messages.entries()) {
      const status = orderingKey === null ? 'ready' : 'new';
      rows.push(sql`(${list([status, messageId, exchange, routingKey, orderingKey, properties, body, now, now])})`);
      bytes += properties.length + body.length;
      if (rows.length < rowsPerInsert && bytes < BATCH_BYTES && index < messages.length - 1) continue;
      yield new WakingSql(sql`INSERT INTO ${this.#outbox} (${columns}) VALUES ${list(rows)}`);
      [rows, bytes] = [[], 0];
    }
  }

  /** Whether a turn would find something to admit or to claim. It takes no lock. */
  *hasWork(scope: Scope): Work<boolean> {
    const due = sql`SELECT id FROM ${this.#table.ready(scope)} AND due_at <= ${this.#dialect.now} ORDER BY due_at, id LIMIT 1`;
    const row = onlyRow(yield sql`SELECT (SELECT min(id) FROM ${this.#table.new(scope)}) AS unseen, (${due}) AS due`);
    return !row.isNull('unseen') || !row.isNull('due');
  }

  /** Milliseconds until the next row is due, such as for another attempt. */
  *untilDue(scope: Scope): Work<number> {
    const row = onlyRow(yield sql`SELECT min(due_at) - ${this.#dialect.now} AS wait FROM ${this.#table.ready(scope)}`);
    return row.isNull('wait') ? Infinity : row.integer('wait');
  }

  /** The virtual host of a row that has been due for this long, if no relay has worked for that host meanwhile. */
  *strandedFor({ floor, virtualHost }: Scope, millis: number): Work<string | undefined> {
    const { now, text } = this.#dialect;
    const [row] = yield sql`SELECT ${text(sql`properties`)} AS properties FROM ${this.#table.with('ready')}
      AND due_at >= ${floor.dueAt} AND due_at <= ${now} - ${millis} AND NOT ${isFor(virtualHost)} ORDER BY due_at, id LIMIT 1`;
    if (!row) return undefined;
    const other = virtualHostOf(row.text('properties'));
    // Its relay may only be behind, or have lost its broker.
    const recent = sql`due_at > ${now} - ${millis} AND ${startsWith(detailsStartFor(other))}`;
    const tried = sql`SELECT id FROM ${this.#table.with('ready')} AND ${recent} AND (claim IS NOT NULL OR error IS NOT NULL) LIMIT 1`;
    const signs = onlyRow(
      yield sql`SELECT (${tried}) AS tried, (SELECT id FROM ${this.#table.with('sent')} AND ${recent} LIMIT 1) AS sent`,
    );
    return signs.isNull('tried') && signs.isNull('sent') ? other : undefined;
  }

  /** The id of a failed row of this virtual host that later rows of its ordering key wait for. */
  *blocker({ floor, virtualHost }: Scope): Work<number | undefined> {
    const failed = sql`SELECT id, ordering_key FROM ${this.#table.with('failed')} AND id >= ${floor.id} AND ${isFor(virtualHost)}`;
    const waiting = sql`SELECT 1 FROM ${this.#table.with('blocked')} AND ordering_key = head.ordering_key`;
    const row = onlyRow(yield sql`SELECT min(id) AS id FROM (${failed}) AS head WHERE EXISTS (${waiting})`);
    return row.isNull('id') ? undefined : row.integer('id');
  }

  /** Nothing if the database needs no floor. */
  floorFinder(): FloorFinder | undefined {
    const dialect = this.#dialect;
    const { outbox } = this.#tables;
    return dialect.writersOf && new FloorFinder(outbox, dialect.now, () => dialect.writersOf!(outbox));
  }

  *withErrors(status: 'failed' | 'ready', after: number, limit: number): Work<Row[]> {
    return yield sql`SELECT id, ${this.#message}, attempts, ${this.#dialect.text(sql`error`)} AS error, added_at AS added FROM ${this.#table.with(status)}
      ${status === 'ready' ? sql`AND error IS NOT NULL` : sql``} AND id > ${after} ORDER BY id LIMIT ${limit}`;
  }

  /** By status, so that each part has an index that leaves out the sent rows. */
  *backlog(): Work<OutboxStats> {
    const pending = ['new', 'blocked', 'ready']
      .map((status) => sql`SELECT added_at FROM ${this.#table.with(status)}`)
      .reduce((all, each) => sql`${all} UNION ALL ${each}`);
    const row = onlyRow(
      yield sql`SELECT count(*) AS pending, ${this.#dialect.now} - min(added_at) AS age,
      (SELECT count(*) FROM ${this.#table.with('failed')}) AS failed FROM (${pending}) AS unsent`,
    );
    const oldestAge = row.isNull('age') ? null : Math.max(0, row.integer('age'));
    return { pending: row.integer('pending'), failed: row.integer('failed'), oldestAge };
  }

  /** Rows older than `maxAge` are known to be deleted, though PostgreSQL may still have their index entries. */
  sweepSent(age: number, maxAge: number): Work<number> {
    const { now } = this.#dialect;
    const old = sql`SELECT id FROM ${this.#table.with('sent')} AND due_at <= ${now} - ${Math.ceil(age)} AND due_at >= ${now} - ${Math.ceil(maxAge)}`;
    return this.#dialect.delete({
      table: this.#outbox,
      key: sql`id`,
      query: sql`${old} ORDER BY due_at LIMIT ${SWEEP}`,
    });
  }

  record(consumer: string, id: string): Work<boolean> {
    return this.#dialect.record(raw(this.#tables.inbox), { consumer, message_id: id }, this.#dialect.now);
  }

  /** The INSERT of `record` alone, for a driver that counts the rows itself. */
  recordOnPostgres(consumer: string, id: string): Sql {
    return insertUnlessThere(raw(this.#tables.inbox), { consumer, message_id: id, added_at: this.#dialect.now });
  }

  *isRecorded(consumer: string, id: string): Work<boolean> {
    const inbox = raw(this.#tables.inbox);
    return (
      (yield* countOf(
        sql`SELECT count(*) AS count FROM ${inbox} WHERE consumer = ${consumer} AND message_id = ${id}`,
      )) > 0
    );
  }

  sweepInbox(consumer: string, age: number): Work<number> {
    const { inbox } = this.#tables;
    const scope = sql`consumer = ${consumer}`;
    const query = sql`SELECT message_id FROM ${this.#dialect.byIndex(inbox, 'age')} WHERE ${scope}
      AND added_at <= ${this.#dialect.now} - ${Math.ceil(age)} ORDER BY added_at LIMIT ${SWEEP}`;
    return this.#dialect.delete({ table: raw(inbox), key: sql`message_id`, query, scope, isText: true });
  }
}

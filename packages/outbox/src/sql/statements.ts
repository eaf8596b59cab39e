import type { OutboxStats } from 'leveret';
import { detailsStartFor, virtualHostOf } from '../encoding.js';
import type { Dialect, Selection } from './dialect.js';
import { type Floor, FloorFinder, NO_FLOOR } from './floor.js';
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

/** What becomes of claimed rows that were not sent. */
export interface Setback {
  /** The delay before the next attempt. `undefined` marks the rows as failed. */
  readonly wait: number | undefined;
  readonly usesAttempt: boolean;
  readonly error: string;
}

/** What became of the rows of one claim. */
export interface Marks {
  readonly claim: string;
  readonly sent: readonly Row[];
  readonly unsent: readonly { readonly ids: readonly number[]; readonly setback: Setback }[];
}

/** How many rows one statement deletes, so that it holds no lock for long. */
export const SWEEP = 1000;
/** A batch ends early once its bodies reach this, to leave room in the template's buffer. So does an INSERT. */
export const BATCH_BYTES = 8 * 1024 * 1024;
/** Each name is one word, since a library may be set up to turn a result's names into camel case. */
export function messageColumns({ text, bytes }: Dialect): Sql {
  return sql`${text(sql`message_id`)} AS message, ${text(sql`exchange`)} AS exchange, ${text(sql`routing_key`)} AS routing,
    ${text(sql`ordering_key`)} AS ordering, ${text(sql`properties`)} AS properties, ${bytes(sql`body`)} AS body`;
}

/** The rows that one relay takes. */
export interface Scope {
  readonly floor: Floor;
  /** Rows that were written for another virtual host are left to that one's relay. */
  readonly virtualHost: string;
}

/**
 * The SQL of the outbox and the inbox.
 *
 * Relays claim only `ready` rows. Of each ordering key one row at most, its head, is `ready` or `failed`, and the rest
 * are `blocked`, where no claim has to step over them. A row with a key starts as `new`, since the transaction that adds
 * it cannot know whether the head will still be there when it commits. Whatever changes a status does so in a turn.
 */
export class Statements {
  readonly #tables: Tables;
  readonly #outbox: Sql;
  readonly #message: Sql;
  readonly #dialect: Dialect;

  constructor(tables: Tables, dialect: Dialect) {
    this.#tables = tables;
    this.#outbox = raw(tables.outbox);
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
    const due = sql`SELECT id FROM ${this.#ready(scope)} AND due_at <= ${this.#dialect.now} ORDER BY due_at, id LIMIT 1`;
    const row = onlyRow(yield sql`SELECT (SELECT min(id) FROM ${this.#new(scope)}) AS unseen, (${due}) AS due`);
    return !row.isNull('unseen') || !row.isNull('due');
  }

  /** Milliseconds until the next row is due, such as for another attempt. */
  *untilDue(scope: Scope): Work<number> {
    const row = onlyRow(yield sql`SELECT min(due_at) - ${this.#dialect.now} AS wait FROM ${this.#ready(scope)}`);
    return row.isNull('wait') ? Infinity : row.integer('wait');
  }

  /** The virtual host of a row that has been due for this long, if no relay has worked for that host meanwhile. */
  *strandedFor({ floor, virtualHost }: Scope, millis: number): Work<string | undefined> {
    const { now, text } = this.#dialect;
    const [row] = yield sql`SELECT ${text(sql`properties`)} AS properties FROM ${this.#with('ready')}
      AND due_at >= ${floor.dueAt} AND due_at <= ${now} - ${millis} AND NOT ${isFor(virtualHost)} ORDER BY due_at, id LIMIT 1`;
    if (!row) return undefined;
    const other = virtualHostOf(row.text('properties'));
    // Its relay may only be behind, or have lost its broker.
    const recent = sql`due_at > ${now} - ${millis} AND ${startsWith(detailsStartFor(other))}`;
    const tried = sql`SELECT id FROM ${this.#with('ready')} AND ${recent} AND (claim IS NOT NULL OR error IS NOT NULL) LIMIT 1`;
    const signs = onlyRow(
      yield sql`SELECT (${tried}) AS tried, (SELECT id FROM ${this.#with('sent')} AND ${recent} LIMIT 1) AS sent`,
    );
    return signs.isNull('tried') && signs.isNull('sent') ? other : undefined;
  }

  /** Nothing if the database needs no floor. */
  floorFinder(): FloorFinder | undefined {
    const dialect = this.#dialect;
    const { outbox } = this.#tables;
    return dialect.writersOf && new FloorFinder(outbox, dialect.now, () => dialect.writersOf!(outbox));
  }

  /**
   * Makes each of the oldest `new` rows the head of its key or blocks it, and claims the oldest rows that are due. A
   * head that is claimed immediately is written only once.
   */
  *admitAndClaim(scope: Scope, claim: string, limit: number, lease: number): Work<{ blocked: number; rows: Row[] }> {
    const { heads, followers } = yield* this.#findNew(scope, limit);
    const rows = yield* this.#claim(scope, claim, limit, lease, heads);
    for (const row of rows) heads.delete(row.integer('id'));
    yield* this.#setStatus([...heads], 'ready');
    yield* this.#setStatus(followers, 'blocked');
    return { blocked: followers.length, rows };
  }

  /** Rows that another relay has claimed since are left to that one. */
  *mark({ claim, sent, unsent }: Marks, floor: Floor): Work<void> {
    const { now } = this.#dialect;
    const table = this.#dialect.byIndex(this.#tables.outbox);
    const own = (ids: readonly number[]) => sql`id ${this.#dialect.oneOf(ids)} AND claim = ${claim}`;
    if (sent.length > 0) {
      const rows = own(sent.map((row) => row.integer('id')));
      if (sent.some((row) => !row.isNull('ordering'))) yield* this.#unblockAfter(rows, floor);
      yield sql`UPDATE ${table} SET status = 'sent', claim = NULL, due_at = ${now} WHERE ${rows}`;
    }
    for (const { ids, setback } of unsent) {
      const { wait, usesAttempt, error } = setback;
      yield sql`UPDATE ${table} SET claim = NULL, status = ${wait === undefined ? 'failed' : 'ready'},
        due_at = ${now} + ${Math.ceil(wait ?? 0)}, attempts = attempts + ${Number(usesAttempt)}, error = ${error}
        WHERE ${own(ids)}`;
    }
  }

  *withErrors(status: 'failed' | 'ready', after: number, limit: number): Work<Row[]> {
    return yield sql`SELECT id, ${this.#message}, attempts, ${this.#dialect.text(sql`error`)} AS error, added_at AS added FROM ${this.#with(status)}
      ${status === 'ready' ? sql`AND error IS NOT NULL` : sql``} AND id > ${after} ORDER BY id LIMIT ${limit}`;
  }

  /** By status, so that each part has an index that leaves out the sent rows. */
  *backlog(): Work<OutboxStats> {
    const pending = ['new', 'blocked', 'ready']
      .map((status) => sql`SELECT added_at FROM ${this.#with(status)}`)
      .reduce((all, each) => sql`${all} UNION ALL ${each}`);
    const row = onlyRow(
      yield sql`SELECT count(*) AS pending, ${this.#dialect.now} - min(added_at) AS age,
      (SELECT count(*) FROM ${this.#with('failed')}) AS failed FROM (${pending}) AS unsent`,
    );
    const oldestAge = row.isNull('age') ? null : Math.max(0, row.integer('age'));
    return { pending: row.integer('pending'), failed: row.integer('failed'), oldestAge };
  }

  resend(ids: readonly number[]): Work<number> {
    const again = sql`status = 'ready', attempts = 0, due_at = ${this.#dialect.now}`;
    return this.#dialect.update(this.#rows(sql`SELECT id FROM ${this.#outbox} WHERE ${this.#setAside(ids)}`), again);
  }

  *discard(ids: readonly number[]): Work<number> {
    yield* this.#unblockAfter(this.#setAside(ids), NO_FLOOR);
    return yield* this.#dialect.delete(this.#rows(sql`SELECT id FROM ${this.#outbox} WHERE ${this.#setAside(ids)}`));
  }

  /** Rows older than `maxAge` are known to be deleted, though PostgreSQL may still have their index entries. */
  sweepSent(age: number, maxAge: number): Work<number> {
    const { now } = this.#dialect;
    const old = sql`SELECT id FROM ${this.#with('sent')} AND due_at <= ${now} - ${Math.ceil(age)} AND due_at >= ${now} - ${Math.ceil(maxAge)}`;
    return this.#dialect.delete(this.#rows(sql`${old} ORDER BY due_at LIMIT ${SWEEP}`));
  }

  record(consumer: string, id: string): Work<boolean> {
    return this.#dialect.record(raw(this.#tables.inbox), { consumer, message_id: id }, this.#dialect.now);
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

  /** The ids of the oldest `new` rows: those that are first in line for their key, and the others. */
  *#findNew(scope: Scope, limit: number): Work<{ heads: Set<number>; followers: number[] }> {
    const oldest = sql`SELECT id, ordering_key FROM ${this.#new(scope)} ORDER BY id LIMIT ${limit}`;
    const head = this.#dialect.headOfOldest(this.#dialect.byIndex(this.#tables.outbox, 'heads'), scope.floor);
    const rows =
      yield sql`SELECT id, ${this.#dialect.text(sql`ordering_key`)} AS ordering, (${head}) AS head FROM (${oldest}) AS oldest ORDER BY id`;
    const found = { heads: new Set<number>(), followers: [] as number[] };
    const keys = new Set<string>();
    for (const row of rows) {
      const key = row.text('ordering');
      if (row.isNull('head') && !keys.has(key)) found.heads.add(row.integer('id'));
      else found.followers.push(row.integer('id'));
      keys.add(key);
    }
    return found;
  }

  /** A claim only moves `due_at`, so the rows of a relay that dies fall due again by themselves. */
  #claim(scope: Scope, claim: string, limit: number, lease: number, newHeads: ReadonlySet<number>): Work<Row[]> {
    const { now } = this.#dialect;
    const dueIn = (rows: Sql) => sql`SELECT id, due_at, length(body) AS size FROM ${rows} AND due_at <= ${now}`;
    const oldestOf = (query: Sql) => sql`${query} ORDER BY due_at, id LIMIT ${limit}`;
    let due = oldestOf(dueIn(this.#ready(scope)));
    if (newHeads.size > 0) {
      const heads = sql`${this.#dialect.byIndex(this.#tables.outbox)} WHERE id ${this.#dialect.oneOf([...newHeads])}
        AND ${isFor(scope.virtualHost)}`;
      due = oldestOf(sql`SELECT id, due_at, size FROM (${due}) AS ready UNION ALL ${dueIn(heads)}`);
    }
    const sized = sql`SELECT id, sum(size) OVER (ORDER BY due_at, id) - size AS ahead FROM (${due}) AS due`;
    return this.#dialect.updateReturning(
      this.#rows(sql`SELECT id FROM (${sized}) AS sized WHERE ahead < ${BATCH_BYTES}`),
      sql`status = 'ready', claim = ${claim}, due_at = ${now} + ${Math.ceil(lease)}`,
      sql`id, ${this.#message}, attempts, ${now} - added_at AS age`,
    );
  }

  *#setStatus(ids: readonly number[], status: 'ready' | 'blocked'): Work<void> {
    if (ids.length === 0) return;
    const table = this.#dialect.byIndex(this.#tables.outbox);
    yield sql`UPDATE ${table} SET status = ${status} WHERE id ${this.#dialect.oneOf(ids)}`;
  }

  *#unblockAfter(heads: Sql, floor: Floor): Work<void> {
    const next = this.#dialect.firstAfterHead(this.#with('blocked'), floor);
    const rows = this.#rows(
      sql`SELECT (${next}) AS id FROM ${this.#outbox} AS head WHERE ${heads} AND ordering_key IS NOT NULL`,
    );
    yield* this.#dialect.update(rows, sql`status = 'ready'`);
  }

  #new({ floor }: Scope): Sql {
    return sql`${this.#with('new')} AND id >= ${floor.id}`;
  }

  #ready({ floor, virtualHost }: Scope): Sql {
    return sql`${this.#with('ready')} AND due_at >= ${floor.dueAt} AND ${isFor(virtualHost)}`;
  }

  /** Follows FROM. The status is not a parameter, since the choice of a partial index depends on it. */
  #with(status: string): Sql {
    return sql`${this.#dialect.byIndex(this.#tables.outbox, status)} WHERE status = ${raw(`'${status}'`)}`;
  }

  #setAside(ids: readonly number[]): Sql {
    return sql`id ${this.#dialect.oneOf(ids)} AND status = 'failed'`;
  }

  #rows(query: Sql): Selection {
    return { table: this.#outbox, key: sql`id`, query };
  }
}

/** A row that names no virtual host is for any relay. */
function isFor(virtualHost: string): Sql {
  return sql`(${startsWith(detailsStartFor(virtualHost))} OR NOT ${startsWith(detailsStartFor(undefined))})`;
}

function startsWith(text: string): Sql {
  return sql`substr(properties, 1, ${raw(String(text.length))}) = ${text}`;
}

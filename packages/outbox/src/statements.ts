import type { Dialect, Tables } from './schema.js';

export type Row = Record<string, unknown>;

export interface Statement {
  readonly text: string;
  readonly values: unknown[];
}

/** What becomes of claimed rows that were not sent. */
export interface Setback {
  /** `undefined` sets them aside. */
  readonly wait: number | undefined;
  readonly usesAttempt: boolean;
  readonly error: string;
}

/** How many rows one statement deletes, so that it holds no lock for long. */
export const SWEEP = 1000;
/** A batch ends early once its bodies reach this, to leave room in the template's buffer. */
const BATCH_BYTES = 8 * 1024 * 1024;
const MESSAGE = 'id, message_id, exchange, routing_key, ordering_key, properties, body, attempts';

const statement = (text: string, ...values: unknown[]): Statement => ({ text, values });

/**
 * All SQL but the schema's.
 *
 * Relays claim only `ready` rows. Of each ordering key one row at most, its head, is `ready` or `failed`, and the rest
 * are `blocked`, where no claim has to step over them. A row with a key starts as `new`, since the transaction that adds
 * it cannot know whether the head will still be there when it commits.
 */
export class Statements {
  readonly #outbox: string;
  readonly #inbox: string;
  readonly #dialect: Dialect;
  /** The rows whose ids are in $1. */
  readonly #listed: string;

  constructor({ outbox, inbox }: Tables, dialect: Dialect) {
    this.#outbox = outbox;
    this.#inbox = inbox;
    this.#dialect = dialect;
    this.#listed = `id ${dialect.among(dialect.numbersIn('$1'))}`;
  }

  insert(rows: readonly (readonly unknown[])[]): Statement {
    const { now } = this.#dialect;
    let count = 0;
    const tuples = rows.map((row) => `(${row.map(() => `$${++count}`).join(', ')}, ${now}, ${now})`);
    const columns = 'status, message_id, exchange, routing_key, ordering_key, properties, body, added_at, due_at';
    return { text: `INSERT INTO ${this.#outbox} (${columns}) VALUES ${tuples.join(', ')}`, values: rows.flat() };
  }

  /** Makes each of the oldest `new` rows the head of its key, or blocks it. */
  admit(limit: number): Statement[] {
    const oldest = `(SELECT id, ordering_key FROM ${this.#outbox} WHERE status = 'new' ORDER BY id LIMIT $1) AS oldest`;
    const head = `(SELECT 1 FROM ${this.#outbox} WHERE status IN ('ready', 'failed')
      AND ordering_key = oldest.ordering_key LIMIT 1)`;
    const set = (status: string, select: string) =>
      statement(
        `UPDATE ${this.#outbox} SET status = '${status}' WHERE id ${this.#dialect.among(select)} RETURNING id`,
        limit,
      );
    return [
      set('ready', `SELECT min(id) FROM ${oldest} GROUP BY ordering_key HAVING ${head} IS NULL`),
      set('blocked', `SELECT id FROM ${oldest} WHERE ${head} IS NOT NULL`),
    ];
  }

  /** A claim only moves `due_at`, so the rows of a relay that dies fall due again by themselves. */
  claim(claim: string, limit: number, lease: number): Statement {
    const { now } = this.#dialect;
    const due = `SELECT id, due_at, length(body) AS size FROM ${this.#outbox}
      WHERE status = 'ready' AND due_at <= ${now} ORDER BY due_at, id LIMIT $2`;
    const sized = `SELECT id, sum(size) OVER (ORDER BY due_at, id) - size AS ahead FROM (${due}) AS due`;
    return statement(
      `UPDATE ${this.#outbox} SET claim = $1, due_at = ${now} + $3
      WHERE id ${this.#dialect.among(`SELECT id FROM (${sized}) AS sized WHERE ahead < ${BATCH_BYTES}`)}
      RETURNING ${MESSAGE}, ${now} - added_at AS age`,
      claim,
      limit,
      lease,
    );
  }

  /** Rows that another relay has claimed since are left to that one. */
  markSent(rows: readonly Row[], claim: string): Statement[] {
    const own = `${this.#listed} AND claim = $2`;
    const mark = `UPDATE ${this.#outbox} SET status = 'sent', claim = NULL, due_at = ${this.#dialect.now} WHERE ${own}`;
    const ids = JSON.stringify(rows.map((row) => Number(row.id)));
    const texts = rows.some((row) => row.ordering_key !== null) ? [this.#unblockAfter(own), mark] : [mark];
    return texts.map((text) => statement(text, ids, claim));
  }

  markUnsent(ids: readonly number[], claim: string, { wait, usesAttempt, error }: Setback): Statement {
    return statement(
      `UPDATE ${this.#outbox} SET claim = NULL, status = $3, due_at = ${this.#dialect.now} + $4,
      attempts = attempts + $5, error = $6 WHERE ${this.#listed} AND claim = $2`,
      JSON.stringify(ids),
      claim,
      wait === undefined ? 'failed' : 'ready',
      wait ?? 0,
      Number(usesAttempt),
      error,
    );
  }

  failed(after: number, limit: number): Statement {
    return statement(
      `SELECT ${MESSAGE}, error, added_at FROM ${this.#outbox} WHERE status = 'failed' AND id > $1 ORDER BY id LIMIT $2`,
      after,
      limit,
    );
  }

  resend(ids: readonly number[]): Statement {
    return statement(
      `UPDATE ${this.#outbox} SET status = 'ready', attempts = 0, due_at = ${this.#dialect.now}
      WHERE ${this.#listed} AND status = 'failed' RETURNING id`,
      JSON.stringify(ids),
    );
  }

  discard(ids: readonly number[]): Statement[] {
    const failed = `${this.#listed} AND status = 'failed'`;
    const remove = `DELETE FROM ${this.#outbox} WHERE ${failed} RETURNING id`;
    return [this.#unblockAfter(failed), remove].map((text) => statement(text, JSON.stringify(ids)));
  }

  sweepSent(age: number): Statement {
    const old = `SELECT id FROM ${this.#outbox} WHERE status = 'sent' AND due_at <= ${this.#dialect.now} - $1
      ORDER BY due_at LIMIT ${SWEEP}`;
    return statement(`DELETE FROM ${this.#outbox} WHERE id ${this.#dialect.among(old)} RETURNING id`, age);
  }

  record(consumer: string, id: string): Statement {
    return statement(
      `INSERT INTO ${this.#inbox} (consumer, message_id, added_at) VALUES ($1, $2, ${this.#dialect.now})
      ON CONFLICT DO NOTHING RETURNING message_id`,
      consumer,
      id,
    );
  }

  sweepInbox(consumer: string, age: number): Statement {
    const old = `SELECT message_id FROM ${this.#inbox} WHERE consumer = $1 AND added_at <= ${this.#dialect.now} - $2
      ORDER BY added_at LIMIT ${SWEEP}`;
    return statement(
      `DELETE FROM ${this.#inbox} WHERE consumer = $1 AND message_id ${this.#dialect.among(old)} RETURNING message_id`,
      consumer,
      age,
    );
  }

  #unblockAfter(heads: string): string {
    // With `=`, PostgreSQL may walk the primary key instead of the index when one key has most of the rows.
    const next = `SELECT CASE WHEN ordering_key = head.ordering_key THEN id END FROM ${this.#outbox}
      WHERE status = 'blocked' AND ordering_key >= head.ordering_key ORDER BY ordering_key, id LIMIT 1`;
    const successors = `SELECT (${next}) FROM ${this.#outbox} AS head WHERE ${heads} AND ordering_key IS NOT NULL`;
    return `UPDATE ${this.#outbox} SET status = 'ready' WHERE id ${this.#dialect.among(successors)}`;
  }
}

import type { SqlAdapter, SqlStore } from 'leveret/outbox';
import assert from 'node:assert/strict';
import { settled } from '#internal';

export interface Subject {
  readonly adapter: SqlAdapter<unknown>;
  readonly store: SqlStore<unknown>;
  /** The prefix of the table names. */
  readonly prefix: string;
}

/** Keyed by the rule that each checks. They run in order, and each may rely on the earlier ones. */
export type Checks = Readonly<Record<string, (subject: Subject) => Promise<void>>>;

export const PATIENCE = 30_000;
const LARGEST_POOL = 101;

export const AWKWARD_TEXT = `'); -- $1 ? :name \\ "é🐇`;
export const ALL_BYTES = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));

function tableOf({ adapter, prefix }: Subject) {
  const isPostgres = adapter.dialect === 'postgres';
  const query = (text: string, transaction?: unknown, ...values: unknown[]) =>
    adapter.query({ text: text.replace('TABLE_NAME', `${prefix}_values`), values }, transaction);
  return {
    query,
    create: () => query(`CREATE TABLE TABLE_NAME (id integer PRIMARY KEY, bytes ${isPostgres ? 'bytea' : 'blob'})`),
    add: (id: number, transaction?: unknown, bytes: Buffer | null = null) =>
      query(`INSERT INTO TABLE_NAME VALUES (${isPostgres ? '$1, $2' : '?, ?'})`, transaction, id, bytes),
    has: async (id: number, transaction?: unknown) =>
      (await query(`SELECT id FROM TABLE_NAME WHERE id = ${id}`, transaction)).length > 0,
  };
}

export const ADAPTER_CHECKS: Checks = {
  async 'query() binds values, and returns an array of rows'(subject) {
    const table = tableOf(subject);
    await table.create();
    assert.deepEqual([...(await table.add(1, undefined, ALL_BYTES))], []);
    await table.add(2);
    const rows = (await table.query('SELECT bytes FROM TABLE_NAME ORDER BY id')) as { bytes: Uint8Array | null }[];
    assert.deepEqual(
      Array.from(rows, ({ bytes }) => bytes && Buffer.from(bytes)),
      [ALL_BYTES, null],
    );
    await assert.rejects(table.add(1), Error, 'A duplicate key did not cause an error.');
  },

  async 'a transaction hides its writes until it commits, and returns the result of its work'(subject) {
    const table = tableOf(subject);
    const result = await subject.adapter.transaction(async (transaction) => {
      await table.add(3, transaction);
      return { inside: await table.has(3, transaction), outside: await table.has(3) };
    });
    assert.deepEqual(result, { inside: true, outside: false });
    assert.ok(await table.has(3), 'The row is missing after the commit.');
  },

  async 'a transaction whose work throws is rolled back, and throws the same error'(subject) {
    const table = tableOf(subject);
    const failure = new Error('Rolled back on purpose.');
    const failed = subject.adapter.transaction(async (transaction) => {
      await table.add(4, transaction);
      throw failure;
    });
    await assert.rejects(failed, (error) => error === failure);
    assert.ok(!(await table.has(4)), 'The row still exists after the rollback.');
  },

  async 'whyNotInTransaction() accepts an open transaction, and nothing else'({ adapter }) {
    const { ended } = await adapter.transaction(async (transaction) => {
      assert.equal(await adapter.whyNotInTransaction(transaction), undefined);
      return { ended: transaction };
    });
    const others = { 'a transaction that has ended': ended, undefined: undefined, null: null, 'an empty object': {} };
    for (const [name, given] of Object.entries(others))
      assert.ok(typeof (await adapter.whyNotInTransaction(given)) === 'string', `It accepts ${name}.`);
  },

  async 'whyNotInTransaction() refuses a transaction that MySQL has rolled back, as it does after a deadlock'(subject) {
    const { adapter } = subject;
    // PostgreSQL refuses every statement until the ROLLBACK.
    if (adapter.dialect !== 'mysql') return;
    await adapter.transaction(async (transaction) => {
      await tableOf(subject).query('ROLLBACK', transaction);
      assert.ok(typeof (await adapter.whyNotInTransaction(transaction)) === 'string', 'It accepts one.');
    });
  },

  async 'a transaction whose COMMIT fails rejects'(subject) {
    // MySQL has no constraint that is checked at the commit.
    if (subject.adapter.dialect !== 'postgres') return;
    const table = tableOf(subject);
    await table.query('ALTER TABLE TABLE_NAME ADD UNIQUE (bytes) DEFERRABLE INITIALLY DEFERRED');
    const failed = subject.adapter.transaction((transaction) => table.add(5, transaction, ALL_BYTES));
    await assert.rejects(failed, Error, 'It resolved.');
  },

  async 'a transaction that fails gives its connection back'({ adapter }) {
    const failure = new Error('Rolled back on purpose.');
    for (let count = 0; count < LARGEST_POOL; count++) {
      const failed = adapter.transaction(() => Promise.reject(failure));
      assert.ok(await settled(failed, { timeout: PATIENCE }), `After ${count} failures, no transaction begins.`);
      await assert.rejects(failed, (error) => error === failure);
    }
  },
};

import { drizzle } from 'drizzle-orm/node-postgres';
import createKnex from 'knex';
import { ConfigError } from 'leveret';
import * as outbox from 'leveret/outbox';
import { checkSqlAdapter } from 'leveret/testing';
import pg from 'pg';
import { expect } from 'vitest';
import { on } from './database-tests.js';
import { openLibrary } from './libraries.js';

const test = on('PostgreSQL');

const FAULTS = {
  'hides its writes until it commits': (sound) => ({ query: (statement) => sound.query(statement) }),
  'is rolled back': (sound) => ({
    async transaction(work) {
      const [outcome] = await sound.transaction((tx) => Promise.allSettled([work(tx)]));
      return outcome.status === 'fulfilled' ? outcome.value : Promise.reject(outcome.reason);
    },
  }),
  'It accepts a transaction that has ended': () => ({
    whyNotInTransaction: (given) => (given?.raw ? undefined : 'no'),
  }),
  'COMMIT fails': (sound) => ({
    async transaction(work) {
      let working;
      return sound.transaction((tx) => (working = work(tx))).catch(() => working);
    },
  }),
  'gives its connection back': (sound) => {
    let left = 10;
    return {
      transaction: async (work) => {
        if (left === 0) throw new Error('The pool is used up.');
        return sound.transaction(work).catch((error) => (left--, Promise.reject(error)));
      },
    };
  },
  'its settings unchanged': (sound) => ({
    query: async (statement, tx) =>
      (await sound.query(statement, tx)).map((row) =>
        Object.fromEntries(Object.entries(row).map(([name, value]) => [name, value === '' ? null : value])),
      ),
  }),
  'binds values': (sound) => ({
    query: ({ text, values }, tx) =>
      sound.query({ text, values: values.map((each) => (Buffer.isBuffer(each) ? each.subarray(1) : each)) }, tx),
  }),
};

for (const [rule, fault] of Object.entries(FAULTS)) {
  test(`checkSqlAdapter fails an adapter with "${rule}"`, async ({ db }) => {
    const { adapter, close } = await openLibrary('knex', db.url);
    await expect(checkSqlAdapter({ ...adapter, ...fault(adapter) }).finally(close)).rejects.toThrow(rule);
  });
}

on('MySQL')('checkSqlAdapter fails an adapter that misses a rollback by the server', async ({ db }) => {
  const { adapter, close } = await openLibrary('knex', db.url);
  const whyNotInTransaction = (given) => (given?.isCompleted?.() === false ? undefined : 'no');
  await expect(checkSqlAdapter({ ...adapter, whyNotInTransaction }).finally(close)).rejects.toThrow(
    'MySQL has rolled back',
  );
});

test('an adapter says what it needs', async ({ db }) => {
  for (const name of ['knex', 'kysely', 'drizzle', 'typeorm', 'prisma', 'mysql2'])
    for (const given of [undefined, {}, db.handle]) expect(() => outbox[`${name}Adapter`](given)).toThrow(ConfigError);
  expect(() => new outbox.SqlStore(db.handle)).toThrow('such as knexAdapter(knex)');
  expect(() => outbox.drizzleAdapter(drizzle(new pg.Client(db.url)))).toThrow(
    'Create the Drizzle database with a pool',
  );
  const other = createKnex({ client: 'better-sqlite3', useNullAsDefault: true });
  expect(() => outbox.knexAdapter(other)).toThrow('this database is sqlite3');
  expect(outbox.knexAdapter(other, { dialect: 'mysql' }).dialect).toBe('mysql');
});

import { messageOf, settled } from '#internal';
import { type SqlAdapter, SqlStore } from 'leveret/outbox';
import { randomBytes } from 'node:crypto';
import { ADAPTER_CHECKS } from './adapter-checks.js';
import { STORE_CHECKS } from './store-checks.js';

/**
 * Tests an adapter against its database, and rejects with the first rule that the adapter breaks. It needs a pool of at
 * least two connections, and no broker. It creates tables whose names begin with `leveret_check_`, and drops them
 * afterwards.
 *
 * @example
 * test('my adapter', () => checkSqlAdapter(myAdapter(db)));
 */
export async function checkSqlAdapter<Transaction>(adapter: SqlAdapter<Transaction>): Promise<void> {
  const prefix = `leveret_check_${randomBytes(6).toString('hex')}`;
  const subject = { adapter, prefix, store: new SqlStore(adapter, { prefix }) };
  const dropTables = async () => {
    for (const table of ['values', 'outbox', 'inbox', 'schedule', 'version'])
      await adapter.query({ text: `DROP TABLE IF EXISTS ${prefix}_${table}`, values: [] });
  };
  for (const [rule, check] of Object.entries({ ...ADAPTER_CHECKS, ...STORE_CHECKS })) {
    try {
      await check(subject);
    } catch (cause) {
      // The adapter may have used up its pool.
      await settled(dropTables(), { timeout: 5000 });
      throw new Error(`The adapter breaks the rule that ${rule}. ${messageOf(cause)}`, { cause });
    }
  }
  await dropTables();
}

import { ConfigError } from 'leveret';
import { Inbox } from 'leveret/outbox';
import pg from 'pg';
import { describe, expect } from 'vitest';
import { rejection } from '../support/index.js';
import { becomes, deliveryOf, queues, through } from './database-tests.js';
import { PAIRS } from './libraries.js';

const { INT4, INT8, NUMERIC, BYTEA, BOOL, TEXT } = pg.types.builtins;
const parsing = (parsers) => ({
  driver: { types: { getTypeParser: (oid, format) => parsers[oid] ?? pg.types.getTypeParser(oid, format) } },
});
const renamed = (value) => {
  if (Array.isArray(value)) return value.map(renamed);
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([name, each]) => [name.toUpperCase(), renamed(each)]));
};

const SETTINGS = {
  PostgreSQL: {
    'parsers that give bigints': parsing({ [INT4]: BigInt, [INT8]: BigInt, [NUMERIC]: Number }),
    'parsers that give text': parsing({ [INT4]: String, [BYTEA]: String, [BOOL]: String }),
    'a parser that changes text': parsing({ [TEXT]: (text) => text.trim() }),
  },
  MySQL: {
    'a typeCast that gives text': { driver: { typeCast: (field) => field.string() } },
    'a typeCast that gives Buffers': { driver: { typeCast: (field) => field.buffer() } },
    'a queryFormat': {
      driver: { queryFormat: (text, values) => text.replace(/:(\w+)/g, (all, key) => values?.[key] ?? all) },
    },
    bigNumberStrings: { driver: { supportBigNumbers: true, bigNumberStrings: true } },
    'autocommit = 0': { onConnect: 'SET autocommit = 0' },
    rowsAsArray: { driver: { rowsAsArray: true } },
    nestTables: { driver: { nestTables: true } },
  },
};
const KNEX_HOOKS = {
  'a postProcessResponse that unwraps': { own: { postProcessResponse: (result) => result?.rows ?? result?.[0] } },
  'a postProcessResponse that renames': { own: { postProcessResponse: renamed } },
};

/** The name that the refusal must give, where the store cannot get around a setting. */
function refusalOf(name, setting) {
  // Drizzle and Prisma pass parsers of their own with each query.
  if (setting === 'a parser that changes text' && !['Drizzle', 'Prisma'].includes(name)) return 'setTypeParser';
  return ['rowsAsArray', 'nestTables'].includes(setting) && name !== 'mysql2' ? setting : undefined;
}

describe.each(PAIRS)('%s on %s', (name, kind) => {
  const test = through(name, kind);
  const settings = Object.entries({ ...SETTINGS[kind], ...(name === 'knex' && KNEX_HOOKS) });
  const relevant = settings.filter(([setting, { driver }]) => {
    // There, Prisma's driver is not mysql2. TypeORM itself does not start with the others.
    if (name === 'Prisma' && kind === 'MySQL') return !driver;
    return name !== 'TypeORM' || !/Buffers|rowsAsArray|nestTables/.test(setting);
  });

  for (const [setting, options] of relevant) {
    const refusal = refusalOf(name, setting);
    if (refusal) {
      test(`${setting} is refused by name, and nothing counts as a duplicate`, async ({ connect, db }) => {
        await db.newStore().migrate();
        const { store, transaction } = await connect(options);
        const inbox = new Inbox(store, { consumer: 'billing' });
        for (const call of [
          () => store.migrate(),
          () => inbox.once(1, deliveryOf('a'), () => {}),
          () => transaction((tx) => inbox.record(tx, 1, deliveryOf('a'))),
        ]) {
          const error = await rejection(call());
          expect(error).toBeInstanceOf(ConfigError);
          expect(error.message).toContain(refusal);
        }
        expect(await db.rows('SELECT 1 FROM leveret_inbox')).toEqual([]);
      });
      continue;
    }

    test(`${setting} changes nothing`, async ({ connect, start, open, peer, db, log }) => {
      const { store, transaction } = await connect({ ...options, store: { prefix: 'own' } });
      await store.migrate();
      const { outbox, relay } = open(await start({ queues }), store);
      const inbox = new Inbox(store, { consumer: 'billing' });
      const [body, headers] = [Buffer.from([0, 0x89, 0xff, 0x5c]), { some_name: " é🐇 :name ? ' " }];
      const message = () => outbox.prepare('', 'q', body, { headers, orderingKey: ' a:b ' });

      const answers = [];
      for (const id of ['a', 'b', 'a']) answers.push(await inbox.once(1, deliveryOf(id), () => {}));
      await transaction(async (tx) => {
        for (const id of ['b', 'c']) answers.push(await inbox.record(tx, 1, deliveryOf(id)));
        await outbox.add(tx, [await message(), await message()]);
        for (const each of [' kept ', 'cancelled']) await outbox.schedule(tx, each, await message(), { after: 0 });
        for (const each of ['cancelled', 'unknown']) answers.push(await outbox.cancel(tx, each));
      });
      expect(answers).toEqual([true, true, false, false, true, true, false]);
      expect(await outbox.scheduled()).toMatchObject([{ name: ' kept ' }]);
      await relay({ pollInterval: undefined });

      await becomes(async () => (await db.rows("SELECT 1 FROM own_outbox WHERE status = 'sent'")).length, 3);
      expect(await peer.drain('q')).toMatchObject(
        Array.from({ length: 3 }, () => ({ content: body, properties: { headers } })),
      );
      expect(await outbox.stats()).toMatchObject({ pending: 0, failed: 0 });
      expect(await inbox.cleanUp(0)).toBe(3);
      expect(await db.rows('SELECT 1 FROM own_inbox')).toEqual([]);
      expect(log.text).not.toContain('outbox relay');
    });
  }
});

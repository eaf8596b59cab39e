import { Message, type RabbitApplication } from 'leveret';
import { Outbox, type PostgresStore, type Relay, type RelayOptions, type ScheduleTime } from 'leveret/outbox';
import { expect, inject } from 'vitest';
import { baseTest, eventually } from '../support/index.js';
import { mysqlDatabase, postgresDatabase, sqliteDatabase } from './databases.js';
import { openLibrary } from './libraries.js';

export const KINDS = ['PostgreSQL', 'MySQL', 'SQLite'] as const;
export const SERVERS = ['PostgreSQL', 'MySQL'] as const;

const OPEN = {
  PostgreSQL: () => postgresDatabase(inject('postgresUrl')),
  MySQL: () => mysqlDatabase(inject('mysqlUrl')),
  SQLite: sqliteDatabase,
};

export const queues = [{ name: 'q' }];
export const becomes = (read: () => Promise<unknown>, expected: unknown) =>
  eventually(async () => expect(await read()).toEqual(expected));

/** A `test` that has `db`, `store` and `open` on that kind of database. */
export const on = (kind: (typeof KINDS)[number]) =>
  baseTest.extend<{ db; store; open }>({
    // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern.
    db: async ({}, use) => {
      const db = await OPEN[kind]();
      await use(db);
      await db.close();
    },
    store: async ({ db }, use) => {
      const store = db.newStore();
      await store.migrate();
      await use(store);
    },
    open: async ({ db, store, log }, use) => {
      const relays: Relay[] = [];
      const applications: RabbitApplication[] = [];
      await use((rabbit: RabbitApplication, own = store) => {
        applications.push(rabbit);
        const outbox = new Outbox(own, rabbit.template);
        return {
          outbox,
          async commit(...args: Parameters<Outbox<PostgresStore>['prepare']>) {
            const message = await outbox.prepare(...args);
            await db.transaction((tx) => outbox.add(tx, message));
            return message;
          },
          async schedule(name: string, payload: unknown, time: ScheduleTime) {
            const message = await outbox.prepare('', 'q', payload);
            await db.transaction((tx) => outbox.schedule(tx, name, message, time));
            return message;
          },
          async relay(options?: RelayOptions) {
            relays.push(await outbox.startRelay({ logger: log, pollInterval: 100, ...options }));
            return relays.at(-1)!;
          },
          column: async (name: string) =>
            (await db.rows(`SELECT ${name} FROM leveret_outbox ORDER BY id`)).map((row) => row[name]),
        };
      });
      await Promise.all(relays.map((relay) => relay.stop({ timeout: 0 })));
      // The relay of a plugin must give back its connection before the pool can end.
      await Promise.all(applications.map((rabbit) => rabbit.stop?.({ timeout: 0 })));
    },
  }).concurrent;

/** Also has `connect(options, url)`, which opens the library with settings, and gives it with a `store` on the tables. */
export const through = (name: string, kind: (typeof SERVERS)[number]) =>
  on(kind).extend<{ connect; library }>({
    connect: async ({ db }, use) => {
      const opened = [];
      await use(async (options = {}, url = db.url) => {
        const library = await openLibrary(name, url, options);
        opened.push(library);
        return { ...library, store: library.newStore(options.store) };
      });
      await Promise.all(opened.map((library) => library.close()));
    },
    library: async ({ connect }, use) => use(await connect()),
    store: async ({ library }, use) => {
      await library.store.migrate();
      await use(library.store);
    },
  });

/** The inbox reads no more of a delivery than its message. */
export const deliveryOf = (messageId: string) => ({ message: new Message(Buffer.alloc(0), { messageId }) });

import { inspect } from 'node:util';
import { describe, expect } from 'vitest';
import { eventually, gate, rejection } from '../support/index.js';
import { through } from './database-tests.js';
import { PAIRS } from './libraries.js';

const WAITING = {
  PostgreSQL:
    'SELECT 1 FROM pg_locks AS own JOIN pg_locks AS other USING (pid) WHERE NOT own.granted AND other.relation = to_regclass($$leveret_schedule$$)',
  MySQL:
    "SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND id <> CONNECTION_ID() AND info LIKE '%leveret_schedule%'",
};

describe.each(PAIRS)('%s on %s', (name, kind) => {
  const test = through(name, kind);

  test.for(['adding', 'replacing'])(
    'cancel() waits for a transaction that is %s the schedule',
    async (what, { create, open, library, db }) => {
      const { outbox } = open(create());
      const message = await outbox.prepare('', 'q', 1);
      const schedule = (tx) => outbox.schedule(tx, 'a', message, { after: '1h' });
      if (what === 'replacing') await library.transaction(schedule);
      const written = gate();
      const writing = library.transaction(async (tx) => {
        if (what === 'replacing') await outbox.cancel(tx, 'a');
        await schedule(tx).finally(written.open);
        await eventually(async () => expect(await db.rows(WAITING[kind])).not.toEqual([]));
      });
      await written.opened;

      expect(await library.transaction((tx) => outbox.cancel(tx, 'a'))).toBe(true);
      await writing;
      expect(await db.rows('SELECT 1 FROM leveret_schedule')).toEqual([]);
    },
  );

  test('cancel() does not answer false for a schedule that is newer than its snapshot', async ({
    create,
    open,
    library,
  }) => {
    const { outbox } = open(create());
    const message = await outbox.prepare('', 'q', 1);
    const cancelled = library.transaction(async (tx) => {
      if (kind === 'PostgreSQL') await library.execute(tx, 'SET TRANSACTION ISOLATION LEVEL REPEATABLE READ');
      await library.execute(tx, 'SELECT count(*) FROM leveret_schedule');
      await library.transaction((other) => outbox.schedule(other, 'a', message, { after: '1h' }));
      return outbox.cancel(tx, 'a');
    });

    if (kind === 'MySQL') expect(await cancelled).toBe(true);
    else expect(inspect(await rejection(cancelled), { depth: 5 })).toMatch(/could not serialize.*ode: '40001'/s);
  });
});

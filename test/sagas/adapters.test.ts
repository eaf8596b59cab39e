import { expect } from 'vitest';
import { openLibrary, PAIRS } from '../outbox/libraries.js';
import { eventually, range } from '../support/index.js';
import { Noted, Paid, Placed, Shipped, withSagas } from './support.js';

for (const [name, kind] of PAIRS) {
  withSagas(kind)(`sagas race and commit the user's work through ${name} on ${kind}`, async ({ launch, db }) => {
    const library = await openLibrary(name, db.url);
    await db.exec('CREATE TABLE own (n integer)');
    const before = (step, saga) =>
      step === 'shipped' && saga.onCommit((trx) => library.execute(trx, 'INSERT INTO own VALUES (1)'));
    const a = await launch({ store: library.newStore(), before, retry: false });
    const keys = range(8).map(String);

    await Promise.all(
      keys.flatMap((id) => [Shipped, Noted, Paid, Placed].map((each) => a.send(each, { id, orderId: id, note: 'x' }))),
    );

    for (const key of keys) await a.becomes({ outcome: 'shipped', held: [] }, key);
    await eventually(async () => expect(await a.outbox.stats()).toMatchObject({ pending: 0, failed: 0 }));
    expect(await db.rows('SELECT n FROM own')).toHaveLength(8);
    expect(a.rabbit.stats().listeners[0].parked).toBe(0);
    await a.rabbit.stop();
    await library.close();
  });
}

for (const [name, kind] of PAIRS) {
  withSagas(kind)(`store.transaction() runs again after a deadlock, through ${name} on ${kind}`, async ({ db }) => {
    const library = await openLibrary(name, db.url);
    const store = library.newStore();
    const rows = store.defineTable('pair', { columns: { n: 'integer', runs: 'integer' }, primaryKey: ['n'] });
    await store.migrate();
    await store.transaction(function* () {
      for (const n of [0, 1]) yield* rows.insert({ n, runs: 0 });
    });
    let [runs, bothHaveOne] = [0, undefined];
    const locked = new Promise((resolve) => (bothHaveOne = resolve));
    const cross = (n) =>
      store.transaction(function* () {
        yield* rows.update({ n }, { runs: runs + 1 });
        if (++runs === 2) bothHaveOne();
        yield locked;
        yield* rows.update({ n: 1 - n }, { runs: 9 });
      });

    await Promise.all([cross(0), cross(1)]);

    expect(runs).toBeGreaterThanOrEqual(3);
    await library.close();
  });
}

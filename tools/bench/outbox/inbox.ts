// A handler with the inbox, against the same transaction without it.
import { Inbox, type PostgresTransaction } from 'leveret/outbox';
import { type Comparison, type Workload } from './comparison.js';
import { sending } from './relaying.js';
import { DATABASES, payload, rabbit, withOutbox } from './stage.js';

/** As many as the pool has connections. */
const CONCURRENCY = 10;

export const inboxComparison: Comparison = {
  work: 'A handler with `inbox.once()` on PostgreSQL',
  against: 'the same transaction without it',
  database: 'PostgreSQL',
  atLeast: 0.65,
  isHeadline: true,
  share: 0.2,
  run: handling(true),
  baseline: handling(false),
};

const insert = (tx: unknown) => (tx as PostgresTransaction).query('INSERT INTO effects VALUES ($1)', [payload.text]);

function handling(hasInbox: boolean): Workload {
  return (count, time) =>
    withOutbox(DATABASES.PostgreSQL, async (db, _outbox, store) => {
      await db.exec('CREATE TABLE effects (note text)');
      await sending(500)(count, async (start) => {
        await start(() => {});
      });
      const inbox = new Inbox(store, { consumer: 'bench' });
      let listener!: ReturnType<typeof rabbit.listen>;
      await time(
        (done) =>
          (listener = rabbit.listen({ queue: 'q', concurrency: CONCURRENCY }, async (body, delivery) => {
            await (hasInbox ? inbox.once(body, delivery, insert) : db.transaction(insert));
            done();
          })),
      );
      await (await listener).stop();
    });
}

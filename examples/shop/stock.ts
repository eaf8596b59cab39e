// Keeps the stock. Partitions let several processes share the work, while the moves of each article keep their order.
import Database from 'better-sqlite3';
import { type Logger, RabbitApplication } from 'leveret';
import { Inbox, Outbox, SqliteStore } from 'leveret/outbox';
import { MoveStock, propagate, SoldOut, StockReserved } from './contracts.js';

export async function startStock(url: string | undefined, logger: Logger, articles: Record<string, number>) {
  const db = new Database(':memory:');
  db.exec('CREATE TABLE stock (sku text PRIMARY KEY, count integer NOT NULL)');
  for (const article of Object.entries(articles)) db.prepare('INSERT INTO stock VALUES (?, ?)').run(article);
  const move = db.prepare('UPDATE stock SET count = count + @change WHERE sku = @sku AND count + @change >= 0');

  const store = new SqliteStore(db);
  const rabbit = new RabbitApplication({ url, logger, propagate, publishes: [StockReserved, SoldOut] });
  const outbox = new Outbox(store, rabbit.template);
  const inbox = new Inbox(store, { consumer: 'stock' });

  await rabbit.listen(
    { queue: { name: 'example.stock' }, message: MoveStock, orderBy: ({ sku }) => sku, partitions: 4 },
    async (command, delivery) => {
      const { orderId, sku, direction } = command;
      // A transaction on SQLite cannot wait, so both answers are prepared before it.
      const reserved = await outbox.prepare(StockReserved, { orderId });
      const soldOut = await outbox.prepare(SoldOut, { orderId });
      db.transaction(() => {
        if (!inbox.record(db, command, delivery)) return;
        const { changes } = move.run({ sku, change: direction === 'reserve' ? -1 : 1 });
        if (direction === 'reserve') outbox.add(db, changes > 0 ? reserved : soldOut);
      })();
    },
  );

  await store.migrate();
  await rabbit.use(outbox.relayPlugin()).start();
  return { rabbit, countOf: (sku: string) => db.prepare('SELECT count FROM stock WHERE sku = ?').pluck().get(sku) };
}

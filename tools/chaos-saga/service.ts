// One of the three services. Each has its own outbox and relay, and tables in the same database.
import { type MessageContract, type MessagePostProcessor, RabbitApplication } from 'leveret';
import { Inbox, Outbox } from 'leveret/outbox';
import { Sagas } from 'leveret/sagas';
import { randomUUID } from 'node:crypto';
import { openStore } from '../../test/outbox/open-store.js';
import { supervise } from '../chaos/supervised.js';
import * as shop from './workload.js';

export type Role = 'orders' | 'payments' | 'shipping';

await supervise(async ({ role, brokerUrl, databaseUrl, library, seed, without }: shop.Settings & { role: Role }) => {
  const db = await openStore(library, databaseUrl, { prefix: role });
  const forgetId: MessagePostProcessor = (message) => ((message.properties.messageId = randomUUID()), message);
  const postProcessors = without === 'ids' && role === 'orders' ? [forgetId] : undefined;
  const rabbit = new RabbitApplication({
    url: brokerUrl,
    startTimeout: '5m',
    listener: { ...shop.listener, postProcessors },
  });
  const outbox = new Outbox(db.store, rabbit.template);
  const inbox = new Inbox(db.store, { consumer: role });
  const note = (table: string, id: unknown, tx: unknown) => db.query(`INSERT INTO ${table} VALUES (${Number(id)})`, tx);

  /** A fifth of the answers are sent twice. */
  async function answer(tx: unknown, contract: MessageContract, id: number, delay = 0) {
    const options = { messageId: randomUUID(), delay };
    await outbox.publish(tx, contract, { id }, options);
    if (shop.draw(seed, id, contract.key) < 0.2) await outbox.publish(tx, contract, { id }, options);
  }
  const serve = (queue: string, message: typeof shop.Charge, work: (id: number, tx: unknown) => Promise<unknown>) =>
    rabbit.listen({ queue: { name: queue, type: 'quorum' }, message }, (payload, delivery) =>
      inbox.once(payload, delivery, (tx) => work(payload.id, tx)),
    );

  if (role === 'payments') {
    await serve('charges', shop.Charge, async (id, tx) => {
      const { isDeclined, paysAfter } = shop.fateOf(seed, id);
      if (!isDeclined) await note('payments', id, tx);
      await answer(tx, isDeclined ? shop.Declined : shop.Paid, id, paysAfter);
    });
    await serve('refunds', shop.Refund, (id, tx) => note('refunds', id, tx));
  } else if (role === 'shipping') {
    await serve('shipments', shop.Ship, (id, tx) => note('shipments', id, tx).then(() => answer(tx, shop.Shipped, id)));
  } else {
    const sagas = new Sagas(outbox);
    const key = 'id';
    const end = (
      saga: { key: string; end(outcome: string): void; onCommit(work: (tx: unknown) => unknown): void },
      outcome: string,
    ) => {
      saga.end(outcome);
      saga.onCommit((tx) => note('ends', saga.key, tx));
    };
    const order = sagas
      .add(shop.Order)
      .start(shop.Placed, { key }, (payload, saga) => {
        saga.publish(shop.Charge, payload);
        saga.setTimer('payment', { after: shop.TIME_TO_PAY });
        return { paid: false };
      })
      .on(shop.Paid, { key }, async (payload, saga) => {
        saga.state.paid = true;
        saga.cancelTimer('payment');
        if (without === 'outbox') await rabbit.template.publish(shop.Ship, payload);
        else saga.publish(shop.Ship, payload);
      })
      .on(shop.Declined, { key }, (_, saga) => end(saga, 'declined'))
      .on(shop.Cancelled, { key, when: ({ paid }) => !paid }, (_, saga) => end(saga, 'cancelled'))
      .on(shop.Shipped, { key, when: ({ paid }) => paid }, (_, saga) => end(saga, 'shipped'))
      .timer('payment', (saga) => end(saga, 'expired'));
    if (without !== 'after-end')
      order.afterEnd(shop.Paid, { key }, (payload, saga) => saga.publish(shop.Refund, payload));
    rabbit.use(sagas);
  }

  await db.store.migrate();
  await rabbit.use(outbox.relayPlugin({ lease: '3s' })).start();
  return async () => {
    await rabbit.stop();
    await db.close();
  };
});

import Sqlite from 'better-sqlite3';
import { defineMessage, NonRetryableError } from 'leveret';
import { Outbox, SqliteStore } from 'leveret/outbox';
import { defineSaga, Sagas } from 'leveret/sagas';
import { expect } from 'vitest';
import { eventually, range } from '../support/index.js';
import { follow, isTooWide, shows, test } from './browser.js';
import { mount } from './servers.js';

const [Placed, Paid, Ship] = ['placed', 'paid', 'ship'].map((key) =>
  defineMessage({ exchange: 'amq.topic', key, type: Object }),
);

test('an instance that never started is at the top, and each has a timeline', async ({ create, visit }) => {
  const [db, rabbit] = [new Sqlite(':memory:'), create()];
  const outbox = new Outbox(new SqliteStore(db), rabbit.template);
  const sagas = new Sagas(outbox);
  await outbox.store.migrate();
  sagas
    .add(defineSaga({ name: 'order', state: Object, timers: ['payment'], publishes: [Ship] }))
    .start(Placed, { key: 'id' }, (order, saga) => {
      saga.setTimer('payment', { after: '1h' });
      saga.publish(Ship, order);
      return { note: '<b>gift</b>' };
    })
    .on(Paid, { key: 'id' }, () => Promise.reject(new NonRetryableError('no such card')))
    .timer('payment', (saga) => saga.end());
  await rabbit.use(sagas).start();
  await rabbit.template.publish(Placed, { id: 'A1' });
  await rabbit.template.publish(Paid, { id: 'B2' });
  await eventually(() => expect(rabbit.stats().listeners[0].handled).toBe(2));
  await rabbit.template.publish(Paid, { id: 'A1' });
  await eventually(() => expect(rabbit.stats().listeners[0].parked).toBe(1));
  db.exec('UPDATE leveret_saga SET updated_at = updated_at - 120000');
  const page = await visit(await mount(rabbit), { viewport: { width: 390, height: 700 } });

  await follow(page, 'Messages wait for the start of "B2".');
  await shows(page, /A1 ?has parked 1 parked message.*B2 ?waiting 0 timers · 1 held message.*A1 ?running 1 timer/);
  expect(await isTooWide(page)).toBe(false);

  await follow(page, '1 parked message');
  await shows(page, 'no such card');
  await page.goBack();
  await page.getByRole('link', { name: 'A1' }).first().click();
  await shows(page, /"note": "<b>gift<\/b>".*Timers payment due .*Timeline placed: started; sent ship/);

  await follow(page, /All sagas/);
  await page.getByRole('searchbox').fill('C3');
  await page.keyboard.press('Enter');
  await shows(page, 'It has not begun');
});

test('an instance shows its own parked messages, however many others have some', async ({ create, visit }) => {
  const rabbit = create();
  const outbox = new Outbox(new SqliteStore(new Sqlite(':memory:')), rabbit.template);
  const sagas = new Sagas(outbox);
  await outbox.store.migrate();
  sagas
    .add(defineSaga({ name: 'order', state: Object }))
    .start(Placed, { key: 'id' }, ({ id }) => Promise.reject(new NonRetryableError(`${id} is refused`)));
  await rabbit.use(sagas).start();
  for (const n of [...range(60).map((each) => each + 10), 1, 1]) await rabbit.template.publish(Placed, { id: `C${n}` });
  await eventually(() => expect(rabbit.stats().listeners[0].parked).toBe(62));
  const page = await visit(`${await mount(rabbit)}#/sagas`);
  await shows(page, 'More instances have a parked message');

  await page.getByRole('searchbox').fill('C1');
  await page.keyboard.press('Enter');
  await follow(page, 'Message 2 of 2');

  await shows(page, 'C1 is refused');
});

test('an ignored message is read and replayed from its instance', async ({ create, visit }) => {
  const rabbit = create();
  const outbox = new Outbox(new SqliteStore(new Sqlite(':memory:')), rabbit.template);
  const sagas = new Sagas(outbox);
  await outbox.store.migrate();
  sagas.add(defineSaga({ name: 'order', state: Object })).start(Placed, { key: 'id' }, () => ({}));
  await rabbit.use(outbox.relayPlugin()).use(sagas).start();
  for (const _ of range(2)) await rabbit.template.publish(Placed, { id: 'A1' });
  await eventually(async () => expect((await rabbit.admin.queueInfo('saga.order.ignored')).ready).toBe(1));
  const page = await visit(`${await mount(rabbit)}#/sagas?saga=order&key=A1`);

  await follow(page, "The saga's ignored messages");
  await shows(page, 'has ignored "placed"');
  await page
    .getByRole('button', { name: /^Replay/ })
    .first()
    .click();
  await page.getByRole('dialog').getByRole('button', { name: 'Replay 1 message' }).click();

  await eventually(() => expect(rabbit.stats().listeners[0].handled).toBe(3));
});

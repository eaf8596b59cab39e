// Tests three services together on the broker in memory, through a retry and a timeout of 15 minutes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MemoryBroker } from 'leveret/testing';
import { startBilling, startCheckout, startShipping } from './services.js';

await test('an order is shipped once it is paid, and cancelled if it never is', async () => {
  await using broker = new MemoryBroker();
  let isBankDown = true;
  const shipped = await startShipping(broker.url);
  const checkout = await startCheckout(broker.url);
  await startBilling(broker.url, (cents) => {
    if (isBankDown) throw new Error('The bank is down.');
    if (cents > 10_000) throw new Error('The card was declined.');
  });

  await checkout.place({ id: 1, cents: 500 });
  await checkout.place({ id: 2, cents: 99_900 });
  await broker.idle();
  assert.deepEqual(shipped, []);

  isBankDown = false;
  await broker.advance('1m');
  assert.deepEqual(shipped, [1]);

  await broker.advance('13m');
  assert.deepEqual(
    broker.messages('billing.dlq').map(({ payload }) => payload),
    [{ id: 2, cents: 99_900 }],
  );
  assert.deepEqual([checkout.statusOf(1), checkout.statusOf(2)], ['paid', 'open']);

  await broker.advance('1m');
  assert.deepEqual([checkout.statusOf(1), checkout.statusOf(2)], ['paid', 'cancelled']);
});

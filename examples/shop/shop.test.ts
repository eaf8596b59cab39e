// Tests the three services together on the broker in memory, where a quarter of an hour takes a moment.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { MemoryBroker } from 'leveret/testing';
import { startOrders } from './orders.js';
import { startPayments } from './payments.js';
import { startStock } from './stock.js';

const logger = { info() {}, warn() {}, error() {} };
const carrot = (orderId: string) => ({ orderId, sku: 'carrot', cents: 40 });

async function openShop({ url }: MemoryBroker) {
  const bank = { isDown: false, calls: [] as string[] };
  const stock = await startStock(url, logger, { carrot: 1 });
  await startPayments(url, logger, {
    charge(tenant, orderId) {
      if (bank.isDown) throw new Error('The bank is down.');
      bank.calls.push(`charge ${orderId} of ${tenant}`);
    },
    refund: (tenant, orderId) => void bank.calls.push(`refund ${orderId} of ${tenant}`),
  });
  return { bank, stock, orders: await startOrders(url, logger) };
}

await test('the first order gets the last carrot, and its tenant is charged', async () => {
  await using broker = new MemoryBroker();
  const { bank, stock, orders } = await openShop(broker);

  await orders.place('acme', carrot('1'));
  await broker.idle();
  await orders.place('globex', carrot('2'));
  await broker.idle();

  assert.deepEqual([await orders.outcomeOf('1'), await orders.outcomeOf('2')], ['paid', 'sold out']);
  assert.deepEqual(bank.calls, ['charge 1 of acme']);
  assert.equal(stock.countOf('carrot'), 0);
});

await test('a charge is retried while the bank is down', async () => {
  await using broker = new MemoryBroker();
  const { bank, orders } = await openShop(broker);

  bank.isDown = true;
  await orders.place('acme', carrot('1'));
  await broker.advance('30s');
  assert.deepEqual(bank.calls, []);

  bank.isDown = false;
  await broker.advance('1m');
  assert.equal(await orders.outcomeOf('1'), 'paid');
});

await test('an unpaid order gives its stock back, and a late payment is refunded', async () => {
  await using broker = new MemoryBroker();
  const { bank, stock, orders } = await openShop(broker);

  bank.isDown = true;
  await orders.place('globex', carrot('1'));
  await broker.advance('16m');
  assert.deepEqual([await orders.outcomeOf('1'), stock.countOf('carrot')], ['expired', 1]);

  bank.isDown = false;
  await broker.advance('10m');
  assert.deepEqual(bank.calls, ['charge 1 of globex', 'refund 1 of globex']);
});

import { MemoryBroker } from 'leveret/testing';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { eventually } from '../support/index.js';
import { addOrder, inMemory, Noted, Placed } from './support.js';

test('a held message that waits for a retry survives the consumer timeout of the batch that released it', async () => {
  await using broker = new MemoryBroker();
  const { rabbit, sagas, send, get } = await inMemory(broker.url);
  const calls: string[] = [];
  async function before(name: string, { key, delivery }) {
    const call = `${name} ${key}`;
    if (calls.push(call) > calls.indexOf(call) + 1) return;
    if (call === 'noted 1') throw new Error('once');
    if (call === 'start 2') await once(delivery.signal, 'abort');
  }
  addOrder(sagas, { before, after: '1d', timeout: '2h', retry: { delays: ['40m'] } });
  await rabbit.start();
  await send(Noted, { note: 'early' });
  await broker.idle();

  await Promise.all(['1', '2'].map((id) => send(Placed, { id }, { batch: true })));
  await eventually(() => expect(calls).toEqual(expect.arrayContaining(['noted 1', 'start 2'])));
  await broker.advance('5h');

  expect((await get()).state.notes).toEqual(['early']);
});

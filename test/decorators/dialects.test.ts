import { execFile } from 'node:child_process';
import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { expect } from 'vitest';
import { eventually, json, test } from '../support/index.js';

const require = createRequire(import.meta.url);
const path = (relative: string) => fileURLToPath(new URL(relative, import.meta.url));

/** What the compiler has to say against a fixture. A `@ts-expect-error` that finds no error counts too. */
function compile(dialect: string) {
  const args = [path('../../node_modules/typescript/bin/tsc'), '-p', path(`fixtures/${dialect}`)];
  return new Promise((resolve) => {
    execFile(process.execPath, args, (error, output) => resolve(error ? output || error.message : ''));
  });
}

test('legacy decorators and listen() make a handler that disagrees with its type a compile error', async () => {
  expect(await compile('legacy')).toBe('');
});

test('standard decorators are checked alike, and run', async ({ start, peer }) => {
  expect(await compile('standard')).toBe('');
  const { Billing, Sorting, Untyped } = require('./fixtures/standard/dist/standard/billing.cjs');
  const billing = new Billing();
  await start({ services: [billing, new Sorting()] });

  for (const quantity of ['two', 2]) await peer.publish('orders', 'order.placed', { quantity });

  await eventually(() => expect(billing.charged).toEqual(['order.placed 2']));
  expect((await peer.take('billing.dlq')).properties.headers).toMatchObject({ 'x-exception-type': 'ValidationError' });
  await expect(start({ services: [new Untyped()] })).rejects.toThrow(/Untyped\.charge.*Add "type"/s);

  for (const key of ['order.placed', 'order.paid']) await peer.publish('amq.topic', key, { quantity: 1 });
  expect([json(await peer.take('kinds')), json(await peer.take('kinds'))]).toEqual(['placed 1', 'other']);
});

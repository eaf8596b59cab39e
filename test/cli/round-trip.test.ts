import fc from 'fast-check';
import type { Delivery } from 'leveret';
import { expect } from 'vitest';
import { seed } from '../support/seed.js';
import { eventually, test } from '../support/index.js';
import { management, report } from './command.js';
import { holds } from './parked.js';

const CASES = 500;
const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: 'grapheme' }));
const name = fc.oneof(
  fc.string({ unit: 'binary', maxLength: 20 }),
  fc.constantFrom('!', 'value', '__proto__', 'constructor', 'toString', '0'),
);
const tableOf = (value: fc.Arbitrary<unknown>) =>
  fc.array(fc.tuple(name, value), { maxLength: 6 }).map((entries) => Object.fromEntries(entries));

const { header } = fc.letrec((tie) => ({
  header: fc.oneof(
    { maxDepth: 4 },
    text,
    fc.constantFrom(true, false, null, -0, 1e18, 2 ** 53, -(2 ** 31) - 1, 'long', 'timestamp'),
    fc.maxSafeInteger(),
    fc.integer({ min: -300, max: 70_000 }),
    fc.double({ noNaN: true, noDefaultInfinity: true }),
    // AMQP has one kind of integer and whole seconds, so a small bigint arrives as a number, and a Date with no fraction.
    fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }).filter((each) => !Number.isSafeInteger(Number(each))),
    fc.nat().map((seconds) => new Date(seconds * 1000)),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    fc.array(tie('header'), { maxLength: 4 }),
    tableOf(tie('header')),
  ),
}));

test('any header table and any JSON value reach a handler unchanged, also after a retry, parking and a replay', async ({
  peer,
  start,
  vhost,
}) => {
  const payload = fc.jsonValue({ stringUnit: 'binary', maxDepth: 5 });
  const cases = fc.sample(fc.record({ payload, headers: tableOf(header) }), { seed, numRuns: CASES });
  const seen = cases.map(() => [] as { payload: unknown; headers: Delivery['headers'] }[]);
  const rabbit = await start();
  const options = { queue: { name: 'q' }, type: Object, concurrency: 20, retry: { delays: [10] } };
  await rabbit.listen(options, (payload, { headers, message }) => {
    if (seen[Number(message.properties.messageId)]!.push({ payload, headers }) < 3) throw new Error('no');
  });

  await Promise.all(
    cases.map(({ payload, headers }, index) =>
      rabbit.template.convertAndSend('', 'q', payload, { headers, messageId: `${index}` }),
    ),
  );
  await holds(peer, 'q.dlq', CASES);
  expect(await report(['dlq', 'replay', 'q', '--url', vhost.url, ...management])).toMatchObject({
    code: 0,
    replayed: CASES,
  });
  await eventually(() => expect(seen.flat()).toHaveLength(3 * CASES));

  for (const [index, { payload, headers }] of cases.entries()) {
    for (const [round, got] of seen[index]!.entries()) {
      const what = `case ${index} of seed ${seed}, at delivery ${round + 1}`;
      expect(JSON.stringify(got.payload), what).toBe(JSON.stringify(payload));
      for (const [key, value] of Object.entries(headers))
        expect(Object.getOwnPropertyDescriptor(got.headers, key)?.value, `${what}: "${key}"`).toEqual(value);
    }
  }
});

import { Expose, Transform, Type } from 'class-transformer';
import { IsDate, IsInt, IsObject, IsOptional, IsString } from 'class-validator';
import { beforeAll, expect, test } from 'vitest';
import { z } from 'zod';
import { releaseFolder, RELEASES } from '../../tools/support/release.js';
import { classWith, consumer, containing, contract, exchange, prefixed, sender, shipment } from './applications.js';
import { buildIn, changesSince, documentOf } from './support.js';

let release;
beforeAll(async () => void (release = buildIn(await releaseFolder(RELEASES['0.2']))), 180_000);
const since02 = async (before, after = before) => changesSince(await documentOf(before, release), after);

const Item = classWith({ count: [IsInt()], note: [] });
const kindOf = (help) => help?.object?.kind;

test.for([
  ['a plain class', Item],
  ['a date', classWith({ at: [Type(() => Date), IsDate()] })],
  ['a group', classWith({ a: [IsString(), Expose({ groups: ['admin'] })] })],
  ['a transform with no rule', classWith({ a: [IsInt()], b: [Transform(({ value }) => value.trim()), Expose()] })],
  ['a @Type that chooses', shipment(kindOf)],
  ['a required @Type that chooses', shipment(kindOf, IsObject())],
  ['an optional @Type that chooses', shipment(kindOf, IsOptional())],
  [
    'a zod schema',
    z.object({
      at: z.iso.date(),
      id: z
        .uuid()
        .refine(() => false)
        .optional(),
    }),
  ],
] as const)('%s that has not changed since 0.2 is no problem', async ([, type]) => {
  const both = { publishes: [contract({ type }), contract({ type: String })] };
  const replying = {
    ...consumer(type, { message: contract({ type, reply: type }) }),
    publishes: [contract({ type, reply: type })],
  };
  const converting = { ...replying, converter: prefixed('text/csv') };
  for (const options of [consumer(type), sender(type), both, replying, converting])
    expect((await since02(options)).problems).toEqual([]);
  expect((await since02(replying, { ...replying, listener: { unknownProperties: 'reject' } })).problems).toEqual([]);
});

test("the binding that 0.2 added to a queue's own gives a note", async () => {
  const queue = { name: 'q', bindings: [{ exchange: 'orders', key: 'order.eu' }] };
  expect(
    await since02({ exchanges: [exchange], listen: [{ queue, message: contract({ key: 'order.{region}' }) }] }),
  ).toEqual({
    problems: [],
    notes: containing('is from Leveret 0.2', 'none for the exchange "orders" with the key "order.*"'),
  });
});

test.for([
  [z.iso.date(), z.iso.datetime(), '"2024-01-15" was valid'],
  [z.int(), z.int().refine((n) => n > 0), 'the message 0 was valid'],
] as const)('break %# since 0.2 is a problem', async ([before, after, text]) => {
  expect((await since02(consumer(before), consumer(after))).problems).toEqual(containing(text));
});

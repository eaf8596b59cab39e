import { randomUUID } from 'node:crypto';
import { type as ark } from 'arktype';
import { Exclude, Expose, plainToInstance, Transform, Type } from 'class-transformer';
import { IsInt, IsString, ValidateNested } from 'class-validator';
import { defineMessage, JsonMessageConverter, Message, ValidationError } from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import * as v from 'valibot';
import { describe, expect } from 'vitest';
import YAML from 'yaml';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { json, range, rejection, test } from '../support/index.js';

async function bodyOf(type, payload, options = {}) {
  const harness = new RabbitHarness(options);
  await harness.template.publish(defineMessage({ exchange: '', key: 'q', type }), payload);
  return harness.sent[0]!.message.body.toString();
}

class Card {
  @IsString() last4!: string;
}
class Transfer {
  @IsString() iban!: string;
}
const subTypes = [
  { value: Card, name: 'card' },
  { value: Transfer, name: 'transfer' },
];
class Payment {
  @ValidateNested() @Type(() => Object, { discriminator: { property: 'kind', subTypes } }) method!: Card | Transfer;
}
class Person {
  @IsString() @Expose() @Transform(({ obj, value }) => obj.first ?? value, { toClassOnly: true }) name = '';
}
class Money {
  readonly #currency;
  constructor({ currency = 'EUR' }) {
    this.#currency = currency;
  }
  get currency() {
    return this.#currency;
  }
}
const tree = z.object({
  id: z.int(),
  get children() {
    return z.array(tree);
  },
});
const secret = 'x';
const recordOf = (size, value) => Object.fromEntries(range(size).map((n) => [`key${n}`, value]));

test.for([
  ['a default', z.object({ id: z.int(), n: z.int().default(1), m: z.int().default(2) }), { id: 1, m: 2 }, {}],
  [
    'a transform',
    z.object({ id: z.int().transform(String), a: z.int().optional() }).transform(({ id }) => id),
    { id: 1, a: 2 },
    {},
  ],
  ['a generated id', v.object({ id: v.optional(v.string(), () => randomUUID()), n: v.number() }), { n: 1 }, {}],
  [
    'preprocess',
    z.preprocess((raw) => ({ id: (raw as { user_id: number }).user_id }), z.object({ id: z.int() })),
    { user_id: 1 },
    {},
  ],
  [
    'an async rule',
    v.objectAsync({
      id: v.pipeAsync(
        v.number(),
        v.checkAsync(async () => true),
      ),
    }),
    { id: 1 },
    {},
  ],
  [
    'an overwritten key',
    v.pipe(
      v.object({ id: v.number() }),
      v.transform((it) => ({ ...it, secret: 'other' })),
    ),
    { id: 1 },
    {},
  ],
  [
    'private fields',
    v.pipe(
      v.object({ currency: v.optional(v.string()) }),
      v.transform((it) => new Money(it)),
    ),
    { currency: 'NOK' },
    {},
  ],
  [
    'zod 3',
    z3.object({ id: z3.number(), at: z3.string().transform((it) => new Date(it)) }),
    { id: 1, at: '2026-01-01' },
    {},
  ],
  ['ArkType', ark({ id: 'number', inner: { n: 'number' } }), { id: 1, inner: { n: 1 } }, { inner: { n: 1, secret } }],
  [
    'a recursive schema',
    tree,
    { id: 1, children: [{ id: 2, children: [] }] },
    { children: [{ id: 2, children: [], secret }] },
  ],
  [
    'a tuple',
    z.object({ pair: z.tuple([z.object({ a: z.int() }), z.object({ b: z.int() })]) }),
    { pair: [{ a: 1 }, { b: 2 }] },
    {
      pair: [
        { a: 1, b: 9 },
        { a: 9, b: 2 },
      ],
    },
  ],
  ['an intersection', z.object({ a: z.int() }).and(z.object({ b: z.int() })), { a: 1, b: 2 }, {}],
  [
    'a discriminator',
    Payment,
    { method: { kind: 'card', last4: '4242' } },
    { method: Object.assign(new Card(), { last4: '4242', iban: 'NO93' }) },
  ],
  ['a field that only a @Transform reads', Person, { name: '', first: 'Ann' }, {}],
] as const)('only what the type reads is sent, with %s', async ([, type, read, nested]) => {
  expect(JSON.parse(await bodyOf(type, { ...read, ...nested, secret }))).toEqual(read);
});

test.for([
  z.looseObject({}),
  z.record(z.string(), z.unknown()),
  z.unknown(),
  v.looseObject({}),
  Object,
  class NoRules {},
])('a type that takes every field is sent every field (%#)', async (type) => {
  expect(await bodyOf(type, { a: { b: 1 }, c: 2 })).toBe('{"a":{"b":1},"c":2}');
});

test('a strict schema still refuses', async () => {
  expect(await rejection(bodyOf(z.strictObject({}), { secret }))).toBeInstanceOf(ValidationError);
});

test('in a long list, a field is sent only by the members of a union that read it', async () => {
  const renaming = v.pipe(
    v.object({ kind: v.literal('a'), code: v.string() }),
    v.transform(({ code }) => ({ renamed: code })),
  );
  const type = v.array(v.union([renaming, v.object({ kind: v.literal('b') })]));
  const items = range(5000).map((n) => ({ kind: n % 2 ? 'a' : 'b', code: `c${n}` }));

  expect(JSON.parse(await bodyOf(type, items))).toEqual(
    items.map((item) => (item.kind === 'a' ? item : { kind: 'b' })),
  );
});

/** Only an item of the kind `a` reads `code`, and all items give an output with the same keys. */
const either = (code, label = (it) => it.code) =>
  v.pipe(
    v.union([v.object({ kind: v.literal('a'), code }), v.object({ kind: v.literal('b') })]),
    v.transform((it) => ({ label: label(it) })),
  );
const listOf = (item, change) => v.pipe(v.array(item), v.transform(change));
class Coded {
  @IsString() kind!: string;
  @Expose() @Transform(({ obj }) => (obj.kind === 'a' ? obj.code.trim() : ''), { toClassOnly: true }) label?: string;
}
class CodedList {
  @ValidateNested() @Type(() => Coded) list!: Coded[];
}
const inList = (list) => v.object({ list });

describe.for([
  ['a checked field', inList(v.array(either(v.string())))],
  ['an unchecked field', inList(v.array(either(v.optional(v.unknown()))))],
  ['a list that is summed up', inList(listOf(either(v.string()), (all) => all.map((it) => it.label).join()))],
  ['a list that is reversed', inList(listOf(either(v.optional(v.unknown())), (all) => all.toReversed()))],
  [
    'zod 3',
    z3.object({
      list: z3.array(
        z3
          .union([z3.object({ kind: z3.literal('a'), code: z3.string() }), z3.object({ kind: z3.literal('b') })])
          .transform((it) => JSON.stringify(it)),
      ),
    }),
  ],
  ['a @Transform', CodedList],
] as const)('with %s', ([, type]) => {
  test.for([2, 17, 100, 1100])('a list of %i mixed items sends a field only where it is read', async (length) => {
    for (const isReader of [(n) => n % 2 === 0, (n) => n === 1, (n) => n !== 1]) {
      const list = range(length).map((n) => ({ kind: isReader(n) ? 'a' : 'b', code: `c${n}` }));

      expect(JSON.parse(await bodyOf(type, { list })).list).toEqual(
        list.map((item) => (item.kind === 'a' ? item : { kind: 'b' })),
      );
    }
  });
});

test('the runs for a list grow with the logarithm of its length', async () => {
  let runs = 0;
  const counting = v.pipe(
    v.unknown(),
    v.transform((it) => (runs++, it)),
    v.array(either(v.string())),
  );

  await bodyOf(
    counting,
    range(2100).map((n) => ({ kind: n % 3 ? 'a' : 'b', code: secret })),
  );

  // Both fields together, and then each: three times two runs for each of 13 or 14 bits.
  expect(runs).toBeLessThan(100);
});

test('a long list whose fields cannot be told apart is refused early, and a short one is tried item by item', async () => {
  let runs = 0;
  const summing = v.pipe(
    v.array(v.looseObject({})),
    v.transform((all) => (runs++, all.map((it) => (it.kind === 'a' ? it.code : '')).join())),
  );
  const items = (length) => range(length).map((n) => ({ kind: 'a', code: `c${n}` }));

  await expect(bodyOf(summing, items(3000))).rejects.toThrow('over 1000');
  expect(runs).toBeLessThan(500);
  expect(await bodyOf(summing, items(100))).toBe(JSON.stringify(items(100)));
});

test("an equal value in another item's output does not count as read", async () => {
  const item = v.union([v.object({ a: v.number(), code: v.string() }), v.object({ b: v.number() })]);
  const items = [
    { a: 1, code: secret },
    { b: 1, code: secret },
  ];

  expect(
    JSON.parse(
      await bodyOf(
        listOf(item, (all) => all.toReversed()),
        items,
      ),
    ),
  ).toEqual([items[0], { b: 1 }]);
});

test('a changing output does not make a field of another item count as read', async () => {
  const type = listOf(either(v.string()), (all) => ({ id: randomUUID(), all }));
  const items = range(32).map((n) => ({ kind: n === 1 ? 'a' : 'b', code: secret }));

  expect(JSON.parse(await bodyOf(type, items)).filter((it) => it.code)).toEqual([items[1]]);
});

test('a long list of wide rows that are renamed is sent', async () => {
  const type = v.array(v.pipe(v.object(recordOf(80, v.number())), v.transform(Object.values)));
  const rows = (more) => range(100).map(() => ({ ...recordOf(80, 1), ...more }));

  expect(await bodyOf(type, rows({ secret }))).toBe(JSON.stringify(rows({})));
});

test('a payload that needs too many trials is refused', async () => {
  const type = v.record(v.string(), v.pipe(v.record(v.string(), v.unknown()), v.transform(JSON.stringify)));

  await expect(bodyOf(type, recordOf(40, recordOf(40, 1)))).rejects.toThrow('over 1000');
});

test('a big integer is written as it was, however it is read', async () => {
  const converter = new JsonMessageConverter({ bigIntegers: 'string' });

  expect(await bodyOf(z.object({ id: z.string() }), { id: 2n ** 60n, secret }, { converter })).toBe(
    '{"id":1152921504606846976}',
  );
});

test("it holds for a converter of the user's, and for a Message", async () => {
  const type = z.object({ id: z.int() });
  const converter = {
    toMessage: (payload, properties) => new Message(Buffer.from(YAML.stringify(payload)), properties),
    fromMessage: ({ body }) => YAML.parse(body.toString()),
  };

  expect(await bodyOf(type, { id: 1, secret }, { converter })).toBe('id: 1\n');
  expect(await bodyOf(type, new Message(Buffer.from('{"id":1,"secret":2}')))).toBe('{"id":1}');
});

test('a class whose fields are erased sends no undecorated field, and drops one only if told to', async () => {
  class Erased {}
  IsInt()(Erased.prototype, 'id');

  expect(await bodyOf(Erased, { id: 1 })).toBe('{"id":1}');
  await expect(bodyOf(Erased, { id: 1, secret })).rejects.toThrow('cannot tell which properties Erased declares');
  expect(await bodyOf(Erased, { id: 1, secret }, { listener: { unknownProperties: 'drop' } })).toBe('{"id":1}');
});

test('a request, its reply and a transaction keep their properties, and lose the fields', async ({ start, peer }) => {
  const type = z.object({ id: z.int() });
  const Lookup = defineMessage({ exchange: '', key: 'q', typeId: 'lookup', type, reply: type });
  const bodies: string[] = [];
  const interceptors = [({ message }, next) => (bodies.push(message.body.toString()), next())];
  const rabbit = await start({ queues: [{ name: 'plain' }], template: { interceptors } });
  await rabbit.listen({ queue: { name: 'q' }, message: Lookup }, () => ({ id: 2, secret }));
  const row = { id: 1, secret };

  await rabbit.template.request(Lookup, row);
  await rabbit.template.transaction((tx) =>
    tx.publish(defineMessage({ exchange: '', key: 'plain', typeId: 'row', type }), row, {
      messageId: 'm',
      headers: { a: 1 },
    }),
  );

  expect(bodies).toEqual(['{"id":1}', '{"id":2}', '{"id":1}']);
  const message = await peer.take('plain');
  expect(json(message)).toEqual({ id: 1 });
  expect(message.properties).toMatchObject({
    messageId: 'm',
    deliveryMode: 2,
    contentType: 'application/json',
    contentEncoding: 'UTF-8',
    headers: { a: 1, __TypeId__: 'row' },
  });
  expect(row).toEqual({ id: 1, secret });
});

class Excluding {
  @IsInt() id!: number;
  @Exclude() secret?: string;
}
@Exclude()
class Exposing {
  @Expose() id!: number;
}
class Row {
  id = 1;
  secret = secret;
}
class Wrapping {
  @ValidateNested() @Transform(({ value }) => plainToInstance(Card, value), { toClassOnly: true }) card!: Card;
}
const ttl = v.object({ ttl: v.optional(v.number(), 60) });
const tagged = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('a'), secret: z.string() }),
  z.object({ kind: z.literal('b') }),
]);

test.for([
  ["ArkType's any object", ark({ meta: 'object' }), { meta: { a: 1 } }, { secret }],
  [
    "a member of ArkType's union",
    ark({ kind: "'a'", secret: 'string' }).or({ kind: "'b'" }),
    { kind: 'b' },
    { secret },
  ],
  ['a pattern for keys', ark({ id: 'number', '[/^x-/]': 'string' }), { id: 1, 'x-a': '1' }, { secret }],
  [
    'an output that follows the clock',
    v.pipe(
      ttl,
      v.transform((it) => performance.now() + it.ttl),
    ),
    { ttl: 3600 },
    { secret },
  ],
  [
    'an output that is a function',
    v.pipe(
      ttl,
      v.transform((it) => () => it.ttl),
    ),
    { ttl: 3600 },
    { secret },
  ],
  [
    'a value that equals its default',
    v.pipe(
      ttl,
      v.transform((it) => it.ttl),
    ),
    { ttl: 60 },
    { secret },
  ],
  ['a nested instance from a @Transform', Wrapping, { card: { last4: '1' } }, { card: { last4: '1', secret } }],
  [
    'a large record of transformed values',
    v.record(v.string(), v.object({ n: v.pipe(v.string(), v.trim()) })),
    recordOf(1100, { n: ' ' }),
    recordOf(1100, { n: ' ', secret }),
  ],
  [
    'a large record that becomes a Map',
    v.pipe(
      v.record(v.string(), v.number()),
      v.transform((it) => new Map(Object.entries(it))),
    ),
    recordOf(1100, 1),
    {},
  ],
  [
    'a wide row that is renamed',
    z3.object(recordOf(150, z3.number())).transform((it) => Object.values(it)),
    recordOf(150, 1),
    { secret },
  ],
  [
    'a wide row whose output has a key of the same name',
    z3.object(recordOf(150, z3.number())).transform((it) => ({ ...it, secret: 'hidden' })),
    recordOf(150, 1),
    { secret },
  ],
  [
    'a wide loose object that leaves one key out',
    v.pipe(
      v.looseObject({}),
      v.transform((it) => new Map(Object.entries(it).filter(([key]) => key !== 'secret'))),
    ),
    recordOf(1100, 1),
    { secret },
  ],
  [
    'an output that has its own list and object under the same names',
    v.pipe(
      v.object({ id: v.number() }),
      v.transform((it) => ({ ...it, tokens: [], user: {} })),
    ),
    { id: 1 },
    { tokens: [secret], user: { keys: [secret] } },
  ],
  [
    'a difference far down a private list',
    v.pipe(
      v.object({ last: v.optional(v.unknown()) }),
      v.transform(({ last }) => new Money({ currency: [...range(200), last] })),
    ),
    { last: 1 },
    { secret },
  ],
  [
    'a long list of a transformed union',
    z.object({ list: z.array(tagged.transform((it) => JSON.stringify(it))) }),
    { list: range(40).map((n) => (n % 2 ? { kind: 'a', secret } : { kind: 'b' })) },
    { list: range(40).map((n) => ({ kind: n % 2 ? 'a' : 'b', secret })) },
  ],
])('with %s, exactly what is read is sent', async ([, type, read, extra]) => {
  expect(JSON.parse(await bodyOf(type, Object.assign({}, read, extra)))).toEqual(read);
});

test.for([Excluding, Exposing])("what %o excludes is not sent from an entity's instance", async (type) => {
  expect(await bodyOf(type, new Row())).toBe('{"id":1}');
});

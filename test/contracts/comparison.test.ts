import { Transform, Type } from 'class-transformer';
import { IsDate, IsIn, IsInt, IsOptional, IsString, Min, ValidateBy, ValidateNested } from 'class-validator';
import { defineMessage, RabbitHandler, RabbitListener } from 'leveret';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { changesBetween, complaintsAbout, documentOf } from './support.js';

const exchange = { name: 'orders', type: 'topic' } as const;
const contract = (more = {}) => defineMessage({ name: 'Order', exchange, key: 'order', type: Object, ...more });
const consumer = (more = {}, name = 'q') => ({ listen: [{ queue: { name }, message: contract(more) }] });
const sender = (more = {}) => ({ publishes: [contract(more)] });
const of = (a) => z.object({ a });
const none = { problems: [], notes: [] };
const problem = (text: string) => ({ problems: [expect.stringContaining(text)], notes: [] });
const note = (text: string) => ({ problems: [], notes: [expect.stringContaining(text)] });
const fanout = { name: 'all', type: 'fanout' };
const byHeader = (kind) => ({
  exchanges: [{ name: 'h', type: 'headers' }],
  listen: [{ queue: { name: 'q', bindings: [{ exchange: 'h', headers: { kind } }] } }],
});

class Item {
  @IsInt() @Min(1) count!: number;
}
class Basket {
  @IsIn(['a', 'b']) kind!: string;
  @ValidateNested({ each: true }) @Type(() => Item) items!: Item[];
}
class AnyItem {
  @IsInt() count!: number;
}
class AnyBasket {
  @IsIn(['a', 'b']) kind!: string;
  @ValidateNested({ each: true }) @Type(() => AnyItem) items!: AnyItem[];
}
class OptionalCount {
  @IsOptional() @IsInt() count?: number;
}
const tree = (leaf) => {
  const node = z.object({ leaf, children: z.lazy(() => z.array(node)) });
  return node;
};
const shapes = (radius) =>
  z.discriminatedUnion('kind', [z.object({ kind: z.literal('dot') }), z.object({ kind: z.literal('circle'), radius })]);

describe.for([
  ['a required field', of(z.string()), of(z.string().optional()), 'payload.a: a missing value'],
  ['a default', of(z.string()), of(z.string().default('x')), 'payload.a: a missing value'],
  ['a type', of(z.string()), of(z.union([z.string(), z.number()])), 'payload.a: a number'],
  ['null', of(z.string()), of(z.string().nullable()), 'payload.a: null'],
  ['whole numbers', of(z.int().min(0).max(9)), of(z.number().min(0).max(9)), 'payload.a: a fraction'],
  ['an enum', of(z.enum(['x'])), of(z.enum(['x', 'y'])), 'payload.a: "y"'],
  ['a bound', of(z.number().gt(0)), of(z.number().min(0)), 'payload.a: 0 or less'],
  ['a length', of(z.string().max(3)), of(z.string().max(4)), 'more than 3 characters'],
  ['a pattern', of(z.string().regex(/^a/)), of(z.string()), 'fails the pattern'],
  ['a list', of(z.array(of(z.literal(true)))), of(z.array(of(z.boolean()))), 'payload.a[].a: false'],
  ['a table', z.record(z.string(), z.string()), z.record(z.string(), z.string().nullable()), 'payload.*: null'],
  ['unknown fields', z.strictObject({}), z.object({}), 'payload.*: any value'],
  ['a union of objects', shapes(z.number().min(1)), shapes(z.number()), 'payload.radius: a number below 1'],
  ['a type that holds itself', tree(z.string()), tree(z.string().nullable()), 'payload.leaf: null'],
  ['nested classes', Basket, AnyBasket, 'payload.items[].count: a number below 1'],
  ['@IsOptional', AnyItem, OptionalCount, 'payload.count: a missing value or null'],
] as const)('%s', ([, narrow, wide, text]) => {
  test('a consumer may accept more, and not less', async () => {
    expect(await changesBetween(consumer({ type: narrow }), consumer({ type: wide }))).toEqual(none);
    expect(await changesBetween(consumer({ type: wide }), consumer({ type: narrow }))).toEqual(problem(text));
  });

  test('a sender may send less, and not more', async () => {
    expect(await changesBetween(sender({ type: wide }), sender({ type: narrow }))).toEqual(none);
    expect(await changesBetween(sender({ type: narrow }), sender({ type: wide }))).toEqual(problem(text));
  });

  test('a reply goes the other way', async () => {
    expect(await changesBetween(consumer({ reply: wide }), consumer({ reply: narrow }))).toEqual(none);
    expect(await changesBetween(sender({ reply: wide }), sender({ reply: narrow }))).toEqual(
      problem(text.replace('payload', 'reply')),
    );
  });
});

test('an optional field may be added on either side', async () => {
  const [before, after] = [of(z.string()), of(z.string()).extend({ b: z.number().optional() })];
  for (const side of [consumer, sender])
    expect(await changesBetween(side({ type: before }), side({ type: after }))).toEqual(none);
});

class Custom {
  @ValidateBy({ name: 'isEven', validator: { validate: () => true } }) a!: string;
}
class Trimmed {
  @Transform(({ value }) => value) @IsString() a!: string;
}
class DateAsText {
  @Type(() => Date) @IsString() a!: string;
}
const ownLibrary = {
  '~standard': { version: 1, vendor: 'arktype', validate: (value) => ({ value }), jsonSchema: { input: () => ({}) } },
};

test('a Date that is no longer made is a problem', async () => {
  class Made {
    @Type(() => Date) @IsDate() a!: Date;
  }
  class NotMade {
    @IsDate() a!: Date;
  }
  expect(await changesBetween(consumer({ type: Made }), consumer({ type: Made }))).toEqual(none);
  expect(await changesBetween(consumer({ type: Made }), consumer({ type: NotMade }))).toEqual({
    ...note('@IsDate without'),
    problems: [expect.stringContaining('a must be a Date instance')],
  });
});

test.for([
  ['a Date where a string is checked', DateAsText, 'a coercion'],
  ['a schema of a library other than zod', ownLibrary, 'whatever arktype leaves out'],
  ['a refinement', of(z.string().refine(() => false)), 'a custom validator'],
  ['a transform', of(z.string().transform(Number)), 'a transform'],
  ['a pipe', of(z.string().pipe(z.string().min(9))), 'a transform'],
  ['a trim', of(z.string().trim()), 'a transform'],
  ['a pattern with flags', of(z.string().regex(/(?:)/i)), 'a pattern with flags'],
  ['a custom decorator', Custom, 'a custom validator'],
  ['@Transform', Trimmed, 'a transform'],
  ['a schema with no JSON Schema', v.object({ a: v.string() }), 'valibot'],
] as const)('%s gives a note, even where nothing else differs', async ([, type, text]) => {
  expect(await changesBetween(consumer({ type }), consumer({ type }))).toEqual({
    problems: [],
    notes: [expect.stringContaining(text)],
  });
  expect((await changesBetween(consumer({ type: of(z.string()) }), consumer({ type }))).notes).not.toEqual([]);
});

test.for([
  [sender(), {}, 'no longer sent to the exchange "orders" with the key "order"'],
  [sender(), sender({ key: 'orders' }), 'now goes to the exchange "orders" with the key "orders"'],
  [sender(), sender({ exchange: 'shop' }), 'now goes to the exchange "shop"'],
  [sender(), sender({ key: '{id}' }), 'now goes to'],
  [sender(), sender({ exchange: { name: 'orders' } }), 'had the type topic'],
  [sender({ typeId: 'a' }), sender({ typeId: 'b' }), 'the type id "a"'],
  [sender({ key: '{a}.{b}' }), sender({ key: '{b}.{a}' }), 'its key was "{a}.{b}"'],
  [sender({ exchange: fanout }), sender({ exchange: fanout, key: 'other' }), 'now goes to'],
  [
    sender({ type: Item }),
    { publishes: [contract({ type: Item }), contract({ name: 'B', type: AnyItem })] },
    '"B" is new',
  ],
  [sender({ type: Item }), { publishes: [contract({ type: Item }), contract({ type: AnyItem })] }, 'payload.count'],
  [byHeader('a'), byHeader('b'), '"kind":"a"'],
  [sender(), sender({ reply: String }), 'now expects a reply'],
  [consumer(), {}, '"Order", as received from "q": no listener'],
  [consumer(), consumer({}, 'other'), 'no listener'],
  [consumer(), consumer({ key: 'orders' }), 'no longer bound to the exchange "orders" with the key "order"'],
  [consumer({ key: '{id}' }), consumer(), 'no longer bound'],
  [consumer({ reply: String }), consumer(), 'no longer has a reply'],
  [{ listen: [{ queue: 'q', type: AnyItem }] }, { listen: [{ queue: 'q', type: Item }] }, 'payload.count'],
] as const)('change %# breaks', async ([before, after, text]) => {
  expect(await changesBetween(before, after)).toEqual(problem(text));
});

test('a renamed part of a key gives a note', async () => {
  expect(await changesBetween(sender({ key: '{a}' }), sender({ key: '{b}' }))).toEqual(note('is now "{b}"'));
});

const twoOnOneKey = { publishes: [contract({ type: String }), contract({ type: Number })] };

test.for([
  [{}, { ...sender(), ...consumer() }],
  [sender(), sender({ name: 'Renamed', description: 'New' })],
  [byHeader('a'), byHeader('a')],
  [twoOnOneKey, twoOnOneKey],
  [consumer({ type: z.number().multipleOf(0.3) }), consumer({ type: z.number().multipleOf(0.1) })],
  [consumer(), consumer({ key: '{id}' })],
  [
    { exchanges: [exchange], listen: [{ queue: { name: 'q', bindings: [{ exchange: 'orders', key: 'order' }] } }] },
    consumer(),
  ],
  [{ listen: [{ queue: {}, message: contract() }] }, { listen: [{ queue: {}, message: contract() }] }],
] as const)('change %# is safe', async ([before, after]) => {
  expect(await changesBetween(before, after)).toEqual(none);
});

/** A service with a method for each of these. */
function sharing(...handlers: object[]) {
  class Service {}
  for (const [index, options] of handlers.entries()) {
    const descriptor = { value(_payload) {} };
    Object.defineProperty(Service.prototype, `method${index}`, descriptor);
    RabbitHandler(options)(Service.prototype, `method${index}`, descriptor as never);
  }
  RabbitListener({ queue: { name: 'q', bindings: [{ exchange: 'orders', key: '#' }] } })(Service);
  return { exchanges: [exchange], services: [new Service()] };
}

test('a message is compared with the handlers that may now get it', async () => {
  const european = { message: contract({ name: 'European', key: 'order.eu', type: Item }) };
  const anywhere = { message: contract({ key: 'order.{count}', type: AnyItem }) };
  const other = { key: 'refund', type: String };

  expect(await changesBetween(sharing(european, anywhere), sharing(european, anywhere, other))).toEqual(none);
  expect(await changesBetween(sharing(european, anywhere), sharing(anywhere))).toEqual(none);
  expect(await changesBetween(sharing(anywhere), sharing(european, anywhere))).toEqual(problem('payload.count'));
  expect(await changesBetween(sharing(anywhere, other), sharing(anywhere))).toEqual(problem('no @RabbitHandler'));
  expect((await changesBetween(sharing(anywhere, european), sharing(european, anywhere))).problems).toEqual([
    expect.stringContaining('payload.count'),
  ]);
});

test('a method for another contract on the same key takes messages only from ahead', async () => {
  const [plain, a, b, elsewhere] = [
    { type: String },
    { name: 'A', typeId: 'a', type: String },
    { name: 'B', typeId: 'b', type: Number },
    { name: 'C', exchange: { name: 'other' }, type: Number },
  ].map((more) => ({ message: contract(more) }));

  expect(await changesBetween(sharing(plain), sharing(plain, b))).toEqual(none);
  expect(await changesBetween(sharing(plain), sharing(elsewhere, plain))).toEqual(none);
  expect(await changesBetween(sharing(plain), sharing(b, plain))).toEqual(problem('a string'));
  expect(await changesBetween(sharing(a), sharing(b, a))).toEqual(note('without a type id'));
  expect(await changesBetween(sharing(a, b), sharing(b, a))).toEqual(note('without a type id'));
});

test('awkward names and types give a valid document, and the same one each time', async () => {
  const options = {
    publishes: [
      contract({ name: 'a b/c~d', key: 'what?.{größe}' }),
      contract({ name: 'a b/c~d', key: 'x', type: tree(z.string()), reply: Basket }),
      contract({ name: '__proto__', exchange: '', key: '', type: Buffer }),
      contract({ name: 'x-y', key: '{a}.{a}', type: of(z.number().default(Math.random)) }),
      contract({
        exchange: { name: 'hash', type: 'x-consistent-hash' },
        type: z.tuple([z.string().meta({ id: 'Text' })]),
      }),
    ],
    listen: [{ queue: {} }, { queue: { name: '{odd}#' }, type: OptionalCount }],
  };
  const document = await documentOf(options);
  expect(await complaintsAbout(document)).toEqual([]);
  expect(await documentOf(options)).toBe(document);
  expect((await changesBetween(options, options)).problems).toEqual([]);
});

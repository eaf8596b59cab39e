import { Expose, Transform, Type } from 'class-transformer';
import * as is from 'class-validator';
import { RabbitApplication } from 'leveret';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { classWith, consumer, containing, contract, sender, shipment } from './applications.js';
import { changesBetween, complaintsAbout, documentOf } from './support.js';

const of = (a, more = {}) => z.object({ a, ...more });
const having = (...a: PropertyDecorator[]) => classWith({ a });
const rule = (validate) => is.ValidateBy({ name: 'own', validator: { validate, defaultMessage: () => 'is wrong' } });
const date = () => [Type(() => Date), is.IsDate()];
const trim = () => Transform(({ value }) => value?.trim());
const checked = z.string().refine(() => true);
const filled = z.string().refine((text) => text !== '', 'is empty');

test.for([
  ['a date gains a time', of(z.iso.date()), of(z.iso.datetime()), 'payload.a: "2024-01-15" was valid'],
  [
    'a pattern narrows',
    of(z.string().regex(/^[A-Z]{2,3}-\d+$/)),
    of(z.string().regex(/^[A-Z]{2}-\d+$/)),
    'payload.a: "ZZZ-',
  ],
  [
    'a pattern changes beside an unchecked field',
    of(z.iso.date(), { b: checked }),
    of(z.email(), { b: checked }),
    '"2024-01-15"',
  ],
  ['a rule gains an argument', having(is.IsUUID()), having(is.IsUUID('4')), '-1e7b-'],
  ['a pattern with flags changes', having(is.Matches(/^a/i)), having(is.Matches(/^b/i)), '"a" was valid'],
  [
    'a refinement is added',
    of(z.string()),
    of(filled),
    'payload.a: the message {"a":""} was valid, and is now refused: is empty.',
  ],
  [
    'a refinement is added in a list',
    z.array(of(z.string())),
    z.array(of(filled)),
    'payload[1].a: the message [{"a":"text"},{"a":""}]',
  ],
  [
    'a refinement is added beside an optional one',
    of(z.string(), { b: checked.optional() }),
    of(filled, { b: checked.optional() }),
    '{"a":""}',
  ],
  ['an async refinement is added', of(z.int()), of(z.int().refine(async (n) => n > 0)), '{"a":0}'],
  ['the library changes', of(z.string()), v.object({ a: v.number() }), '{"a":"text"}'],
  [
    'a custom validator is added',
    having(is.IsInt()),
    having(
      is.IsInt(),
      rule((n) => n >= 0),
    ),
    '{"a":-1}',
  ],
  [
    'a required field with a transform is added',
    having(is.IsInt()),
    classWith({ a: [is.IsInt()], b: [trim(), is.IsString()] }),
    'payload.b: the message {"a":1}',
  ],
  [
    'a validator is added beside an optional transform',
    classWith({ a: [is.IsInt()], b: [is.IsOptional(), trim()] }),
    classWith({ a: [is.IsInt(), rule((n) => n > 1)], b: [is.IsOptional(), trim()] }),
    '{"a":1}',
  ],
  [
    'a required field is exposed only to a group',
    having(is.IsString()),
    having(is.IsString(), Expose({ groups: ['admin'] })),
    '{"a":"text"}',
  ],
  ['a date becomes a string', having(...date()), having(is.IsString()), 'payload.a: a number was valid'],
] as const)('it is a problem for a consumer if %s', async ([, before, after, text]) => {
  expect((await changesBetween(consumer(before), consumer(after))).problems).toEqual(containing(text));
  for (const type of [before, after])
    for (const side of [consumer, sender]) expect((await changesBetween(side(type), side(type))).problems).toEqual([]);
});

test.for([
  [
    'a date gains a time',
    of(z.iso.date()),
    of(z.iso.datetime()),
    'payload.a: "2024-01-15T10:30:00.000Z" may now be sent',
  ],
  ['a pattern widens', of(z.string().regex(/^\d{4}$/)), of(z.string().regex(/^\d{4,5}$/)), '"00000" may now be sent'],
  ['a rule loses its argument', having(is.IsUUID('4')), having(is.IsUUID()), '-1e7b-'],
  [
    'a refined pattern changes',
    of(z.iso.date()),
    of(z.iso.datetime().refine(() => true)),
    'the message {"a":"2024-01-15T',
  ],
] as const)('it is a problem for a sender if %s', async ([, before, after, text]) => {
  expect((await changesBetween(sender(before), sender(after))).problems).toEqual(containing(text));
});

test('a reply is tried by the side that reads it', async () => {
  const caller = (reply) => ({ publishes: [contract({ reply })] });
  expect((await changesBetween(caller(of(z.string())), caller(of(filled)))).problems).toEqual(
    containing('reply.a: the message {"a":""} was valid'),
  );
});

test.for([
  ['the old type had a refinement too', consumer, of(filled), of(z.string().refine((text) => text.length > 0))],
  [
    'the old refinement may have refused a missing field',
    consumer,
    of(z.int(), { b: z.string().optional().refine(Boolean) }),
    of(z.int(), {
      b: z
        .string()
        .optional()
        .refine((b) => b !== undefined),
    }),
  ],
  ['the old format has a checksum', consumer, of(z.creditCard()), of(z.creditCard().refine(() => true))],
  [
    'another member of a union takes it',
    consumer,
    of(z.string().regex(/^[ab]$/)),
    z.union([of(z.string().regex(/^a$/)), of(z.string().regex(/^b$/))]),
  ],
  [
    'the new type repairs it first',
    consumer,
    of(z.iso.date()),
    z.preprocess(({ a }) => ({ a: `${a}T00:00:00Z` }), of(z.iso.datetime())),
  ],
  ['a pattern widens', consumer, of(z.string().regex(/^a+$/)), of(z.string().regex(/^[ab]+$/))],
  [
    'the new type does not send it',
    sender,
    of(z.string().regex(/^a+$/)),
    of(
      z
        .string()
        .regex(/^[ab]+$/)
        .refine((text) => !text.includes('b')),
    ),
  ],
  ['the old type trimmed it', sender, of(z.string().trim().regex(/^a$/)), of(z.string().regex(/^ ?a$/))],
  [
    'an optional field is no longer sent',
    sender,
    having(is.IsOptional(), is.IsInt()),
    having(is.IsOptional(), is.IsInt(), Expose({ groups: ['admin'] })),
  ],
] as const)('a value is no proof if %s', async ([, side, before, after]) => {
  const { problems, notes } = await changesBetween(side(before), side(after));
  expect(problems).toEqual([]);
  expect(notes).not.toEqual([]);
});

test('a new field that may refuse a missing value is noted where no sample is certain', async () => {
  const [before, after] = [{}, { b: [trim(), is.IsString()] }].map((more) =>
    classWith({ a: [rule(() => true)], ...more }),
  );
  expect((await changesBetween(consumer(before), consumer(after))).notes).toContainEqual(
    expect.stringContaining('payload.b: cannot judge a transform'),
  );
});

const fail = () => {
  throw new Error('no database');
};
const loop = () => {
  for (;;);
};

test.for([
  ['throws', fail, 'no database'],
  ['rejects', async () => fail(), 'no database'],
  ['never answers', () => new Promise(() => {}), 'more than 5 s'],
  ['loops', loop, 'more than 5 s'],
] as const)('a validator that %s gives a note', async ([, validate, text]) => {
  expect(await changesBetween(consumer(having(is.IsInt())), consumer(having(is.IsInt(), rule(validate))))).toEqual({
    problems: [],
    notes: containing('a custom validator', text),
  });
});

describe.for([
  ['takes its argument apart', ({ object }) => object.kind],
  ['can do without its argument', (help) => help?.object?.kind],
] as const)('a @Type function that %s', ([, kindOf]) => {
  const type = shipment(kindOf);

  test('gives an unchecked part of the document', async () => {
    const document = await documentOf(consumer(type));
    expect(await complaintsAbout(document)).toEqual([]);
    expect(JSON.parse(document).components.messages.Order.payload.properties.item).toEqual({
      'x-leveret-unchecked': ['a type that @Type chooses by the payload'],
    });
    expect(await changesBetween(consumer(type), consumer(type))).toEqual({
      problems: [],
      notes: containing('payload.item: cannot judge a type that @Type chooses'),
    });
  });

  test('does not keep an application from being described', async () => {
    const rabbit = new RabbitApplication({ publishes: [contract({ type })] });
    await rabbit.listen({ queue: { name: 'shipments' }, type }, () => {});
    expect(JSON.stringify(await rabbit.describe())).toContain('shipments');
  });
});

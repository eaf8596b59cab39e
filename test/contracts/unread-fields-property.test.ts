import { Expose, Type } from 'class-transformer';
import { Allow, IsInt, IsOptional, ValidateNested } from 'class-validator';
import fc from 'fast-check';
import { defineMessage } from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { seed } from '../support/seed.js';

/** Fields and extras share these, so that a name is listed in one place and not in another. */
const NAMES = ['a', 'b', 'c', 'd', 'e'];

const { shape } = fc.letrec<Record<string, Record<string, unknown>>>((tie) => ({
  member: fc.oneof(
    { maxDepth: 3 },
    fc.record({ is: fc.constantFrom('int', 'any') }),
    tie('shape'),
    fc.record({ is: fc.constantFrom('list', 'record'), of: tie('shape') }),
    fc.record({ is: fc.constant('union'), members: fc.tuple(tie('shape'), tie('shape')) }),
  ),
  shape: fc.record({
    is: fc.constant('object'),
    fields: fc.dictionary(fc.constantFrom(...NAMES), tie('member'), { minKeys: 1, maxKeys: 3 }),
    twist: fc.constantFrom('none', 'none', 'optional', 'transform', 'preprocess', 'lazy'),
  }),
}));

const mapValues = (object, map) =>
  Object.fromEntries(Object.entries(object).map(([name, value]) => [name, map(value, name)]));

/** A payload with extra fields at every depth, and the same without them. */
function payloadOf(node, next: () => number) {
  if (node.is === 'int') return Array(2).fill(next());
  if (node.is === 'any') return Array(2).fill({ a: { b: next() } });
  if (node.is === 'union') {
    const tag = next() % 2;
    return payloadOf(node.members[tag], next).map((each) => ({ tag, ...each }));
  }
  if (node.is !== 'object') {
    const items = Array.from({ length: next() % 3 }, () => payloadOf(node.of, next));
    const sides = [0, 1].map((side) => items.map((pair) => pair[side]));
    return node.is === 'list'
      ? sides
      : sides.map((each) => Object.fromEntries(each.map((item, n) => [`key${n}`, item])));
  }
  const present = Object.entries(node.fields).filter(() => node.twist !== 'optional' || next() % 2);
  const pairs = mapValues(Object.fromEntries(present), (field) => payloadOf(field, next));
  const extras = NAMES.filter((name) => !(name in node.fields) && next() % 2).map((name) => [
    name,
    next() % 2 ? 'secret' : { a: 'secret' },
  ]);
  return [
    { ...Object.fromEntries(extras), ...mapValues(pairs, ([whole]) => whole) },
    mapValues(pairs, ([, listed]) => listed),
  ];
}

function zodOf(node, own = {}) {
  if (node.is === 'int') return z.int();
  if (node.is === 'any') return z.unknown();
  if (node.is === 'list') return z.array(zodOf(node.of));
  if (node.is === 'record') return z.record(z.string(), zodOf(node.of));
  if (node.is === 'union') return z.union(node.members.map((each, tag) => zodOf(each, { tag: z.literal(tag) })));
  const object = z.object({
    ...own,
    ...mapValues(node.fields, (field) => (node.twist === 'optional' ? zodOf(field).optional() : zodOf(field))),
  });
  if (node.twist === 'transform') return object.transform((value) => ({ wrapped: value }));
  if (node.twist === 'preprocess') return z.preprocess((value) => value, object);
  return node.twist === 'lazy' ? z.lazy(() => object) : object;
}

function valibotOf(node, own = {}) {
  if (node.is === 'int') return v.number();
  if (node.is === 'any') return v.unknown();
  if (node.is === 'list') return v.array(valibotOf(node.of));
  if (node.is === 'record') return v.record(v.string(), valibotOf(node.of));
  if (node.is === 'union') return v.union(node.members.map((each, tag) => valibotOf(each, { tag: v.literal(tag) })));
  const object = v.object({
    ...own,
    ...mapValues(node.fields, (field) => (node.twist === 'optional' ? v.optional(valibotOf(field)) : valibotOf(field))),
  });
  return node.twist === 'transform'
    ? v.pipe(
        object,
        v.transform((value) => ({ wrapped: value })),
      )
    : object;
}

function classOf(node) {
  class Payload {
    constructor() {
      for (const name of Object.keys(node.fields)) this[name] = undefined;
    }
  }
  for (const [name, field] of Object.entries<{ is; of; members }>(node.fields)) {
    const decorate = (...decorators) => decorators.forEach((each) => each(Payload.prototype, name));
    if (field.is === 'int') decorate(IsInt());
    else if (field.is === 'any') decorate(Allow());
    else if (field.is === 'union') {
      const members = field.members.map((each) => classOf({ ...each, fields: { tag: { is: 'int' }, ...each.fields } }));
      decorate(
        ValidateNested(),
        Type((options) => members[options?.object?.[name]?.tag ?? 0]),
      );
    } else {
      const nested = classOf(field.of ?? field);
      if (field.is === 'record') Reflect.defineMetadata('design:type', Map, Payload.prototype, name);
      decorate(
        ValidateNested(),
        Type(() => nested),
      );
    }
    if (node.twist === 'optional') decorate(IsOptional());
    if (node.twist === 'transform') decorate(Expose());
  }
  return Payload;
}

test.for([
  ['zod', zodOf],
  ['valibot', valibotOf],
  ['classes', classOf],
] as const)('with %s, every listed field is sent, and no other', { timeout: 120_000 }, async ([, typeOf]) => {
  let stripped = 0;
  await fc.assert(
    fc.asyncProperty(shape, fc.infiniteStream(fc.nat(1000)), async (node, numbers) => {
      const [whole, listed] = payloadOf(node, () => numbers.next().value);
      const harness = new RabbitHarness();

      await harness.template.publish(defineMessage({ exchange: '', key: 'q', type: typeOf(node) }), whole);

      expect(harness.sent[0]!.payload).toEqual(listed);
      if (JSON.stringify(whole).includes('secret')) stripped++;
    }),
    { seed, numRuns: 500 },
  );
  expect(stripped).toBeGreaterThan(250);
});

// Builds classes at random, and holds the cached plans to what the two libraries themselves make of the same data.
import 'reflect-metadata';
import { Exclude, Expose, plainToInstance, Transform, Type } from 'class-transformer';
import * as rules from 'class-validator';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { withRulesOf } from '../../packages/core/src/contracts/payload-check';
import { buildInstance } from '../../packages/core/src/conversion/build-instance';
import { buildPlain } from '../../packages/core/src/conversion/build-plain';
import { toInstance, toPlain } from '../../packages/core/src/conversion/transformer-internals';
import { findBrokenRules } from '../../packages/core/src/conversion/validator-internals';
import { passesRules } from '../../packages/core/src/conversion/passes-rules';
import { seed } from '../support/seed.js';

const custom = (validate, options?) => rules.ValidateBy({ name: 'custom', validator: { validate } }, options);

class Base {
  method() {}
}

/** Each makes a member's decorator, given a class that it may nest. */
const DECORATORS = {
  int: () => rules.IsInt(),
  min: () => rules.Min(1),
  string: () => rules.IsString(),
  defined: () => rules.IsDefined(),
  optional: () => rules.IsOptional(),
  allow: () => rules.Allow(),
  each: () => rules.IsInt({ each: true }),
  group: () => rules.IsInt({ groups: ['admin'] }),
  always: () => rules.IsNotEmpty({ always: true }),
  condition: () => rules.ValidateIf((object) => object.a === 1),
  ownCondition: () => rules.IsInt({ validateIf: (object) => object.b === 1 }),
  sibling: () => custom((value, { object, property }) => property === 'a' || value !== object.a),
  throwing: () => custom((value) => value.length !== 2),
  async: () => custom(async (value) => value !== 2),
  asyncEach: () => custom(async (value) => value !== 2, { each: true }),
  promise: () => rules.ValidatePromise(),
  nested: () => rules.ValidateNested(),
  type: (inner) => Type(() => inner),
  typeAndNested: (inner) => (target, key) =>
    [Type(() => inner), rules.ValidateNested()].forEach((each) => each(target, key)),
  typeByData: (inner) => Type((options) => (options.object.a === 1 ? inner : Number)),
  typeByDefaultedData: (inner) => Type(({ object } = { object: {} }) => (object.a === 1 ? inner : Object)),
  typeByDiscriminator: (inner) =>
    Type(() => Base, { discriminator: { property: 'a', subTypes: [{ name: 'x', value: inner }] } }),
  bareType: () => Type(),
  prototypeValue: () => (target, key) => (target[key] = 0),
  date: () => Type(() => Date),
  number: () => Type(() => Number),
  transform: () => Transform(({ value }) => (value === 'x' ? 1 : value)),
  expose: () => Expose({ name: 'd' }),
  exclude: () => Exclude(),
};
const KEYS = ['a', 'b', 'c'];

const members = fc.array(
  fc.record({
    key: fc.constantFrom(...KEYS),
    decorator: fc.oneof(
      fc.constantFrom(...Object.keys(DECORATORS)),
      fc.constantFrom('typeAndNested', 'optional', 'int'),
    ),
    reflected: fc.constantFrom(undefined, undefined, Array, Object, Date, Set, Map),
  }),
  { maxLength: 3 },
);
const shapes = fc.array(fc.record({ members, inherits: fc.boolean(), hasDefault: fc.boolean() }), {
  minLength: 1,
  maxLength: 3,
});

const { object: payloads } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    fc.constantFrom(1, 1, 2, 0, 'x', '', null, true),
    tie('object'),
    fc.array(tie('value'), { maxLength: 2 }),
  ),
  object: fc.dictionary(
    fc.constantFrom(...KEYS, ...KEYS, 'd', 'method', 'arrow', 'constructor', '__proto__'),
    tie('value'),
    {
      maxKeys: 4,
    },
  ),
}));

// Random data nearly always breaks several rules, and so would hide a plan that skips one. Here `a` is a number, `b` a
// list and `c` nested, in classes and data alike, and few values are wrong.
const member = (key, decorators, types = [undefined]) =>
  fc.record({ key: fc.constant(key), decorator: fc.constantFrom(...decorators), reflected: fc.constantFrom(...types) });
const tidyShapes = fc.array(
  fc.record({
    members: fc.tuple(
      member('a', ['int', 'min', 'async', 'group', 'defined']),
      member('b', ['each', 'asyncEach']),
      member('b', ['allow', 'number'], [Array, Set]),
      member('c', ['typeAndNested'], [Array, Set, Map, Object]),
    ),
    inherits: fc.boolean(),
  }),
  { minLength: 2, maxLength: 3 },
);
const mostlyRight = fc.oneof({ arbitrary: fc.constant(1), weight: 12 }, fc.constantFrom(2, 'x', null));
const tidyAt = (depth) => {
  const own = { a: mostlyRight, b: fc.array(mostlyRight, { maxLength: 3 }) };
  if (depth === 0) return fc.record(own);
  return fc.record({ ...own, c: fc.oneof(tidyAt(depth - 1), fc.array(tidyAt(depth - 1), { maxLength: 2 })) });
};

/** Each class may extend and nest the one before it. */
function classFor(all) {
  return all.reduce((inner, { members, inherits, hasDefault }) => {
    const type = class extends (inherits ? inner : Base) {
      constructor() {
        super();
        if (hasDefault) Object.assign(this, { b: 1, arrow: describe });
      }
    };
    for (const { key, decorator, reflected } of members) {
      if (reflected) Reflect.defineMetadata('design:type', reflected, type.prototype, key);
      DECORATORS[decorator](inner)(type.prototype, key);
    }
    return type;
  }, Base);
}

const outcomeOf = (run) => (async () => run())().catch(() => 'threw');

test.each([
  ['any', shapes, payloads, 800],
  ['nearly valid', tidyShapes, tidyAt(1), 250],
])(
  'for %s data, a plan builds what the library builds, and passes nothing that it refuses',
  async (_, classes, data, numRuns) => {
    const seen = { valid: 0, passed: 0, invalid: 0 };
    const property = fc.asyncProperty(
      classes,
      fc.array(data, { minLength: 12, maxLength: 12 }),
      async (shape, samples) => {
        const type = classFor(shape);
        for (const json of samples.map((sample) => JSON.stringify(sample))) {
          const built = await outcomeOf(() => buildInstance(type, JSON.parse(json)));
          expect(describe(built)).toEqual(describe(await outcomeOf(() => toInstance(type, JSON.parse(json)))));
          if (built === 'threw') continue;
          const isValid = (await outcomeOf(() => findBrokenRules(built))).length === 0;
          seen[isValid ? 'valid' : 'invalid']++;
          if (!(await passesRules(built))) continue;
          seen.passed++;
          expect(isValid).toBe(true);
          if (/constructor|__proto__|method|arrow/.test(json)) continue;
          const theirs = plainToInstance(type, JSON.parse(json));
          expect(await rules.validate(theirs, { forbidUnknownValues: false })).toEqual([]);
        }
      },
    );

    await fc.assert(property, { seed, numRuns });

    // Else a plan that passed nothing, or data that broke no rule, would do.
    expect(seen.passed / seen.valid).toBeGreaterThan(0.9);
    expect(Math.min(seen.valid, seen.invalid)).toBeGreaterThan(2 * numRuns);
  },
);

test.each([
  ['any', shapes, payloads],
  ['nearly valid', tidyShapes, tidyAt(1)],
])('for %s data, a plan writes what the library writes', async (_, classes, data) => {
  let written = 0;
  const property = fc.asyncProperty(classes, fc.array(data, { minLength: 8 }), async (shape, samples) => {
    const type = classFor(shape);
    for (const json of samples.map((sample) => JSON.stringify(sample))) {
      // An instance all the way down, and the plain data that a contract is given.
      for (const make of [() => toInstance(type, JSON.parse(json)), () => withRulesOf(type, JSON.parse(json))]) {
        const plain = await outcomeOf(() => buildPlain(make()));
        expect(describe(plain)).toEqual(describe(await outcomeOf(() => toPlain(make()))));
        if (plain !== 'threw') written++;
      }
    }
  });

  await fc.assert(property, { seed, numRuns: 400 });

  expect(written).toBeGreaterThan(400 * 8);
});

/** Prototypes and own members, in order. `toStrictEqual` would trip over a key named `constructor`. */
function describe(value) {
  if (typeof value !== 'object' || value === null) return value;
  const own =
    value instanceof Map || value instanceof Set
      ? [...value]
      : value instanceof Date
        ? [value.getTime()]
        : Object.entries(value);
  return [
    Object.getPrototypeOf(value).constructor,
    own.map((member) => (Array.isArray(member) ? member.map(describe) : describe(member))),
  ];
}

// For each declaration, the plan, the library and the JSON Schema must give the same verdict on each value.
import 'reflect-metadata';
import { Ajv } from 'ajv';
import { Transform, Type } from 'class-transformer';
import * as is from 'class-validator';
import { describe, expect, test } from 'vitest';
import { buildInstance } from '../../packages/core/src/conversion/build-instance';
import { jsonSchemaOf } from '../../packages/core/src/conversion/json-schema';
import { passesRules } from '../../packages/core/src/conversion/passes-rules';
import { toInstance } from '../../packages/core/src/conversion/transformer-internals';
import { findBrokenRules } from '../../packages/core/src/conversion/validator-internals';
import { converterOf, failure, read } from './support';

class Line {
  @is.IsInt() n!: number;
}
const line = { n: 1 };
const each = { each: true };
const nested = (options?) => [is.ValidateNested(options), Type(() => Line)];
const date = () => Type(() => Date);
const day = '2027-01-04T10:00:00.000Z';

/** `emitted` is the compiler's `design:type`. tsx and esbuild emit none. */
function classWith(emitted, decorators, initial?) {
  class Payload {
    a = structuredClone(initial);
  }
  if (emitted) Reflect.defineMetadata('design:type', emitted, Payload.prototype, 'a');
  for (const decorate of decorators) decorate(Payload.prototype, 'a');
  return Payload;
}

const notLines = [line, {}, [[line]], [[]], [line, []], [null], [1], null, 'x', 1];
const junk = ['junk', '', 'order 12', '1', '2027-02-30', '2027-13-01', true, {}, 1e20, [], [day]];

describe.for([
  ['Line[]', classWith(Array, nested()), [[], [line], undefined], notLines],
  ['Line[] by each', classWith(undefined, nested(each)), [[], [line]], notLines],
  ['Line[] by @IsArray', classWith(Object, [is.IsArray(), ...nested()]), [[line]], [...notLines, undefined]],
  ['Line[] by its initial value', classWith(undefined, nested(), []), [[line], undefined], notLines],
  ['an optional Line[]', classWith(Array, [is.IsOptional(), ...nested()]), [[line], null, undefined], [line, [[]]]],
  ['Line', classWith(Line, nested()), [line], [[], [line], null, 'x']],
  ['Line, in spite of each', classWith(Line, nested(each)), [line], [[], [line]]],
  ['Line by its initial value', classWith(undefined, nested(), line), [line], [[], [line]]],
  ['Line by @IsObject', classWith(undefined, [is.IsObject(), ...nested()]), [line], [[], [line], undefined]],
  ['Line | Line[]', classWith(Object, nested(each), []), [line, [line], []], [[[line]], [[]], 1, [{}]]],
  ['a Line or Line[] with no metadata', classWith(undefined, nested()), [line, [line]], [[[line]], [[]], {}]],
  [
    'Line[][]',
    classWith(Array, [is.IsArray(each), ...nested()]),
    [[], [[]], [[line], []]],
    [line, [line], [[[line]]], [[[]]], [[{}]]],
  ],
  ['Set<Line>', classWith(Set, nested()), [[], [line]], notLines],
  ['Map<string, Line>', classWith(Map, nested()), [{}, { k: line }], [[], [line], { k: [line] }, { k: [] }, 'x']],
  ['Map<string, Line[]>', classWith(Map, [is.IsArray(each), ...nested()]), [{ k: [line] }], [[[line]], { k: line }]],
  ['Line with no @ValidateNested', classWith(Line, [Type(() => Line)]), [line, null], [[], [line], 'x', 1]],
  ['string[]', classWith(Array, [is.IsString(each)]), [[], ['x']], ['x', [['x']], null, undefined]],
  ['string[] by each', classWith(undefined, [is.IsString(each)]), [['x']], ['x']],
  ['string | string[]', classWith(Object, [is.IsString(each)]), ['x', ['x']], [1, [1], undefined]],
  ['string, in spite of each', classWith(String, [is.IsString(each)]), ['x'], [['x'], []]],
  ['unknown[]', classWith(Array, [is.Allow()]), [[], [[1], 'x'], null], ['x', {}]],
  ['number[][]', classWith(Array, [Type(() => Number)]), [[[1, 2]]], [1]],
  ['a string that is not empty', classWith(String, [is.IsNotEmpty()]), ['x'], [1, { $ne: 1 }, ['x'], null]],
  ['an optional number', classWith(Number, [is.IsOptional()]), [1, null, undefined], ['1', {}, [1]]],
  ['a number from text', classWith(Number, [Type(() => Number)]), [1, '1'], ['junk', [1]]],
  ['a boolean', classWith(Boolean, [is.IsDefined()]), [false], ['false', 0]],
  ['a rule that overrides the type', classWith(Number, [is.IsString()]), ['1'], [1]],
  ['a Date that stays text', classWith(Date, [is.IsDateString()]), [day], [1]],
  [
    'Date',
    classWith(Date, [is.IsDefined(), date()]),
    [day, '2027', '2028-02-29', 'Mon, 04 Jan 2027 10:00 GMT', 0],
    junk,
  ],
  ['Date by @IsDate', classWith(undefined, [is.IsDate(), date()]), [day], junk],
  ['Date with no rule', classWith(Date, [date()]), [day, null, undefined], junk],
  ['Date[]', classWith(Array, [date()]), [[], [day]], [day, ['junk'], [true], [[day]]]],
  ['a field with no decorator', classWith(undefined, [], []), [1, 'x', {}, [[]]], []],
  [
    'a @Transform that mends the shape',
    classWith(Array, [...nested(), Transform(({ value }) => [value].flat())]),
    [line, [line]],
    [{}],
  ],
  [
    'text that a @Transform splits',
    classWith(String, [is.IsString(each), Transform(({ value }) => value.split())]),
    ['x'],
    [],
  ],
  [
    'a list that a @Transform joins',
    classWith(Array, [is.IsDefined(), Transform(({ value }) => value.join())]),
    [['x']],
    [],
  ],
  ['a condition that does not hold', classWith(Array, [is.ValidateIf(() => false), ...nested()]), [line, 1], []],
] as const)('%s', ([, type, valid, invalid]) => {
  const schema = jsonSchemaOf(type);
  const isExact = !/x-leveret-unchecked|date-time/.test(JSON.stringify(schema));
  const fitsSchema = new Ajv({ strict: false, validateFormats: false }).compile(schema);
  const verdictsOn = (a) => {
    const data = () => JSON.parse(JSON.stringify({ a }));
    return {
      plan: passesRules(buildInstance(type, data())),
      library: findBrokenRules(toInstance(type, data())).length === 0,
      ...(isExact && { schema: fitsSchema(data()) }),
    };
  };
  const all = (verdict) => ({ plan: verdict, library: verdict, ...(isExact && { schema: verdict }) });

  test('takes its own shape, and no other', () => {
    for (const a of valid) expect(verdictsOn(a), JSON.stringify(a)).toEqual(all(true));
    for (const a of invalid) expect(verdictsOn(a), JSON.stringify(a)).toEqual(all(false));
  });
});

describe('a wrong shape', () => {
  class Order {
    @is.ValidateNested() @Type(() => Line) lines!: Line[];
    @Type(() => Date) at?: Date;
  }
  class Batch {
    @is.ValidateNested() @Type(() => Order) orders!: Order[];
  }

  test.for([
    [{ lines: line }, 'orders[0].lines: lines must be an array'],
    [{ lines: [[]] }, 'orders[0].lines: lines must not hold arrays. If it should, add @IsArray({ each: true })'],
    [{ at: 'junk' }, 'orders[0].at: at must be a valid date'],
  ] as const)('is named with its place: %j', ([order, reason]) => {
    expect(failure(() => read(JSON.stringify({ orders: [order] }), Batch))).toBe(
      `ValidationError: Invalid Batch: ${reason}`,
    );
  });

  test('leaves a date as it is read where nothing is validated', () => {
    class Unchecked {
      @is.Allow() @Type(() => Order) order!: Order;
    }
    expect(read('{"order":{"at":"1/15/24"}}', Unchecked)).toMatchObject({ order: { at: new Date(2024, 0, 15) } });
  });

  test('is found far down a long list', () => {
    const orders = [...Array(500).fill({ lines: [] }), { lines: [[]] }];
    expect(failure(() => read(JSON.stringify({ orders }), Batch))).toMatch('orders[500].lines');
  });

  test("is found in a converter's instance", () => {
    const converter = converterOf(() => Object.assign(new Order(), { lines: [[]] }));
    expect(failure(() => read('', Order, { converter }))).toMatch('lines must not hold arrays');
  });
});

test('a class of unknown shape that holds itself has a JSON Schema for both forms', () => {
  class Tree {}
  for (const decorate of [is.ValidateNested(), Type(() => Tree)]) decorate(Tree.prototype, 'next');
  const fits = new Ajv({ strict: false }).compile(jsonSchemaOf(Tree));
  expect([{ next: { next: [{}] } }, { next: [{ next: [[]] }] }].map((each) => fits(each))).toEqual([true, false]);
});

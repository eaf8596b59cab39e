import { Transform, Type } from 'class-transformer';
import { IsInt, IsOptional, Min, ValidateBy, ValidateIf, ValidateNested } from 'class-validator';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { Message } from '../../packages/core/src/message/message';
import { converterOf, failure, read } from './support';

class Line {
  @IsInt() @Min(1) quantity!: number;
}

class Order {
  @ValidateNested() @Type(() => Line) lines!: Line[];
  @IsOptional() @ValidateNested() @Type(() => Line) gift?: Line;
}

const Rule = (validate) => ValidateBy({ name: 'custom', validator: { validate } });

describe('a class', () => {
  test('is given the data by a @Type function whose parameter has a default', () => {
    class Gift {
      @ValidateNested() @Type(({ object } = {}) => (object?.kind === 'line' ? Line : class {})) item!: object;
    }
    expect(() => read('{"kind":"line","item":{"quantity":0}}', Gift)).toThrow(/item\.quantity/);
  });

  test('has an async rule run once for each item of a valid set, and about twice for an invalid list', async () => {
    let calls = 0;
    class Item {
      @Rule(async (id) => ++calls > 0 && id > 0) id!: number;
    }
    class Basket {
      @ValidateNested() @Type(() => Item) set!: Set<Item>;
      @ValidateNested() @Type(() => Item) list!: Item[];
    }
    const items = (first) => Array.from({ length: 1000 }, (_, n) => ({ id: first + n }));
    await read(JSON.stringify({ set: items(1) }), Basket);
    expect(calls).toBe(1000);
    calls = 0;
    await expect(read(JSON.stringify({ list: items(0) }), Basket)).rejects.toThrow(/list\[0\]\.id/);
    expect(calls).toBe(2001);
  });

  test('is instantiated at once, with its nested classes and unknown properties', () => {
    const order = read('{"lines":[{"quantity":2}],"extra":{"a":1}}', Order);
    expect(order).toBeInstanceOf(Order);
    expect(order).toMatchObject({ lines: [expect.any(Line)], extra: { a: 1 } });
  });

  test('needs no rules', () => {
    class Bare {}
    expect(read('{"a":1}', Bare)).toBeInstanceOf(Bare);
  });

  test.each([
    ['null', 'must be an object, but is null'],
    ['[]', 'but is an array'],
    ['7', 'but is a number'],
    ['{"lines":[{"quantity":1},{"quantity":"2"}]}', 'lines[1].quantity: quantity must be an integer'],
    ['{"lines":[],"gift":[]}', 'gift must be an object, not an array'],
  ])('refuses %s', (body, reason) => {
    const error = failure(() => read(body, Order));
    expect(error).toMatch(/^ValidationError: Invalid Order: /);
    expect(error).toContain(reason);
  });

  test('says so when nested rules cannot run', () => {
    class Untyped {
      @ValidateNested() line!: Line;
    }
    expect(failure(() => read('{"line":{"quantity":0,"constructor":null}}', Untyped))).toMatch('add @Type');
  });

  test('keeps its error short', () => {
    const error = failure(() => read(JSON.stringify({ lines: Array(500).fill({}) }), Order));
    expect(error).toMatch(/and at least 90 more$/);
    expect(error.length).toBeLessThan(1000);
  });

  test('waits for a rule that returns a promise, and passes on its rejection', async () => {
    const down = new Error('database down');
    class Account {
      @Rule(async (id) => (id === 0 ? Promise.reject(down) : id === 1)) id!: number;
    }
    await expect(read('{"id":1}', Account)).resolves.toBeInstanceOf(Account);
    await expect(read('{"id":2}', Account)).rejects.toMatchObject({ code: 'VALIDATION', issues: [{ path: 'id' }] });
    await expect(read('{"id":0}', Account)).rejects.toBe(down);
  });

  test('tells a throwing @Transform from a throwing rule', () => {
    class Fragile {
      @Transform(({ value }) => value.trim()) name!: string;
      @Rule(() => Promise.reject(new Error('unobserved'))) id!: string;
      @Rule((tags) => tags.length > 0) tags!: string[];
    }
    expect(failure(() => read('{"name":1}', Fragile))).toMatch(/^ConversionError: .*Fragile.*trim/);
    expect(failure(() => read('{"name":"a"}', Fragile))).toMatch(/^ValidationError: .*a rule threw/);
  });
});

describe('other types', () => {
  test.each([
    ['zod', z.object({ lines: z.array(z.object({ n: z.number().default(1) })) })],
    ['valibot', v.object({ lines: v.array(v.object({ n: v.optional(v.number(), 1) })) })],
  ])('a %s schema gives its output, or paths', async (_, schema) => {
    expect(await read('{"lines":[{}]}', schema)).toEqual({ lines: [{ n: 1 }] });
    await expect(async () => read('{"lines":[{"n":"x"}]}', schema)).rejects.toThrow('Invalid payload: lines[0].n: ');
  });

  test('a schema may be async', async () => {
    const schema = z.number().refine(async (n) => n > 0);
    await expect(read('1', schema)).resolves.toBe(1);
    await expect(read('0', schema)).rejects.toMatchObject({ code: 'VALIDATION' });
  });

  test("an async schema's rejection is passed on, and none is left unhandled", async () => {
    const down = new Error('database down');
    const schema = z.number().refine(() => Promise.reject(down));
    await expect(read('1', schema)).rejects.toBe(down);
  });

  test('scalars are checked, not converted', () => {
    expect([read('1', Number), read('false', Boolean), read('null', Object)]).toEqual([1, false, null]);
    expect(failure(() => read('"1"', Number))).toMatch('must be a number, but is a string');
    expect(failure(() => read('{}', String))).toMatch('must be a string, but is an object');
  });
});

describe('a custom converter', () => {
  const giving = (fromMessage) => ({ converter: converterOf(fromMessage) });

  test.each([
    ['plain data', () => ({ quantity: 0 })],
    ['an instance', () => Object.assign(new Line(), { quantity: 0, constructor: 'x' })],
  ])('has %s validated', (_, fromMessage) => {
    expect(failure(() => read('', Line, giving(fromMessage)))).toMatch(/^ValidationError: .*quantity/);
  });

  test('has its failures reported as ConversionErrors', async () => {
    const [throwing, rejecting] = [giving(() => JSON.parse('')), giving(async () => JSON.parse(''))];
    expect(failure(() => read('', Line, throwing))).toMatch(/^ConversionError/);
    await expect(read('', Line, rejecting)).rejects.toMatchObject({ code: 'CONVERSION' });
  });

  test('is not asked for a Buffer or a Message', () => {
    const options = giving(() => expect.unreachable());
    expect(read('a', Buffer, options)).toEqual(Buffer.from('a'));
    expect(read('a', Message, options)).toBeInstanceOf(Message);
  });

  test('is held to the depth limit', () => {
    const options = { ...giving(() => ({ a: [[]] })), limits: { maxDepth: 2 } };
    expect(failure(() => read('', Object, options))).toMatch('limits.maxDepth');
  });
});

describe('hostile input', () => {
  const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);

  test('is refused just past each limit', () => {
    expect(read('1234', Number, { limits: { maxBodyBytes: 4 } })).toBe(1234);
    expect(failure(() => read('12345', Number, { limits: { maxBodyBytes: 4 } }))).toMatch('limits.maxBodyBytes');
    expect(read(`[${nested(99)},"${'['.repeat(200)}"]`)).toHaveLength(2);
    for (const depth of [101, 1_000_000]) {
      expect(failure(() => read(nested(depth), Order))).toMatch(/^ConversionError: .*limits.maxDepth/);
    }
  });

  test.each(['__proto__', 'constructor'])('gains nothing by a key called %s', (key) => {
    for (const value of ['null', '"x"', '{"quantity":1,"prototype":{"quantity":1}}']) {
      const entry = `"${key}":${value}`;
      expect(failure(() => read(`{${entry},"lines":[{${entry}}]}`, Order))).toMatch('lines[0].quantity');
      const order = read(`{${entry},"lines":[],"extra":{${entry}}}`, Order);
      expect(Object.getPrototypeOf(order)).toBe(Order.prototype);
      expect(JSON.stringify(order)).toBe(`{"lines":[],"extra":{${entry}}}`);
    }
    expect({}).not.toHaveProperty('quantity');
  });

  test('cannot replace an inherited method or getter to skip a rule', () => {
    class Base {
      isStrict() {
        return true;
      }
      get strict() {
        return true;
      }
    }
    class Guarded extends Base {
      @ValidateIf((it) => it.strict && it.isStrict()) @IsInt() n!: number;
    }
    expect(failure(() => read('{"strict":false,"isStrict":false}', Guarded))).toMatch('n must be an integer');
  });
});

import { Exclude, Expose, Transform, Type } from 'class-transformer';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { JsonMessageConverter } from '../../packages/core/src/conversion/json-message-converter';
import { MessageType } from '../../packages/core/src/conversion/message-type';
import { Message } from '../../packages/core/src/message/message';
import { failure, read, write, written } from './support';

describe('writing', () => {
  test("labels JSON in Spring's way, and quotes a string", () => {
    expect(write({ a: 1 }).properties).toEqual({
      headers: {},
      contentType: 'application/json',
      contentEncoding: 'UTF-8',
    });
    expect(written('é')).toBe('"é"');
  });

  test('passes on bytes, labelled strings and messages', () => {
    const message = new Message(Buffer.from('x'));
    expect(write(message)).toBe(message);
    expect(write(Buffer.of(255))).toEqual(new Message(Buffer.of(255), { contentType: 'application/octet-stream' }));
    expect(write('<a/>', { contentType: 'text/xml' }).body.toString()).toBe('<a/>');
  });

  test('takes the type id from the caller, else from @MessageType, and never from a name', () => {
    @MessageType('order', 'com.example.Order')
    class Order {}
    class RushOrder extends Order {}
    expect(write(new Order()).properties.headers).toEqual({ __TypeId__: 'order' });
    expect(write(new Order(), { headers: { __TypeId__: 'mine' } }).properties.headers).toEqual({ __TypeId__: 'mine' });
    expect(write(new RushOrder()).properties.headers).toEqual({});
  });

  test("honours class-transformer's decorators at any depth, and leaves the payload as it was", () => {
    class Money {
      cents = 150;
      toJSON = () => '1.50';
    }
    class User {
      @Exclude() password = 'secret';
      @Expose({ name: 'user_name' }) name = 'a';
      @Transform(({ value }) => value * 2) score = 2;
      balance = new Money();
      id = 2n ** 60n;
      remove = () => expect.unreachable();
    }
    const expected = '{"user_name":"a","score":4,"balance":"1.50","id":1152921504606846976}';
    const payload = { users: [new User()] };
    expect(written(new User())).toBe(expected);
    expect(written(payload)).toBe(`{"users":[${expected}]}`);
    expect(payload.users[0]).toBeInstanceOf(User);
  });

  test.each([
    [undefined, 'The payload is undefined'],
    [() => 1, 'is a function'],
    [{ total: NaN }, '"total" is NaN'],
    [[1, Infinity], 'Item 1 of an array'],
    [{ tags: new Set([1]) }, 'instance of Set'],
    [new Map([[1, 2]]), 'instance of Map'],
    [Promise.resolve(1), 'Await it'],
    [{ at: new Date('never') }, 'invalid Date'],
  ])('refuses %o', (payload, reason) => {
    expect(failure(() => write(payload))).toMatch(new RegExp(`^ConversionError: .*${reason}`));
  });

  test('refuses a cycle, but not an object that appears twice', () => {
    class Link {
      @Expose() next: unknown = this;
    }
    const ring = { next: {} };
    ring.next = ring;
    for (const payload of [ring, new Link()])
      expect(failure(() => write(payload))).toMatch(/^ConversionError.*circular/);
    const shared = { a: 1 };
    expect(written([shared, shared])).toBe('[{"a":1},{"a":1}]');
  });
});

describe('reading', () => {
  test.each([
    ['application/json; charset=utf-8', undefined, 'a'],
    ['Application/Vnd.Order+JSON', undefined, 'a'],
    ['application/json', String, 'a'],
    ['application/json', Buffer, Buffer.from('"a"')],
    ['text/plain', undefined, '"a"'],
    [undefined, undefined, 'a'],
    [undefined, String, '"a"'],
    ['application/octet-stream', Object, 'a'],
    ['application/octet-stream', undefined, Buffer.from('"a"')],
    ['image/png', undefined, Buffer.from('"a"')],
  ])('%s as %o', (contentType, type, expected) => {
    expect(read('"a"', type, { contentType })).toEqual(expected);
  });

  test('takes the charset from the encoding, then from the parameter', () => {
    const body = Buffer.from('é', 'latin1');
    expect(read(body, String, { contentType: 'text/plain;charset="ISO-8859-1"' })).toBe('é');
    expect(read(body, String, { contentType: 'text/plain;charset=UTF-8', contentEncoding: 'ISO-8859-1' })).toBe('é');
  });

  test.each([
    ['{"a":', {}, 'not valid JSON'],
    ['', {}, 'it is empty'],
    [Buffer.of(34, 255, 34), {}, 'charset "UTF-8"'],
    ['{}', { contentEncoding: 'klingon' }, 'charset "klingon"'],
    ['{}', { contentEncoding: 'gzip, UTF-8' }, 'not valid gzip'],
    ['{}', { contentEncoding: 'deflate:UTF-8' }, 'not valid deflate'],
    ['{}', { contentEncoding: 'zip, UTF-8' }, 'compressed'],
    ['{}', { contentType: 'application/xml' }, '"application/xml"'],
    ['{}', { contentType: 'application/x-java-serialized-object' }, 'JacksonJsonMessageConverter'],
    ['{}', { headers: { springBatchFormat: 'lengthHeader4' } }, 'springBatchFormat'],
  ])('refuses %o with %o, unless the raw body is asked for', (body, properties, reason) => {
    expect(failure(() => read(body, Object, properties))).toMatch(new RegExp(`^ConversionError: .*${reason}`));
    expect(read(body, Buffer, properties)).toEqual(Buffer.from(body));
  });
});

describe('big integers', () => {
  const as = (bigIntegers) => ({ converter: new JsonMessageConverter({ bigIntegers }) });

  test('are never rounded', () => {
    const body = '{"id": -9007199254740993,"n":9007199254740991}';
    expect(failure(() => read(body))).toMatch(/^ConversionError: An integer of 16 digits .*bigIntegers/);
    expect(read(body, Object, as('string'))).toEqual({ id: '-9007199254740993', n: 9007199254740991 });
    expect(read(body, Object, as('bigint'))).toEqual({ id: -9007199254740993n, n: 9007199254740991 });
  });

  test('may have a fraction of zeros', () => {
    expect(failure(() => read('[9007199254740993.0]'))).toMatch('An integer of 16 digits');
    expect(read('[9007199254740993.00, 1.0]', Object, as('bigint'))).toEqual([9007199254740993n, 1]);
  });

  test('are not seen in strings and floats', () => {
    const body = String.raw`["\\", "\" 12345678901234567890", 0.12345678901234567890, 12345678901234567890.5, 1e30]`;
    expect(read(body)).toEqual(JSON.parse(body));
  });

  test.for(['1e400', '-1.5E+309', `${'9'.repeat(400)}.5`])('are not read as Infinity: %s', (number) => {
    expect(failure(() => read(`{"amount":[${number}]}`))).toMatch(/^ConversionError: .*Infinity/);
    expect(read(`["${number}", 1e308]`)).toEqual([number, 1e308]);
  });

  test('do not make bad JSON good, and have a longest bigint', () => {
    expect(failure(() => read('{ 12345678901234567890:1}', Object, as('string')))).toMatch('not valid JSON');
    expect(failure(() => read('9'.repeat(1001), Object, as('bigint')))).toMatch('1000 digits');
  });

  test('survive a round trip among any other data', () => {
    const big = fc.bigInt({ min: 2n ** 53n, max: 2n ** 200n });
    const leaf = fc.oneof(big, big.map(String), fc.string(), fc.maxSafeInteger());
    fc.assert(
      fc.property(fc.array(fc.dictionary(fc.string(), leaf)), (payload) => {
        expect(read(written(payload), Object, as('bigint'))).toEqual(payload);
      }),
    );
  });
});

test.each([[{ bigIntegers: true }], [{ bigInteger: 'string' }], ['bigint'], [null]])('refuses the options %o', (it) => {
  expect(failure(() => new JsonMessageConverter(it as never))).toMatch(/^ConfigError: JsonMessageConverter/);
});

test('toJSON wins over class-transformer, at any depth', () => {
  class Login {
    @Type(() => Date) at = new Date(0);
    password = 'secret';
    toJSON() {
      return { at: this.at };
    }
  }
  class Session {
    @Type(() => Login) login = new Login();
  }

  expect(written(new Login())).toBe('{"at":"1970-01-01T00:00:00.000Z"}');
  expect(written(new Session())).toBe('{"login":{"at":"1970-01-01T00:00:00.000Z"}}');
});

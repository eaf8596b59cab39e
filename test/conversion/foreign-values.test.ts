import { runInNewContext } from 'node:vm';
import * as v from 'valibot';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { toWireTable } from '../../packages/core/src/message/wire';
import { failure, read, write, written } from './support.js';

describe('a value from another realm', () => {
  test.each(['new Map([[1, 2]])', 'new Set([1])', 'new Error("no")', '/a/', 'Promise.resolve()', 'new Date(NaN)'])(
    '%s is refused in a payload',
    (code) => expect(failure(() => written({ value: runInNewContext(code) }))).toMatch(/^ConversionError: .*"value"/),
  );

  test('is written as its kind', () => {
    expect(written(runInNewContext('({ at: new Date(0), list: [{ n: 1n }] })'))).toBe(
      '{"at":"1970-01-01T00:00:00.000Z","list":[{"n":1}]}',
    );
    expect(write(runInNewContext('Uint8Array.of(1, 2)')).body).toEqual(Buffer.of(1, 2));
  });

  test('is a header of its kind', () => {
    const code = '({ at: new Date(1000), bytes: Uint8Array.of(1), table: { list: [1] } })';
    expect(toWireTable(runInNewContext(code))).toEqual({
      at: { '!': 'timestamp', value: 1 },
      bytes: Buffer.of(1),
      table: { list: [1] },
    });
  });
});

test.each([new Proxy(new Map([[1, 2]]), {}), new URLSearchParams('a=1'), [1].values(), new Blob(['a'])])(
  'what JSON would write as {} is refused (%#)',
  (value) => expect(failure(() => written({ value }))).toMatch(/^ConversionError: .*"value"/),
);

test.each([1e18, -1e20, 2 ** 53, 1.5e300])('the number %d is read back as it was written', (value) => {
  expect(read(written({ value, list: [value] }), Object)).toEqual({ value, list: [value] });
});

describe('a charset', () => {
  const text = (charset: string, ...bytes: number[]) =>
    read(bytes, String, { contentType: `text/plain; charset=${charset}` });

  test.each([
    ['windows-1252', [0x80, 0x93, 0xe9], '€“é'],
    ['Cp1252', [0x80], '€'],
    ['ISO-8859-1', [0x80, 0xe9], '\u0080é'],
    ['ISO-8859-15', [0xa4], '€'],
    ['US-ASCII', [0x41], 'A'],
    ['ISO8859_1', [0xe9], 'é'],
    ['IBM850', [0x82], 'é'],
    ['macintosh', [0xdb], '€'],
    ['windows-949', [0x81, 0x41], '갂'],
    ['koi8-r', [0xc1], 'а'],
    ['Shift_JIS', [0x82, 0xa0], 'あ'],
  ])('%s is read by its own table', (charset, bytes, expected) => expect(text(charset, ...bytes)).toBe(expected));

  test.each([
    ['US-ASCII', [0xc3, 0xa9]],
    ['windows-1252', [0x81]],
    ['Shift_JIS', [0x82]],
    ['gbk', [0xff]],
    ['base64', [0x41]],
    ['no-such', [0x41]],
  ])('%s refuses what does not fit it', (charset, bytes) => {
    expect(failure(() => text(charset, ...bytes))).toContain(`cannot be read as text in the charset "${charset}"`);
  });
});

test('an AMQP 1.0 section is named in the reason, and can be had raw', () => {
  const section = [0x00, 0x53, 0x77, 0xa1, 0x01, 0x37];
  const properties = { contentType: undefined, type: 'amqp-1.0' };
  for (const type of [Object, String]) expect(failure(() => read(section, type, properties))).toContain('AMQP 1.0');
  expect(failure(() => read(section, undefined, { ...properties, contentType: 'image/png' }))).toContain('AMQP 1.0');
  expect(read(section, Buffer, properties)).toEqual(Buffer.from(section));
});

test.each([
  ['zod', z.object({ pay: z.union([z.string(), z.object({ iban: z.string(), cents: z.number() })]) })],
  ['zod 3', z3.object({ pay: z3.union([z3.string(), z3.object({ iban: z3.string(), cents: z3.number() })]) })],
  ['valibot', v.object({ pay: v.union([v.string(), v.object({ iban: v.string(), cents: v.number() })]) })],
])('a union of %s names the field that is wrong', async (_, schema) => {
  await expect(async () => read('{"pay":{"iban":"X","cents":"ten"}}', schema)).rejects.toThrow('pay.cents');
});

test('of a union, the member whose tag fits is the closest', async () => {
  const schema = z.union([
    z.object({ kind: z.literal('a'), x: z.number(), y: z.number() }),
    z.object({ kind: z.literal('b') }),
  ]);
  await expect(async () => read('{"kind":"a","x":"1","y":"2"}', schema)).rejects.toThrow(/; x: .*; y: /);
});

import { deflateSync, gunzipSync, gzipSync, inflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { deflate, gzip } from '../../packages/core/src/body/compression';
import { Message } from '../../packages/core/src/message/message';
import { converterOf, failure, read, write } from './support';

const TEXT = '{"text":"Grüße"}';

describe.each([
  { name: 'gzip', processor: gzip, pack: gzipSync, unpack: gunzipSync },
  { name: 'deflate', processor: deflate, pack: deflateSync, unpack: inflateSync },
])('$name', ({ name, processor, pack, unpack }) => {
  const compress = (message, options?) => processor(options)(message) as Message;
  const encoded = { contentEncoding: `${name}, UTF-8` };

  test('compresses at once, marks the copy and leaves the original alone', () => {
    const original = write(JSON.parse(TEXT), { messageId: 'id', headers: { own: 1 } });
    const { body, properties } = compress(original);

    expect(unpack(body).toString()).toBe(TEXT);
    expect(properties).toMatchObject({ ...encoded, messageId: 'id', headers: { own: 1, springAutoDecompress: true } });
    expect(original).toEqual(write(JSON.parse(TEXT), { messageId: 'id', headers: { own: 1 } }));
  });

  test('names no charset for bytes, and gives them back, even none', () => {
    const { body, properties } = compress(write(Buffer.alloc(0)));
    expect(properties.contentEncoding).toBe(name);
    expect(read(body, undefined, properties)).toEqual(Buffer.alloc(0));
  });

  test('leaves a small body as it is', () => {
    const message = write(Buffer.alloc(10));
    expect(compress(message, { minBytes: 11 })).toBe(message);
    expect(compress(message, { minBytes: 10 }).properties.contentEncoding).toBe(name);
  });

  test.each(['gzip, UTF-8', 'deflate', 'GZIP:UTF-8'])('does not compress %s again', (contentEncoding) => {
    const message = new Message(Buffer.from('packed'), { contentEncoding });
    expect(compress(message)).toBe(message);
  });

  test('heeds the level', () => {
    const message = write(Array.from({ length: 5000 }, (_, index) => `item ${index % 700}`));
    expect(compress(message, { level: 9 }).body.length).toBeLessThan(compress(message).body.length);
  });

  test.each([
    [{ level: 10 }, 'level'],
    [{ minBytes: -1 }, 'minBytes'],
    [{ levle: 1 }, 'levle'],
  ])('refuses the options %j', (options, key) => {
    expect(failure(() => processor(options as object))).toMatch(new RegExp(`^ConfigError.*${name}\\(\\).*${key}`, 's'));
  });

  test('says so when it is used without being called', () => {
    expect(failure(() => processor(write(1) as object))).toContain(`Write ${name}(), not ${name}`);
  });

  test.each(['', ', UTF-8', ':UTF-8', ' , utf-8'])('is read with the suffix "%s"', (suffix) => {
    expect(read(pack(TEXT), Object, { contentEncoding: name.toUpperCase() + suffix })).toEqual({ text: 'Grüße' });
  });

  test('reaches any converter decompressed, with the charset as its encoding', () => {
    const converter = converterOf(({ body, properties }) => [body.toString(), properties.contentEncoding]);
    expect(read(pack(TEXT), undefined, { ...encoded, converter })).toEqual([TEXT, 'UTF-8']);
  });

  test('stays compressed for Buffer and Message', () => {
    expect(read(pack(TEXT), Buffer, encoded)).toEqual(pack(TEXT));
    expect(read(pack(TEXT), Message, encoded)).toMatchObject({ body: pack(TEXT), properties: encoded });
  });

  test('may grow to the limit, and no further', () => {
    const within = (maxDecompressedBytes) =>
      read(pack('12345'), Number, { ...encoded, limits: { maxDecompressedBytes } });
    expect(within(5)).toBe(12345);
    expect(within(Number.MAX_SAFE_INTEGER)).toBe(12345);
    expect(failure(() => within(4))).toMatch(/^ConversionError.*over 4 bytes.*limits\.maxDecompressedBytes/);
  });

  test('refuses a body that is plain, empty or cut short', () => {
    for (const body of [TEXT, '', pack(TEXT).subarray(0, -3)]) {
      expect(failure(() => read(body, Object, encoded))).toContain(
        `ConversionError: The body is not valid ${name} data`,
      );
    }
  });

  test('is undone only once', () => {
    const twice = { contentEncoding: `${name}, ${name}` };
    expect(failure(() => read(pack(pack(TEXT)), Object, twice))).toContain('The body is compressed');
  });
});

test('the limit counts all the members of a gzip body together', () => {
  const body = Buffer.concat([gzipSync('123'), gzipSync('456')]);
  const options = { contentEncoding: 'gzip', limits: { maxDecompressedBytes: 5 } };
  expect(failure(() => read(body, Number, options))).toContain('over 5 bytes');
});

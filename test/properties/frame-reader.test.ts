import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeFrame } from '../../packages/core/src/connection/amqplib-internals';
import { FrameReader } from '../../packages/core/src/connection/frame-reader';
import { exactly } from '../../packages/core/src/message/exact-headers';
import { seed } from './seed.js';

const require = createRequire(import.meta.url);
const amqplib = (file: string) => require(join(dirname(require.resolve('amqplib')), 'lib', file));
const { BasicAck, BasicDeliver, BasicProperties, BasicReturn, encodeMethod, encodeProperties } = amqplib('defs');
const { HEARTBEAT_BUF, makeBodyFrame } = amqplib('frame');
const { Connection } = amqplib('connection');
const { PassThrough } = require('node:stream');

const reference = Object.assign(new Connection(new PassThrough()), { maxFrameSize: 0 });

/** Few values, so that one often follows itself, or another of its length. */
const short = fc.oneof(
  fc.constantFrom('', 'a', 'b', 'é', 'Ã©', 'ab', '\uFFFD'),
  fc.string(),
  fc.string({ unit: 'grapheme', maxLength: 10 }),
);
const typed = (type: string, value) => value.map((each) => ({ '!': type, value: each }));
const long = fc.oneof(
  fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n),
  fc.bigInt(2n ** 53n - 3n, 2n ** 53n + 3n),
  fc.bigInt(-(2n ** 53n) - 3n, -(2n ** 53n) + 3n),
  fc.maxSafeInteger(),
);
const common = fc.oneof(
  short,
  fc.boolean(),
  typed('int8', fc.integer({ min: -128, max: 127 })),
  typed('int16', fc.integer({ min: -32768, max: 32767 })),
  typed('int32', fc.integer()),
  typed('long', long),
);
const name = fc.oneof({ arbitrary: short, weight: 20 }, fc.constantFrom('__proto__', 'constructor'));
const { any } = fc.letrec((tie) => ({
  any: fc.oneof(
    { maxDepth: 2 },
    common,
    fc.constant(null),
    fc.uint8Array().map((bytes) => Buffer.from(bytes)),
    typed('uint8', fc.nat(255)),
    typed('uint16', fc.nat(65535)),
    typed('uint32', fc.nat()),
    typed('float', fc.float()),
    typed('double', fc.double()),
    typed('timestamp', fc.maxSafeNat()),
    typed('decimal', fc.record({ places: fc.nat(255), digits: fc.nat() })),
    fc.array(tie('any'), { maxLength: 3 }),
    typed('table', fc.dictionary(name, tie('any'), { maxKeys: 3 })),
  ),
}));
const texts =
  'contentType contentEncoding correlationId replyTo expiration messageId type userId appId clusterId'.split(' ');
const properties = fc.record(
  {
    ...Object.fromEntries(texts.map((key) => [key, short])),
    headers: fc.oneof(fc.dictionary(name, common, { maxKeys: 20 }), fc.dictionary(name, any, { maxKeys: 4 })),
    deliveryMode: fc.nat(255),
    priority: fc.nat(255),
    timestamp: fc.maxSafeNat(),
  },
  { requiredKeys: [] },
);
const fields = fc.record({
  consumerTag: short,
  deliveryTag: fc.maxSafeNat(),
  redelivered: fc.boolean(),
  exchange: short,
  routingKey: short,
});
const message = fc.record({
  fields,
  properties,
  parts: fc.array(fc.uint8Array({ minLength: 1 }), { maxLength: 3 }),
  isReturn: fc.boolean(),
});

function framesOf({ fields, properties, parts, isReturn }, channel: number): Buffer[] {
  const size = parts.reduce((sum, part) => sum + part.length, 0);
  return [
    encodeMethod(isReturn ? BasicReturn : BasicDeliver, channel, { ...fields, replyCode: 312, replyText: 'NO_ROUTE' }),
    encodeProperties(BasicProperties, channel, size, properties),
    ...parts.map((part) => makeBodyFrame(channel, Buffer.from(part))),
    ...(isReturn ? [encodeMethod(BasicAck, channel, { deliveryTag: 1 })] : []),
  ];
}

/** The frames of several channels, taking turns at random. */
const traffic = fc
  .tuple(fc.array(fc.array(message, { maxLength: 4 }), { minLength: 1, maxLength: 3 }), fc.infiniteStream(fc.nat()))
  .map(([channels, turns]) => {
    const lanes = channels.map((messages, index) => messages.flatMap((each) => framesOf(each, 1 + 300 * index)));
    lanes.push([HEARTBEAT_BUF]);
    const frames: Buffer[] = [];
    for (let open; (open = lanes.filter((lane) => lane.length > 0)).length > 0;)
      frames.push(open[turns.next().value % open.length].shift());
    return frames;
  });
const chunkSizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 9 }), fc.integer({ min: 1, max: 5000 })), {
  minLength: 1,
});

/** With the headers as a copy would have them too. */
const comparable = (channel: number, { fields, properties, content }) => ({
  channel,
  fields,
  properties: Object.entries(properties).filter(([, value]) => value !== undefined),
  names: Object.getOwnPropertyNames(properties.headers ?? {}),
  exact: exactly(properties.headers ?? {}, properties),
  content: content.toString('hex'),
});

function readByAmqplib(frames: Buffer[]) {
  const [seen, open] = [[], new Map()];
  for (const bytes of frames) {
    const frame = decodeFrame(reference, bytes);
    if (frame.id === BasicDeliver) open.set(frame.channel, { fields: frame.fields, content: Buffer.alloc(0) });
    else if (!open.has(frame.channel)) seen.push(bytes.toString('hex'));
    else {
      const incoming = open.get(frame.channel);
      if (frame.content) incoming.content = Buffer.concat([incoming.content, frame.content]);
      else Object.assign(incoming, { properties: frame.fields, size: frame.size });
      if (incoming.content.length < incoming.size) continue;
      seen.push(comparable(frame.channel, incoming));
      open.delete(frame.channel);
    }
  }
  return seen;
}

function readByLeveret(bytes: Buffer, sizes: number[], { maxFrameSize = 0, left = { toAmqplib: 0 } } = {}) {
  const seen: (() => unknown)[] = [];
  const reader = new FrameReader({
    maxFrameSize,
    // Looked at afterwards, to show that a later chunk changes nothing.
    deliver: (channel, delivered) => seen.push(() => comparable(channel, delivered)),
    accept: (frame) => seen.push(() => frame.toString('hex')),
    decodeProperties: (frame) => (left.toAmqplib++, decodeFrame(reference, frame).fields!),
  });
  for (let [at, turn] = [0, 0]; at < bytes.length; turn++)
    reader.read(Buffer.from(bytes.subarray(at, (at += sizes[turn % sizes.length]!))));
  return seen.map((look) => look());
}

test('deliveries are read as amqplib reads them, and all else is left to it, however the bytes are split', () => {
  const left = { toAmqplib: 0 };
  let withHeaders = 0;
  const property = fc.property(traffic, chunkSizes, (frames, sizes) => {
    const expected = readByAmqplib(frames);
    withHeaders += expected.filter((each) => each.names?.length > 0).length;
    expect(readByLeveret(Buffer.concat(frames), sizes, { left })).toEqual(expected);
  });

  fc.assert(property, { seed, numRuns: 1000 });

  expect(left.toAmqplib).toBeGreaterThan(100);
  expect(withHeaders - left.toAmqplib).toBeGreaterThan(100);
}, 120_000);

const sound = {
  fields: { consumerTag: 'c', deliveryTag: 1, exchange: '', routingKey: 'k' },
  properties: { headers: { a: 'b' }, messageId: 'id' },
  parts: [[1, 2]],
  isReturn: false,
};

test('text that is not UTF-8 is read as amqplib reads it, also after text with the same codes', () => {
  const frames = ['é', 'ab'].flatMap((key) =>
    framesOf(
      { ...sound, fields: { ...sound.fields, routingKey: `${key}` }, properties: { type: key === 'é' ? 'é' : 'x' } },
      1,
    ),
  );
  frames[4]![frames[4]!.length - 2] = 0xe9;
  expect(readByLeveret(Buffer.concat(frames), [1000])).toEqual(readByAmqplib(frames));
});

test('a changed byte gives a clear error, or what amqplib gives', () => {
  const frames = framesOf(sound, 1);
  let refused = 0;
  frames.forEach((frame, index) => {
    for (let at = 7; at < frame.length; at++) {
      for (const value of [0, 1, 2, 0x7f, 0xff]) {
        const changed = frames.with(index, Buffer.from(frame).fill(value, at, at + 1));
        let ours;
        try {
          ours = readByLeveret(Buffer.concat(changed), [5]);
        } catch (error) {
          expect((error as Error).message).toMatch(/^the broker sent a malformed frame: /);
          refused++;
          continue;
        }
        // A frame that is no longer a delivery is amqplib's to refuse.
        if (typeof ours[0] !== 'string') expect(ours).toEqual(readByAmqplib(changed));
      }
    }
  });
  expect(refused).toBeGreaterThan(50);
});

test('an oversized frame is refused by its head alone', () => {
  const head = makeBodyFrame(1, Buffer.alloc(5000)).subarray(0, 7);
  for (const size of [1, 7])
    expect(() => readByLeveret(head, [size], { maxFrameSize: 4096 })).toThrow('5000 bytes, and the limit is 4096');
});

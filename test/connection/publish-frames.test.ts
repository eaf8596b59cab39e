import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { publishFrames } from '../../packages/core/src/connection/publish-frames';
import { seed } from '../support/seed.js';

const require = createRequire(import.meta.url);
const amqplib = (file: string) => require(join(dirname(require.resolve('amqplib')), 'lib', file));
const { BasicProperties, BasicPublish, encodeMethod, encodeProperties } = amqplib('defs');
const { makeBodyFrame } = amqplib('frame');

const short = fc.oneof(
  { arbitrary: fc.string(), weight: 30 },
  { arbitrary: fc.string({ unit: 'grapheme', maxLength: 10 }), weight: 10 },
  fc.constantFrom('x'.repeat(255), 'x'.repeat(256), 'é'.repeat(127), 'é'.repeat(128)),
);
const rarely = (value) => fc.oneof({ arbitrary: fc.constant(undefined), weight: 20 }, value);
const headerValue = fc.oneof(
  { arbitrary: short, weight: 8 },
  fc.maxSafeNat(),
  fc.constantFrom(undefined, 0, -0, 1, 127, 128, -1, 1n, true, 'é'.repeat(1200), 'x'.repeat(5000)),
);
const properties = fc.record(
  {
    ...Object.fromEntries(
      ['contentType', 'contentEncoding', 'correlationId', 'replyTo', 'expiration', 'messageId'].map((name) => [
        name,
        short,
      ]),
    ),
    headers: fc.dictionary(fc.string(), headerValue, { maxKeys: 3 }),
    deliveryMode: fc.constantFrom(1, 2),
    priority: fc.nat(255),
    mandatory: fc.boolean(),
    timestamp: rarely(fc.nat()),
    type: rarely(short),
    userId: rarely(short),
    appId: rarely(short),
  },
  { requiredKeys: [] },
);

function outcomeOf(encode) {
  try {
    return encode()?.toString('hex');
  } catch (error) {
    return error.name;
  }
}

test("the frames of a send are amqplib's, byte for byte", () => {
  let compared = 0;
  const property = fc.property(
    fc.nat(65535),
    short,
    short,
    fc.uint8Array(),
    properties,
    (channel, exchange, routingKey, bytes, given) => {
      const body = Buffer.from(bytes);
      const ours = outcomeOf(() => publishFrames(channel, exchange, routingKey, body, given));
      if (ours === undefined) return;
      compared++;
      const theirs = () =>
        Buffer.concat([
          encodeMethod(BasicPublish, channel, { exchange, routingKey, mandatory: given.mandatory }),
          encodeProperties(BasicProperties, channel, body.length, given),
          ...(body.length > 0 ? [makeBodyFrame(channel, body)] : []),
        ]);
      expect(ours).toBe(outcomeOf(theirs));
    },
  );

  fc.assert(property, { seed, numRuns: 3000 });

  expect(compared).toBeGreaterThan(1500);
});

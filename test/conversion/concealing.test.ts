import { inspect } from 'node:util';
import { ValidateBy } from 'class-validator';
import { RabbitHarness } from 'leveret/testing';
import * as v from 'valibot';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { z as z3 } from 'zod/v3';
import { CapturedLog } from '../support/captured-log.js';
import { range } from '../support/index.js';

async function deliver(type, payload) {
  const log = new CapturedLog();
  const harness = new RabbitHarness({ logger: log });
  await harness.listen({ queue: { name: 'q' }, type }, () => {});
  const { status, error } = await harness.deliver('q', payload);
  return { status, error, told: inspect(error) + log.text };
}

class Looked {
  @ValidateBy({ name: 'known', validator: { validate: async (value) => Boolean(BigInt(value)) } }) value!: string;
}
const holding = (value) => z.object({ value });

test.for([
  ['a transform that throws', holding(z.string().transform((it) => JSON.parse(it))), 'retried'],
  ['an error with the value in a property', holding(z.string().transform((it) => new URL(it))), 'retried'],
  ['a rule that rejects', Looked, 'retried'],
  ['a part of the value', v.object({ value: v.pipe(v.string(), v.startsWith('sk_live_')) }), 'parked'],
  [
    'a transformed value',
    z3.object({
      value: z3
        .string()
        .toLowerCase()
        .pipe(z3.enum(['a'])),
    }),
    'parked',
  ],
])('%s shows no payload', async ([, type, status]) => {
  const outcome = await deliver(type, { value: 'MARKERMARKER' });

  expect(outcome.status).toBe(status);
  expect(outcome.told).not.toMatch(/marker/i);
});

test("a rule's rejection keeps its class, and stays itself if it shows no payload", async () => {
  class Down extends Error {}
  const harmless = new Down('connection refused');
  const rejecting = (make) => holding(z.string().refine((it) => Promise.reject(make(it))));

  expect(
    (
      await deliver(
        rejecting(() => harmless),
        { value: 'MARKER' },
      )
    ).error,
  ).toBe(harmless);
  const { error } = await deliver(
    rejecting((it) => new Down(`cannot look up ${it}`)),
    { value: 'MARKER' },
  );
  expect([error instanceof Down, error.message]).toEqual([true, 'cannot look up …']);
});

test('a message that lists very many keys shows none', async () => {
  const { error } = await deliver(z.strictObject({}), Object.fromEntries(range(100_000).map((n) => [`key${n}`, 1])));

  expect(error.message).toBe('Invalid payload: Unrecognized keys: …');
});

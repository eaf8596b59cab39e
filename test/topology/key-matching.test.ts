import fc from 'fast-check';
import { expect, inject } from 'vitest';
import { matchesKey } from '../../packages/core/src/topology/matches-key';
import { test } from '../support/index.js';
import { isAtLeast } from '../support/version.js';
import { seed } from '../support/seed.js';

const dotted = (...words: string[]) => fc.array(fc.constantFrom(...words), { maxLength: 4 }).map((it) => it.join('.'));
// From 4.3 on, the broker refuses a binding with more than two #.
const mostHashes = isAtLeast('4.3', inject('broker')) ? 2 : Infinity;
const patterns = dotted('a', 'b', '*', '*', '#', '#', '', 'a*', '#b').filter(
  (pattern) => pattern.split('.').filter((word) => word === '#').length <= mostHashes,
);
const keys = fc.uniqueArray(dotted('a', 'a', 'a', 'b', 'b', '', 'A', 'ab', 'a*', '*', '#'), { minLength: 30 });

test('a key matches a pattern exactly when a topic exchange routes it', { timeout: 120_000 }, async ({ peer }) => {
  const { channel } = peer;
  const { queue } = await channel.assertQueue('', { exclusive: true });

  const property = fc.asyncProperty(patterns, keys, async (pattern, keys) => {
    await channel.bindQueue(queue, 'amq.topic', pattern);
    for (const key of keys) channel.publish('amq.topic', key, Buffer.alloc(0));
    await channel.waitForConfirms();
    const routed = (await peer.drain(queue)).map(({ fields }) => fields.routingKey);
    await channel.unbindQueue(queue, 'amq.topic', pattern);

    expect(keys.filter((key) => matchesKey(pattern, key))).toEqual(routed);
  });
  await fc.assert(property, { seed, numRuns: 200 });
});

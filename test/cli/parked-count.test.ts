import { expect, test } from 'vitest';
import { parkedCount } from '../../packages/operations/dist/parked-count.js';

test.for([
  ['shows its lock', [{ name: 'q.dlq' }, { name: 'q.dlq.lock' }], { parked: 1, isBeingRead: true }],
  ['is older than its lock', [{ name: 'q.dlq' }], { parked: 1 }],
] as const)('a message that is taken for a moment is counted, if the listing %s', async ([, listed, expected]) => {
  const counts = [0, 1];
  expect(await parkedCount('q', { listed, readyIn: async () => counts.shift() }, undefined)).toEqual(expected);
});

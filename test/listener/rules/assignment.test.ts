import { expect, test } from 'vitest';
import { partitionsOf } from '../../../packages/core/src/listener/sources/partitions/assignment.js';

const range = (length: number) => Array.from({ length }, (_, index) => index);
const sharesOf = (members: string[], count: number) => members.map((member) => partitionsOf(member, members, count));

test.for([2, 3, 8, 13, 256])('%i partitions each have one owner, and shares differ by one at most', (count) => {
  for (const size of [1, 2, 3, 4, 5, 7, 20]) {
    const members = range(size).map((n) => `${count} ${n}`);
    const shares = sharesOf(members, count);
    const sizes = shares.map(({ length }) => length);

    expect(shares.flat().sort((a, b) => a - b)).toEqual(range(count));
    expect(Math.max(...sizes) - Math.min(...sizes)).toBeLessThanOrEqual(1);
    expect(sharesOf(members.toReversed(), count).toReversed()).toEqual(shares);
  }
});

test('a fifth member moves not much more than its own share', () => {
  const [before, after] = [sharesOf(['a', 'b', 'c', 'd'], 256), sharesOf(['a', 'b', 'c', 'd', 'e'], 256)];
  const moved = before.flatMap((share, index) => share.filter((partition) => !after[index]!.includes(partition)));
  expect(moved.length).toBeLessThan(256 / 3);
});

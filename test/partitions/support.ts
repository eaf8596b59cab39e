import type { RabbitApplication } from 'leveret';
import { createHash } from 'node:crypto';
import { expect } from 'vitest';
import { eventually, range } from '../support/index.js';

export interface Entry {
  key: string | number;
  n: number;
}

/** As docs/storage.md describes it. */
export const partitionOf = (key: unknown, count: number) =>
  Number.parseInt(createHash('sha256').update(String(key)).digest('hex').slice(0, 12), 16) % count;

export const keyIn = (partition: number, count: number) =>
  range(1000).find((key) => partitionOf(key, count) === partition)!;

export const entries = (count: number, keys: number, from = 0): Entry[] =>
  range(count).map((index) => ({ key: (from + index) % keys, n: from + index }));

export const ledger = (partitions: number | undefined, options = {}) => ({
  queue: { name: 'q', type: 'quorum' as const },
  orderBy: (entry) => entry.key,
  partitions,
  ...options,
});

export const shareOf = (rabbit: RabbitApplication) => rabbit.health().listeners[0]!.partitions!;

/** Waits until the processes have every partition once, in shares of these sizes. */
export const sharesBecome = (rabbits: RabbitApplication[], sizes: number[]) =>
  eventually(() => {
    const shares = rabbits.map(shareOf);
    expect(shares.map(({ length }) => length).sort((a, b) => a - b)).toEqual(sizes);
    expect(shares.flat().sort((a, b) => a - b)).toEqual(range(shares.flat().length));
  });

/** Each key's numbers, in the order in which they were first seen. */
export function byKey(seen: readonly Entry[]) {
  const lanes = new Map<unknown, Set<number>>();
  for (const { key, n } of seen) lanes.set(key, (lanes.get(key) ?? new Set<number>()).add(n));
  return new Map([...lanes].map(([key, numbers]) => [key, [...numbers]]));
}

import { hashOf } from '../../../message/partitioned';

/**
 * The partitions of one member. All that see the same members get the same answer, in which no two shares differ by more
 * than one. Each pair of a member and a partition has a fixed rank, so few partitions move when a member joins or leaves.
 */
export function partitionsOf(member: string, members: readonly string[], count: number): number[] {
  const pairs = members.flatMap((id) =>
    Array.from({ length: count }, (_, partition) => ({ id, partition, rank: hashOf(`${partition} ${id}`) })),
  );
  const share = Math.floor(count / members.length);
  let extras = count % members.length;
  const owners = new Map<number, string>();
  const loads = new Map<string, number>();
  for (const { id, partition } of pairs.sort((a, b) => a.rank - b.rank)) {
    const load = loads.get(id) ?? 0;
    if (owners.has(partition) || load > share || (load === share && extras === 0)) continue;
    if (load === share) extras--;
    owners.set(partition, id);
    loads.set(id, load + 1);
  }
  return [...owners.keys()].filter((partition) => owners.get(partition) === member).sort((a, b) => a - b);
}

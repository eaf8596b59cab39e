import { type BrokerSession, HelperQueues } from '#internal';
import type { ListedQueue } from './management.js';
import type { SetUp } from './set-up.js';

const names = HelperQueues.partition;

export interface Counts {
  readonly ready: number;
  readonly unacked: number | null;
  readonly consumers: number;
}

/** The counts of a queue's partitions, and what waits for new ones during a repartitioning. Nothing if it has none. */
export async function partitionStatus(
  queue: string,
  session: BrokerSession,
  setUp: SetUp | undefined,
  listed: readonly ListedQueue[] | undefined,
): Promise<{ partitions: (Counts & { partition: number })[]; holding: Counts | undefined } | undefined> {
  const countsOf = async (name: string): Promise<Counts | undefined> => {
    const entry = listed?.find((each) => each.name === name);
    // The broker logs an error for each check of a queue that is missing.
    const counts = (listed && !entry) || setUp?.own.queues.has(name) ? undefined : await session.queueInfo(name);
    return counts && { ...counts, unacked: entry?.messages_unacknowledged ?? null };
  };
  if (Buffer.byteLength(names.member(queue)) > 255) return undefined;
  const partitions = [];
  for (let counts; (counts = await countsOf(names.queue(queue, partitions.length)));)
    partitions.push({ partition: partitions.length, ...counts });
  const holding = listed || partitions.length > 0 ? await countsOf(names.holding(queue)) : undefined;
  return partitions.length > 0 || holding ? { partitions, holding } : undefined;
}

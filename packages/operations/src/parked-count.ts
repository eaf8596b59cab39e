import { type BrokerSession, HelperQueues, isRefusal, sleep } from '#internal';
import type { ListedQueue } from './management.js';

/** A running application regularly takes the first parked message for a moment, to keep its queue in use. */
const SECOND_LOOK = 200;

export interface ParkedCount {
  readonly parked: number | null;
  readonly isBeingRead?: true;
}

interface Sources {
  readonly session: Pick<BrokerSession, 'queueInfo'>;
  readonly listed: readonly ListedQueue[] | undefined;
  /** Null if this user may not count the queue. */
  readonly readyIn: (queue: string) => Promise<number | null>;
}

/** How many messages of a queue or a reader are parked. `before` is from the status before this one. */
export async function parkedCount(
  queue: string,
  { session, listed, readyIn }: Sources,
  before: ParkedCount | undefined,
): Promise<ParkedCount> {
  const name = HelperQueues.parking(queue);
  if (Buffer.byteLength(name) > 255) return { parked: 0 };
  const [first, lock] = [await readyIn(name), HelperQueues.sweepLock(name)];
  if (first === null) return { parked: null };
  const mayHaveDipped = !before || before.isBeingRead || first < (before.parked ?? 0);
  // The broker logs each check of a lock that is free, so it is checked only where the count may have dipped.
  const isBeingRead = listed
    ? listed.some((each) => each.name === lock)
    : mayHaveDipped &&
      Buffer.byteLength(lock) <= 255 &&
      (await session.queueInfo(lock).then(
        () => false,
        (error: unknown) => isRefusal(error, 'locked'),
      ));
  const entry = listed?.find((each) => each.name === name);
  let ready = first;
  // A listing may be older than the lock.
  if (isBeingRead || (entry && mayHaveDipped)) {
    await sleep(SECOND_LOOK);
    ready = Math.max(first, (await readyIn(name)) ?? 0);
  }
  if (!isBeingRead) return { parked: ready };
  // What a command or a console holds while it reads is not ready.
  return { parked: Math.max(ready, (entry?.messages_ready ?? 0) + (entry?.messages_unacknowledged ?? 0)), isBeingRead };
}

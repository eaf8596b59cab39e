import { isRefusal, quote } from '#internal';
import type { DeadLetters, SweepOptions, SweepResult } from './dead-letters.js';
import { overflowRisk } from './length-limit.js';

/** Sends parked messages back to their queue alone, with fresh attempts. A dry run only counts them. */
export async function replayParked(
  letters: DeadLetters,
  options: SweepOptions & { dryRun: boolean },
): Promise<SweepResult> {
  const { dryRun, limit } = options;
  const { session } = letters;
  const { queue } = letters.selection;
  const { setUp, notify } = letters.surroundings;
  const counts = await session.queueInfo(queue).catch((error: unknown) => {
    // Some versions let only those look who have permissions on the queue, which a replay does not need.
    if (!isRefusal(error, 'accessRefused')) throw error;
    return { ready: 0 };
  });
  if (!counts)
    throw new Error(
      `The queue ${quote(queue)} does not exist, so nothing can go back to it. Start its application first.`,
    );
  const risk = overflowRisk(queue, await letters.factsOf(queue), { ready: counts.ready, parked: letters.total, limit });
  if (risk && !dryRun) throw new Error(`Nothing was replayed. ${risk}`);
  if (risk) notify(`A replay would be refused. ${risk}`);
  if (!dryRun && letters.total > 0) await session.declareReturnRoute(queue, setUp?.checked.options.declare ?? true);
  return letters.sweep((message) => (dryRun ? 'keep' : message.replayTo(queue)), options);
}

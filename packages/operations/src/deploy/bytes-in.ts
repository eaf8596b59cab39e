import { quote, sleep } from '#internal';
import type { Target } from './steps.js';

/** Statistics are renewed every five seconds by default. */
export const STATISTICS_PATIENCE = 15_000;

/** The size of the bodies in a queue. Only the statistics have it, so this waits until they have caught up. */
export async function bytesIn(queue: string, { session, management }: Target): Promise<number> {
  const ready = async () => (await session.queueInfo(queue))?.ready ?? 0;
  const first = await ready();
  if (first === 0) return 0;
  for (const deadline = performance.now() + STATISTICS_PATIENCE; performance.now() < deadline; await sleep(250)) {
    const [{ messages_ready: counted = -1, message_bytes: bytes }, now] = [
      await management.statisticsOf(queue),
      await ready(),
    ];
    if (bytes !== undefined && counted >= Math.min(first, now) && counted <= Math.max(first, now)) return bytes;
  }
  throw new Error(
    `The management API has no current statistics for ${quote(queue)}, so it is not known whether its messages fit a ` +
      'limit in bytes. Enable its metrics, or rebuild with no such limit.',
  );
}

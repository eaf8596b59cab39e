import { quote, sleep } from '#internal';
import type { Management } from '../management.js';
import { effectiveSettings, type Policies } from '../policies/effective-policy.js';
import { jsonTable } from '../topology/definitions.js';
import type { Target } from './steps.js';

/** Statistics are renewed every five seconds by default. */
export const STATISTICS_PATIENCE = 15_000;

/** The lower of what a queue's arguments and its policies say. `Infinity` is none. */
export interface Limits {
  readonly length: number;
  readonly bytes: number;
  readonly ttl: number;
  readonly expires: number;
}

export async function readPolicies(management: Management): Promise<Policies> {
  const [ordinary, operator] = await Promise.all([management.policies(), management.operatorPolicies()]);
  return { ordinary, operator };
}

/** The queue need not exist yet. */
export function limitsOf(
  queue: { readonly name: string; readonly arguments: Readonly<Record<string, unknown>> },
  type: string,
  policies: Policies,
): Limits {
  const settings = effectiveSettings(policies, type === 'quorum' ? 'quorum' : 'classic', queue.name);
  const table = jsonTable(queue.arguments);
  const lowest = (key: string) =>
    Math.min(
      ...[table[`x-${key}`], settings.get(key)?.value].filter(
        (each): each is number => typeof each === 'number' && each >= 0,
      ),
    );
  return {
    length: lowest('max-length'),
    bytes: lowest('max-length-bytes'),
    ttl: lowest('message-ttl'),
    expires: lowest('expires'),
  };
}

/** The size of the bodies in a queue. Only the statistics have it, so this waits until they have caught up. */
export async function bytesIn(queue: string, { session, management }: Target): Promise<number> {
  const ready = async () => (await session.queueInfo(queue))?.ready ?? 0;
  const first = await ready();
  if (first === 0) return 0;
  for (const deadline = performance.now() + STATISTICS_PATIENCE; performance.now() < deadline; await sleep(250)) {
    const [{ messages_ready: counted = -1, message_bytes: bytes }, now] = [
      await management.queue(queue),
      await ready(),
    ];
    if (bytes !== undefined && counted >= Math.min(first, now) && counted <= Math.max(first, now)) return bytes;
  }
  throw new Error(
    `The management API has no current statistics for ${quote(queue)}, so it is not known whether its messages fit a ` +
      'limit in bytes. Enable its metrics, or rebuild with no such limit.',
  );
}

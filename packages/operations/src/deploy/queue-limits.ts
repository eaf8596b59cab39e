import { quote, sleep } from '#internal';
import type { Management } from '../management.js';
import { effectiveSettings, type Policies } from '../policies/effective-policy.js';
import { jsonTable } from '../topology/definitions.js';
import type { Target } from './steps.js';

/** Statistics are renewed every five seconds by default. */
export const STATISTICS_PATIENCE = 15_000;

/** What a queue's arguments and its policies say. Of two numbers the lower counts, and `Infinity` is none. */
export interface Limits {
  readonly length: number;
  readonly bytes: number;
  readonly ttl: number;
  readonly expires: number;
  /** Without the broker's default. */
  readonly deliveries: number;
  /** Whether it drops its oldest messages when it is full. */
  readonly dropsHead: boolean;
  /** The arguments that would send another queue's dead letters the same way. */
  readonly deadLetter: Readonly<Record<string, unknown>>;
}

export const isLimited = ({ length, bytes }: Limits): boolean => Math.min(length, bytes) < Infinity;
export const hasDeadLetters = ({ deadLetter }: Limits): boolean => 'x-dead-letter-exchange' in deadLetter;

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
  const [own, given] = [table['x-overflow'], settings.get('overflow')?.value];
  const deadLetter = ['dead-letter-exchange', 'dead-letter-routing-key']
    .map((key) => [`x-${key}`, table[`x-${key}`] ?? settings.get(key)?.value] as const)
    .filter(([, value]) => value !== undefined);
  return {
    length: lowest('max-length'),
    bytes: lowest('max-length-bytes'),
    ttl: lowest('message-ttl'),
    expires: lowest('expires'),
    deliveries: type === 'quorum' ? lowest('delivery-limit') : Infinity,
    // On a quorum queue, a policy's overflow may win over the argument.
    dropsHead: (own ?? given ?? 'drop-head') === 'drop-head' || (type === 'quorum' && given === 'drop-head'),
    deadLetter: Object.fromEntries(deadLetter),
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

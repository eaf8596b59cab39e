import { isRefusal } from '../connection/broker-error';
import type { Link } from '../connection/link';
import { ignore } from '../support/waiting';
import { exclusiveQueue } from '../topology/declarations';

/** A listener with orderBy has `<queue>.lock`, so only a helper queue's lock is named like that. */
export function sweepLockOf(queue: string): string {
  return /\.(dlq|retry\.\w+)$|^leveret\./.test(queue) ? `${queue}.lock` : `${queue}.sweep.lock`;
}

/**
 * Keeps other processes from sweeping this queue: each would see only a part, and requeue it out of order. The lock is
 * an exclusive queue, so it ends with the link at the latest. A user who may not declare it sweeps without a lock.
 */
export async function lockForSweep(link: Link, queue: string): Promise<'busy' | { release(): Promise<void> }> {
  const name = sweepLockOf(queue);
  const none = { release: () => Promise.resolve() };
  if (Buffer.byteLength(name) > 255) return none;
  try {
    await link.borrow((channel) => channel.declareQueue(exclusiveQueue(name)));
    return { release: () => link.borrow((channel) => channel.deleteQueue(name)).then(ignore, ignore) };
  } catch (error) {
    if (isRefusal(error, 'locked')) return 'busy';
    if (isRefusal(error, 'accessRefused')) return none;
    throw error;
  }
}

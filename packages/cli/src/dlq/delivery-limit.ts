import { messageOf, quote } from '#internal';
import type { Management } from '../management.js';
import type { Source } from '../source.js';
import { tell } from '../terminal.js';

/** From 4.0 on, a quorum queue drops a message that has come back more often. */
const DEFAULT_LIMIT = 20;

/**
 * A look counts as a delivery. This gives the count from which a message must be stored anew instead of handed back:
 * half of the queue's limit, which leaves room for looks that are killed.
 */
export async function renewalCount(
  queue: string,
  isUsersOwn: boolean,
  source: Source | undefined,
  management: Management | undefined,
): Promise<number> {
  const limit = await limitOf(queue, source, management);
  if (limit === 0) {
    throw new Error(`${quote(queue)} has a delivery limit of 0, so a look could drop its messages. Raise the limit.`);
  }
  if (limit !== undefined) return Math.floor(limit / 2);
  if (!isUsersOwn) return DEFAULT_LIMIT / 2;
  tell(
    `If ${quote(queue)} is a quorum queue, each look counts toward its delivery limit, which is not known without ` +
      '--management-url. So a message that was delivered before is copied to the back, with a new count.',
  );
  return 1;
}

async function limitOf(queue: string, source: Source | undefined, management: Management | undefined) {
  const found = await management?.queue(queue).catch((error: unknown) => tell(messageOf(error)));
  const table = found?.arguments ?? source?.own.queues.get(queue)?.arguments;
  const type = found?.type ?? table?.['x-queue-type'];
  if (type === undefined) return undefined;
  if (type === 'stream') throw new Error(`${quote(queue)} is a stream, which Leveret does not read.`);
  if (type !== 'quorum') return Infinity;
  const limits = [table?.['x-delivery-limit'], found?.effective_policy_definition?.['delivery-limit']];
  // A negative limit is none on 4.x, and drops at once on 3.10.
  const given = limits.filter((each) => typeof each === 'number').map((each) => (each < 0 ? 1 : each));
  return given.length > 0 ? Math.min(...given) : DEFAULT_LIMIT;
}

// Locks, crash logs and shared limits: the helper queues that hold Leveret's own records, and never a user's message.
import { HelperQueues } from '#internal';
import type { ListedQueue } from './management.js';

export interface RecordQueue {
  readonly role: 'lock' | 'crash log' | 'limit';
  /** The listener's queue, or `<stream>.<reader>`. A limit is its own. */
  readonly owner: string;
}

/** What a queue with this name would be. A user's own queue can have such a name too. */
export function recordQueueNamed(name: string): RecordQueue | undefined {
  if (HelperQueues.isLimit(name)) return { role: 'limit', owner: name };
  const owner = name.replace(/((?<=\.dlq)\.order)?\.lock$|\.crashes$/, '');
  if (HelperQueues.lock(owner) === name) return { role: 'lock', owner };
  return HelperQueues.crashLog(owner) === name ? { role: 'crash log', owner } : undefined;
}

/** Nothing unless the queue has the arguments of its role, as well as the name. */
export function asRecordQueue({ name, arguments: table }: Pick<ListedQueue, 'name' | 'arguments'>) {
  const named = recordQueueNamed(name);
  const fits = named?.role === 'lock' ? table['x-single-active-consumer'] : table['x-dead-letter-exchange'] === name;
  return fits ? named : undefined;
}

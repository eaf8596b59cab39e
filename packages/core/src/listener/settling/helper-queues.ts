import { DelayNames, isDelayName, MAX_LEVELS, millisOf } from '../../delay/delay-levels';
import { RetryNames } from '../../delay/retry-queues';
import { parkingQueueOf } from './queue-plan';

/** The names of Leveret's own queues, for tools that show or count them. */
export const HelperQueues = {
  parking: parkingQueueOf,
  retry: RetryNames.waiting,
  delayLevel: DelayNames.waiting,
  /** How long a message waits in a level. */
  delayOfLevel: millisOf,
  delayLevels: MAX_LEVELS,
  unroutable: DelayNames.unroutable,
  isOfDelays: isDelayName,
  /** If it is named like a retry queue: the queue that it serves. */
  retryOwner: (name: string) => (RetryNames.isWaiting(name) ? RetryNames.ownerOf(name) : undefined),
} as const;

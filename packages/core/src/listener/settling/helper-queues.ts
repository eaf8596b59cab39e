import { DelayNames, isDelayName, MAX_LEVELS, millisOf } from '../../delay/delay-levels';
import { RetryNames } from '../../delay/retry-queues';
import { REQUEUES_WHILE_WAITING } from '../../delay/waiting-queues';
import { sweepLockOf } from '../../sweep/sweep-lock';
import { movedCopy, rebuildNames, RepartitionCopies } from './moved-message';
import { parkingQueueOf } from '../plans/queue-plan';
import { crashLogOf, ignoredQueueOf, lockOf, ReaderNames } from '../plans/helper-names';
import { ownExchange, PartitionNames } from '../plans/partition-names';

/** The names of Leveret's own queues, for tools that show, count or fill them. */
export const HelperQueues = {
  parking: parkingQueueOf,
  ignored: ignoredQueueOf,
  retry: RetryNames.waiting,
  reader: ReaderNames,
  lock: lockOf,
  sweepLock: sweepLockOf,
  crashLog: crashLogOf,
  partition: PartitionNames,
  repartitionCopies: RepartitionCopies,
  ownExchange,

  isLimit: (name: string) => /^leveret\.limit\..+\.\d+$/s.test(name),
  delayLevel: DelayNames.waiting,
  /** How long a message waits in a delay level. */
  delayOfLevel: millisOf,
  delayLevels: MAX_LEVELS,
  unroutable: DelayNames.unroutable,
  unmatched: DelayNames.unmatched,
  isHandover: (name: string) => name.startsWith(`${DelayNames.handover}.`),
  requeuesWhileWaiting: REQUEUES_WHILE_WAITING,
  isOfDelays: isDelayName,
  /** Whether Leveret binds this exchange to this queue by itself. */
  isOwnSource: (exchange: string, queue: string) =>
    isDelayName(exchange) ||
    queue === parkingQueueOf(PartitionNames.parse(exchange)?.queue ?? '') ||
    exchange === RetryNames.exit(queue) ||
    (exchange === queue && queue.endsWith('.dlq')),
  rebuild: rebuildNames,
  movedCopy,
  /** Returns the queue that a retry queue belongs to, if the name is that of a retry queue. */
  retryOwner: (name: string) => (RetryNames.isWaiting(name) ? RetryNames.ownerOf(name) : undefined),
} as const;

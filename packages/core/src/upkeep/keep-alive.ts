import { isRefusal } from '../connection/broker-error';
import type { Link } from '../connection/link';
import { DelayNames, MAX_LEVELS } from '../delay/delay-levels';
import { RetryNames } from '../delay/retry-queues';
import { ignoredQueueOf } from '../listener/plans/helper-names';
import type { QueuePlan } from '../listener/plans/queue-plan';
import { SECOND } from '../support/duration';
import type { Log } from '../support/log';
import { Semaphore } from '../support/semaphore';
import { messageOf, quote } from '../support/text';
import { settled, sleep, until } from '../support/waiting';
import { lockForSweep } from '../sweep/sweep-lock';
import { isMissing } from '../topology/lookups';
import { touchKeepingQueue } from './touch-keeping-queue';
import { type TouchParts, touchWaitingQueue } from './touch-waiting-queue';

/** Two rounds fit into two minutes, so one may be missed. */
const INTERVAL = 50 * SECOND;
const FIRST_ROUND = 10 * SECOND;
const MOST_ROUNDS_SKIPPED = 11;
/** Each read takes a channel. One that is slow gives up its turn. */
const READS = { atOnce: 4, turn: SECOND };
/**
 * The other processes come for a lock within its least time, and skip the queue. Under an alarm, a copy waits for longer
 * than the most, and an operator may need the queue.
 */
const LOCK_TIME = { least: 2 * SECOND, most: 20 * SECOND };

interface KeepAliveParts extends TouchParts {
  readonly logger: Log;
  readonly plans: () => readonly QueuePlan[];
}

/**
 * Under a policy with `expires`, the broker deletes a queue that is unused, with its messages. Receiving messages is no
 * use, and AMQP cannot see policies. So this uses each parking and waiting queue every 50 s. A quorum queue counts only a
 * read as a use.
 */
export class KeepAlive {
  readonly #parts: KeepAliveParts;
  /** By `performance.now()`. */
  readonly #skipped = new Map<string, { readonly until: number; readonly rounds: number }>();
  /** Parking queues that are not read again until they have been empty. */
  readonly #leftAlone = new Set<string>();
  readonly #turns = new Semaphore(READS.atOnce);
  /** A queue with a message in hand does not expire, so the next round skips it. */
  readonly #touching = new Map<string, Promise<unknown>>();
  readonly #unlocking = new Map<string, Promise<unknown>>();

  constructor(parts: KeepAliveParts) {
    this.#parts = parts;
  }

  async run(signal: AbortSignal): Promise<void> {
    const { topology } = this.#parts;
    // All processes take their turn together, so that one gets a queue's lock and the others skip it. Those that may
    // not declare a lock spread out instead.
    const offset = topology.mode === 'check' ? Math.random() * INTERVAL : 0;
    for (let pause = FIRST_ROUND; await sleep(pause, signal); pause = INTERVAL - ((Date.now() + offset) % INTERVAL)) {
      await until(() => !!topology.link, [topology.changes], { signal });
      const { link } = topology;
      if (!link || signal.aborted) continue;
      // Each queue once.
      const touched = new Map<string, Promise<boolean>>();
      const touch = (queue: string) =>
        touched.get(queue) ?? touched.set(queue, this.#touchInTurn(link, queue, signal)).get(queue)!;
      await Promise.all([...this.#ownQueues().map(touch), touchDelays(touch)]);
    }
  }

  /** Resolves once no message is in hand. */
  async finish(): Promise<void> {
    await Promise.all(this.#touching.values());
    await Promise.all(this.#unlocking.values());
  }

  #ownQueues(): string[] {
    const { topology, plans } = this.#parts;
    const { queues } = topology.registry;
    const isKept = (name: string) => {
      const table = queues.get(name)?.arguments;
      // One that the user defines may be meant to expire.
      return table && !('x-expires' in table) && !('x-message-ttl' in table);
    };
    return [
      ...plans().flatMap(({ name, parkingName, brokerWaits }) => [
        ...(isKept(parkingName) ? [parkingName] : []),
        ...(queues.get(ignoredQueueOf(name))?.isHelper ? [ignoredQueueOf(name)] : []),
        // Another process may have declared these, or this one before its restart.
        ...brokerWaits.map((wait) => RetryNames.waiting(name, wait)),
      ]),
      ...[...queues.values()].filter(({ name, definition }) => !definition && waitOf(name)).map(({ name }) => name),
    ];
  }

  /** Resolves with false if the queue is known to be missing, or none of this user's business. */
  async #touchInTurn(link: Link, queue: string, signal: AbortSignal): Promise<boolean> {
    await this.#turns.acquire();
    try {
      if (signal.aborted || this.#touching.has(queue) || this.#unlocking.has(queue)) return true;
      const touching = this.#touch(link, queue, signal).finally(() => this.#touching.delete(queue));
      this.#touching.set(queue, touching);
      return !(await settled(touching, { timeout: READS.turn, signal })) || (await touching);
    } finally {
      this.#turns.release();
    }
  }

  async #touch(link: Link, queue: string, signal: AbortSignal): Promise<boolean> {
    const { topology, logger } = this.#parts;
    const { until: skippedUntil = 0, rounds = 0 } = this.#skipped.get(queue) ?? {};
    const wasMissing = rounds > 0;
    if (performance.now() < skippedUntil && !(wasMissing && topology.registry.queues.has(queue))) return !wasMissing;
    this.#skipped.delete(queue);
    try {
      const { messageCount, consumerCount } = await link.borrow((channel) => channel.checkQueue(queue));
      if (consumerCount > 0 || signal.aborted) return true;
      if (messageCount === 0) {
        this.#leftAlone.delete(queue);
        await touchEmptyQueue(link, queue);
      } else if (!this.#leftAlone.has(queue)) await this.#readLocked(link, queue, signal);
    } catch (error) {
      if (isMissing(error) || isRefusal(error, 'accessRefused')) {
        // The broker logs an error for each refusal, so these tries grow further apart.
        const next = Math.min(2 * rounds + 1, MOST_ROUNDS_SKIPPED);
        this.#skipped.set(queue, { until: performance.now() + rounds * INTERVAL, rounds: next });
        return false;
      }
      if (link.isOpen && !signal.aborted)
        logger.debug(`The queue ${quote(queue)} could not be kept in use. ${messageOf(error)}`, {
          event: 'topology.keep-alive-failed',
          queue,
          error,
        });
    }
    return true;
  }

  /**
   * Processes that read at once put their messages back in any order. Only the first message of a queue can expire, so
   * one that is due would then wait behind a later one.
   */
  async #readLocked(link: Link, queue: string, signal: AbortSignal): Promise<void> {
    const lock = this.#parts.topology.mode === 'check' ? undefined : await lockForSweep(link, queue);
    // Whoever has the lock is reading the queue.
    if (lock === 'busy') return;
    const reading = this.#read(link, queue);
    if (lock) {
      const held = Promise.all([sleep(LOCK_TIME.least, signal), settled(reading, { timeout: LOCK_TIME.most })]);
      const unlocking = held.then(() => lock.release()).finally(() => this.#unlocking.delete(queue));
      this.#unlocking.set(queue, unlocking);
    }
    await reading;
  }

  async #read(link: Link, queue: string): Promise<void> {
    const wait = waitOf(queue);
    if (wait === undefined) {
      if (!(await touchKeepingQueue(link, queue, this.#parts))) this.#leftAlone.add(queue);
    } else if (!(await touchWaitingQueue(link, queue, this.#parts)))
      this.#skipped.set(queue, { until: performance.now() + wait, rounds: 0 });
  }
}

function touchEmptyQueue(link: Link, queue: string): Promise<void> {
  return link.borrow(async (channel) => {
    if (await channel.get(queue)) await channel.close();
  });
}

/** Whoever has declared them. Levels are declared from the lowest up, so the first that is missing is the end. */
async function touchDelays(touch: (queue: string) => Promise<boolean>): Promise<void> {
  if (!(await touch(DelayNames.unroutable))) return;
  await Promise.all([DelayNames.unmatched, DelayNames.sink].map(touch));
  for (const lane of ['normal', 'high'] as const) {
    let level = 0;
    while (level < MAX_LEVELS && (await touch(DelayNames.waiting(level, lane)))) level++;
  }
}

/** How long messages wait in a retry queue or a delay level. */
function waitOf(queue: string): number | undefined {
  const millis = /(?:^leveret\.delay|\.retry)\.(\d+)(?:\.high)?$/.exec(queue)?.[1];
  return millis === undefined ? undefined : Number(millis);
}

import {
  type BrokerSession,
  HelperQueues,
  matchesKey,
  messageOf,
  ParkedMessage,
  quote,
  sleep,
  type SweepPlan,
  type Verdict,
  ApplicationModel,
  type Bodies,
} from '#internal';
import type { Broker } from '../broker.js';
import type { Management } from '../management.js';
import { count } from '../plural.js';
import type { SetUp } from '../set-up.js';
import { readerAdvice } from '../streams/reader-advice.js';
import { ReadLimit } from './read-limit.js';
import { fieldWith } from './search.js';

const LOCK_PATIENCE = 30_000;

/** A parked message, with its error decrypted where that is possible. */
export type Parked = ParkedMessage & {
  readonly failure: Awaited<ReturnType<ParkedMessage['failureWith']>>;
  /** The field that holds the selection's `search`. */
  readonly matchedIn: string | undefined;
};

/** Which parked messages are meant. */
export interface Selection {
  /** The listener's queue, `<stream>.<reader>`, or the queue of the delayed messages that matched no binding. */
  readonly queue: string;
  /** A dead-letter queue of the user's own. Default: the parking queue. */
  readonly from?: string;
  /** Whether those count that do not say where they failed. */
  readonly unmarked?: boolean;
  readonly error?: string;
  readonly id?: string;
  readonly key?: string;
  /** Text in the body, the error, an id, the route or a header of the user's. */
  readonly search?: string | undefined;
  /** Asked last, and once, for each message that passes the rest. */
  readonly pick?: (message: Parked) => boolean;
  /** Whether to go on where limits are unknown, or a delivery limit is near. */
  readonly force?: boolean;
}

export interface SweepOptions extends Partial<Pick<SweepPlan, 'maxBatch' | 'skipsUnroutable' | 'store'>> {
  /** Ends it early, with the rest still parked. */
  readonly signal: AbortSignal;
  /** How many messages to match at most. */
  readonly limit?: number;
  /** How many to look at at most. */
  readonly scan?: number;
  /** Ends the reading early, once it holds. */
  readonly hasEnough?: () => boolean;
  /** Whether it means to remove each message that matches. */
  readonly removes?: boolean;
  readonly onProgress?: (read: number, total: number, removed: number) => void;
  /** Called with each of the queue's own messages, whether or not it passes the filters. */
  readonly onRead?: (message: Parked) => void;
}

export type SweepResult = Awaited<ReturnType<DeadLetters['sweep']>>;

interface Surroundings {
  readonly broker: Broker;
  readonly setUp: SetUp | undefined;
  /** Told of what the operator should know, and which is no failure. */
  readonly notify: (text: string) => void;
}

/** The queue in which the messages of this one are parked. */
export function parkedIn(queue: string): string {
  return queue === HelperQueues.unmatched ? queue : HelperQueues.parking(queue);
}

/**
 * The failed messages of one queue, in a dead-letter queue that may hold those of others too. No other command, console
 * or application reads that queue until this is disposed of.
 */
export class DeadLetters {
  private constructor(
    readonly selection: Selection,
    readonly from: string,
    /** How many were in it at the start. */
    readonly total: number,
    readonly session: BrokerSession,
    readonly management: Management | undefined,
    readonly surroundings: Surroundings,
    private readonly isQuorum: boolean,
    private readonly lock: { release(): Promise<void> },
  ) {}

  static async open(selection: Selection, surroundings: Surroundings): Promise<DeadLetters> {
    const { queue, from = parkedIn(queue), force } = selection;
    const { broker, setUp, notify } = surroundings;
    const session = await broker.connect();
    const management = await broker.management([queue]).catch((error: unknown) => {
      if (!force) throw new Error(`${messageOf(error)} To replay or purge without it, pass --force.`, { cause: error });
      notify(messageOf(error));
      return undefined;
    });
    for (const note of broker.notes) notify(note);
    if (!(await session.exists('queue', from))) {
      if (!selection.from && (await session.isStream(queue))) {
        const advice = await readerAdvice(queue, setUp, management);
        throw new Error(
          `${quote(queue)} is a stream, and each of its named readers has its own parking queue. ${advice}`,
        );
      }
      const advice = selection.from
        ? ''
        : ' Use the name of the listener\'s queue. To read your own dead-letter queue, pass --from to "leveret dlq".';
      throw new Error(`The queue ${quote(from)} does not exist.${advice}`);
    }
    const type = management ? (await management.queue(from)).type : await session.typeOf(from);
    if (type === 'stream') {
      throw new Error(
        `${quote(from)} is a stream, so no message can be taken out of it. A dead-letter queue must be a classic or a quorum queue.`,
      );
    }
    const lock = await awaitLock(session, from);
    const counts = await session.queueInfo(from);
    if (!counts) throw new Error(`The queue ${quote(from)} was deleted.`);
    if (counts.consumers > 0)
      notify(
        `${quote(from)} has ${count(counts.consumers, 'consumer')}. Messages that a consumer holds unacked are skipped.`,
      );
    return new DeadLetters(selection, from, counts.ready, session, management, surroundings, type !== 'classic', lock);
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.lock.release();
  }

  /** It has the application's keys and store, if there is an application. */
  get bodies(): Bodies {
    const { setUp, broker } = this.surroundings;
    return ApplicationModel.bodiesOf(setUp?.checked ?? broker.checked);
  }

  /** Calls `judge` with each of the queue's own messages that passes the filters. What stays keeps its order. */
  async sweep(judge: (message: Parked) => Verdict | Promise<Verdict>, options: SweepOptions) {
    const { limit = Infinity, scan = Infinity, hasEnough, signal, onProgress } = options;
    const { selection, from, session, bodies } = this;
    const { queue, search } = selection;
    const readLimit = await this.#readLimit(options);
    const tally = { matched: 0, ofOtherQueues: 0, unmarked: 0 };
    const total = Math.min(this.total, scan);
    let [judged, passedOver] = [0, 0];
    /** Of the messages that stay. */
    let highestCount = -1;
    let isAmongReturned = false;
    const isAtLimit = () => !!readLimit && !selection.force && highestCount >= readLimit.stopsAt;
    const read = new Map<object, Parked>();
    const verdictOn = (message: Parked) => {
      if (++judged > scan) return 'keep';
      const origin = message.queue ?? (selection.unmarked || from === parkedIn(queue) ? queue : undefined);
      const isOwn = origin === queue || queue === HelperQueues.unmatched;
      if (!isOwn) tally[origin === undefined ? 'unmarked' : 'ofOtherQueues']++;
      if (isOwn) options.onRead?.(message);
      if (isOwn && tally.matched < limit && passes(message, selection)) {
        tally.matched++;
        return judge(message);
      }
      passedOver++;
      return 'keep';
    };
    const swept = await session.sweep({
      queue: from,
      total: this.total,
      maxBatch: options.maxBatch,
      removes: options.removes,
      skipsUnroutable: options.skipsUnroutable,
      signal,
      store: options.store ?? ((copy) => this.surroundings.broker.publish(copy)),
      onProgress: (read, removed) => onProgress?.(Math.min(read, total), total, removed),
      wanted: () => {
        if (isAtLimit()) return 0;
        // A quorum queue puts what is requeued behind what was requeued before. So all of those are read, to stay in order.
        if (isAmongReturned && highestCount >= 0) return Infinity;
        // The more that are passed over, the further it reads ahead.
        return tally.matched < limit && !hasEnough?.()
          ? Math.min(scan - judged, limit - tally.matched + passedOver)
          : 0;
      },
      prepare: (batch) =>
        Promise.all(
          batch.map(async (wire) => {
            const message = new ParkedMessage(wire);
            const failure = await message.failureWith(bodies);
            const matchedIn = search ? await fieldWith(search, message, failure, bodies) : undefined;
            read.set(wire, Object.assign(message, { failure, matchedIn }));
          }),
        ),
      judge: (wire) => {
        const message = read.get(wire)!;
        read.delete(wire);
        isAmongReturned = this.isQuorum && wire.fields.redelivered;
        const verdict = verdictOn(message);
        if (!options.removes || verdict === 'keep') highestCount = Math.max(highestCount, message.deliveryCount);
        return verdict;
      },
      beforeRequeue:
        readLimit &&
        ((wire) => {
          const message = new ParkedMessage(wire);
          highestCount = Math.max(highestCount, message.deliveryCount);
          // Other tools or failed replays have used up its deliveries, so the requeue would drop it.
          return message.deliveryCount === readLimit.dropsAt ? message.renewIn(from) : undefined;
        }),
    });
    if (readLimit && highestCount + 1 >= readLimit.stopsAt) await readLimit.mark();
    else if (swept.removed === this.total) await readLimit?.unmark();
    return {
      report: {
        queue,
        from,
        inQueue: this.total,
        read: Math.min(swept.read, scan),
        ...tally,
        unconfirmed: swept.failed,
      },
      removed: swept.removed,
      /** Why it ended early, or left a message. */
      problem: swept.problem ?? (isAtLimit() ? readLimit!.refusal : undefined),
      isInterrupted: signal.aborted,
      remarks: [
        tally.ofOtherQueues > 0 && `Skipped ${count(tally.ofOtherQueues, 'message')} that failed in other queues.`,
        tally.unmarked > 0 &&
          `Skipped ${count(tally.unmarked, 'message')} with no original queue recorded. Pass --unmarked to include such messages.`,
        swept.failed > 0 && `Still parked, since no copy was confirmed: ${count(swept.failed, 'message')}.`,
        swept.replaced > 0 &&
          `Copied to the back, since the delivery limit would have dropped it: ${count(swept.replaced, 'message')}.`,
      ].filter((each) => each !== false),
    };
  }

  /** Rejects if an earlier read has come near the limit, and this one may requeue a message. */
  async #readLimit({ removes }: SweepOptions): Promise<ReadLimit | undefined> {
    if (!this.isQuorum) return undefined;
    const { queue, from, error, id, key, search, pick, force } = this.selection;
    const isParking = from === undefined || from === HelperQueues.ignored(queue);
    const { session, management } = this;
    const readLimit = await ReadLimit.of(this.from, isParking, { session, management, setUp: this.surroundings.setUp });
    const removesAll = removes && isParking && (error ?? id ?? key ?? search ?? pick) === undefined;
    if (this.total > 0 && !force && !removesAll && (await readLimit?.isMarked())) throw new Error(readLimit!.refusal);
    return readLimit;
  }
}

async function awaitLock(session: BrokerSession, queue: string) {
  for (const deadline = performance.now() + LOCK_PATIENCE; performance.now() < deadline; await sleep(100)) {
    const lock = await session.lockForSweep(queue);
    if (lock !== 'busy') return lock;
  }
  throw new Error(`Another command or console is still reading ${quote(queue)}. Try again.`);
}

function passes(message: Parked, { error, id, key, search, pick }: Selection): boolean {
  return (
    (error === undefined || message.failure.error.toLowerCase().includes(error.toLowerCase())) &&
    (id === undefined || message.wire.properties.messageId === id) &&
    (key === undefined || matchesKey(key, message.routingKey)) &&
    (!search || message.matchedIn !== undefined) &&
    (pick?.(message) ?? true)
  );
}

import { type BrokerSession, HelperQueues, matchesKey, type ParkedMessage, quote } from '#internal';
import type { Broker } from '../broker.js';
import { count } from '../plural.js';
import type { SetUp } from '../set-up.js';
import { readerAdvice } from '../streams/reader-advice.js';
import { notADeadLetterQueue, renewalCount } from './delivery-limit.js';
import { factsOf, type QueueFacts } from './queue-facts.js';
import { Sweep, type Verdict } from './sweep.js';

/** Which parked messages are meant. */
export interface Selection {
  /** The listener's queue, or `<stream>.<reader>`. */
  readonly queue: string;
  /** A dead-letter queue of the user's own. Default: the parking queue. */
  readonly from?: string;
  /** Whether those count that do not say where they failed. */
  readonly unmarked?: boolean;
  readonly error?: string;
  readonly id?: string;
  readonly key?: string;
  /** Asked last, and once, for each message that passes the rest. */
  readonly pick?: (message: ParkedMessage) => boolean;
}

export interface SweepOptions {
  /** Ends it early, with the rest still parked. */
  readonly signal: AbortSignal;
  /** How many messages to match at most. */
  readonly limit?: number;
  /** How many to read at most. */
  readonly scan?: number;
  readonly maxBatch?: number;
  /** Ends the reading early, once it holds. */
  readonly hasEnough?: () => boolean;
  /** Whether what stays must keep its order, even if that means renewing all of it. */
  readonly keepsOrder?: boolean;
  readonly onProgress?: (read: number, total: number) => void;
}

export type SweepResult = Awaited<ReturnType<DeadLetters['sweep']>>;

interface Surroundings {
  readonly broker: Broker;
  readonly setUp: SetUp | undefined;
  /** Told of what the operator should know, and which is no failure. */
  readonly notify: (text: string) => void;
}

/** The failed messages of one queue, in a dead-letter queue that may hold those of others too. */
export class DeadLetters {
  /** How many its sweeps have copied to the back. */
  renewed = 0;

  private constructor(
    readonly selection: Selection,
    readonly from: string,
    /** How many were in it at the start. */
    readonly total: number,
    readonly session: BrokerSession,
    readonly surroundings: Surroundings,
  ) {}

  static async open(selection: Selection, surroundings: Surroundings): Promise<DeadLetters> {
    const { queue, from = HelperQueues.parking(queue) } = selection;
    const { broker, setUp } = surroundings;
    const session = await broker.connect();
    const counts = await session.queueInfo(from);
    if (!counts && !selection.from && (await session.isStream(queue))) {
      const advice = await readerAdvice(queue, setUp, broker.management);
      throw new Error(
        `${quote(queue)} is a stream, and each of its named readers has its own parking queue. ${advice}`,
      );
    }
    if (!counts) {
      const advice = selection.from
        ? ''
        : ' Use the name of the listener\'s queue. To read your own dead-letter queue, pass --from to "leveret dlq".';
      throw new Error(`The queue ${quote(from)} does not exist.${advice}`);
    }
    if (selection.from && (await session.isStream(from))) throw new Error(notADeadLetterQueue(from));
    if (counts.consumers > 0)
      surroundings.notify(
        `${quote(from)} has ${count(counts.consumers, 'consumer')}. Messages that a consumer holds unacked are skipped.`,
      );
    return new DeadLetters(selection, from, counts.ready, session, surroundings);
  }

  factsOf(queue: string): Promise<QueueFacts> {
    const { setUp, broker, notify } = this.surroundings;
    return factsOf(queue, setUp, broker.management, notify);
  }

  /** Calls `judge` with each of the queue's own messages that passes the filters. */
  async sweep(judge: (message: ParkedMessage) => Verdict | Promise<Verdict>, options: SweepOptions) {
    const { limit = Infinity, scan = Infinity, maxBatch, hasEnough, keepsOrder, signal, onProgress } = options;
    const { selection, from } = this;
    const { queue } = selection;
    const { broker, notify } = this.surroundings;
    const tally = { matched: 0, ofOtherQueues: 0, unmarked: 0 };
    const renewal = renewalCount(from, selection.from !== undefined, await this.factsOf(from), notify);
    let [passedOver, judged] = [0, 0];
    const { problem, ...swept } = await Sweep.run(broker, this.session, {
      queue: from,
      total: Math.min(this.total, scan),
      renewalCount: renewal,
      maxBatch,
      inOrderOf: keepsOrder ? this.total : undefined,
      signal,
      onProgress,
      // The more that are passed over, the further it reads ahead.
      wanted: () => (tally.matched < limit && !hasEnough?.() ? limit - tally.matched + passedOver : 0),
      judge: (message) => {
        if (++judged > scan) return 'keep';
        const origin =
          message.queue ?? (selection.unmarked || from === HelperQueues.parking(queue) ? queue : undefined);
        if (origin !== queue) tally[origin === undefined ? 'unmarked' : 'ofOtherQueues']++;
        if (origin === queue && tally.matched < limit && passes(message, selection)) {
          tally.matched++;
          return judge(message);
        }
        passedOver++;
        return 'keep';
      },
    });
    this.renewed += swept.renewed;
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
      problem,
      isInterrupted: signal.aborted,
      remarks: [
        ...(tally.ofOtherQueues > 0
          ? [`Skipped ${count(tally.ofOtherQueues, 'message')} that failed in other queues.`]
          : []),
        ...(tally.unmarked > 0
          ? [
              `Skipped ${count(tally.unmarked, 'message')} with no original queue recorded. Pass --unmarked to include such messages.`,
            ]
          : []),
        ...(swept.failed > 0 ? [`Still parked, since no copy was confirmed: ${count(swept.failed, 'message')}.`] : []),
      ],
    };
  }
}

function passes(message: ParkedMessage, { error, id, key, pick }: Selection): boolean {
  return (
    (error === undefined || message.error.toLowerCase().includes(error.toLowerCase())) &&
    (id === undefined || message.wire.properties.messageId === id) &&
    (key === undefined || matchesKey(key, message.routingKey)) &&
    (pick?.(message) ?? true)
  );
}

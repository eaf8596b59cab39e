import { HelperQueues, isRefusal, type Outgoing, type ParkedMessage, quote, sleep } from '#internal';
import { readerAdvice } from '../streams/reader-advice.js';
import type { DeadLetters, SweepOptions, SweepResult } from './dead-letters.js';
import { droppingLimits, dropsOver, overflowRisk } from './length-limit.js';
import type { QueueFacts } from './queue-facts.js';

interface ReplayOptions extends SweepOptions {
  readonly dryRun: boolean;
  /** Another queue than the one where they failed. */
  readonly to?: string;
  /** How many a second at most. */
  readonly rate?: number;
  /** Whether `limit` is only the number of those picked, and does not say that they fit. */
  readonly isSelection?: boolean;
  /** Changes a copy before it is sent. */
  readonly edit?: (copy: Outgoing, original: ParkedMessage) => Outgoing;
}

/** Sends parked messages back to one queue alone, with fresh attempts. A dry run only counts them. */
export async function replayParked(letters: DeadLetters, options: ReplayOptions): Promise<SweepResult> {
  const {
    dryRun,
    limit,
    isSelection,
    rate,
    edit = (copy) => copy,
    signal,
    to: queue = letters.selection.queue,
  } = options;
  const { session } = letters;
  const { setUp, notify } = letters.surroundings;
  const counts = await session.queueInfo(queue).catch((error: unknown) => {
    // Some versions allow this check only with permissions on the queue, which a replay does not need.
    if (!isRefusal(error, 'accessRefused')) throw error;
    return { ready: 0 };
  });
  if (!counts)
    throw new Error(
      `The queue ${quote(queue)} does not exist, so no message can be replayed to it. Start its application first.`,
    );
  const facts = await letters.factsOf(queue);
  await refuseStreams(letters, queue, facts);
  const risk = overflowRisk(queue, facts, { ready: counts.ready, parked: letters.total, limit, isSelection });
  if (risk && !dryRun) throw new Error(`Nothing was replayed. ${risk}`);
  if (risk) notify(`A replay would be refused. ${risk}`);
  if (!dryRun && letters.total > 0) await session.declareReturnRoute(queue, setUp?.checked.options.declare ?? true);
  const { bytes } = droppingLimits(facts);
  let freeBytes = isSelection ? bytes : Infinity;
  const copyOf = (message: ParkedMessage) => {
    const copy = edit(message.replayTo(queue), message);
    if ((freeBytes -= copy.body.length) < 0) throw new Error(dropsOver(queue, bytes, 'byte'));
    return copy;
  };
  if (dryRun || rate === undefined) return letters.sweep((message) => (dryRun ? 'keep' : copyOf(message)), options);
  const waitForTurn = pacer(rate, signal);
  // A batch is acked as a whole, so it holds no more than a second's worth.
  const paced = { ...options, maxBatch: Math.min(1000, Math.ceil(rate)) };
  return letters.sweep(async (message) => ((await waitForTurn()) ? copyOf(message) : 'keep'), paced);
}

async function refuseStreams({ session, surroundings }: DeadLetters, queue: string, facts: QueueFacts): Promise<void> {
  const { setUp, broker } = surroundings;
  if (facts.type === 'stream' || (!facts.isComplete && (await session.isStream(queue)))) {
    throw new Error(
      `Nothing was replayed. ${quote(queue)} is a stream, so the copies would stay in it and reach all of its readers. ` +
        (await readerAdvice(queue, setUp, broker.management)),
    );
  }
  const reader = /^(.+\..+)\.lock$/s.exec(queue)?.[1];
  const positions = reader && HelperQueues.reader.position(reader);
  if (positions && Buffer.byteLength(positions) <= 255 && (await session.isStream(positions))) {
    throw new Error(
      `Nothing was replayed. ${quote(queue)} is the lock of a stream's reader, which discards what it gets. Use ${quote(reader)} instead.`,
    );
  }
}

/** Each call resolves after the one before, and with false once the signal has aborted. Idle time is not saved up. */
function pacer(rate: number, signal: AbortSignal): () => Promise<boolean> {
  let due = 0;
  let last = Promise.resolve(true);
  return () => {
    const turn = Math.max(due, performance.now());
    due = turn + 1000 / rate;
    return (last = last.then(() =>
      turn > performance.now() ? sleep(turn - performance.now(), signal) : !signal.aborted,
    ));
  };
}

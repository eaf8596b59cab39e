import { isRefusal, type Outgoing, type ParkedMessage, quote, sleep } from '#internal';
import type { DeadLetters, SweepOptions, SweepResult } from './dead-letters.js';
import { overflowRisk } from './length-limit.js';

interface ReplayOptions extends SweepOptions {
  readonly dryRun: boolean;
  /** Another queue than the one where they failed. */
  readonly to?: string;
  /** How many a second at most. */
  readonly rate?: number;
  /** Changes a copy before it is sent. */
  readonly edit?: (copy: Outgoing, original: ParkedMessage) => Outgoing;
}

/** Sends parked messages back to one queue alone, with fresh attempts. A dry run only counts them. */
export async function replayParked(letters: DeadLetters, options: ReplayOptions): Promise<SweepResult> {
  const { dryRun, limit, rate, edit = (copy) => copy, signal, to: queue = letters.selection.queue } = options;
  const { session } = letters;
  const { setUp, notify } = letters.surroundings;
  const counts = await session.queueInfo(queue).catch((error: unknown) => {
    // Some versions let only those look who have permissions on the queue, which a replay does not need.
    if (!isRefusal(error, 'accessRefused')) throw error;
    return { ready: 0 };
  });
  if (!counts)
    throw new Error(
      `The queue ${quote(queue)} does not exist, so nothing can go back to it. Start its application first.`,
    );
  const risk = overflowRisk(queue, await letters.factsOf(queue), { ready: counts.ready, parked: letters.total, limit });
  if (risk && !dryRun) throw new Error(`Nothing was replayed. ${risk}`);
  if (risk) notify(`A replay would be refused. ${risk}`);
  if (!dryRun && letters.total > 0) await session.declareReturnRoute(queue, setUp?.checked.options.declare ?? true);
  const copyOf = (message: ParkedMessage) => edit(message.replayTo(queue), message);
  if (dryRun || rate === undefined) return letters.sweep((message) => (dryRun ? 'keep' : copyOf(message)), options);
  const waitForTurn = pacer(rate, signal);
  // A batch is acked as a whole, so it holds no more than a second's worth.
  const paced = { ...options, maxBatch: Math.min(1000, Math.ceil(rate)) };
  return letters.sweep(async (message) => ((await waitForTurn()) ? copyOf(message) : 'keep'), paced);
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

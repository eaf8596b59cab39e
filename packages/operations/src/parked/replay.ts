import { HelperQueues, type Outgoing, type ParkedMessage, quote, sleep } from '#internal';
import type { DeadLetters, SweepOptions, SweepResult } from './dead-letters.js';
import type { Load } from './replay-risk.js';
import { countsOf, toExchanges, toQueue } from './replay-routes.js';

interface ReplayOptions extends SweepOptions, Pick<Load, 'isSelection'> {
  readonly dryRun: boolean;
  /** Another queue than the one where they failed. */
  readonly to?: string;
  /** How many a second at most. */
  readonly rate?: number;
  /** Changes a copy before it is sent. */
  readonly edit?: (copy: Outgoing, original: ParkedMessage) => Outgoing | Promise<Outgoing>;
}

/** Nothing was replayed, and forcing it would help. */
export class UnknownLimitsError extends Error {}

/**
 * Sends parked messages back to one queue alone, with fresh attempts. Delayed messages that matched no binding go to
 * their exchange again. A dry run only counts them.
 */
export async function replayParked(letters: DeadLetters, options: ReplayOptions): Promise<SweepResult> {
  const { session, management, selection } = letters;
  const { dryRun, limit = Infinity, rate, edit, signal, to = selection.queue } = options;
  const { broker, setUp, notify } = letters.surroundings;
  const load = { messages: Math.min(letters.total, limit), isSelection: options.isSelection };
  const isResent = to === HelperQueues.unmatched;
  const route = isResent ? await toExchanges(letters) : await toQueue(letters, to, load);
  const isBlind = !management && !selection.force && load.messages > 0;
  // One message in an empty queue pushes out no other, and it can be seen to arrive.
  const isWatched = isBlind && letters.total === 1 && !isResent && (await countsOf(letters, to))?.ready === 0;
  const unknown =
    `The limits of ${isResent ? 'the queues' : quote(to)} are not known, and a full queue confirms a message and drops ` +
    'another. Pass --management-url so that they are checked, or --force to replay anyway.';
  const risk = route.risk ?? (isBlind && !isWatched ? unknown : undefined);
  if (risk && !dryRun) throw new (route.risk ? Error : UnknownLimitsError)(`Nothing was replayed. ${risk}`);
  if (risk) notify(`A replay would be refused. ${risk}`);
  if (dryRun) return letters.sweep(() => 'keep', options);
  if (!isResent && letters.total > 0) await session.declareReturnRoute(to, setUp?.checked.options.declare ?? true);
  const admit = (copy: Outgoing) => (route.admit(copy), copy);
  const copyOf = (message: ParkedMessage) => {
    const copy = edit ? edit(route.copyOf(message), message) : route.copyOf(message);
    return copy instanceof Promise ? copy.then(admit) : admit(copy);
  };
  const store = async (copy: Outgoing) => {
    await broker.publish(copy);
    const counts = isWatched && (await session.queueInfo(to));
    if (isWatched && !(counts && counts.ready + counts.consumers > 0))
      throw new Error(`${quote(to)} confirmed the message, and does not hold it. Pass --management-url to see why.`);
  };
  const plan = { ...options, removes: true, skipsUnroutable: isResent, store };
  if (rate === undefined) return letters.sweep(copyOf, plan);
  const waitForTurn = pacer(rate, signal);
  // A batch is acked as a whole, so it holds no more than a second's worth.
  const paced = { ...plan, maxBatch: Math.min(options.maxBatch ?? 1000, Math.ceil(rate)) };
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

import { isEncodingError, clip, type Log, messageOf, quote, type RetryPolicy, senders } from '#internal';
import { PublishError, type RabbitTemplate, TopologyError } from 'leveret';
import { fromText, fromTextOrAsItIs, readRow, toText } from '../encoding.js';
import type { Marks, RunResult, Setback } from '../sql/claims.js';
import type { Row } from '../sql/row.js';

export interface Batch {
  /** The rows of a run are sent one after another. */
  readonly runs: readonly (readonly Row[])[];
  readonly claim: string;
  /** By `performance.now()`. */
  readonly deadline: number;
  readonly lease: number;
}

export interface Outcome {
  readonly marks: Marks;
  /** Why nothing got through, if that was no fault of the messages. */
  readonly outage?: string;
}

type Sender = NonNullable<ReturnType<typeof senders.get>>;

/** `stopping` ends each run after its current send. `givingUp` aborts that send. */
export type StopSignals = Readonly<Record<'stopping' | 'givingUp', AbortSignal>>;

/** How long a run goes on. The marks of its batch wait for it, and a crash repeats it. */
const RUN_TIME = 50;
const MAX_ERROR_BYTES = 2000;
const WAIT_AFTER_OUTAGE = 1000;

/** Sends claimed rows, and decides what becomes of each. */
export class BatchSender {
  /** How many rows of one key fit into a run at the pace of the last batch. More would be read in vain. */
  runLength = Infinity;
  readonly #signals: StopSignals;
  readonly #runTime: number;
  readonly #sender: Sender;
  /** An ordinary send, without the check of its options. */
  readonly #strategy: Sender['confirmed'];
  readonly #retry: RetryPolicy;
  readonly #log: Log;

  constructor(template: RabbitTemplate, retry: RetryPolicy, log: Log, signals: StopSignals, runTime = RUN_TIME) {
    this.#runTime = runTime;
    this.#signals = signals;
    this.#sender = senders.get(template)!;
    this.#strategy = { ...this.#sender.confirmed, schema: undefined };
    this.#retry = retry;
    this.#log = log;
  }

  async send(batch: Batch): Promise<Outcome> {
    const began = performance.now();
    const endOfRuns = Math.min(began + this.#runTime, batch.deadline);
    const results = await Promise.all(batch.runs.map((run) => this.#sendRun(run, batch, endOfRuns)));
    const longest = Math.max(...results.map(({ sent }) => sent.length));
    if (longest > 0) this.runLength = Math.ceil((longest * this.#runTime) / (performance.now() - began));
    const isOutage = longest === 0 && results.every(({ unsent }) => !unsent!.setback.usesAttempt);
    return {
      marks: { claim: batch.claim, results },
      outage: isOutage ? fromText(results[0]!.unsent!.setback.error) : undefined,
    };
  }

  async #sendRun(run: readonly Row[], { deadline, lease }: Batch, end: number): Promise<RunResult> {
    const { stopping, givingUp: signal } = this.#signals;
    const [head, key] = [run[0]!.integer('id'), run[0]!.textOrNull('ordering')];
    const sent: number[] = [];
    for (const row of run) {
      const now = performance.now();
      if (sent.length > 0 && (now >= end || stopping.aborted)) break;
      const id = row.integer('id');
      let [delay, headers] = [0, {}];
      try {
        const { exchange, routingKey, message, mandatory, delay: wholeDelay = 0 } = readRow(row);
        delay = Math.max(0, wholeDelay - Math.max(0, row.integer('age')));
        const options = { mandatory, timeout: Math.max(1, deadline - now), signal, delay };
        ({ headers } = this.#sender.composer.markFinished(message).properties);
        await this.#sender.inContextOf(headers, () =>
          this.#sender.send(this.#strategy, exchange, routingKey, message, options),
        );
        sent.push(id);
      } catch (error) {
        const text = clip(messageOf(error), MAX_ERROR_BYTES);
        const setback = isFaultOfMessage(error, delay > 0)
          ? this.#sender.inContextOf(headers, () => this.#useAttempt(row, text, error))
          : { wait: signal.aborted ? 0 : waitAfter(error, lease), usesAttempt: false };
        return { head, key, sent, unsent: { id, setback: { ...setback, error: toText(text) } } };
      }
    }
    return { head, key, sent };
  }

  #useAttempt(row: Row, error: string, cause: unknown): Omit<Setback, 'error'> {
    const attempt = row.integer('attempts') + 1;
    const wait = this.#retry.waitAfter(attempt, Math.random());
    const facts = { messageId: fromTextOrAsItIs(row.text('message')), attempt, error: cause };
    const what = `Outbox message ${quote(facts.messageId)}`;
    if (wait === undefined) {
      const held = row.isNull('ordering')
        ? ''
        : `, and blocks the ordering key ${quote(fromTextOrAsItIs(row.text('ordering')))}`;
      const text = `${what} is marked as failed after attempt ${attempt}${held}. See outbox.failed(). ${error}`;
      this.#log.error(text, { event: 'outbox.set-aside', ...facts });
    } else {
      const text = `${what} failed attempt ${attempt}, and will be retried. ${error}`;
      this.#log.warn(text, { event: 'outbox.retried', ...facts });
    }
    return { wait, usesAttempt: true };
  }
}

/** A send that gets no answer holds back the marks of its whole batch, so it must not be in every batch. */
function waitAfter(error: unknown, lease: number): number {
  return error instanceof PublishError && error.outcome === 'unknown' ? lease : WAIT_AFTER_OUTAGE;
}

function isFaultOfMessage(error: unknown, isDelayed: boolean): boolean {
  if (!(error instanceof PublishError) || error.outcome === 'refused') return true;
  // It cannot be sent as it is, or its delay cannot be declared. Any other TopologyError is that of a failed start.
  const { cause } = error;
  const isLasting = isEncodingError(cause) || (isDelayed && cause instanceof TopologyError);
  return error.outcome === 'not-sent' && isLasting;
}

import { isEncodingError, clip, type Log, messageOf, quote, type RetryPolicy, senders } from '#internal';
import { PublishError, type RabbitTemplate, TopologyError } from 'leveret';
import { fromTextOrAsItIs, readRow, toText } from '../encoding.js';
import type { Row } from '../sql/row.js';
import type { Marks, Setback } from '../sql/statements.js';

export interface Batch {
  readonly rows: readonly Row[];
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

const MAX_ERROR_BYTES = 2000;
const WAIT_AFTER_OUTAGE = 1000;

/** Sends claimed rows, and decides what becomes of each. */
export class BatchSender {
  readonly #template: RabbitTemplate;
  readonly #sender: NonNullable<ReturnType<typeof senders.get>>;
  readonly #retry: RetryPolicy;
  readonly #log: Log;

  constructor(template: RabbitTemplate, retry: RetryPolicy, log: Log) {
    this.#template = template;
    this.#sender = senders.get(template)!;
    this.#retry = retry;
    this.#log = log;
  }

  async send({ rows, claim, deadline, lease }: Batch, signal: AbortSignal): Promise<Outcome> {
    const timeout = Math.max(1, deadline - performance.now());
    const sent: Row[] = [];
    const unsent = new Map<string, { setback: Setback; ids: number[] }>();
    const sendRow = async (row: Row) => {
      let [delay, headers] = [0, {}];
      try {
        const { exchange, routingKey, message, mandatory, delay: wholeDelay = 0 } = readRow(row);
        delay = Math.max(0, wholeDelay - Math.max(0, row.integer('age')));
        const options = { mandatory, timeout, signal, delay };
        ({ headers } = this.#sender.composer.markFinished(message).properties);
        await this.#sender.inContextOf(headers, () => this.#template.send(exchange, routingKey, message, options));
        sent.push(row);
      } catch (error) {
        const text = clip(messageOf(error), MAX_ERROR_BYTES);
        const setback = isFaultOfMessage(error, delay > 0)
          ? this.#sender.inContextOf(headers, () => this.#useAttempt(row, text, error))
          : { wait: signal.aborted ? 0 : waitAfter(error, lease), usesAttempt: false, error: text };
        const key = JSON.stringify(setback);
        if (!unsent.has(key)) unsent.set(key, { setback, ids: [] });
        unsent.get(key)!.ids.push(row.integer('id'));
      }
    };
    await Promise.all(rows.toSorted((a, b) => a.integer('id') - b.integer('id')).map(sendRow));

    const groups = [...unsent.values()];
    const isOutage = sent.length === 0 && groups.every(({ setback }) => !setback.usesAttempt);
    return {
      marks: {
        claim,
        sent,
        unsent: groups.map(({ ids, setback }) => ({ ids, setback: { ...setback, error: toText(setback.error) } })),
      },
      outage: isOutage ? groups[0]?.setback.error : undefined,
    };
  }

  #useAttempt(row: Row, error: string, cause: unknown): Setback {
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
    return { wait, usesAttempt: true, error };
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

import { clip, type Composer, messageOf, quote, type RetryPolicy } from '#internal';
import { type Logger, PublishError, type RabbitTemplate, TopologyError } from 'leveret';
import { composerOf } from './composer-of.js';
import { readRow, toText } from './encoding.js';
import type { Row, Setback, Statement, Statements } from './statements.js';

export interface Batch {
  readonly rows: readonly Row[];
  readonly claim: string;
  /** By `performance.now()`. */
  readonly deadline: number;
}

export interface Outcome {
  /** They write down what became of each row. */
  readonly marks: Statement[];
  /** Why nothing got through, if that was no fault of the messages. */
  readonly outage?: string;
}

const MAX_ERROR_BYTES = 2000;
const WAIT_AFTER_OUTAGE = 1000;

/** Sends claimed rows, and decides what becomes of each. */
export class BatchSender {
  readonly #template: RabbitTemplate;
  readonly #composer: Composer;
  readonly #sql: Statements;
  readonly #retry: RetryPolicy;
  readonly #logger: Logger;

  constructor(template: RabbitTemplate, sql: Statements, retry: RetryPolicy, logger: Logger) {
    this.#template = template;
    this.#composer = composerOf(template);
    this.#sql = sql;
    this.#retry = retry;
    this.#logger = logger;
  }

  async send({ rows, claim, deadline }: Batch, signal: AbortSignal): Promise<Outcome> {
    const timeout = Math.max(1, deadline - performance.now());
    const sent: number[] = [];
    const unsent = new Map<string, { setback: Setback; ids: number[] }>();
    const sendRow = async (row: Row) => {
      try {
        const { exchange, routingKey, message, mandatory, delay } = readRow(row);
        const options = {
          mandatory,
          timeout,
          signal,
          delay: delay && Math.max(0, delay - Math.max(0, Number(row.age))),
        };
        await this.#template.send(exchange, routingKey, this.#composer.markFinished(message), options);
        sent.push(Number(row.id));
      } catch (error) {
        const setback = this.#judge(row, error, signal);
        const key = JSON.stringify(setback);
        if (!unsent.has(key)) unsent.set(key, { setback, ids: [] });
        unsent.get(key)!.ids.push(Number(row.id));
      }
    };
    await Promise.all(rows.toSorted((a, b) => Number(a.id) - Number(b.id)).map(sendRow));

    const groups = [...unsent.values()];
    const isOutage = sent.length === 0 && groups.every(({ setback }) => !setback.usesAttempt);
    return {
      marks: [
        ...(sent.length > 0 ? this.#sql.markSent(sent, claim) : []),
        ...groups.map(({ ids, setback }) =>
          this.#sql.markUnsent(ids, claim, { ...setback, error: toText(setback.error) }),
        ),
      ],
      outage: isOutage ? groups[0]?.setback.error : undefined,
    };
  }

  #judge(row: Row, cause: unknown, signal: AbortSignal): Setback {
    const error = clip(messageOf(cause), MAX_ERROR_BYTES);
    if (!isFaultOfMessage(cause)) return { wait: signal.aborted ? 0 : WAIT_AFTER_OUTAGE, usesAttempt: false, error };
    const attempt = Number(row.attempts) + 1;
    const wait = this.#retry.waitAfter(attempt);
    const what = `Outbox message ${quote(row.message_id as string)}`;
    if (wait !== undefined) this.#logger.warn(`${what} failed attempt ${attempt}, and is tried again. ${error}`);
    else {
      const held = row.ordering_key === null ? '' : `, and holds up the key ${quote(row.ordering_key as string)}`;
      this.#logger.error(`${what} is set aside after attempt ${attempt}${held}. See outbox.failed(). ${error}`);
    }
    return { wait, usesAttempt: true, error };
  }
}

function isFaultOfMessage(error: unknown): boolean {
  if (!(error instanceof PublishError) || error.outcome === 'refused') return true;
  // It cannot be encoded, or its delay cannot be declared: no return of the broker would cure that.
  const isLasting = [TypeError, RangeError, TopologyError].some((type) => error.cause instanceof type);
  return error.outcome === 'not-sent' && isLasting;
}

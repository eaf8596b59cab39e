import { isEncodingError, clip, messageOf, quote, type RetryPolicy, senders } from '#internal';
import { type Logger, type Message, PublishError, type RabbitTemplate, TopologyError } from 'leveret';
import { fromText, readRow, toText } from './encoding.js';
import type { Row, Setback, Statement, Statements } from './statements.js';

export interface Batch {
  readonly rows: readonly Row[];
  readonly claim: string;
  /** By `performance.now()`. */
  readonly deadline: number;
  readonly lease: number;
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
  readonly #asConverted: (message: Message) => Message;
  readonly #sql: Statements;
  readonly #retry: RetryPolicy;
  readonly #logger: Logger;

  constructor(template: RabbitTemplate, sql: Statements, retry: RetryPolicy, logger: Logger) {
    this.#template = template;
    const { composer } = senders.get(template)!;
    this.#asConverted = (message) => composer.markFinished(message);
    this.#sql = sql;
    this.#retry = retry;
    this.#logger = logger;
  }

  async send({ rows, claim, deadline, lease }: Batch, signal: AbortSignal): Promise<Outcome> {
    const timeout = Math.max(1, deadline - performance.now());
    const sent: Row[] = [];
    const unsent = new Map<string, { setback: Setback; ids: number[] }>();
    const sendRow = async (row: Row) => {
      let delay = 0;
      try {
        const { exchange, routingKey, message, mandatory, delay: wholeDelay = 0 } = readRow(row);
        delay = Math.max(0, wholeDelay - Math.max(0, Number(row.age)));
        const options = { mandatory, timeout, signal, delay };
        await this.#template.send(exchange, routingKey, this.#asConverted(message), options);
        sent.push(row);
      } catch (error) {
        const text = clip(messageOf(error), MAX_ERROR_BYTES);
        const setback = isFaultOfMessage(error, delay > 0)
          ? this.#useAttempt(row, text)
          : { wait: signal.aborted ? 0 : waitAfter(error, lease), usesAttempt: false, error: text };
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

  #useAttempt(row: Row, error: string): Setback {
    const attempt = Number(row.attempts) + 1;
    const wait = this.#retry.waitAfter(attempt, Math.random());
    const what = `Outbox message ${quote(fromText(row.message_id)!)}`;
    if (wait !== undefined) this.#logger.warn(`${what} failed attempt ${attempt}, and is tried again. ${error}`);
    else {
      const held = row.ordering_key === null ? '' : `, and holds up the key ${quote(fromText(row.ordering_key)!)}`;
      this.#logger.error(`${what} is set aside after attempt ${attempt}${held}. See outbox.failed(). ${error}`);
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

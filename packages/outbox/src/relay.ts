import {
  backoff,
  Changes,
  checkArguments,
  is,
  messageOf,
  RetryPolicy,
  safeLogger,
  senders,
  settled,
  sleep,
  toMillis,
  until,
} from '#internal';
import type { Duration, Logger, RabbitTemplate, RetryOptions, StopOptions } from 'leveret';
import { randomUUID } from 'node:crypto';
import { BatchSender } from './batch-sender.js';
import { type Statement, SWEEP } from './statements.js';
import type { Store } from './store.js';

/** The options of a relay. */
export interface RelayOptions {
  /** For a message that is refused or returned. Default: 10 attempts, with waits that double from `1s`. */
  readonly retry?: Omit<RetryOptions, 'mode'> | false;
  /** How many rows are claimed at once. Default: 500. */
  readonly batchSize?: number;
  /** After this, other relays take the rows of one that died. A send may take half of it. Default: `30s`. */
  readonly lease?: Duration;
  /** How often an idle relay looks, unless it is woken. Default: `1s`. */
  readonly pollInterval?: Duration;
  /** How long a sent row stays in the table. Default: `1d`. */
  readonly keepSent?: Duration;
  /** Default: the console. */
  readonly logger?: Logger;
}

const { mode: _mode, ...retryFields } = RetryPolicy.schema.fields;

/** @internal */
export const relaySchema = is.object<RelayOptions>({
  retry: is.either(is.choice(false), { ...RetryPolicy.schema, fields: retryFields }),
  batchSize: is.integer(1, 10_000),
  lease: is.duration(1000, '1d'),
  pollInterval: is.duration(1, '1d'),
  keepSent: is.duration(0, '366d'),
  logger: is.logger,
});
const stopSchema = is.object<StopOptions>({ timeout: is.duration(0) });

/** While one batch waits for its confirms, the next is with the database. */
const BATCHES_AT_ONCE = 2;
const SWEEP_INTERVAL = 60_000;
const COMPLAINT_INTERVAL = 30_000;
const TIME_TO_HAND_BACK = 5000;

/** Moves committed messages from the outbox to the broker, and outlasts the absence of either. */
export class Relay {
  readonly #store: Store;
  readonly #sender: BatchSender;
  readonly #logger: Logger;
  readonly #batchSize: number;
  readonly #lease: number;
  readonly #pollInterval: number;
  readonly #stopping = new AbortController();
  readonly #givingUp = new AbortController();
  readonly #woken = new Changes();
  readonly #lastComplaints = new Map<string, number>();
  readonly #ended: Promise<unknown>;
  #hasNews = false;

  /** @internal */
  constructor(store: Store, template: RabbitTemplate, options: RelayOptions) {
    const attempts = options.retry && options.retry.delays ? undefined : 10;
    const retry = new RetryPolicy(options.retry, { attempts, multiplier: 2 });
    this.#store = store;
    this.#logger = safeLogger(options.logger);
    this.#sender = new BatchSender(template, store.sql, retry, this.#logger);
    this.#batchSize = options.batchSize ?? 500;
    this.#lease = toMillis(options.lease ?? '30s');
    this.#pollInterval = toMillis(options.pollInterval ?? '1s');
    // The `leveret` command runs a module only to read it, and must leave the rows alone.
    this.#ended = senders.get(template)!.isInspected
      ? Promise.resolve()
      : Promise.all([
          store.watch(this.#wake, (error) => this.#complain('listen for commits', error), this.#stopping.signal),
          this.#sweep(toMillis(options.keepSent ?? '1d')),
          ...Array.from({ length: BATCHES_AT_ONCE }, () => this.#work()),
        ]);
  }

  /** Claims no more, gives its sends `timeout` (`5s`) to be confirmed, and hands back the rest. */
  async stop(options: StopOptions = {}): Promise<void> {
    checkArguments('relay.stop()', [stopSchema, options]);
    this.#stopping.abort();
    await settled(this.#ended, { timeout: toMillis(options.timeout ?? '5s') });
    this.#givingUp.abort();
    await settled(this.#ended, { timeout: TIME_TO_HAND_BACK });
  }

  /** Calls `stop()`, for `await using`. */
  [Symbol.asyncDispose](): Promise<void> {
    return this.stop();
  }

  readonly #wake = (): void => {
    this.#hasNews = true;
    this.#woken.notify();
  };

  /** True for one worker only, since a second would wait for the lock just to find nothing. */
  readonly #takeNews = (): boolean => {
    const hadNews = this.#hasNews;
    this.#hasNews = false;
    return hadNews;
  };

  async #work(): Promise<void> {
    const { signal } = this.#stopping;
    const { sql } = this.#store;
    let marks: Statement[] = [];
    for (let failures = 0; !signal.aborted;) {
      this.#hasNews = false;
      const claim = randomUUID();
      try {
        const next = [...sql.admit(this.#batchSize), sql.claim(claim, this.#batchSize, this.#lease)];
        const deadline = performance.now() + this.#lease / 2;
        const [, blocked, rows] = (await this.#store.inTurn([...marks, ...next])).slice(marks.length);
        marks = [];
        failures = 0;
        if (rows!.length === this.#batchSize) this.#wake();
        if (rows!.length > 0) {
          const batch = { rows: rows!, claim, deadline, lease: this.#lease };
          const outcome = await this.#sender.send(batch, this.#givingUp.signal);
          marks = outcome.marks;
          if (outcome.outage === undefined || signal.aborted) continue;
          this.#complain('send', outcome.outage);
          await sleep(backoff(Infinity, 250), signal);
        } else if (blocked!.length === 0) {
          await until(this.#takeNews, [this.#woken], { signal, timeout: this.#pollInterval });
        }
      } catch (error) {
        this.#complain('use the database', error);
        await sleep(backoff(failures++, 1000), signal);
      }
    }
    if (marks.length === 0) return;
    await this.#store.inTurn(marks).catch((error: unknown) => {
      this.#logger.warn(
        `The outbox relay could not mark its last batch, which will be sent again. ${messageOf(error)}`,
      );
    });
  }

  async #sweep(keep: number): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      try {
        const [deleted] = await this.#store.inTurn([this.#store.sql.sweepSent(keep)]);
        if (deleted!.length === SWEEP) continue;
      } catch (error) {
        this.#complain('delete old rows', error);
      }
      await sleep(Math.min(SWEEP_INTERVAL, Math.max(keep, this.#pollInterval)), signal);
    }
  }

  #complain(task: string, error: unknown): void {
    if (performance.now() - (this.#lastComplaints.get(task) ?? -Infinity) < COMPLAINT_INTERVAL) return;
    this.#lastComplaints.set(task, performance.now());
    this.#logger.warn(`The outbox relay cannot ${task}, and keeps trying. ${messageOf(error)}`);
  }
}

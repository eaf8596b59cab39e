import {
  backoff,
  Changes,
  checkArguments,
  is,
  type Log,
  messageOf,
  RetryPolicy,
  senders,
  settled,
  sleep,
  toMillis,
  until,
} from '#internal';
import type { RabbitTemplate, StopOptions } from 'leveret';
import { randomUUID } from 'node:crypto';
import { type Marks, SWEEP } from '../sql/statements.js';
import type { Store } from '../stores/store.js';
import { BatchSender } from './batch-sender.js';
import { Complaints } from './complaints.js';
import type { RelayOptions } from './relay-options.js';
import { Scheduler } from './scheduler.js';

const stopSchema = is.object<StopOptions>({ timeout: is.duration(0) });

/** While one batch waits for its confirms, the next is with the database. */
const BATCHES_AT_ONCE = 2;
const SWEEP_INTERVAL = 60_000;
const PEEK_INTERVAL = 40;
const SCHEDULE_POLL_INTERVAL = 500;
const TIME_TO_HAND_BACK = 5000;

/**
 * Sends committed messages from the outbox to the broker. It keeps running while the broker or the database is down.
 */
export class Relay {
  readonly #store: Store;
  readonly #sender: BatchSender;
  readonly #log: Log;
  readonly #complaints: Complaints;
  readonly #batchSize: number;
  readonly #lease: number;
  readonly #pollInterval: number;
  readonly #stopping = new AbortController();
  readonly #givingUp = new AbortController();
  readonly #woken = new Changes();
  #ended: Promise<unknown> = Promise.resolve();
  #hasNews = false;
  #problem: string | undefined;

  /** @internal */
  static async start(store: Store, template: RabbitTemplate, options: RelayOptions, log: Log): Promise<Relay> {
    const relay = new Relay(store, template, options, log);
    const { isInspected, events } = senders.get(template)!;
    // The `leveret` command runs a module only to read it, and must leave the rows alone.
    if (isInspected) return relay;
    await store.expectCurrent();
    relay.#run(options);
    events.emit('relay', {
      table: store.tables.outbox,
      stopped: relay.#stopping.signal,
      stats: () => store.run(() => store.sql.backlog()),
      overdueSchedules: () => store.run(() => store.schedules.overdue()),
    });
    return relay;
  }

  /** @internal */
  constructor(store: Store, template: RabbitTemplate, options: RelayOptions, log: Log) {
    const attempts = options.retry && options.retry.delays ? undefined : 10;
    const retry = new RetryPolicy(options.retry, { attempts, multiplier: 2 });
    this.#store = store;
    this.#log = log;
    this.#complaints = new Complaints(log);
    this.#sender = new BatchSender(template, retry, log);
    this.#batchSize = options.batchSize ?? 500;
    this.#lease = toMillis(options.lease ?? '30s');
    this.#pollInterval = toMillis(options.pollInterval ?? '1s');
  }

  /** @internal Why its last turn at the database has failed, if it has. */
  get problem(): string | undefined {
    return this.#problem;
  }

  /**
   * Stops claiming rows, and waits up to `timeout` (default: `5s`) for the broker to confirm the current sends.
   * Releases the remaining rows to other relays.
   */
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

  #run({ keepSent = '1d', pollInterval }: RelayOptions): void {
    const cannotListen = (error: unknown) => this.#complaints.make('listen for commits', error);
    const scheduler = new Scheduler({
      store: this.#store,
      log: this.#log,
      complaints: this.#complaints,
      batchSize: this.#batchSize,
      pollInterval: toMillis(pollInterval ?? SCHEDULE_POLL_INTERVAL),
      onFired: this.#wake,
    });
    const onCommit = () => {
      this.#wake();
      scheduler.wake();
    };
    this.#ended = Promise.all([
      this.#store.watch(onCommit, cannotListen, this.#stopping.signal),
      scheduler.run(this.#stopping.signal),
      this.#store.needsPolling && pollInterval === undefined && this.#peek(),
      this.#sweep(toMillis(keepSent)),
      ...Array.from({ length: BATCHES_AT_ONCE }, () => this.#work()),
    ]);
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
    let marks: Marks | undefined;
    for (let failures = 0; !signal.aborted;) {
      this.#hasNews = false;
      const claim = randomUUID();
      try {
        const deadline = performance.now() + this.#lease / 2;
        const { blocked, rows } = await this.#takeTurn(marks, claim);
        marks = this.#problem = undefined;
        failures = 0;
        if (rows.length === this.#batchSize) this.#wake();
        if (rows.length > 0) {
          const outcome = await this.#sender.send({ rows, claim, deadline, lease: this.#lease }, this.#givingUp.signal);
          marks = outcome.marks;
          if (outcome.outage === undefined || signal.aborted) continue;
          this.#complaints.make('send', outcome.outage);
          await sleep(backoff(Infinity, 250), signal);
        } else if (blocked === 0) {
          await until(this.#takeNews, [this.#woken], { signal, timeout: this.#pollInterval });
        }
      } catch (error) {
        this.#problem = `it cannot use the database. ${messageOf(error)}`;
        this.#complaints.make('use the database', error);
        await sleep(backoff(failures++, 1000), signal);
      }
    }
    if (marks) await this.#markLast(marks);
  }

  #takeTurn(marks: Marks | undefined, claim: string) {
    const { sql } = this.#store;
    const [limit, lease] = [this.#batchSize, this.#lease];
    return this.#store.inTurn(function* () {
      if (marks) yield* sql.mark(marks);
      return yield* sql.admitAndClaim(claim, limit, lease);
    });
  }

  async #markLast(marks: Marks): Promise<void> {
    try {
      await this.#store.inTurn(() => this.#store.sql.mark(marks));
    } catch (error) {
      const text = `The outbox relay could not record the result of its last batch, so the batch will be sent again. ${messageOf(error)}`;
      this.#log.warn(text, { event: 'outbox.database-failed', error });
    }
  }

  /** One statement that takes no lock, where a turn is several. If it fails, so does a turn, which then says why. */
  async #peek(): Promise<void> {
    const hasWork = () => this.#store.run(() => this.#store.sql.hasWork()).catch(() => false);
    const wait = () => (this.#problem ? this.#pollInterval : PEEK_INTERVAL);
    while (await sleep(wait(), this.#stopping.signal)) if (!this.#hasNews && (await hasWork())) this.#wake();
  }

  async #sweep(keep: number): Promise<void> {
    const { signal } = this.#stopping;
    while (!signal.aborted) {
      try {
        if ((await this.#store.inTurn(() => this.#store.sql.sweepSent(keep))) === SWEEP) continue;
      } catch (error) {
        this.#complaints.make('delete old rows', error);
      }
      await sleep(Math.min(SWEEP_INTERVAL, Math.max(keep, this.#pollInterval)), signal);
    }
  }
}

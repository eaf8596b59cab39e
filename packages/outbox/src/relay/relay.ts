import {
  backoff,
  Changes,
  checkArguments,
  is,
  type Log,
  messageOf,
  quote,
  RetryPolicy,
  senders,
  settled,
  sleep,
  toMillis,
  until,
  type Activity,
  type Clock,
} from '#internal';
import type { RabbitTemplate, StopOptions } from 'leveret';
import type { Marks } from '../sql/claims.js';
import { SWEEP } from '../sql/statements.js';
import type { Store } from '../stores/store.js';
import { BatchSender } from './batch-sender.js';
import { BatchSource, unread } from './batch-source.js';
import type { RelayOptions } from './relay-options.js';
import { Scheduler } from './scheduler.js';
import { LOG_INTERVAL, Troubles } from './troubles.js';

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
  readonly #troubles: Troubles;
  readonly #source: BatchSource;
  readonly #batchSize: number;
  readonly #lease: number;
  readonly #pollInterval: number;
  readonly #stopping = new AbortController();
  readonly #givingUp = new AbortController();
  readonly #woken = new Changes();
  #ended: Promise<unknown> = Promise.resolve();
  readonly #clock: Clock;
  /** How many workers have a batch in hand, or are looking for one. */
  #working = BATCHES_AT_ONCE;
  #hasNews = false;
  #isListening = false;

  /** @internal */
  static async start(store: Store, template: RabbitTemplate, options: RelayOptions, log: Log): Promise<Relay> {
    const relay = new Relay(store, template, options, log);
    const sender = senders.get(template)!;
    // The `leveret` command runs a module only to read it, and must leave the rows alone.
    if (sender.isInspected) return relay;
    await store.expectCurrent();
    sender.inContextOf({}, () => relay.#run(options));
    sender.events.emit('relay', {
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
    this.#clock = senders.get(template)!.clock;
    this.#troubles = new Troubles(log);
    this.#sender = new BatchSender(template, retry, log, {
      stopping: this.#stopping.signal,
      givingUp: this.#givingUp.signal,
    });
    this.#batchSize = options.batchSize ?? 1000;
    this.#lease = toMillis(options.lease ?? '30s');
    const virtualHost = senders.get(template)!.virtualHost ?? '/';
    this.#source = new BatchSource(store, { virtualHost, batchSize: this.#batchSize, lease: this.#lease });
    this.#pollInterval = toMillis(options.pollInterval ?? '1s');
  }

  /**
   * It is `down` while the relay is stopped, or cannot send the rows, fire the schedules or delete old rows because of the
   * database. It does not contact the database.
   */
  health(): { status: 'up' | 'down'; reason?: string } {
    const reason = this.#stopping.signal.aborted ? 'it is not running.' : this.#troubles.problem;
    return reason === undefined ? { status: 'up' } : { status: 'down', reason };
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
    const { signal } = this.#stopping;
    const scheduler = new Scheduler({
      store: this.#store,
      log: this.#log,
      troubles: this.#troubles,
      batchSize: this.#batchSize,
      pollInterval: toMillis(pollInterval ?? SCHEDULE_POLL_INTERVAL),
      onFired: this.#wake,
    });
    const onCommit = () => {
      this.#wake();
      scheduler.wake();
    };
    const setListening = (isListening: boolean) => {
      this.#isListening = isListening;
      onCommit();
    };
    const complain = (error: unknown) => this.#troubles.log('listen for commits', error);
    const unwatch = this.#clock.watch?.(this.#asActivity(scheduler));
    signal.addEventListener('abort', () => unwatch?.());
    this.#ended = Promise.all([
      this.#store.watch({ wake: onCommit, setListening, complain, signal }),
      scheduler.run(signal),
      this.#findStranded(),
      this.#findBlocked(),
      this.#store.needsPolling && pollInterval === undefined && this.#peek(),
      this.#sweep(toMillis(keepSent)),
      ...Array.from({ length: BATCHES_AT_ONCE }, () => this.#work()),
    ]);
  }

  /** For a broker in memory, which moves the time only when no row and no schedule is due. */
  #asActivity(scheduler: Scheduler): Activity {
    const store = this.#store;
    const isBusy = async () => {
      if (this.#working > 0 || (await scheduler.catchUp(this.#stopping.signal))) return true;
      const hasWork = await store.run(() => store.sql.hasWork(this.#source.scope));
      if (hasWork) this.#wake();
      return hasWork || this.#working > 0;
    };
    const what = () =>
      `the relay of ${quote(store.tables.outbox)} has rows to send. ${this.#troubles.problem ?? ''}`.trim();
    return {
      work: async () => ((await isBusy()) ? [{ what: what() }] : []),
      untilDue: async () =>
        Math.min(await scheduler.untilDue(), await store.run(() => store.sql.untilDue(this.#source.scope))),
      stop: () => this.stop(),
    };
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
      try {
        const deadline = performance.now() + this.#lease / 2;
        const claimed = await this.#source.claim(marks, this.#sender.runLength);
        const { claim, hasMore } = claimed;
        marks = unread(claimed);
        if (hasMore) this.#wake();
        const runs = await this.#source.read(claimed);
        marks = undefined;
        this.#troubles.succeeded('use the database');
        failures = 0;
        if (runs.length > 0) {
          const outcome = await this.#sender.send({ runs, claim, deadline, lease: this.#lease });
          marks = outcome.marks;
          if (outcome.outage === undefined || signal.aborted) continue;
          this.#troubles.log('send', outcome.outage);
          await sleep(backoff(Infinity, 250), signal);
        } else if (!hasMore) {
          this.#working--;
          await until(this.#takeNews, [this.#woken], { signal, timeout: this.#pollInterval });
          this.#working++;
        }
      } catch (error) {
        this.#source.reset();
        this.#troubles.failed('use the database', error);
        await sleep(backoff(failures++, 1000), signal);
      }
    }
    if (marks) await this.#markLast(marks);
  }

  async #markLast(marks: Marks): Promise<void> {
    try {
      await this.#source.finish(marks);
    } catch (error) {
      const text = `The outbox relay could not record the result of its last batch, so the batch will be sent again. ${messageOf(error)}`;
      this.#log.warn(text, { event: 'outbox.database-failed', error });
    }
  }

  /** One statement that takes no lock, where a turn is several. If it fails, so does a turn, which then says why. */
  async #peek(): Promise<void> {
    const hasWork = () => this.#store.run(() => this.#store.sql.hasWork(this.#source.scope)).catch(() => false);
    const wait = () =>
      this.#isListening || this.#troubles.has('use the database') ? this.#pollInterval : PEEK_INTERVAL;
    while (await sleep(wait(), this.#stopping.signal))
      if (this.#working < BATCHES_AT_ONCE && !this.#hasNews && !this.#isListening && (await hasWork())) this.#wake();
  }

  /** Rows for another virtual host need a relay of their own, and nobody else would notice that they have none. */
  async #findStranded(): Promise<void> {
    const store = this.#store;
    while (await sleep(store.timeout / 3, this.#stopping.signal)) {
      // If it fails, so does a turn, which then says why.
      const virtualHost = await store
        .run(() => store.sql.strandedFor(this.#source.scope, store.timeout))
        .catch(() => undefined);
      if (virtualHost === undefined) this.#troubles.succeeded('send every row');
      else
        this.#troubles.failed(
          'send every row',
          `Rows for the virtual host ${quote(virtualHost)} are waiting, and no relay of that virtual host takes them.`,
        );
    }
  }

  /**
   * The rows behind a failed one wait for a person, and it may have failed in another process or before a restart. Health
   * stays `up`, or one bad message would take every process that runs a relay out of service.
   */
  async #findBlocked(): Promise<void> {
    const store = this.#store;
    do {
      try {
        const id = await store.run(() => store.sql.blocker(this.#source.scope));
        if (id !== undefined)
          this.#troubles.log(
            'send in order',
            `The failed message with the id ${id} blocks later messages of its ordering key. See why in outbox.failed(), ` +
              'and then call outbox.resend() or outbox.discard().',
          );
      } catch (error) {
        this.#troubles.failed('use the database', error);
      }
    } while (await sleep(LOG_INTERVAL, this.#stopping.signal));
  }

  async #sweep(keep: number): Promise<void> {
    const { signal } = this.#stopping;
    for (let completedAt = -Infinity; !signal.aborted;) {
      const began = this.#clock.now();
      const maxAge = Math.min(this.#clock.date() * 2, keep + began - completedAt + SWEEP_INTERVAL);
      try {
        const deleted = await this.#store.inTurn(() => this.#store.sql.sweepSent(keep, maxAge));
        this.#troubles.succeeded('delete old rows');
        if (deleted === SWEEP) continue;
        completedAt = began;
      } catch (error) {
        completedAt = -Infinity;
        this.#troubles.failed('delete old rows', error);
      }
      const interval = this.#troubles.has('delete old rows') ? 0 : keep;
      await sleep(Math.min(SWEEP_INTERVAL, Math.max(interval, this.#pollInterval)), signal);
    }
  }
}

import { HelperQueues, quote } from '#internal';
import {
  Broker,
  DeadLetters,
  homeOf,
  masked,
  namesIn,
  type OpenParked,
  queueRates,
  queueStatus,
  type SetUp,
  StreamProbe,
  type Sight,
} from '#operations';
import type { Reply } from './reply.js';
import { HttpError } from './request.js';
import type { Subject } from './subject.js';

/** Longer than a page waits between two updates, and short enough not to hold up the end of a process. */
const IDLE_TIME = 5000;
const [MIN_TREND_TIME, MAX_TREND_TIME] = [3000, 60_000];

/** Provides connections for the operations, and runs them one at a time for each queue. */
export class Backend {
  readonly subject: Subject;
  readonly #turns = new Map<string, Promise<unknown>>();
  /** The last read of each queue's parked messages. While it holds them, the broker does not count them as ready. */
  readonly #looks = new Map<string, { readonly total: number; endedAt: number }>();
  #watching: { readonly broker: Broker; readonly probe: Promise<StreamProbe> } | undefined;
  #idle: NodeJS.Timeout | undefined;
  #status: ReturnType<typeof queueStatus> | undefined;
  /** Oldest first. */
  #samples: { readonly status: Awaited<ReturnType<typeof queueStatus>>; readonly at: number }[] = [];

  constructor(subject: Subject) {
    this.subject = subject;
  }

  newBroker(): Broker {
    return new Broker(this.subject.checked, this.subject.managementUrl);
  }

  /** Concurrent callers share one read, on a connection that stays for as long as a page keeps asking. */
  status(): ReturnType<typeof queueStatus> {
    return (this.#status ??= this.#readStatus().finally(() => (this.#status = undefined)));
  }

  /** What only the management API knows. The status says if that API fails. */
  async metrics() {
    const management = await this.#watching?.broker.management([]).catch(() => undefined);
    const [rates, hasAlarm] = await Promise.all([
      management && queueRates(management).catch(() => undefined),
      management?.hasAlarm(),
    ]);
    return { rates, hasAlarm };
  }

  /** The oldest status of the last minute, unless it is too recent to show a trend. */
  get earlier(): Sight['earlier'] {
    const [oldest] = this.#samples;
    const age = oldest ? performance.now() - oldest.at : 0;
    return oldest && age >= MIN_TREND_TIME ? { status: oldest.status, secondsAgo: age / 1000 } : undefined;
  }

  /**
   * One at a time for each queue: what one holds, another would not see. `notes` gets what the operator should know.
   */
  withParked<T>(queue: string, reply: Reply, work: (open: OpenParked, notes: string[]) => Promise<T>): Promise<T> {
    reply.keepAlive();
    const result = (this.#turns.get(queue) ?? Promise.resolve()).then(() => {
      reply.signal.throwIfAborted();
      return this.#withParked(queue, work);
    });
    const turn = Promise.allSettled([result]);
    this.#turns.set(queue, turn);
    void turn.then(() => this.#turns.get(queue) === turn && this.#turns.delete(queue));
    return result;
  }

  async #withParked<T>(queue: string, work: (open: OpenParked, notes: string[]) => Promise<T>): Promise<T> {
    const setUp = await this.subject.setUp();
    // The messages that a saga has ignored are read like parked ones, and are replayed to the saga's queue.
    const saga =
      setUp?.helpers.queues.has(queue) && setUp.plans.find(({ name }) => HelperQueues.ignored(name) === queue);
    const source = saga ? { queue: saga.name, from: queue } : { queue };
    if (!(await this.#isOwn(source.queue, setUp)))
      throw new HttpError(404, `${quote(queue)} is not one of this console's queues.`);
    await using broker = this.newBroker();
    const notes: string[] = [];
    const notify = (text: string) => void notes.push(masked(text));
    let letters: DeadLetters | undefined;
    const open: OpenParked = async (selection) => {
      letters = await DeadLetters.open({ ...source, ...selection }, { broker, setUp, notify });
      this.#looks.set(queue, { total: letters.total, endedAt: Infinity });
      return letters;
    };
    try {
      return await work(open, notes);
    } finally {
      if (letters) this.#looks.get(queue)!.endedAt = performance.now();
      await letters?.[Symbol.asyncDispose]();
    }
  }

  async #isOwn(queue: string, setUp: SetUp | undefined): Promise<boolean> {
    const { queues } = this.subject;
    if (queues.length === 0)
      return !setUp || [HelperQueues.unmatched, ...namesIn(setUp), ...setUp.plans.map(homeOf)].includes(queue);
    if (queues.includes(queue)) return true;
    // A stream that is named brings its readers with it.
    if (!queues.some((stream) => queue.startsWith(`${stream}.`))) return false;
    return (await this.status()).readers.some(({ name }) => name === queue);
  }

  async #readStatus(): ReturnType<typeof queueStatus> {
    const setUp = await this.subject.setUp();
    clearTimeout(this.#idle);
    if (!this.#watching) {
      const broker = this.newBroker();
      this.#watching = { broker, probe: broker.connect().then((session) => new StreamProbe(session)) };
    }
    const { broker, probe } = this.#watching;
    const close = () => {
      this.#watching = undefined;
      void broker[Symbol.asyncDispose]();
    };
    try {
      const start = performance.now();
      const last = this.#samples.at(-1)?.status;
      const rows = last && [...last.queues, ...last.readers];
      const status = await queueStatus(broker, setUp, this.subject.queues, await probe, rows);
      // RabbitMQ 3.10 can close the connection of a consumer that starts just as retention removes a segment.
      if ((await probe).session.isOpen) this.#idle = setTimeout(close, IDLE_TIME);
      else close();
      for (const row of [...status.queues, ...status.readers]) {
        const look = this.#looks.get(row.name);
        if (look && look.endedAt > start) row.parked = look.total;
      }
      this.#samples = [...this.#samples.filter(({ at }) => start - at < MAX_TREND_TIME), { status, at: start }];
      return status;
    } catch (error) {
      close();
      throw error;
    }
  }
}

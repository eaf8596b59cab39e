import type { LinkSource } from '../connection/connection';
import type { Link } from '../connection/link';
import type { Envelope } from '../listener/settling/envelope';
import type { QueuePlan } from '../listener/settling/queue-plan';
import type { Publisher } from '../publishing/publisher';
import { formatDuration, SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import type { Log } from '../support/log';
import { backoff, type Changes, ignore, sleep, until } from '../support/waiting';
import { declare } from '../topology/declare';
import type { Topology } from '../topology/topology';
import type { FeedSetup } from './feed';
import { MAX_PAUSE } from './feeder';
import { ReaderStatus } from './reader-status';
import { LastOffsetError } from './starting-position';
import { Term } from './term';

const START_TIMEOUT = 30 * SECOND;

export interface StreamContext {
  readonly topology: Topology;
  readonly publishing: LinkSource;
  readonly copies: Publisher;
  readonly logger: Log;
}

/** Keeps one stream read for one run of a listener: when a term ends, for whatever reason, the next begins. */
export class StreamReader {
  readonly plan: QueuePlan;
  readonly #setup: FeedSetup;
  readonly #context: StreamContext;
  readonly #status: ReaderStatus;
  #term: Term | undefined;

  constructor(setup: FeedSetup, context: StreamContext) {
    this.plan = setup.plan;
    this.#setup = setup;
    this.#context = context;
    this.#status = new ReaderStatus(setup.settings, setup.plan.name, context.logger);
  }

  get problem(): string | undefined {
    return this.#status.problem ?? this.#term?.problem;
  }

  /** Whether this process is the reader. */
  get isActive(): boolean {
    return this.#term?.feed?.isVoid === false;
  }

  /** Notified when `isActive` may have changed. */
  get changes(): Changes {
    return this.#status.changes;
  }

  get unsettled(): Iterable<Envelope> {
    return this.#term?.feed?.unsettled ?? [];
  }

  get isWindowFull(): boolean {
    return (this.#term?.feed?.excess ?? -1) >= 0;
  }

  /** Resolves once it reads or stands by, and there is a position. Rejects if the broker refuses it. */
  async start(): Promise<void> {
    void this.#run();
    const status = this.#status;
    const { publishing } = this.#context;
    const signal = this.#setup.workload.stopping;
    // Under an alarm no position can be saved, but nothing can be added to the stream either.
    const isOver = () =>
      !status.problem ||
      !!status.refusal ||
      status.failure instanceof LastOffsetError ||
      (!!this.plan.replay && !!publishing.link?.blockedBy);
    const isInTime = await until(isOver, [status.changes, publishing.changes], { signal, timeout: START_TIMEOUT });
    if (status.refusal) throw status.refusal;
    if (isInTime || signal.aborted) return;
    throw new ConnectionError(
      `${this.#setup.settings.owner} did not start within ${formatDuration(START_TIMEOUT)}. ${status.problem}`,
      { cause: status.failure },
    );
  }

  /** After a pause: resolves once it reads or stands by, or it is clear that this will take longer. */
  async resumed(): Promise<void> {
    const { publishing } = this.#context;
    const { workload } = this.#setup;
    const status = this.#status;
    const isOver = () => !['starting', 'paused'].includes(status.state) || !!publishing.problem || workload.isPaused;
    await until(isOver, [status.changes, publishing.changes, workload.changes], { signal: workload.stopping });
  }

  /** For a pause, once nothing is at work. A named reader lets a standby take over. */
  async stepDown(): Promise<void> {
    if (!this.#mustRest || this.#status.state === 'paused') return;
    this.#status.enter('paused');
    await this.#term?.end();
  }

  /** Whether the circuit breaker needs more messages than the window holds. */
  setWide(isWide: boolean): void {
    this.#term?.feed?.[isWide ? 'widen' : 'narrow']();
  }

  /** Saves the position, and then lets a standby take over. */
  async closeSafely(): Promise<void> {
    await this.#term?.end();
  }

  /** Even in a pause it first makes sure of a position, or what is sent until the pause ends could be skipped. */
  get #mustRest(): boolean {
    return this.#setup.workload.isPaused && !!this.plan.replay && this.#status.hasBeenUp;
  }

  async #run(): Promise<void> {
    const { topology } = this.#context;
    const { workload } = this.#setup;
    const status = this.#status;
    const signal = workload.stopping;
    const mayBegin = () => !!topology.link && !this.#mustRest;
    for (let failures = 0; !signal.aborted; failures++) {
      if (this.#mustRest) status.enter('paused');
      if (!(await until(mayBegin, [topology.changes, workload.changes], { signal }))) return;
      const { link } = topology;
      if (!link || signal.aborted) continue;
      if (status.state === 'paused') status.enter('starting');
      const since = performance.now();
      const term = (this.#term = new Term(this.#setup, { ...this.#context, status }, this.#term?.reached));
      try {
        await term.run(link);
      } catch (error) {
        await this.#recover(term, link, error);
      }
      if (status.state === 'paused' || performance.now() - since > 5 * SECOND) failures = 0;
      await sleep(backoff(failures, MAX_PAUSE), signal);
    }
  }

  async #recover(term: Term, link: Link, error: unknown): Promise<void> {
    const isPlanned = term.isEnding || this.#setup.workload.isStopping;
    await term.end(error as Error);
    if (isPlanned) return;
    // A link that is closing closes its channels first.
    await sleep(0);
    this.#status.interrupt(error, { isLogged: link.isOpen });
    if (!link.isOpen || error instanceof LastOffsetError) return;
    // The stream or a helper may have been deleted.
    await this.#context.topology.restoreQueue(link, this.plan.name).catch(ignore);
    await declare(link, this.plan.readerHelpers).catch(ignore);
  }
}

import { AsyncContext } from '../../support/async-context';
import { formatDuration, toMillis } from '../../support/duration';
import { RabbitError } from '../../support/errors';
import { observe, type Outcome } from '../../support/maybe-async';
import { sleep } from '../../support/waiting';
import type { ListenerSettings } from '../options/listener-settings';
import { finalResult } from '../handling/final-result';
import type { Pipeline } from '../handling/pipeline';
import type { Circuit } from './circuit';
import type { RateLimiter } from './rate-limiter';
import type { ReceivedDelivery } from '../settling/received-delivery';
import type { Settler } from '../settling/settler';
import { currentJob, type Job as AnyJob } from '../settling/workload';
import type { WatchedCall } from './watched-call';

export type Job = AnyJob<ReceivedDelivery>;

/** `postponed` are further attempts that may not start now, and go back in line. */
type Done = (job: Job, postponed?: readonly ReceivedDelivery[]) => void;

export interface WorkerParts {
  readonly pipeline: Pipeline;
  readonly settler: Settler;
  readonly limiter?: RateLimiter;
  readonly circuit?: Circuit;
}

/** Runs a job: the pipeline, the settlement that follows its outcome, and any local retries. */
export class Worker {
  readonly #pipeline: Pipeline;
  readonly #settler: Settler;
  readonly #limiter: RateLimiter | undefined;
  readonly #circuit: Circuit | undefined;
  readonly #timeout: number | undefined;

  constructor(settings: ListenerSettings, { pipeline, settler, limiter, circuit }: WorkerParts) {
    this.#circuit = circuit;
    this.#pipeline = pipeline;
    this.#settler = settler;
    this.#limiter = limiter;
    this.#timeout = settings.timeout === undefined ? undefined : toMillis(settings.timeout);
  }

  /** Calls `done` when the job is over. It makes no promise that it can do without: each one costs every message. */
  run(job: Job, done: Done): void {
    const deliveries = this.#settler.withoutExpired(job.deliveries);
    if (deliveries.length === 0) return done(job);
    job.deliveries = deliveries;
    for (const delivery of deliveries) {
      delivery.stage = 'running';
      delivery.batch = deliveries;
    }
    // Whoever starts this job may be in the context of a request, or of another message.
    (deliveries.length === 1 ? deliveries[0]!.context : AsyncContext.clean).run((context) => {
      for (const delivery of deliveries) delivery.context = context;
      currentJob.run(job, () => this.#attempt(job, done));
    });
  }

  #attempt(job: Job, done: Done): void {
    const { deliveries } = job;
    const call = this.#circuit?.watch(deliveries);
    const timer = this.#timeout
      ? job.workload.clock.after(this.#timeout, () => this.#timeOut(deliveries, call), false)
      : undefined;
    const end = (outcome: Outcome<unknown>) => {
      timer?.cancel();
      if (outcome.failed) call?.threw();
      if (outcome.failed) this.#settler.throw(deliveries, outcome.error);
      else for (const delivery of deliveries) this.#settler.complete(delivery, outcome.value);
      for (const delivery of deliveries) delivery.stage = 'returned';
      call?.returned();
      if (deliveries.some(isRetried)) void this.#retry(job, done);
      else done(job);
    };
    observe(
      () => this.#call(deliveries),
      // Here and not in the pipeline, where it would cost each message a promise.
      (outcome) => void (outcome.failed ? end(outcome) : observe(() => finalResult(outcome.value, deliveries), end)),
    );
  }

  async #retry(job: Job, done: Done): Promise<void> {
    const due = await Promise.all(job.deliveries.flatMap((delivery) => delivery.next ?? []));
    const { unwanted } = job.deliveries[0]!.envelope.source;
    const mayStart = () => !job.workload.isPaused && !this.#circuit?.isOpen && !due.some(isKept);
    while (mayStart() && this.#limiter?.wait && (await sleep(this.#limiter.wait, unwanted, job.workload.clock)));
    const wanted = due.filter((next): next is ReceivedDelivery => !!next?.isWanted);
    if (wanted.length === 0 || !mayStart()) return done(job, wanted);
    job.deliveries = wanted;
    this.run(job, done);
  }

  #call(deliveries: readonly ReceivedDelivery[]): unknown {
    try {
      return this.#pipeline.run(deliveries);
    } finally {
      // Counted afterwards, so that the time which decoding took does not bring the next call closer.
      this.#limiter?.record();
    }
  }

  #timeOut(deliveries: readonly ReceivedDelivery[], call: WatchedCall | undefined): void {
    call?.threw();
    const error = new RabbitError('HANDLER_TIMEOUT', `The handler timed out after ${formatDuration(this.#timeout!)}.`);
    // Failed first, so that nothing that the handler does about the abort counts as its outcome.
    for (const delivery of deliveries) this.#settler.fail(delivery, error);
    for (const delivery of deliveries) delivery.abort(error);
  }
}

function isKept(delivery: ReceivedDelivery | undefined): boolean {
  return delivery?.kept !== undefined;
}

function isRetried(delivery: ReceivedDelivery): boolean {
  return delivery.next !== undefined;
}

import { formatDuration, toMillis } from '../support/duration';
import { RabbitError } from '../support/errors';
import { isPromise } from '../support/maybe-async';
import { sleep } from '../support/waiting';
import type { ListenerSettings } from './listener-settings';
import type { Pipeline } from './pipeline';
import type { RateLimiter } from './rate-limiter';
import type { ReceivedDelivery } from './received-delivery';
import type { Settler } from './settler';
import type { Job } from './workload';

/** Runs a job: the pipeline, the settlement that follows its outcome, and any local retries. */
export class Worker {
  readonly #pipeline: Pipeline;
  readonly #settler: Settler;
  readonly #limiter: RateLimiter | undefined;
  readonly #timeout: number | undefined;

  constructor(settings: ListenerSettings, pipeline: Pipeline, settler: Settler, limiter: RateLimiter | undefined) {
    this.#pipeline = pipeline;
    this.#settler = settler;
    this.#limiter = limiter;
    this.#timeout = settings.timeout === undefined ? undefined : toMillis(settings.timeout);
  }

  /** Never rejects. */
  async run(job: Job, done: (job: Job) => void): Promise<void> {
    let deliveries = this.#settler.withoutExpired(job.deliveries);
    while (deliveries.length > 0) {
      job.deliveries = deliveries;
      for (const delivery of deliveries) {
        delivery.stage = 'running';
        delivery.batch = deliveries;
      }
      const timer = this.#timeout && setTimeout(() => this.#timeOut(job.deliveries), this.#timeout).unref();
      try {
        const result = this.#call(deliveries);
        if (isPromise(result)) await result;
        for (const delivery of deliveries) this.#settler.complete(delivery);
      } catch (error) {
        this.#settler.throw(deliveries, error);
      }
      clearTimeout(timer);
      for (const delivery of deliveries) delivery.stage = 'returned';
      if (!deliveries.some(isRetried)) break;
      const due = await Promise.all(deliveries.flatMap((delivery) => delivery.next ?? []));
      const { unwanted } = deliveries[0]!.envelope.consumer;
      while (this.#limiter?.wait && (await sleep(this.#limiter.wait, unwanted)));
      deliveries = due.filter((next): next is ReceivedDelivery => !!next?.envelope.consumer.isWanted);
    }
    done(job);
  }

  #call(deliveries: readonly ReceivedDelivery[]): unknown {
    try {
      return this.#pipeline.run(deliveries);
    } finally {
      // Counted afterwards, so that the time which decoding took does not bring the next call closer.
      this.#limiter?.record();
    }
  }

  #timeOut(deliveries: readonly ReceivedDelivery[]): void {
    const error = new RabbitError('HANDLER_TIMEOUT', `The handler timed out after ${formatDuration(this.#timeout!)}.`);
    // Failed first, so that nothing that the handler does about the abort counts as its outcome.
    for (const delivery of deliveries) this.#settler.fail(delivery, error);
    for (const delivery of deliveries) delivery.abort(error);
  }
}

function isRetried(delivery: ReceivedDelivery): boolean {
  return delivery.next !== undefined;
}

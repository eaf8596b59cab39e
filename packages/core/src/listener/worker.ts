import { formatDuration, toMillis } from '../support/duration';
import { RabbitError } from '../support/errors';
import { isPromise } from '../support/maybe-async';
import type { ListenerSettings } from './listener-settings';
import type { Pipeline } from './pipeline';
import type { ReceivedDelivery } from './received-delivery';
import type { Settler } from './settler';
import type { Job } from './workload';

/** Runs a job: the pipeline, the settlement that follows its outcome, and any local retries. */
export class Worker {
  readonly #pipeline: Pipeline;
  readonly #settler: Settler;
  readonly #timeout: number | undefined;

  constructor(settings: ListenerSettings, pipeline: Pipeline, settler: Settler) {
    this.#pipeline = pipeline;
    this.#settler = settler;
    this.#timeout = settings.timeout === undefined ? undefined : toMillis(settings.timeout);
  }

  /** Never rejects. */
  async run(job: Job, done: (job: Job) => void): Promise<void> {
    while (job.deliveries.length > 0) {
      const { deliveries } = job;
      for (const delivery of deliveries) delivery.stage = 'running';
      const timer = this.#timeout && setTimeout(() => this.#timeOut(deliveries), this.#timeout);
      try {
        const result = this.#pipeline.run(deliveries);
        if (isPromise(result)) await result;
        for (const delivery of deliveries) this.#settler.complete(delivery);
      } catch (error) {
        this.#settler.throw(deliveries, error);
      }
      clearTimeout(timer);
      for (const delivery of deliveries) delivery.stage = 'returned';
      if (!deliveries.some(isRetried)) break;
      const retries = await Promise.all(deliveries.flatMap((delivery) => delivery.next ?? []));
      job.deliveries = retries.filter((next): next is ReceivedDelivery => !!next?.envelope.consumer.isWanted);
    }
    done(job);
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

import { SECOND } from '../support/duration';
import { Fifo } from '../support/fifo';
import { until } from '../support/waiting';
import type { ListenerSettings } from './listener-settings';
import type { ReceivedDelivery } from './received-delivery';
import type { Worker } from './worker';
import { currentJob, type Job } from './workload';

/** Handlers that never wait for I/O would run back to back, and keep acks and heartbeats from being written. */
const TIME_SLICE = 10;
/** How long a handler may go on after its signal has aborted, before it counts as stuck. */
const GRACE = 2 * SECOND;

/** Decides when a delivery gets a handler slot. The slots outlast channels, so a reconnect adds none. */
export class Scheduler {
  readonly #concurrency: number;
  readonly #worker: Worker;
  readonly #waiting = new Fifo<ReceivedDelivery>();
  readonly #running = new Set<Job>();
  #loner: Job | undefined;
  #isPumping = false;
  #sliceEnd: number | undefined;

  constructor(settings: ListenerSettings, worker: Worker) {
    this.#concurrency = settings.concurrency;
    this.#worker = worker;
  }

  get problem(): string | undefined {
    const isFull = this.#running.size >= this.#concurrency || this.#loner;
    const isStuck = ({ deliveries }: Job) => deliveries.every(({ abortedAt }) => performance.now() - abortedAt > GRACE);
    return isFull && [...this.#running].every(isStuck)
      ? 'All its handlers are stuck: their signals have aborted, and they have not returned. Have them heed delivery.signal.'
      : undefined;
  }

  add(delivery: ReceivedDelivery): void {
    this.#waiting.push(delivery);
    this.#pump();
  }

  addFirst(delivery: ReceivedDelivery): void {
    this.#waiting.unshift(delivery);
    this.#pump();
  }

  #pump(): void {
    if (this.#isPumping) return;
    this.#isPumping = true;
    while (this.#running.size < this.#concurrency && !this.#loner && this.#waiting.size > 0 && this.#hasTime()) {
      const delivery = this.#waiting.peek()!;
      const { consumer, runsAlone } = delivery.envelope;
      if (consumer.isWanted && runsAlone && this.#running.size > 0) break;
      this.#waiting.shift();
      if (!consumer.isWanted) continue;
      const job: Job = { deliveries: [delivery], workload: consumer.workload, calledStop: false };
      this.#running.add(job);
      job.workload.jobs.add(job);
      if (runsAlone) void this.#startAlone(job);
      else this.#start(job);
    }
    this.#isPumping = false;
  }

  #start(job: Job): void {
    void currentJob.run(job, () => this.#worker.run(job, this.#finish));
  }

  /** If it crashes the process, everything before it must be off the queue by then. */
  async #startAlone(job: Job): Promise<void> {
    this.#loner = job;
    const { workload } = job;
    const { consumer } = job.deliveries[0]!.envelope;
    await until(() => workload.copies === 0 && workload.jobs.size === 1, [workload.changes], {
      signal: consumer.unwanted,
      timeout: SECOND,
    });
    await consumer.sync();
    if (consumer.isWanted) this.#start(job);
    else this.#finish(job);
  }

  readonly #finish = (job: Job): void => {
    this.#running.delete(job);
    if (this.#loner === job) this.#loner = undefined;
    job.workload.finish(job);
    this.#pump();
  };

  #hasTime(): boolean {
    if (this.#sliceEnd !== undefined) return performance.now() < this.#sliceEnd;
    this.#sliceEnd = performance.now() + TIME_SLICE;
    setImmediate(this.#endSlice);
    return true;
  }

  readonly #endSlice = (): void => {
    this.#sliceEnd = undefined;
    this.#pump();
  };
}

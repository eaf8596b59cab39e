import type { Clock, Timer } from '../../support/clock';
import { SECOND, toMillis } from '../../support/duration';
import { Fifo } from '../../support/fifo';
import { until } from '../../support/waiting';
import type { Circuit } from './circuit';
import { byArrival, CircuitGate } from './circuit-gate';
import { isolationWait } from './isolation';
import { KeyLanes } from './key-lanes';
import { DEFAULT_BATCH_TIMEOUT, type ListenerSettings } from '../options/listener-settings';
import type { Pipeline } from '../handling/pipeline';
import { RateLimiter } from './rate-limiter';
import type { ReceivedDelivery } from '../settling/received-delivery';
import type { Settler } from '../settling/settler';
import { type Job, Worker } from './worker';

/** Handlers that never wait for I/O would run back to back, and keep acks and heartbeats from being written. */
const TIME_SLICE = 10;
/** How long a handler may go on after its signal has aborted, before it counts as stuck. */
const GRACE = 2 * SECOND;
/** How long a suspect of crashes may hold up the others, before that shows in `health()`. */
const NOTICEABLE = 5 * SECOND;
/** Nothing says when a handler's signal aborts, so a wait for that handler is checked again. */
const RECHECK = 500;
/** The share of the prefetch window at which a failing key is about to fill it. */
const NEARLY_FULL = 0.75;
/** How long a message may be held back to be a witness. */
const LONGEST_WITNESS_WAIT = 10 * SECOND;
const NONE: readonly never[] = [];

/** Decides when a delivery gets a handler slot. The slots survive channels, so a reconnect adds none. */
export class Scheduler {
  readonly #clock: Clock;
  readonly #concurrency: number;
  readonly #prefetch: number;
  readonly #patienceForAcks: number;
  readonly #batch: { readonly size: number; readonly timeout: number } | undefined;
  readonly #limiter: RateLimiter | undefined;
  readonly #lanes: KeyLanes | undefined;
  readonly #gate: CircuitGate | undefined;
  readonly #worker: Worker;
  readonly #waiting = new Fifo<ReceivedDelivery>();
  readonly #running = new Set<Job>();
  #runningSuspects = 0;
  /** Since when the first in line has been waiting, if that is for an isolation to end. */
  #isolatedSince = Infinity;
  #isPumping = false;
  #sliceEnd: number | undefined;
  #alarm: { readonly at: number; readonly timer: Timer } | undefined;

  constructor(
    settings: ListenerSettings,
    pipeline: Pipeline,
    settler: Settler,
    circuit: Circuit | undefined,
    clock: Clock,
  ) {
    this.#clock = clock;
    const { concurrency, batch, rateLimit, orderBy, timeout } = settings;
    this.#concurrency = concurrency;
    this.#prefetch = settings.prefetch;
    this.#patienceForAcks = toMillis(timeout ?? 2 * NOTICEABLE);
    this.#batch = batch && { size: batch.size, timeout: toMillis(batch.timeout ?? DEFAULT_BATCH_TIMEOUT) };
    this.#limiter = rateLimit && new RateLimiter(rateLimit, clock);
    this.#lanes =
      orderBy &&
      new KeyLanes(orderBy, timeout === undefined ? undefined : toMillis(timeout), pipeline, clock, (delivery) =>
        this.#enqueue(delivery),
      );
    this.#worker = new Worker(settings, { pipeline, settler, limiter: this.#limiter, circuit });
    this.#gate = circuit && new CircuitGate(circuit, settler);
    circuit?.changes.subscribe(() => {
      this.#gate!.invalidate();
      // Later, so that no handler starts inside somebody's call of ack().
      queueMicrotask(() => this.pump());
    });
  }

  get problem(): string | undefined {
    const { size } = this.#running;
    const isWindowFull = size > 0 && !!this.#lanes && size + this.#lanes.size >= this.#prefetch;
    const stuck = [...this.#running].filter(isStuck);
    const areAllStuck = stuck.length === size && (size >= this.#concurrency || isWindowFull);
    const why = 'they have timed out or lost their channel, and have not returned. Make them check delivery.signal.';
    if (areAllStuck) return `All its handlers are stuck: ${why}`;
    if (stuck.some(({ deliveries }) => this.#lanes?.countBehind(deliveries[0]!.envelope)))
      return `Some keys wait for handlers that are stuck: ${why}`;
    if (this.#lanes && this.#lanes.longestWaitForAck > this.#patienceForAcks)
      return 'Some keys wait for a message that its handler has not acked. With orderBy, the next message starts only after ack().';
    return this.#clock.now() - this.#isolatedSince > NOTICEABLE
      ? 'Its messages wait while a repeatedly redelivered message is handled alone, since that message may be crashing the process.'
      : undefined;
  }

  /** Whether a message is about to start, without time having to pass. */
  get isBusy(): boolean {
    return this.#sliceEnd !== undefined || !!this.#lanes?.isReading;
  }

  /** Whether the circuit breaker holds messages back. */
  get isHoldingBack(): boolean {
    return this.#gate?.isEmpty === false;
  }

  /** Whether the circuit breaker needs a success, and has only messages that have failed. Once for each failure. */
  asksForFreshMessages(): boolean {
    return this.#running.size + this.#waiting.size === 0 && !!this.#gate?.asksForFreshMessages();
  }

  add(delivery: ReceivedDelivery): void {
    if (this.#lanes) this.#lanes.add(delivery);
    else this.#enqueue(delivery);
  }

  addFirst(delivery: ReceivedDelivery): void {
    if (this.#lanes) return this.#lanes.addFirst(delivery);
    this.#waiting.unshift(delivery);
    this.pump();
  }

  /** Like `pump`, after a change to which messages are wanted. */
  review(): void {
    this.#gate?.invalidate();
    this.pump();
  }

  /** Starts whatever may start now, and lets go of what is no longer wanted. */
  pump(): void {
    if (this.#isPumping) return;
    this.#isPumping = true;
    const isolatedSince = this.#isolatedSince;
    this.#isolatedSince = Infinity;
    for (let first, hasStarted = false; (first = this.#next()); hasStarted = true) {
      if (this.#running.size >= this.#concurrency || first.envelope.source.workload.isPaused) break;
      const runsAlone = first.envelope.isolation > 0;
      const isolation = runsAlone || this.#runningSuspects > 0 ? isolationWait(first, this.#running) : 0;
      if (isolation > 0)
        this.#isolatedSince = isolatedSince === Infinity || hasStarted ? this.#clock.now() : isolatedSince;
      const wait = Math.max(
        Math.min(isolation, RECHECK),
        this.#limiter?.wait ?? 0,
        this.#waitToFill(first),
        this.#waitAsWitness(first),
      );
      if (wait > 0) {
        this.#setAlarm(wait);
        break;
      }
      if (!this.#hasTime()) break;
      const job: Job = {
        deliveries: this.#take(),
        workload: first.envelope.source.workload,
        calledStop: false,
        startedAt: this.#clock.now(),
      };
      this.#running.add(job);
      job.workload.jobs.add(job);
      if (runsAlone) void this.#startAlone(job);
      else this.#start(job);
    }
    if (this.#waiting.size === 0) this.#clearAlarm();
    this.#isPumping = false;
  }

  #enqueue(delivery: ReceivedDelivery): void {
    this.#waiting.push(delivery);
    this.pump();
  }

  #next(): ReceivedDelivery | undefined {
    const gate = this.#gate;
    if (!gate) return this.#firstWanted();
    const released = gate.release();
    if (released?.length)
      for (const each of [...released, ...this.#waiting.takeAll()].sort(byArrival)) this.#waiting.push(each);
    const first = this.#firstWanted();
    if (first) return first;
    const probe = this.#running.size < this.#concurrency ? gate.pickProbe() : undefined;
    if (probe) this.#waiting.unshift(probe);
    return probe;
  }

  #firstWanted(): ReceivedDelivery | undefined {
    for (let first; (first = this.#waiting.peek());) {
      const { isWanted } = first;
      if (isWanted && !this.#gate?.takes(first)) return first;
      this.#waiting.shift();
      if (!isWanted || first.state !== 'open') this.#lanes?.release(first);
    }
    return undefined;
  }

  /**
   * While a message is retried, those of its key fill the window. If its last attempt fails, only the success of another
   * key can show that it is poison. So the last such message waits until then.
   */
  #waitAsWitness({ attempt, kept, envelope: { deadline, receivedAt, source } }: ReceivedDelivery): number {
    const lanes = this.#lanes;
    if (!lanes || !this.#gate?.isEmpty || this.#waiting.size > 1 || attempt > 1 || kept) return 0;
    if (deadline !== undefined || source.plan.retry.waitsLongerThan(LONGEST_WITNESS_WAIT)) return 0;
    let stalled = 0;
    for (const { deliveries } of this.#running) {
      const { envelope, next, attempt: number } = deliveries[0]!;
      if (next || number > envelope.arrival.attempt) stalled += 1 + lanes.countBehind(envelope);
    }
    return stalled < NEARLY_FULL * this.#prefetch ? 0 : receivedAt + LONGEST_WITNESS_WAIT - this.#clock.now();
  }

  #waitToFill(first: ReceivedDelivery): number {
    const batch = this.#batch;
    if (!batch || this.#waiting.size >= batch.size || !this.#joinsBatches(first)) return 0;
    const { source, receivedAt } = first.envelope;
    return source.workload.phase === 'running' ? receivedAt + batch.timeout - this.#clock.now() : 0;
  }

  #take(): ReceivedDelivery[] {
    const deliveries = [this.#waiting.shift()!];
    const size = this.#batch && this.#joinsBatches(deliveries[0]) ? this.#batch.size : 1;
    while (deliveries.length < size && this.#joinsBatches(this.#firstWanted())) deliveries.push(this.#waiting.shift()!);
    return deliveries;
  }

  /** One that may be poison would fail the whole batch. */
  #joinsBatches(delivery: ReceivedDelivery | undefined): boolean {
    return delivery?.envelope.isolation === 0 && !delivery.kept && !this.#gate?.isProbe(delivery);
  }

  #start(job: Job): void {
    this.#worker.run(job, this.#finish);
  }

  /** If it crashes the process, everything before it must be off the queue by then. */
  async #startAlone(job: Job): Promise<void> {
    this.#runningSuspects++;
    const { workload } = job;
    const [delivery] = job.deliveries as [ReceivedDelivery];
    const { source } = delivery.envelope;
    await until(() => workload.copies === 0 && workload.jobs.size === 1, [workload.changes], {
      signal: source.unwanted,
      timeout: SECOND,
    });
    await source.sync();
    if (!delivery.isWanted) this.#finish(job);
    else if (workload.isPaused) this.#finish(job, [delivery]);
    else this.#start(job);
  }

  readonly #finish = (job: Job, postponed?: readonly ReceivedDelivery[]): void => {
    this.#running.delete(job);
    if (job.deliveries[0]!.envelope.isolation > 0) this.#runningSuspects--;
    job.workload.finish(job);
    this.#lanes?.release(job.deliveries[0]!);
    for (const delivery of postponed?.toReversed() ?? NONE) {
      if (this.#lanes) this.#lanes.addFirst(delivery);
      else this.#waiting.unshift(delivery);
    }
    this.pump();
  };

  #setAlarm(wait: number): void {
    const at = Math.ceil(this.#clock.now() + wait);
    if (this.#alarm && this.#alarm.at <= at) return;
    this.#clearAlarm();
    const ring = () => {
      this.#alarm = undefined;
      this.pump();
    };
    this.#alarm = { at, timer: this.#clock.after(Math.ceil(wait), ring) };
  }

  #clearAlarm(): void {
    this.#alarm?.timer.cancel();
    this.#alarm = undefined;
  }

  #hasTime(): boolean {
    if (this.#sliceEnd !== undefined) return this.#clock.now() < this.#sliceEnd;
    this.#sliceEnd = this.#clock.now() + TIME_SLICE;
    this.#clock.soon(this.#endSlice);
    return true;
  }

  readonly #endSlice = (): void => {
    this.#sliceEnd = undefined;
    this.pump();
  };
}

function isStuck({ deliveries, startedAt }: Job): boolean {
  return deliveries.every(({ stage, abortedAt, envelope: { source } }) => {
    // Under no-ack, a lost channel aborts nothing, and the messages that it brought are still worked off.
    const overdueAt = Math.min(abortedAt, source.lostAt > startedAt ? source.lostAt : Infinity);
    return stage === 'running' && source.workload.clock.now() - overdueAt > GRACE;
  });
}

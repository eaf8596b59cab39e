import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as Leveret from 'leveret';
import { ATTEMPTS, type Job, type Ledger, RATE_LIMIT, tenantOf } from './ledger.js';
import { breakerDelaysOf, hasReader, heartbeatOf, needsRaisedLimit, type Scenario } from './scenario.js';
import type { Process } from './venue.js';

export type Library = Pick<
  typeof Leveret,
  'RabbitApplication' | 'NonRetryableError' | 'RetryAfterError' | 'defineMessage'
>;

const READER = 'totals';
/** The reader's own queue, after which its helpers are named. */
export const READER_QUEUE = `work.${READER}`;
const RETRY_DELAY = 150;
const HANDLER_TIMEOUT = 2500;

const BATCH_SIZE = 4;

/** An open circuit breaker counts, since it may stay open until more is sent. */
export function isRunning({ rabbit }: Service): boolean {
  const [listener] = rabbit.health().listeners;
  return listener?.status === 'up' || !!listener?.paused;
}

export function topologyOf(scenario: Scenario) {
  const { singleActive, bounded } = scenario;
  const type = scenario.stream ? 'stream' : scenario.type;
  const raised = needsRaisedLimit(scenario) && { arguments: { 'x-delivery-limit': 1_000_000 } };
  const limit = bounded && ({ maxLength: 25, overflow: 'reject-publish' } as const);
  const bindings = [{ exchange: 'orders', key: 'job.*' }];
  return {
    exchanges: [{ name: 'orders', type: 'topic' }],
    queues: [{ name: 'work', type, singleActiveConsumer: singleActive, bindings, ...limit, ...raised }],
  } satisfies Leveret.RabbitApplicationOptions;
}

/** It has the key and the binding that the other seeds write out. */
export function contractOf(library: Library) {
  const validate = (job: unknown) => ({ value: job });
  const type = { '~standard': { version: 1, vendor: 'walk', validate } } as const;
  return library.defineMessage({ exchange: 'orders', key: 'job.{key}', type });
}

interface Surroundings {
  readonly process: Process;
  readonly logger: Leveret.Logger;
  readonly crash: () => void;
  readonly partitions: number | undefined;
}

/** The application under test, in one process. Its handlers do what each message says, and tell the ledger. */
export class Service {
  readonly process: Process;
  readonly rabbit: Leveret.RabbitApplication;
  /** The listener's controls, which can be called from outside the process. */
  readonly listener = {
    start: () => this.process.run(() => this.#container.start()),
    stop: () => this.process.run(() => this.#container.stop()),
    pause: () => this.process.run(() => this.#container.pause()),
    resume: () => this.process.run(() => this.#container.resume()),
    removeQueue: () => this.process.run(() => this.#container.removeQueue('work')),
    addQueue: () => this.process.run(() => this.#container.addQueue('work')),
    setConcurrency: (count: number) => this.process.run(() => this.#container.setConcurrency(count)),
  };
  /** From the end of `pause()` to the call of `resume()`. */
  isPaused = false;
  readonly #library: Library;
  readonly #scenario: Scenario;
  readonly #ledger: Ledger;
  readonly #crash: () => void;
  readonly #partitions: number | undefined;
  #hasStopped = false;

  constructor(
    library: Library,
    scenario: Scenario,
    ledger: Ledger,
    { process, logger, crash, partitions }: Surroundings,
  ) {
    this.#partitions = partitions;
    this.#library = library;
    this.#scenario = scenario;
    this.#ledger = ledger;
    this.#crash = crash;
    this.process = process;
    this.rabbit = new library.RabbitApplication({
      url: process.url,
      logger,
      ...(scenario.lowLimits && { frameMax: 8192, channelMax: 16 }),
      ...(scenario.startsInBackground && { waitForBroker: false }),
      heartbeat: heartbeatOf(scenario),
      ...(scenario.tenants && { propagate: ['tenant'] }),
      ...topologyOf(scenario),
      ...ledger.bodies.options,
    });
    if (scenario.stream === 'unnamed')
      this.rabbit.on('settled', ({ status, delivery, error }) => {
        if (status === 'dropped') ledger.parked(ledger.jobIn(delivery.message.body, false), error);
      });
    // The promise about the breaker is newer than the release, which the real walk also runs.
    if (scenario.version)
      this.rabbit.on('paused', ({ by }) => {
        if (by === 'circuit-breaker' && !process.hasCrashed) ledger.breakerOpened(process);
      });
  }

  start(): Promise<void> {
    return this.process.run(async () => {
      await this.listen();
      await this.rabbit.start();
    });
  }

  async stop(timeout?: number): Promise<void> {
    await this.process.run(() => this.rabbit.stop({ timeout }));
    this.#hasStopped = true;
  }

  get #container(): Leveret.ListenerContainer {
    return this.rabbit.listener('work');
  }

  listen(): Promise<unknown> {
    const [scenario, ledger] = [this.#scenario, this.#ledger];
    const { acknowledgeMode, concurrency, prefetch, orderBy, batch, rateLimit, localRetries, recoverer } = scenario;
    const lastOffset = scenario.stream === 'lastOffset' ? async () => ledger.stream!.lastOffset : undefined;
    const check = async () => {
      await sleep(2);
      ledger.hasCheckFailed ||= ledger.isDependencyDown;
      if (ledger.isDependencyDown) throw new Error('the dependency is down');
    };
    const options = {
      id: 'work',
      queue: 'work',
      ...(scenario.stream && { stream: hasReader(scenario) ? { reader: READER, lastOffset } : {} }),
      message: scenario.contract && contractOf(this.#library),
      acknowledgeMode,
      concurrency,
      prefetch,
      retry: {
        attempts: ATTEMPTS,
        delays: [RETRY_DELAY],
        mode: localRetries && ('local' as const),
        ...(scenario.jitter && { jitter: 1 }),
      },
      timeout: scenario.behaviours.includes('hangs once') ? HANDLER_TIMEOUT : undefined,
      orderBy: orderBy && ((job: unknown) => (job as Job).key),
      ...(this.#partitions && { partitions: this.#partitions }),
      ...(scenario.orderScope && { orderScope: scenario.orderScope }),
      ...(scenario.circuitBreaker && {
        circuitBreaker: { ...breakerDelaysOf(scenario), ...(scenario.breakerCheck && { check }) },
      }),
      rateLimit: rateLimit && { ...RATE_LIMIT, ...(scenario.sharedLimit && { shared: 'partner' }) },
      recoverer: recoverer && ((error: unknown, delivery: Leveret.Delivery) => this.#recover(error, delivery)),
    };
    const handleAll = async (jobs: unknown[], deliveries: Leveret.Delivery[]) => {
      if (!this.process.hasCrashed) ledger.called();
      await Promise.all(jobs.map((job, index) => this.#handle(job as Job, deliveries[index]!)));
      this.#checkContext(jobs as Job[]);
    };
    return batch
      ? this.rabbit.listen({ ...options, batch: { size: BATCH_SIZE, timeout: 50 } }, handleAll)
      : this.rabbit.listen(options, (job, delivery) => handleAll([job], [delivery]));
  }

  async #recover(error: unknown, { message }: Leveret.Delivery): Promise<never> {
    await sleep(30);
    this.#checkContext([this.#ledger.jobIn(message.body, false)]);
    throw error;
  }

  #checkContext(jobs: readonly Job[]): void {
    if (!this.#scenario.tenants || this.process.hasCrashed) return;
    const [first, ...others] = new Set(jobs.map(tenantOf));
    const { tenant } = this.rabbit.context;
    if (tenant !== (others.length === 0 ? first : undefined))
      this.#ledger.breach('context follows its message', `message ${jobs[0]!.id} had the tenant ${String(tenant)}`);
  }

  async #handle(job: Job, delivery: Leveret.Delivery): Promise<void> {
    const [ledger, { process }] = [this.#ledger, this];
    const { acknowledgeMode, batch, behaviours, orderBy, stream } = this.#scenario;
    // A simulated process that has crashed still runs the promises that were already resolved.
    if (process.hasCrashed) return;
    if (this.isPaused) ledger.breach('no handler in a pause', `message ${job.id}`);
    if (this.#hasStopped) ledger.breach('no handler after a stop', `message ${job.id}`);
    ledger.began(job, delivery.attempt, `${delivery.exchange}/${delivery.routingKey}`, process, delivery.deliveryTag);
    ledger.stream?.began(job, delivery.offset!);
    // A manual ack comes after the handler has returned. So does a failure, where the listener still keeps the order then.
    const later = (settle: () => void) => setTimeout(settle, job.id % 20);
    try {
      await this.#work(job, delivery);
      if (process.hasCrashed) return;
      ledger.succeeded(job, process);
      ledger.stream?.succeeded(job, delivery.offset!);
      if (acknowledgeMode === 'manual') later(() => delivery.ack());
      // The timeout of one that hangs would fail the rest of its batch.
      else if (batch && (behaviours.includes('hangs once') || this.#scenario.faults.includes('consumer timeout')))
        delivery.ack();
    } catch (error) {
      if (process.hasCrashed) return;
      ledger.failed(job, error, process);
      if (acknowledgeMode === 'manual' && (orderBy || stream === 'lastOffset')) later(() => delivery.fail(error));
      else delivery.fail(error);
    }
  }

  async #work(job: Job, { attempt, signal, deliveryTag }: Leveret.Delivery): Promise<void> {
    const ledger = this.#ledger;
    const { behaviour } = job;
    const entry = ledger.entries[job.id]!;
    // Half of them crash the process before any other code can run.
    if (behaviour === 'crashes' && job.id % 2 === 0 && !entry.isParked) return this.#crash();
    await sleep(behaviour === 'slow' ? 40 : 2);
    if (behaviour === 'crashes' && !entry.isParked) return this.#crash();
    if (ledger.isDependencyDown) {
      // A duplicate of this message may fail the same attempt later.
      ledger.mustWait(job, attempt + 1, 0, this.process, deliveryTag);
      throw new Error('the dependency is down');
    }
    const isFirstCall = entry.calls === 1;
    if (behaviour === 'hangs once' && isFirstCall) {
      if (!signal.aborted) await once(signal, 'abort');
      throw signal.reason;
    }
    const failsOnce = behaviour === 'fails once' || behaviour === 'urgent retry' || behaviour === 'retry after';
    // A probe uses no attempt, so there a failure that goes by the attempt would last.
    const isFirst = this.#scenario.circuitBreaker ? isFirstCall : attempt === 1;
    if (behaviour !== 'poison' && !(failsOnce && isFirst)) return;
    if (behaviour === 'poison' && ledger.isPoisonFinal) throw new this.#library.NonRetryableError('failed for good');
    const wait = behaviour === 'retry after' ? job.wait : RETRY_DELAY;
    ledger.mustWait(job, attempt + 1, wait, this.process, deliveryTag);
    throw behaviour === 'retry after' ? new this.#library.RetryAfterError(wait) : new Error('failed on purpose');
  }
}

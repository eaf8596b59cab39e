import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type * as Leveret from 'leveret';
import type { Job, Ledger } from './ledger.js';
import { hasReader, needsRaisedLimit, type Scenario } from './scenario.js';

export type Library = Pick<typeof Leveret, 'RabbitApplication' | 'RetryAfterError' | 'defineMessage'>;

export const HEARTBEAT = 1000;
const READER = 'totals';
/** The reader's own queue, after which its helpers are named. */
export const READER_QUEUE = `work.${READER}`;
const RETRY_DELAY = 150;
const HANDLER_TIMEOUT = 2500;

export interface Service {
  readonly rabbit: Leveret.RabbitApplication;
  readonly listener: Leveret.ListenerContainer;
}

/** An open circuit breaker counts, since it may stay open until more is sent. */
export function isRunning({ rabbit }: Service): boolean {
  const { status, paused } = rabbit.health().listeners[0]!;
  return status === 'up' || !!paused;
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

/** The application under test, not yet started. Its handlers do what each message says, and tell the ledger. */
export async function createService(
  library: Library,
  scenario: Scenario,
  ledger: Ledger,
  connection: Pick<Leveret.RabbitApplicationOptions, 'url' | 'logger'>,
): Promise<Service> {
  const { acknowledgeMode, concurrency, prefetch, orderBy, batch, rateLimit, localRetries, recoverer, behaviours } =
    scenario;
  const limits = scenario.lowLimits && { frameMax: 8192, channelMax: 16 };
  const rabbit = new library.RabbitApplication({
    ...connection,
    ...limits,
    ...(scenario.startsInBackground && { waitForBroker: false }),
    heartbeat: HEARTBEAT,
    ...topologyOf(scenario),
  });
  const busyKeys = new Set<number>();

  const work = async (job: Job, { attempt, signal, exchange, routingKey, offset }: Leveret.Delivery) => {
    ledger.began(job, attempt, `${exchange}/${routingKey}`);
    ledger.stream?.began(job, offset!);
    const { behaviour } = job;
    await sleep(behaviour === 'slow' ? 40 : 2);
    if (ledger.isDependencyDown) throw new Error('the dependency is down');
    const isFirstCall = ledger.entries[job.id]!.calls === 1;
    if (behaviour === 'hangs once' && isFirstCall) {
      if (!signal.aborted) await once(signal, 'abort');
      throw signal.reason;
    }
    const failsOnce = behaviour === 'fails once' || behaviour === 'urgent retry' || behaviour === 'retry after';
    // A probe uses no attempt, so there a failure that goes by the attempt would last.
    const isFirst = scenario.circuitBreaker ? isFirstCall : attempt === 1;
    if (behaviour !== 'poison' && !(failsOnce && isFirst)) return;
    const wait = behaviour === 'retry after' ? job.wait : RETRY_DELAY;
    ledger.failed(job, attempt, wait);
    throw behaviour === 'retry after' ? new library.RetryAfterError(wait) : new Error('failed on purpose');
  };

  const handle = async (job: Job, delivery: Leveret.Delivery) => {
    if (orderBy && busyKeys.has(job.key)) ledger.breach('one handler for a key', `message ${job.id}`);
    busyKeys.add(job.key);
    // A manual ack comes after the handler has returned. So does a failure, where the listener still keeps the order then.
    const later = (settle: () => void) => setTimeout(settle, job.id % 20);
    try {
      await work(job, delivery);
      ledger.succeeded(job);
      ledger.stream?.succeeded(job, delivery.offset!);
      if (acknowledgeMode === 'manual') later(() => delivery.ack());
      // The timeout of one that hangs would fail the rest of its batch.
      else if (batch && behaviours.includes('hangs once')) delivery.ack();
    } catch (error) {
      if (acknowledgeMode === 'manual' && (orderBy || scenario.stream === 'lastOffset'))
        later(() => delivery.fail(error));
      else delivery.fail(error);
    } finally {
      busyKeys.delete(job.key);
    }
  };

  if (scenario.stream === 'unnamed')
    rabbit.on('settled', ({ status, delivery, error }) => {
      if (status === 'dropped') ledger.parked(JSON.parse(delivery.message.body.toString()) as Job, error);
    });
  const lastOffset = scenario.stream === 'lastOffset' ? async () => ledger.stream!.lastOffset : undefined;
  const options = {
    id: 'work',
    queue: 'work',
    ...(scenario.stream && { stream: hasReader(scenario) ? { reader: READER, lastOffset } : {} }),
    message: scenario.contract && contractOf(library),
    acknowledgeMode,
    concurrency,
    prefetch,
    retry: {
      attempts: 4,
      delays: [RETRY_DELAY],
      mode: localRetries && ('local' as const),
      ...(scenario.jitter && { jitter: 1 }),
    },
    timeout: behaviours.includes('hangs once') ? HANDLER_TIMEOUT : undefined,
    orderBy: orderBy && ((job: unknown) => (job as Job).key),
    ...(scenario.circuitBreaker && { circuitBreaker: { delay: 100, maxDelay: 400 } }),
    rateLimit: rateLimit && { max: 10, per: 100 },
    recoverer: recoverer && ((error: unknown) => sleep(30).then(() => Promise.reject(error))),
  };
  const handleBatch = (jobs: unknown[], deliveries: Leveret.Delivery[]) =>
    Promise.all(jobs.map((job, index) => handle(job as Job, deliveries[index]!)));
  const listener = await (batch
    ? rabbit.listen({ ...options, batch: { size: 4, timeout: 50 } }, handleBatch)
    : rabbit.listen(options, (job, delivery) => handle(job as Job, delivery)));
  return { rabbit, listener };
}

import { formatDuration, LONGEST_TIMER } from '../../support/duration';
import {
  ConfigError,
  ConversionError,
  NonRetryableError,
  RetryAfterError,
  ValidationError,
} from '../../support/errors';
import { messageOf, quote } from '../../support/text';
import { sleep } from '../../support/waiting';
import { Copier } from './copier';
import type { Envelope } from './envelope';
import type { ListenerContext } from '../consuming/listener-context';
import type { ListenerSettings } from '../options/listener-settings';
import { ReceivedDelivery, type Settles } from './received-delivery';
import { Recovery } from './recovery';
import { deliveryCountOf } from './redelivery-guard';
import { Replier } from '../handling/replier';
import { RequeuePacer } from './requeue-pacer';

/** The one place that decides the fate of a delivery, once. */
export class Settler implements Settles {
  readonly #settings: ListenerSettings;
  readonly #context: ListenerContext;
  readonly #resume: (delivery: ReceivedDelivery) => void;
  readonly #pacer = new RequeuePacer();
  readonly #copier: Copier;
  readonly #recovery: Recovery;
  readonly #queuesHeardFrom = new Set<string>();

  /** `resume` takes a local retry that no running job is waiting for. */
  constructor(settings: ListenerSettings, context: ListenerContext, resume: (delivery: ReceivedDelivery) => void) {
    this.#settings = settings;
    this.#context = context;
    this.#resume = resume;
    this.#copier = new Copier(context, settings.id);
    this.#recovery = new Recovery(context, settings.id, this.#copier, new Replier(settings, context));
  }

  get problem(): string | undefined {
    return this.#copier.problem;
  }

  /** The first attempt at a message, unless it has come back too often to be given to a handler again. */
  admit(envelope: Envelope): ReceivedDelivery | undefined {
    const delivery = new ReceivedDelivery(envelope, envelope.arrival.attempt, this);
    const { queue, plan } = envelope.consumer;
    // Only a new process follows a crash. A later consumer follows a stop or a lost connection.
    const isFirst = envelope.tag === 1 && !this.#queuesHeardFrom.has(queue);
    if (isFirst) this.#queuesHeardFrom.add(queue);
    const count = deliveryCountOf(envelope.wire);
    if (count === 0) return delivery;
    const verdict = plan.guard.judge(count, isFirst);
    envelope.runsAlone = verdict === 'run-alone' && !this.#pacer.hasRequeued(envelope.wire);
    if (verdict !== 'recover') return delivery;
    const reason =
      `It was delivered ${count} times and came back each time, so the queue's delivery limit would soon have ` +
      'dropped it. It may be crashing the process; but stops, requeues and lost connections count too.';
    this.fail(delivery, new NonRetryableError(reason));
    return undefined;
  }

  /** Drops the requests whose callers have stopped waiting. The broker does that only for those that it still holds. */
  withoutExpired(deliveries: readonly ReceivedDelivery[]): readonly ReceivedDelivery[] {
    if (!deliveries.some(isExpired)) return deliveries;
    return deliveries.filter((delivery) => {
      if (!isExpired(delivery)) return true;
      this.#log('warn', `dropped ${delivery.label}, a request whose time had run out. If it had not, set the clocks.`);
      this.ack(delivery, false);
      return false;
    });
  }

  /** The handler has returned. */
  complete(delivery: ReceivedDelivery): void {
    if (this.#settings.acknowledgeMode !== 'manual') this.ack(delivery, false);
  }

  /** The handler has thrown. */
  throw(deliveries: readonly ReceivedDelivery[], error: unknown): void {
    const [first] = deliveries;
    if (first && deliveries.every((delivery) => delivery.isSettled) && !first.signal.aborted) {
      this.#log('error', `threw after it had settled ${first.label}: ${messageOf(error)}`);
    }
    for (const delivery of deliveries) this.fail(delivery, error);
  }

  ack(delivery: ReceivedDelivery, multiple: boolean): void {
    if (multiple) for (const each of this.#upTo(delivery)) this.ack(each, false);
    else if (claim(delivery)) {
      delivery.isAcked = true;
      delivery.envelope.consumer.ack(delivery.envelope);
    }
  }

  nack(delivery: ReceivedDelivery, requeue: boolean, multiple: boolean): void {
    if (multiple) for (const each of this.#upTo(delivery)) this.nack(each, requeue, false);
    else if (!requeue) this.fail(delivery, new NonRetryableError('The handler called nack().'));
    // The broker has let go of a no-ack message, so a retry is the only way back.
    else if (this.#settings.acknowledgeMode === 'none')
      this.fail(delivery, new Error('The handler called nack({ requeue: true }).'));
    else if (claim(delivery)) void this.#requeue(delivery.envelope);
  }

  fail(delivery: ReceivedDelivery, error: unknown): void {
    if (!claim(delivery)) return;
    const wait = this.#waitAfter(delivery, error);
    if (wait === undefined) this.#recovery.recover(delivery, error);
    else if (delivery.envelope.consumer.plan.retriesLocally) this.#retryLocally(delivery, error, wait);
    else
      void this.#copier
        .retry(delivery, wait)
        .then((isStored) => isStored && this.#announceRetry(delivery, error, wait));
  }

  #waitAfter({ envelope, attempt, reading }: ReceivedDelivery, error: unknown): number | undefined {
    // The caller of a request is waiting, and can try again itself.
    if (isFinal(error) || envelope.deadline !== undefined) return undefined;
    // Its key is not known, so a retry would run beside, and after, later messages of the same key.
    if (reading?.failed) return undefined;
    const planned = this.#settings.retry.waitAfter(attempt);
    if (planned === undefined || !(error instanceof RetryAfterError)) return planned;
    return envelope.consumer.plan.retriesLocally ? Math.min(error.delay, LONGEST_TIMER) : error.delay;
  }

  #retryLocally(delivery: ReceivedDelivery, error: unknown, wait: number): void {
    const { envelope } = delivery;
    const { consumer } = envelope;
    delivery.next = sleep(wait, consumer.unwanted).then((isDue) =>
      isDue ? new ReceivedDelivery(envelope, delivery.attempt + 1, this) : undefined,
    );
    if (delivery.stage !== 'running') void delivery.next.then((next) => next && this.#resume(next));
    this.#announceRetry(delivery, error, wait);
  }

  #announceRetry(delivery: ReceivedDelivery, error: unknown, delay: number): void {
    const { id: listenerId, retry } = this.#settings;
    const attempt = `attempt ${delivery.attempt} of ${retry.attempts}`;
    this.#log(
      'warn',
      `failed on ${delivery.label} at ${attempt}, and will retry in ${formatDuration(delay)}: ${messageOf(error)}`,
    );
    this.#context.events.emit('retry', { listenerId, delivery, error, delay });
  }

  async #requeue(envelope: Envelope): Promise<void> {
    const pause = this.#pacer.pauseFor(envelope.wire);
    if (pause === 0 || (await sleep(pause, envelope.consumer.unwanted))) envelope.consumer.nack(envelope, true);
  }

  /** What `multiple` covers: this delivery and the earlier ones that a handler has seen, but no other handler's. */
  #upTo(last: ReceivedDelivery): ReceivedDelivery[] {
    if (last.isSettled) return [];
    const { concurrency, batch } = this.#settings;
    if (concurrency > 1 && batch && last.batch) return last.batch.slice(0, last.batch.indexOf(last) + 1);
    if (concurrency > 1) {
      throw new ConfigError(
        `${this.#settings.owner}: "multiple" would settle messages that other handlers are working on. Settle each ` +
          'by itself, or use a concurrency of 1.',
      );
    }
    const covered: ReceivedDelivery[] = [];
    for (const { tag, delivery } of last.envelope.consumer.unsettled) {
      if (tag > last.envelope.tag) break;
      if (delivery && delivery.stage !== 'waiting') covered.push(delivery);
    }
    return covered;
  }

  #log(level: 'warn' | 'error', text: string): void {
    this.#context.logger[level](`Listener ${quote(this.#settings.id)} ${text}`);
  }
}

/** True for the first to ask, and only while the message is still ours. */
function claim(delivery: ReceivedDelivery): boolean {
  if (delivery.isSettled) return false;
  delivery.isSettled = true;
  return !delivery.envelope.consumer.isVoid;
}

function isExpired({ envelope: { deadline } }: ReceivedDelivery): boolean {
  return deadline !== undefined && Date.now() >= deadline;
}

function isFinal(error: unknown): boolean {
  return error instanceof NonRetryableError || error instanceof ConversionError || error instanceof ValidationError;
}

import { ConfigError, NonRetryableError } from '../../support/errors';
import { messageOf } from '../../support/text';
import { sleep } from '../../support/waiting';
import { Replier, type ReplyContext } from '../handling/replier';
import type { ListenerSettings } from '../options/listener-settings';
import type { Attempt } from './attempt';
import type { Copies } from './copier';
import type { Envelope } from './envelope';
import { FailureProcessor } from './failure-processor';
import { ReceivedDelivery, type Settles } from './received-delivery';
import { deliveryCountOf } from './redelivery-guard';
import { Reporter, type ReportingContext } from './reporter';
import { RequeuePacer } from './requeue-pacer';

/** Settles each delivery once: whatever asks first, be it the handler, its result or its timeout, has its way. */
export class Settler implements Settles {
  readonly #settings: ListenerSettings;
  readonly #reporter: Reporter;
  readonly #failures: FailureProcessor;
  readonly #pacer = new RequeuePacer();
  readonly #queuesHeardFrom = new Set<string>();

  /** `resume` takes a local retry that no running job is waiting for. */
  constructor(
    settings: ListenerSettings,
    context: ReportingContext & ReplyContext,
    copies: Copies,
    resume: (delivery: ReceivedDelivery) => void,
  ) {
    this.#settings = settings;
    const reporter = (this.#reporter = new Reporter(settings.id, context));
    const replier = new Replier(settings, context);
    this.#failures = new FailureProcessor({ copies, replier, reporter, settler: this, resume });
  }

  /** The first attempt at a message, unless it has come back too often to be given to a handler again. */
  admit(envelope: Envelope): ReceivedDelivery | undefined {
    const delivery = new ReceivedDelivery(envelope, envelope.arrival.attempt, this);
    const { queue, plan } = envelope.source;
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
      this.#reporter.log(
        'warn',
        `dropped ${delivery.label}, a request whose time had run out. If it had not, set the clocks.`,
      );
      this.#ack(delivery, 'dropped');
      return false;
    });
  }

  /** The handler has returned. */
  complete(delivery: ReceivedDelivery, result?: unknown): void {
    delivery.result = result;
    if (this.#settings.acknowledgeMode !== 'manual') this.ack(delivery, false);
  }

  /** The handler has thrown. */
  throw(deliveries: readonly ReceivedDelivery[], error: unknown): void {
    const [first] = deliveries;
    if (first && deliveries.every((delivery) => delivery.state !== 'open') && !first.signal.aborted) {
      this.#reporter.log('error', `threw after it had settled ${first.label}: ${messageOf(error)}`);
    }
    for (const delivery of deliveries) this.fail(delivery, error);
  }

  ack(delivery: ReceivedDelivery, multiple: boolean): void {
    if (multiple) for (const each of this.#upTo(delivery)) each.ack();
    else this.#ack(delivery, 'handled');
  }

  nack(delivery: ReceivedDelivery, requeue: boolean, multiple: boolean): void {
    if (multiple) for (const each of this.#upTo(delivery)) each.nack({ requeue });
    else if (!requeue) this.fail(delivery, new NonRetryableError('The handler called nack().'));
    // The broker has let go of a no-ack message, so a retry is the only way back.
    else if (this.#settings.acknowledgeMode === 'none')
      this.fail(delivery, new Error('The handler called nack({ requeue: true }).'));
    else if (claim(delivery, 'nacked')) void this.#requeue(delivery);
  }

  fail(delivery: ReceivedDelivery, error: unknown): void {
    if (claim(delivery, 'nacked')) void this.#failures.process(delivery, { error, step: 'attempt' });
  }

  lose(delivery: ReceivedDelivery, error: Error): void {
    this.#reporter.settled(delivery, this.#settings.acknowledgeMode === 'none' ? 'dropped' : 'requeued', { error });
  }

  #ack(delivery: ReceivedDelivery, status: 'handled' | 'dropped'): void {
    if (!claim(delivery, 'acked')) return;
    delivery.envelope.source.ack(delivery.envelope);
    this.#reporter.settledOnceWritten(delivery, status);
  }

  async #requeue(delivery: ReceivedDelivery): Promise<void> {
    const { envelope } = delivery;
    const pause = this.#pacer.pauseFor(envelope.wire);
    // A stop cuts the pause short.
    if (pause > 0) await sleep(pause, envelope.source.unwanted);
    envelope.source.nack(envelope, true);
    this.#reporter.settledOnceWritten(delivery, 'requeued');
  }

  /** What `multiple` covers: this delivery and the earlier ones that a handler has seen, but no other handler's. */
  #upTo(last: ReceivedDelivery): Attempt[] {
    if (last.state !== 'open') return [];
    const { concurrency, batch } = this.#settings;
    if (concurrency > 1 && batch && last.batch) return last.batch.slice(0, last.batch.indexOf(last) + 1);
    if (concurrency > 1) {
      throw new ConfigError(
        `${this.#settings.owner}: "multiple" would settle messages that other handlers are working on. Settle each ` +
          'by itself, or use a concurrency of 1.',
      );
    }
    const covered: Attempt[] = [];
    for (const { tag, delivery } of last.envelope.source.unsettled) {
      if (tag > last.envelope.tag) break;
      if (delivery && delivery.stage !== 'waiting') covered.push(delivery);
    }
    return covered;
  }
}

/** True for the first to ask, and only while the message is still ours. */
function claim(delivery: ReceivedDelivery, state: 'acked' | 'nacked'): boolean {
  if (delivery.state !== 'open') return false;
  const { isVoid } = delivery.envelope.source;
  delivery.state = isVoid ? 'nacked' : state;
  return !isVoid;
}

function isExpired({ envelope: { deadline } }: ReceivedDelivery): boolean {
  return deadline !== undefined && Date.now() >= deadline;
}

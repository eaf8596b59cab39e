import { LONGEST_TIMER } from '../../support/duration';
import { ConfigError, NonRetryableError, RabbitError } from '../../support/errors';
import { messageOf } from '../../support/text';
import { sleep } from '../../support/waiting';
import { Replier, type ReplyContext } from '../handling/replier';
import type { ListenerSettings } from '../options/listener-settings';
import type { Attempt } from './attempt';
import type { Copies } from './copier';
import type { DeliverySource, Envelope } from './envelope';
import { ExpectedReturns } from './expected-returns';
import { FailureProcessor } from './failure-processor';
import { ReceivedDelivery, type Settles } from './received-delivery';
import { deliveryCountOf, isolationFor } from './redelivery-guard';
import { Reporter, type ReportingContext } from './reporter';
import { pauseAfter, RequeuePacer } from './requeue-pacer';

/** A message that is early by less waits in the process. */
const HELD_UNTIL_DUE = 1000;
/** A policy may send it straight back each time. */
const PAUSE_BEFORE_POSTPONING = 250;

/** Settles each delivery once: whatever asks first, be it the handler, its result or its timeout, has its way. */
export class Settler implements Settles {
  readonly #settings: ListenerSettings;
  readonly #reporter: Reporter;
  readonly #failures: FailureProcessor;
  readonly #copies: Copies;
  readonly #resume: (delivery: ReceivedDelivery) => void;
  readonly #replier: Replier;
  readonly #returns = new ExpectedReturns();
  readonly #pacer = new RequeuePacer();
  readonly #queuesHeardFrom = new Set<string>();

  /** `resume` takes a delivery that was held back, or a local retry that no running job is waiting for. */
  constructor(
    settings: ListenerSettings,
    context: ReportingContext & ReplyContext,
    copies: Copies,
    resume: (delivery: ReceivedDelivery) => void,
  ) {
    this.#settings = settings;
    this.#copies = copies;
    this.#resume = resume;
    const reporter = (this.#reporter = new Reporter(settings.id, context));
    const replier = (this.#replier = new Replier(settings, context));
    this.#failures = new FailureProcessor({ copies, replier, reporter, returns: this.#returns, settler: this, resume });
  }

  get counts(): Readonly<Reporter['counts']> {
    return this.#reporter.counts;
  }

  /** The first attempt at a message. Nothing if it is not to be handled now: then it is dealt with, or resumed later. */
  admit(envelope: Envelope): ReceivedDelivery | undefined {
    const { wire, source, arrival } = envelope;
    const history = this.#returns.recall(envelope);
    const delivery = new ReceivedDelivery(envelope, history?.attempt ?? arrival.attempt, this);
    // Only a new process follows a crash. A later consumer follows a stop or a lost connection.
    const isFirst = envelope.tag === 1 && !this.#queuesHeardFrom.has(source.queue);
    if (isFirst) this.#queuesHeardFrom.add(source.queue);
    if (history?.failure) {
      this.fail(delivery, history.failure.error);
      return undefined;
    }
    if (history?.kept) delivery.kept = { ...history.kept, hasReturned: true };
    // Nothing can be sent back into a stream, and its order is that of the offsets.
    if (source.plan.stream) return delivery;
    if (arrival.dueAt !== undefined) return void this.#postpone(delivery, arrival.dueAt);
    const count = deliveryCountOf(wire);
    if (count === 0) return delivery;
    // One that the handler has requeued is no suspect, and its count must go on, or it would never end.
    const isSuspect = !this.#pacer.hasRequeued(wire);
    const verdict = source.plan.guard.judge(wire, { isFirst, isBehindSuspect: isSuspect && holdsSuspect(source) });
    if (verdict === 'ordinary') return delivery;
    if (isSuspect) envelope.isolation = isolationFor(count);
    if (verdict === 'run-alone') return delivery;
    if (verdict === 'renew')
      return void this.#copies.renew(envelope).then((isDone) => isDone || this.#resume(delivery));
    const reason =
      `It was delivered ${count} times and came back each time, so the queue's delivery limit would soon have ` +
      'dropped it. It may be crashing the process; but requeues and lost connections count too.';
    this.fail(delivery, new NonRetryableError(reason));
    return undefined;
  }

  /** At a stop: takes a message from whoever has it, and copies it to the back of its queue. False if that failed. */
  async renew(envelope: Envelope, reason: Error): Promise<boolean> {
    const delivery = envelope.delivery instanceof ReceivedDelivery ? envelope.delivery : undefined;
    const hasBegun = !!delivery && delivery.stage !== 'waiting';
    if (hasBegun && claim(delivery, 'nacked')) delivery.abort(reason);
    const isDone = await this.#copies.renew(envelope);
    if (isDone && hasBegun) this.#reporter.settled(delivery, 'requeued', { error: reason });
    return isDone;
  }

  /** Drops the requests whose callers have stopped waiting. The broker does that only for those that it still holds. */
  withoutExpired(deliveries: readonly ReceivedDelivery[]): readonly ReceivedDelivery[] {
    if (!deliveries.some(({ envelope }) => envelope.isOverdue)) return deliveries;
    return deliveries.filter((delivery) => {
      if (!delivery.envelope.isOverdue) return true;
      this.#reporter.log('warn', `dropped ${delivery.label}, a request whose caller had stopped waiting.`, delivery, {
        event: 'message.dropped',
      });
      this.#ack(delivery, 'dropped');
      return false;
    });
  }

  /** Answers a request that no handler will see. */
  refuse(delivery: ReceivedDelivery, error: Error): void {
    if (!claim(delivery, 'nacked')) return;
    this.#replier.replyWithError(delivery, error);
    delivery.envelope.source.ack(delivery.envelope);
    this.#reporter.settledOnceWritten(delivery, 'answered', { error });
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
      this.#reporter.log('error', `threw after it had settled ${first.label}: ${messageOf(error)}`, first, {
        event: 'message.late-error',
        error,
      });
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
    if (!claim(delivery, 'nacked')) return;
    this.#returns.forget(delivery.envelope);
    // With manual acks, the caller may be the handler of another message.
    void delivery.context.run(() =>
      this.#failures.process(delivery, { error, step: 'attempt', doubt: delivery.call?.failed(delivery, error) }),
    );
  }

  lose(delivery: ReceivedDelivery, error: Error): void {
    if (delivery.envelope.source.hasTimedOut) this.#countTimeout(delivery);
    delivery.call?.abandoned(delivery);
    this.#reporter.settled(delivery, this.#settings.acknowledgeMode === 'none' ? 'dropped' : 'requeued', { error });
  }

  /** Otherwise a job that exceeds the consumer timeout would begin anew for ever. */
  #countTimeout(delivery: ReceivedDelivery): void {
    const { envelope, attempt, state, next } = delivery;
    // One that waits for a local retry has used its attempt already.
    if (state !== 'open') return next && this.#returns.remember(envelope, { attempt: attempt + 1 });
    const error = new RabbitError(
      'CONSUMER_TIMEOUT',
      "The broker took the message back at its consumer timeout. Raise the queue's consumerTimeout, or lower prefetch.",
    );
    this.#failures.processTakenBack(delivery, {
      error,
      step: 'attempt',
      doubt: delivery.call?.failed(delivery, error),
    });
  }

  #ack(delivery: ReceivedDelivery, status: 'handled' | 'dropped'): void {
    if (!claim(delivery, 'acked')) return;
    this.#returns.forget(delivery.envelope);
    delivery.call?.succeeded(delivery);
    delivery.envelope.source.ack(delivery.envelope);
    this.#reporter.settledOnceWritten(delivery, status);
  }

  async #postpone(delivery: ReceivedDelivery, dueAt: number): Promise<void> {
    const { envelope } = delivery;
    const waits = async (millis: number) =>
      (await sleep(millis, envelope.source.unwanted, envelope.clock)) && delivery.isWanted;
    if (dueAt - envelope.clock.date() >= HELD_UNTIL_DUE) {
      if (!(await waits(PAUSE_BEFORE_POSTPONING))) return;
      try {
        await this.#copies.postpone(delivery, Math.max(1, dueAt - envelope.clock.date()));
        return;
      } catch {
        // This user may not use the helpers, so the message waits here.
      }
    }
    while (envelope.clock.date() < dueAt)
      if (!(await waits(Math.min(LONGEST_TIMER, dueAt - envelope.clock.date())))) return;
    this.#resume(delivery);
  }

  async #requeue(delivery: ReceivedDelivery): Promise<void> {
    const { envelope } = delivery;
    delivery.call?.abandoned(delivery);
    if (envelope.source.plan.stream) return this.#repeat(delivery);
    const pause = this.#pacer.pauseFor(envelope.wire);
    // At a stop the close requeues it. A nack could bring it back to this consumer first, and so count twice.
    if (
      pause > 0 &&
      !(await sleep(pause, envelope.source.unwanted, envelope.clock)) &&
      envelope.source.workload.isStopping
    )
      return;
    envelope.source.nack(envelope, true);
    this.#reporter.settledOnceWritten(delivery, 'requeued');
  }

  /** A stream takes nothing back, so a requeue is a local retry that uses no attempt. */
  #repeat(delivery: ReceivedDelivery): void {
    const { envelope, attempt } = delivery;
    delivery.next = sleep(pauseAfter(envelope.requeues), envelope.source.unwanted, envelope.clock).then((isDue) => {
      envelope.requeues++;
      return isDue ? new ReceivedDelivery(envelope, attempt, this) : undefined;
    });
    if (delivery.stage !== 'running') void delivery.next.then((next) => next && this.#resume(next));
    this.#reporter.kept(delivery, undefined);
  }

  /** What `multiple` covers: this delivery and the earlier ones that a handler has seen, but no other handler's. */
  #upTo(last: ReceivedDelivery): Attempt[] {
    if (last.state !== 'open') return [];
    const { concurrency, batch } = this.#settings;
    if (concurrency > 1 && batch && last.batch) {
      const { source, tag } = last.envelope;
      return last.batch.filter(({ envelope }) => envelope.source === source && envelope.tag <= tag);
    }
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

function holdsSuspect(source: DeliverySource): boolean {
  for (const { isolation } of source.unsettled) if (isolation > 0) return true;
  return false;
}

import type { StreamReader } from '../../stream/stream-reader';
import { SECOND } from '../../support/duration';
import { ignore } from '../../support/waiting';
import type { Scheduler } from '../scheduling/scheduler';
import type { Copies } from '../settling/copier';
import type { Envelope } from '../settling/envelope';
import { deliveryCountOf } from '../settling/redelivery-guard';
import type { Consumer } from './consumer';
import { type DrainParts, PATIENCE_FOR_ACKS } from './drain';
import { fitsBack, isRequeueFree, requeue, requeueInOrder } from './requeue';
import type { Subscription } from './subscription';

const INTERVAL = 250;
/** Half of the shortest consumer timeout that the broker supports. AMQP does not show the real one. */
const SHORT_HOLD = 30 * SECOND;

export interface HolderParts extends Pick<
  DrainParts,
  'workload' | 'subscriptions' | 'readers' | 'isInDoubt' | 'receive'
> {
  readonly scheduler: Pick<Scheduler, 'review' | 'isHoldingBack' | 'asksForFreshMessages'>;
  readonly copies: Pick<Copies, 'renew'>;
}

/**
 * Looks after the prefetched messages while a pause or the circuit breaker holds them back. Holding them meets the
 * consumer timeout, requeuing them counts toward a quorum queue's delivery limit, and a copy loses its place.
 */
export class Holder {
  readonly #parts: HolderParts;
  /** Since the breaker was last free of doubt. */
  readonly #widened = new Set<Subscription>();
  #timer: NodeJS.Timeout | undefined;
  #round: Promise<void> | undefined;
  #pausedAt = Infinity;

  constructor(parts: HolderParts) {
    this.#parts = parts;
  }

  start(): void {
    this.#timer ??= setInterval(() => void (this.#round ?? this.look()), INTERVAL).unref();
  }

  stop(): void {
    clearInterval(this.#timer);
  }

  /** It never rejects. */
  async look(): Promise<void> {
    while (this.#round) await this.#round;
    await (this.#round = this.#tendAll()
      .catch(ignore)
      .then(() => void (this.#round = undefined)));
  }

  async #tendAll(): Promise<void> {
    const { workload, scheduler, subscriptions, readers } = this.#parts;
    if (workload.phase !== 'running') return;
    this.#pausedAt = workload.isPaused ? Math.min(this.#pausedAt, performance.now()) : Infinity;
    if (!this.#parts.isInDoubt()) {
      this.#widened.clear();
      for (const reader of readers) reader.setWide(false);
    }
    if (!workload.isPaused && !scheduler.isHoldingBack) return;
    scheduler.review();
    const needsRoom = !workload.isPaused && scheduler.asksForFreshMessages();
    await Promise.all(subscriptions.map((subscription) => this.#tend(subscription, needsRoom)));
    await Promise.all(readers.map((reader) => this.#tendStream(reader, needsRoom)));
    scheduler.review();
  }

  /** Holding a stream's messages costs nothing. But a paused reader must not keep its standby from reading. */
  async #tendStream(reader: StreamReader, needsRoom: boolean): Promise<void> {
    const { workload } = this.#parts;
    if (needsRoom) reader.setWide(true);
    // A message that waits for a retry is left to the next reader, and so is one that stays open for long.
    const mayBeAcked = ({ delivery }: Envelope) =>
      delivery?.stage === 'returned' &&
      delivery.state === 'open' &&
      performance.now() - this.#pausedAt < PATIENCE_FOR_ACKS;
    const isRunning = [...workload.jobs].some(({ deliveries }) => deliveries.some(({ stage }) => stage === 'running'));
    if (workload.isPaused && !isRunning && workload.copies === 0 && ![...reader.unsettled].some(mayBeAcked))
      await reader.stepDown();
  }

  async #tend(subscription: Subscription, needsRoom: boolean): Promise<void> {
    const consumer = subscription.live;
    if (!consumer || !(await fitsBack(consumer)) || subscription.live !== consumer) return;
    const { plan, acknowledgeMode } = consumer;
    if (this.#mayLetGo(consumer)) return this.#letGo(consumer);
    if (acknowledgeMode === 'none') return;
    if (needsRoom && consumer.isWindowFull && (await this.#makeRoom(subscription, consumer))) return;
    if (!plan.keepsOrder) return this.#refresh(consumer);
    if (!isOverdue(consumer) || !this.#isIdle(consumer)) return;
    await (isRequeueFree(plan, consumer.link) ? requeueInOrder(consumer, this.#parts.receive) : consumer.retire());
  }

  /** A message that has come back before is held for a while, or a series of short pauses would use up its limit. */
  #mayLetGo(consumer: Consumer): boolean {
    const { workload, plan, acknowledgeMode, unsettled } = consumer;
    if (!workload.isPaused || workload.phase !== 'running' || plan.needsConsumer) return false;
    if (acknowledgeMode === 'none') return true;
    return this.#isIdle(consumer) && (isOverdue(consumer) || ![...unsettled].some(isAtRisk));
  }

  async #letGo(consumer: Consumer): Promise<void> {
    if (consumer.acknowledgeMode === 'none') return consumer.retire();
    // A message that arrives unseen would go back without a check of its count.
    await consumer.catchUp();
    if (!this.#mayLetGo(consumer)) return;
    const atRisk = consumer.plan.keepsOrder ? [] : [...consumer.unsettled].filter(isAtRisk);
    await consumer.retire(atRisk.length > 0 ? () => this.#copyToBack(atRisk) : undefined);
  }

  /** The first return is cheap, and shows whether this queue counts them. */
  async #refresh(consumer: Consumer): Promise<void> {
    const waiting = [...consumer.unsettled].filter(isWaiting);
    const isDue = (each: Envelope) => isHeldTooLong(each, consumer) || consumer.plan.guard.isInDanger(each.wire);
    const due = waiting.filter(isDue);
    const counted = due.filter(({ wire }) => deliveryCountOf(wire) > 0);
    requeue(due.filter(({ wire }) => deliveryCountOf(wire) === 0));
    const left = await this.#copyToBack(counted);
    // One more return is better than the timeout, which counts for all that the consumer holds.
    const age = ({ receivedAt, clock }: Envelope) => clock.now() - receivedAt;
    requeue(left.filter((each) => isWaiting(each) && age(each) > consumer.plan.longestHold));
  }

  /** For a window that is full of messages that have failed, and of those that wait behind them. False if it cannot. */
  async #makeRoom(subscription: Subscription, consumer: Consumer): Promise<boolean> {
    const { plan } = consumer;
    if (!plan.keepsOrder && (await this.#copyToBack([...consumer.unsettled].filter(isWaiting))).length === 0)
      return true;
    const isInDanger = [...consumer.unsettled].some(({ wire }) => plan.guard.isInDanger(wire));
    const isOfUse =
      !plan.keepsTotalOrder && !this.#widened.has(subscription) && consumer.prefetch < subscription.widePrefetch;
    if (!isOfUse || isInDanger || plan.declaration?.autoDelete || !this.#isIdle(consumer)) return false;
    this.#widened.add(subscription);
    subscription.widen();
    await consumer.retire();
    return true;
  }

  /** Gives those that could not be copied. They are in line again. */
  async #copyToBack(envelopes: readonly Envelope[]): Promise<Envelope[]> {
    const { copies, receive, workload } = this.#parts;
    if (workload.phase !== 'running') return [];
    for (const envelope of envelopes) envelope.delivery = undefined;
    const areCopied = await Promise.all(envelopes.map((envelope) => copies.renew(envelope)));
    const left = envelopes.filter((_, index) => !areCopied[index]);
    for (const envelope of left) receive(envelope);
    return left;
  }

  #isIdle(consumer: Consumer): boolean {
    const jobs = [...this.#parts.workload.jobs];
    const isAtWork = jobs.some(({ deliveries }) => deliveries.some(({ queue }) => queue === consumer.queue));
    return !isAtWork && [...consumer.unsettled].every(isWaiting);
  }
}

function isWaiting({ delivery, isMoving }: Envelope): boolean {
  return !isMoving && delivery?.stage === 'waiting' && delivery.state === 'open';
}

function isAtRisk({ source, wire }: Envelope): boolean {
  return source.plan.guard.isAtRisk(wire);
}

function isOverdue(consumer: Consumer): boolean {
  const [oldest] = consumer.unsettled;
  return !!oldest && isHeldTooLong(oldest, consumer);
}

/** Where each return counts and no copy can undo that, messages are held for as long as they safely can be. */
function isHeldTooLong({ receivedAt, clock }: Envelope, { plan, link }: Consumer): boolean {
  const isCostly = plan.keepsOrder && !isRequeueFree(plan, link);
  const limit = isCostly ? 0.95 * plan.longestHold : Math.min(SHORT_HOLD, plan.consumerTimeout / 2);
  return clock.now() - receivedAt > limit;
}

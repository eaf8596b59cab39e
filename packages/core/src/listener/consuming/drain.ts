import { CLOSING_GRACE } from '../../connection/link';
import type { StreamReader } from '../../stream/stream-reader';
import { SECOND } from '../../support/duration';
import { ConnectionError } from '../../support/errors';
import { quote } from '../../support/text';
import { poll, settled, until } from '../../support/waiting';
import type { ListenerSettings } from '../options/listener-settings';
import type { Envelope } from '../settling/envelope';
import type { Settler } from '../settling/settler';
import type { Workload } from '../settling/workload';
import type { Consumer } from './consumer';
import type { ListenerContext } from './listener-context';
import type { Subscription } from './subscription';

/** How long a stop waits for the next manual ack. Whoever leaves messages open for longer may never settle them. */
export const PATIENCE_FOR_ACKS = 10 * SECOND;

export interface DrainParts {
  readonly settings: ListenerSettings;
  readonly context: Pick<ListenerContext, 'publishing' | 'logger'>;
  readonly workload: Workload;
  readonly subscriptions: readonly Subscription[];
  readonly readers: readonly StreamReader[];
  readonly settler: Pick<Settler, 'renew'>;
  /** Gives a message to the scheduler. */
  readonly receive: (envelope: Envelope) => void;
  /** Whether the circuit breaker is open, or waits for a success. */
  readonly isInDoubt: () => boolean;
  /** Has the scheduler check what it may start. */
  readonly wake: () => void;
}

export interface DrainLimits {
  /** Aborts when half of the time is used, or immediately if a handler is waiting for the stop. */
  readonly halfway: AbortSignal;
  readonly outOfTime: AbortSignal;
}

/**
 * The steps of a graceful stop. What is prefetched goes back to the queue, but each return counts toward a quorum queue's
 * delivery limit. So a message that has come back before is renewed by a copy, or where a copy cannot serve, handled.
 */
export class Drain {
  readonly #parts: DrainParts;
  readonly #limits: DrainLimits;
  readonly #noAck: boolean;
  readonly #reason = new ConnectionError('The listener has stopped.');

  constructor(parts: DrainParts, limits: DrainLimits) {
    this.#parts = parts;
    this.#limits = limits;
    this.#noAck = parts.settings.acknowledgeMode === 'none';
  }

  async run(): Promise<void> {
    const { workload, wake } = this.#parts;
    workload.phase = 'finishing';
    this.#keepOrder(true);
    // A message that arrives unseen is requeued without a check of its count. Under no-ack, it is lost.
    if (this.#opening.length + this.#filling.length > 0) {
      await this.#answers(this.#opening);
      await this.#answers(this.#filling.map((each) => each.catchUp()));
    }
    const cancels = this.#consumers
      .filter(({ plan }) => this.#noAck || !plan.cancelBreaksOrder)
      .map((each) => each.cancel());
    if (this.#held.some(isAtRisk)) await this.#saveAtRisk();
    workload.stop();
    wake();
    if (this.#noAck) await this.#answers(cancels);

    const isInTime = await this.#finishWork();
    const running = workload.jobs.size;
    workload.phase = 'closing';
    wake();
    await this.#renewTheRest();
    if (!isInTime) this.#warnOfTimeout(running);
    const closes = [...this.#consumers, ...this.#parts.readers].map((each) => each.closeSafely());
    for (const job of workload.jobs) for (const delivery of job.deliveries) delivery.abort(this.#reason);
    await settled(Promise.all(closes), { timeout: CLOSING_GRACE });
  }

  get #consumers(): Consumer[] {
    return this.#parts.subscriptions.flatMap((subscription) => [...subscription.consumers]);
  }

  get #held(): Envelope[] {
    return [...this.#consumers, ...this.#parts.readers].flatMap(({ unsettled }) => [...unsettled]);
  }

  get #opening(): Promise<unknown>[] {
    return this.#parts.subscriptions.flatMap(({ opening }) => opening ?? []);
  }

  get #filling(): Consumer[] {
    return this.#consumers.filter(({ mayBeFilling }) => mayBeFilling);
  }

  /** A silent link may use up the whole time only under no-ack, where giving up loses messages. */
  async #answers(calls: readonly Promise<unknown>[]): Promise<void> {
    await settled(Promise.all(calls), {
      signal: this.#limits.outOfTime,
      timeout: this.#noAck ? undefined : CLOSING_GRACE,
    });
  }

  async #saveAtRisk(): Promise<void> {
    const { settler, wake, workload, isInDoubt } = this.#parts;
    const { halfway } = this.#limits;
    this.#keepOrder();
    const isRenewable = (each: Envelope) =>
      isAtRisk(each) && !each.source.plan.keepsOrder && !each.isMoving && !hasBegun(each);
    const renewals = this.#held.filter(isRenewable).map(async (envelope) => {
      if (!(await settler.renew(envelope, this.#reason))) this.#finish(envelope);
    });
    wake();
    await this.#answers(renewals);
    // What the circuit breaker holds back waits for a success, and a stop takes no new messages that could bring one.
    const isStalled = () => workload.jobs.size === 0 && isInDoubt();
    await poll(() => !this.#held.some(({ mustFinish }) => mustFinish) || isStalled(), { signal: halfway });
    for (const envelope of this.#held) envelope.mustFinish = false;
  }

  /** A copy would lose its place. So all up to the last that is at risk are handled. */
  #keepOrder(isAtStart = false): void {
    for (const consumer of this.#consumers.filter(({ plan }) => plan.keepsOrder)) {
      const held = [...consumer.unsettled];
      for (const envelope of held.slice(0, held.findLastIndex(isAtRisk) + 1)) this.#finish(envelope, isAtStart);
    }
  }

  #finish(envelope: Envelope, isAtStart = false): void {
    if (envelope.mustFinish || this.#limits.halfway.aborted) return;
    envelope.mustFinish = true;
    // The scheduler may have let go of it, or never seen it.
    const isInLine = isAtStart && !!envelope.delivery;
    if (!isInLine && !hasBegun(envelope)) this.#parts.receive(envelope);
  }

  /** False if the time ran out. */
  async #finishWork(): Promise<boolean> {
    const { workload, context, settings } = this.#parts;
    const { publishing } = context;
    const signal = this.#limits.outOfTime;
    // While nothing can be published, the original of a copy might as well go back to its queue.
    const isDone = () =>
      workload.jobs.size + workload.unfinishedNoAck === 0 && (workload.copies === 0 || !!publishing.problem);
    const countOpen = () => (settings.acknowledgeMode === 'manual' ? this.#held.filter(awaitsAck).length : 0);
    for (let before = Infinity; ;) {
      if (!(await until(isDone, [workload.changes, publishing.changes], { signal }))) return false;
      const open = countOpen();
      if (open === before)
        this.#warn(
          `stops with ${open} messages that its handlers have not acked or nacked. They go back to the queue.`,
        );
      if (open === 0 || open === before) return true;
      await poll(() => countOpen() < open, { signal, timeout: PATIENCE_FOR_ACKS });
      before = open;
    }
  }

  /** For what was running, or found no time. Under no-ack, the broker has no other copy of it. */
  async #renewTheRest(): Promise<void> {
    const { settler, context } = this.#parts;
    const isWorthACopy = (each: Envelope) => {
      const { isTemporary, keepsOrder, guard } = each.source.plan;
      return this.#noAck ? !isTemporary : keepsOrder ? guard.isInDanger(each.wire) : isAtRisk(each);
    };
    const envelopes = this.#held.filter((each) => !each.isMoving && isWorthACopy(each));
    let [left, reordered] = [envelopes.length, 0];
    const all = Promise.all(
      envelopes.map(async (envelope) => {
        if ((await settler.renew(envelope, this.#reason)) && envelope.source.plan.keepsOrder) reordered++;
        left--;
      }),
    );
    for (let before = Infinity; left > 0 && left < before;) {
      before = left;
      await settled(all, { timeout: CLOSING_GRACE });
    }
    const advice = 'Raise the timeout of stop(), or lower prefetch.';
    if (reordered > 0)
      this.#warn(
        `had no time for ${reordered} messages, and moved them to the back of their queue, out of order. ${advice}`,
      );
    const atRisk = context.publishing.problem ? 0 : this.#held.filter(isAtRisk).length;
    if (atRisk > 0)
      this.#warn(
        `requeues ${atRisk} messages that were already redelivered, which counts toward their delivery limit. ${advice}`,
      );
  }

  #warnOfTimeout(running: number): void {
    const lost = this.#parts.workload.unfinishedNoAck;
    const fate =
      lost > 0 ? `Under no-ack, its ${lost} unfinished messages are lost.` : 'Their messages go back to the queue.';
    this.#warn(`ran out of time to stop, with ${running} handlers running. ${fate}`);
  }

  #warn(text: string): void {
    const { id: listenerId } = this.#parts.settings;
    this.#parts.context.logger.warn(`Listener ${quote(listenerId)} ${text}`, {
      event: 'listener.stop-incomplete',
      listenerId,
    });
  }
}

function isAtRisk({ source, wire }: Envelope): boolean {
  return source.acknowledgeMode !== 'none' && source.plan.guard.isAtRisk(wire);
}

function hasBegun({ delivery }: Envelope): boolean {
  return !!delivery && (delivery.stage !== 'waiting' || delivery.state !== 'open');
}

function awaitsAck({ delivery }: Envelope): boolean {
  return delivery?.stage === 'returned' && delivery.state === 'open';
}

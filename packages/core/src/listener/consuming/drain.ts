import { CLOSING_GRACE } from '../../connection/link';
import { SECOND } from '../../support/duration';
import { ConnectionError } from '../../support/errors';
import { quote } from '../../support/text';
import { Changes, settled, until } from '../../support/waiting';
import type { ListenerSettings } from '../options/listener-settings';
import type { Settler } from '../settling/settler';
import type { Workload } from '../settling/workload';
import type { Consumer } from './consumer';
import type { ListenerContext } from './listener-context';
import type { Subscription } from './subscription';

/** How long a stop waits for the next manual ack. Whoever leaves messages open for longer may never settle them. */
const PATIENCE_FOR_ACKS = 3 * SECOND;
const POLL = 20;

export interface DrainParts {
  readonly settings: ListenerSettings;
  readonly context: Pick<ListenerContext, 'publishing' | 'logger'>;
  readonly workload: Workload;
  readonly subscriptions: readonly Subscription[];
  readonly settler: Pick<Settler, 'renew'>;
  /** Has the scheduler look at what it may start. */
  readonly wake: () => void;
}

export interface DrainLimits {
  /** Aborts when half of the time is used. */
  readonly halfway: AbortSignal;
  readonly outOfTime: AbortSignal;
}

/** The steps of a graceful stop. */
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

  /** `isUrgent` if a handler is waiting for the stop, and so no other may start. */
  async run(isUrgent: boolean): Promise<void> {
    const { workload, wake } = this.#parts;
    const { halfway, outOfTime } = this.#limits;
    workload.phase = 'finishing';
    this.#limitIntake(isUrgent);
    // A message that arrives unseen is requeued without a look at its count. Under no-ack, it is lost.
    if (this.#opening.length > 0 || this.#consumers.some(({ mayBeFilling }) => mayBeFilling)) {
      await this.#answers(this.#opening);
      this.#limitIntake(isUrgent);
      await this.#answers(this.#consumers.filter(({ mayBeFilling }) => mayBeFilling).map((each) => each.catchUp()));
    }
    if (this.#holdsWanted()) await this.#poll(() => !this.#holdsWanted(), halfway);
    workload.stop();
    wake();
    const cancels = this.#consumers
      .filter(({ plan }) => this.#noAck || !plan.cancelBreaksOrder)
      .map((each) => each.cancel());
    if (this.#noAck) await settled(Promise.all(cancels), { signal: outOfTime });

    const isInTime = await this.#finishWork();
    const running = workload.jobs.size;
    for (const consumer of this.#consumers) consumer.limitToAtRisk(false);
    wake();
    await this.#renew();
    if (!isInTime) this.#warnOfTimeout(running);
    const closes = this.#consumers.map((consumer) => consumer.closeSafely());
    workload.phase = 'over';
    for (const job of workload.jobs) for (const delivery of job.deliveries) delivery.abort(this.#reason);
    await settled(Promise.all(closes), { timeout: CLOSING_GRACE });
  }

  get #consumers(): Consumer[] {
    return this.#parts.subscriptions.flatMap((subscription) => [...subscription.consumers]);
  }

  get #opening(): Promise<unknown>[] {
    return this.#parts.subscriptions.flatMap(({ opening }) => opening ?? []);
  }

  /** A silent link may use up the whole time only under no-ack, where giving up loses messages. */
  async #answers(calls: readonly Promise<unknown>[]): Promise<void> {
    await settled(Promise.all(calls), {
      signal: this.#limits.outOfTime,
      timeout: this.#noAck ? undefined : CLOSING_GRACE,
    });
  }

  /**
   * Each requeue counts toward a quorum queue's delivery limit, and a copy would lose its place. So where order is kept,
   * the messages that have come back before are handled first. No other starts.
   */
  #limitIntake(isUrgent: boolean): void {
    if (!this.#noAck)
      for (const consumer of this.#consumers) consumer.limitToAtRisk(consumer.plan.keepsOrder && !isUrgent);
  }

  #holdsWanted(): boolean {
    return !this.#noAck && this.#consumers.some(({ unsettled: [oldest] }) => oldest?.isWanted);
  }

  /** False if the time ran out. */
  async #finishWork(): Promise<boolean> {
    const { workload, context, settings } = this.#parts;
    const { publishing } = context;
    const signal = this.#limits.outOfTime;
    // While nothing can be published, the original of a copy might as well go back to its queue.
    const isDone = () =>
      workload.jobs.size + workload.unfinishedNoAck === 0 && (workload.copies === 0 || !!publishing.problem);
    for (let open = Infinity; ;) {
      if (!(await until(isDone, [workload.changes, publishing.changes], { signal }))) return false;
      const before = open;
      open = settings.acknowledgeMode === 'manual' ? this.#countOpen() : 0;
      if (open === 0 || open === before) return true;
      await this.#poll(() => this.#countOpen() < open, signal, PATIENCE_FOR_ACKS);
    }
  }

  /** The messages whose handler has returned, and may still settle them. */
  #countOpen(): number {
    const envelopes = this.#consumers.flatMap((consumer) => [...consumer.unsettled]);
    return envelopes.filter(({ delivery }) => delivery?.stage === 'returned' && delivery.state === 'open').length;
  }

  /** Copies to the back of the queue what must not simply be left to the broker: under no-ack, that is everything. */
  async #renew(): Promise<void> {
    const { settler, context, settings } = this.#parts;
    const envelopes = this.#consumers.flatMap(({ unsettled, plan }) =>
      [...unsettled].filter(
        ({ wire, isMoving }) => !isMoving && (this.#noAck ? !plan.isTemporary : plan.guard.renewsAtStop(wire)),
      ),
    );
    let [left, renewed, reordered] = [envelopes.length, 0, 0];
    const renewals = envelopes.map(async (envelope) => {
      const isDone = await settler.renew(envelope, this.#reason);
      if (isDone) renewed++;
      if (isDone && envelope.source.plan.keepsOrder) reordered++;
      left--;
    });
    const all = Promise.all(renewals);
    for (let before = Infinity; left > 0 && left < before;) {
      before = left;
      await settled(all, { timeout: CLOSING_GRACE });
    }
    if (renewed < envelopes.length && !this.#noAck && !context.publishing.problem) {
      context.logger.warn(
        `Listener ${quote(settings.id)} could not copy ${envelopes.length - renewed} redelivered messages to the back of ` +
          'their queue, so this stop counts toward their delivery limit. The debug log says why.',
      );
    }
    if (reordered > 0) {
      context.logger.warn(
        `Listener ${quote(settings.id)} had no time to handle ${reordered} messages that could not safely be requeued. ` +
          'They were moved to the back of their queue, and may be out of order. Raise the timeout of stop(), or lower prefetch.',
      );
    }
  }

  #warnOfTimeout(running: number): void {
    const { workload, settings, context } = this.#parts;
    const fate =
      workload.unfinishedNoAck > 0
        ? `Under no-ack, its ${workload.unfinishedNoAck} unfinished messages are lost.`
        : 'Their messages go back to the queue.';
    context.logger.warn(
      `Listener ${quote(settings.id)} ran out of time to stop, with ${running} handlers running. ${fate}`,
    );
  }

  /** For what sends no notice of a change, since that would cost every message. */
  async #poll(condition: () => boolean, signal: AbortSignal, timeout?: number): Promise<void> {
    const ticks = new Changes();
    const timer = setInterval(() => ticks.notify(), POLL);
    await until(condition, [ticks], { signal, timeout });
    clearInterval(timer);
  }
}

import { CLOSING_GRACE } from '../../connection/link';
import { SECOND } from '../../support/duration';
import { ConnectionError } from '../../support/errors';
import { quote } from '../../support/text';
import { poll, settled, until } from '../../support/waiting';
import type { ListenerSettings } from '../options/listener-settings';
import type { Source } from '../sources/source';
import type { HeldMessage } from '../state/held-message';
import type { RunState } from '../state/run-state';
import type { WayBack } from '../state/way-back';
import type { RunEngine } from './engine';
import type { ListenerContext } from './listener-context';
import { type Circumstances, waysBack } from './ways-back';

/** How long a stop waits for the next manual ack. Whoever leaves messages open for longer may never settle them. */
export const PATIENCE_FOR_ACKS = 10 * SECOND;

export interface DrainParts {
  readonly settings: ListenerSettings;
  readonly context: Pick<ListenerContext, 'publishing' | 'logger'>;
  readonly run: RunState;
  readonly engine: RunEngine;
  readonly sources: readonly Source[];
}

export interface DrainLimits {
  /** Aborts when half of the time is used, or immediately if no further handler can run. */
  readonly halfway: AbortSignal;
  readonly outOfTime: AbortSignal;
  /** How long it waits for the next manual ack. */
  readonly patience: number;
}

/** The steps of a graceful stop. `wayBack` says what becomes of each message that has not started. */
export class Drain {
  readonly #parts: DrainParts;
  readonly #limits: DrainLimits;
  readonly #noAck: boolean;
  readonly #toFinish = new Set<HeldMessage>();
  readonly #reason = new ConnectionError('The listener has stopped.');

  constructor(parts: DrainParts, limits: DrainLimits) {
    this.#parts = parts;
    this.#limits = limits;
    this.#noAck = parts.settings.acknowledgeMode === 'none';
  }

  async run(): Promise<void> {
    const { run, sources, engine } = this.#parts;
    run.stop(this.#noAck ? 'all' : this.#toFinish);
    this.#finish(this.#ways('finish', { canFinish: true }));
    await this.#answers(sources.map((source) => source.stopReceiving()));
    if (!this.#noAck) await this.#saveAtRisk();
    const isInTime = await this.#awaitWork();
    const running = run.calls.size;
    run.stop(new Set());
    await Promise.all(sources.map(({ plan }) => engine.forgetCrashes(plan)));
    await this.#copyTheRest();
    if (!isInTime) this.#warnOfTimeout(running);
    const closes = sources.map((source) => source.close());
    for (const call of run.calls) for (const attempt of call.attempts) attempt.abort(this.#reason);
    await settled(Promise.all(closes), { timeout: CLOSING_GRACE });
  }

  get #held(): HeldMessage[] {
    return this.#parts.sources.flatMap(({ windows }) => windows).flatMap(({ messages }) => [...messages]);
  }

  /** The messages that should go this way. */
  #ways(way: WayBack, given: Partial<Circumstances>): HeldMessage[] {
    const { run, sources, engine } = this.#parts;
    const isHeldUp = run.isPaused || !!engine.circuit?.isFailing;
    const circumstances = { fits: true, canCopy: engine.settler.copier.canCopy, canFinish: false, isHeldUp, ...given };
    return sources
      .flatMap(({ windows }) => windows)
      .flatMap((window) => waysBack('stop', window, [...window.messages], circumstances)[way]);
  }

  #finish(messages: readonly HeldMessage[]): void {
    if (!this.#limits.halfway.aborted) for (const message of messages) this.#toFinish.add(message);
    this.#parts.engine.scheduler.wake();
  }

  /** A silent link may use up the whole time only under no-ack, where giving up loses messages. */
  async #answers(calls: readonly Promise<unknown>[]): Promise<void> {
    await settled(Promise.all(calls), {
      signal: this.#limits.outOfTime,
      timeout: this.#noAck ? undefined : CLOSING_GRACE,
    });
  }

  /** Copies or finishes the messages that a requeue would bring nearer to a delivery limit. */
  async #saveAtRisk(): Promise<void> {
    const { run, engine } = this.#parts;
    this.#finish(this.#ways('finish', { canFinish: true }));
    const copies = this.#ways('copy', { canFinish: true }).filter(({ isIdle }) => isIdle);
    await this.#answers(
      copies.map(async (message) => (await engine.settler.copyToBack(message)) || this.#finish([message])),
    );
    // In an outage nothing can be finished.
    const isStalled = () => run.calls.size === 0 && !!engine.circuit?.isFailing && !engine.scheduler.isBusy;
    const isDone = () => {
      for (const message of this.#toFinish) if (!message.isFinished || !this.#toFinish.delete(message)) break;
      return this.#toFinish.size === 0 || isStalled();
    };
    await poll(isDone, { signal: this.#limits.halfway });
    this.#toFinish.clear();
  }

  /** Waits for handlers, copies and manual acks. False if the time ran out. */
  async #awaitWork(): Promise<boolean> {
    const { run, context } = this.#parts;
    const { publishing } = context;
    const signal = this.#limits.outOfTime;
    // While nothing can be published, the original of a copy might as well go back to its queue.
    const isDone = () =>
      run.calls.size === 0 && (this.#noAck ? run.held === 0 : run.copies === 0 || !!publishing.problem);
    const countOpen = () => this.#held.filter(({ state }) => state.is === 'open').length;
    for (let before = Infinity; ;) {
      if (!(await until(isDone, [run.progress, publishing.changes], { signal }))) return false;
      const open = countOpen();
      if (open === before)
        this.#warn(
          `stops with ${open} messages that its handlers have not acked or nacked. They go back to the queue.`,
        );
      if (open === 0 || open === before) return true;
      await poll(() => countOpen() < open, { signal, timeout: this.#limits.patience });
      before = open;
    }
  }

  /** For what was running, or found no time. Under no-ack, the broker has no other copy of it. */
  async #copyTheRest(): Promise<void> {
    const { settler, circuit } = this.#parts.engine;
    const messages = this.#ways('copy', {}).filter(({ state }) => state.is !== 'copying');
    let [left, reordered] = [messages.length, 0];
    const all = Promise.all(
      messages.map(async (message) => {
        if ((await settler.copyToBack(message, this.#reason)) && message.plan.keepsOrder && !this.#noAck) reordered++;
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
    const atRisk = this.#noAck
      ? []
      : this.#held.filter(({ plan, wire }) => plan.deliveryLimit.isNear && plan.deliveryLimit.riskOf(wire) !== 'none');
    if (atRisk.length > 0 && settler.copier.canCopy && !circuit?.isFailing)
      this.#warn(
        `requeues ${atRisk.length} messages that were already redelivered, which counts toward their delivery limit. ${advice}`,
      );
  }

  #warnOfTimeout(running: number): void {
    const lost = this.#noAck ? this.#parts.run.held : 0;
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

import { realTime, type Timer } from '../../support/clock';
import { SECOND } from '../../support/duration';
import { ignore } from '../../support/waiting';
import { suspectsBlocking } from '../scheduling/stalls';
import type { BaseWindow } from '../sources/base-window';
import type { Source } from '../sources/source';
import type { HeldMessage } from '../state/held-message';
import type { RunState } from '../state/run-state';
import type { ReturnReason } from '../state/way-back';
import { PATIENCE_FOR_ACKS } from './drain';
import type { RunEngine } from './engine';
import { waysBack } from './ways-back';

/** Half of the shortest consumer timeout that the broker supports. AMQP does not show the real one. */
const SHORT_HOLD = 30 * SECOND;
/** Nothing announces that a full queue has room again, or that a message has arrived behind a full window. */
const POLL = 250;

/** Gives messages back to the broker while a pause or the circuit breaker holds them up. `wayBack` says how. */
export class Returner {
  readonly #run: RunState;
  readonly #engine: RunEngine;
  readonly #sources: readonly Source[];
  /** By window: the state of things when its failed messages last made room. */
  readonly #madeRoom = new WeakMap<BaseWindow, { readonly ready: number; readonly failures: number }>();
  #timers: Timer[] = [];
  #round: Promise<void> = Promise.resolve();
  #nextRound: Promise<void> | undefined;
  #rounds = 0;
  #pausedAt = Infinity;

  constructor(run: RunState, engine: RunEngine, sources: readonly Source[]) {
    this.#run = run;
    this.#engine = engine;
    this.#sources = sources;
  }

  get isBusy(): boolean {
    return this.#rounds > 0;
  }

  /** To be called whenever something has changed. */
  readonly wake = (): void => {
    if (this.#isHolding || this.#timers.length > 0) void this.review();
  };

  /** Resolves once all that should go back now has gone. It never rejects. */
  review(): Promise<void> {
    if (!this.#nextRound) this.#rounds++;
    return (this.#nextRound ??= this.#round =
      this.#round.then(async () => {
        // In the next turn, so that a burst of changes needs one round.
        await new Promise<void>((resolve) => this.#run.clock.soon(resolve));
        this.#nextRound = undefined;
        for (const timer of this.#timers.splice(0)) timer.cancel();
        this.#pausedAt = this.#run.isPaused ? Math.min(this.#pausedAt, this.#run.clock.now()) : Infinity;
        if (this.#isHolding) await Promise.all(this.#sources.map((source) => this.#reviewSource(source).catch(ignore)));
        this.#rounds--;
      }));
  }

  get #isHolding(): boolean {
    return (this.#run.isPaused || !!this.#engine.circuit?.isHolding) && !this.#run.stopping.aborted;
  }

  async #reviewSource(source: Source): Promise<void> {
    const window = source.current;
    if (!window) return;
    if (this.#run.isPaused && source.isSuspended && (await this.#giveUp(window))) return;
    if (window.plan.acknowledgeMode === 'none') return;
    if (!this.#run.isPaused) await this.#makeRoom(window);
    if (!window.plan.stream) await this.#beatTimeout(window);
  }

  /** For a pause. True if the window is closed, so that other processes get its messages. */
  async #giveUp(window: BaseWindow): Promise<boolean> {
    if (window.plan.acknowledgeMode === 'none') return window.retire().then(() => true);
    // The next reader of a stream repeats a message that is acked too late, but must not wait for it for ever.
    const patience = this.#pausedAt + PATIENCE_FOR_ACKS - this.#run.clock.now();
    const isLeft = (message: HeldMessage) =>
      message.isIdle || (message.state.is === 'open' && !!window.plan.stream && patience <= 0);
    const isQuiet = () =>
      this.#isHolding && this.#run.isPaused && this.#run.calls.size === 0 && [...window.messages].every(isLeft);
    if (window.plan.stream && patience > 0) this.#after(patience);
    if (!isQuiet()) return false;
    // A message that arrives unseen would go back without a look at its delivery count.
    await window.catchUp();
    const [oldest] = window.messages;
    const reason = oldest && !window.plan.stream && timeLeft(oldest, window) <= 0 ? 'timeout' : 'pause';
    const { hold, copy } = await this.#decide(reason, window, () => true);
    if (hold.length === 0) await this.#engine.forgetCrashes(window.plan);
    if (hold.length > 0 || !isQuiet()) return false;
    await window.retire(copy.length > 0 ? () => this.#copy(copy) : undefined);
    return true;
  }

  /** For a window in which every message has failed, or waits behind one that has. Only another message can succeed. */
  async #makeRoom(window: BaseWindow): Promise<void> {
    const { circuit, scheduler } = this.#engine;
    const suspects = suspectsBlocking(window, scheduler.lanes);
    if (window.plan.keepsOrder && suspects.size > 1) circuit!.openAsBlocked();
    if (suspects.size === 0 || window.plan.keepsOrder || window.plan.stream) return;
    const [ready, failures] = [await window.countReady(), circuit!.failures];
    const earlier = this.#madeRoom.get(window);
    // The messages in the queue may be those that made room the last time.
    if (ready === 0 || (earlier && ready <= earlier.ready && failures === earlier.failures)) return this.#poll();
    this.#madeRoom.set(window, { ready, failures });
    await this.#copy((await this.#decide('breaker', window, waitsForListener)).copy);
  }

  /** Returns the messages that would otherwise meet the consumer timeout. They come again, and their time starts anew. */
  async #beatTimeout(window: BaseWindow): Promise<void> {
    const { plan, messages } = window;
    const { settler } = this.#engine;
    const isDue = (message: HeldMessage) => timeLeft(message, window) <= 0;
    const [oldest] = messages;
    if (plan.keepsOrder && oldest && isDue(oldest) && [...messages].every(({ isIdle }) => isIdle)) {
      const { hold, copy } = await this.#decide('timeout', window, () => true);
      if (hold.length > 0 || ![...messages].every(({ isIdle }) => isIdle)) return;
      if (copy.length > 0) await this.#copy(copy);
      else
        await (window.isRequeueFree ? window.requeueInOrder((message) => settler.requeue(message)) : window.retire());
    } else if (!plan.keepsOrder) {
      const { requeue, copy } = await this.#decide(
        'timeout',
        window,
        (message) => waitsForListener(message) && isDue(message),
      );
      for (const message of requeue) settler.requeue(message);
      await this.#copy(copy);
      // One more requeue is better than the timeout, which counts against every message of the consumer.
      for (const message of copy)
        if (waitsForListener(message) && ageOf(message) > plan.longestHold) settler.requeue(message);
    }
    const next = [...messages].map((message) => timeLeft(message, window)).find((left) => left > 0);
    if (next !== undefined) this.#after(next);
  }

  async #decide(reason: ReturnReason, window: BaseWindow, isCandidate: (message: HeldMessage) => boolean) {
    const candidates = () => [...window.messages].filter(isCandidate);
    const fits = !window.plan.dropsAbove || candidates().length === 0 || (await fitsBack(window));
    if (!fits) this.#poll();
    const circumstances = { fits, canCopy: this.#engine.settler.copier.canCopy, canFinish: false, isHeldUp: true };
    return waysBack(reason, window, this.#isHolding ? candidates() : [], circumstances);
  }

  async #copy(messages: readonly HeldMessage[]): Promise<void> {
    const copies = messages.filter(({ isIdle }) => isIdle).map((message) => this.#engine.settler.copyToBack(message));
    // A failed copy is a change too, and would otherwise be tried again at once.
    if ((await Promise.all(copies)).includes(false))
      await new Promise<void>((resolve) => realTime.after(POLL, resolve, false));
  }

  #after(millis: number): void {
    this.#timers.push(this.#run.clock.after(Math.ceil(millis), this.wake, false));
  }

  #poll(): void {
    this.#timers.push(realTime.after(POLL, this.wake, false));
  }
}

/** Whether it waits for the pause or the circuit breaker, and not for a retry of its own. */
function waitsForListener({ isIdle, state, history }: HeldMessage): boolean {
  return isIdle && (state.is === 'waiting' || (state.is === 'delayed' && !!history.suspect));
}

function ageOf({ clock, receivedAt }: HeldMessage): number {
  return clock.now() - receivedAt;
}

/** How much longer a message may be held. Where each requeue counts and no copy can undo that, it is held for long. */
function timeLeft(message: HeldMessage, { plan, isRequeueFree }: BaseWindow): number {
  if (!plan.keepsOrder && plan.deliveryLimit.isInDanger(message.wire)) return 0;
  const limit =
    plan.keepsOrder && !isRequeueFree ? 0.95 * plan.longestHold : Math.min(SHORT_HOLD, plan.consumerTimeout / 2);
  return limit - ageOf(message);
}

/** Whether all that a window holds can go back without making its queue drop a message. */
async function fitsBack(window: BaseWindow): Promise<boolean> {
  const limit = window.plan.dropsAbove!;
  const ready = await window.countReady();
  // AMQP does not tell how many bytes are waiting.
  const bytes = ready > 0 ? Infinity : [...window.messages].reduce((sum, { wire }) => sum + wire.content.length, 0);
  return ready + window.deliveries <= limit.length && bytes <= limit.bytes;
}

import type { Clock, Timer } from '../../support/clock';
import { toMillis } from '../../support/duration';
import { DEFAULT_BATCH_TIMEOUT, type ListenerSettings } from '../options/listener-settings';
import type { Settler } from '../settling/settler';
import type { Call, HeldMessage } from '../state/held-message';
import type { StateName } from '../state/states';
import type { Circuit } from './circuit';
import { KeyLanes } from './key-lanes';
import type { RateLimiter } from './rate-limiter';
import { ReadyLine } from './ready-line';
import type { Worker } from './worker';

/** Handlers that never wait for I/O would run back to back, and keep acks and heartbeats from being written. */
const TIME_SLICE = 10;
/** Nothing says when a handler's signal aborts, so a wait for that handler is checked again. */
const RECHECK = 500;

export interface SchedulerParts {
  readonly clock: Clock;
  readonly worker: Worker;
  readonly settler: Settler;
  readonly limiter: RateLimiter | undefined;
  readonly circuit: Circuit | undefined;
}

/** Decides when a waiting message gets a handler slot. The slots survive channels, so a reconnect adds none. */
export class Scheduler {
  readonly lanes = new KeyLanes();
  /** The calls that occupy a slot. One keeps it after it has returned, for as long as `keepsSlot` says. */
  readonly slots = new Set<Call>();
  readonly #settings: ListenerSettings;
  readonly #parts: SchedulerParts;
  readonly #batch: { readonly size: number; readonly timeout: number } | undefined;
  readonly #line = new ReadyLine();
  /** False only if no request is waiting. */
  #mayHaveRequests = false;
  #runningAlone = 0;
  #isolatedSince = Infinity;
  #isPumping = false;
  #isPumpDue = false;
  #sliceEnd: number | undefined;
  #alarm: { readonly at: number; readonly timer: Timer } | undefined;

  constructor(settings: ListenerSettings, parts: SchedulerParts) {
    const { batch } = (this.#settings = settings);
    this.#parts = parts;
    this.#batch = batch && { size: batch.size, timeout: toMillis(batch.timeout ?? DEFAULT_BATCH_TIMEOUT) };
    for (const part of [parts.circuit, parts.limiter]) part?.changes?.subscribe(() => this.wake());
  }

  /** Whether a message may be about to start, without time having to pass. */
  get isBusy(): boolean {
    return this.#sliceEnd !== undefined || this.#isPumpDue;
  }

  /** Since when the next message has waited for a suspect of crashes to run alone. */
  get isolatedSince(): number {
    return this.#isolatedSince;
  }

  /** Follows each step of a message. While its handler still runs, that waits until the handler has returned. */
  moved(message: HeldMessage, from: StateName): void {
    if (message.call?.hasReturned === false) return;
    this.#follow(message);
    if (from === 'arriving') this.#pump();
    else this.wake();
  }

  /** Starts whatever may start. Later, so that no handler starts inside somebody's call of `ack()` or `resume()`. */
  wake(): void {
    if (this.#isPumpDue) return;
    this.#isPumpDue = true;
    void Promise.resolve().then(() => {
      this.#isPumpDue = false;
      this.#pump();
    });
  }

  #follow(message: HeldMessage): void {
    const { call } = message;
    if (message.state.is === 'waiting') {
      if (this.lanes.enter(message)) this.#enqueue(message);
    } else if (message.key !== undefined && message.isFinished) {
      const next = this.lanes.leave(message);
      if (next?.state.is === 'waiting') this.#enqueue(next);
    }
    if (call && this.slots.has(call) && !call.attempts.some(({ held }) => keepsSlot(held))) this.slots.delete(call);
  }

  #enqueue(message: HeldMessage): void {
    this.#mayHaveRequests ||= message.deadline !== undefined;
    this.#line.add(message);
  }

  #pump(): void {
    if (this.#isPumping) return;
    this.#isPumping = true;
    const isolatedSince = this.#isolatedSince;
    this.#isolatedSince = Infinity;
    let wait = 0;
    for (let first, hasStarted = false; (first = this.#next()); hasStarted = true) {
      const isolation = first.history.isolation || this.#runningAlone > 0 ? this.#waitForIsolation(first) : 0;
      if (isolation > 0) this.#isolatedSince = Math.min(hasStarted ? Infinity : isolatedSince, this.#parts.clock.now());
      wait = Math.max(0, Math.min(isolation, RECHECK), this.#waitToFill(first)) || this.#waitForLimit();
      if (wait > 0 || !this.#hasTime()) break;
      this.#start(first);
    }
    this.#setAlarm(wait);
    this.#isPumping = false;
  }

  /** The message to start next, if there is one and a slot for it. */
  #next(): HeldMessage | undefined {
    const { circuit, settler } = this.#parts;
    if (circuit?.isOpen) return this.#nextWhileOpen(circuit);
    while (this.slots.size < this.#settings.concurrency) {
      const first = this.#firstAllowed();
      if (first?.isOverdue) settler.drop(first);
      // A suspect that has been back in its queue waits for the rest of its time.
      else if (!first?.history.suspect || first.plan.keepsTotalOrder || !circuit?.delays(first)) return first;
    }
    return undefined;
  }

  #firstAllowed(): HeldMessage | undefined {
    const first = this.#line.peek();
    if (!first || mayStart(first)) return first;
    // A stop lets only some messages finish.
    return first.window.run.isPaused ? undefined : this.#line.list().find(mayStart);
  }

  /** Requests are refused, unless one is the probe. A message that has failed may be poison, so it is the last choice. */
  #nextWhileOpen(circuit: Circuit): HeldMessage | undefined {
    const mayProbe = circuit.isProbeDue && this.slots.size < this.#settings.concurrency;
    // It is asked at each arrival, and a window of producer batches holds thousands.
    if (!mayProbe && !this.#mayHaveRequests) return undefined;
    const all = this.#line.list();
    this.#mayHaveRequests = all.some(({ deadline }) => deadline !== undefined);
    const waiting = all.filter(mayStart);
    const seen = new Set<unknown>();
    const isFirstOfStrict = ({ plan }: HeldMessage) => !plan.keepsTotalOrder || (!seen.has(plan) && !!seen.add(plan));
    const rank = ({ deadline, history, call }: HeldMessage) =>
      deadline !== undefined ? -2 : (history.suspect?.since ?? call?.startedAt ?? (history.evidence ? 0 : -1));
    const [probe] = mayProbe
      ? waiting
          .filter((each) => !each.isOverdue)
          .filter(isFirstOfStrict)
          .sort((a, b) => rank(a) - rank(b))
      : [];
    for (const message of waiting)
      if (message.deadline !== undefined && message !== probe) this.#parts.settler.refuse(message, circuit.refusal);
    return probe;
  }

  #start(first: HeldMessage): void {
    const { run } = first.window;
    const call = run.beginCall(false);
    const size = this.#batch && this.#joinsBatches(first) ? this.#batch.size : 1;
    const isRepeat = !!first.call;
    this.slots.add(call);
    for (let next: HeldMessage | undefined = first; ;) {
      next.start(call);
      this.#line.passTurn();
      next = call.attempts.length < size ? this.#firstAllowed() : undefined;
      if (!next || !this.#joinsBatches(next) || !!next.call !== isRepeat || next.isOverdue) break;
    }
    if (first.history.isolation) this.#runningAlone++;
    this.#parts.worker.run(call, this.#returned);
  }

  readonly #returned = (call: Call): void => {
    if (call.attempts[0]!.held.history.isolation) this.#runningAlone--;
    call.run.endCall(call);
    for (const { held } of call.attempts) this.#follow(held);
    this.#pump();
  };

  /** A message that may be poison would fail the whole batch. */
  #joinsBatches({ history, attempt }: HeldMessage): boolean {
    return !(
      history.isolation ||
      history.evidence ||
      history.failure ||
      attempt.reading?.failed ||
      this.#parts.circuit?.isOpen
    );
  }

  #waitToFill(first: HeldMessage): number {
    const batch = this.#batch;
    if (!batch || first.call || this.#line.size >= batch.size || !this.#joinsBatches(first)) return 0;
    return first.window.run.stopping.aborted ? 0 : first.receivedAt + batch.timeout - this.#parts.clock.now();
  }

  /** Asked last, since a shared limit counts the calls that it allows even if they do not start. */
  #waitForLimit(): number {
    const { limiter } = this.#parts;
    if (!limiter) return 0;
    const waiting = Math.ceil(this.#line.size / (this.#batch?.size ?? 1));
    return limiter.waitFor({ freeSlots: this.#settings.concurrency - this.slots.size, waiting });
  }

  /** How long a message must wait so that a suspect of crashes runs alone, be that itself or one that is running. */
  #waitForIsolation({ history }: HeldMessage): number {
    let end = 0;
    for (const { attempts, startedAt, hasReturned } of this.slots) {
      const isolation = attempts[0]!.held.history.isolation || history.isolation;
      if (isolation && !hasReturned && attempts[0]!.abortedAt === Infinity) end = Math.max(end, startedAt + isolation);
    }
    return end - this.#parts.clock.now();
  }

  #setAlarm(wait: number): void {
    const { clock } = this.#parts;
    const at = wait > 0 && wait < Infinity ? Math.ceil(clock.now() + wait) : undefined;
    if (at !== undefined && this.#alarm && this.#alarm.at <= at) return;
    this.#alarm?.timer.cancel();
    this.#alarm = at === undefined ? undefined : { at, timer: clock.after(Math.ceil(wait), this.#ring) };
  }

  readonly #ring = (): void => {
    this.#alarm = undefined;
    this.#pump();
  };

  #hasTime(): boolean {
    const { clock } = this.#parts;
    if (this.#sliceEnd !== undefined) return clock.now() < this.#sliceEnd;
    this.#sliceEnd = clock.now() + TIME_SLICE;
    clock.soon(this.#endSlice);
    return true;
  }

  readonly #endSlice = (): void => {
    this.#sliceEnd = undefined;
    this.#pump();
  };
}

function mayStart(message: HeldMessage): boolean {
  return message.window.run.mayStart(message);
}

/** Whether a message whose handler has returned keeps other messages from taking its slot. */
function keepsSlot({ state, plan, isFinished }: HeldMessage): boolean {
  if (isFinished || state.is === 'waiting') return false;
  // With lastOffset, a handler's commit stands for all earlier messages, so each of those must be settled first.
  if (plan.stream?.lastOffset) return true;
  return state.is === 'delayed' ? state.keepsSlot : state.is === 'checking' && plan.keepsTotalOrder;
}

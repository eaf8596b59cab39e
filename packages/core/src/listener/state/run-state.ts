import { AsyncLocalStorage } from 'node:async_hooks';
import type { Member } from '../../body/producer-batch';
import type { WireMessage } from '../../message/wire';
import type { Clock } from '../../support/clock';
import { Changes, until } from '../../support/waiting';
import type { Settles } from './attempt';
import type { Call, HeldMessage, Run } from './held-message';
import type { StateName } from './states';

/** The call whose handler is the caller. */
export const currentCall = new AsyncLocalStorage<Call>();
let runs = 0;

/** Before Node 24, keeping track of the caller slows every promise in the process, so it ends with the last listener. */
export function trackCallers(): () => void {
  runs++;
  return () => {
    if (--runs === 0) currentCall.disable();
  };
}

/** What happens to the messages of a run. */
export interface RunHandlers {
  readonly settler: Settles<HeldMessage>;
  /** Without it, a producer batch stays whole. */
  readonly split?: (batch: WireMessage) => Member[];
  arrived(message: HeldMessage): void;
  moved(message: HeldMessage, from: StateName): void;
}

/** What a listener is doing between one start and the end of the following stop. */
export class RunState implements Run {
  readonly clock: Clock;
  readonly settler: Settles<HeldMessage>;
  readonly calls = new Set<Call>();
  /** Notified at a pause, a resume and a stop. */
  readonly changes = new Changes();
  /** Notified at each step of a message, and at the end of each call. */
  readonly progress = new Changes();
  /** Notified when a producer batch arrives. */
  readonly batches = new Changes();
  readonly #handlers: RunHandlers;
  readonly #stopping = new AbortController();
  /** During a stop: the messages that may still start. */
  #toFinish: ReadonlySet<HeldMessage> | 'all' = 'all';
  #isPaused = false;
  #held = 0;
  #copies = 0;

  constructor(clock: Clock, handlers: RunHandlers) {
    this.clock = clock;
    this.settler = handlers.settler;
    this.#handlers = handlers;
  }

  get stopping(): AbortSignal {
    return this.#stopping.signal;
  }

  get isPaused(): boolean {
    return this.#isPaused;
  }

  /** How many messages are not finished. */
  get held(): number {
    return this.#held;
  }

  /** How many copies wait for their confirm. */
  get copies(): number {
    return this.#copies;
  }

  mayStart(message: HeldMessage): boolean {
    return !this.#isPaused && (this.#toFinish === 'all' || this.#toFinish.has(message));
  }

  setPaused(isPaused: boolean): void {
    this.#isPaused = isPaused;
    this.changes.notify();
    this.progress.notify();
  }

  /** From now on, only these messages start. */
  stop(toFinish: ReadonlySet<HeldMessage> | 'all'): void {
    this.#toFinish = toFinish;
    this.#stopping.abort();
    this.changes.notify();
  }

  beginCall(isRecovery: boolean): Call {
    const call = {
      attempts: [],
      run: this,
      startedAt: this.clock.now(),
      isRecovery,
      hasReturned: false,
      calledStop: false,
    };
    this.calls.add(call);
    return call;
  }

  endCall(call: Call): void {
    call.hasReturned = true;
    this.calls.delete(call);
    this.progress.notify();
  }

  quiet(timeout: number): Promise<unknown> {
    return until(() => this.#copies === 0 && this.calls.size <= 1, [this.progress], { timeout });
  }

  /** Counts a message that a window has received. */
  add(): void {
    this.#held++;
  }

  split(batch: WireMessage): Member[] | undefined {
    this.batches.notify();
    return this.#handlers.split?.(batch);
  }

  arrived(message: HeldMessage): void {
    this.#handlers.arrived(message);
  }

  moved(message: HeldMessage, from: StateName): void {
    if (message.isFinished) this.#held--;
    this.#copies += Number(message.state.is === 'copying') - Number(from === 'copying');
    this.#handlers.moved(message, from);
    this.progress.notify();
  }
}

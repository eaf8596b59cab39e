import { AsyncContext } from '../../support/async-context';
import { formatDuration, SECOND, toMillis } from '../../support/duration';
import { RabbitError } from '../../support/errors';
import { observe, type Outcome } from '../../support/maybe-async';
import { poll } from '../../support/waiting';
import { finalResult } from '../handling/final-result';
import type { Pipeline } from '../handling/pipeline';
import type { ListenerSettings } from '../options/listener-settings';
import type { CrashLog } from '../settling/crash-log';
import type { Settler } from '../settling/settler';
import type { Call, HeldMessage } from '../state/held-message';
import { currentCall } from '../state/run-state';
import { State } from '../state/states';
import type { Circuit } from './circuit';
import type { RateLimiter } from './rate-limiter';

export interface WorkerParts {
  readonly pipeline: Pipeline;
  readonly settler: Settler;
  readonly limiter: RateLimiter | undefined;
  readonly circuit: Circuit | undefined;
  readonly crashLogOf: (message: HeldMessage) => CrashLog | undefined;
}

/** Makes one call: it runs the pipeline under the listener's timeout, and passes the outcome to the settler. */
export class Worker {
  readonly #parts: WorkerParts;
  readonly #timeout: number | undefined;

  constructor({ timeout }: ListenerSettings, parts: WorkerParts) {
    this.#parts = parts;
    this.#timeout = timeout === undefined ? undefined : toMillis(timeout);
  }

  /** Calls `done` when the handler has returned. It makes no promise that it can do without: each one costs every message. */
  run(call: Call, done: (call: Call) => void): void {
    const { history } = call.attempts[0]!.held;
    this.#parts.circuit?.begin(call);
    if (history.isolation && !history.failure) void this.#runAlone(call, done);
    else this.#enter(call, done);
  }

  /** If the message crashes the process, every earlier one must be off the queue by then, and the crash must be counted. */
  async #runAlone(call: Call, done: (call: Call) => void): Promise<void> {
    const message = call.attempts[0]!.held;
    const log = this.#parts.crashLogOf(message);
    await call.run.quiet(SECOND);
    await Promise.all([message.window.sync(), log?.noteAlone(message, true)]);
    const end = async () => {
      if (message.state.is === 'open') await awaitManualAck(message, log?.crashesOf(message) ?? 0);
      void log?.noteAlone(message, false);
      done(call);
    };
    const isRunning = message.state.is === 'running';
    if (isRunning && call.run.mayStart(message)) return this.#enter(call, () => void end());
    if (isRunning) {
      message.repeat(message.attempt.attempt);
      message.move(State.waiting);
    }
    this.#parts.circuit?.conclude(call);
    await end();
  }

  /** Whoever starts the call may be in the context of a request, or of another message. */
  #enter(call: Call, done: (call: Call) => void): void {
    const { attempts } = call;
    const begin = (context: AsyncContext) => {
      for (const attempt of attempts) attempt.context = context;
      currentCall.run(call, () => this.#attempt(call, done));
    };
    if (attempts.length === 1) return attempts[0]!.enter(begin);
    const { propagation } = attempts[0]!.held.plan;
    const agreed = propagation?.read(attempts.map(({ held }) => held.arrival.headers));
    AsyncContext.clean.run((context) => (agreed ? propagation!.enter(agreed, () => begin(context)) : begin(context)));
  }

  #attempt(call: Call, done: (call: Call) => void): void {
    const { settler, circuit } = this.#parts;
    const { attempts } = call;
    const timer = this.#timeout ? this.#startTimer(call, this.#timeout) : undefined;
    const end = (outcome: Outcome<unknown>) => {
      timer?.cancel();
      if (outcome.failed) settler.throw(attempts, outcome.error);
      else for (const attempt of attempts) settler.complete(attempt, outcome.value);
      circuit?.conclude(call, outcome.failed);
      done(call);
    };
    observe(
      () => this.#handle(call),
      // Here and not in the pipeline, where it would cost each message a promise.
      (outcome) => void (outcome.failed ? end(outcome) : observe(() => finalResult(outcome.value, attempts), end)),
    );
  }

  #handle({ attempts }: Call): unknown {
    const message = attempts[0]!.held;
    const { failure } = message.history;
    if (failure) {
      message.note({ failure: undefined });
      throw failure.error;
    }
    try {
      return this.#parts.pipeline.run(attempts);
    } finally {
      // Counted afterwards, so that the time which decoding took does not bring the next call closer.
      this.#parts.limiter?.record();
    }
  }

  /** The wait for a store or a key is no fault of an ordered message, so its time counts from the end of that. */
  #startTimer(call: Call, timeout: number): { cancel(): void } {
    const { clock } = call.run;
    const check = () => {
      const openedAt = Math.max(...call.attempts.map(({ held }) => held.openedAt ?? -Infinity));
      const left = Math.min(timeout, openedAt + timeout - clock.now());
      if (left > 0) timer = clock.after(left, check, false);
      else this.#timeOut(call);
    };
    let timer = clock.after(timeout, check, false);
    return { cancel: () => timer.cancel() };
  }

  #timeOut(call: Call): void {
    const error = new RabbitError('HANDLER_TIMEOUT', `The handler timed out after ${formatDuration(this.#timeout!)}.`);
    // Failed first, so that nothing that the handler does about the abort counts as its outcome.
    for (const attempt of call.attempts) this.#parts.settler.fail(attempt, error);
    this.#parts.circuit?.conclude(call, true);
    for (const attempt of call.attempts) attempt.abort(error);
  }
}

/** Work that goes on after the handler may crash too. A handler may also wait for more messages, so the wait starts short. */
function awaitManualAck(message: HeldMessage, crashes: number): Promise<boolean> {
  const timeout = crashes < 2 ? 0 : Math.min(message.history.isolation!, 25 * 2 ** crashes);
  return poll(() => message.state.is !== 'open', { timeout, signal: message.window.run.stopping });
}

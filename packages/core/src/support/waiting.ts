import { type Clock, realTime } from './clock';

const POLL_INTERVAL = 20;
const abortCallbacks = new WeakMap<AbortSignal, Set<() => void>>();

/**
 * Calls back when the signal aborts, and returns a function that cancels that. One listener serves all who share a signal:
 * Node warns past ten of them, and adds each in linear time.
 */
export function onAbort(signal: AbortSignal, callback: () => void): () => void {
  let callbacks = abortCallbacks.get(signal);
  if (!callbacks) {
    const created = (callbacks = new Set());
    abortCallbacks.set(signal, created);
    signal.addEventListener('abort', () => created.forEach((each) => each()), { once: true });
  }
  callbacks.add(callback);
  return () => void callbacks.delete(callback);
}

/** Tells whoever waits for some state to check it again. */
export class Changes {
  readonly #subscribers = new Set<() => void>();
  /** Kept between changes of the set, since a listener notifies at each step of each message. */
  #snapshot: (() => void)[] | undefined;

  subscribe(subscriber: () => void): () => void {
    this.#subscribers.add(subscriber);
    this.#snapshot = undefined;
    return () => {
      this.#subscribers.delete(subscriber);
      this.#snapshot = undefined;
    };
  }

  notify(): void {
    this.#snapshot ??= [...this.#subscribers];
    for (const subscriber of this.#snapshot) subscriber();
  }
}

export interface WaitLimits {
  readonly signal?: AbortSignal;
  readonly timeout?: number;
  /** Measures the timeout. Default: real time. */
  readonly clock?: Clock;
  /** Whether the timeout keeps the process running. Default: true. */
  readonly keepsAlive?: boolean;
}

/** Resolves with true once the condition holds, or with false at a limit. It leaves no timer behind. */
export function until(
  condition: () => boolean,
  sources: readonly Changes[],
  limits: WaitLimits = {},
): Promise<boolean> {
  const { signal, timeout, clock = realTime } = limits;
  if (condition()) return Promise.resolve(true);
  if (signal?.aborted) return Promise.resolve(false);
  return new Promise((resolve) => {
    const finish = (holds: boolean) => {
      timer?.cancel();
      for (const cancel of subscriptions) cancel();
      resolve(holds);
    };
    const timer = timeout === undefined ? undefined : clock.after(timeout, () => finish(false), limits.keepsAlive);
    const subscriptions = sources.map((source) => source.subscribe(() => condition() && finish(true)));
    if (signal) subscriptions.push(onAbort(signal, () => finish(false)));
  });
}

/** Like `until`, for what sends no notice of a change, since that would cost every message. */
export async function poll(condition: () => boolean, limits: WaitLimits): Promise<boolean> {
  const ticks = new Changes();
  const timer = setInterval(() => ticks.notify(), POLL_INTERVAL);
  const holds = await until(condition, [ticks], limits);
  clearInterval(timer);
  return holds;
}

/** Resolves with true after the wait, or with false as soon as the signal aborts. */
export async function sleep(millis: number, signal?: AbortSignal, clock?: Clock): Promise<boolean> {
  await until(() => false, [], { signal, timeout: millis, clock });
  return !signal?.aborted;
}

/** Waits for the promise to settle either way, but no longer than the limits. Says whether it did. */
export function settled(promise: PromiseLike<unknown>, limits: WaitLimits): Promise<boolean> {
  const changes = new Changes();
  let done = false;
  const finish = () => {
    done = true;
    changes.notify();
  };
  promise.then(finish, finish);
  return until(() => done, [changes], limits);
}

/**
 * The delay before attempt number `failures + 1`. It doubles up to `max`, with jitter so that many clients spread out.
 */
export function backoff(failures: number, max: number): number {
  return Math.min(max, 25 * 2 ** failures) * (0.5 + Math.random() / 2);
}

export function ignore(): void {}

/** For a promise that user code may forget to await, and whose failure is reported in another way. */
export function handled<T>(promise: Promise<T>): Promise<T> {
  promise.catch(ignore);
  return promise;
}

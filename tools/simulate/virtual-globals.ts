// Replaces each source of time and chance in this process with one that the current scheduler decides.
import { AsyncResource } from 'node:async_hooks';
import crypto from 'node:crypto';
import { syncBuiltinESMExports } from 'node:module';
import timers from 'node:timers';
import timerPromises from 'node:timers/promises';
import type { Scheduler, Task } from './scheduler.js';

const EPOCH = Date.UTC(2030, 0, 1);
const LONGEST_TIMEOUT = 2 ** 31 - 1;
/** A process with this many immediates in a row is slowed down, since its wait could take millions of steps. */
const SLOW_SPINS = 30;
const BUSY_SPINS = 200;

type Callback = (...args: unknown[]) => void;

let scheduler: Scheduler;
let isInstalled = false;

/** From now on, and for good: nothing else may run in a process that simulates. */
export function useVirtualGlobals(next: Scheduler): void {
  scheduler = next;
  if (!isInstalled) install();
  isInstalled = true;
}

/** As Node's own, it calls back in the async context in which it was set. */
class VirtualTimer {
  readonly #scheduler = scheduler;
  readonly #owner = scheduler.owner;
  readonly #context = new AsyncResource('VirtualTimer', { requireManualDestroy: true });
  readonly #spins = scheduler.spins + 1;
  readonly #kind: 'timeout' | 'interval' | 'immediate';
  readonly #delay: number;
  readonly #callback: () => void;
  #task: Task | undefined;

  constructor(kind: 'timeout' | 'interval' | 'immediate', callback: Callback, delay: number, args: unknown[]) {
    this.#kind = kind;
    this.#delay = delay >= 1 && delay <= LONGEST_TIMEOUT ? Math.trunc(delay) : 1;
    this.#callback = () => callback(...args);
    this.refresh();
  }

  /** Node counts from the last whole millisecond, so by `performance.now()` a timer can be almost one early. */
  refresh(): this {
    this.close();
    const { now } = this.#scheduler;
    const brake = this.#owner && this.#spins > SLOW_SPINS ? Math.min(20, this.#spins / 100) : 0;
    const at = this.#kind === 'immediate' ? now + brake : Math.floor(now) + this.#delay;
    this.#task = this.#scheduler.at(at, this.#owner, this.#fire);
    return this;
  }

  close(): void {
    if (this.#task) this.#task.run = undefined;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  readonly #fire = () => {
    if (this.#kind === 'interval') this.refresh();
    if (this.#kind === 'immediate') this.#scheduler.spins = this.#spins;
    if (this.#owner && this.#scheduler.spins === BUSY_SPINS) this.#scheduler.onBusyWait();
    this.#context.runInAsyncScope(this.#callback);
  };
}

/** The garbage collector does not go by the seed. */
class StrongRef<T> {
  readonly #target: T;

  constructor(target: T) {
    this.#target = target;
  }

  deref(): T {
    return this.#target;
  }
}

function install(): void {
  const clear = (timer: VirtualTimer | undefined) => timer?.close();
  const functions = {
    setTimeout: (callback: Callback, delay: number, ...args: unknown[]) =>
      new VirtualTimer('timeout', callback, delay, args),
    setInterval: (callback: Callback, delay: number, ...args: unknown[]) =>
      new VirtualTimer('interval', callback, delay, args),
    setImmediate: (callback: Callback, ...args: unknown[]) => new VirtualTimer('immediate', callback, 0, args),
    clearTimeout: clear,
    clearInterval: clear,
    clearImmediate: clear,
  };
  const date = () => EPOCH + Math.floor(scheduler.now);
  const VirtualDate = new Proxy(Date, {
    construct: (target, args, subclass) =>
      Reflect.construct(target, args.length > 0 ? args : [date()], subclass) as Date,
  });
  Object.assign(globalThis, functions, { Date: VirtualDate, WeakRef: StrongRef });
  Object.assign(timers, functions);
  Object.assign(timerPromises, {
    setTimeout: sleep,
    setImmediate: (value: unknown) => new Promise((resolve) => setImmediate(resolve, value)),
  });
  Object.assign(crypto, { randomUUID, randomBytes });
  Object.assign(globalThis.crypto, { randomUUID });
  syncBuiltinESMExports();
  Date.now = date;
  performance.now = () => scheduler.now;
  Math.random = () => scheduler.dice.fraction();
  AbortSignal.timeout = (delay) => {
    const controller = new AbortController();
    setTimeout(() => controller.abort(new DOMException('The operation timed out', 'TimeoutError')), delay);
    return controller.signal;
  };
}

function sleep(delay: number, value: unknown, { signal }: { signal?: AbortSignal } = {}): Promise<unknown> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    signal?.addEventListener('abort', () => reject(signal.reason as Error), { once: true });
    setTimeout(resolve, delay, value);
  });
}

function randomBytes(length: number): Buffer {
  const bytes = Buffer.allocUnsafe(length);
  for (let index = 0; index < length; index++) bytes[index] = scheduler.dice.below(256);
  return bytes;
}

function randomUUID(): string {
  return randomBytes(16)
    .toString('hex')
    .replace(/(.{8})(.{4}).(.{3}).(.{3})/, '$1-$2-4$3-8$4-');
}

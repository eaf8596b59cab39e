import { performance } from 'node:perf_hooks';
import timers from 'node:timers';
import type { Network } from './wire/pipe.js';

const PATIENCE_FOR_TIMERS = 200;

// Taken now, so that they keep working when a test fakes the timers.
export const { setImmediate: soon, setTimeout: later, clearTimeout: cancel } = timers;
const nextTick = process.nextTick.bind(process);
export const realNow = performance.now.bind(performance);

/** Jest can fake `nextTick` before this file is loaded. The next turn of the event loop then stands in for it. */
export function afterTick(callback: () => void): void {
  let isCalled = false;
  const callOnce = () => {
    if (isCalled) return;
    isCalled = true;
    callback();
  };
  nextTick(callOnce);
  soon(callOnce);
}

/** Waits for the work, but gives up if the global timers stand still, because the work may be waiting for one. */
export function unlessTimersAreFake(work: Promise<void>): Promise<void> {
  return new Promise((resolve, reject) => {
    const givingUp = later(resolve, PATIENCE_FOR_TIMERS);
    const probe = setTimeout(() => cancel(givingUp), 0);
    void work.then(resolve, reject).finally(() => {
      cancel(givingUp);
      clearTimeout(probe);
    });
  });
}

/** Frames arrive in the next turn of the event loop, as they would on a fast socket. */
export const loopback: Network = { schedule: (arrive) => void soon(arrive, Infinity) };

/** Keeps the process running, as an open socket does. Returns a function that ends that. */
export function holdProcess(): () => void {
  const timer = later(() => {}, 2 ** 31 - 1);
  return () => cancel(timer);
}

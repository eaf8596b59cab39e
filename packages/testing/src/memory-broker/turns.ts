import timers from 'node:timers';
import type { Network } from './wire/pipe.js';

// Taken now, so that they keep working when a test fakes the timers.
export const { setImmediate: soon, setTimeout: later, clearTimeout: cancel } = timers;
export const afterTick = process.nextTick.bind(process);
export const realNow = performance.now.bind(performance);

/** Frames arrive in the next turn of the event loop, as they would on a fast socket. */
export const loopback: Network = { schedule: (arrive) => void soon(arrive, Infinity) };

/** Keeps the process running, as an open socket does. Returns a function that ends that. */
export function holdProcess(millis = 2 ** 31 - 1): () => void {
  const timer = later(() => {}, millis);
  return () => cancel(timer);
}

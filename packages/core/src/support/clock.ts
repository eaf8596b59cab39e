export interface Timer {
  cancel(): void;
}

/** An application's source of time. On a broker in memory, a test can move it forward. */
export interface Clock {
  /** Milliseconds from an arbitrary start, for measuring. It never goes back. */
  now(): number;
  /** Milliseconds since 1970, for what other processes read. */
  date(): number;
  /** Calls back once. With `keepsAlive: false`, the timer does not keep the process running. */
  after(millis: number, callback: () => void, keepsAlive?: boolean): Timer;
}

/** The machine's own time. It looks up the globals at each call, so it follows a test's fake timers. */
export const realTime: Clock = {
  now: () => performance.now(),
  date: () => Date.now(),
  after(millis, callback, keepsAlive = true) {
    const timer = setTimeout(callback, millis);
    if (!keepsAlive) timer.unref();
    return { cancel: () => clearTimeout(timer) };
  },
};

export interface Timer {
  cancel(): void;
}

/**
 * An application's source of time. On a broker in memory, a test can move it forward. So whatever falls due, such as a
 * retry, a timeout or a schedule, uses the application's clock. Polling and reconnecting use `realTime`.
 */
export interface Clock {
  /** Milliseconds from an arbitrary start, for measuring. It never goes back. */
  now(): number;
  /** Milliseconds since 1970, for what other processes read. */
  date(): number;
  /** Calls back once. With `keepsAlive: false`, the timer does not keep the process running. */
  after(millis: number, callback: () => void, keepsAlive?: boolean): Timer;
  /** Calls back in the next turn of the event loop. */
  soon(callback: () => void): void;
  /** Calls back before the event loop goes on. */
  afterTick(callback: () => void): void;
  /** There if it can be moved: how many milliseconds it is ahead of the machine's. */
  readonly offset?: number;
  /** There if it can be moved. It is moved only while no activity is busy. Returns a function that ends the watch. */
  watch?(activity: Activity): () => void;
}

/** Something that works by a clock, such as an application or an outbox's relay. */
export interface Activity {
  /** What it is doing, and can finish without time passing. */
  work(): readonly Work[] | Promise<readonly Work[]>;
  /** Milliseconds until something is due for which it has no timer, such as a row in a database. */
  untilDue?(): Promise<number>;
  stop(): Promise<void>;
}

export interface Work {
  /** Completes "Still busy: ...". */
  readonly what: string;
  /** Set for a handler, which may hang. `call` is the same object for as long as that handler runs. */
  readonly handler?: { readonly call: object; readonly hasTimeout: boolean };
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
  soon: (callback) => void setImmediate(callback),
  afterTick: (callback) => process.nextTick(callback),
};

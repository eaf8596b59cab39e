import { vi } from 'vitest';

/** Repeats `check` until it stops throwing. */
export function eventually<T>(check: () => T | Promise<T>, timeout = 20_000): Promise<T> {
  return vi.waitFor(check, { timeout, interval: 20 });
}

/** The error that `promise` rejects with. */
export function rejection(promise: Promise<unknown>) {
  return promise.then(
    (value) => Promise.reject(new Error(`Expected a rejection, but got ${JSON.stringify(value)}`)),
    (error) => error,
  );
}

/** Holds whoever awaits `opened` until the test calls `open()`. */
export function gate() {
  let open!: () => void;
  const opened = new Promise<void>((resolve) => (open = resolve));
  return { opened, open };
}

export const range = (length: number) => Array.from({ length }, (_, index) => index);

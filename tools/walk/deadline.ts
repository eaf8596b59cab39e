const TICKS = 100;

/** A step of the walk has neither ended nor failed. */
export class Hang extends Error {}

/** Rejects with a `Hang` that names the step once it has taken `limit` ms. Time during which it `isExcused` does not count. */
export function within<T>(step: string, limit: number, work: Promise<T>, isExcused = () => false): Promise<T> {
  return new Promise((resolve, reject) => {
    let ticks = 0;
    const timer = setInterval(() => {
      if (isExcused() || ++ticks < TICKS) return;
      clearInterval(timer);
      reject(new Hang(`${step} did not end within ${limit / 1000} s`));
    }, limit / TICKS);
    work.finally(() => clearInterval(timer)).then(resolve, reject);
  });
}

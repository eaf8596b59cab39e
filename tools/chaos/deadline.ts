import { setTimeout as sleep } from 'node:timers/promises';

/** Every wait of a run goes through here, so that none outlasts its time limit or a crash. */
export class Patience {
  readonly #deadline: number;
  readonly #look: () => void;

  /** `look` runs before each check, and may throw to end the wait. */
  constructor(seconds: number, look: () => void) {
    this.#deadline = performance.now() + seconds * 1000;
    this.#look = look;
  }

  async until(what: string, condition: () => unknown, interval = 10) {
    for (this.#look(); !(await condition()); this.#look()) {
      if (performance.now() > this.#deadline) throw new Error(`The time ran out while waiting for ${what}.`);
      await sleep(interval);
    }
  }

  async for<T>(what: string, promise: Promise<T>) {
    let isSettled = false;
    void Promise.allSettled([promise]).then(() => (isSettled = true));
    await this.until(what, () => isSettled, 50);
    return promise;
  }
}

import { setTimeout as sleep } from 'node:timers/promises';

/** Every wait of a run goes through here, so that none outlasts its time limit or a crash. */
export class Deadline {
  readonly #expiresAt: number;
  readonly #beforeCheck: () => void;

  /** `beforeCheck` runs before each check, and may throw to end the wait. */
  constructor(seconds: number, beforeCheck: () => void) {
    this.#expiresAt = performance.now() + seconds * 1000;
    this.#beforeCheck = beforeCheck;
  }

  async waitUntil(what: string, condition: () => unknown, interval = 10) {
    for (this.#beforeCheck(); !(await condition()); this.#beforeCheck()) {
      if (performance.now() > this.#expiresAt) throw new Error(`The time ran out while waiting for ${what}.`);
      await sleep(interval);
    }
  }

  async waitFor<T>(what: string, promise: Promise<T>) {
    let isSettled = false;
    void Promise.allSettled([promise]).then(() => (isSettled = true));
    await this.waitUntil(what, () => isSettled, 50);
    return promise;
  }
}

import { expect } from 'vitest';
import { eventually, Inbox, range } from '../../support/index.js';

export const quick = { delay: 40, maxDelay: 160 };
export const quorum = { name: 'q', type: 'quorum' } as const;

/** A handler whose dependency the test can take down. Payloads that start with "poison" always fail. */
export class Service extends Inbox {
  isDown = false;
  checks = 0;
  readonly done: unknown[] = [];

  constructor() {
    super((given) => {
      const payloads = [given].flat();
      if (this.isDown) throw new Error('The dependency is down');
      if (payloads.some((each) => String(each).startsWith('poison'))) throw new Error('It is poison');
      this.done.push(...payloads);
    });
  }

  /** For `circuitBreaker.check`. */
  readonly check = async () => {
    this.checks++;
    if (this.isDown) throw new Error(`Check ${this.checks} got no answer`);
  };

  callsFor(payload: unknown) {
    return this.payloads.filter((each) => each === payload).length;
  }

  finishes(payloads: unknown[]) {
    return eventually(() => expect(new Set(this.done)).toEqual(new Set(payloads)));
  }
}

export function opens(rabbit) {
  return eventually(() => expect(rabbit.health().listeners[0].paused?.by).toBe('circuit-breaker'));
}

export function parks(rabbit, count: number) {
  return eventually(() => expect(rabbit.stats().listeners[0].parked).toBe(count));
}

export function isDown(rabbit, reason: RegExp) {
  return eventually(() =>
    expect(rabbit.health().listeners[0]).toMatchObject({ status: 'down', reason: expect.stringMatching(reason) }),
  );
}

/** Waits until an outage shows: the breaker is open, or all messages wait behind one that keeps failing. */
export function notices(rabbit, keys: number) {
  return keys > 1 ? opens(rabbit) : isDown(rabbit, /keeps failing/);
}

/** The numbers of each key must be in ascending order, each once. */
export function expectOrder(done: unknown[], count: number, keys: number) {
  const lanes = (all: unknown[]) => range(keys).map((key) => all.filter((n) => Number(n) % keys === key));
  expect(lanes(done)).toEqual(lanes(range(count)));
}

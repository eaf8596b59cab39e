import type { Log } from './log';
import { isPromise } from './maybe-async';
import { messageOf } from './text';

/** Typed events whose subscribers cannot disturb the sender: what they throw or reject with is logged. */
export class Emitter<Events> {
  readonly #subscribers = new Map<keyof Events, readonly ((event: never) => unknown)[]>();
  readonly #logger: Log;

  constructor(logger: Log) {
    this.#logger = logger;
  }

  on<Name extends keyof Events>(name: Name, subscriber: (event: Events[Name]) => unknown): () => void {
    const own = (event: Events[Name]) => subscriber(event);
    const others = () => this.#subscribers.get(name)?.filter((each) => each !== own) ?? [];
    this.#subscribers.set(name, [...others(), own]);
    return () => void this.#subscribers.set(name, others());
  }

  isHeard(name: keyof Events): boolean {
    return !!this.#subscribers.get(name)?.length;
  }

  emit<Name extends keyof Events>(name: Name, event: Events[Name]): void {
    for (const subscriber of this.#subscribers.get(name) ?? []) {
      const report = (error: unknown) =>
        this.#logger.error(`A subscriber to "${String(name)}" failed: ${messageOf(error)}`, {
          event: 'subscriber.failed',
          error,
        });
      try {
        const result = subscriber(event as never);
        if (isPromise(result)) result.then(undefined, report);
      } catch (error) {
        report(error);
      }
    }
  }
}

/** The sending side of an Emitter. */
export interface Emits<Events> {
  /** Whether anyone has subscribed. */
  isHeard(name: keyof Events): boolean;
  emit<Name extends keyof Events>(name: Name, event: Events[Name]): void;
}

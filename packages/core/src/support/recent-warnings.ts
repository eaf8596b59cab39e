import { MINUTE } from './duration';
import type { Log } from './log';

const SHOWN_FOR = 10 * MINUTE;

/**
 * Problems that were seen at one moment, and whose end cannot be detected. Each is logged once, and listed until it
 * stops recurring.
 */
export class RecentWarnings {
  readonly #logger: Log;
  readonly #lastSeen = new Map<string, number>();

  constructor(logger: Log) {
    this.#logger = logger;
  }

  get current(): string[] {
    for (const [text, time] of this.#lastSeen) if (performance.now() - time > SHOWN_FOR) this.#lastSeen.delete(text);
    return [...this.#lastSeen.keys()];
  }

  add(text: string): void {
    if (!this.current.includes(text)) this.#logger.warn(text, { event: 'topology.warning' });
    this.#lastSeen.set(text, performance.now());
  }
}

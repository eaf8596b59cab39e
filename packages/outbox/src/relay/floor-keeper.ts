import { type FloorFinder, NO_FLOOR, type Floor } from '../sql/floor.js';
import type { Work } from '../sql/work.js';

const INTERVAL = 1000;
const BOTTOM_INTERVAL = 60_000;
/** A search reads the whole backlog, so the pause after it is this many times as long as it took. */
const REST = 50;

/** Decides when a relay searches for its floor again. */
export class FloorKeeper {
  readonly #finder: FloorFinder | undefined;
  #nextAt = 0;
  #nextFromBottomAt = 0;

  constructor(finder: FloorFinder | undefined) {
    this.#finder = finder;
  }

  get floor(): Floor {
    return this.#finder?.floor ?? NO_FLOOR;
  }

  /** To be done at the start of each turn. */
  *refresh(): Work<void> {
    yield* this.#finder?.resetIfTruncated() ?? [];
    const began = performance.now();
    if (!this.#finder || began < this.#nextAt) return;
    const fromBottom = began >= this.#nextFromBottomAt;
    // Set first, so that a search which times out does not keep every turn from its work.
    this.#nextAt = began + BOTTOM_INTERVAL;
    yield* this.#finder.raise(fromBottom);
    const rest = REST * (performance.now() - began);
    this.#nextAt = began + Math.max(INTERVAL, fromBottom ? 0 : rest);
    if (fromBottom) this.#nextFromBottomAt = began + Math.max(BOTTOM_INTERVAL, rest);
  }

  reset(): void {
    this.#finder?.reset();
  }
}

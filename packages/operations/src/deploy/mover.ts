import { HelperQueues, type MovePlan, quote, sleep } from '#internal';
import type { Limits } from '../policies/queue-limits.js';
import { bytesIn } from './bytes-in.js';
import type { Target, Watch } from './steps.js';

/** Two batches are in flight at a time, so a kill duplicates 1,000 messages at most. */
const HALF_BATCH = 500;
/** For a quorum queue whose listener is not known. It is that of a listener with the default prefetch. */
const USUAL_WINDOW = 256;
/** How long it waits for consumers to make any room in a full queue. */
const ROOM_PATIENCE = 30_000;

export interface Route {
  /** The queue that is being rebuilt. */
  readonly queue: string;
  readonly from: string;
  readonly isFromQuorum: boolean;
  readonly exchange: string;
  readonly to: string;
  /** Those of `to`. */
  readonly limits: Limits;
}

/** Moves messages from one queue to another, in order. Each is removed only once its copy is confirmed. */
export class Mover {
  /** Whether one came through the default exchange after the first pass had begun. */
  hasSeenStraightTraffic = false;
  readonly #route: Route;
  readonly #target: Target;
  readonly #watch: Watch;
  #passes = 0;
  #moved = 0;
  #freeBytes: number | undefined;

  constructor(route: Route, target: Target, watch: Watch) {
    this.#route = route;
    this.#target = target;
    this.#watch = watch;
  }

  /** For a quorum queue: how many of its messages a consumer must hold at once to keep their order. */
  get window(): number | undefined {
    if (!this.#route.isFromQuorum) return undefined;
    const plans = this.#target.setUp.plans.filter(({ name }) => name === this.#route.queue);
    return plans.length > 0 ? Math.max(...plans.map(({ prefetchToMove }) => prefetchToMove)) : USUAL_WINDOW;
  }

  /** Moves all that was there, and then what came meanwhile, for as long as it gains on that. */
  async catchUp(): Promise<void> {
    for (let before = Infinity; ;) {
      const moved = await this.pass();
      if (moved < HALF_BATCH / 10 || moved > before / 2) return;
      before = moved;
    }
  }

  /** Moves those that are there now, and returns their number. */
  async pass(): Promise<number> {
    const { queue, to } = this.#route;
    const before = this.#moved;
    for (let lastMove = performance.now(); ; await sleep(50)) {
      const moved = this.#moved;
      if (await this.#moveWhatFits()) return this.#moved - before;
      if (this.#moved > moved) lastMove = performance.now();
      const hasConsumers = !!(await this.#target.session.queueInfo(to))?.consumers;
      if (!hasConsumers || performance.now() - lastMove > ROOM_PATIENCE) {
        const advice = to === queue ? 'Start its consumers, to make room.' : 'Raise the limit that its policy sets.';
        throw new Error(`${quote(to)} is full, because more messages were sent during the rebuild. ${advice}`);
      }
      this.#freeBytes = undefined;
    }
  }

  /** Returns whether all the messages fitted. */
  async #moveWhatFits(): Promise<boolean> {
    const { queue, from, exchange, to, limits } = this.#route;
    const { broker, session } = this.#target;
    const { signal, onProgress } = this.#watch;
    const isFirst = this.#passes++ === 0;
    const [source, destination] = await Promise.all([session.queueInfo(from), session.queueInfo(to)]);
    if (!source || !destination) throw new Error(`The queue ${quote(source ? to : from)} was deleted by someone else.`);
    if (source.ready === 0) return true;
    this.#freeBytes ??= limits.bytes < Infinity ? limits.bytes - (await bytesIn(to, this.#target)) : Infinity;
    // A full queue would confirm a copy, and drop its oldest message.
    const total = Math.min(source.ready, limits.length - destination.ready);
    const plan: Omit<MovePlan, 'window'> = {
      queue: from,
      total,
      store: (copy) => broker.publish(copy),
      signal,
      onProgress: (read) => onProgress(this.#moved + read, this.#moved + total),
      judge: (wire) => {
        this.hasSeenStraightTraffic ||= !isFirst && wire.fields.exchange === '' && !wire.fields.redelivered;
        if ((this.#freeBytes! -= wire.content.length) < 0) return 'keep';
        return HelperQueues.movedCopy(wire, queue, exchange, to !== queue);
      },
    };
    const { window } = this;
    // A classic queue takes a message back to its old place, so its batches can follow the size of the messages.
    const { removed, problem } = await (window
      ? session.move({ ...plan, window })
      : session.sweep({ ...plan, maxBatch: HALF_BATCH, wanted: () => (this.#freeBytes! < 0 ? 0 : Infinity) }));
    this.#moved += removed;
    signal.throwIfAborted();
    if (problem) throw new Error(problem);
    return total === source.ready && this.#freeBytes >= 0;
  }
}

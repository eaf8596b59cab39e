import { CLOSING_GRACE } from '../../../connection/link';
import { SECOND } from '../../../support/duration';
import { messageOf } from '../../../support/text';
import { settled, sleep } from '../../../support/waiting';
import type { StreamWindow } from './stream-window';
import type { Position } from './position';
import type { PositionLog } from './position-log';
import type { Tell } from './starting-position';

const INTERVAL = 500;
/** In case the log was deleted, and has come back empty. */
const IDLE_INTERVAL = 30 * SECOND;
const SLOW = 5 * SECOND;

/** Saves a named reader's position while it moves, one save at a time. */
export class PositionKeeper {
  /** The latest that the broker has confirmed. */
  saved: Position;
  readonly #log: PositionLog;
  readonly #tell: Tell;
  /** Aborts when this process is no longer the reader, and so may not save any more. */
  readonly #signal: AbortSignal;
  #savedAt = performance.now();
  #savingSince = Infinity;
  #failure: string | undefined;

  constructor(saved: Position, log: PositionLog, tell: Tell, signal: AbortSignal) {
    this.saved = saved;
    this.#log = log;
    this.#tell = tell;
    this.#signal = signal;
  }

  get problem(): string | undefined {
    const why = this.#failure ?? (performance.now() - this.#savingSince > SLOW && 'The broker does not confirm it.');
    return why ? `Its position in the stream cannot be saved. ${why}` : undefined;
  }

  async follow(window: StreamWindow): Promise<void> {
    while (await sleep(INTERVAL, window.signal)) {
      const { position } = window;
      const isOld = performance.now() - this.#savedAt > IDLE_INTERVAL;
      if (isOld || JSON.stringify(position) !== JSON.stringify(this.saved)) await this.#save(position);
    }
  }

  /** Before the lock is given up, so that the next reader repeats nothing. */
  async saveLast(position: Position): Promise<void> {
    const isInTime = await settled(this.#save(position, false), { timeout: CLOSING_GRACE });
    if (!isInTime && position.offset !== this.saved.offset) this.#warn('The broker does not confirm it.');
  }

  async #save(position: Position, isReading = true): Promise<void> {
    this.#savingSince = performance.now();
    try {
      await this.#log.save(position, this.#signal, isReading);
      [this.saved, this.#savedAt, this.#failure] = [position, performance.now(), undefined];
    } catch (error) {
      const failure = messageOf(error);
      if (failure !== this.#failure && !this.#signal.aborted) this.#warn(failure, error);
      this.#failure = failure;
    }
    this.#savingSince = Infinity;
  }

  #warn(why: string, error?: unknown): void {
    const text = `cannot save its position, so the next reader would repeat what follows offset ${this.saved.offset}. ${why}`;
    this.#tell('warn', 'stream.save-failed', text, error);
  }
}

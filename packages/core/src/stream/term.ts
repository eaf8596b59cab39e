import type { Link } from '../connection/link';
import type { Publisher } from '../publishing/publisher';
import { SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { onAbort, until } from '../support/waiting';
import { declare } from '../topology/declare';
import type { Topology } from '../topology/topology';
import { Feed, type FeedSetup } from './feed';
import { Feeder } from './feeder';
import type { Position } from './position';
import { PositionKeeper } from './position-keeper';
import { keptPosition, PositionLog } from './position-log';
import { ReaderLock } from './reader-lock';
import type { ReaderStatus } from './reader-status';
import { LastOffsetError, startingPosition } from './starting-position';

const LOOK_INTERVAL = 100;
/** If `lastOffset` fails in every process, each has the lock again within this time, and none counts as up in between. */
const TIME_FOR_OTHERS_TO_FAIL = 5 * SECOND;

export interface TermContext {
  readonly topology: Topology;
  readonly copies: Publisher;
  readonly status: ReaderStatus;
}

/** How far a term came, and how much of that it had saved. */
export interface Reached {
  readonly position: Position;
  readonly saved: Position;
}

/**
 * One turn at reading a stream. A named reader stands by, gets the lock, and reads until it loses that or gives it up. A
 * reader with no name begins immediately, and its term survives reconnects.
 */
export class Term {
  feed: Feed | undefined;
  readonly #setup: FeedSetup;
  readonly #context: TermContext;
  readonly #earlier: Reached | undefined;
  readonly #over = new AbortController();
  #lock: ReaderLock | undefined;
  #feeder: Feeder | undefined;
  #keeper: PositionKeeper | undefined;
  #ending: Promise<void> | undefined;

  constructor(setup: FeedSetup, context: TermContext, earlier: Reached | undefined) {
    this.#setup = setup;
    this.#context = context;
    this.#earlier = earlier;
  }

  get problem(): string | undefined {
    return this.isEnding ? undefined : this.#keeper?.problem;
  }

  get isEnding(): boolean {
    return this.#ending !== undefined;
  }

  get reached(): Reached | undefined {
    return this.feed && this.#keeper ? { position: this.feed.position, saved: this.#keeper.saved } : this.#earlier;
  }

  /** Resolves when the listener stops or `end` has finished, and rejects if it fails. `end` is to be called either way. */
  async run(link: Link): Promise<void> {
    const { settings, plan } = this.#setup;
    const { status, topology, copies } = this.#context;
    const { signal } = this.#over;
    const log = plan.replay && new PositionLog(plan.home, copies, () => declare(link, plan.readerHelpers));
    if (log) await this.#standBy(link);
    const kept = log && this.#withUnsaved(await log.load(link, signal));
    const position = await startingPosition(link, kept, { settings, stream: plan.name, status, signal });
    await log?.save(position, signal);
    signal.throwIfAborted();
    const feed = (this.feed = new Feed(this.#setup, position));
    this.#keeper = log && new PositionKeeper(position, log, status, signal);
    void this.#keeper?.follow(feed);
    await (this.#feeder = new Feeder(feed, { settings, topology, status })).run(link);
    if (this.#ending) await this.#ending;
    else signal.throwIfAborted();
  }

  /** With a `failure`, it saves nothing, since another process may be the reader by now. It never rejects. */
  end(failure?: Error): Promise<void> {
    return (this.#ending ??= this.#end(failure));
  }

  async #end(failure: Error | undefined): Promise<void> {
    const reason = failure ?? new ConnectionError('The listener has stopped.');
    const position = this.feed?.end(reason);
    this.#context.status.changes.notify();
    if (position && !failure && this.#lock?.isHeld) await this.#keeper?.saveLast(position);
    this.#over.abort(reason);
    await Promise.all([this.#lock?.release(), this.#feeder?.close()]);
  }

  /** Resolves once this process holds the lock. */
  async #standBy(link: Link): Promise<void> {
    const { home } = this.#setup.plan;
    const { status, copies } = this.#context;
    const { signal } = this.#over;
    const lock = (this.#lock = await ReaderLock.open(link, home, copies));
    if (this.#ending) await lock.release();
    lock.signal.throwIfAborted();
    onAbort(lock.signal, () => {
      const { message } = lock.signal.reason as Error;
      this.#over.abort(lock.signal.reason);
      this.feed?.end(new ConnectionError(`${message} The message will be read again.`));
    });
    const isElected = (timeout?: number) => until(() => lock.isHeld, [lock.changes], { signal, timeout });
    await lock.claim();
    if (status.failure instanceof LastOffsetError) await isElected(TIME_FOR_OTHERS_TO_FAIL);
    // Until the first reader has saved a position, what is sent to the stream may be skipped. So a standby is not up yet.
    while (!(await isElected(LOOK_INTERVAL)) && !signal.aborted) {
      if (!(await keptPosition(link, home))) continue;
      if (!lock.isHeld && !this.#ending) status.standBy();
      break;
    }
    await isElected();
    signal.throwIfAborted();
  }

  /** If nobody has read since this process lost the lock, it need not repeat what it had no time to save. */
  #withUnsaved(kept: Position | undefined): Position | undefined {
    const earlier = this.#earlier;
    return earlier && (!kept || JSON.stringify(kept) === JSON.stringify(earlier.saved)) ? earlier.position : kept;
  }
}

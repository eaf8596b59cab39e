import { isForbidden, isRefusal } from '../../../connection/broker-error';
import type { Link } from '../../../connection/link';
import type { Lock } from '../../../coordination/lock';
import type { WireMessage } from '../../../message/wire';
import { SECOND } from '../../../support/duration';
import { ConnectionError, TopologyError } from '../../../support/errors';
import type { LogEvent } from '../../../support/log';
import { quote } from '../../../support/text';
import { ignore, until } from '../../../support/waiting';
import { declare, explainRefusal } from '../../../topology/declare';
import { isMissing } from '../../../topology/lookups';
import { Source } from '../source';
import type { Position } from './position';
import { PositionKeeper } from './position-keeper';
import { keptPosition, PositionLog } from './position-log';
import { firstFrom, offsetOf } from './probe';
import { LastOffsetError, type Start, startingPosition, stillValid } from './starting-position';
import { StreamConsumer } from './stream-consumer';
import { StreamWindow } from './stream-window';

const LOOK_INTERVAL = 100;
/** If `lastOffset` fails in every process, each has the lock again within this time, and none counts as up in between. */
const TIME_FOR_OTHERS_TO_FAIL = 5 * SECOND;

/** A stream. A named reader has one window for each time that it holds the lock. A reader with no name has only one. */
export class StreamSource extends Source {
  #window: StreamWindow | undefined;
  #keeper: PositionKeeper | undefined;
  #consumer: StreamConsumer | undefined;
  #closing: Promise<unknown> = Promise.resolve();
  #wasDeleted = false;
  /** Runs of offsets that were not delivered, and have not been looked into. */
  readonly #gaps: { readonly from: number; readonly to: number }[] = [];

  get current(): StreamWindow | undefined {
    return this.#window?.loss ? undefined : this.#window;
  }

  get windows(): StreamWindow[] {
    return this.current ? [this.current] : [];
  }

  override get problem(): string | undefined {
    return super.problem ?? (this.current && this.#keeper?.problem);
  }

  /** Even in a pause it first makes sure of a position, or what is sent until the pause ends could be skipped. */
  override get isSuspended(): boolean {
    return super.isSuspended && this.hasBeenUp;
  }

  async stopReceiving(): Promise<void> {}

  protected get activity(): string {
    return `reading the stream ${quote(this.plan.name)}`;
  }

  protected async consume(link: Link, lock: Lock | undefined): Promise<void> {
    const { run, settings } = this.setup;
    const signal = lock ? AbortSignal.any([lock.signal, run.stopping]) : run.stopping;
    const window = await this.#windowOn(link, lock, signal).catch((error: unknown) => {
      this.#wasDeleted ||= isMissing(error);
      throw error;
    });
    const { prefetch, consumerTag } = settings;
    const { next: offset } = window;
    const receive = (wire: WireMessage) => this.#receive(link, window, wire);
    const setup = {
      stream: this.plan.name,
      offset,
      prefetch,
      consumerTag,
      receive,
      held: () => window.load,
      clock: run.clock,
    };
    const consumer = (this.#consumer = await StreamConsumer.open(link, setup));
    consumer.askForMore();
    if (!this.isConsuming) this.#tell('info', 'stream.reading', `reads from offset ${offset}.`);
    this.consuming();
    const isOver = AbortSignal.any([signal, window.signal]);
    await until(() => !!consumer.ended, [consumer.changes], { signal: isOver });
    const { ended } = consumer;
    await Promise.all([consumer.close(), this.#closing]);
    lock?.signal.throwIfAborted();
    if (!ended || isOver.aborted) return;
    this.#wasDeleted = ended.cause === 'deleted';
    if (ended.cause !== 'timed-out') throw new ConnectionError(ended.reason);
    // Nothing has finished for a long time. That is no failure, and a new consumer has to wait for room.
    await until(() => !window.isFull, [run.progress], { signal: isOver });
  }

  /** After a failure it saves nothing, since another process may be the reader by now. */
  protected async closeWindows(failure?: Error): Promise<void> {
    const window = this.current;
    const saved = window && !failure && this.#keeper?.saveLast(window.position);
    if (saved) this.#closing = saved;
    window?.end(
      new ConnectionError(failure ? `${failure.message} The message will be read again.` : 'The listener has stopped.'),
    );
    this.changes.notify();
    await Promise.all([this.#closing, this.#consumer?.close()]);
  }

  protected refusalOf(cause: unknown): unknown {
    const action = `${this.setup.settings.owner} cannot read the stream ${quote(this.plan.name)}`;
    if (isRefusal(cause, 'preconditionFailed') && cause.message.includes("invalid arg 'x-stream-offset'"))
      return new TopologyError(`${action}: it is another type of queue. Remove the stream option.`, { cause });
    return isForbidden(cause) || cause instanceof TopologyError ? explainRefusal(cause, action) : undefined;
  }

  protected override startsDespite(error: unknown): boolean {
    return error instanceof LastOffsetError;
  }

  /** Until the first reader has saved a position, what is sent to the stream may be skipped. So a standby is not up yet. */
  protected override async beforeStandingBy(link: Link, lock: Lock): Promise<void> {
    const isElected = (timeout: number) => until(() => lock.isHeld, [lock.changes], { signal: lock.signal, timeout });
    if (this.failure instanceof LastOffsetError) await isElected(TIME_FOR_OTHERS_TO_FAIL);
    while (!lock.isHeld && !lock.signal.aborted && !(await keptPosition(link, this.plan.home)))
      await isElected(LOOK_INTERVAL);
  }

  protected override logStandby(): void {
    this.#tell('info', 'stream.standby', 'stands by, since another process is the reader.');
  }

  /** The window to go on with, at a position that belongs to the stream as it is now. */
  async #windowOn(link: Link, lock: Lock | undefined, signal: AbortSignal): Promise<StreamWindow> {
    const { settings, context, consumed } = this.setup;
    const { plan, current } = this;
    const start: Start = {
      settings,
      stream: plan.name,
      signal,
      wasDeleted: this.#wasDeleted,
      tell: (...line) => this.#tell(...line),
    };
    if (current) {
      const { position } = current;
      const valid = await stillValid(position, link, start).catch(async (error: unknown) => {
        if (error instanceof LastOffsetError) await this.closeWindows(error);
        throw error;
      });
      if (valid !== position) current.restartAt(valid);
      this.#wasDeleted = false;
      return current;
    }
    const log = lock && new PositionLog(plan.home, context.copies, () => declare(link, plan.readerHelpers));
    const record = await log?.load(link, signal);
    const position = await startingPosition(link, this.#withUnsaved(record?.position), start);
    await log?.save(position, signal);
    signal.throwIfAborted();
    const window = (this.#window = new StreamWindow(this.setup, position, {
      followsCrash: !!record?.isReading && !consumed.has(plan.name),
      released: () => this.#consumer?.askForMore(),
      retire: () => this.closeWindows(),
    }));
    consumed.add(plan.name);
    this.#wasDeleted = false;
    this.#keeper = log && new PositionKeeper(position, log, start.tell, lock.signal);
    void this.#keeper?.follow(window);
    return window;
  }

  /** If nobody has read since this process lost the lock, it need not repeat what it had no time to save. */
  #withUnsaved(kept: Position | undefined): Position | undefined {
    const isOurs = this.#keeper && (!kept || JSON.stringify(kept) === JSON.stringify(this.#keeper.saved));
    return isOurs ? this.#window!.position : kept;
  }

  #receive(link: Link, window: StreamWindow, wire: WireMessage): void {
    const [from, to] = [window.next, offsetOf(wire)];
    if (to > from && this.#gaps.push({ from, to }) === 1) void this.#explainGaps(link);
    window.add(wire);
  }

  /** The broker uses up offsets for records of its own, so a gap alone does not show a loss. */
  async #explainGaps(link: Link): Promise<void> {
    const first = await firstFrom(link, this.plan.name, 'first').catch(ignore);
    for (const { from, to } of this.#gaps.splice(0)) {
      if (first && offsetOf(first) <= from) continue;
      const gone = `up to ${to - from} messages are gone, from offset ${from} to ${to - 1}`;
      this.#tell(
        'warn',
        'stream.overtaken',
        `was overtaken by the stream's retention: ${gone}. Raise maxAge or maxLengthBytes, or read faster.`,
      );
    }
  }

  #tell(level: 'info' | 'warn', event: LogEvent, text: string, error?: unknown): void {
    const { reader } = this.plan.stream!;
    const role = reader === undefined ? 'on' : `the reader ${quote(reader)} of`;
    this.log(level, event, `, ${role} the stream ${quote(this.plan.name)}, ${text}`, error);
  }
}

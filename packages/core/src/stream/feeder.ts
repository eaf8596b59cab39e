import type { Link } from '../connection/link';
import type { ListenerSettings } from '../listener/options/listener-settings';
import type { WireMessage } from '../message/wire';
import { SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { backoff, Changes, ignore, sleep, until } from '../support/waiting';
import { isMissing } from '../topology/lookups';
import type { Topology } from '../topology/topology';
import type { Feed } from './feed';
import { isRecreated, type Position, positionAt } from './position';
import { firstFrom, offsetOf } from './probe';
import type { ReaderStatus } from './reader-status';
import { StreamConsumer } from './stream-consumer';

export const MAX_PAUSE = 800;

export interface FeederParts {
  readonly settings: ListenerSettings;
  readonly topology: Topology;
  readonly status: ReaderStatus;
}

/** The position, or the start of the stream if that is no longer the one to which the position belongs. */
export async function stillValid(
  position: Position,
  link: Link,
  { stream, status, ...options }: { stream: string; status: ReaderStatus; signal: AbortSignal; wasDeleted?: boolean },
): Promise<Position> {
  if (!(await isRecreated(link, stream, position, options))) return position;
  options.signal.throwIfAborted();
  status.log(
    'warn',
    'stream.recreated',
    `begins again at the first message. Its position, offset ${position.offset}, is past the end of the stream or ` +
      'belongs to another message, so the stream was deleted and created again.',
  );
  return positionAt(link, stream, 'first');
}

/** Keeps a feed supplied: when a consumer ends, for whatever reason, its successor goes on at the next offset. */
export class Feeder {
  readonly #feed: Feed;
  readonly #parts: FeederParts;
  #consumer: StreamConsumer | undefined;
  #wasDeleted = false;
  /** Runs of offsets that were not delivered, and have not been looked into. */
  #gaps: { readonly from: number; readonly to: number }[] = [];

  constructor(feed: Feed, parts: FeederParts) {
    this.#feed = feed;
    this.#parts = parts;
  }

  /** Until the feed is no longer wanted. Its position has just been checked on `checkedOn`. It never rejects. */
  async run(checkedOn: Link | undefined): Promise<void> {
    const { topology, status } = this.#parts;
    const { queue, unwanted: signal } = this.#feed;
    for (let failures = 0; await until(() => !!topology.link, [topology.changes], { signal }); failures++) {
      const { link } = topology;
      const since = performance.now();
      try {
        if (link) await this.#consume(link, link === checkedOn);
        if (performance.now() - since > 5 * SECOND) failures = 0;
      } catch (error) {
        // A link that is closing closes its channels first.
        await sleep(0);
        if (signal.aborted) return;
        status.interrupt(error, { isLogged: link!.isOpen });
        this.#wasDeleted ||= isMissing(error);
        if (this.#wasDeleted) await topology.restoreQueue(link!, queue).catch(ignore);
      }
      checkedOn = undefined;
      if (!(await sleep(backoff(failures, MAX_PAUSE), signal))) return;
    }
  }

  async close(): Promise<void> {
    await this.#consumer?.close();
  }

  async #consume(link: Link, isChecked: boolean): Promise<void> {
    const feed = this.#feed;
    const { settings, status } = this.#parts;
    const { queue: stream, unwanted: signal } = feed;
    if (!isChecked) {
      const { position } = feed;
      const valid = await stillValid(position, link, { stream, status, signal, wasDeleted: this.#wasDeleted });
      if (valid !== position) feed.restartAt(valid);
      this.#wasDeleted = false;
    }
    if (signal.aborted) return;
    const { prefetch, consumerTag } = settings;
    const offset = feed.next;
    const receive = (wire: WireMessage) => this.#receive(link, wire);
    const setup = { stream, offset, prefetch, consumerTag, receive, excess: () => feed.excess };
    const consumer = (this.#consumer = await StreamConsumer.open(link, setup));
    feed.onRoom = () => consumer.askForMore();
    consumer.askForMore();
    if (!signal.aborted) status.read(offset);
    await until(() => !!consumer.ended, [consumer.changes], { signal });
    const { ended } = consumer;
    await consumer.close();
    if (!ended || signal.aborted) return;
    this.#wasDeleted = ended.cause === 'deleted';
    if (ended.cause !== 'timed-out') throw new ConnectionError(ended.reason);
    // Nothing has finished for a long time. That is no failure, and a new consumer has to wait for room.
    const room = new Changes();
    feed.onRoom = () => room.notify();
    await until(() => feed.excess < 0, [room], { signal });
  }

  #receive(link: Link, wire: WireMessage): void {
    const [from, to] = [this.#feed.next, offsetOf(wire)];
    if (to > from && this.#gaps.push({ from, to }) === 1) void this.#explainGaps(link);
    this.#feed.receive(wire);
  }

  /** The broker uses up offsets for records of its own, so a gap alone does not show a loss. */
  async #explainGaps(link: Link): Promise<void> {
    const first = await firstFrom(link, this.#feed.queue, 'first').catch(ignore);
    for (const { from, to } of this.#gaps.splice(0)) {
      if (first && offsetOf(first) <= from) continue;
      this.#parts.status.log(
        'warn',
        'stream.overtaken',
        `was overtaken by the stream's retention: up to ${to - from} messages are gone, from offset ${from} to ${to - 1}. ` +
          'Raise maxAge or maxLengthBytes, or read faster.',
      );
    }
  }
}

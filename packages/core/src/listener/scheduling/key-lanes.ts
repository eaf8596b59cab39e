import { withoutPayload } from '../../conversion/concealing';
import { AsyncContext } from '../../support/async-context';
import type { Clock } from '../../support/clock';
import { formatDuration } from '../../support/duration';
import { NonRetryableError } from '../../support/errors';
import { Fifo } from '../../support/fifo';
import { andThen, isPromise, observe } from '../../support/maybe-async';
import { show } from '../../support/text';
import { ignore, settled } from '../../support/waiting';
import type { OrderBy } from '../options/listener-options';
import { inAttempt, type Pipeline } from '../handling/pipeline';
import type { Envelope } from '../settling/envelope';
import type { ReceivedDelivery } from '../settling/received-delivery';

interface Lane {
  /** The message whose turn it is. */
  holder: Envelope;
  /** When its handler returned, if it has. */
  returnedAt: number;
  readonly waiting: Fifo<ReceivedDelivery>;
}

/**
 * Passes on one message of each key at a time, in the order in which they came. The next has its turn once the handler
 * has returned and the message is settled: until then, it may yet be retried or delivered again.
 */
export class KeyLanes {
  readonly #orderBy: OrderBy;
  readonly #timeout: number | undefined;
  readonly #pipeline: Pipeline;
  readonly #clock: Clock;
  readonly #pass: (delivery: ReceivedDelivery) => void;
  /** Reading may be asynchronous, and a delivery must not enter its lane before an earlier one has. */
  readonly #unsorted = new Fifo<ReceivedDelivery>();
  readonly #lanes = new Map<unknown, Lane>();

  constructor(
    orderBy: OrderBy,
    timeout: number | undefined,
    pipeline: Pipeline,
    clock: Clock,
    pass: (delivery: ReceivedDelivery) => void,
  ) {
    this.#orderBy = orderBy;
    this.#timeout = timeout;
    this.#pipeline = pipeline;
    this.#pass = pass;
    this.#clock = clock;
  }

  /** How many wait behind another of their key. */
  get size(): number {
    return [...this.#lanes.values()].reduce((sum, lane) => sum + lane.waiting.size, 0);
  }

  get isReading(): boolean {
    return !!this.#unsorted.peek()?.isWanted;
  }

  /** For how long some key has been waiting for a manual ack. */
  get longestWaitForAck(): number {
    const since = [...this.#lanes.values()]
      .filter(({ holder, waiting }) => waiting.size > 0 && holder.delivery?.state === 'open')
      .map((lane) => lane.returnedAt);
    return this.#clock.now() - since.reduce((a, b) => Math.min(a, b), Infinity);
  }

  /** How many wait for this one. */
  countBehind({ key }: Envelope): number {
    return this.#lanes.get(key)?.waiting.size ?? 0;
  }

  add(delivery: ReceivedDelivery): void {
    // One from an earlier channel may still be reading, and may never finish.
    while (this.#unsorted.peek()?.isWanted === false) this.#unsorted.shift();
    this.#unsorted.push(delivery);
    const read = () => andThen(this.#read(delivery), (payload) => this.#noteKey(payload, delivery));
    // Post-processors and orderBy are part of the first attempt, which goes on in their context.
    observe(
      () => AsyncContext.clean.run(() => inAttempt([delivery], read)),
      (outcome) => {
        delivery.reading = outcome;
        while (this.#unsorted.peek()?.reading) this.#enter(this.#unsorted.shift()!);
      },
    );
  }

  /** For another attempt at the message whose turn it is. */
  addFirst(delivery: ReceivedDelivery): void {
    const { envelope } = delivery;
    // If it has lost its turn, it is no longer ours.
    if (envelope.key !== undefined && this.#lanes.get(envelope.key)?.holder !== envelope) return;
    envelope.onRelease = undefined;
    this.#noteReturn(envelope, Infinity);
    this.#pass(delivery);
  }

  /** No handler is at work on this delivery, and none will be. */
  release(delivery: ReceivedDelivery): void {
    const { envelope } = delivery;
    // It was handed in again, and its successor has the turn.
    if (delivery.stage === 'waiting' && delivery.state === 'open' && envelope.delivery !== delivery) return;
    if (!envelope.source.holds(envelope)) return this.#advance(envelope);
    this.#noteReturn(envelope, this.#clock.now());
    // Later, so that the next handler does not start inside somebody's call of ack().
    envelope.onRelease = () => queueMicrotask(() => this.#advance(envelope));
  }

  #noteReturn(envelope: Envelope, time: number): void {
    const lane = this.#lanes.get(envelope.key);
    if (lane?.holder === envelope) lane.returnedAt = time;
  }

  #advance(envelope: Envelope): void {
    const lane = this.#lanes.get(envelope.key);
    if (lane?.holder !== envelope) return;
    let next = lane.waiting.shift();
    while (next && next.envelope.delivery !== next) next = lane.waiting.shift();
    if (!next) return void this.#lanes.delete(envelope.key);
    lane.holder = next.envelope;
    lane.returnedAt = Infinity;
    this.#pass(next);
  }

  #enter(delivery: ReceivedDelivery): void {
    const { envelope } = delivery;
    const lane = this.#lanes.get(envelope.key);
    // A stop may hand a message in again.
    if (lane?.holder === envelope) return this.addFirst(delivery);
    if (lane) return lane.waiting.push(delivery);
    if (envelope.key !== undefined)
      this.#lanes.set(envelope.key, { holder: envelope, returnedAt: Infinity, waiting: new Fifo() });
    this.#pass(delivery);
  }

  #read(delivery: ReceivedDelivery): unknown {
    const timeout = this.#timeout;
    const payload = this.#pipeline.read(delivery);
    if (timeout === undefined || !isPromise(payload)) return payload;
    return settled(payload, { timeout, clock: this.#clock, signal: delivery.envelope.source.unwanted }).then(
      (isInTime) => {
        if (isInTime) return payload;
        throw new NonRetryableError(`Reading the message for orderBy took over ${formatDuration(timeout)}.`);
      },
    );
  }

  #noteKey(payload: unknown, delivery: ReceivedDelivery): unknown {
    try {
      const key: unknown = this.#orderBy(payload, delivery) ?? undefined;
      if (isPromise(key)) key.then(undefined, ignore);
      if (typeof key === 'object')
        throw new TypeError(`it gave ${show(key)}, which equals no other. Return a string or a number.`);
      delivery.envelope.key = key;
      return payload;
    } catch (thrown) {
      const cause = withoutPayload(thrown, [payload, delivery.headers]);
      throw new NonRetryableError(`orderBy failed: ${cause.message}`, { cause });
    }
  }
}

import { formatDuration } from '../../support/duration';
import { NonRetryableError } from '../../support/errors';
import { Fifo } from '../../support/fifo';
import { andThen, isPromise, observe } from '../../support/maybe-async';
import { messageOf, show } from '../../support/text';
import { ignore, settled } from '../../support/waiting';
import type { OrderBy } from '../options/listener-options';
import type { Pipeline } from '../handling/pipeline';
import type { ReceivedDelivery } from '../settling/received-delivery';

/** Passes on one delivery of each key at a time, in the order in which they came. */
export class KeyLanes {
  readonly #orderBy: OrderBy;
  readonly #timeout: number | undefined;
  readonly #pipeline: Pipeline;
  readonly #pass: (delivery: ReceivedDelivery) => void;
  /** Reading may be asynchronous, and a delivery must not enter its lane before an earlier one has. */
  readonly #unsorted = new Fifo<ReceivedDelivery>();
  /** For each key that has a delivery out, those that wait behind it. */
  readonly #lanes = new Map<unknown, Fifo<ReceivedDelivery>>();

  constructor(
    orderBy: OrderBy,
    timeout: number | undefined,
    pipeline: Pipeline,
    pass: (delivery: ReceivedDelivery) => void,
  ) {
    this.#orderBy = orderBy;
    this.#timeout = timeout;
    this.#pipeline = pipeline;
    this.#pass = pass;
  }

  /** How many wait behind another of their key. */
  get size(): number {
    return [...this.#lanes.values()].reduce((sum, lane) => sum + lane.size, 0);
  }

  add(delivery: ReceivedDelivery): void {
    // One from an earlier channel may still be reading, and may never finish.
    while (this.#unsorted.peek()?.envelope.source.isWanted === false) this.#unsorted.shift();
    this.#unsorted.push(delivery);
    const read = () => andThen(this.#read(delivery), (payload) => this.#noteKey(payload, delivery));
    observe(read, (outcome) => {
      delivery.reading = outcome;
      while (this.#unsorted.peek()?.reading) this.#enter(this.#unsorted.shift()!, 'push');
    });
  }

  /** For another attempt at a message whose key is known. */
  addFirst(delivery: ReceivedDelivery): void {
    this.#enter(delivery, 'unshift');
  }

  /** A delivery that was passed on is done with. */
  release({ envelope: { key } }: ReceivedDelivery): void {
    const next = this.#lanes.get(key)?.shift();
    if (next) this.#pass(next);
    else this.#lanes.delete(key);
  }

  #enter(delivery: ReceivedDelivery, end: 'push' | 'unshift'): void {
    const { key } = delivery.envelope;
    const lane = this.#lanes.get(key);
    if (lane) return lane[end](delivery);
    if (key !== undefined) this.#lanes.set(key, new Fifo());
    this.#pass(delivery);
  }

  #read(delivery: ReceivedDelivery): unknown {
    const timeout = this.#timeout;
    const payload = this.#pipeline.read(delivery);
    if (timeout === undefined || !isPromise(payload)) return payload;
    return settled(payload, { timeout, signal: delivery.envelope.source.unwanted }).then((isInTime) => {
      if (isInTime) return payload;
      throw new NonRetryableError(`Reading the message for orderBy took over ${formatDuration(timeout)}.`);
    });
  }

  #noteKey(payload: unknown, delivery: ReceivedDelivery): unknown {
    try {
      const key: unknown = this.#orderBy(payload, delivery) ?? undefined;
      if (key instanceof Promise) key.catch(ignore);
      if (typeof key === 'object')
        throw new TypeError(`it gave ${show(key)}, which equals no other. Return a string or a number.`);
      delivery.envelope.key = key;
      return payload;
    } catch (cause) {
      throw new NonRetryableError(`orderBy failed: ${messageOf(cause)}`, { cause });
    }
  }
}

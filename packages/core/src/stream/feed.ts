import type { ListenerSettings } from '../listener/options/listener-settings';
import { type DeliverySource, Envelope } from '../listener/settling/envelope';
import type { QueuePlan } from '../listener/settling/queue-plan';
import type { Workload } from '../listener/settling/workload';
import type { WireMessage } from '../message/wire';
import { OrderGate } from './order-gate';
import { landmarkOf, type Position } from './position';
import { offsetOf } from './probe';

const WIDE_WINDOW = 1000;

export interface FeedSetup {
  readonly settings: ListenerSettings;
  readonly plan: QueuePlan;
  readonly workload: Workload;
  readonly receive: (envelope: Envelope) => void;
}

/**
 * The messages of a stream that this process has in hand, and the position that follows from them. The broker takes
 * nothing back from a stream's consumer, so they stay valid when a channel closes, for as long as this process is the reader.
 */
export class Feed implements DeliverySource {
  readonly queue: string;
  readonly plan: QueuePlan;
  readonly workload: Workload;
  readonly acknowledgeMode: ListenerSettings['acknowledgeMode'];
  readonly unwanted: AbortSignal;
  readonly hasTimedOut = false;
  lostAt = Infinity;
  isVoid = false;
  /** Called when there may be room for more. */
  onRoom: (() => void) | undefined;
  readonly #setup: FeedSetup;
  readonly #void = new AbortController();
  /** In the order of their offsets. */
  readonly #unsettled = new Set<Envelope>();
  readonly #gate: OrderGate | undefined;
  #window: number;
  #start: Position;
  #latest: WireMessage | undefined;
  #next: number;
  #lastTag = 0;
  /** Messages up to this tag are from a stream that has been deleted since. */
  #obsoleteTag = 0;

  constructor(setup: FeedSetup, start: Position) {
    this.#setup = setup;
    this.queue = setup.plan.name;
    this.plan = setup.plan;
    this.workload = setup.workload;
    this.acknowledgeMode = setup.settings.acknowledgeMode;
    this.unwanted = AbortSignal.any([this.signal, setup.workload.stopping]);
    const { stream, batch } = setup.settings;
    this.#gate = stream?.lastOffset && new OrderGate(batch?.size ?? 1, setup.receive);
    this.#window = setup.settings.prefetch;
    this.#start = start;
    this.#next = start.offset + 1;
  }

  get signal(): AbortSignal {
    return this.#void.signal;
  }

  get isWanted(): boolean {
    return !this.isVoid && !this.workload.isStopping;
  }

  /** As far as the listener has been given them. */
  get unsettled(): Iterable<Envelope> {
    return this.#gate?.passed ?? this.#unsettled;
  }

  /** By how many it holds more than its window. */
  get excess(): number {
    return this.#unsettled.size - this.#window;
  }

  /** The offset to go on at. */
  get next(): number {
    return this.#next;
  }

  /** It never passes an unfinished message. */
  get position(): Position {
    const landmark = this.#latest ? landmarkOf(this.#latest) : this.#start.landmark;
    for (const { tag, offset } of this.#unsettled)
      if (tag > this.#obsoleteTag) return { offset: offset! - 1, landmark };
    return { offset: this.#next - 1, landmark };
  }

  receive(wire: WireMessage): void {
    const offset = offsetOf(wire);
    if (this.isVoid) return;
    if (offset < this.#next) return this.onRoom?.();
    this.#next = offset + 1;
    this.#latest = wire;
    // Tags give the order of arrival, and each channel counts its own from 1.
    const deliveryTag = ++this.#lastTag;
    const tagged =
      wire.fields.deliveryTag === deliveryTag ? wire : { ...wire, fields: { ...wire.fields, deliveryTag } };
    const envelope = new Envelope(tagged, this);
    this.#unsettled.add(envelope);
    if (this.#gate) this.#gate.add(envelope);
    else this.#setup.receive(envelope);
    // The broker sends one prefetch for each ack, and while the window is wide, nothing finishes that would send one.
    if (this.#window > this.#setup.settings.prefetch) this.onRoom?.();
  }

  /** For a stream that was created again. What is in hand exists nowhere else, so it is still handled. */
  restartAt(start: Position): void {
    this.#obsoleteTag = this.#lastTag;
    this.#start = start;
    this.#latest = undefined;
    this.#next = start.offset + 1;
  }

  /** For a circuit breaker that needs a success, while the window is full of messages that have failed. */
  widen(): void {
    if (this.excess < 0) return;
    this.#window = Math.max(WIDE_WINDOW, 2 * this.#setup.settings.prefetch);
    this.onRoom?.();
  }

  narrow(): void {
    this.#window = this.#setup.settings.prefetch;
  }

  holds(envelope: Envelope): boolean {
    return this.#unsettled.has(envelope);
  }

  ack(envelope: Envelope): void {
    if (!this.#unsettled.delete(envelope)) return;
    envelope.onRelease?.();
    this.#gate?.settled(envelope);
    this.onRoom?.();
  }

  /** A message that is given up stays unfinished, so the next reader gets it. */
  abandon(): void {}

  /** Nothing can be rejected, and the settler keeps a requeue in the process. */
  nack(): void {}

  whenWritten(callback: (isWritten: boolean) => void): void {
    // Later, so that no subscriber runs inside a handler's own call of ack().
    setImmediate(callback, !this.isVoid);
  }

  async sync(): Promise<void> {}

  /** This process no longer reads. Gives the position that it has reached. */
  end(reason: Error): Position {
    const { position } = this;
    if (this.isVoid) return position;
    this.isVoid = true;
    this.lostAt = this.workload.clock.now();
    const envelopes = [...this.#unsettled];
    this.#unsettled.clear();
    this.#gate?.clear();
    this.restartAt(position);
    this.#void.abort(reason);
    for (const { delivery, onRelease } of envelopes) {
      delivery?.lose(reason);
      onRelease?.();
    }
    return position;
  }
}

import { type Arrival, arrivalOf } from '../../delay/arrival';
import { HeaderNames } from '../../message/header-names';
import { deadlineOnArrival } from '../../message/requests';
import type { WireMessage } from '../../message/wire';
import type { Clock } from '../../support/clock';
import type { ListenerSettings } from '../options/listener-settings';
import type { Attempt } from './attempt';
import type { QueuePlan } from './queue-plan';
import type { Workload } from './workload';

/** Where messages come from, and what is told their fate: a consumer, or the test harness's stand-in for one. */
export interface DeliverySource {
  readonly queue: string;
  readonly plan: QueuePlan;
  readonly workload: Workload;
  readonly acknowledgeMode: ListenerSettings['acknowledgeMode'];
  /** Its messages are no longer ours to settle. */
  readonly isVoid: boolean;
  /** Aborts when `isVoid` turns true. */
  readonly signal: AbortSignal;
  /** Whether a handler may still be started on its messages. */
  readonly isWanted: boolean;
  /** Aborts when `isWanted` turns false. */
  readonly unwanted: AbortSignal;
  /** By the clock's `now()`: when its channel was lost. */
  readonly lostAt: number;
  /** The broker has taken its messages back at the consumer timeout. */
  readonly hasTimedOut: boolean;
  holds(envelope: Envelope): boolean;
  /** In the order in which they came. */
  readonly unsettled: Iterable<Envelope>;
  ack(envelope: Envelope): void;
  nack(envelope: Envelope, requeue: boolean): void;
  /** Gives up on a message, which the broker takes back if it can. */
  abandon(envelope: Envelope): void;
  /** Calls back once the acks and nacks made so far are written, or with false if they never will be. */
  whenWritten(callback: (isWritten: boolean) => void): void;
  /** Resolves once the broker has the acks made so far. */
  sync(): Promise<void>;
}

/** One message from the broker, until the broker is told its fate. Each local attempt has a Delivery of its own. */
export class Envelope {
  readonly wire: WireMessage;
  readonly source: DeliverySource;
  readonly arrival: Arrival;
  /** When the listener got it, by the clock's `now()`. */
  receivedAt: number;
  /** If it is a Leveret request: when its caller stops waiting, by the clock's `date()`. */
  readonly deadline: number | undefined;
  /** There if it comes from a stream. */
  readonly offset: number | undefined;
  /** How often its handler has requeued it within this process, as on a stream. */
  requeues = 0;
  /** The latest attempt. */
  delivery: Attempt | undefined;
  /** The number of the latest attempt whose end has been reported. */
  reportedAttempt = 0;
  /** If it may be what crashes the process: for how many milliseconds at most it runs alone. */
  isolation = 0;
  /** It is to be handled although the listener is stopping, since it cannot safely go back. */
  mustFinish = false;
  /** A copy of it is on its way to another queue. */
  isMoving = false;
  /** Called once its source no longer holds it. */
  onRelease: (() => void) | undefined;
  /** What `orderBy` gave for it. */
  key: unknown;

  constructor(wire: WireMessage, source: DeliverySource) {
    this.wire = wire;
    this.source = source;
    const { clock } = this;
    this.receivedAt = clock.now();
    const { stream, isOfStream } = source.plan;
    this.offset = stream && (wire.properties.headers![HeaderNames.streamOffset] as number);
    this.arrival = arrivalOf(wire, source.queue, clock);
    // In a stream, a request is only a record of one.
    this.deadline = isOfStream
      ? undefined
      : deadlineOnArrival(wire.properties, wire.fields.redelivered || !!this.arrival.wasDelivered, clock);
  }

  get clock(): Clock {
    return this.source.workload.clock;
  }

  /** Whether it is a request whose caller has stopped waiting. */
  get isOverdue(): boolean {
    return this.deadline !== undefined && this.clock.date() >= this.deadline;
  }

  /** Whether a handler may still be started on it. */
  get isWanted(): boolean {
    const { isWanted, workload, acknowledgeMode } = this.source;
    const { phase } = workload;
    return (
      isWanted && (phase === 'running' || (phase !== 'closing' && (this.mustFinish || acknowledgeMode === 'none')))
    );
  }

  get tag(): number {
    return this.wire.fields.deliveryTag;
  }
}

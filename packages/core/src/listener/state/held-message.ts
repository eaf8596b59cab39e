import { type Arrival, arrivalOf } from '../../delay/arrival';
import { HeaderNames } from '../../message/header-names';
import { fromPartition, placementOf } from '../../message/partitioned';
import { deadlineOnArrival } from '../../message/requests';
import type { WireMessage } from '../../message/wire';
import type { Clock } from '../../support/clock';
import { PartitionNames } from '../plans/partition-names';
import type { QueuePlan } from '../plans/queue-plan';
import { AttemptAt, type Settles } from './attempt';
import type { History } from './history';
import { resultIdOf } from './result-id';
import { expectStep, type MessageState, State, type StateName } from './states';
import { type Key } from '../../body/key-ring';
import { type Bundle } from './bundle';

export type Attempt = AttemptAt<HeldMessage>;

/** The user's code at work: a handler on one message or batch, or a recoverer. It may outlast its messages. */
export interface Call {
  readonly attempts: Attempt[];
  readonly run: Run;
  /** By the clock's `now()`. */
  readonly startedAt: number;
  readonly isRecovery: boolean;
  hasReturned: boolean;
  /** It has called `stop()` or `pause()`, and may be waiting for that. */
  calledStop: boolean;
}

/** A listener from one start to the end of the following stop, as its messages see it. */
export interface Run {
  readonly clock: Clock;
  readonly settler: Settles<HeldMessage>;
  /** Aborts when the listener is told to stop. */
  readonly stopping: AbortSignal;
  readonly isPaused: boolean;
  readonly calls: ReadonlySet<Call>;
  mayStart(message: HeldMessage): boolean;
  beginCall(isRecovery: boolean): Call;
  endCall(call: Call): void;
  /** Resolves once no copy and no other call is under way, or after this time. */
  quiet(millis: number): Promise<unknown>;
}

/** Why a window has lost its messages. */
export interface Loss {
  readonly error: Error;
  readonly isConsumerTimeout?: boolean;
}

/** The messages that one consumer has received and not settled, and the way to settle them. */
export interface Window {
  readonly plan: QueuePlan;
  readonly run: Run;
  /** In the order in which they came. */
  readonly messages: ReadonlySet<HeldMessage>;
  /** The broker sends no more until one is settled. */
  readonly isFull: boolean;
  /** Aborts when its messages are lost. */
  readonly signal: AbortSignal;
  readonly loss: Loss | undefined;
  /** By the clock's `now()`: when its channel closed. Under no-ack, its messages are still handled after that. */
  readonly closedAt: number;
  /** Whether this message may have been in hand when an earlier process died. */
  mayFollowCrash(message: HeldMessage): boolean;
  /** Adds a message to the delivery of `after`, right behind that one. */
  insert(wire: WireMessage, after: HeldMessage): HeldMessage;
  /** Told of each step of its messages. */
  moved(message: HeldMessage, from: StateName): void;
  ack(message: HeldMessage): void;
  nack(message: HeldMessage, requeue: boolean): void;
  /** Calls back once the acks and nacks made so far are written, or with false if they never will be. */
  whenWritten(callback: (isWritten: boolean) => void): void;
  /** Resolves once the broker has the acks made so far. */
  sync(): Promise<void>;
}

const NO_HISTORY: History = {};
let arrivals = 0;

/** A message that a listener holds. It owns its state: every change is a call of `move`, which checks the step. */
export class HeldMessage {
  readonly wire: WireMessage;
  readonly window: Window;
  readonly plan: QueuePlan;
  readonly clock: Clock;
  readonly arrival: Arrival;
  /** Gives the order of arrival, across windows. */
  readonly sequence = ++arrivals;
  /** By the clock's `now()`. */
  readonly receivedAt: number;
  /** If it is a Leveret request: when its caller stops waiting, by the clock's `date()`. */
  readonly deadline: number | undefined;
  /** There if it comes from a partition, and has an `expiration`. By the clock's `date()`. */
  readonly expiresAt: number | undefined;
  /** There if it comes from a stream. */
  readonly offset: number | undefined;
  /** There once its body has been decrypted. From then on an error may quote the payload. */
  encryptionKey: Key | undefined;
  /** With `orderBy`, when its body was fetched and decrypted. It is infinite while that goes on. */
  openedAt: number | undefined;
  /** There if it shares its delivery with other messages. */
  bundle: Bundle | undefined;
  /** There if it is a member of a producer batch. */
  index: number | undefined;
  /** There if it is a producer batch that cannot be split. */
  readonly unreadable: Error | undefined;
  /** There if a handler has deferred it earlier, and it is to run next after this message. */
  follows: HeldMessage | undefined;
  /** Called once it is finished. */
  onFinished: (() => void) | undefined;
  #state: MessageState = State.arriving;
  #attempt: Attempt;
  #call: Call | undefined;
  #history = NO_HISTORY;
  #key: unknown;

  constructor(received: WireMessage, window: Window, unreadable?: Error) {
    const { plan, run } = window;
    const { clock } = run;
    let wire = received;
    if (plan.partition !== undefined) {
      // The hash stands for the key, so the message need not be decoded before its turn.
      ({ hash: this.#key, expiresAt: this.expiresAt } = placementOf(received));
      wire = fromPartition(received, PartitionNames.entry(plan.name, plan.partitions!));
    }
    this.wire = wire;
    this.window = window;
    this.unreadable = unreadable;
    this.plan = plan;
    this.clock = clock;
    this.receivedAt = clock.now();
    this.offset = plan.stream && (wire.properties.headers![HeaderNames.streamOffset] as number);
    this.arrival = arrivalOf(wire, plan.name, clock);
    // In a stream, a request is only a record of one.
    this.deadline = plan.isOfStream ? undefined : deadlineOnArrival(wire.properties, this.isRedelivered, clock);
    this.#attempt = new AttemptAt<HeldMessage>(this, this.arrival.attempt, run.settler);
  }

  get state(): MessageState {
    return this.#state;
  }

  /** The attempt that is under way, or else the next. */
  get attempt(): Attempt {
    return this.#attempt;
  }

  /** The latest call that it was given to. */
  get call(): Call | undefined {
    return this.#call;
  }

  get history(): History {
    return this.#history;
  }

  /** What `orderBy` gave for it. */
  get key(): unknown {
    return this.#key;
  }

  get isFinished(): boolean {
    return this.#state === State.settled || this.#state === State.lost;
  }

  /** Whether nothing is at work on it, so that it can go back to the broker. */
  get isIdle(): boolean {
    const { is } = this.#state;
    return (
      (is === 'arriving' || is === 'waiting' || is === 'delayed' || is === 'abandoned') &&
      this.#call?.hasReturned !== false
    );
  }

  get isRedelivered(): boolean {
    return this.wire.fields.redelivered || this.arrival.wasDelivered === true || !!this.#history.requeues;
  }

  get resultId(): string | undefined {
    return resultIdOf(this.wire, this.arrival, this.plan);
  }

  /** Whether it is a request whose caller has stopped waiting. */
  get isOverdue(): boolean {
    return this.deadline !== undefined && this.clock.date() >= this.deadline;
  }

  /** Throws if the step is not legal. */
  move(to: MessageState): void {
    const from = this.#state;
    expectStep(from.is, to.is);
    if (from.is === 'delayed') from.timer.cancel();
    this.#state = to;
    if (this.bundle && (to === State.running || to === State.copying)) this.bundle.hasBegun = true;
    this.window.moved(this, from.is);
  }

  start(call: Call): void {
    this.#call = call;
    call.attempts.push(this.#attempt);
    this.move(State.running);
  }

  /** Calls `then` after the wait, unless the message has moved on by then. */
  delay(millis: number, keepsSlot: boolean, then = () => this.move(State.waiting)): void {
    const end = this.clock.now() + millis;
    const resume = () => this.delay(Math.max(0, Math.ceil(end - this.clock.now())), keepsSlot, then);
    this.move({ is: 'delayed', timer: this.clock.after(millis, then), keepsSlot, resume });
  }

  ack(): void {
    const { bundle } = this;
    if (bundle?.isRequeued) return this.nack(true);
    if (this.index !== undefined) bundle!.acked.push(this.wire);
    if (!bundle || bundle.open === 1) this.window.ack(this);
    this.move(State.settled);
  }

  nack(requeue: boolean): void {
    const { bundle } = this;
    if (bundle) bundle.isRequeued = true;
    if (!bundle || bundle.open === 1) this.window.nack(this, requeue);
    this.move(State.settled);
  }

  /** Prepares another attempt, which has this number. */
  repeat(number: number): void {
    this.#attempt = new AttemptAt<HeldMessage>(this, number, this.window.run.settler);
  }

  note(news: History): void {
    this.#history = { ...this.#history, ...news };
  }

  noteKey(key: unknown): void {
    this.#key = key;
  }
}

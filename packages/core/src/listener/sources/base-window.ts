import { isBatch, type Member } from '../../body/producer-batch';
import type { WireMessage } from '../../message/wire';
import { ConversionError } from '../../support/errors';
import type { QueuePlan } from '../plans/queue-plan';
import { HeldMessage, type Loss, type Window } from '../state/held-message';
import type { RunState } from '../state/run-state';
import { State, type StateName } from '../state/states';
import { Bundle } from '../state/bundle';

/** Keeps the messages of a window. A subclass receives them from the broker, and tells it their fate. */
export abstract class BaseWindow implements Window {
  readonly plan: QueuePlan;
  readonly run: RunState;
  readonly messages = new Set<HeldMessage>();
  closedAt = Infinity;
  readonly #lost = new AbortController();
  #loss: Loss | undefined;
  /** How many more messages it has than deliveries. */
  #shared = 0;

  constructor(plan: QueuePlan, run: RunState) {
    this.plan = plan;
    this.run = run;
  }

  abstract get isFull(): boolean;
  /** Whether a requeue does not count toward a delivery limit. */
  abstract get isRequeueFree(): boolean;
  abstract mayFollowCrash(message: HeldMessage): boolean;
  abstract ack(message: HeldMessage): void;
  abstract nack(message: HeldMessage, requeue: boolean): void;
  abstract whenWritten(callback: (isWritten: boolean) => void): void;
  abstract sync(): Promise<void>;
  /** Resolves once all that the broker has sent so far is here. */
  abstract catchUp(): Promise<void>;
  /** How many messages wait in the queue behind it. */
  abstract countReady(): Promise<number>;
  /** Ends the window on purpose. Its messages go back to the broker, in order, after `meanwhile`. */
  abstract retire(meanwhile?: () => Promise<unknown>): Promise<void>;
  /** Requeues all its messages, and gets them again in the same order. */
  abstract requeueInOrder(requeue: (message: HeldMessage) => void): Promise<void>;

  get signal(): AbortSignal {
    return this.#lost.signal;
  }

  get loss(): Loss | undefined {
    return this.#loss;
  }

  /** How much of the prefetch is in use. */
  get deliveries(): number {
    return this.messages.size - this.#shared;
  }

  moved(message: HeldMessage, from: StateName): void {
    if (message.isFinished) {
      this.messages.delete(message);
      if (message.bundle && --message.bundle.open > 0) this.#shared--;
      message.onFinished?.();
    }
    this.run.moved(message, from);
    if (message.isFinished && !this.#loss) this.released();
  }

  insert(wire: WireMessage, after: HeldMessage): HeldMessage {
    if (!after.bundle) this.#join(after, new Bundle());
    const message = new HeldMessage(wire, this);
    message.follows = after;
    this.#join(message, after.bundle!);
    // The messages must stay in the order of their delivery tags.
    const all = [...this.messages].flatMap((each) => (each === after ? [each, message] : each));
    this.messages.clear();
    for (const each of all) this.messages.add(each);
    this.run.add();
    return message;
  }

  /** A message has left the window. */
  protected abstract released(): void;

  /** Returns the message, or the first member of a producer batch. */
  protected receive(wire: WireMessage): HeldMessage {
    let members: Member[] | undefined;
    let unreadable: Error | undefined;
    try {
      if (isBatch(wire)) members = this.#split(wire);
    } catch (error) {
      unreadable = error as Error;
    }
    if (members) return this.#receiveMembers(wire, members);
    const message = this.#hold(new HeldMessage(wire, this, unreadable));
    this.run.arrived(message);
    return message;
  }

  /** Nothing can be settled here any more. */
  protected lose(loss: Loss): void {
    if (this.#loss) return;
    this.#loss = loss;
    this.#lost.abort(loss.error);
    // The newest first, so that no message gets its turn because an earlier one has gone.
    for (const message of [...this.messages].reverse()) if (!message.isFinished) message.move(State.lost);
  }

  #split(batch: WireMessage): Member[] | undefined {
    if (!this.plan.stream?.lastOffset) return this.run.split(batch);
    throw new ConversionError(
      'The message is a producer batch. Its members share one offset, so stream.lastOffset cannot tell them apart. ' +
        'Send to this stream without batches.',
    );
  }

  /** All are held before the first can start, or its ack would settle the whole batch. */
  #receiveMembers(batch: WireMessage, wires: readonly Member[]): HeldMessage {
    const bundle = new Bundle(batch);
    const members = wires.map((wire) => {
      const member = this.#hold(new HeldMessage(wire, this));
      member.index = wire.index;
      this.#join(member, bundle);
      return member;
    });
    for (const member of members) if (!member.isFinished) this.run.arrived(member);
    return members[0]!;
  }

  #hold(message: HeldMessage): HeldMessage {
    this.messages.add(message);
    this.run.add();
    return message;
  }

  #join(message: HeldMessage, bundle: Bundle): void {
    message.bundle = bundle;
    if (bundle.open++ > 0) this.#shared++;
  }
}

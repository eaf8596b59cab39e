import { wasDeadLettered } from '../../delay/arrival';
import { LONGEST_TIMER, SECOND } from '../../support/duration';
import { NonRetryableError } from '../../support/errors';
import { Fifo } from '../../support/fifo';
import { andThen, type MaybePromise } from '../../support/maybe-async';
import type { CrashLog, Crashes } from '../settling/crash-log';
import { judgeRedelivery } from '../settling/redelivery';
import type { Settler } from '../settling/settler';
import type { HeldMessage } from '../state/held-message';
import { State } from '../state/states';

/** A message that is early by less waits in the process. */
const HELD_UNTIL_DUE = SECOND;
/** A policy may send an early message straight back each time. */
const PAUSE_BEFORE_POSTPONING = 250;

export interface IntakeParts {
  readonly settler: Settler;
  readonly crashLogOf?: (message: HeldMessage) => CrashLog | undefined;
  readonly readAhead?: (message: HeldMessage) => MaybePromise<void>;
}

interface Entry {
  readonly message: HeldMessage;
  isReady: boolean;
  crashes?: Crashes;
}

/** Takes each message from `arriving` to `waiting`. Its checks may be asynchronous, and no message overtakes another. */
export class Intake {
  readonly #parts: IntakeParts;
  readonly #entries = new Fifo<Entry>();

  constructor(parts: IntakeParts) {
    this.#parts = parts;
  }

  /** The message for which all later ones wait. */
  get first(): HeldMessage | undefined {
    const message = this.#entries.peek()?.message;
    return message?.state.is === 'arriving' ? message : undefined;
  }

  add(message: HeldMessage): void {
    const { isRedelivered, plan, arrival, wire } = message;
    const history =
      isRedelivered || arrival.attempt > 1 ? this.#parts.settler.histories.take(plan.name, wire) : undefined;
    if (history?.isSettled) return message.ack();
    // Another process may have got further with it.
    if (history && (history.attempt ?? Infinity) >= arrival.attempt) {
      message.note(history);
      if (history.attempt) message.repeat(history.attempt);
    }
    // Nothing can be sent back into a stream, and its order is that of the offsets.
    if (arrival.dueAt === undefined || plan.stream) this.check(message);
    else this.#postpone(message, arrival.dueAt);
  }

  /** For a message that is `arriving`, for the first time or again. */
  check(message: HeldMessage): void {
    const { crashLogOf, settler } = this.#parts;
    if (message.expiresAt !== undefined && message.expiresAt < message.clock.date()) return settler.expire(message);
    const stray = message.plan.whyStray?.(message.wire);
    if (stray) return settler.fail(message.attempt, stray);
    const readAhead = message.plan.partition === undefined ? this.#parts.readAhead : undefined;
    const log = message.window.mayFollowCrash(message) && !message.history.requeues ? crashLogOf?.(message) : undefined;
    const isWatched = !!log?.watches(message.plan);
    if (!isWatched && !readAhead && this.#entries.size === 0) return this.#admit(message, undefined);
    const entry: Entry = { message, isReady: false };
    this.#entries.push(entry);
    const recorded = isWatched ? log!.add(message).then((crashes) => void (entry.crashes = crashes)) : undefined;
    const read = andThen(recorded, () => readAhead?.(message));
    void andThen(read, () => {
      entry.isReady = true;
      this.#admitReady();
    });
  }

  /** A message that was lost may still be reading, and may never finish. */
  #admitReady(): void {
    for (let entry; (entry = this.#entries.peek()) && (entry.isReady || entry.message.state.is !== 'arriving');) {
      this.#entries.shift();
      if (entry.message.state.is === 'arriving') this.#admit(entry.message, entry.crashes);
    }
  }

  #admit(message: HeldMessage, crashes: Crashes | undefined): void {
    const { plan, wire, history, window } = message;
    const count = wire.fields.redelivered ? plan.deliveryLimit.countOf(wire) : 0;
    if (count === 0 && !crashes) return message.move(State.waiting);
    const facts = {
      count,
      crashes,
      keepsOrder: plan.keepsOrder,
      isFirst: wire.fields.deliveryTag === 1 && message.index === undefined && window.mayFollowCrash(message),
      // On demand, since a window of producer batches holds thousands.
      get isBehindSuspect() {
        return hasSuspect(window.messages);
      },
      isClearedMember: message.index !== undefined && !window.mayFollowCrash(message),
      wasRequeued: !!history.requeues,
      isBystander: !!history.isBystander || wasDeadLettered(wire),
    };
    const verdict = judgeRedelivery(facts, plan.deliveryLimit);
    const { settler } = this.#parts;
    if (verdict === 'at-limit') return settler.fail(message.attempt, atLimit(count));
    if (verdict === 'crashes') message.note({ failure: { error: crashing(crashes![0]) } });
    else if (verdict !== 'copy') message.note(verdict);
    else if (settler.copier.canCopy) return void settler.copyToBack(message);
    message.move(State.waiting);
  }

  /** For a retry or a delayed message whose wait a policy has cut short. */
  #postpone(message: HeldMessage, dueAt: number): void {
    const timeLeft = () => dueAt - message.clock.date();
    const waitHere = (): void => {
      if (timeLeft() > 0) return message.delay(Math.min(LONGEST_TIMER, timeLeft()), false, arriveOrWait);
      this.check(message);
    };
    const arriveOrWait = () => {
      message.move(State.arriving);
      waitHere();
    };
    if (timeLeft() < HELD_UNTIL_DUE) return waitHere();
    message.delay(PAUSE_BEFORE_POSTPONING, false, () => {
      // This user may not be allowed to use the helpers.
      this.#parts.settler.copier
        .postpone(message.attempt, Math.max(1, timeLeft()))
        .catch(() => message.isFinished || arriveOrWait());
    });
  }
}

function hasSuspect(messages: Iterable<HeldMessage>): boolean {
  for (const { history } of messages) if (history.isolation) return true;
  return false;
}

function atLimit(count: number): Error {
  return new NonRetryableError(
    `It was delivered ${count} times and came back each time, so the queue's delivery limit would soon have dropped it. ` +
      'It may be crashing the process; but requeues and lost connections count too.',
  );
}

function crashing(count: number): Error {
  return new NonRetryableError(`It is crashing the process: ${count} processes have died while they were handling it.`);
}

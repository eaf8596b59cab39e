import { isForbidden } from '../../connection/broker-error';
import { RetryNames } from '../../delay/retry-queues';
import { PublishError } from '../../publishing/publish-error';
import { SECOND } from '../../support/duration';
import { TopologyError } from '../../support/errors';
import type { Log } from '../../support/log';
import { messageOf, quote } from '../../support/text';
import { backoff, sleep } from '../../support/waiting';
import type { Attempt, HeldMessage } from '../state/held-message';
import { State } from '../state/states';
import { CopyRouter, type CopyRouterContext, type Wait } from './copy-router';
import { factsOf } from './reporter';

const MAX_PAUSE = 5 * SECOND;
/** A copy that takes longer to confirm shows in `health()`. */
const SLOW = 5 * SECOND;

interface Pending {
  readonly since: number;
  readonly target: string;
  failure?: string;
}

export interface CopyContext extends CopyRouterContext {
  readonly logger: Log;
}

/**
 * Stores a copy of a message elsewhere, and acks the original once the copy is confirmed. Until then it keeps trying.
 * Each method resolves to false if the message has gone back to the broker instead.
 */
export class Copier {
  readonly #context: CopyContext;
  readonly #listenerId: string;
  readonly #pending = new Set<Pending>();
  readonly #router: CopyRouter;

  constructor(context: CopyContext, listenerId: string) {
    this.#context = context;
    this.#listenerId = listenerId;
    this.#router = new CopyRouter(context);
  }

  get problem(): string | undefined {
    for (const { since, target, failure } of this.#pending) {
      const why =
        failure ??
        this.#context.publishing.problem ??
        (performance.now() - since > SLOW && 'The broker does not confirm it.');
      if (why) return `A failed message cannot be moved to ${quote(target)}, and stays in its queue. ${why}`;
    }
    return undefined;
  }

  get canCopy(): boolean {
    return !this.#context.publishing.problem;
  }

  retry(attempt: Attempt, wait: number): Promise<boolean> {
    return this.#wait(attempt, { millis: wait, failures: attempt.attempt });
  }

  /** For a message that has come before its time. It uses no attempt, and rejects if there is nowhere to wait. */
  postpone(attempt: Attempt, wait: number): Promise<boolean> {
    if (!this.#router.lacksLevels) {
      this.#context.topology.warnings.add(
        `Retries or delayed messages reach ${quote(attempt.queue)} early, and are sent back to wait. A policy with ` +
          'message-ttl or a length limit applies to the waiting queues. Run "leveret check" with --management-url.',
      );
    }
    const isFinal = (failure: unknown) => failure instanceof TopologyError || isForbidden(failure);
    return this.#wait(attempt, { millis: wait, failures: attempt.attempt - 1 }, isFinal);
  }

  park(attempt: Attempt, error: unknown): Promise<boolean> {
    return this.#copy(attempt, attempt.held.plan.parkingName, (isRepeat) =>
      this.#router.toParking(attempt, error, isRepeat),
    );
  }

  /** Rejects with the PublishError if the dead-letter exchange will not take it. */
  deadLetter(attempt: Attempt, error: unknown, exchange: string, routingKey: string): Promise<boolean> {
    const send = () => this.#router.toDeadLetter(attempt, error, exchange, routingKey);
    return this.#copy(attempt, exchange || routingKey, send, (failure) => failure instanceof PublishError);
  }

  /** To the back of its own queue. It tries once, and after a failure the caller must move the message on. */
  async toBack(message: HeldMessage): Promise<boolean> {
    message.move(State.copying);
    try {
      await this.#router.toBack(message);
      return ackOriginal(message);
    } catch (error) {
      const listenerId = this.#listenerId;
      const facts = { event: 'message.copy-failed', listenerId, queue: message.plan.name, error } as const;
      const text = `Listener ${quote(listenerId)} could not requeue by a copy. ${messageOf(error)}`;
      message.attempt.enter(() => this.#context.logger.debug(text, facts));
      return false;
    }
  }

  #wait(attempt: Attempt, wait: Wait, isFinal?: (failure: unknown) => boolean): Promise<boolean> {
    const { queue, held } = attempt;
    const target = held.plan.brokerWaits.includes(wait.millis)
      ? RetryNames.waiting(queue, wait.millis)
      : RetryNames.exit(queue);
    return this.#copy(attempt, target, (isRepeat) => this.#router.toWait(held, wait, isRepeat), isFinal);
  }

  async #copy(
    attempt: Attempt,
    target: string,
    store: (isRepeat: boolean) => Promise<void>,
    isFinal?: (failure: unknown) => boolean,
  ): Promise<boolean> {
    const message = attempt.held;
    const pending: Pending = { since: performance.now(), target };
    message.move(State.copying);
    this.#pending.add(pending);
    try {
      for (let failures = 0; !message.isFinished; failures++) {
        try {
          await store(failures > 0);
          return ackOriginal(message);
        } catch (failure) {
          if (message.isFinished) break;
          if (isFinal?.(failure)) throw failure;
          if (failures > 0) attempt.enter(() => this.#report(pending, attempt, failure));
        }
        // A stop allows for the one repeat that brings back a deleted helper queue.
        if (failures > 0 && !(await sleep(backoff(failures + 2, MAX_PAUSE), message.window.run.stopping))) break;
      }
      if (!message.isFinished) message.move(message.plan.acknowledgeMode === 'none' ? State.lost : State.abandoned);
      return false;
    } finally {
      this.#pending.delete(pending);
    }
  }

  #report(pending: Pending, attempt: Attempt, error: unknown): void {
    const failure = messageOf(error);
    if (failure === pending.failure) return;
    pending.failure = failure;
    this.#context.logger.error(
      `Listener ${quote(this.#listenerId)} cannot move ${attempt.label} to ${quote(pending.target)}. It keeps the ` +
        `message, and keeps trying. ${failure}`,
      { event: 'message.copy-failed', listenerId: this.#listenerId, ...factsOf(attempt), error },
    );
  }
}

/** The copy is stored either way, even if the channel has closed meanwhile. */
function ackOriginal(message: HeldMessage): true {
  if (!message.isFinished) message.ack();
  return true;
}

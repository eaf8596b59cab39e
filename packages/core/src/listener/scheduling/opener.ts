import { type Bodies, NO_BODY_STORE } from '../../body/bodies';
import { BODY_UNAVAILABLE, KEY_UNKNOWN } from '../../body/key-ring';
import type { Message } from '../../message/message';
import { LONGEST_TIMER, SECOND } from '../../support/duration';
import { RabbitError } from '../../support/errors';
import { type MaybePromise, observe } from '../../support/maybe-async';
import { backoff, sleep } from '../../support/waiting';
import type { Reporter } from '../settling/reporter';
import { type Attempt, type HeldMessage } from '../state/held-message';

const MAX_PAUSE = 2 * SECOND;

/**
 * Fetches and decrypts the bodies of one listener. With `orderBy`, it waits for a store or a key that is unavailable, since
 * parking the message would let later ones of its key overtake it.
 */
export class Opener {
  readonly #bodies: Bodies;
  readonly #reporter: Reporter;
  readonly #isOrdered: boolean;
  /** Why each of these messages is waiting. */
  readonly #waiting = new Map<HeldMessage, RabbitError>();
  readonly #resting = new Set<HeldMessage>();

  constructor(bodies: Bodies, reporter: Reporter, isOrdered: boolean) {
    this.#bodies = bodies;
    this.#reporter = reporter;
    this.#isOrdered = isOrdered;
  }

  get problem(): string | undefined {
    for (const [{ attempt }, error] of this.#waiting) return `Its messages wait for ${attempt.label}. ${error.message}`;
    return undefined;
  }

  /** Whether it waits for time to pass, and for nothing else. */
  isResting(message: HeldMessage): boolean {
    return this.#resting.has(message);
  }

  open(attempt: Attempt): MaybePromise<Message> {
    const { held } = attempt;
    const once = () => this.#bodies.open(attempt.message);
    if (!this.#isOrdered) return once();
    const patiently = () =>
      observe(once, (outcome) => (outcome.failed ? this.#keepTrying(attempt, outcome.error, once) : outcome.value));
    held.openedAt = Infinity;
    return observe(patiently, (outcome) => {
      held.openedAt = held.clock.now();
      if (outcome.failed) throw outcome.error;
      return outcome.value;
    }) as MaybePromise<Message>;
  }

  async #keepTrying(attempt: Attempt, first: unknown, once: () => MaybePromise<Message>): Promise<Message> {
    const { held } = attempt;
    try {
      for (let [error, failures] = [first, 0]; ; failures++) {
        if (!(error instanceof RabbitError) || !(await this.#wait(attempt, error, failures))) throw error;
        try {
          return await once();
        } catch (next) {
          error = next;
        }
      }
    } finally {
      this.#waiting.delete(held);
    }
  }

  /** False if the failure stands. */
  async #wait(attempt: Attempt, error: RabbitError, failures: number): Promise<boolean> {
    const { held } = attempt;
    const { run, signal } = held.window;
    const isArriving = held.state.is === 'arriving';
    // A message that has no ordering key yet gets no retry later, so its attempts are made here.
    const retryIn =
      error.code === KEY_UNKNOWN && isArriving ? held.plan.retry.waitAfter(held.attempt.attempt) : undefined;
    if (retryIn === undefined && error.code !== BODY_UNAVAILABLE && error.code !== NO_BODY_STORE) return false;
    if (this.#waiting.get(held)?.message !== error.message && this.#waiting.size <= Number(this.#waiting.has(held)))
      this.#reporter.log('warn', `holds ${attempt.label} and the messages behind it. ${error.message}`, attempt, {
        event: 'message.kept',
        error,
      });
    this.#waiting.set(held, error);
    if (retryIn === undefined) await sleep(backoff(failures, MAX_PAUSE), signal);
    else {
      this.#resting.add(held);
      await sleep(Math.min(retryIn, LONGEST_TIMER), signal, held.clock);
      this.#resting.delete(held);
      if (held.state.is === 'arriving') held.repeat(held.attempt.attempt + 1);
    }
    // A pause and a stop wait for a running handler.
    return isArriving
      ? held.state.is === 'arriving'
      : attempt.state === 'open' && !held.isFinished && !run.isPaused && !run.stopping.aborted;
  }
}

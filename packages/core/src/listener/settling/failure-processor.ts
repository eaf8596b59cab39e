import { messageWithCauses } from '../../support/causes';
import { formatDuration } from '../../support/duration';
import { quote } from '../../support/text';
import { ignore } from '../../support/waiting';
import { finalResult } from '../handling/final-result';
import type { Replier } from '../handling/replier';
import type { Recoverer } from '../options/listener-options';
import { AttemptAt } from '../state/attempt';
import type { Attempt, HeldMessage } from '../state/held-message';
import type { Histories } from '../state/history';
import { currentCall } from '../state/run-state';
import { State } from '../state/states';
import type { Copier } from './copier';
import { bouncesOf } from './message-copies';
import { decideOutcome, type Doubt, type Failure, type FailureOutcome } from './outcome';
import type { Reporter } from './reporter';

/** By the name of the log's event. */
const VERBS = {
  answered: 'answered',
  'dead-letter-failed': 'could not dead-letter',
  'dead-lettered': 'dead-lettered',
  dropped: 'has a temporary queue, which parks nothing, and dropped',
  parked: 'parked',
  'recoverer-failed': 'has a recoverer that failed on',
  rejected: 'rejected',
} as const;
const SKIPPED = 'has no stream.reader, so it parks nothing, and skipped';

/** All that settling knows of the circuit breaker. */
export interface OutageJudge {
  /** Nothing if the failure is the message's own. With a `check`, the answer is a promise, which never rejects. */
  judge(attempt: Attempt, error: unknown): Doubt | undefined | Promise<Doubt | undefined>;
  /** Takes a message whose failure is in doubt, and moves it on when it may run again. */
  keep(message: HeldMessage): void;
}

export interface FailureProcessorParts {
  readonly copier: Copier;
  readonly histories: Histories;
  readonly replier: Replier;
  readonly reporter: Reporter;
  readonly judge: OutageJudge | undefined;
}

/** Carries out what `decideOutcome` says about a failed message. It has no rules of its own. */
export class FailureProcessor {
  readonly #parts: FailureProcessorParts;

  constructor(parts: FailureProcessorParts) {
    this.#parts = parts;
  }

  /** Resolves when it is done, but immediately does all that needs no waiting. It never rejects. */
  async process(attempt: Attempt, failure: Failure): Promise<void> {
    const message = attempt.held;
    const { error } = failure;
    if (message.isFinished) return;
    const outcome = outcomeOf(attempt, failure);
    if ('isLooping' in outcome)
      this.#log(attempt, 'dead-letter-failed', 'It keeps coming straight back: the route is a loop.');
    // By its own clock, the caller of an overdue request may still be waiting.
    if (message.isOverdue && failure.step === 'attempt' && !['answered', 'recovered'].includes(outcome.status))
      this.#parts.replier.replyWithError(attempt, error);

    switch (outcome.status) {
      case 'retried':
        return this.#retry(attempt, error, outcome);
      case 'requeued':
        return this.#keep(attempt, error);
      case 'recovered':
        return this.#recover(attempt, error, outcome.recoverer);
      case 'dead-lettered':
        return this.#deadLetter(attempt, error, outcome.exchange, outcome.key ?? attempt.routingKey);
      case 'parked':
        return this.#park(attempt, error);
      case 'answered':
        this.#answerWithError(attempt, error);
        message.ack();
        break;
      case 'rejected':
        message.nack(false);
        this.#log(attempt, 'rejected', error);
        break;
      case 'dropped':
        message.ack();
        this.#log(attempt, 'dropped', error);
    }
    this.#parts.reporter.settledOnceWritten(attempt, outcome.status, { error });
  }

  #keep(attempt: Attempt, error: unknown): void {
    const { reporter, judge } = this.#parts;
    attempt.held.repeat(attempt.attempt);
    judge!.keep(attempt.held);
    const text = `failed on ${attempt.label}. This may be an outage, so it keeps the message and counts no attempt`;
    reporter.log('warn', `${text}: ${messageWithCauses(error)}`, attempt, { event: 'message.kept', error });
    reporter.settled(attempt, 'requeued', { error });
  }

  async #retry(attempt: Attempt, error: unknown, { delay, mode }: { delay: number; mode: string }): Promise<void> {
    const { reporter, copier, judge, histories } = this.#parts;
    const message = attempt.held;
    const { evidence } = message.history;
    if (evidence && mode !== 'local') histories.keep(message.plan.name, message.wire, { evidence });
    if (mode === 'local') {
      message.repeat(attempt.attempt + 1);
      message.note({ suspect: undefined });
      // With a circuit breaker, only the success of other messages can show what this failure is.
      // And the partitions share the slots, so a key that kept one would hold up the other partitions.
      message.delay(delay, (!judge && !message.plan.partitions) || message.plan.keepsTotalOrder);
    } else if (!(await copier.retry(attempt, delay))) return;
    const text = `failed on ${attempt.label} at attempt ${attempt.attempt} of ${message.plan.retry.attempts}`;
    const facts = { event: 'message.retried', error } as const;
    reporter.log(
      'warn',
      `${text}, and will retry in ${formatDuration(delay)}: ${messageWithCauses(error)}`,
      attempt,
      facts,
    );
    reporter.retried(attempt, error, delay);
  }

  /** The function counts as a handler: a stop waits for it, and it may call one. */
  async #recover(failed: Attempt, error: unknown, recoverer: Recoverer): Promise<void> {
    const { replier, reporter } = this.#parts;
    const message = failed.held;
    // A recoverer that calls nack() or fail() does not want its message acked.
    let isRecovered = true;
    const refuse = () => void (isRecovered = false);
    const delivery = new AttemptAt(message, failed.attempt, { ack: ignore, nack: refuse, fail: refuse });
    Object.assign(delivery, { message: failed.message, context: failed.context }).claim('nacked');
    const call = message.window.run.beginCall(true);
    call.attempts.push(delivery);
    message.move(State.recovering);
    let result: unknown;
    try {
      result = await currentCall.run(call, async () => finalResult(await recoverer(error, delivery), [delivery]));
      if (isRecovered && result !== undefined) await replier.reply(delivery, result, failed.handler);
    } catch (failure) {
      if (failure !== error) this.#log(delivery, 'recoverer-failed', failure);
      isRecovered = false;
    }
    if (message.deadline !== undefined && (!isRecovered || result === undefined))
      this.#answerWithError(delivery, error);
    if (!isRecovered) void this.process(failed, { error, step: 'recovery' });
    else if (!message.isFinished) {
      message.ack();
      reporter.settledOnceWritten(failed, 'recovered', { error });
    }
    call.run.endCall(call);
  }

  #answerWithError(attempt: Attempt, error: unknown): void {
    this.#parts.replier.replyWithError(attempt, error);
    this.#log(attempt, 'answered', error, ' with an error');
  }

  async #deadLetter(attempt: Attempt, error: unknown, exchange: string, key: string): Promise<void> {
    try {
      if (!(await this.#parts.copier.deadLetter(attempt, error, exchange, key))) return;
      this.#log(attempt, 'dead-lettered', error);
      this.#parts.reporter.settled(attempt, 'dead-lettered', { error });
    } catch (refusal) {
      this.#log(attempt, 'dead-letter-failed', refusal);
      await this.process(attempt, { error, step: 'recovery' });
    }
  }

  async #park(attempt: Attempt, error: unknown): Promise<void> {
    if (!(await this.#parts.copier.park(attempt, error))) return;
    const queue = attempt.held.plan.parkingName;
    this.#log(attempt, 'parked', error, ` in ${quote(queue)}`);
    this.#parts.reporter.parked(attempt, error, queue);
  }

  #log(attempt: Attempt, what: keyof typeof VERBS, error: unknown, where = ''): void {
    const verb = what === 'dropped' && attempt.offset !== undefined ? SKIPPED : VERBS[what];
    const text = `${verb} ${attempt.label}${where} at attempt ${attempt.attempt}: ${messageWithCauses(error)}`;
    this.#parts.reporter.log('error', text, attempt, { event: `message.${what}`, error });
  }
}

function outcomeOf(attempt: Attempt, failure: Failure): FailureOutcome {
  const { held, reading, message } = attempt;
  const facts = {
    number: attempt.attempt,
    body: message.body,
    isRequest: held.deadline !== undefined,
    isOverdue: held.isOverdue,
    // A listener with `lastOffset` reads ahead too, and needs no key.
    lacksKey: !!reading?.failed && !held.plan.stream?.lastOffset,
    bounces: bouncesOf(attempt),
    rejections: held.arrival.rejections ?? 0,
    draw: Math.random(),
    sharesDelivery: !!held.bundle,
  };
  return decideOutcome(failure, facts, held.plan);
}

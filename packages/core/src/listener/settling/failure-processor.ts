import { messageWithCauses } from '../../support/causes';
import { formatDuration } from '../../support/duration';
import { quote } from '../../support/text';
import { ignore, sleep } from '../../support/waiting';
import { finalResult } from '../handling/final-result';
import type { Replier } from '../handling/replier';
import type { Recoverer } from '../options/listener-options';
import type { Copies } from './copier';
import { bouncesOf } from './copies';
import type { ExpectedReturns } from './expected-returns';
import { decideOutcome, type Failure, type FailureOutcome } from './outcome';
import { ReceivedDelivery, type Settles } from './received-delivery';
import type { Reporter } from './reporter';
import { currentJob, type Job } from './workload';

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

export interface FailureProcessorParts {
  readonly copies: Copies;
  readonly replier: Replier;
  readonly reporter: Reporter;
  readonly returns: ExpectedReturns;
  /** Settles the further attempts. */
  readonly settler: Settles;
  /** Takes a local retry that no running job is waiting for. */
  readonly resume: (delivery: ReceivedDelivery) => void;
}

/** Carries out what `decideOutcome` says about a failed message. It has no rules of its own. */
export class FailureProcessor {
  readonly #parts: FailureProcessorParts;

  constructor(parts: FailureProcessorParts) {
    this.#parts = parts;
  }

  /** Resolves when it is done, but immediately does all that needs no waiting. It never rejects. */
  async process(delivery: ReceivedDelivery, failure: Failure): Promise<void> {
    const { envelope } = delivery;
    const { source } = envelope;
    const { error } = failure;
    const outcome = outcomeOf(delivery, failure);
    if ('isLooping' in outcome)
      this.#log(delivery, 'dead-letter-failed', 'It keeps coming straight back: the route is a loop.');
    // By its own clock, the caller of an overdue request may still be waiting.
    if (envelope.isOverdue && failure.step === 'attempt' && !['answered', 'recovered'].includes(outcome.status))
      this.#parts.replier.replyWithError(delivery, error);

    switch (outcome.status) {
      case 'retried':
        return outcome.mode === 'local'
          ? this.#retryLocally(delivery, error, outcome.delay)
          : this.#retryInBroker(delivery, error, outcome.delay);
      case 'requeued':
        return this.#keep(delivery, error);
      case 'recovered':
        return this.#recover(delivery, error, outcome.recoverer);
      case 'dead-lettered':
        return this.#deadLetter(delivery, error, outcome.exchange, outcome.key ?? delivery.routingKey);
      case 'parked':
        return this.#park(delivery, error);
      case 'answered':
        this.#answerWithError(delivery, error);
        source.ack(envelope);
        break;
      case 'rejected':
        source.nack(envelope, false);
        this.#log(delivery, 'rejected', error);
        break;
      case 'dropped':
        source.ack(envelope);
        this.#log(delivery, 'dropped', error);
    }
    this.#parts.reporter.settledOnceWritten(delivery, outcome.status, { error });
  }

  /** For an attempt whose message the broker has taken back. What cannot be done without the message waits for its return. */
  processTakenBack(delivery: ReceivedDelivery, failure: Failure): void {
    const { returns, reporter } = this.#parts;
    const { envelope, attempt } = delivery;
    const { error } = failure;
    const outcome = outcomeOf(delivery, failure);
    if (outcome.status === 'requeued') returns.remember(envelope, { attempt, kept: delivery.call!.keep() });
    // It cannot wait in the process, since the messages behind it would overtake it as they all come back.
    else if (outcome.status === 'retried' && outcome.mode === 'local')
      returns.remember(envelope, { attempt: attempt + 1 });
    else returns.remember(envelope, { attempt, failure: { error } });
    reporter.log('warn', `lost ${delivery.label} at attempt ${attempt}: ${messageWithCauses(error)}`, delivery, {
      event: 'message.taken-back',
      error,
    });
  }

  #keep(delivery: ReceivedDelivery, error: unknown): void {
    const { envelope, attempt } = delivery;
    const { settler, reporter, returns, resume } = this.#parts;
    const next = new ReceivedDelivery(envelope, attempt, settler);
    next.kept = delivery.call!.keep();
    returns.remember(envelope, { attempt, kept: next.kept });
    delivery.next = Promise.resolve(next);
    if (delivery.stage !== 'running') void delivery.next.then(() => resume(next));
    reporter.log(
      'warn',
      `failed on ${delivery.label}. This may be an outage, so it keeps the message and counts no attempt: ${messageWithCauses(error)}`,
      delivery,
      { event: 'message.kept', error },
    );
    reporter.kept(delivery, error);
  }

  #retryLocally(delivery: ReceivedDelivery, error: unknown, delay: number): void {
    const { envelope } = delivery;
    const { settler, resume } = this.#parts;
    delivery.next = sleep(delay, envelope.source.unwanted, envelope.clock).then((isDue) =>
      isDue ? new ReceivedDelivery(envelope, delivery.attempt + 1, settler) : undefined,
    );
    if (delivery.stage !== 'running') void delivery.next.then((next) => next && resume(next));
    this.#announceRetry(delivery, error, delay);
  }

  async #retryInBroker(delivery: ReceivedDelivery, error: unknown, delay: number): Promise<void> {
    if (await this.#parts.copies.retry(delivery, delay)) this.#announceRetry(delivery, error, delay);
  }

  #announceRetry(delivery: ReceivedDelivery, error: unknown, delay: number): void {
    const { reporter } = this.#parts;
    const attempt = `attempt ${delivery.attempt} of ${delivery.envelope.source.plan.retry.attempts}`;
    reporter.log(
      'warn',
      `failed on ${delivery.label} at ${attempt}, and will retry in ${formatDuration(delay)}: ${messageWithCauses(error)}`,
      delivery,
      { event: 'message.retried', error },
    );
    reporter.retried(delivery, error, delay);
  }

  /** The function counts as a handler: a stop waits for it, and it may call one. */
  async #recover(failed: ReceivedDelivery, error: unknown, recoverer: Recoverer): Promise<void> {
    const { replier, reporter, settler } = this.#parts;
    const { envelope } = failed;
    const { workload } = envelope.source;
    // One that calls nack() or fail() does not want its message acked.
    let isRecovered = true;
    const refuse = () => void (isRecovered = false);
    const lose: Settles['lose'] = (_, reason) => settler.lose(failed, reason);
    const delivery = new ReceivedDelivery(envelope, failed.attempt, { ack: ignore, nack: refuse, fail: refuse, lose });
    Object.assign(delivery, {
      message: failed.message,
      context: failed.context,
      stage: 'running',
      state: 'nacked',
    });
    const job: Job = {
      deliveries: [delivery],
      workload,
      calledStop: false,
      startedAt: envelope.clock.now(),
      isRecovery: true,
    };
    workload.jobs.add(job);
    let result: unknown;
    try {
      result = await currentJob.run(job, async () => finalResult(await recoverer(error, delivery), [delivery]));
      if (isRecovered && result !== undefined) await replier.reply(delivery, result, failed.handler);
    } catch (failure) {
      if (failure !== error) this.#log(delivery, 'recoverer-failed', failure);
      isRecovered = false;
    }
    if (envelope.deadline !== undefined && (!isRecovered || result === undefined))
      this.#answerWithError(delivery, error);
    if (isRecovered) {
      envelope.source.ack(envelope);
      reporter.settledOnceWritten(failed, 'recovered', { error });
    } else void this.process(failed, { error, step: 'recovery' });
    workload.finish(job);
  }

  #answerWithError(delivery: ReceivedDelivery, error: unknown): void {
    this.#parts.replier.replyWithError(delivery, error);
    this.#log(delivery, 'answered', error, ' with an error');
  }

  #deadLetter(delivery: ReceivedDelivery, error: unknown, exchange: string, key: string): Promise<void> {
    // Counted as one copy, so that a stop does not slip in between the refusal and the parking.
    return delivery.envelope.source.workload.copy(async () => {
      try {
        if (!(await this.#parts.copies.deadLetter(delivery, error, exchange, key))) return;
        this.#log(delivery, 'dead-lettered', error);
        this.#parts.reporter.settled(delivery, 'dead-lettered', { error });
      } catch (refusal) {
        this.#log(delivery, 'dead-letter-failed', refusal);
        await this.process(delivery, { error, step: 'recovery' });
      }
    });
  }

  async #park(delivery: ReceivedDelivery, error: unknown): Promise<void> {
    if (!(await this.#parts.copies.park(delivery, error))) return;
    const queue = delivery.envelope.source.plan.parkingName;
    this.#log(delivery, 'parked', error, ` in ${quote(queue)}`);
    this.#parts.reporter.parked(delivery, error, queue);
  }

  #log(delivery: ReceivedDelivery, what: keyof typeof VERBS, error: unknown, where = ''): void {
    const isSkipped = what === 'dropped' && delivery.offset !== undefined;
    this.#parts.reporter.log(
      'error',
      `${isSkipped ? SKIPPED : VERBS[what]} ${delivery.label}${where} at attempt ${delivery.attempt}: ${messageWithCauses(error)}`,
      delivery,
      { event: `message.${what}`, error },
    );
  }
}

function outcomeOf(delivery: ReceivedDelivery, failure: Failure): FailureOutcome {
  const { envelope, attempt: number, reading, message } = delivery;
  const attempt = {
    number,
    body: message.body,
    isRequest: envelope.deadline !== undefined,
    isOverdue: envelope.isOverdue,
    lacksKey: !!reading?.failed,
    bounces: bouncesOf(delivery),
    rejections: envelope.arrival.rejections ?? 0,
    draw: Math.random(),
  };
  return decideOutcome(failure, attempt, envelope.source.plan);
}

import { messageWithCauses } from '../../support/causes';
import { SECOND } from '../../support/duration';
import { ConfigError, ConnectionError, NonRetryableError, RabbitError, ConflictError } from '../../support/errors';
import { isPromise } from '../../support/maybe-async';
import { messageOf } from '../../support/text';
import { Replier, type ReplyContext } from '../handling/replier';
import type { ListenerSettings } from '../options/listener-settings';
import type { Settles } from '../state/attempt';
import type { Attempt, HeldMessage } from '../state/held-message';
import { Histories } from '../state/history';
import { State, type StateName } from '../state/states';
import { Copier, type CopyContext } from './copier';
import { FailureProcessor, type OutageJudge } from './failure-processor';
import { Reporter, type ReportingContext } from './reporter';
import { backoff } from '../../support/waiting';

const [FIRST_REQUEUE_PAUSE, MAX_REQUEUE_PAUSE] = [25, 5 * SECOND];

/** After this many lost races, a message pauses before each further run. */
const [QUICK_CONFLICTS, MAX_CONFLICT_PAUSE] = [5, 250];

export type SettlerContext = ReportingContext & ReplyContext & CopyContext;

/** Ends each attempt once: whatever asks first, be it the handler, its result or its timeout, has its way. */
export class Settler implements Settles<HeldMessage> {
  readonly copier: Copier;
  readonly reporter: Reporter;
  readonly replier: Replier;
  readonly histories = new Histories();
  readonly #settings: ListenerSettings;
  readonly #failures: FailureProcessor;
  readonly #judge: OutageJudge | undefined;

  constructor(settings: ListenerSettings, context: SettlerContext, judge?: OutageJudge) {
    this.#settings = settings;
    this.#judge = judge;
    const copier = (this.copier = new Copier(context, settings.id));
    const reporter = (this.reporter = new Reporter(settings.id, context));
    const replier = (this.replier = new Replier(settings, context));
    this.#failures = new FailureProcessor({ copier, replier, reporter, judge, histories: this.histories });
  }

  ack(attempt: Attempt, multiple: boolean): void {
    if (multiple) for (const each of this.#upTo(attempt)) each.ack();
    else this.#ack(attempt, 'handled');
  }

  nack(attempt: Attempt, requeue: boolean, multiple: boolean): void {
    if (multiple) for (const each of this.#upTo(attempt)) each.nack({ requeue });
    else if (!requeue) this.fail(attempt, new NonRetryableError('The handler called nack().'));
    // The broker has let go of a no-ack message, so a retry is the only way back.
    else if (this.#settings.acknowledgeMode === 'none')
      this.fail(attempt, new Error('The handler called nack({ requeue: true }).'));
    else if (attempt.claim('nacked')) this.#requeueForHandler(attempt);
  }

  fail(attempt: Attempt, error: unknown): void {
    if (!attempt.claim('nacked')) return;
    if (error instanceof ConflictError) return this.#repeatInTurn(attempt, error);
    // With manual acks, the caller may be the handler of another message.
    attempt.enter(() => {
      const doubt = this.#judge?.judge(attempt, error);
      if (!isPromise(doubt)) return void this.#failures.process(attempt, { error, step: 'attempt', doubt });
      attempt.held.move(State.checking);
      void doubt.then((answer) => {
        // A stop may have taken the message meanwhile.
        if (attempt.held.state.is === 'checking')
          void this.#failures.process(attempt, { error, step: 'attempt', doubt: answer });
      });
    });
  }

  /** The handler has returned. */
  complete(attempt: Attempt, result: unknown): void {
    const message = attempt.held;
    attempt.result = result;
    if (this.#settings.acknowledgeMode !== 'manual') this.#ack(attempt, 'handled');
    else if (attempt.state === 'open' && !message.isFinished) message.move({ is: 'open', since: message.clock.now() });
  }

  /** The handler has thrown. */
  throw(attempts: readonly Attempt[], error: unknown): void {
    const [first] = attempts;
    if (first && attempts.every(({ state }) => state !== 'open') && first.abortedAt === Infinity) {
      const text = `threw after it had settled ${first.label}: ${messageOf(error)}`;
      this.reporter.log('error', text, first, { event: 'message.late-error', error });
    }
    for (const attempt of attempts) this.fail(attempt, error);
  }

  /** For a request whose caller has stopped waiting. The broker expires only those that it still holds. */
  drop({ attempt }: HeldMessage): void {
    const text = `dropped ${attempt.label}, a request whose caller had stopped waiting.`;
    this.reporter.log('warn', text, attempt, { event: 'message.dropped' });
    this.#ack(attempt, 'dropped');
  }

  /** For a message whose `expiration` has passed in a partition. It goes where its own queue would have sent it. */
  expire({ attempt, plan }: HeldMessage): void {
    if (plan.deadLetter) this.fail(attempt, new NonRetryableError('It has expired.'));
    else this.#ack(attempt, 'dropped');
  }

  /** Answers a request that no handler will see. */
  refuse({ attempt }: HeldMessage, error: Error): void {
    if (!attempt.claim('nacked')) return;
    attempt.enter(() => this.replier.replyWithError(attempt, error));
    attempt.held.ack();
    this.reporter.settledOnceWritten(attempt, 'answered', { error });
  }

  /** Returns a message to its place in the queue. */
  requeue(message: HeldMessage): void {
    this.#keepHistory(message);
    message.nack(true);
    if (hasStarted(message)) this.reporter.settledOnceWritten(message.attempt, 'requeued');
  }

  /** Copies a message to the back of its queue, and takes it from its handler if it has one. False if the copy failed. */
  async copyToBack(message: HeldMessage, reason?: Error): Promise<boolean> {
    const { attempt, state } = message;
    const wasStarted = hasStarted(message);
    if (wasStarted && attempt.claim('nacked') && reason) attempt.abort(reason);
    this.#keepHistory(message);
    const isCopied = await this.copier.toBack(message);
    if (isCopied && wasStarted) this.reporter.settled(attempt, 'requeued', { error: reason });
    if (isCopied || message.isFinished) return isCopied;
    if (wasStarted) message.repeat(attempt.attempt);
    message.move(State.waiting);
    // The scheduler sees to the wait of a suspect.
    if (state.is === 'delayed' && !message.history.suspect) state.resume();
    return false;
  }

  /** The broker has taken the message back. */
  lost(message: HeldMessage, from: StateName): void {
    const { attempt, window, plan, call } = message;
    const { error, isConsumerTimeout } = window.loss ?? { error: new ConnectionError('The listener has stopped.') };
    if (isConsumerTimeout && (from === 'running' || from === 'open')) this.#chargeTimeout(attempt);
    else if (plan.deliveryLimit.riskOf(message.wire) === 'near-limit')
      message.note({ isBystander: !hasStarted(message) });
    if (!plan.stream) this.#keepHistory(message);
    if (isConsumerTimeout) this.#keepProgress(message);
    const calls = from === 'recovering' ? [call, ...window.run.calls] : [call];
    for (const each of calls.flatMap((it) => it?.attempts ?? [])) if (each.held === message) each.abort(error);
    if (hasStarted(message) || attempt.state !== 'open')
      this.reporter.settled(attempt, plan.acknowledgeMode === 'none' ? 'dropped' : 'requeued', { error });
  }

  #ack(attempt: Attempt, status: 'handled' | 'dropped'): void {
    if (!attempt.claim('acked')) return;
    attempt.held.ack();
    this.reporter.settledOnceWritten(attempt, status);
  }

  /** The broker would hand the message straight back, so each requeue waits longer than the last. */
  #requeueForHandler(attempt: Attempt): void {
    const message = attempt.held;
    const { requeues = Number(message.wire.fields.redelivered) } = message.history;
    const pause = requeues && Math.min(MAX_REQUEUE_PAUSE, FIRST_REQUEUE_PAUSE * 2 ** (requeues - 1));
    message.note({ requeues: requeues + 1 });
    // A stream takes nothing back, and a queue no part of a delivery. There a requeue is a local retry that uses no attempt.
    if (message.plan.stream ?? message.bundle) {
      message.repeat(attempt.attempt);
      message.delay(pause, message.index === undefined || message.plan.keepsOrder || !!message.plan.stream);
      return this.reporter.settled(attempt, 'requeued');
    }
    if (pause === 0) return this.requeue(message);
    // At a stop, a nack could bring it back to this consumer before the close requeues it, and so count twice.
    message.delay(pause, false, () =>
      message.window.run.stopping.aborted ? message.move(State.abandoned) : this.requeue(message),
    );
  }

  /** If all n losers ran again at once, each round would have one winner, and they would run n * n / 2 times. */
  #repeatInTurn(attempt: Attempt, error: ConflictError): void {
    const message = attempt.held;
    const { conflicts = 0 } = message.history;
    message.note({ conflicts: conflicts + 1 });
    message.noteKey(message.key ?? error.key);
    message.repeat(attempt.attempt);
    if (conflicts < QUICK_CONFLICTS) message.move(State.waiting);
    else message.delay(backoff(conflicts - QUICK_CONFLICTS, MAX_CONFLICT_PAUSE), message.plan.keepsTotalOrder);
    this.reporter.settled(attempt, 'requeued', { error });
  }

  /** Otherwise a job that exceeds the consumer timeout would begin anew for ever. */
  #chargeTimeout(attempt: Attempt): void {
    const advice = "Raise the queue's consumerTimeout, or lower prefetch.";
    const error = new RabbitError(
      'CONSUMER_TIMEOUT',
      `The broker took the message back at its consumer timeout. ${advice}`,
    );
    attempt.held.note({ failure: { error } });
    const text = `lost ${attempt.label} at attempt ${attempt.attempt}: ${messageWithCauses(error)}`;
    this.reporter.log('warn', text, attempt, { event: 'message.taken-back', error });
  }

  /** Otherwise a producer batch with more work than fits into the consumer timeout would begin anew for ever. */
  #keepProgress({ bundle, plan }: HeldMessage): void {
    // With no id, a member could be taken for an equal one of another batch.
    if (!bundle?.batch?.properties.messageId) return;
    for (const wire of bundle.acked.splice(0)) this.histories.keep(plan.name, wire, { isSettled: true });
  }

  #keepHistory(message: HeldMessage): void {
    const { attempt } = message.attempt;
    // Otherwise its local attempts start again, since the rest of a retry's delay is lost.
    const keepsAttempt = !!(message.history.suspect ?? message.window.loss?.isConsumerTimeout);
    const {
      isolation: _,
      conflicts: _conflicts,
      ...history
    } = {
      ...message.history,
      attempt: keepsAttempt && attempt > message.arrival.attempt ? attempt : undefined,
    };
    if (Object.values(history).some(Boolean)) this.histories.keep(message.plan.name, message.wire, history);
  }

  /** What `multiple` covers: this attempt and the earlier ones that a handler has seen, but no other handler's. */
  #upTo(last: Attempt): Attempt[] {
    if (last.state !== 'open') return [];
    const { concurrency, batch, owner } = this.#settings;
    const { window, sequence, call } = last.held;
    if (concurrency > 1 && !batch) {
      throw new ConfigError(
        `${owner}: "multiple" would settle messages that other handlers are working on. Settle each by itself, or use a ` +
          'concurrency of 1.',
      );
    }
    const covered: Attempt[] = [];
    for (const message of concurrency > 1 ? call!.attempts.map(({ held }) => held) : window.messages) {
      if (message.window !== window) continue;
      if (message.sequence > sequence) break;
      if (message.state.is === 'running' || message.state.is === 'open') covered.push(message.attempt);
    }
    return covered;
  }
}

/** Whether its current attempt has been given to a handler. */
function hasStarted({ call, attempt }: HeldMessage): boolean {
  return !!call?.attempts.includes(attempt);
}

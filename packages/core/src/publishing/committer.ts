import { BrokerError } from '../connection/broker-error';
import type { Channel } from '../connection/channel';
import type { LinkSource } from '../connection/connection';
import { fromWire, type WireMessage } from '../message/wire';
import type { Clock } from '../support/clock';
import { messageOf } from '../support/text';
import { Semaphore } from '../support/semaphore';
import { ignore, settled, until, type WaitLimits } from '../support/waiting';
import type { Outgoing } from './outgoing';
import { PublishError, type PublishOutcome, UnroutableError } from './publish-error';

const MAX_CHANNELS = 32;

const VERDICTS: Record<PublishOutcome, string> = {
  'not-sent': 'was not sent',
  refused: 'was refused, and none of it was sent',
  unknown: 'was not confirmed, so all, some or none of it may arrive',
};

/** Sends groups of messages in AMQP transactions, each on a channel of its own: confirms and transactions do not mix. */
export class Committer {
  readonly #source: LinkSource;
  readonly #clock: Clock;
  readonly #semaphore = new Semaphore(MAX_CHANNELS);
  #running = new AbortController();

  constructor(source: LinkSource, clock: Clock) {
    this.#clock = clock;
    this.#source = source;
  }

  /** Rejects with a PublishError. It is never tried twice, which would double a commit whose answer was lost. */
  async commit(messages: readonly Outgoing[], timeout: number): Promise<void> {
    const clock = this.#clock;
    const deadline = clock.now() + timeout;
    const { signal } = this.#running;
    const limits = () => ({ signal, clock, timeout: Math.max(0, deadline - clock.now()) });
    const whyLate = () =>
      signal.aborted ? String(signal.reason) : `its time ran out. ${this.#source.problem ?? ''}`.trim();
    const acquired = this.#semaphore.acquire();
    try {
      if (!(await settled(acquired, limits()))) throw failure('not-sent', whyLate());
      await this.#commit(messages, limits, whyLate);
    } finally {
      void acquired.then(this.#semaphore.release);
    }
  }

  /** Rejects whatever is under way. */
  abandonAll(reason: string): void {
    this.#running.abort(reason);
    this.#running = new AbortController();
  }

  async #commit(messages: readonly Outgoing[], limits: () => WaitLimits, whyLate: () => string): Promise<void> {
    const returned: WireMessage[] = [];
    const channel = await this.#openChannel(limits, (message) => returned.push(message));
    if (!channel) throw failure('not-sent', whyLate());
    try {
      for (const { exchange, routingKey, body, properties } of messages)
        channel.publish(exchange, routingKey, body, properties);
    } catch (error) {
      void channel.close();
      throw failure('not-sent', messageOf(error), error);
    }
    // A refused publish closes the channel, and only that tells why.
    let refusal: BrokerError | undefined;
    channel.onClose((reason) => (refusal = reason));
    const committed = channel.commit();
    const isAnswered = await settled(committed, limits());
    void channel.close();
    if (!isAnswered) throw failure('unknown', whyLate());
    await committed.catch((error: unknown) => {
      const cause = refusal ?? error;
      const isWhole = cause instanceof BrokerError && !cause.message.includes('partial tx');
      throw failure(isWhole ? 'refused' : 'unknown', messageOf(cause), cause);
    });
    if (returned[0]) throw unroutable(returned[0], returned.length, messages.length);
  }

  async #openChannel(limits: () => WaitLimits, onReturn: (message: WireMessage) => void): Promise<Channel | undefined> {
    const source = this.#source;
    while (await until(() => !!source.link && !source.problem, [source.changes], limits())) {
      const link = source.link!;
      const opening = link.openChannel().then(async (channel) => (await channel.selectTransactions(onReturn), channel));
      if (!(await settled(opening, limits()))) return void opening.then((channel) => channel.close(), ignore);
      try {
        return await opening;
      } catch (error) {
        if (link.isOpen) throw failure('not-sent', messageOf(error), error);
      }
    }
    return undefined;
  }
}

function failure(outcome: PublishOutcome, reason: string, cause?: unknown): PublishError {
  return new PublishError(`The transaction ${VERDICTS[outcome]}: ${reason.replace(/\.$/, '')}.`, {
    outcome,
    reason,
    cause,
  });
}

function unroutable({ fields, content, properties }: WireMessage, count: number, total: number): UnroutableError {
  const { exchange, routingKey, replyText: reason = 'NO_ROUTE' } = fields;
  const returned = fromWire(content, properties, properties.headers);
  const error = new UnroutableError({
    exchange,
    routingKey,
    returned,
    reason,
    outcome: count < total ? 'unknown' : 'refused',
  });
  error.message = `The transaction was committed, but ${count} of its ${total} messages were returned as unroutable. ${error.message}`;
  return error;
}

import { type BrokerSession, isRefusal, quote } from '#internal';
import type { Management } from '../management.js';
import { limitsOf, NO_DELIVERY_LIMIT } from '../policies/queue-limits.js';
import type { SetUp } from '../set-up.js';

/** From 4.0 on, a quorum queue drops a message that has come back more often. */
const DEFAULT_LIMIT = 20;

interface Sources {
  readonly session: BrokerSession;
  readonly management: Management | undefined;
  readonly setUp: SetUp | undefined;
}

/**
 * How often the messages of a quorum queue can be read. Each read counts as a delivery, so reading stops at half of the
 * delivery limit. The rest is for the reads that remove messages, and for other tools.
 *
 * Only a read shows a message's count, and a refused read would raise it too. So the read that reaches that half leaves
 * a marker, the exchange `<queue>.read-limit.<limit>`, for which later reads are refused before they take a message.
 */
export class ReadLimit {
  /** The delivery count from which a message is not to be read again. */
  readonly stopsAt: number;
  readonly #marker: string;

  private constructor(
    private readonly session: BrokerSession,
    private readonly queue: string,
    /** The delivery count at which a requeue drops a message. Unless it `isKnown`, that is a guess. */
    readonly dropsAt: number,
    private readonly isKnown: boolean,
    lowestPossible = dropsAt,
  ) {
    this.stopsAt = Math.max(1, Math.floor(lowestPossible / 2));
    this.#marker = `${queue}.read-limit.${lowestPossible}`;
  }

  /** Nothing if the queue has no limit. `isParking` is false for a dead-letter queue that the user has named. */
  static async of(queue: string, isParking: boolean, sources: Sources): Promise<ReadLimit | undefined> {
    const { session, management } = sources;
    const limit = management
      ? await limitOf(queue, management)
      : isParking
        ? await argumentOf(queue, sources)
        : undefined;
    if (limit === 0)
      throw new Error(
        `${quote(queue)} has a delivery limit of 0, so reading it could drop its messages. Raise the limit.`,
      );
    if (limit === undefined) return new ReadLimit(session, queue, DEFAULT_LIMIT, false, 1);
    return limit < NO_DELIVERY_LIMIT ? new ReadLimit(session, queue, limit, !!management) : undefined;
  }

  /** Why a read has stopped, and what to do. */
  get refusal(): string {
    const queue = quote(this.queue);
    const what = `The messages of ${queue} are not read again, because each read counts toward its delivery limit`;
    return this.isKnown
      ? `${what} of ${this.dropsAt}, and they have used half of it. Raise the limit with a policy, or replay or purge ` +
          'them with --force.'
      : `${what}, which is not known. Pass --management-url, or replay or purge them with --force.`;
  }

  async isMarked(): Promise<boolean> {
    return (await this.#onMarker((name) => this.session.exists('exchange', name))) ?? false;
  }

  async mark(): Promise<void> {
    const marker = { type: 'fanout', durable: true, autoDelete: false, internal: true, arguments: {} };
    await this.#onMarker((name) => this.session.borrow((channel) => channel.declareExchange({ ...marker, name })));
  }

  async unmark(): Promise<void> {
    await this.#onMarker((name) => this.session.borrow((channel) => channel.deleteExchange(name)));
  }

  /** A user who may not use the marker is stopped by the count of the first message. */
  async #onMarker<T>(use: (name: string) => Promise<T>): Promise<T | undefined> {
    if (Buffer.byteLength(this.#marker) > 255) return undefined;
    return use(this.#marker).catch((error: unknown) => {
      if (isRefusal(error, 'accessRefused')) return undefined;
      throw error;
    });
  }
}

async function limitOf(name: string, management: Management): Promise<number> {
  const [queue, policies] = await Promise.all([management.queue(name), management.policies()]);
  const { deliveries } = limitsOf(queue, queue.type, policies);
  const isGiven =
    'x-delivery-limit' in queue.arguments ||
    policies.outcomes('quorum', name).every((settings) => settings.has('delivery-limit'));
  return isGiven || !policies.isAtLeast('4') ? deliveries : Math.min(deliveries, DEFAULT_LIMIT);
}

/**
 * The limit that the queue was declared with, if that can be learnt. The broker accepts the declaration of a queue that
 * exists only with the arguments that it has, and otherwise names the first that differs.
 */
async function argumentOf(name: string, { session, setUp }: Sources): Promise<number | undefined> {
  const limitIn = (value: unknown) =>
    value === undefined ? DEFAULT_LIMIT : Number(value) >= 0 ? Number(value) : undefined;
  for (const overflow of [{ 'x-overflow': 'reject-publish' }, {}]) {
    const table = { 'x-queue-type': 'quorum', 'x-delivery-limit': NO_DELIVERY_LIMIT, ...overflow };
    try {
      const queue = { name, durable: true, exclusive: false, autoDelete: false, arguments: table };
      await session.borrow((channel) => channel.declareQueue(queue));
      return NO_DELIVERY_LIMIT;
    } catch (error) {
      if (isRefusal(error, 'accessRefused')) break;
      if (!isRefusal(error, 'preconditionFailed')) throw error;
      const found = /inequivalent arg 'x-delivery-limit' .* current is (?:none|\D*?(-?\d+))/s.exec(error.message);
      if (found) return limitIn(found[1]);
      // The broker cuts a refusal at 255 bytes, so a long name may have hidden that this is a classic queue.
      if (error.message.includes("arg 'x-queue-type'")) return NO_DELIVERY_LIMIT;
      if (!error.message.includes("arg 'x-overflow'")) return undefined;
    }
  }
  // This user may not declare it, so it was probably imported as the configuration describes it.
  const declared = setUp?.own.queues.get(name) ?? setUp?.helpers.queues.get(name);
  return declared && limitIn((declared.preferredArguments ?? declared.arguments)['x-delivery-limit']);
}

import { BrokerError, isRefusal } from '../connection/broker-error';
import type { Channel } from '../connection/channel';
import type { Endpoint } from '../connection/connection-options';
import { dial } from '../connection/dial';
import type { Link } from '../connection/link';
import { returnDeclarations } from '../delay/retry-queues';
import type { QueuePlan } from '../listener/plans/queue-plan';
import { expectPartitions } from '../listener/sources/partitions/layout';
import type { Outgoing } from '../publishing/outgoing';
import { Publisher } from '../publishing/publisher';
import { keptPosition } from '../listener/sources/stream/position-log';
import { firstFrom, lastOf, offsetOf, startingAt } from '../listener/sources/stream/probe';
import { realTime } from '../support/clock';
import { SECOND } from '../support/duration';
import { ConnectionError } from '../support/errors';
import { messageOf } from '../support/text';
import { Move, type MovePlan } from '../sweep/move';
import { Sweep, type SweepPlan, type Swept } from '../sweep/sweep';
import { lockForSweep } from '../sweep/sweep-lock';
import { type Declarations, exclusiveQueue } from '../topology/declarations';
import { declare } from '../topology/declare';
import { isMissing, type Kind } from '../topology/lookups';
import type { QueueInfo } from '../topology/rabbit-admin';
import type { Registry } from '../topology/registry';
import { refuseLosses, warningsOf } from '../topology/mistakes';
import { countSurely } from '../connection/queue-counts';

const TIMEOUT = 30 * SECOND;

/** One connection for an operator's task. Unlike an application's, it is never restored: someone is waiting. */
export class BrokerSession {
  readonly #link: Link;
  #publisher: Publisher | undefined;

  private constructor(link: Link) {
    this.#link = link;
    link.callTimeout = TIMEOUT;
  }

  /** Tries each node once. */
  static async open(endpoints: readonly Endpoint[], name: string): Promise<BrokerSession> {
    const failures: string[] = [];
    for (const endpoint of endpoints) {
      try {
        return new BrokerSession(await dial(endpoint, name, new AbortController().signal));
      } catch (error) {
        failures.push(messageOf(error));
      }
    }
    throw new ConnectionError(failures.join('\n'));
  }

  get address(): string {
    return this.#link.address;
  }

  get clusterName(): string | undefined {
    return this.#link.clusterName;
  }

  /** Such as `4.2.5`. */
  get brokerVersion(): string {
    return this.#link.brokerVersion;
  }

  get isOpen(): boolean {
    return this.#link.isOpen;
  }

  openChannel(): Promise<Channel> {
    return this.#link.openChannel();
  }

  /** For a call or two. A refusal closes only the channel that was lent. */
  borrow<T>(use: (channel: Channel) => Promise<T>): Promise<T> {
    return this.#link.borrow(use);
  }

  /** Resolves at the confirm. */
  async publish(outgoing: Outgoing): Promise<void> {
    if (!this.isOpen) throw new ConnectionError(`The connection to the broker was lost${whyLost(this.#link)}`);
    return (this.#publisher ??= publisherOn(this.#link)).publish(outgoing, realTime.now() + TIMEOUT);
  }

  sweep(plan: SweepPlan): Promise<Swept> {
    return Sweep.run(this.#link, plan);
  }

  move(plan: MovePlan): ReturnType<typeof Move.run> {
    return Move.run(this.#link, plan);
  }

  lockForSweep(queue: string): ReturnType<typeof lockForSweep> {
    return lockForSweep(this.#link, queue);
  }

  /** The queue is deleted with this connection. */
  async declareExclusive(name: string): Promise<void> {
    await this.borrow((channel) => channel.declareQueue(exclusiveQueue(name)));
  }

  /** Rejects if the user may not ask. */
  async exists(kind: Kind, name: string): Promise<boolean> {
    try {
      await this.borrow<unknown>((channel) => channel[kind === 'queue' ? 'checkQueue' : 'checkExchange'](name));
      return true;
    } catch (error) {
      if (isMissing(error)) return false;
      throw error;
    }
  }

  /** Nothing if the queue does not exist. For a quorum queue, `window` makes sure that an empty one really is. */
  async queueInfo(queue: string, window?: number): Promise<QueueInfo | undefined> {
    try {
      const { messageCount, consumerCount } = await (window
        ? countSurely(this.#link, queue, window)
        : this.borrow((channel) => channel.checkQueue(queue)));
      return { ready: messageCount, consumers: consumerCount };
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  }

  /**
   * Only a stream accepts a consumer with an offset, and another queue names its type in the refusal. Nothing if the
   * queue is missing, or the user may not read it.
   */
  typeOf(queue: string): Promise<string | undefined> {
    return this.#link.borrow(async (channel) => {
      try {
        await channel.prefetch(1);
        await channel.consume(queue, startingAt('next'), () => {});
        return 'stream';
      } catch (error) {
        if (error instanceof BrokerError && this.isOpen)
          return /rabbit_(classic|quorum)_queue$/.exec(error.message)?.[1];
        throw error;
      } finally {
        await channel.close();
      }
    });
  }

  async isStream(queue: string): Promise<boolean> {
    return (await this.typeOf(queue)) === 'stream';
  }

  /** The offset of a stream's first or last message. Nothing if it is empty. */
  async offsetAt(stream: string, end: 'first' | 'last'): Promise<number | undefined> {
    const message = await (end === 'first' ? firstFrom(this, stream, 'first') : lastOf(this, stream));
    return message && offsetOf(message);
  }

  /** The offset up to which the reader with this queue has finished, if it has saved one. */
  async positionOf(queue: string): Promise<number | undefined> {
    return (await keptPosition(this, queue))?.offset;
  }

  declare(declarations: Declarations): Promise<void> {
    return declare(this.#link, declarations);
  }

  /** Makes sure of the route by which a retry or a replay reaches this queue alone. */
  async declareReturnRoute(queue: string, mayDeclare: boolean): Promise<void> {
    const mode = mayDeclare ? 'if-missing' : 'check';
    const { exchanges, bindings } = returnDeclarations(queue, { owner: 'a replay', mode });
    await this.declare({ exchanges });
    await this.declare({ bindings }).catch((error: unknown) => {
      // It may well be bound already. If it is not, the copies come back, and their originals stay.
      if (!isRefusal((error as Error).cause, 'accessRefused')) throw error;
    });
  }

  /** Rejects where `start()` would refuse the broker's partitions of this queue. */
  expectPartitions(plan: QueuePlan, owner: string): Promise<void> {
    return expectPartitions(this.#link, plan, owner);
  }

  /** Rejects where `start()` would refuse the definitions, and otherwise gives the warnings that it would log. */
  async vet(registry: Registry): Promise<string[]> {
    await refuseLosses(registry.all(), registry, this.#link);
    return warningsOf(registry);
  }

  close(): Promise<void> {
    return this.#link.close();
  }
}

/** Its sends are rejected when the link is lost. */
function publisherOn(link: Link): Publisher {
  const source = {
    changes: link.changes,
    get link() {
      return link.isOpen ? link : undefined;
    },
    get problem() {
      return link.blockedBy && `The broker is blocked: ${link.blockedBy}.`;
    },
  };
  const publisher = new Publisher({ source, clock: realTime, restoreExchange: () => Promise.resolve() });
  link.changes.subscribe(() => link.isOpen || publisher.abandonAll(`the connection was lost${whyLost(link)}`));
  return publisher;
}

/** Ends a sentence, with the reason if Leveret itself cut the link. */
function whyLost({ failure }: Link): string {
  return failure instanceof ConnectionError ? `. ${failure.message}` : '.';
}

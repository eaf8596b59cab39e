import { BrokerError, isRefusal } from '../connection/broker-error';
import type { Channel } from '../connection/channel';
import type { Endpoint } from '../connection/connection-options';
import { dial } from '../connection/dial';
import type { Link } from '../connection/link';
import { returnDeclarations } from '../delay/retry-queues';
import { Publisher } from '../publishing/publisher';
import { keptPosition } from '../stream/position-log';
import { firstFrom, lastOf, offsetOf, startingAt } from '../stream/probe';
import { ConnectionError } from '../support/errors';
import { messageOf } from '../support/text';
import type { Declarations } from '../topology/declarations';
import { declare } from '../topology/declare';
import { exists, isMissing, type Kind } from '../topology/lookups';
import type { QueueInfo } from '../topology/rabbit-admin';
import type { Registry } from '../topology/registry';
import { refuseLosses, warningsOf } from '../topology/mistakes';

/** One connection for an operator's task. Unlike an application's, it is never restored: someone is waiting. */
export class BrokerSession {
  readonly #link: Link;

  private constructor(link: Link) {
    this.#link = link;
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

  /** Its sends are rejected when the connection is lost, and then `onLost` is called. */
  openPublisher(onLost: () => void): Pick<Publisher, 'publish'> {
    const link = this.#link;
    const source = {
      changes: link.changes,
      get link() {
        return link.isOpen ? link : undefined;
      },
      get problem() {
        return link.blockedBy && `The broker is blocked: ${link.blockedBy}.`;
      },
    };
    const publisher = new Publisher({ source, restoreExchange: () => Promise.resolve() });
    link.changes.subscribe(() => {
      if (link.isOpen) return;
      onLost();
      publisher.abandonAll('the connection was lost');
    });
    return publisher;
  }

  exists(kind: Kind, name: string): Promise<boolean> {
    return exists(this.#link, kind, name);
  }

  /** Nothing if the queue does not exist. */
  async queueInfo(queue: string): Promise<QueueInfo | undefined> {
    try {
      const { messageCount, consumerCount } = await this.#link.borrow((channel) => channel.checkQueue(queue));
      return { ready: messageCount, consumers: consumerCount };
    } catch (error) {
      if (isMissing(error)) return undefined;
      throw error;
    }
  }

  /** Only a stream accepts a consumer with an offset. False too if the queue is missing, or the user may not read it. */
  isStream(queue: string): Promise<boolean> {
    return this.#link.borrow(async (channel) => {
      try {
        await channel.prefetch(1);
        await channel.consume(queue, startingAt('next'), () => {});
        return true;
      } catch (error) {
        if (error instanceof BrokerError && this.isOpen) return false;
        throw error;
      } finally {
        await channel.close();
      }
    });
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

  /** Rejects where `start()` would refuse the definitions, and otherwise gives the warnings that it would log. */
  async vet(registry: Registry): Promise<string[]> {
    await refuseLosses(registry.all(), registry, this.#link);
    return warningsOf(registry);
  }

  close(): Promise<void> {
    return this.#link.close();
  }
}

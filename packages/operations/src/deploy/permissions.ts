import { randomUUID } from 'node:crypto';
import { type BrokerSession, type Channel, isRefusal } from '#internal';

import type { Declaration } from '../topology/listing.js';

/**
 * Finds out what the user may not do, before anything is changed. AMQP cannot ask. But the broker checks a permission
 * before all else, and by the name alone, so a call that can have no effect tells.
 */
export class Permissions {
  readonly #session: BrokerSession;
  readonly #calls: ((channel: Channel) => Promise<unknown>)[] = [];

  constructor(session: BrokerSession) {
    this.#session = session;
  }

  /** To declare and delete it. */
  toDeclare({
    name,
    arguments: table = {},
  }: Pick<Declaration, 'name'> & Partial<Pick<Declaration, 'arguments'>>): void {
    const invalid = { name, durable: true, exclusive: false, autoDelete: false, arguments: { 'x-message-ttl': -1 } };
    this.#calls.push((channel) => channel.declareQueue(invalid));
    const onward = table['x-dead-letter-exchange'] ?? table['alternate-exchange'];
    if (typeof onward === 'string') this.toBind(name, onward || 'amq.default');
  }

  /** To read from the one and write to the other, as a binding, a consumer and a sender need. */
  toBind(source: string, destination: string, key = ''): void {
    const none = { source, target: 'exchange', destination, key, arguments: { probe: randomUUID() } } as const;
    this.#calls.push((channel) => channel.unbind(none));
  }

  /** A line for each that is missing. */
  async missing(): Promise<string[]> {
    const refusalIn = (error: unknown) => {
      // Any other refusal shows that the call got past the permissions.
      if (!this.#session.isOpen || !('replyCode' in (error as Error))) throw error;
      return isRefusal(error, 'accessRefused') ? [`A permission is missing: ${error.message}.`] : [];
    };
    const lines = await Promise.all(this.#calls.map((call) => this.#session.borrow(call).then(() => [], refusalIn)));
    return [...new Set(lines.flat())];
  }
}

import { randomUUID } from 'node:crypto';
import type { Link } from '../connection/link';
import type { Publisher } from '../publishing/publisher';
import { MINUTE, SECOND } from '../support/duration';
import type { Log } from '../support/log';
import { quote } from '../support/text';
import { ignore, settled } from '../support/waiting';
import { DelayNames, destinationBinding, probeDestination, routeThrough } from './delay-levels';

const KEY = 'leveret.probe';
const TIMEOUT = 2 * SECOND;
const STALE = 10 * SECOND;

/**
 * Finds a policy with `dead-letter-routing-key` on the delay levels. It replaces the key of each message that waits, no
 * argument overrides it, and AMQP cannot see it. So an empty message is sent through the lowest level.
 */
export class KeyProbe {
  readonly #publisher: Publisher;
  readonly #logger: Log;
  #awaited: Promise<void> | undefined;
  #probedAt = -Infinity;
  #askedAt = -Infinity;
  #problem: string | undefined;

  constructor(publisher: Publisher, logger: Log) {
    this.#publisher = publisher;
    this.#logger = logger;
  }

  get problem(): string | undefined {
    return this.#problem;
  }

  /** For a send. It waits for an answer only after a pause, and one that does not come changes nothing. */
  async check(link: Link): Promise<void> {
    const now = (this.#askedAt = performance.now());
    if (now - this.#probedAt > STALE) this.#awaited = this.#start(link);
    await this.#awaited;
  }

  /** To be called every few seconds, so that a steady sender never has to wait. */
  async keepFresh(link: Link): Promise<void> {
    if (this.#problem || performance.now() - this.#askedAt < MINUTE) await this.#start(link);
  }

  #start(link: Link): Promise<void> {
    this.#probedAt = performance.now();
    return this.#probe(link).catch(ignore);
  }

  async #probe(link: Link): Promise<void> {
    const name = DelayNames.probe(randomUUID());
    const destination = probeDestination(name);
    const channel = await link.openChannel();
    try {
      await channel.declareQueue({ name, durable: false, exclusive: true, autoDelete: true, arguments: {} });
      const answer = new Promise((resolve, reject) => {
        channel
          .consume(name, { noAck: true }, (wire) => resolve(wire && this.#note(wire.fields.routingKey)))
          .catch(reject);
      });
      const sent = channel.bind(destinationBinding(destination, { owner: 'a probe', mode: 'declare' })).then(() => {
        const { exchange, headers } = routeThrough(0, 'normal', destination);
        const probe = { exchange, routingKey: KEY, body: Buffer.alloc(0), properties: { headers } };
        return this.#publisher.publish(probe, this.#publisher.deadlineIn(TIMEOUT));
      });
      await settled(Promise.all([sent, answer]), { timeout: TIMEOUT });
      await channel.deleteQueue(name);
    } finally {
      await channel.close();
    }
  }

  #note(key: string): void {
    const problem =
      key === KEY
        ? undefined
        : `A policy sets dead-letter-routing-key ${quote(key)} on the queues leveret.delay.*, so a delayed message would ` +
          'lose its routing key and miss its bindings. Keep that policy away from them: "leveret topology --format ' +
          'definitions" gives a policy that does.';
    if (problem && problem !== this.#problem) this.#logger.error(problem, { event: 'delay.refused' });
    this.#problem = problem;
  }
}

import type { StoredMessage } from '../../packages/testing/dist/memory-broker/model/stored-message.js';
import type { VirtualHost } from '../../packages/testing/dist/memory-broker/model/virtual-host.js';
import { POLICIES, type Scenario } from '../walk/scenario.js';
import type { Found, Witness } from '../walk/venue.js';
import { managementOf } from './model-management.js';

/** Sets up a virtual host of the model as the real walk does its own, and looks straight into it. */
export class ModelWitness implements Witness {
  readonly url: string;
  readonly management: Witness['management'];
  readonly #host: VirtualHost;

  constructor(url: string, host: VirtualHost, { policy, version }: Scenario) {
    this.management = managementOf(host, `${version}.5`);
    this.url = url;
    this.#host = host;
    const lasting = { durable: true, autoDelete: false, arguments: {} };
    host.declareExchange({ ...lasting, name: 'dlx', type: 'fanout', internal: false });
    host.declareQueue({ ...lasting, name: 'dead', exclusive: false }, this);
    host.bind({ source: 'dlx', target: 'queue', destination: 'dead', key: '', arguments: {} }, this);
    if (!policy) return;
    const { pattern, definition } = POLICIES[policy];
    const names = new RegExp(pattern);
    host.policyOf = ({ name }) => (names.test(name) ? definition : {});
  }

  async countsOf(name: string) {
    const queue = this.#host.queues.get(name);
    return queue && { messageCount: queue.length, consumerCount: queue.consumers.length };
  }

  async take(name: string): Promise<Found[]> {
    const queue = this.#host.queue(name, this);
    const found: Found[] = [];
    for (let checkout; queue.length > 0 && (checkout = queue.get()); checkout.settle('ack'))
      found.push(toFound(checkout.message));
    return found;
  }

  async contentOf(stream: string): Promise<Found[]> {
    return this.#host
      .queue(stream, this)
      .messages.map(toFound)
      .filter(({ body }) => body.length > 0);
  }

  async deleteQueue(name: string): Promise<void> {
    const queue = this.#host.queues.get(name);
    if (queue) this.#host.deleteQueue(queue);
  }

  async deleteExchange(name: string): Promise<void> {
    this.#host.deleteExchange(name);
  }

  async queueNames(): Promise<string[]> {
    return [...this.#host.queues.keys()];
  }

  async bindings(): Promise<{ source: string; destination: string }[]> {
    return [...this.#host.exchanges.values()].flatMap(({ bindings }) => bindings);
  }
}

function toFound({ body, properties }: StoredMessage): Found {
  return { body, headers: properties.headers ?? {} };
}

import { MemoryBroker } from 'leveret/testing';
import { inject } from 'vitest';
import { modelOf } from '../../packages/testing/dist/memory-broker/memory-broker.js';
import type { WorkQueue } from '../../packages/testing/dist/memory-broker/model/work-queue.js';
import { isAtLeast } from './version.js';
import { Vhost } from './vhost.js';

type Skip = (reason: string) => never;

/** One test's vhost, on a broker in memory of its own. It reads queues and exchanges from the model. */
class MemoryVhost extends Vhost {
  readonly #broker: MemoryBroker;
  readonly #skip: Skip;

  constructor(skip: Skip) {
    const broker = new MemoryBroker({ version: isAtLeast('4.3', inject('broker')) ? '4.3' : '4.2' });
    super({ url: `amqp://guest:guest@${new URL(broker.url).hostname}:5672` });
    this.#broker = broker;
    this.#skip = skip;
  }

  override async create() {}

  override delete() {
    return this.#broker.stop();
  }

  override api(): never {
    this.#skip('It uses the management API.');
  }

  override user(): never {
    this.#skip('It uses users or permissions.');
  }

  override permit(): never {
    this.user();
  }

  override policy(): never {
    this.#skip('It uses a policy.');
  }

  override async queues() {
    return [...this.#host.queues.values()].map((queue) => ({
      name: queue.name,
      type: queue.type,
      durable: queue.declared.durable,
      exclusive: queue.declared.exclusive,
      auto_delete: queue.declared.autoDelete,
      arguments: { 'x-queue-type': queue.type, ...queue.declared.arguments },
      messages_ready: queue.length,
      messages_unacknowledged: (queue as WorkQueue).unsettled,
    }));
  }

  override async exchange(name: string) {
    const declared = this.#host.exchanges.get(name)?.declared;
    return declared && { ...declared, auto_delete: declared.autoDelete };
  }

  get #host() {
    return modelOf.get(this.#broker)!.host(this.name);
  }
}

/** A vhost on the project's kind of broker. In memory, a test that needs more than AMQP is skipped when it asks. */
export function newVhost(skip: Skip): Vhost {
  return inject('broker').isInMemory ? new MemoryVhost(skip) : new Vhost();
}

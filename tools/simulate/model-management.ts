import type { Target } from '../../packages/operations/dist/index.js';
import { Policies } from '../../packages/operations/dist/policies/effective-policy.js';
import type { VirtualHost } from '../../packages/testing/dist/memory-broker/model/virtual-host.js';

type Management = Target['management'];

/** As much of the management API as a repartitioning reads. It shows no policy. */
export function managementOf(host: VirtualHost, version: string): Management {
  const lasting = { durable: true, auto_delete: false };
  const api: Partial<Management> = {
    queues: async () =>
      [...host.queues.values()].map(({ name, type, declared }) => ({
        name,
        type,
        durable: declared.durable,
        auto_delete: declared.autoDelete,
        exclusive: declared.exclusive,
        arguments: declared.arguments,
      })),
    exchanges: async () =>
      [...host.exchanges.values()].map(({ declared: { name, type, internal, arguments: table } }) => ({
        ...lasting,
        name,
        type,
        internal,
        arguments: table,
      })),
    bindings: async () =>
      [...host.exchanges.values()]
        .flatMap(({ bindings }) => bindings)
        .map(({ source, destination, target, key, arguments: table }) => ({
          source,
          destination,
          destination_type: target,
          routing_key: key,
          properties_key: key,
          arguments: table,
        })),
    overview: async () => ({
      rabbitmq_version: version,
      cluster_name: 'model',
      exchange_types: ['direct', 'fanout', 'topic', 'headers'].map((name) => ({ name })),
    }),
    policies: async () => new Policies([], [], version),
    defaultQueueType: async () => 'classic',
    comesToList: async (queue) => host.queues.has(queue),
  };
  return api as Management;
}

import { destinationBinding, levelDeclarations, levelsFor, quote, Registry } from '#internal';
import type { Source } from '../source.js';

/** RabbitMQ's definitions of all that the application needs, and of the delay levels up to `longestDelay`. */
export function definitionsOf({ own, helpers, plans }: Source, vhost: string, longestDelay: number | undefined) {
  const registry = new Registry().add(helpers.all()).add(own.all());
  // A replay and a RetryAfterError come back this way, even where no retry does.
  const waysBack = plans.filter((plan) => !plan.isTemporary).map((plan) => plan.wayBack);
  for (const way of waysBack) registry.add(way);
  if (longestDelay !== undefined) {
    const owned = { owner: 'a delayed message', mode: 'declare' } as const;
    for (const lane of ['normal', 'high'] as const)
      registry.add(levelDeclarations(levelsFor(longestDelay), lane, owned));
    const exchanges = [...own.exchanges.values(), ...waysBack.flatMap((way) => way.exchanges ?? [])];
    registry.add({
      bindings: [
        ...exchanges
          .filter(({ internal }) => !internal)
          .map(({ name }) => destinationBinding({ target: 'exchange', name }, owned)),
        ...[...own.queues.keys()].map((name) => destinationBinding({ target: 'queue', name }, owned)),
      ],
    });
  }
  // Only the application's own connection can declare these.
  for (const { name, exclusive } of own.queues.values()) if (exclusive) registry.removeQueue(name);
  const { exchanges, queues, bindings } = registry.all();
  return {
    exchanges: exchanges
      .filter(({ name }) => !name.startsWith('amq.'))
      .map(({ name, type, durable, autoDelete, internal, arguments: table }) => ({
        vhost,
        name,
        type,
        durable,
        auto_delete: autoDelete,
        internal,
        arguments: jsonTable(table),
      })),
    queues: queues.map(({ name, durable, autoDelete, arguments: table }) => ({
      vhost,
      name,
      durable,
      auto_delete: autoDelete,
      arguments: jsonTable(table),
    })),
    bindings: bindings.map(({ source, target, destination, key, arguments: table }) => ({
      vhost,
      source,
      destination,
      destination_type: target,
      routing_key: key,
      arguments: jsonTable(table),
    })),
  };
}

/** Arguments as the management API reads and shows them. */
export function jsonTable(table: Readonly<Record<string, unknown>>): Record<string, unknown> {
  const text = JSON.stringify(table, (key, value: { '!'?: string; type?: string; value?: unknown } | null) => {
    if (value?.['!'] === 'long' && Number.isSafeInteger(Number(value.value))) return Number(value.value);
    if (value?.['!'] === undefined && value?.type !== 'Buffer') return value;
    throw new Error(`The argument ${quote(key)} holds bytes, a date or a huge integer, which JSON cannot carry.`);
  });
  return JSON.parse(text) as Record<string, unknown>;
}

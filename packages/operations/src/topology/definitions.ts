import { delayDeclarations, quote, Registry } from '#internal';
import { shieldingPolicies } from '../policies/shielding-policies.js';
import type { SetUp } from '../set-up.js';

/** RabbitMQ's definitions of all that the application needs, and of the delay levels up to `longestDelay`. */
export function definitionsOf(setUp: SetUp, vhost: string, longestDelay: number | undefined) {
  const { own, helpers, plans } = setUp;
  const registry = new Registry().add(helpers.all()).add(own.all());
  // A replay and a RetryAfterError come back this way, even where no retry does.
  const waysBack = plans.filter((plan) => !plan.isTemporary).map((plan) => plan.wayBack);
  for (const way of waysBack) registry.add(way);
  if (longestDelay !== undefined) {
    const exchanges = [...own.exchanges.values(), ...waysBack.flatMap((way) => way.exchanges ?? [])];
    const destinations = [
      ...exchanges.filter(({ internal }) => !internal).map(({ name }) => ({ target: 'exchange', name }) as const),
      ...[...own.queues.keys()].map((name) => ({ target: 'queue', name }) as const),
    ];
    const handedOver = [...own.exchanges.values()]
      .filter(({ internal, type }) => !internal && type !== 'x-delayed-message')
      .map(({ name }) => name);
    for (const declarations of delayDeclarations(longestDelay, destinations, handedOver)) registry.add(declarations);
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
    policies: shieldingPolicies(setUp).map((policy) => ({ vhost, ...policy })),
  };
}

/** The queues and exchanges that the definitions bind and do not define, each as text. */
export function undefinedIn(definitions: ReturnType<typeof definitionsOf>): string[] {
  const defined = { exchange: definitions.exchanges, queue: definitions.queues };
  const foreign = definitions.bindings
    .flatMap((each) => [['exchange', each.source] as const, [each.destination_type, each.destination] as const])
    .filter(([kind, name]) => !name.startsWith('amq.') && !defined[kind].some((each) => each.name === name))
    .map(([kind, name]) => `the ${kind} ${quote(name)}`);
  return [...new Set(foreign)];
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

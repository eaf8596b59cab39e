import { checkArguments, is, partsOf, quote, senders, toMillis } from '#internal';
import type { Delivery, HandlerDefinition, ListenerDefinition, RabbitApplication } from 'leveret';
import type { Outbox, Store } from 'leveret/outbox';
import { limitFields } from './define-saga.js';
import type { InstanceTable } from './instances/instance-table.js';
import { markOf } from './instances/record.js';
import { StateCodec } from './instances/state-codec.js';
import { keyOf, type Route, routesOf, timerRouteId } from './routes.js';
import type { SagaSource } from './saga-builder.js';
import { ignoredTokenOf, ticketOf, TIMER_TYPE_ID } from './steps/own-messages.js';
import { SagaRunner } from './steps/saga-runner.js';

/** The listener that runs a saga: a handler for each of its contracts, and one for its timers. */
export function listenerOf(
  { definition, options, registrations }: SagaSource,
  outbox: Outbox<Store>,
  table: InstanceTable,
  rabbit: RabbitApplication,
): ListenerDefinition {
  const { name, publishes } = definition;
  const owner = `The saga ${quote(name)}`;
  checkArguments(owner, [is.table, options]);
  const { holdFor = definition.holdFor ?? '1h', keepEnded = definition.keepEnded ?? '30d', ...tuning } = options;
  checkArguments(owner, [is.object(limitFields), { holdFor, keepEnded }]);
  const routes = routesOf(definition, registrations);
  const codec = new StateCodec(definition);
  const host = senders.get(rabbit.template)!.virtualHost;
  const parts = {
    definition,
    outbox,
    codec,
    virtualHost: host && encodeURIComponent(host),
    holdFor: toMillis(holdFor),
    keepEnded: toMillis(keepEnded),
  };
  const runner = new SagaRunner(parts, routes, table, partsOf.get(rabbit)!.runtime.logger);

  const forContract = (route: Route): HandlerDefinition => ({
    name: route.name,
    message: route.contract,
    orderBy: (payload, delivery) => keyOf(route, payload, delivery),
    handle(payload, delivery) {
      const { messageId } = delivery.message.properties;
      const mark = messageId ? markOf(route.id, messageId, ignoredTokenOf(delivery)) : undefined;
      return runner.handle({ route, key: keyOf(route, payload, delivery), payload, delivery, mark });
    },
  });
  const forTimers: HandlerDefinition = {
    name: 'timer',
    type: Buffer,
    typeId: TIMER_TYPE_ID,
    encrypted: false,
    orderBy: (_, delivery) => ticketOf(delivery).key,
    handle(payload, delivery: Delivery) {
      const { key, timer, token } = ticketOf(delivery);
      const id = timerRouteId(timer);
      const route = routes.get(id) ?? { id, name: id, keys: [], on: [{ handle: () => unknownTimer(owner, timer) }] };
      return runner.handle({ route, key, payload, delivery, timer: { name: timer, token }, mark: undefined });
    },
  };
  return {
    owner,
    options: { id: `saga.${name}`, ...tuning, queue: tuning.queue ?? { name: `saga.${name}`, type: 'quorum' } },
    handlers: [...[...routes.values()].filter(({ contract }) => contract).map(forContract), forTimers],
    publishes,
    keepsIgnored: true,
    state: { type: definition.state, version: codec.version, names: definition.timers.map(timerRouteId) },
  };
}

/** It is retried, since a process of another release may know the timer. */
function unknownTimer(owner: string, timer: string): never {
  throw new Error(`${owner} has no timer ${quote(timer)}. Keep a timer's handler until no instance has the timer.`);
}

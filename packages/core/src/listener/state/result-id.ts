import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import type { Arrival } from '../../delay/arrival';
import type { WireMessage } from '../../message/wire';
import type { QueuePlan } from '../plans/queue-plan';

/**
 * The id of a message's `@SendTo` result. It is the same whenever that message is handled, so that the next inbox knows a
 * duplicate. Some senders give many messages one id, so the key, the context and the body count too. Nothing if the message
 * has no id, or if each process handles a copy of its own.
 */
export function resultIdOf(wire: WireMessage, arrival: Arrival, plan: QueuePlan): string | undefined {
  const { messageId } = wire.properties;
  if (!messageId || plan.isTemporary) return undefined;
  const { exchange, routingKey, headers } = arrival;
  const context = inspect(plan.propagation?.read([headers]) ?? {}, { sorted: true });
  const hex = createHash('sha256')
    .update(JSON.stringify([plan.home, messageId, exchange, routingKey, context]))
    .update(wire.content)
    .digest('hex');
  // A UUID of version 8, like the other ids in its form.
  return [hex.slice(0, 8), hex.slice(8, 12), `8${hex.slice(13, 16)}`, `8${hex.slice(17, 20)}`, hex.slice(20, 32)].join(
    '-',
  );
}

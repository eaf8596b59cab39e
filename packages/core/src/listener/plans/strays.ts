import { describeContract } from '../../contracts/describe-contract';
import { exchangeBehind, isDelayName } from '../../delay/delay-levels';
import { HeaderNames } from '../../message/header-names';
import type { WireMessage } from '../../message/wire';
import { NonRetryableError } from '../../support/errors';
import { quote } from '../../support/text';
import { isOwnBinding } from '../../topology/declarations';
import { matchesKey } from '../../topology/matches-key';
import type { Registry } from '../../topology/registry';
import type { ListenerSettings } from '../options/listener-settings';

/** Gives the error for a message that its listener must not take for one of its contract. */
export type StrayCheck = (wire: WireMessage) => Error | undefined;

/**
 * A binding of a lasting queue stays on the broker after the code that made it has changed, and goes on bringing messages of
 * another kind. There is no check for `@RabbitHandler` methods, which select by key anyway, or where the routing is unknown.
 */
export function strayCheckOf(queue: string, settings: ListenerSettings, registry: Registry): StrayCheck | undefined {
  const [{ contract, selector } = {}] = settings.handlers;
  if (!contract || selector || settings.stream || !registry.queues.has(queue)) return undefined;
  const { exchange, pattern, name } = describeContract(contract);
  if (!['topic', 'direct'].includes(registry.typeOf(exchange)!)) return undefined;

  // A retry or a replay comes through another exchange, and CC routes a message by other keys than its own.
  return ({ fields: { exchange: via, routingKey }, properties: { headers } }) => {
    const source = isDelayName(via) ? exchangeBehind(headers?.[HeaderNames.delayTo]) : via;
    if (source !== exchange || matchesKey(pattern, routingKey) || headers?.CC) return undefined;
    // A binding to another exchange may be the end of a route from the contract's, which anyone can have made.
    const isAskedFor = [...registry.bindings, ...registry.retired].some(
      (each) =>
        isOwnBinding(each) &&
        each.destination === queue &&
        (each.source !== exchange || matchesKey(each.key, routingKey)),
    );
    if (isAskedFor) return undefined;
    return new NonRetryableError(
      `The key ${quote(routingKey)} fits neither the contract ${quote(name)} nor a binding that this application declares ` +
        `for ${quote(queue)}. If such messages belong here, declare that binding, and replay them. If not, remove it with ` +
        '"leveret apply --prune".',
    );
  };
}

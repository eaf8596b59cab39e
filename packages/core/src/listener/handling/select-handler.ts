import type { Delivery } from '../../message/delivery';
import { HeaderNames } from '../../message/header-names';
import { NonRetryableError } from '../../support/errors';
import { quote, show } from '../../support/text';
import { matchesKey } from '../../topology/matches-key';
import type { Handler, Selector } from '../options/handlers';

export function selectHandler(handlers: readonly Handler[], delivery: Delivery): Handler {
  if (!handlers[0]!.selector) return handlers[0]!;
  const { routingKey, headers } = delivery;
  const typeId = headers[HeaderNames.typeId];
  const matches = ({ keys, typeIds }: Selector) =>
    keys.some((key) => matchesKey(key, routingKey)) || typeIds.includes(typeId as string);
  const handler =
    handlers.find(({ selector }) => matches(selector!)) ?? handlers.find(({ selector }) => selector!.isDefault);
  if (handler) return handler;
  throw new NonRetryableError(
    `No @RabbitHandler takes the key ${quote(routingKey)} or ${typeId === undefined ? 'a message with no type id' : `the type id ${show(typeId)}`}. ` +
      'Add one, or one with default: true.',
  );
}

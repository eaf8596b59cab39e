import { exchangeNameOf } from '../../contracts/define-message';
import type { Delivery } from '../../message/delivery';
import { HeaderNames } from '../../message/header-names';
import { NonRetryableError } from '../../support/errors';
import { quote } from '../../support/text';
import { matchesKey } from '../../topology/matches-key';
import type { Handler, Selector } from '../options/handlers';

export function selectHandler(
  handlers: readonly Handler[],
  delivery: Pick<Delivery, 'exchange' | 'routingKey' | 'headers'>,
): Handler {
  if (!handlers[0]!.selector) return handlers[0]!;
  const { routingKey, headers } = delivery;
  const typeId = headers[HeaderNames.typeId];
  const hasKey = ({ keys }: Selector) => keys.some((key) => matchesKey(key, routingKey));
  const hasTypeId = ({ typeIds }: Selector) => typeIds.includes(typeId as string);
  // Of the methods with no contract, the first that matches counts. The keys of contracts may overlap.
  const plain = handlers.find(({ selector, contract }) => !contract && (hasKey(selector!) || hasTypeId(selector!)));
  const byKey = handlers.filter((each) => each === plain || (each.contract && hasKey(each.selector!)));
  // Where methods share a key, their type ids tell versions apart, and one version must not be read as another.
  const isOfOtherType = ({ selector }: Handler) => selector!.typeIds.length > 0 && !hasTypeId(selector!);
  const matching = typeId !== undefined && byKey.length > 1 ? byKey.filter((each) => !isOfOtherType(each)) : byKey;
  const fit = ({ selector, contract }: Handler) =>
    2 * Number(hasTypeId(selector!)) + Number(!contract || exchangeNameOf(contract) === delivery.exchange);
  const handler =
    matching.length > 0
      ? matching.reduce((best, each) => (fit(each) > fit(best) ? each : best))
      : handlers.find(({ selector }) => selector!.isDefault);
  if (handler) return handler;
  throw new NonRetryableError(
    `No @RabbitHandler takes the key ${quote(routingKey)} with ${typeId === undefined ? 'no type id' : `its type id (the header ${HeaderNames.typeId})`}. ` +
      'Add one, or one with default: true.',
  );
}

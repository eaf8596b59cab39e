import { describePayloadType, type PayloadType } from '../../conversion/payload-type';
import type { Delivery } from '../../message/delivery';
import { HeaderNames } from '../../message/header-names';
import { NonRetryableError } from '../../support/errors';
import { quote, show } from '../../support/text';
import { matchesKey } from '../../topology/matches-key';

/** The user's code for a message, or for a batch, when it gets lists. */
export interface Handler {
  readonly type: PayloadType | undefined;
  readonly invoke: (payload: unknown, delivery: Delivery | readonly Delivery[]) => unknown;
  /** The compiler says that its payload parameter is no list. */
  readonly takesOne?: boolean;
  /** Where its result goes when the message has no `replyTo`. */
  readonly sendTo?: { readonly exchange: string; readonly key: string };
  /** Missing for a listener's only handler, which takes all. */
  readonly selector?: Selector;
}

export interface Selector {
  readonly method: string;
  readonly keys: readonly string[];
  readonly typeIds: readonly string[];
  readonly isDefault: boolean;
}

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

/** For the start-up log. */
export function describeHandlers(handlers: readonly Handler[]): string {
  return handlers
    .map(({ type, selector }) => describePayloadType(type) + (selector ? `, for ${selector.method}` : ''))
    .join('; ');
}

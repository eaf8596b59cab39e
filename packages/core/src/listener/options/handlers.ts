import { describePayloadType, type PayloadType } from '../../conversion/payload-type';
import type { Delivery } from '../../message/delivery';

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

/** For the start-up log. */
export function describeHandlers(handlers: readonly Handler[]): string {
  return handlers
    .map(({ type, selector }) => describePayloadType(type) + (selector ? `, for ${selector.method}` : ''))
    .join('; ');
}

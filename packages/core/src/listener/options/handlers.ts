import { types } from 'node:util';
import type { MessageContract } from '../../contracts/contract-types';
import { describePayloadType, type PayloadType } from '../../conversion/payload-type';
import type { Delivery } from '../../message/delivery';
import type { OptionPath } from '../../support/option-path';
import { type OrderBy } from './listener-options';

/** The user's code for a message, or for a batch, when it gets lists. */
export interface Handler {
  readonly type: PayloadType | undefined;
  /** There if its type and its binding come from one. */
  readonly contract?: MessageContract;
  readonly invoke: (payload: unknown, delivery: Delivery | readonly Delivery[]) => unknown;
  /** Whether its payload parameter is a list, if the compiler says. `other` is an interface, a union or the like. */
  readonly takes?: 'one' | 'list' | 'other';
  /** Where its result goes when the message has no `replyTo`. */
  readonly sendTo?: { readonly exchange: string; readonly key: string };
  /** Missing for a listener's only handler, which takes all. */
  readonly selector?: Selector;
  /** Whether it refuses plain text. Default: the listener's option. */
  readonly encrypted?: boolean;
  /** For a plugin's listener, whose handlers each find the key in their own way. */
  readonly orderBy?: OrderBy;
}

export interface Selector {
  readonly method: string;
  readonly keys: readonly string[];
  readonly typeIds: readonly string[];
  readonly isDefault: boolean;
}

/** Calling a generator runs none of it. */
export function checkRunnable(handler: unknown, place: OptionPath): void {
  if (types.isGeneratorFunction(handler))
    place.report('the handler is a generator, whose body would never run. Make it a plain or an async function.');
}

/** Beside the handler, the compiler checks `batch` against a `type`. Set elsewhere, it changes what the handler gets, unseen. */
export function checkInheritedBatch(handlers: readonly Handler[], place: OptionPath): void {
  // A handler that is known to take one payload has a report of its own.
  if (handlers.some(({ takes }) => takes !== 'list' && takes !== 'one'))
    place.report(
      'a file or a default sets this, so the handler would receive arrays, but nothing shows that it accepts them. If it does, ' +
        'set batch where the handler is defined too. If not, set batch only for the listeners that accept arrays.',
    );
}

export function batchWarnings(handlers: readonly Handler[]): string[] {
  return handlers.some(({ takes, type }) => takes === 'other' && type === Object)
    ? ['with batch its handler receives arrays, but its parameter is not declared as an array. Declare it as one.']
    : [];
}

/** For the start-up log. */
export function describeHandlers(handlers: readonly Handler[]): string {
  return handlers
    .map(({ type, selector }) => describePayloadType(type) + (selector ? `, for ${selector.method}` : ''))
    .join('; ');
}

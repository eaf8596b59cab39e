import type { PayloadType } from '../conversion/payload-type';
import type { Delivery } from '../message/delivery';
import type { Place } from '../support/place';
import type { ListenerOverrides, ListenerTuning } from './listener-options';
import { mergeRetry, RetryPolicy } from './retry-policy';

/** The user's code for a message. */
export interface Handler {
  readonly type: PayloadType | undefined;
  readonly invoke: (payload: unknown, delivery: Delivery) => unknown;
}

/** A listener with every layer of options merged and every default filled in. */
export interface ListenerSettings extends Omit<ListenerTuning, 'retry'> {
  readonly id: string;
  /** Where it was defined. */
  readonly owner: string;
  /** Read `name` at each use: an anonymous queue gets a new one on each connection. */
  readonly queues: readonly { readonly name: string }[];
  readonly handler: Handler;
  readonly acknowledgeMode: 'auto' | 'manual' | 'none';
  readonly concurrency: number;
  readonly prefetch: number;
  readonly retry: RetryPolicy;
}

/** Later layers win. */
export function mergeTuning<T extends ListenerOverrides>(...layers: (T | undefined)[]): T {
  return layers.reduce<T>(
    (lower, higher) => ({ ...lower, ...higher, retry: mergeRetry(lower.retry, higher?.retry) }),
    {} as T,
  );
}

export function toSettings(
  identity: Pick<ListenerSettings, 'id' | 'queues' | 'handler'>,
  tuning: ListenerTuning,
  place: Place,
): ListenerSettings {
  const { acknowledgeMode = 'auto', concurrency = 1 } = tuning;
  const { prefetch = Math.min(65535, Math.max(32, 2 * concurrency)) } = tuning;
  if (prefetch < concurrency && acknowledgeMode !== 'none') {
    place
      .at('prefetch')
      .report(
        `${prefetch} is too small to keep a concurrency of ${concurrency} busy. Raise it to ${concurrency} or more, or leave it out.`,
      );
  }
  if (acknowledgeMode === 'none' && tuning.recoverer === 'reject') {
    place
      .at('recoverer')
      .report('under the acknowledgeMode "none" the broker has no message left to reject. Change one of the two.');
  }
  return {
    ...tuning,
    ...identity,
    owner: place.toString(),
    acknowledgeMode,
    concurrency,
    prefetch,
    retry: new RetryPolicy(tuning.retry),
  };
}

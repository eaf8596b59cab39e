import { classWithErasedFields } from '../../conversion/declared-properties';
import { className } from '../../conversion/payload-type';
import { cannotTell } from '../../conversion/unknown-properties';
import type { Propagation } from '../../message/context';
import { SECOND } from '../../support/duration';
import type { OptionPath } from '../../support/option-path';
import { type CircuitBreakerSettings, circuitBreakerSettings, mergeCircuitBreaker } from './circuit-breaker-options';
import type { Handler } from './handlers';
import type { ListenerOverrides, ListenerTuning } from './listener-options';
import { checkAttempts, mergeRetry, RetryPolicy } from './retry-policy';
import type { StreamOptions } from './stream-options';

export const DEFAULT_BATCH_TIMEOUT = SECOND;

/** A listener with every layer of options merged and every default filled in. */
export interface ListenerSettings extends Omit<ListenerTuning, 'retry' | 'circuitBreaker'> {
  readonly id: string;
  /** Where it was defined. */
  readonly owner: string;
  /** The container can add and remove them. Read `name` at each use: an anonymous queue gets a new one on each connection. */
  readonly queues: { readonly name: string }[];
  readonly handlers: readonly Handler[];
  readonly acknowledgeMode: 'auto' | 'manual' | 'none';
  /** The container can change it. */
  concurrency: number;
  readonly prefetch: number;
  readonly retry: RetryPolicy;
  readonly circuitBreaker: CircuitBreakerSettings | undefined;
  readonly stream?: StreamOptions;
  readonly propagation?: Propagation;
  /** What may well be a mistake. */
  readonly warnings?: readonly string[];
}

/** Later layers win. */
export function mergeTuning<T extends ListenerOverrides>(...layers: (T | undefined)[]): T {
  return layers.reduce<T>(
    (lower, higher) => ({
      ...lower,
      ...higher,
      retry: mergeRetry(lower.retry, higher?.retry),
      circuitBreaker: mergeCircuitBreaker(lower.circuitBreaker, higher?.circuitBreaker),
      batch: higher?.batch ? { ...lower.batch, ...higher.batch } : lower.batch,
      rateLimit: higher?.rateLimit ? { ...lower.rateLimit, ...higher.rateLimit } : lower.rateLimit,
      stream: higher?.stream ? { ...lower.stream, ...higher.stream } : lower.stream,
    }),
    {} as T,
  );
}

export function toSettings(
  identity: Pick<ListenerSettings, 'id' | 'queues' | 'handlers'>,
  tuning: ListenerTuning,
  place: OptionPath,
): ListenerSettings {
  const { acknowledgeMode = 'auto', concurrency = 1, batch } = tuning;
  const atOnce = concurrency * (batch?.size ?? 1);
  // One process may hold this many for every partition, and must get through them all within the consumer timeout.
  const usual = Math.min(32, Math.ceil(256 / (tuning.partitions ?? 1)));
  const { prefetch = Math.min(65535, Math.max(usual, 2 * atOnce)) } = tuning;
  if (prefetch < atOnce && acknowledgeMode !== 'none') {
    const work = `a concurrency of ${concurrency}${batch ? ` with batches of ${batch.size}` : ''}`;
    place
      .at('prefetch')
      .report(`${prefetch} is too small to keep ${work} busy. Raise it to ${atOnce} or more, or leave it out.`);
  }
  if (!tuning.unknownProperties) checkFields(identity.handlers, place.at('unknownProperties'));
  if (tuning.retry) checkAttempts(tuning.retry, place.at('retry'));
  if (batch) checkBatch(identity.handlers, tuning, place.at('batch'));
  if (acknowledgeMode === 'none' && tuning.recoverer === 'reject') {
    place
      .at('recoverer')
      .report('under the acknowledgeMode "none" the broker has no message left to reject. Change one of the two.');
  }
  const circuitBreaker = circuitBreakerSettings(tuning.circuitBreaker);
  if (circuitBreaker) checkCircuitBreaker(circuitBreaker, tuning, place.at('circuitBreaker'));
  return {
    ...tuning,
    ...identity,
    owner: place.toString(),
    acknowledgeMode,
    concurrency,
    prefetch,
    retry: new RetryPolicy(tuning.retry),
    circuitBreaker,
  };
}

function checkFields(handlers: readonly Handler[], place: OptionPath): void {
  for (const { type } of handlers) {
    const erased = type && className(type) !== undefined && classWithErasedFields(type as Function);
    if (erased)
      place.report(
        `${cannotTell(erased)}. Or set this option: "drop" or "reject" if every field has a decorator, and otherwise "keep".`,
      );
  }
}

function checkCircuitBreaker(breaker: CircuitBreakerSettings, tuning: ListenerTuning, place: OptionPath): void {
  if (tuning.acknowledgeMode === 'none') {
    place.report(
      'under the acknowledgeMode "none" the broker keeps sending messages and stores none, so an outage would fill the memory of ' +
        'this process. Change one of the two.',
    );
  }
  const { minimumCalls, window } = breaker;
  if (minimumCalls > window)
    place.at('minimumCalls').report(`a window of ${window} never holds ${minimumCalls} calls. Raise window.`);
}

function checkBatch(handlers: readonly Handler[], { orderBy }: ListenerTuning, place: OptionPath): void {
  if (orderBy)
    place.report('a batch mixes keys, so it cannot have orderBy. For order, use a concurrency of 1 and local retries.');
  if (handlers.some(({ selector }) => selector))
    place.report('a batch cannot be split among @RabbitHandler methods. Use one method.');
  else if (handlers.some(({ takes }) => takes === 'one'))
    place.report(
      'the handler takes one payload, but would receive an array. Declare its parameter as an array, and add "type".',
    );
  if (handlers.some(({ sendTo }) => sendTo))
    place.report('a batch has no reply. Remove @SendTo, and send with the template.');
}

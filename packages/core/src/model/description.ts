import { DEFAULT_BATCH_TIMEOUT } from '../listener/options/listener-settings';
import type { RetryOptions } from '../listener/options/retry-policy';
import { copyData } from '../support/copy-data';
import { toMillis } from '../support/duration';
import type { BindingDeclaration } from '../topology/declarations';
import type { BindingDefinition, ExchangeDefinition, QueueDefinition } from '../topology/definitions';
import type { Registry } from '../topology/registry';
import type { ListenerModel } from './listener-model';

/**
 * An application's exchanges, queues and listeners, as plain data. Leveret's own helper queues and exchanges are left
 * out.
 */
export interface ApplicationDescription {
  /** The exchanges as they were defined, with placeholders resolved. */
  readonly exchanges: readonly ExchangeDefinition[];
  /**
   * The queues as they were defined, with placeholders resolved. An unnamed queue has its current generated name, and
   * is `exclusive`.
   */
  readonly queues: readonly (QueueDefinition & { readonly name: string })[];
  /** The listeners, in the order in which they were added. */
  readonly listeners: readonly ListenerDescription[];
}

/** A listener with the settings that are in effect. Durations are in milliseconds. */
export interface ListenerDescription {
  /** The id that identifies it in `listener()` and in the `listeners` option. */
  readonly id: string;
  /** The names of its queues. */
  readonly queues: readonly string[];
  /** How its messages are acknowledged. */
  readonly acknowledgeMode: 'auto' | 'manual' | 'none';
  /** How many handlers run concurrently. */
  readonly concurrency: number;
  /** The maximum number of unacknowledged messages that the broker delivers, per queue. */
  readonly prefetch: number;
  /**
   * The retry settings. `retry: false` appears as one attempt. `mode` is left out if it differs between the listener's
   * queues.
   */
  readonly retry: RetryOptions & { readonly attempts: number };
  /**
   * What happens to a message after its last attempt. Left out if it differs between the listener's queues. On a
   * temporary queue, `park` drops the message.
   */
  readonly recoverer?: 'park' | 'dead-letter' | 'reject' | 'function';
  /** Whether it has `orderBy`. */
  readonly ordered: boolean;
  /** Where its order holds. Present if it has `orderBy`. */
  readonly orderScope?: 'queue' | 'process';
  /** The number of partitions of each of its queues, if it has any. */
  readonly partitions?: number;
  /** Whether `start()` starts it. */
  readonly autoStartup: boolean;
  /** Whether it is an exclusive consumer. */
  readonly exclusive: boolean;
  /** Its priority among the consumers of a queue. */
  readonly priority: number;
  /** How long a handler may take, if there is a limit. */
  readonly timeout?: number;
  /** Present if its handler receives batches. */
  readonly batch?: { readonly size: number; readonly timeout: number };
  /** Present if it has a rate limit. */
  readonly rateLimit?: { readonly max: number; readonly per: number; readonly shared?: string };
  /** Present if it has a circuit breaker. */
  readonly circuitBreaker?: {
    readonly window: number;
    readonly minimumCalls: number;
    readonly failureRatio: number;
    readonly delay: number;
    readonly maxDelay: number;
  };
  /** Present if a consumer tag was set. */
  readonly consumerTag?: string;
  /** Present if it reads a stream. Without `reader`, `park` skips the message. */
  readonly stream?: {
    readonly reader?: string;
    readonly from: 'first' | 'next' | number | Date;
    /** Whether it has `lastOffset`. */
    readonly lastOffset: boolean;
  };
}

/** A copy, which the caller may keep and change. */
export function describeApplication(registry: Registry, listeners: readonly ListenerModel[]): ApplicationDescription {
  const { exchanges, queues } = registry.all();
  const bindings = [...registry.bindings, ...registry.retired];
  const bindingsTo = (target: BindingDeclaration['target'], name: string) => {
    const own = toDefinitions(bindings.filter((each) => each.target === target && each.destination === name));
    return own.length > 0 && { bindings: own };
  };
  return copyData({
    exchanges: exchanges.flatMap(({ name, definition }) =>
      definition ? [{ ...definition, ...bindingsTo('exchange', name) }] : [],
    ),
    queues: queues.flatMap(({ name, exclusive, definition }) =>
      definition ? [{ ...definition, name, ...(exclusive && { exclusive }), ...bindingsTo('queue', name) }] : [],
    ),
    listeners: listeners.map(describeListener),
  });
}

/** Several places may bind one queue, so its bindings are gathered from the registry, and not from its definition. */
function toDefinitions(bindings: readonly BindingDeclaration[]): BindingDefinition[] {
  const definitions = new Set(bindings.flatMap(({ definition }) => definition ?? []));
  return [...definitions].map((definition) => {
    const { exchange, key, headers, match, retired } = definition;
    const keys = bindings.filter((each) => each.definition === definition).map((each) => each.key);
    return withoutUndefined({ exchange, key: Array.isArray(key) ? keys : key, headers, match, retired });
  });
}

function describeListener(listener: ListenerModel): ListenerDescription {
  const { id, queues, acknowledgeMode, concurrency, prefetch, retry, batch, rateLimit, timeout } = listener.settings;
  const {
    autoStartup = true,
    exclusive = false,
    priority = 0,
    consumerTag,
    orderBy,
    orderScope = 'queue',
    circuitBreaker,
  } = listener.settings;
  const plans = listener.plans();
  const stream = plans.find((plan) => plan.stream)?.stream;
  const mode = shared(plans.map(({ retriesLocally }) => (retriesLocally ? ('local' as const) : ('broker' as const))));
  return withoutUndefined({
    id,
    queues: queues.map(({ name }) => name),
    acknowledgeMode,
    concurrency,
    prefetch,
    retry: withoutUndefined({ ...retry.options, mode }),
    recoverer: shared(plans.map(({ recoverer }) => (typeof recoverer === 'function' ? 'function' : recoverer))),
    ordered: orderBy !== undefined,
    orderScope: orderBy && orderScope,
    partitions: listener.settings.partitions,
    autoStartup,
    exclusive,
    priority,
    timeout: timeout === undefined ? undefined : toMillis(timeout),
    batch: batch && { size: batch.size, timeout: toMillis(batch.timeout ?? DEFAULT_BATCH_TIMEOUT) },
    rateLimit:
      rateLimit &&
      withoutUndefined({ max: rateLimit.max, per: toMillis(rateLimit.per), shared: rateLimit.shared || undefined }),
    circuitBreaker: circuitBreaker && withoutUndefined({ ...circuitBreaker, when: undefined, check: undefined }),
    consumerTag,
    stream:
      stream &&
      withoutUndefined({ reader: stream.reader, from: stream.from ?? 'next', lastOffset: !!stream.lastOffset }),
  });
}

function shared<const T>(values: readonly T[]): T | undefined {
  return new Set(values).size === 1 ? values[0] : undefined;
}

function withoutUndefined<T extends object>(object: T): T {
  return Object.fromEntries(Object.entries(object).filter(([, value]) => value !== undefined)) as T;
}

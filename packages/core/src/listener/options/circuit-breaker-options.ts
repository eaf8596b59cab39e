import { type Duration, SECOND, toMillis } from '../../support/duration';
import { is } from '../../support/schema';

/** When a listener pauses automatically, and how often it probes whether the outage is over. */
export interface CircuitBreakerOptions {
  /** The number of recent handler calls that the breaker considers. Default: 20. */
  readonly window?: number;
  /** The breaker stays closed until the window has this many calls. Default: 5, or `window` if that is less. */
  readonly minimumCalls?: number;
  /** The fraction of failed calls, from 0 to 1, at which the breaker opens. Default: 0.5. */
  readonly failureRatio?: number;
  /** The delay before the first probe. It doubles after each failed probe. Default: `1s`. */
  readonly delay?: Duration;
  /** The maximum delay between two probes. Default: `30s`, or `delay` if that is longer. */
  readonly maxDelay?: Duration;
  /** Returns true for an error that indicates an outage. Default: every error does. */
  readonly when?: (error: unknown) => boolean;
  /**
   * Asks the dependency directly, and throws if it is down. It is called after a failure, and in place of a probe.
   * Default: none, so only the other messages show whether there is an outage.
   */
  readonly check?: () => unknown;
}

/** The options with their defaults filled in. Durations are in milliseconds. */
export interface CircuitBreakerSettings extends Pick<CircuitBreakerOptions, 'when' | 'check'> {
  readonly window: number;
  readonly minimumCalls: number;
  readonly failureRatio: number;
  readonly delay: number;
  readonly maxDelay: number;
}

export const circuitBreakerSchema = is.either(
  is.object<CircuitBreakerOptions>({
    window: is.integer(1, 100_000),
    minimumCalls: is.integer(1, 100_000),
    failureRatio: is.number(0, 1),
    delay: is.duration(1),
    maxDelay: is.duration(1),
    when: is.function,
    check: is.function,
  }),
  is.boolean,
);

type Given = CircuitBreakerOptions | boolean | undefined;

/** Key by key, so that a file can tune a breaker whose `when` is in the code. */
export function mergeCircuitBreaker(lower: Given, higher: Given): Given {
  if (!lower || !higher) return higher ?? lower;
  return { ...(lower !== true && lower), ...(higher !== true && higher) };
}

export function circuitBreakerSettings(given: Given): CircuitBreakerSettings | undefined {
  if (!given) return undefined;
  const options = given === true ? {} : given;
  const { window = 20, minimumCalls = Math.min(5, window), failureRatio = 0.5, when, check } = options;
  const delay = toMillis(options.delay ?? SECOND);
  const maxDelay = toMillis(options.maxDelay ?? Math.max(30 * SECOND, delay));
  return { window, minimumCalls, failureRatio, delay: Math.min(delay, maxDelay), maxDelay, when, check };
}

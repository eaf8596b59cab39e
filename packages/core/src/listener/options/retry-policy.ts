import { DAY, type Duration, SECOND, toMillis, YEAR } from '../../support/duration';
import type { OptionPath } from '../../support/option-path';
import { is } from '../../support/schema';

/** How many times a failed message is retried, and after which delays. */
export interface RetryOptions {
  /**
   * The number of attempts, including the first. It must be enough to use all of `delays`.
   * Default: 3, or the length of `delays` plus one.
   */
  readonly attempts?: number;
  /** The delay before the first retry. Default: `1s`. */
  readonly delay?: Duration;
  /** Each delay is the previous delay multiplied by this number. Default: 5. */
  readonly multiplier?: number;
  /** The maximum delay. Default: `1d`, or `delay` if that is longer. With `delays`, the default is a year. */
  readonly maxDelay?: Duration;
  /**
   * Lengthens each planned delay by a random fraction of up to this value, from 0 to 1. The result can exceed
   * `maxDelay`.
   * Default: 0.
   */
  readonly jitter?: number;
  /**
   * An explicit array of delays, instead of `delay` and `multiplier`. If there are more retries than delays, the last
   * delay repeats.
   * Default: none.
   */
  readonly delays?: readonly Duration[];
  /**
   * Where a message waits for its retry. With `broker`, other messages are handled in the meantime. With `local`, the
   * message waits in the process, which keeps the order.
   * Default: `local` with `orderBy`, on streams, and on single-active-consumer and temporary queues; otherwise
   * `broker`.
   */
  readonly mode?: 'broker' | 'local';
}

/** How many steps of a schedule are checked. */
const MAX_STEPS = 10_000;
const wait = is.duration(0, YEAR);

const retrySchema = is.object<RetryOptions>(
  {
    attempts: is.integer(1),
    delay: wait,
    multiplier: is.number(1),
    maxDelay: wait,
    jitter: is.number(0, 1),
    delays: is.list(wait, 1),
    mode: is.choice('broker', 'local'),
  },
  {
    rule(options, place) {
      const { delays, delay, multiplier } = options;
      checkAttempts(options, place);
      if (delays && (delay !== undefined || multiplier !== undefined)) {
        place.at('delays').report('delay or multiplier is set too. Use either delays, or delay and multiplier.');
      }
    },
  },
);

/** Also run on merged options, where `attempts` may come from a default and `delays` from the listener. */
export function checkAttempts({ attempts = Infinity, delays = [] }: RetryOptions, place: OptionPath): void {
  if (attempts > delays.length) return;
  place
    .at('attempts')
    .report(
      `with ${attempts}, only ${attempts - 1} of the ${delays.length} delays would be used. Set attempts to ` +
        `${delays.length + 1} or more, or shorten delays.`,
    );
}

/** Key by key, except that a schedule given in one way displaces one given in the other. */
export function mergeRetry(lower: RetryOptions | false | undefined, higher: RetryOptions | false | undefined) {
  if (!lower || !higher) return higher ?? lower;
  if (higher.delays) return { ...lower, delay: undefined, multiplier: undefined, ...higher };
  const isFormula = higher.delay !== undefined || higher.multiplier !== undefined;
  return { ...lower, ...(isFormula && { delays: undefined }), ...higher };
}

/** When a failed message is tried again. */
export class RetryPolicy {
  static readonly schema = retrySchema;
  readonly attempts: number;
  readonly mode: RetryOptions['mode'];
  readonly #delays: readonly number[] | undefined;
  readonly #delay: number;
  readonly #multiplier: number;
  readonly #maxDelay: number;
  readonly #jitter: number;

  constructor(given?: RetryOptions | false, defaults: RetryOptions = {}) {
    const options = mergeRetry(defaults, given) || { attempts: 1 };
    this.mode = options.mode;
    this.#delays = options.delays?.map(toMillis);
    this.attempts = options.attempts ?? (this.#delays ? this.#delays.length + 1 : 3);
    this.#delay = toMillis(options.delay ?? SECOND);
    this.#jitter = options.jitter ?? 0;
    this.#multiplier = options.multiplier ?? 5;
    this.#maxDelay = toMillis(options.maxDelay ?? (this.#delays ? YEAR : Math.max(DAY, this.#delay)));
  }

  /** The options that give this very policy, with durations in milliseconds. */
  get options(): RetryOptions & { readonly attempts: number } {
    const schedule = this.#delays
      ? { delays: [...this.#delays] }
      : { delay: this.#delay, multiplier: this.#multiplier };
    return {
      attempts: this.attempts,
      ...schedule,
      maxDelay: this.#maxDelay,
      ...(this.#jitter > 0 && { jitter: this.#jitter }),
    };
  }

  /** The same waits, in the process. */
  get local(): RetryPolicy {
    return new RetryPolicy({ ...this.options, mode: 'local' });
  }

  /** The wait after this attempt has failed, or `undefined` if it was the last. `draw`, from 0 to 1, picks its jitter. */
  waitAfter(attempt: number, draw = 0): number | undefined {
    if (attempt >= this.attempts) return undefined;
    const wait = this.#delays
      ? this.#delays[Math.min(attempt, this.#delays.length) - 1]!
      : this.#delay && this.#delay * this.#multiplier ** (attempt - 1);
    return Math.round(Math.min(Math.min(wait, this.#maxDelay) * (1 + draw * this.#jitter), YEAR));
  }

  /** Whether all the waits of one message add up to more. */
  waitsLongerThan(limit: number): boolean {
    let sum = 0;
    for (let attempt = 1; attempt < Math.min(this.attempts, MAX_STEPS) && sum <= limit; attempt++)
      sum += this.waitAfter(attempt, 1)!;
    return sum > limit;
  }

  /** Every planned wait, once each and with no jitter. */
  get waits(): number[] {
    const isConstant = this.#multiplier === 1 || this.#delay === 0;
    const last = Math.min(this.attempts - 1, this.#delays?.length ?? (isConstant ? 1 : MAX_STEPS));
    return [...new Set(Array.from({ length: last }, (_, index) => this.waitAfter(index + 1)!))];
  }
}

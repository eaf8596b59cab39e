import { is, RetryPolicy, type Schema } from '#internal';
import type { Duration, Logger, RetryOptions } from 'leveret';

/** The options of a relay. */
export interface RelayOptions {
  /** For a message that is refused or returned. Default: 10 attempts, with waits that double from `1s`. */
  readonly retry?: Omit<RetryOptions, 'mode'> | false;
  /** How many rows are claimed at once. Default: 500. */
  readonly batchSize?: number;
  /** After this, other relays take the rows of one that died. A send may take half of it. Default: `30s`. */
  readonly lease?: Duration;
  /**
   * How often an idle relay looks, unless it is woken. Default: `1s`, or `40ms` where it cannot be woken, and `500ms`
   * for new schedules.
   */
  readonly pollInterval?: Duration;
  /** How long a sent row stays in the table. Default: `1d`. */
  readonly keepSent?: Duration;
  /** Default: the console, or for `relayPlugin()` the application's log. */
  readonly logger?: Logger;
}

const { mode: _mode, ...retryFields } = RetryPolicy.schema.fields;

/** @internal */
export const relaySchema: Schema = is.object<RelayOptions>({
  retry: is.either(is.choice(false), { ...RetryPolicy.schema, fields: retryFields }),
  batchSize: is.integer(1, 10_000),
  lease: is.duration(1000, '1d'),
  pollInterval: is.duration(1, '1d'),
  keepSent: is.duration(0, '366d'),
  logger: is.logger,
});

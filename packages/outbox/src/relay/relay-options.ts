import { is, RetryPolicy, type Schema } from '#internal';
import type { Duration, Logger, RetryOptions } from 'leveret';

/** The options of a relay. */
export interface RelayOptions {
  /**
   * The retries for a message that the broker refuses or returns. Default: 10 attempts, with a delay that starts at
   * `1s` and doubles.
   */
  readonly retry?: Omit<RetryOptions, 'mode'> | false;
  /** The maximum number of rows in one batch. Default: 1,000. */
  readonly batchSize?: number;
  /**
   * How long a relay holds the rows that it has claimed. If the relay dies, other relays take the rows after this time.
   * A send times out after half of it. Default: `30s`.
   */
  readonly lease?: Duration;
  /**
   * How often an idle relay polls the database.
   * Default: `1s` for messages, or `40ms` if the relay cannot be notified of commits, and `500ms` for new schedules.
   */
  readonly pollInterval?: Duration;
  /** How long a sent row stays in the table. Default: `1d`. */
  readonly keepSent?: Duration;
  /** Where the relay logs. Default: the application's log for `relayPlugin()`, and the console for `startRelay()`. */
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

import type { Duration, Message } from 'leveret';

/** When a schedule fires: once `after` a duration, once `at` a date, or repeatedly by `cron`. */
export type ScheduleTime =
  | {
      /** The time until the schedule fires. It counts from the call, by the database's clock. */
      readonly after: Duration;
      readonly at?: never;
      readonly cron?: never;
    }
  | {
      /** The date at which the schedule fires. A date in the past fires immediately. */
      readonly at: Date;
      readonly after?: never;
      readonly cron?: never;
    }
  | {
      /** A cron expression with five fields: minute, hour, day of the month, month and day of the week. */
      readonly cron: string;
      /** The time zone of `cron`, as an IANA name such as `Europe/Berlin`. Default: `UTC`. */
      readonly timeZone?: string;
      readonly after?: never;
      readonly at?: never;
    };

/** A schedule that is waiting to fire. */
export interface ScheduledMessage {
  /** The name that you use to cancel or replace the schedule. */
  readonly name: string;
  /** When the schedule next fires. If it has an `error`, this is the time of the next attempt. */
  readonly dueAt: Date;
  /** The cron expression, or `null` if the schedule fires once. */
  readonly cron: string | null;
  /** The time zone of `cron`, or `null` if the schedule fires once. */
  readonly timeZone: string | null;
  /** The destination exchange. */
  readonly exchange: string;
  /** The routing key. */
  readonly routingKey: string;
  /** The message's `orderingKey`, or `null` if it has none. */
  readonly orderingKey: string | null;
  /** The stored message, or `null` if it cannot be read. */
  readonly message: Message | null;
  /** Why the schedule cannot be read or could not be fired. Otherwise `null`. */
  readonly error: string | null;
}

/** Which schedules to list. */
export interface SchedulePage {
  /** The maximum number of schedules to return. Default: 100. */
  readonly limit?: number;
  /** The last schedule of the previous page. Default: none, which returns the first page. */
  readonly after?: Pick<ScheduledMessage, 'name' | 'dueAt'>;
}

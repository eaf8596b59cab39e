import type { Duration, Message } from 'leveret';

/** When a schedule fires: once `after` a time, once `at` a date, or again and again by `cron`. */
export type ScheduleTime =
  | {
      /** Counts from the call, by the database's clock. */
      readonly after: Duration;
      readonly at?: never;
      readonly cron?: never;
    }
  | {
      /** One in the past fires at once. */
      readonly at: Date;
      readonly after?: never;
      readonly cron?: never;
    }
  | {
      /** Five fields: minute, hour, day of the month, month and day of the week. */
      readonly cron: string;
      /** An IANA name, such as `Europe/Berlin`. Default: `UTC`. */
      readonly timeZone?: string;
      readonly after?: never;
      readonly at?: never;
    };

/** A schedule that is waiting. */
export interface ScheduledMessage {
  /** What it is cancelled or replaced by. */
  readonly name: string;
  /** When it next fires. If it has an `error`, when it is next tried. */
  readonly dueAt: Date;
  /** `null` if it fires once. */
  readonly cron: string | null;
  /** `null` if it fires once. */
  readonly timeZone: string | null;
  /** The exchange that it is for. */
  readonly exchange: string;
  /** The key that it is sent with. */
  readonly routingKey: string;
  /** Its `orderingKey`, if it has one. */
  readonly orderingKey: string | null;
  /** The message, as it is stored, or `null` if it cannot be read. */
  readonly message: Message | null;
  /** Why it cannot be read or could not be fired, or `null`. */
  readonly error: string | null;
}

/** Which schedules to list. */
export interface SchedulePage {
  /** Default: 100. */
  readonly limit?: number;
  /** The last schedule of the page before. Default: none. */
  readonly after?: Pick<ScheduledMessage, 'name' | 'dueAt'>;
}

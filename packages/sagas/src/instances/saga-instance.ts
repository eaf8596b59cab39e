import type { Duration } from 'leveret';

/** An instance is `waiting` while it has held messages and has not started. */
export type SagaStatus = 'waiting' | 'running' | 'ended';

/** One thing that has happened to an instance. It has no payload. */
export interface SagaHistoryEntry {
  /** When it happened. */
  readonly at: Date;
  /** The name of the message's contract, or `timer` and the timer's name. */
  readonly message: string;
  /** The id of the message, or `null` if it had none. */
  readonly messageId: string | null;
  /** What became of the message. It is `parked` if it was held for too long. */
  readonly action: 'started' | 'handled' | 'ignored' | 'held' | 'parked';
  /** The names of the first 20 messages that the step sent. */
  readonly sent: readonly string[];
  /** The outcome, if this step ended the instance. Otherwise `null`. */
  readonly outcome: string | null;
}

/** A message that an instance cannot handle yet. */
export interface HeldSagaMessage {
  /** The name of the message's contract. */
  readonly message: string;
  /** The id of the message. One that came without an id has been given one. */
  readonly messageId: string;
  /** When it arrived. */
  readonly since: Date;
  /** When it will be parked. */
  readonly until: Date;
}

/** One run of a saga, such as one order. */
export interface SagaInstance<State = unknown> {
  /** The key, as text. */
  readonly key: string;
  /** How far it has come. */
  readonly status: SagaStatus;
  /** Its state, or `null` while it is `waiting`. A state that this process cannot read is given as it is stored. */
  readonly state: State | null;
  /** What was passed to `end()`, or `null` if it has not ended. */
  readonly outcome: string | null;
  /** The timers that are set, starting with the next to fire. */
  readonly timers: readonly { readonly name: string; readonly dueAt: Date }[];
  /** The messages that it holds, oldest first. */
  readonly held: readonly HeldSagaMessage[];
  /** The latest 100 things that have happened to it, oldest first. */
  readonly history: readonly SagaHistoryEntry[];
  /** When a handler last ran. For an instance that is `waiting`, when its first message arrived. */
  readonly updatedAt: Date;
}

/** Which instances to list. */
export interface SagaFilter {
  /** Only those with this status. Default: all. */
  readonly status?: SagaStatus;
  /** Only those for which no handler has run for this long. Default: 0. */
  readonly idleFor?: Duration;
  /** The maximum number of instances to return, up to 1,000. Default: 100. */
  readonly limit?: number;
  /** The last instance of the previous page. Default: none, which returns the first page. */
  readonly after?: Pick<SagaInstance, 'key' | 'updatedAt'>;
}

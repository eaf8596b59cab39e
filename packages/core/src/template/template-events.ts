import type { Message } from '../message/message';

/** Says which send an event is about. */
export interface SendEvent {
  /** The exchange that it was sent to. */
  readonly exchange: string;
  /** The key that it was sent with. */
  readonly routingKey: string;
  /** The message, as it was sent. */
  readonly message: Message;
}

/** What an outbox has not sent. */
export interface OutboxStats {
  /** The messages that are still to be sent, including those behind a failed one with their ordering key. */
  readonly pending: number;
  /** The messages that are set aside. */
  readonly failed: number;
  /** Milliseconds since the oldest pending message was added, or `null` if there is none. */
  readonly oldestAge: number | null;
}

/** Lets a monitor follow a relay. */
export interface RelayEvent {
  /** The name of the outbox's table. */
  readonly table: string;
  /** Aborts when the relay is stopped. */
  readonly stopped: AbortSignal;
  /** Asks the database. */
  stats(): Promise<OutboxStats>;
  /** Asks the database how many schedules are due and have not fired. */
  overdueSchedules(): Promise<number>;
}

/** The events of sends. */
export interface TemplateEvents {
  /** A send has succeeded. */
  confirm: SendEvent;
  /** A send reached no queue. */
  return: SendEvent;
  /** An outbox has prepared a message. A subscriber runs in the caller's async context, and may add headers. */
  prepared: SendEvent;
  /** An outbox's relay has started, and sends through this application. */
  relay: RelayEvent;
}

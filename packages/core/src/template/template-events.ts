import type { Message } from '../message/message';

/** Identifies the send that an event is about. */
export interface SendEvent {
  /** The exchange that the message was sent to. */
  readonly exchange: string;
  /** The routing key that the message was sent with. */
  readonly routingKey: string;
  /** The message, as it was sent. */
  readonly message: Message;
}

/** Statistics about the messages that an outbox has not sent. */
export interface OutboxStats {
  /**
   * The number of messages still to be sent. It includes those that wait behind a failed message with the same ordering
   * key.
   */
  readonly pending: number;
  /** The number of messages that are marked as failed. */
  readonly failed: number;
  /** Milliseconds since the oldest pending message was added, or `null` if there is none. */
  readonly oldestAge: number | null;
}

/** Lets monitoring code observe an outbox relay. */
export interface RelayEvent {
  /** The name of the outbox's table. */
  readonly table: string;
  /** Aborts when the relay is stopped. */
  readonly stopped: AbortSignal;
  /** Queries the database for the outbox's statistics. */
  stats(): Promise<OutboxStats>;
  /** Queries the database for the number of schedules that are due and have not fired. */
  overdueSchedules(): Promise<number>;
}

/** The events for sent messages. */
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

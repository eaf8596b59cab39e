import type { Message, MessageProperties } from '../message/message';
import type { PayloadType } from './payload-type';

/** Converts payloads to messages, and messages to payloads. */
export interface MessageConverter {
  /** Converts a payload to a message. The converter may keep or change `properties`. */
  toMessage(payload: unknown, properties: MessageProperties): Message;
  /**
   * Converts a message to a payload. It may return plain data or an instance of `type`. Leveret validates either one.
   */
  fromMessage(message: Message, type?: PayloadType): unknown;
}

export function isMessageConverter(value: unknown): value is MessageConverter {
  const converter = value as Partial<MessageConverter> | null | undefined;
  return typeof converter?.toMessage === 'function' && typeof converter.fromMessage === 'function';
}

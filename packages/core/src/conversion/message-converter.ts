import type { Message, MessageProperties } from '../message/message';
import type { PayloadType } from './payload-type';

/** Turns payloads into messages and back. */
export interface MessageConverter {
  /** `properties` is the converter's to keep or change. */
  toMessage(payload: unknown, properties: MessageProperties): Message;
  /** May return plain data or an instance of `type`: validation follows either way. */
  fromMessage(message: Message, type?: PayloadType): unknown;
}

export function isMessageConverter(value: unknown): value is MessageConverter {
  const converter = value as Partial<MessageConverter> | null | undefined;
  return typeof converter?.toMessage === 'function' && typeof converter.fromMessage === 'function';
}

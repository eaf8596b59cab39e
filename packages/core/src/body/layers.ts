// A message's content encoding lists what was done to its body, the last step first: "leveret-stored, gzip, UTF-8". A
// consumer that does not know a name cannot take it for a charset, and fails.
import { Message } from '../message/message';

export const STORED = 'leveret-stored';
export const ENCRYPTED = 'leveret-aes-256-gcm';

interface Encoded {
  readonly contentEncoding?: string | undefined;
}

/** Whether its body is encrypted or stored, and so has to be opened first. */
export function isSealed({ contentEncoding }: Encoded): boolean {
  return (
    contentEncoding !== undefined &&
    contentEncoding !== 'UTF-8' &&
    /^leveret-(stored|aes-256-gcm)(,|$)/.test(contentEncoding)
  );
}

export function isStored({ contentEncoding = '' }: Encoded): boolean {
  return /^leveret-stored(,|$)/.test(contentEncoding);
}

export function isEncrypted({ contentEncoding = '' }: Encoded): boolean {
  return /^(leveret-stored, ?)?leveret-aes-256-gcm(,|$)/.test(contentEncoding);
}

export function withLayer(layer: string, body: Buffer, { properties }: Message): Message {
  const message = new Message(body, properties);
  message.properties.contentEncoding = properties.contentEncoding ? `${layer}, ${properties.contentEncoding}` : layer;
  return message;
}

export function withoutLayer(body: Buffer, { properties }: Message): Message {
  const message = new Message(body, properties);
  const inner = innerEncodingOf(properties);
  if (inner) message.properties.contentEncoding = inner;
  else delete message.properties.contentEncoding;
  return message;
}

export function innerEncodingOf({ contentEncoding = '' }: Encoded): string {
  const comma = contentEncoding.indexOf(',');
  return comma < 0 ? '' : contentEncoding.slice(comma + 1).trimStart();
}

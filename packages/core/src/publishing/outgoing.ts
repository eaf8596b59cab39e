import type { WireMessage, WireProperties } from '../message/wire';

/** A message ready for the wire, with its address. */
export interface Outgoing {
  readonly exchange: string;
  readonly routingKey: string;
  readonly body: Buffer;
  readonly properties: WireProperties & { mandatory?: boolean };
}

/** Whether `returned` could be this message. Two that both fit were routed alike, so either answer is right. */
export function isReturnOf(sent: Outgoing, { fields, properties, content }: WireMessage): boolean {
  return (
    sent.properties.messageId === properties.messageId &&
    sent.properties.mandatory === true &&
    sent.routingKey === fields.routingKey &&
    sent.exchange === fields.exchange &&
    sent.properties.correlationId === properties.correlationId &&
    sent.body.equals(content)
  );
}

/** Whether the headers, by which the broker may route too, came back as they were sent. */
export function hasSameHeaders(sent: Outgoing, returned: WireMessage): boolean {
  return isSameValue(sent.properties.headers ?? {}, returned.properties.headers ?? {});
}

function isSameValue(sent: unknown, returned: unknown): boolean {
  if (typeof sent !== 'object' || sent === null) return sent === returned;
  const table = sent as Record<string, unknown>;
  if (table['!'] === 'long') return Number(table.value) === returned;
  if (typeof returned !== 'object' || returned === null) return false;
  if (Buffer.isBuffer(sent)) return Buffer.isBuffer(returned) && sent.equals(returned);
  const keys = Object.keys(table);
  return (
    keys.length === Object.keys(returned).length &&
    keys.every((key) => isSameValue(table[key], (returned as typeof table)[key]))
  );
}

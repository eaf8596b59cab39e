import type { WireMessage, WireProperties } from '../message/wire';

/** A message ready for the wire, with its address. */
export interface Outgoing {
  readonly exchange: string;
  readonly routingKey: string;
  readonly body: Buffer;
  readonly properties: WireProperties & { mandatory?: boolean };
}

/** How long the caller of a send or a request will wait. */
export interface Patience {
  readonly timeout: number;
  /** By the clock's `now()`. */
  readonly deadline: number;
  readonly signal: AbortSignal | undefined;
}

export const IDENTICAL = 4;

/**
 * How well a return fits a send, from 0 (it cannot be its) to IDENTICAL. Two identical ones were routed alike, so either
 * answer is right. A plugin may change a message on its way; then the best fit is taken, since a dropped return would
 * let its send succeed.
 */
export function likeness(sent: Outgoing, { fields, properties, content }: WireMessage): number {
  if (!sent.properties.mandatory) return 0;
  if (sent.properties.messageId !== properties.messageId) return 1;
  const isAlike =
    sent.routingKey === fields.routingKey &&
    sent.exchange === fields.exchange &&
    sent.properties.correlationId === properties.correlationId &&
    sent.body.equals(content);
  if (!isAlike) return 2;
  return isSameValue(sent.properties.headers ?? {}, properties.headers ?? {}) ? IDENTICAL : 3;
}

/** A number may stand with its type, as `{ '!': type, value }`, on one side and bare on the other. */
function bare(value: unknown): unknown {
  const { '!': type, value: inner } = (value ?? {}) as { '!'?: unknown; value?: unknown };
  return typeof type === 'string' && (typeof inner === 'number' || typeof inner === 'bigint') ? Number(inner) : value;
}

function isSameValue(given: unknown, back: unknown): boolean {
  const [sent, returned] = [bare(given), bare(back)];
  if (typeof sent !== 'object' || sent === null) return sent === returned;
  const table = sent as Record<string, unknown>;
  if (typeof returned !== 'object' || returned === null) return false;
  if (Buffer.isBuffer(sent)) return Buffer.isBuffer(returned) && sent.equals(returned);
  const keys = Object.keys(table);
  return (
    keys.length === Object.keys(returned).length &&
    keys.every((key) => isSameValue(table[key], (returned as typeof table)[key]))
  );
}

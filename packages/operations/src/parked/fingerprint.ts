import { createHash } from 'node:crypto';
import type { ParkedMessage } from '#internal';

/**
 * Names a parked message by all that it holds, since it may have no id, or share one. A read or a renewal does not change
 * it. Failing again does, by the time of the failure.
 */
export function fingerprintOf({ wire, exchange, routingKey }: ParkedMessage): string {
  // A renewal changes the last two.
  const { headers = {}, userId: _userId, deliveryMode: _deliveryMode, ...properties } = wire.properties;
  const lasting = Object.entries(headers)
    .filter(([name]) => !/^(x-(delivery|acquired)-count|x-original-(exchange|routingKey)|B?CC)$/.test(name))
    .sort(([a], [b]) => (a < b ? -1 : 1));
  const facts = [exchange, routingKey, properties, lasting];
  const text = JSON.stringify(facts, (_key, value: unknown) => (typeof value === 'bigint' ? `${value}` : value));
  return createHash('sha256').update(text).update(wire.content).digest('base64url').slice(0, 16);
}

/** Adds a fingerprint to the checksum of a set of messages, which starts at 0. The order does not matter. */
export function addToChecksum(checksum: number, fingerprint: string): number {
  return (checksum + Buffer.from(fingerprint, 'base64url').readUIntBE(0, 6)) % 2 ** 48;
}

import { isDeathHeader, routingKeyOf } from '../delay/arrival';
import { exactly } from '../message/exact-headers';
import { HeaderNames } from '../message/header-names';
import type { WireMessage } from '../message/wire';
import type { Outgoing } from '../publishing/outgoing';

const COUNTS: readonly string[] = [HeaderNames.deliveryCount, HeaderNames.acquiredCount];

/** A copy of a message that is on its way through the delays, without what the broker has added on that way. */
export function delayedCopy(
  wire: WireMessage,
  exchange: string,
  { mandatory = true, headers = withoutDeaths(wire) } = {},
): Outgoing {
  const { content: body, properties } = wire;
  const kept = Object.entries(headers).filter(([name]) => !COUNTS.includes(name));
  // The broker takes a userId only from that user.
  const own = { headers: exactly(Object.fromEntries(kept), properties), userId: undefined, mandatory };
  return { exchange, routingKey: routingKeyOf(wire), body, properties: { ...properties, ...own } };
}

export function withoutDeaths({ properties: { headers = {} } }: WireMessage): Record<string, unknown> {
  return Object.fromEntries(Object.entries(headers).filter(([name]) => !isDeathHeader(name)));
}

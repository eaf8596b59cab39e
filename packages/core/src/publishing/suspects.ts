import type { BrokerError } from '../connection/broker-error';
import { DIRECT_REPLY_TO } from '../message/requests';
import type { Outgoing } from './outgoing';

/** The smallest default limit among the supported brokers. */
const SAFE_BODY_BYTES = 16 * 1024 * 1024;

/** Whether a message is better sent with nothing else in flight. */
export function isRisky({ body, properties }: Outgoing, username: string | undefined, hearsReplies: boolean): boolean {
  return (
    body.length > SAFE_BODY_BYTES ||
    // Only a user with the impersonator tag may do that, and the tag cannot be looked up.
    (properties.userId !== undefined && properties.userId !== username) ||
    // Only the channel that consumes direct replies may ask for one.
    (properties.replyTo === DIRECT_REPLY_TO && !hearsReplies) ||
    // The broker routes by BCC but strips it, so its return could not be told from a twin's.
    properties.headers?.BCC !== undefined
  );
}

/** Those that may have made the broker close the channel: the ones that its reason fits, or failing that, all. */
export function suspectsOf<T extends { outgoing: Outgoing }>(refusal: BrokerError, sends: readonly T[]): readonly T[] {
  const text = refusal.message;
  const named = sends.filter(
    ({ outgoing: { exchange, body } }) =>
      text.includes(`exchange '${exchange || 'amq.default'}'`) || text.includes(`message size ${body.length} `),
  );
  return named.length > 0 ? named : sends;
}

import type { PublishProperties } from '#internal';
import type { Queue } from './queue.js';
import { Refusal, wireTypeOf } from './refusal.js';
import type { StoredMessage } from './stored-message.js';
import type { VirtualHost } from './virtual-host.js';

export const DIRECT_REPLY_TO = 'amq.rabbitmq.reply-to';
const MAX_MESSAGE_BYTES = 16 * 1024 * 1024;

export interface Publish {
  readonly exchange: string;
  readonly routingKey: string;
  readonly body: Buffer;
  readonly properties: PublishProperties;
}

/** The message that the broker makes of a publish. Throws for what closes the channel. */
export function admit(
  { exchange, routingKey, body, properties: sent }: Publish,
  host: VirtualHost,
  sender: { readonly username: string | undefined; readonly replyAddress: string | undefined },
): StoredMessage {
  const { mandatory: _mandatory, ...properties } = sent;
  const { userId, expiration, replyTo, headers } = properties;
  const refuse = (text: string) => new Refusal('PRECONDITION_FAILED', text);
  if (body.length > MAX_MESSAGE_BYTES)
    throw refuse(`message size ${body.length} is larger than configured max size ${MAX_MESSAGE_BYTES}`);
  if (host.exchange(exchange).declared.internal)
    throw new Refusal('ACCESS_REFUSED', `cannot publish to internal ${host.describe('exchange', exchange)}`);
  if (userId !== undefined && userId !== sender.username)
    throw refuse(`user_id property set to '${userId}' but authenticated user was '${sender.username}'`);
  if (expiration !== undefined && !/^\d+$/.test(expiration))
    throw refuse(`invalid expiration '${expiration}': no_integer`);
  if (replyTo === DIRECT_REPLY_TO) {
    if (!sender.replyAddress) throw refuse('fast reply consumer does not exist');
    properties.replyTo = sender.replyAddress;
  }
  const { BCC: hidden = [], ...visible } = headers ?? {};
  const copies = visible.CC ?? [];
  for (const [name, value] of Object.entries({ CC: copies, BCC: hidden }))
    if (!Array.isArray(value))
      throw refuse(`invalid message: {unacceptable_type_in_header,"${name}",${wireTypeOf(value)}}`);
  if (headers) properties.headers = visible;
  return {
    exchange,
    keys: [routingKey, ...(copies as string[]), ...(hidden as string[])],
    hiddenKeys: hidden as string[],
    properties,
    body,
    deaths: [],
  };
}

/** The queues that the message reaches, or the channel that waits for it as a direct reply. */
export function targetsOf(message: StoredMessage, host: VirtualHost): Pick<Queue, 'enqueue'>[] {
  const reply = message.exchange === '' && host.replyAddresses.get(message.keys[0]!);
  if (!reply) return host.route(message);
  const enqueue = () => {
    reply(message);
    return true;
  };
  return [{ enqueue }];
}

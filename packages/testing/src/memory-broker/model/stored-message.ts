import type { WireProperties } from '#internal';

export type Table = Readonly<Record<string, unknown>>;
export type DeathReason = 'rejected' | 'expired' | 'maxlen' | 'delivery_limit';

interface Death {
  readonly count: number;
  readonly reason: DeathReason;
  readonly queue: string;
}

/** A message inside the broker. Queues share it, so nothing changes it. */
export interface StoredMessage {
  readonly exchange: string;
  /** The routing key, and then those of the headers CC and BCC. */
  readonly keys: readonly string[];
  /** Those of BCC, which no header may show. */
  readonly hiddenKeys?: readonly string[];
  readonly properties: Readonly<WireProperties>;
  readonly body: Buffer;
  /** The newest first. From RabbitMQ 4 on, an `x-death` that a client sends does not count. */
  readonly deaths: readonly Death[];
  /** Its failed deliveries, as of its last death. A quorum queue goes on counting from there. */
  readonly failures?: number;
}

export function withHeaders(message: StoredMessage, headers: Table): StoredMessage {
  return { ...message, properties: { ...message.properties, headers: { ...message.properties.headers, ...headers } } };
}

/** The message as its queue's dead-letter exchange gets it. */
export function deadLettered(
  message: StoredMessage,
  { queue, reason, date }: { queue: string; reason: DeathReason; date: number },
  { exchange, key }: { exchange: string; key: string | undefined },
): StoredMessage {
  const { expiration, ...properties } = message.properties;
  const headers = { ...properties.headers };
  const earlier = message.deaths.find((death) => death.queue === queue && death.reason === reason) ?? {
    count: 0,
    reason,
    queue,
    time: { '!': 'timestamp', value: Math.floor(date / 1000) },
    exchange: message.exchange,
    'routing-keys': message.keys.filter((each) => !message.hiddenKeys?.includes(each)),
    ...(expiration !== undefined && { 'original-expiration': expiration }),
  };
  const deaths = [{ ...earlier, count: earlier.count + 1 }, ...message.deaths.filter((death) => death !== earlier)];
  for (const which of message.deaths.length === 0 ? ['first', 'last'] : ['last']) {
    for (const [field, value] of Object.entries({ queue, reason, exchange: message.exchange }))
      headers[`x-${which}-death-${field}`] = value;
  }
  return {
    exchange,
    keys: key === undefined ? message.keys : [key],
    hiddenKeys: message.hiddenKeys,
    properties: { ...properties, headers: { ...headers, 'x-death': deaths } },
    body: message.body,
    deaths,
  };
}

/** The broker drops a message that would return to a queue in which it has died, unless a consumer rejected it on the way. */
export function isCycle({ deaths }: StoredMessage, queue: string): boolean {
  const index = deaths.findIndex((death) => death.queue === queue);
  return index >= 0 && deaths.slice(0, index + 1).every(({ reason }) => reason !== 'rejected');
}

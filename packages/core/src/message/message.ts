/** A message's AMQP properties. */
export interface MessageProperties {
  /** Strings, numbers, booleans, `null`, Buffers, Dates, bigints, and lists and objects of these. */
  headers: Record<string, unknown>;
  contentType?: string;
  contentEncoding?: string;
  messageId?: string;
  correlationId?: string;
  replyTo?: string;
  /** Whether a durable queue keeps it across a restart of the broker. A send takes `undefined` as true. */
  persistent?: boolean;
  /** From 0 to 255. */
  priority?: number;
  /** Its time to live in a queue, in milliseconds. */
  expiration?: number;
  /** AMQP keeps whole seconds. */
  timestamp?: Date;
  type?: string;
  /** The broker refuses any but the name of the user who is logged in. */
  userId?: string;
  appId?: string;
}

/** A body and its properties. Both may be changed, by a post-processor for instance. */
export class Message {
  body: Buffer;
  properties: MessageProperties;

  constructor(body: Buffer, properties?: Partial<MessageProperties>) {
    this.body = body;
    this.properties = { ...properties, headers: { ...properties?.headers } };
  }
}

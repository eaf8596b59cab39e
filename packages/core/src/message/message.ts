/** A message's AMQP properties. */
export interface MessageProperties {
  /** Strings, numbers, booleans, `null`, Buffers, Dates, bigints, and lists and objects of these. A received integer is a bigint only if a number cannot hold it. */
  headers: Record<string, unknown>;
  /** The MIME type of the body. */
  contentType?: string;
  /** How the body is compressed, or its charset. */
  contentEncoding?: string;
  /** Identifies the message. It stays the same through retries and parking. */
  messageId?: string;
  /** Pairs a reply with its request. */
  correlationId?: string;
  /** Where the reply goes. */
  replyTo?: string;
  /** Whether a durable queue keeps it across a restart of the broker. A send takes `undefined` as true. */
  persistent?: boolean;
  /** From 0 to 255. */
  priority?: number;
  /** Its time to live in a queue, in milliseconds. */
  expiration?: number;
  /** AMQP keeps whole seconds. */
  timestamp?: Date;
  /** AMQP's `type` property. The broker sets `amqp-1.0` on a body that is in that protocol's encoding. */
  type?: string;
  /** The broker refuses any but the name of the user who is logged in. */
  userId?: string;
  /** Names the application that sent it. */
  appId?: string;
}

/** A body and its properties. Both may be changed, by a post-processor for instance. */
export class Message {
  /** The bytes of the payload. */
  body: Buffer;
  /** Its AMQP properties, with the headers. */
  properties: MessageProperties;

  constructor(body: Buffer, properties?: Partial<MessageProperties>) {
    this.body = body;
    this.properties = { ...properties, headers: { ...properties?.headers } };
  }
}

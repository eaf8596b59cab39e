/** A message's AMQP properties. */
export interface MessageProperties {
  /**
   * The headers. Values can be strings, numbers, booleans, `null`, Buffers, Dates, bigints, and arrays and objects of
   * these. A received integer is a bigint only if a number cannot hold it.
   */
  headers: Record<string, unknown>;
  /** The MIME type of the body. */
  contentType?: string;
  /** How the body is compressed, or its charset. */
  contentEncoding?: string;
  /** Identifies the message. It stays the same through retries and parking. */
  messageId?: string;
  /** Pairs a reply with its request. */
  correlationId?: string;
  /** The address to send the reply to. */
  replyTo?: string;
  /** Whether a durable queue keeps the message across a broker restart. When sending, `undefined` means true. */
  persistent?: boolean;
  /** The priority, from 0 to 255. */
  priority?: number;
  /** The message's time to live (TTL) in a queue, in milliseconds. */
  expiration?: number;
  /** The message's timestamp. AMQP stores whole seconds only. */
  timestamp?: Date;
  /** AMQP's `type` property. The broker sets it to `amqp-1.0` when the body is in the AMQP 1.0 encoding. */
  type?: string;
  /** The sender's broker user. The broker refuses any value other than the name of the connection's user. */
  userId?: string;
  /** The name of the application that sent the message. */
  appId?: string;
}

/** A message body and its properties. Both can be changed, for example by a post-processor. */
export class Message {
  /** The bytes of the payload. */
  body: Buffer;
  /** The AMQP properties, including the headers. */
  properties: MessageProperties;

  constructor(body: Buffer, properties?: Partial<MessageProperties>) {
    this.body = body;
    this.properties = { ...properties, headers: { ...properties?.headers } };
  }
}

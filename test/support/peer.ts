import { connect, type ChannelModel, type ConfirmChannel, type GetMessage, type Options } from 'amqplib';
import { connectInMemory } from './memory-amqplib.js';
import { eventually } from './waiting.js';

export const json = (message: GetMessage) => JSON.parse(message.content.toString());

/** Another client of the broker, on plain amqplib, so that Leveret is never its own witness. */
export class Peer {
  channel: ConfirmChannel;
  readonly #connection: ChannelModel;

  private constructor(connection: ChannelModel, channel: ConfirmChannel) {
    this.#connection = connection;
    this.channel = channel;
  }

  static async connect(url: string) {
    const connection = (await connectInMemory(url)) ?? (await connect(url, { noDelay: true }));
    const channel = await connection.createConfirmChannel();
    // The call that caused the error rejects with it.
    channel.on('error', () => {});
    connection.on('error', () => {});
    return new Peer(connection, channel);
  }

  /** Publishes a Buffer as it is, and anything else as JSON. */
  async publish(exchange: string, key: string, payload: unknown, options?: Options.Publish) {
    if (Buffer.isBuffer(payload)) this.channel.publish(exchange, key, payload, options);
    else {
      const body = Buffer.from(JSON.stringify(payload));
      this.channel.publish(exchange, key, body, { contentType: 'application/json', ...options });
    }
    await this.channel.waitForConfirms();
  }

  /** Puts the payloads on a queue, in order. */
  async put(queue: string, ...payloads: unknown[]) {
    await Promise.all(payloads.map((payload) => this.publish('', queue, payload)));
  }

  /** Waits for the next message, and removes it. */
  take(queue: string) {
    return eventually(async () => {
      const message = await this.channel.get(queue, { noAck: true });
      if (!message) throw new Error(`Nothing came to "${queue}"`);
      return message;
    });
  }

  /** Removes what is ready now. */
  async drain(queue: string) {
    const messages: GetMessage[] = [];
    for (let message; (message = await this.channel.get(queue, { noAck: true }));) messages.push(message);
    return messages;
  }

  /** Removes what is ready now, and reads it as JSON. */
  async payloads(queue: string) {
    return (await this.drain(queue)).map(json);
  }

  /** Takes the first message of a queue and returns it, so many times. On a quorum queue, each counts as a delivery. */
  async deliver(queue: string, times: number) {
    for (let time = 0; time < times; time++) {
      const channel = await this.openChannel();
      const { messageCount } = await channel.checkQueue(queue);
      await eventually(async () => (await channel.get(queue)) || Promise.reject(new Error(`"${queue}" is empty`)));
      await channel.close();
      await eventually(async () => {
        if ((await this.channel.checkQueue(queue)).messageCount < Math.max(1, messageCount))
          throw new Error('It is not back yet');
      });
    }
  }

  /**
   * Goes on with a new channel. For a moment, the broker confirms and drops what a channel that has sent to the deleted
   * stream sends to a new one of that name.
   */
  async deleteStream(name: string) {
    await this.channel.deleteQueue(name);
    this.channel = (await this.#connection.createConfirmChannel()).on('error', () => {});
  }

  openChannel() {
    return this.#connection.createChannel();
  }

  async consumers(queue: string) {
    return (await this.channel.checkQueue(queue)).consumerCount;
  }

  close() {
    return this.#connection.close();
  }
}

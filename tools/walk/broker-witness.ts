import { randomUUID } from 'node:crypto';
import { type Channel, connect, type Message } from 'amqplib';
import type { Broker } from 'leveret/testing';
import { readStream } from '../support/read-stream.js';
import { within } from './deadline.js';
import type { Found, Witness } from './venue.js';

const CALL_LIMIT = 40_000;

/** Creates a virtual host on a real broker, and looks at it with amqplib and the management API. */
export class BrokerWitness implements Witness {
  readonly url: string;
  readonly #name = randomUUID();
  readonly managementUrl: string;

  constructor(broker: Broker) {
    this.url = `${broker.url}/${this.#name}`;
    this.managementUrl = broker.managementUrl!;
  }

  async create(policy: object | undefined): Promise<void> {
    await this.#api('PUT', `vhosts/${this.#name}`, {});
    await this.#api('PUT', `permissions/${this.#name}/guest`, { configure: '.*', write: '.*', read: '.*' });
    await this.use(async (channel) => {
      await channel.assertExchange('dlx', 'fanout');
      await channel.assertQueue('dead');
      await channel.bindQueue('dead', 'dlx', '');
    });
    if (policy) await this.#api('PUT', `policies/${this.#name}/walk`, { ...policy, 'apply-to': 'queues' });
  }

  async delete(): Promise<void> {
    await this.#api('DELETE', `vhosts/${this.#name}`);
  }

  /** On a connection of its own, since the broker may have been killed since the last. */
  async use<T>(work: (channel: Channel) => Promise<T>): Promise<T> {
    const connection = await within("the witness's login", CALL_LIMIT, connect(this.url, { noDelay: true }));
    connection.on('error', () => {});
    try {
      const result = connection.createChannel().then((channel) => work(channel.on('error', () => {})));
      return await within("the witness's call", CALL_LIMIT, result);
    } finally {
      await within("the close of the witness's connection", CALL_LIMIT, connection.close());
    }
  }

  countsOf(queue: string) {
    return this.use((channel) => channel.checkQueue(queue)).catch(() => undefined);
  }

  take(queue: string): Promise<Found[]> {
    return this.use(async (channel) => {
      const messages: Found[] = [];
      for (let message; (message = await channel.get(queue, { noAck: true }));) messages.push(toFound(message));
      return messages;
    });
  }

  /** Leaves out the empty messages, which only mark a place. */
  async contentOf(stream: string): Promise<Found[]> {
    const messages: Found[] = [];
    await this.use((channel) => readStream(channel, stream, (message) => messages.push(toFound(message))));
    return messages.filter(({ body }) => body.length > 0);
  }

  async deleteQueue(name: string): Promise<void> {
    await this.use((channel) => channel.deleteQueue(name));
  }

  async deleteExchange(name: string): Promise<void> {
    await this.use((channel) => channel.deleteExchange(name));
  }

  async queueNames(): Promise<string[]> {
    const queues = (await this.#api('GET', `queues/${this.#name}?disable_stats=true`)) as { name: string }[];
    return queues.map(({ name }) => name);
  }

  async bindings(): Promise<{ source: string; destination: string }[]> {
    return (await this.#api('GET', `bindings/${this.#name}`)) as { source: string; destination: string }[];
  }

  #api(method: string, path: string, body?: object): Promise<unknown> {
    return within(`${method} ${path}`, CALL_LIMIT, this.#fetch(method, path, body));
  }

  async #fetch(method: string, path: string, body?: object): Promise<unknown> {
    const response = await fetch(`${this.managementUrl}/api/${path}`, {
      method,
      headers: {
        authorization: `Basic ${btoa('guest:guest')}`,
        'content-type': 'application/json',
        connection: 'close',
      },
      body: body && JSON.stringify(body),
    });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text && JSON.parse(text);
  }
}

function toFound({ content, properties }: Message): Found {
  return { body: content, headers: properties.headers ?? {} };
}

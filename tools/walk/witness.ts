import { randomUUID } from 'node:crypto';
import { type Channel, connect, type ConsumeMessage } from 'amqplib';
import type { Broker } from 'leveret/testing';
import { readStream } from '../support/read-stream.js';
import { within } from './deadline.js';

const CALL_LIMIT = 40_000;

/** One walk's virtual host, seen without Leveret. */
export class Witness {
  readonly url: string;
  readonly #name = randomUUID();
  readonly #managementUrl: string;

  constructor(broker: Broker) {
    this.url = `${broker.url}/${this.#name}`;
    this.#managementUrl = broker.managementUrl!;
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

  /** Leaves out the empty messages, which only mark a place. */
  async contentOf(stream: string): Promise<ConsumeMessage[]> {
    const messages: ConsumeMessage[] = [];
    await this.use((channel) => readStream(channel, stream, (message) => messages.push(message)));
    return messages.filter(({ content }) => content.length > 0);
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
    const response = await fetch(`${this.#managementUrl}/api/${path}`, {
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

import { randomUUID } from 'node:crypto';
import { expect, inject } from 'vitest';
import { eventually } from './waiting.js';

/** One test's vhost on the shared broker, seen through the management API. */
export class Vhost {
  readonly name = randomUUID();
  readonly #broker = inject('broker');
  readonly #address = new URL(this.#broker.url);
  readonly url = new URL(`/${this.name}`, this.#address).href;

  async create() {
    await this.api('PUT', `vhosts/${this.name}`, {});
    const everything = { configure: '.*', write: '.*', read: '.*' };
    await this.api('PUT', `permissions/${this.name}/${this.#address.username}`, everything);
  }

  async delete() {
    await this.api('DELETE', `vhosts/${this.name}`);
  }

  /** Calls the management API. What is not found is `undefined`. */
  async api(method: string, path: string, body?: object) {
    const response = await fetch(new URL(`/api/${path}`, new URL(this.#broker.managementUrl).origin), {
      method,
      headers: {
        authorization: `Basic ${btoa(`${this.#address.username}:${this.#address.password}`)}`,
        'content-type': 'application/json',
      },
      ...(body && { body: JSON.stringify(body) }),
    });
    const text = await response.text();
    if (response.status === 404) return undefined;
    if (!response.ok) throw new Error(`${method} ${path}: ${response.status} ${text}`);
    return text ? JSON.parse(text) : undefined;
  }

  /** Without its statistics, which lag by seconds, the API asks each classic queue itself for its totals. */
  queues() {
    return this.api('GET', `queues/${this.name}?disable_stats=true&enable_queue_totals=true`);
  }

  async queueNames(): Promise<string[]> {
    return (await this.queues()).map((queue) => queue.name).sort();
  }

  async queue(name: string) {
    return (await this.queues()).find((queue) => queue.name === name);
  }

  exchange(name: string) {
    return this.api('GET', `exchanges/${this.name}/${encodeURIComponent(name)}?disable_stats=true`);
  }

  async counts(name: string) {
    const queue = await this.queue(name);
    if (queue?.type === 'quorum') throw new Error(`The counts of quorum queue "${name}" lag by seconds; ask the peer`);
    return queue && { ready: queue.messages_ready, unacked: queue.messages_unacknowledged };
  }

  /** Waits until the broker reports these counts. */
  reaches(name: string, counts: { ready: number; unacked: number }) {
    return eventually(async () => expect(await this.counts(name), `queue "${name}"`).toEqual(counts));
  }

  /** Waits until the queue holds nothing, ready or unacked. */
  empties(name: string) {
    return this.reaches(name, { ready: 0, unacked: 0 });
  }

  async policy(pattern: string, definition: object) {
    await this.api('PUT', `policies/${this.name}/${randomUUID()}`, { pattern, definition, 'apply-to': 'queues' });
  }
}

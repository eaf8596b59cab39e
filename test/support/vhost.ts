import { randomUUID } from 'node:crypto';
import { expect, inject } from 'vitest';
import { eventually } from './waiting.js';

const EVERYTHING = { configure: '.*', write: '.*', read: '.*' };

/** One test's vhost, on the shared broker unless another is given, seen through the management API. */
export class Vhost {
  readonly name: string;
  readonly url: string;
  readonly #path: string;
  readonly #managementUrl: string;
  readonly #address: URL;

  constructor(broker: { url: string; managementUrl?: string } = inject('broker'), name: string = randomUUID()) {
    this.name = name;
    this.#path = encodeURIComponent(name);
    this.#managementUrl = broker.managementUrl!;
    this.#address = new URL(broker.url);
    this.url = new URL(`/${this.#path}`, this.#address).href;
  }

  async create() {
    await this.api('PUT', `vhosts/${this.#path}`, {});
    await this.permit(this.#address.username);
  }

  /** Adds a user, or changes its password, and gives the URL that logs it in here. */
  async user(username: string, password: string, permissions?: Partial<typeof EVERYTHING>) {
    await this.api('PUT', `users/${encodeURIComponent(username)}`, { password, tags: '' });
    await this.permit(username, permissions);
    const login = { username: encodeURIComponent(username), password: encodeURIComponent(password) };
    return Object.assign(new URL(this.url), login).href;
  }

  /** What is left out is allowed. */
  async permit(username: string, permissions?: Partial<typeof EVERYTHING>) {
    await this.api('PUT', `permissions/${this.#path}/${encodeURIComponent(username)}`, {
      ...EVERYTHING,
      ...permissions,
    });
  }

  async delete() {
    await this.api('DELETE', `vhosts/${this.#path}`);
  }

  /** Calls the management API. What is not found is `undefined`. */
  async api(method: string, path: string, body?: object) {
    const response = await fetch(new URL(`/api/${path}`, new URL(this.#managementUrl).origin), {
      method,
      headers: {
        authorization: `Basic ${btoa(`${this.#address.username}:${this.#address.password}`)}`,
        'content-type': 'application/json',
        // The broker hangs up on a socket idle for 5 s, which may be just as it is used again.
        connection: 'close',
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
    return this.api('GET', `queues/${this.#path}?disable_stats=true&enable_queue_totals=true`);
  }

  async queueNames(): Promise<string[]> {
    return (await this.queues()).map((queue) => queue.name).sort();
  }

  async queue(name: string) {
    return (await this.queues()).find((queue) => queue.name === name);
  }

  exchange(name: string) {
    return this.api('GET', `exchanges/${this.#path}/${encodeURIComponent(name)}?disable_stats=true`);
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

  /** Gives the way to remove it. */
  async policy(pattern: string, definition: object, kind: 'policies' | 'operator-policies' = 'policies') {
    const path = `${kind}/${this.#path}/${randomUUID()}`;
    await this.api('PUT', path, { pattern, definition, 'apply-to': 'queues' });
    return () => this.api('DELETE', path);
  }
}

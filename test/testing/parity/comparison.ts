import { setImmediate } from 'node:timers/promises';
import { connect } from 'amqplib';
import { MemoryBroker } from 'leveret/testing';
import { expect, inject, vi } from 'vitest';
import { driverOf } from '../../../packages/core/src/connection/amqplib-internals';
import { modelOf } from '../../../packages/testing/dist/memory-broker/memory-broker.js';
import { isAtLeast } from '../../support/version.js';
import { Vhost } from '../../support/vhost.js';
import { Client } from './client.js';
import type { Action, Operation } from './operation.js';

const PATIENCE = 20_000;

/** A virtual host on the real broker and one in memory, which get the same operations. */
export class Comparison implements AsyncDisposable {
  readonly history: Operation[] = [];
  readonly #vhost = new Vhost();
  readonly #broker = new MemoryBroker({ version: isAtLeast('4.3', inject('broker')) ? '4.3' : '4.2' });
  readonly #model = modelOf.get(this.#broker)!;
  readonly #real = new Client(async () => driverOf(await connect(this.#vhost.url, { noDelay: true }), () => {}));
  readonly #memory = new Client(() => {
    const { username } = new URL(this.#vhost.url);
    return this.#model.connect({ name: 'parity', username, virtualHost: this.#vhost.name, heartbeat: 0 });
  });

  static async open() {
    const comparison = new Comparison();
    await comparison.#vhost.create();
    await Promise.all([comparison.#real.open(), comparison.#memory.open()]);
    return comparison;
  }

  /** The state from which a scenario chooses its next operation. It is the model's, so a seed always chooses alike. */
  get channels() {
    return this.#memory.channels;
  }

  get queues() {
    return this.#model.host(this.#vhost.name).queues;
  }

  /** The model goes first. Then the real broker must come to send the same, and to hold as much in each queue. */
  async run(on: number, action: Action, until?: () => boolean) {
    const operation = { on, ...action };
    const before = [...this.queues.keys()];
    this.history.push(operation);
    await this.#memory.perform(operation);
    if (until) await vi.waitUntil(until, { timeout: PATIENCE, interval: 5 });
    while (this.#model.isBusy) await setImmediate();
    // A stream's counts come from statistics, which lag by seconds.
    const names = [...new Set([...before, ...this.queues.keys()])].filter(
      (name) => this.queues.get(name)?.type !== 'stream',
    );
    await this.#real.perform(operation);
    const expected = await this.#observe(this.#memory, names);
    const matches = async () => expect(await this.#observe(this.#real, names)).toEqual(expected);
    await vi.waitFor(matches, { timeout: PATIENCE, interval: 3 }).catch((error: Error) => {
      error.message = `The real broker (+) differs from the model (-) after:\n${this.#story()}\n`;
      throw error;
    });
    for (const client of [this.#memory, this.#real]) {
      client.events = {};
      await client.open();
    }
  }

  /** Reads all that is left in the queues, so that their order and their headers are compared too. */
  async drain() {
    for (const [on, { consumer }] of this.channels.entries()) if (consumer) await this.run(on, { is: 'cancel' });
    for (const [queue, { type, length, owner }] of this.queues) {
      if (type === 'stream' || length === 0) continue;
      const on = owner && this.#ownerOf(queue) === 1 ? 2 : 0;
      await this.run(on, { is: 'consume', queue, prefetch: 0, options: { noAck: true } });
      await this.run(on, { is: 'cancel' });
    }
  }

  async [Symbol.asyncDispose]() {
    await this.#real.close();
    await this.#broker.stop();
    await this.#vhost.delete();
  }

  async #observe(client: Client, names: string[]) {
    const queues: Record<string, unknown> = {};
    for (const name of names) queues[name] = await client.counts(name, this.#ownerOf(name));
    return { ...client.events, queues };
  }

  #ownerOf(queue: string) {
    return Math.max(0, this.#memory.indexOf(this.queues.get(queue)?.owner));
  }

  #story() {
    return this.history.map((operation) => JSON.stringify(operation).replaceAll('"', '')).join('\n');
  }
}

import { AsyncResource } from 'node:async_hooks';
import { EventEmitter } from 'node:events';
import type { DriverConnection, InProcessLogin } from '#internal';
import type { Publish } from '../model/publishing.js';
import type { Refusal } from '../model/refusal.js';
import type { VirtualHost } from '../model/virtual-host.js';
import { type Carrier, clientError, MemoryChannel } from './memory-channel.js';
import { type Network, Pipe } from './pipe.js';

const [FRAME_MAX, CHANNEL_MAX] = [131_072, 2047];

/** What a connection needs from its broker. */
export interface ConnectionHost {
  readonly network: Network;
  readonly consumerTimeout: number;
  /** Why publishers are blocked. */
  readonly alarm: string | undefined;
  newName(prefix: string): string;
  published(publish: Publish): void;
  /** Both ends of the connection have closed. */
  forget(connection: MemoryConnection): void;
}

/** Both ends of a connection, and the two pipes between them. */
export class MemoryConnection extends EventEmitter implements DriverConnection, Carrier {
  readonly clusterName = 'memory';
  readonly brokerVersion: string;
  readonly frameMax: number;
  readonly channelMax: number;
  readonly login: InProcessLogin;
  readonly host: VirtualHost;
  readonly up: Pipe;
  readonly down: Pipe;
  readonly #broker: ConnectionHost;
  readonly #channels = new Set<MemoryChannel>();
  /** A socket's events run in the context in which it was opened. */
  readonly #context = new AsyncResource('MemoryConnection');
  #client: 'open' | 'closing' | 'closed' = 'open';
  #isOpenAtBroker = true;
  #heldByAlarm: (() => void) | undefined;
  #heard = 0;

  constructor(broker: ConnectionHost, host: VirtualHost, login: InProcessLogin) {
    super();
    this.#broker = broker;
    this.host = host;
    this.login = login;
    this.brokerVersion = `${host.version}.5`;
    this.frameMax = Math.min(FRAME_MAX, login.frameMax ?? Infinity);
    this.channelMax = Math.min(CHANNEL_MAX, login.channelMax ?? Infinity);
    this.up = new Pipe(broker.network);
    this.down = new Pipe(broker.network);
  }

  get username(): string | undefined {
    return this.login.username;
  }

  get consumerTimeout(): number {
    return this.#broker.consumerTimeout;
  }

  newName(prefix: string): string {
    return this.#broker.newName(prefix);
  }

  published(publish: Publish): void {
    this.#broker.published(publish);
  }

  /** Heartbeats arrive for as long as the pipe carries anything. */
  bytesRead(): number {
    return this.down.isPaused ? this.#heard : ++this.#heard;
  }

  async createChannel(): Promise<MemoryChannel> {
    if (this.#client !== 'open') throw new Error(`Connection ${this.#client}`);
    if (this.#channels.size >= this.channelMax) throw new Error('No channels left to allocate');
    const channel = new MemoryChannel(this);
    this.#channels.add(channel);
    // The client's end can close first, and then the broker's end is closed with the connection.
    channel.on('close', () => channel.session.isOpen || this.#channels.delete(channel));
    await channel.prefetch(0);
    return channel;
  }

  /** Any secret is accepted, as by RabbitMQ for a user of its own database. */
  async updateSecret(): Promise<void> {
    if (this.#client !== 'open') throw new Error(`Connection ${this.#client}`);
    await new Promise<void>((resolve) => this.toBroker(() => this.toClient(resolve)));
  }

  async close(): Promise<void> {
    if (this.#client !== 'open') throw new Error(`Connection ${this.#client}`);
    this.#client = 'closing';
    this.toBroker(() => {
      this.closeAtBroker();
      this.toClient(() => this.#closeAtClient());
    });
    await new Promise((resolve) => this.once('close', resolve));
  }

  /** What the client has written still arrives. */
  destroy(): void {
    if (this.#client === 'closed') return;
    this.toBroker(() => this.closeAtBroker());
    this.down.cut(() =>
      this.#context.runInAsyncScope(() => this.#closeAtClient(new Error('The operation was aborted'))),
    );
  }

  /** Both ends lose the socket, and all that was on its way. */
  cut(): void {
    this.closeAtBroker();
    this.down.cut(() => this.#context.runInAsyncScope(() => this.#closeAtClient(new Error('Unexpected close'))));
  }

  refuse(refusal: Refusal): void {
    this.closeAtBroker();
    this.toClient(() => this.#closeAtClient(clientError('Connection closed', refusal)));
  }

  /** The broker gives up the connection. The client is not told. */
  closeAtBroker(): void {
    if (!this.#isOpenAtBroker) return;
    this.#isOpenAtBroker = false;
    this.#heldByAlarm = undefined;
    this.up.cut();
    for (const { session } of this.#channels) session.close();
    for (const queue of this.host.queues.values()) if (queue.owner === this) this.host.deleteQueue(queue);
    if (this.#client === 'closed') this.#broker.forget(this);
  }

  toBroker(frame: () => void): void {
    this.up.send(frame);
  }

  toClient(frame: () => void): void {
    this.down.send(() => this.#context.runInAsyncScope(frame));
  }

  /** Under an alarm, the broker stops reading from a connection at its first publish. */
  toBrokerAsPublish(frame: () => void): void {
    this.up.send(() => {
      const { alarm } = this.#broker;
      if (alarm === undefined) return frame();
      this.#heldByAlarm = frame;
      this.up.pause('alarm');
      this.toClient(() => this.emit('blocked', alarm));
    });
  }

  alarmCleared(): void {
    const frame = this.#heldByAlarm;
    if (!frame) return;
    this.#heldByAlarm = undefined;
    this.toClient(() => this.emit('unblocked'));
    frame();
    this.up.resume('alarm');
  }

  #closeAtClient(error?: Error): void {
    if (this.#client === 'closed') return;
    this.#client = 'closed';
    for (const channel of this.#channels) channel.closed();
    if (!this.#isOpenAtBroker) this.#broker.forget(this);
    this.emit('close', error);
  }
}

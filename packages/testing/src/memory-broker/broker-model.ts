import type { InProcessLogin } from '#internal';
import type { Publish } from './model/publishing.js';
import type { Version } from './model/queue-arguments.js';
import type { QueueHost } from './model/queue.js';
import { Refusal } from './model/refusal.js';
import { VirtualHost } from './model/virtual-host.js';
import { type ConnectionHost, MemoryConnection } from './wire/memory-connection.js';
import type { Network } from './wire/pipe.js';

export interface ModelSettings {
  readonly version: Version;
  readonly clock: QueueHost['clock'];
  readonly network: Network;
  /** Told of each publish that the broker has routed or returned. */
  readonly published?: (publish: Publish) => void;
}

/** One RabbitMQ node. It accepts every login, and has each virtual host that is asked for. */
export class BrokerModel implements ConnectionHost {
  readonly hosts = new Map<string, VirtualHost>();
  readonly connections = new Set<MemoryConnection>();
  readonly network: Network;
  readonly published: (publish: Publish) => void;
  consumerTimeout = 30 * 60_000;
  readonly #settings: ModelSettings;
  #isRunning = true;
  #alarm: string | undefined;
  #names = 0;

  constructor(settings: ModelSettings) {
    this.#settings = settings;
    this.network = settings.network;
    this.published = settings.published ?? (() => {});
  }

  /** Whether frames are on their way. */
  get isBusy(): boolean {
    return [...this.connections].some(({ up, down }) => up.isBusy || down.isBusy);
  }

  get alarm(): string | undefined {
    return this.#alarm;
  }

  set alarm(reason: string | undefined) {
    this.#alarm = reason;
    if (reason === undefined) for (const connection of this.connections) connection.alarmCleared();
  }

  host(name: string): VirtualHost {
    if (!this.hosts.has(name)) this.hosts.set(name, new VirtualHost(name, this.#settings));
    return this.hosts.get(name)!;
  }

  async connect(login: InProcessLogin): Promise<MemoryConnection> {
    if (!this.#isRunning) throw new Error('the broker in memory has stopped');
    const connection = new MemoryConnection(this, this.host(login.virtualHost), login);
    this.connections.add(connection);
    return connection;
  }

  /** A `kill` tells no client. */
  stop(how: 'shutdown' | 'kill'): void {
    this.#isRunning = false;
    this.#alarm = undefined;
    const shutdown = new Refusal('CONNECTION_FORCED', "broker forced connection closure with reason 'shutdown'");
    for (const connection of this.connections) {
      if (how === 'kill') connection.cut();
      else connection.refuse(shutdown);
    }
    for (const host of this.hosts.values()) host.restart();
  }

  start(): void {
    this.#isRunning = true;
  }

  newName(prefix: string): string {
    return `${prefix}${++this.#names}`;
  }

  forget(connection: MemoryConnection): void {
    this.connections.delete(connection);
  }
}

import { startCluster, type Cluster } from 'leveret/testing';
import { join } from 'node:path';
import { TcpProxy } from '../../test/support/tcp-proxy.js';
import { startAudit } from './audit.js';
import { Ledger } from './ledger.js';
import { Deadline } from './deadline.js';
import { schedule, type Fault } from './schedule.js';
import { Supervised } from './supervised.js';
import type { Settings } from './workload.js';

const SIZES = { nodes: 3, consumers: 2 };
/** Longer than the longest retry wait and the age of the broker's counts together. */
const QUIET = 12_000;

export interface Options {
  readonly seed: number;
  readonly messages: number;
  readonly seconds: number;
  readonly ackFirst: boolean;
  readonly folder: string;
  readonly log: (line: string) => void;
}

interface Client {
  readonly name: string;
  readonly program: Supervised;
  /** Its own proxy for each node. */
  readonly proxies: TcpProxy[];
}

/** Sends messages through a cluster while it breaks things, then waits for the queues to empty. */
export class ChaosRun {
  readonly ledger: Ledger;
  /** The faults that met traffic. */
  readonly injected: Fault[] = [];
  /** Messages that the broker held at the last count. */
  held = 0;
  readonly #options: Options;
  readonly #deadline: Deadline;
  readonly #clients: Client[] = [];
  #cluster?: Cluster;
  #nodesUp: Promise<unknown> = Promise.resolve();

  constructor(options: Options) {
    this.#options = options;
    this.ledger = new Ledger(options.folder);
    this.#deadline = new Deadline(options.seconds, () => {
      this.ledger.read();
      for (const { name, program } of this.#clients) if (program.crash) throw new Error(`${name} ${program.crash}`);
    });
  }

  async run() {
    const { seed, messages, log } = this.#options;
    try {
      this.#cluster = await this.#deadline.waitFor('the cluster', startCluster({ nodes: SIZES.nodes }));
      log(`${SIZES.nodes} nodes of RabbitMQ ${this.#cluster.version} are up`);
      await this.#ready(await this.#addClient('producer', 'producer.ts'));
      for (let n = 1; n <= SIZES.consumers; n++) await this.#addClient(`consumer-${n}`, 'consumer.ts');
      for (const client of this.#clients) await this.#ready(client);

      for (const fault of schedule(seed, messages, SIZES)) await this.#inject(fault);
      await this.#deadline.waitUntil('every send to settle', () => this.#settled >= messages);
      log('every send has settled');
      await this.#deadline.waitFor('the killed node', this.#nodesUp);
      await this.#drain();
    } finally {
      await Promise.all(this.#clients.map(({ program }) => program.kill()));
      await Promise.all(this.#clients.flatMap(({ proxies }) => proxies.map((proxy) => proxy.close())));
      await this.#cluster?.stop();
      this.ledger.read();
    }
  }

  get #settled() {
    return this.ledger.count('confirmed', 'not-sent');
  }

  async #addClient(name: string, script: string) {
    const { folder, ackFirst } = this.#options;
    const { urls } = this.#cluster!;
    // Each client prefers another node.
    const first = this.#clients.length % urls.length;
    const proxies = await Promise.all([...urls.slice(first), ...urls.slice(0, first)].map((url) => TcpProxy.to(url)));
    const settings: Settings = { urls: proxies.map(({ url }) => url), folder, ackFirst };
    const program = new Supervised(new URL(script, import.meta.url), settings, join(folder, `${name}.log`));
    const client = { name, program, proxies };
    this.#clients.push(client);
    return client;
  }

  #ready({ name, program, proxies }: Client) {
    return this.#deadline.waitUntil(
      `${name} to connect`,
      () => program.ready && proxies.some(({ links }) => links.size),
    );
  }

  async #inject(fault: Fault) {
    const { kind, victim, at, allowed } = fault;
    const producer = this.#clients[0]!;
    const client = kind.startsWith('consumer') ? this.#clients[1 + victim]! : producer;
    // A quorum queue promises nothing without a majority, so only one node is down at a time.
    if (kind === 'node kill') await this.#deadline.waitFor('the killed node', this.#nodesUp);
    await this.#ready(client);
    producer.program.send(allowed);
    await this.#deadline.waitUntil(`send ${at} to settle`, () => this.#settled >= at);
    const isBusy = await this.#waitUntilBusy(client);

    let target = client.name;
    if (kind === 'node kill') {
      const node = this.#cluster!.nodes[victim]!;
      target = node.name;
      await node.kill();
      this.#nodesUp = node.restart();
      // Whoever waits for the node next gets the error.
      this.#nodesUp.catch(() => {});
    } else if (kind === 'consumer kill') {
      await client.program.kill();
      client.program.start();
    } else {
      for (const proxy of client.proxies) proxy.cut();
    }
    if (isBusy) this.injected.push(fault);
    this.#options.log(`${kind}: ${target}, after ${this.#settled} sends${isBusy ? '' : ' (it was idle: not counted)'}`);
  }

  /** Gives true the moment that the client writes to the ledger, or false if it has nothing to do. */
  async #waitUntilBusy({ name, program }: Client) {
    const before = this.ledger.writtenBy(program.pid);
    const hasWritten = () => this.ledger.writtenBy(program.pid) > before;
    const since = performance.now();
    await this.#deadline.waitUntil(`${name} to work`, () => hasWritten() || performance.now() - since > 5000, 2);
    return hasWritten();
  }

  async #drain() {
    const deadline = this.#deadline;
    const audit = await deadline.waitFor('the audit', startAudit(this.#cluster!.nodes[0]!, this.#options.folder));
    let ends = -1;
    let lastChange = 0;
    const isQuiet = () => {
      const now = this.ledger.count('handled', 'parked');
      if (now !== ends) [ends, lastChange] = [now, performance.now()];
      return performance.now() - lastChange > QUIET;
    };
    const isEmpty = async () => {
      if (!isQuiet() && this.ledger.balance().lost.length > 0) return false;
      const held = await deadline.waitFor('the queue counts', audit.held());
      if (held !== this.held) this.#options.log(`the broker holds ${held} messages`);
      return (this.held = held) === 0;
    };
    await deadline.waitUntil('the queues to empty', isEmpty, 1000);
    for (const client of this.#clients) await this.#ready(client);
    await deadline.waitFor('the processes to stop', Promise.all(this.#clients.map(({ program }) => program.stop())));
    this.held = await deadline.waitFor('the last count', audit.ready());
    await audit.close();
  }
}

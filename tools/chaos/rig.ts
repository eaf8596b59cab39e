import { startBroker, startCluster, type RunningNode } from 'leveret/testing';
import { join } from 'node:path';
import { TcpProxy } from '../../test/support/tcp-proxy.js';
import { Deadline } from './deadline.js';
import { Ledger } from './ledger.js';
import type { Fault } from './schedule.js';
import { Supervised } from './supervised.js';
import type { Settings } from './workload.js';

export interface RigOptions {
  readonly seconds: number;
  readonly folder: string;
  readonly log: (line: string) => void;
}

export interface Client {
  readonly name: string;
  readonly program: Supervised;
  /** Its own proxy for each node. */
  readonly proxies: TcpProxy[];
}

/** A broker, a producer and its consumers, each of which can be killed or cut off. */
export class Rig {
  readonly ledger: Ledger;
  readonly deadline: Deadline;
  /** The faults that met traffic. */
  readonly injected: Fault[] = [];
  /** The producer comes first. */
  readonly clients: Client[] = [];
  nodes: readonly RunningNode[] = [];
  readonly #options: RigOptions;
  #broker?: { stop(): Promise<void> };
  #nodesUp: Promise<unknown> = Promise.resolve();

  constructor(options: RigOptions) {
    this.#options = options;
    this.ledger = new Ledger(options.folder);
    this.deadline = new Deadline(options.seconds, () => {
      this.ledger.read();
      for (const { name, program } of this.clients) if (program.crash) throw new Error(`${name} ${program.crash}`);
    });
  }

  get producer() {
    return this.clients[0]!;
  }

  get consumers() {
    return this.clients.slice(1);
  }

  /** How many sends have come to an end. */
  get settled() {
    return this.ledger.count('confirmed', 'not-sent');
  }

  /** Every process gets `settings`, along with its addresses and the ledger's folder. */
  async start<T extends Settings>(
    { nodes, consumers }: { nodes: number; consumers: number },
    consumerScript: URL,
    settings: Omit<T, 'urls' | 'folder'>,
  ) {
    const starting = async () => (nodes === 1 ? startBroker() : startCluster({ nodes }));
    const broker = (this.#broker = await this.deadline.waitFor('the broker', starting()));
    this.nodes = 'nodes' in broker ? broker.nodes : [broker];
    this.#options.log(`RabbitMQ ${broker.version} is up, on ${nodes === 1 ? 'one node' : `${nodes} nodes`}`);
    await this.ready(await this.#addClient('producer', new URL('producer.ts', import.meta.url), settings));
    for (let n = 1; n <= consumers; n++) await this.#addClient(`consumer-${n}`, consumerScript, settings);
    await this.allReady();
  }

  ready({ name, program, proxies }: Client) {
    return this.deadline.waitUntil(
      `${name} to connect`,
      () => program.ready && proxies.some(({ links }) => links.size),
    );
  }

  async allReady() {
    for (const client of this.clients) await this.ready(client);
  }

  nodesUp() {
    return this.deadline.waitFor('the killed node', this.#nodesUp);
  }

  /** Strikes the moment that `client` is at work, and gives that moment. What it kills is started again. */
  async strike(fault: Fault, client: Client) {
    const { kind, victim } = fault;
    const isBusy = await this.#waitUntilBusy(client);
    const struckAt = Date.now();
    let target = client.name;
    if (kind === 'node kill') {
      const node = this.nodes[victim]!;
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
    this.#options.log(`${kind}: ${target}, after ${this.settled} sends${isBusy ? '' : ' (it was idle: not counted)'}`);
    return struckAt;
  }

  async allSettled(messages: number) {
    await this.deadline.waitUntil('every send to settle', () => this.settled >= messages);
    this.#options.log('every send has settled');
    await this.nodesUp();
  }

  /** Gives a function that tells whether no message has come to an end for `time` milliseconds. */
  quietFor(time: number) {
    let [ends, lastChange] = [-1, 0];
    return () => {
      const now = this.ledger.count('handled', 'parked');
      if (now !== ends) [ends, lastChange] = [now, performance.now()];
      return performance.now() - lastChange > time;
    };
  }

  async stopClients() {
    await this.allReady();
    await this.deadline.waitFor(
      'the processes to stop',
      Promise.all(this.clients.map(({ program }) => program.stop())),
    );
  }

  async close() {
    await Promise.all(this.clients.map(({ program }) => program.kill()));
    await Promise.all(this.clients.flatMap(({ proxies }) => proxies.map((proxy) => proxy.close())));
    await this.#broker?.stop();
    this.ledger.read();
  }

  async #addClient(name: string, script: URL, settings: object) {
    const { folder } = this.#options;
    const urls = this.nodes.map(({ url }) => url);
    // Each client prefers another node.
    const first = this.clients.length % urls.length;
    const proxies = await Promise.all([...urls.slice(first), ...urls.slice(0, first)].map((url) => TcpProxy.to(url)));
    const own = { ...settings, urls: proxies.map(({ url }) => url), folder };
    const client = { name, program: new Supervised(script, own, join(folder, `${name}.log`)), proxies };
    this.clients.push(client);
    return client;
  }

  /** Gives true the moment that the client writes to the ledger, or false if it has nothing to do. */
  async #waitUntilBusy({ name, program }: Client) {
    const before = this.ledger.writtenBy(program.pid);
    const hasWritten = () => this.ledger.writtenBy(program.pid) > before;
    const since = performance.now();
    await this.deadline.waitUntil(`${name} to work`, () => hasWritten() || performance.now() - since > 5000, 2);
    return hasWritten();
  }
}

import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';

/** One connection through the proxy. */
export class Link {
  /** What the client sent first, which holds the connection's name. */
  greeting = '';
  readonly #client: Socket;
  readonly #broker: Socket;
  #toBroker = true;
  #toClient = true;
  #passesClose = true;

  constructor(client: Socket, broker: Socket, lag: () => number) {
    this.#client = client.setNoDelay();
    this.#broker = broker.setNoDelay();
    client.on('data', (data) => {
      if (this.greeting.length < 1024) this.greeting += data.toString('latin1');
      if (this.#toBroker) broker.write(data);
    });
    broker.on('data', (data) => {
      if (this.#toClient) client.write(data);
      if (lag() === 0) return;
      broker.pause();
      setTimeout(() => broker.resume(), lag()).unref();
    });
    client.on('close', () => this.#passesClose && broker.end()).on('error', () => {});
    broker.on('close', () => this.#toClient && client.end()).on('error', () => {});
  }

  cut() {
    this.#client.destroy();
    this.#broker.destroy();
  }

  /** Drops every byte from now on, without closing. */
  silence() {
    this.#toBroker = this.#toClient = false;
  }

  /** Like `silence`, and the broker does not see the client close either: only its heartbeats tell it. */
  vanish() {
    this.silence();
    this.#passesClose = false;
    this.#broker.unref();
  }

  /** Gives the client these bytes as the broker's, and nothing after them. */
  inject(bytes: Buffer) {
    this.dropAnswers();
    this.#client.write(bytes);
  }

  cutClient() {
    this.#client.destroy();
  }

  /** The broker still hears the client, but its answers are dropped. */
  dropAnswers() {
    this.#toClient = false;
  }
}

/** Stands between an application and the broker, on loopback, and breaks the network on demand. */
export class TcpProxy {
  /** The connections that the client has not closed. */
  readonly links = new Set<Link>();
  /** How many connections were turned away. */
  refused = 0;
  /** How long it waits after each chunk from the broker. */
  lag = 0;
  readonly #target: URL;
  readonly #server = createServer((client) => this.#accept(client));
  #mode: 'open' | 'silent' | 'refusing' = 'open';

  private constructor(url: string) {
    this.#target = new URL(url);
  }

  static async to(url: string) {
    const proxy = new TcpProxy(url);
    await once(proxy.#server.listen(0, '127.0.0.1'), 'listening');
    return proxy;
  }

  /** The broker's URL, by way of the proxy. */
  get url() {
    const url = new URL(this.#target);
    url.host = `127.0.0.1:${(this.#server.address() as AddressInfo).port}`;
    return url.href;
  }

  link(name: 'publishing' | 'consuming') {
    const link = [...this.links].find(({ greeting }) => greeting.includes(name));
    if (!link) throw new Error(`No ${name} connection is open`);
    return link;
  }

  /** Cuts every connection; new ones are let through. */
  cut() {
    for (const link of this.links) link.cut();
  }

  /** Every connection, and each new one until `resume()`, goes silent for good. */
  silence() {
    this.#mode = 'silent';
    for (const link of this.links) link.silence();
  }

  /** Turns new connections away until `resume()`; open ones are left alone. */
  refuse() {
    this.#mode = 'refusing';
  }

  /** As if the broker had gone, until `resume()`. */
  down() {
    this.refuse();
    this.cut();
  }

  resume() {
    this.#mode = 'open';
  }

  async close() {
    this.down();
    await once(this.#server.close(), 'close');
  }

  #accept(client: Socket) {
    if (this.#mode === 'refusing') {
      this.refused++;
      client.resetAndDestroy();
      return;
    }
    const link = new Link(client, connect(Number(this.#target.port), this.#target.hostname), () => this.lag);
    if (this.#mode === 'silent') link.silence();
    this.links.add(link);
    client.on('close', () => this.links.delete(link));
  }
}

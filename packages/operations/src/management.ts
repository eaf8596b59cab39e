import { type Endpoint, messageOf } from '#internal';
import { UsageError } from './usage-error.js';

type Table = Readonly<Record<string, unknown>>;

export interface ListedResource {
  readonly name: string;
  readonly type: string;
  readonly durable: boolean;
  readonly auto_delete: boolean;
  readonly internal?: boolean;
  readonly arguments: Table;
}

export interface ListedQueue extends ListedResource {
  readonly exclusive: boolean;
  readonly messages_ready?: number;
  readonly messages_unacknowledged?: number;
}

/** Its figures are statistics, which lag by seconds, and are missing for a new queue. */
export interface QueueDetails extends ListedQueue {
  readonly message_bytes?: number;
  readonly policy?: string;
  readonly operator_policy?: string;
  readonly effective_policy_definition?: Table;
}

export interface ListedBinding {
  readonly source: string;
  readonly destination: string;
  readonly destination_type: string;
  readonly routing_key: string;
  readonly arguments: Table;
  readonly properties_key: string;
}

export interface ListedPolicy {
  readonly name: string;
  readonly pattern: string;
  readonly 'apply-to': string;
  readonly priority: number;
  readonly definition: Table;
}

const TIMEOUT = 15_000;

/**
 * One virtual host in the management API, with the credentials in its URL, otherwise the broker's. A list that is
 * requested with no `page` is returned in full.
 */
export class Management {
  readonly #base: string;
  readonly #vhost: string;
  readonly #vhostName: string;
  readonly #login: Endpoint['credentials'];

  constructor(text: string, endpoint: Endpoint) {
    try {
      const url = new URL(text);
      // An unescaped / ? or # in a password can still parse, with part of the password taken for the host.
      if (!/^https?:$/.test(url.protocol) || `${url.pathname}${url.search}${url.hash}`.includes('@'))
        throw new URIError();
      const login = { username: decodeURIComponent(url.username), password: decodeURIComponent(url.password) };
      this.#login = login.username ? () => login : endpoint.credentials;
      this.#base = url.origin + url.pathname.replace(/(\/api)?\/*$/, '');
    } catch {
      throw new UsageError(
        'Invalid management URL. Expected a URL such as http://host:15672 or https://user:password@host.',
      );
    }
    this.#vhostName = endpoint.virtualHost;
    this.#vhost = encodeURIComponent(endpoint.virtualHost);
  }

  /** Without its statistics, which lag by seconds, the API asks each classic queue itself for its totals. */
  queues(): Promise<ListedQueue[]> {
    return this.#get(`queues/${this.#vhost}?disable_stats=true&enable_queue_totals=true`);
  }

  queue(name: string): Promise<QueueDetails> {
    return this.#get(`queues/${this.#vhost}/${encodeURIComponent(name)}`);
  }

  exchanges(): Promise<ListedResource[]> {
    return this.#get(`exchanges/${this.#vhost}?disable_stats=true`);
  }

  bindings(): Promise<ListedBinding[]> {
    return this.#get(`bindings/${this.#vhost}`);
  }

  policies(): Promise<ListedPolicy[]> {
    return this.#get(`policies/${this.#vhost}`);
  }

  operatorPolicies(): Promise<ListedPolicy[]> {
    return this.#get(`operator-policies/${this.#vhost}`);
  }

  async exchangeTypes(): Promise<string[]> {
    const overview = await this.#get<{ exchange_types: { name: string }[] }>('overview?disable_stats=true');
    return overview.exchange_types.map(({ name }) => name);
  }

  /** The type that a queue gets if it is declared with none. Older brokers have no such setting. */
  async defaultQueueType(): Promise<string> {
    type Default = { name?: string; default_queue_type?: string };
    const [vhosts, node] = await Promise.all([
      this.#get<Default[]>('vhosts?disable_stats=true'),
      this.#get<Default>('overview?disable_stats=true'),
    ]);
    const given = [vhosts.find(({ name }) => name === this.#vhostName), node].map((each) => each?.default_queue_type);
    return given.find((type) => type !== undefined && type !== 'undefined') ?? 'classic';
  }

  /** AMQP removes a binding only if each argument has the very type that it was made with, which no list shows. */
  async unbindQueue({ source, destination, properties_key: key }: ListedBinding): Promise<void> {
    const [from, to, which] = [source, destination, key].map(encodeURIComponent);
    await this.#get(`bindings/${this.#vhost}/e/${from}/q/${to}/${which}`, 'DELETE');
  }

  async #get<T>(path: string, method: 'GET' | 'DELETE' = 'GET'): Promise<T> {
    try {
      const login = await this.#login();
      const basic = login && Buffer.from(`${login.username}:${login.password}`).toString('base64');
      const response = await fetch(`${this.#base}/api/${path}`, {
        method,
        // The broker hangs up on a socket idle for 5 s, which may be just as it is used again.
        headers: { connection: 'close', ...(basic && { authorization: `Basic ${basic}` }) },
        redirect: 'error',
        signal: AbortSignal.timeout(TIMEOUT),
      });
      if (response.status === 401) {
        throw new Error(
          'it refuses the credentials. The user needs the tag "management", and permissions in the virtual host',
        );
      }
      if (!response.ok) throw new Error(`it answers ${response.status}`);
      return (method === 'GET' ? await response.json() : undefined) as T;
    } catch (error) {
      const reason = messageOf((error as Error).cause ?? error);
      throw new Error(
        `The management API at ${this.#base} cannot be ${method === 'GET' ? 'read' : 'used'}: ${reason}.`,
        { cause: error },
      );
    }
  }
}

import { type Endpoint, formatDuration, messageOf, quote, settled, sleep } from '#internal';
import { type ListedPolicy, Policies } from './policies/effective-policy.js';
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
export interface QueueStatistics extends ListedQueue {
  readonly message_bytes?: number;
}

interface ListedRates {
  readonly name: string;
  readonly message_stats?: { readonly [Name in `${(typeof RATES)[number]}_details`]?: { readonly rate: number } };
}

export interface ListedBinding {
  readonly source: string;
  readonly destination: string;
  readonly destination_type: string;
  readonly routing_key: string;
  readonly arguments: Table;
  readonly properties_key: string;
}

interface Overview {
  readonly rabbitmq_version: string;
  readonly cluster_name: string;
  readonly exchange_types: readonly { readonly name: string }[];
  readonly default_queue_type?: string;
}

/** The `typeof` of each field that an answer must have. In a list, it stands for each item. */
type Shape = Readonly<Record<string, string>> | readonly [Readonly<Record<string, string>>];

const RESOURCE = { name: 'string', type: 'string', durable: 'boolean', arguments: 'object' };
const BINDING = { source: 'string', destination: 'string', routing_key: 'string', arguments: 'object' };
const POLICY = { name: 'string', pattern: 'string', 'apply-to': 'string', priority: 'number', definition: 'object' };
const OVERVIEW = { rabbitmq_version: 'string', cluster_name: 'string', exchange_types: 'object' };

const RATES = ['publish', 'ack', 'deliver_no_ack'] as const;

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const TIMEOUT = 15_000;
/** Another node of a cluster learns of a new queue a moment later. */
const LISTING_PATIENCE = 3000;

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
    let url: URL;
    try {
      url = new URL(text);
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
    if (endpoint.tls && !url.username && url.protocol === 'http:' && !LOOPBACK.test(url.hostname))
      throw new UsageError(
        "The broker is reached over TLS, but the management URL starts with http://, so the broker's password would be " +
          'sent unencrypted. Use https://, or put a user and a password in the management URL.',
      );
    this.#vhostName = endpoint.virtualHost;
    this.#vhost = encodeURIComponent(endpoint.virtualHost);
  }

  /** Without its statistics, which lag by seconds, the API asks each classic queue itself for its totals. */
  queues(): Promise<ListedQueue[]> {
    return this.#get(`queues/${this.#vhost}?disable_stats=true&enable_queue_totals=true`, [RESOURCE]);
  }

  /** Whether a node is short of memory or disk. False if the API does not say. */
  hasAlarm(): Promise<boolean> {
    return this.#call('GET', 'health/checks/alarms', {}).then(
      () => false,
      (error: { cause?: { status?: number } }) => error.cause?.status === 503,
    );
  }

  rates(): Promise<ListedRates[]> {
    const columns = RATES.map((name) => `message_stats.${name}_details.rate`).join();
    return this.#get(`queues/${this.#vhost}?columns=name,${columns}`, [{ name: 'string' }]);
  }

  /** Its type and arguments. */
  queue(name: string): Promise<ListedQueue> {
    return this.#get(`${this.#pathOf(name)}?disable_stats=true`, RESOURCE);
  }

  statisticsOf(queue: string): Promise<QueueStatistics> {
    return this.#get(this.#pathOf(queue), RESOURCE);
  }

  /** Whether it shows a queue that was just declared. */
  async comesToList(queue: string): Promise<boolean> {
    for (const deadline = performance.now() + LISTING_PATIENCE; performance.now() < deadline; await sleep(100)) {
      try {
        return (await this.queue(queue)).name === queue;
      } catch (error) {
        if ((error as { cause?: { status?: number } }).cause?.status !== 404) throw error;
      }
    }
    // A server that is no management API also answers 404.
    await this.overview();
    return false;
  }

  exchanges(): Promise<ListedResource[]> {
    return this.#get(`exchanges/${this.#vhost}?disable_stats=true`, [RESOURCE]);
  }

  bindings(): Promise<ListedBinding[]> {
    return this.#get(`bindings/${this.#vhost}`, [BINDING]);
  }

  /** A queue's own page also names its policy, but as a statistic, which lags or is missing. */
  async policies(): Promise<Policies> {
    const list = (sort: string) => this.#get<ListedPolicy[]>(`${sort}/${this.#vhost}`, [POLICY]);
    const [ordinary, operator, overview] = await Promise.all([
      list('policies'),
      list('operator-policies'),
      this.overview(),
    ]);
    return new Policies(ordinary, operator, overview.rabbitmq_version);
  }

  overview(): Promise<Overview> {
    return this.#get('overview?disable_stats=true', OVERVIEW);
  }

  /** The type that a queue gets if it is declared with none. Older brokers have no such setting. */
  async defaultQueueType(): Promise<string> {
    // A virtual host that is being deleted is listed without its name.
    type Vhost = { name?: string; default_queue_type?: string };
    const [vhosts, node] = await Promise.all([this.#get<Vhost[]>('vhosts?disable_stats=true', [{}]), this.overview()]);
    const vhost = vhosts.find(({ name }) => name === this.#vhostName);
    if (!vhost) throw new Error(`The management API at ${this.#base} has no virtual host ${quote(this.#vhostName)}.`);
    return (
      [vhost, node].map((each) => each.default_queue_type).find((type) => type && type !== 'undefined') ?? 'classic'
    );
  }

  async maySetPolicies(): Promise<boolean> {
    const { tags } = await this.#get<{ tags: string[] }>('whoami', { tags: 'object' });
    return tags.includes('policymaker') || tags.includes('administrator');
  }

  async setPolicy({ name, ...policy }: ListedPolicy): Promise<void> {
    await this.#call('PUT', `policies/${this.#vhost}/${encodeURIComponent(name)}`, { body: JSON.stringify(policy) });
  }

  /** AMQP removes a binding only if each argument has the very type that it was made with, which no list shows. */
  async unbindQueue({ source, destination, properties_key: key }: ListedBinding): Promise<void> {
    const [from, to, which] = [source, destination, key].map(encodeURIComponent);
    await this.#call('DELETE', `bindings/${this.#vhost}/e/${from}/q/${to}/${which}`, {});
  }

  #pathOf(queue: string): string {
    return `queues/${this.#vhost}/${encodeURIComponent(queue)}`;
  }

  #get<T>(path: string, shape: Shape): Promise<T> {
    return this.#call('GET', path, { shape }) as Promise<T>;
  }

  async #call(method: string, path: string, { shape, body }: { shape?: Shape; body?: string }): Promise<unknown> {
    const signal = AbortSignal.timeout(TIMEOUT);
    try {
      const asked = Promise.resolve(this.#login());
      if (!(await settled(asked, { timeout: TIMEOUT }))) throw new Error('the credentials function has not returned');
      const login = await asked;
      const basic = login && Buffer.from(`${login.username}:${login.password}`).toString('base64');
      const response = await fetch(`${this.#base}/api/${path}`, {
        method,
        body,
        // The broker hangs up on a socket idle for 5 s, which may be just as it is used again.
        headers: {
          connection: 'close',
          'content-type': 'application/json',
          ...(basic && { authorization: `Basic ${basic}` }),
        },
        redirect: 'error',
        signal,
      });
      const { status } = response;
      if (status === 401) {
        throw new Error(
          'it refuses the credentials. The user needs the tag "management", and permissions in the virtual host. ' +
            'A token must not have expired',
        );
      }
      if (!response.ok) throw Object.assign(new Error(`it answers ${status}`), { status });
      if (!shape) return undefined;
      const answer: unknown = await response.json();
      if (!fits(answer, shape)) throw new Error(`its answer for ${path.split(/[/?]/)[0]} is not that of RabbitMQ`);
      return answer;
    } catch (error) {
      const reason =
        error === signal.reason
          ? `it did not answer within ${formatDuration(TIMEOUT)}`
          : messageOf((error as Error).cause ?? error);
      throw new Error(`The management API at ${this.#base} cannot be ${shape ? 'read' : 'used'}: ${reason}.`, {
        cause: error,
      });
    }
  }
}

function fits(answer: unknown, shape: Shape): boolean {
  if (Array.isArray(shape)) return Array.isArray(answer) && answer.every((item) => fits(item, shape[0] as Shape));
  const fields = (answer ?? {}) as Table;
  return Object.entries(shape).every(([name, type]) => fields[name] !== null && typeof fields[name] === type);
}

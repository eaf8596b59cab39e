import { type CheckedOptions, checkOptions, dial, type Endpoint, isMissing, type Link, messageOf } from '#internal';
import { ConfigError, ConnectionError } from 'leveret';
import { Management } from './management.js';
import type { Source, SourceOptions } from './source.js';
import { UsageError } from './terminal.js';

/** The broker that the user named. */
export class Broker {
  readonly checked: CheckedOptions;
  readonly management: Management | undefined;
  readonly #links: Link[] = [];

  private constructor(checked: CheckedOptions, { managementUrl }: SourceOptions) {
    this.checked = checked;
    const url = managementUrl || process.env.RABBITMQ_MANAGEMENT_URL;
    this.management = url ? new Management(url, this.#first) : undefined;
  }

  /** Never the library's default of localhost. A URL of the command's gets none of the set-up's secrets. */
  static find(options: SourceOptions, source: Source | undefined): Broker | undefined {
    const { url: ownUrl, host, port } = source?.checked.options ?? {};
    if (source && options.url === undefined && (ownUrl ?? host ?? port) !== undefined)
      return new Broker(source.checked, options);
    const url = options.url ?? (process.env.RABBITMQ_URL || undefined);
    if (url === undefined) return undefined;
    const checked = checkOptions({ url });
    const name = options.url === undefined ? 'RABBITMQ_URL' : '--url';
    const { problems } = checked.place;
    if (problems.length > 0) throw new ConfigError(problems.map((line) => line.replace(/^.*?: /, `${name}: `)));
    return new Broker(checked, options);
  }

  static need(options: SourceOptions, source: Source | undefined): Broker {
    const broker = Broker.find(options, source);
    if (broker) return broker;
    throw new UsageError('No broker is named. Give --url, set RABBITMQ_URL, or give an --app or --config with a url.');
  }

  get virtualHost(): string {
    return this.#first.virtualHost;
  }

  /** Tries each node once: someone is waiting. */
  async connect(): Promise<Link> {
    const failures: string[] = [];
    for (const endpoint of this.checked.endpoints) {
      try {
        const link = await dial(endpoint, 'leveret command', new AbortController().signal);
        this.#links.push(link);
        return link;
      } catch (error) {
        failures.push(messageOf(error));
      }
    }
    throw new ConnectionError(failures.join('\n'));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all(this.#links.map((link) => link.close()));
  }

  get #first(): Endpoint {
    return this.checked.endpoints[0]!;
  }
}

/** Nothing if the queue does not exist. */
export async function countsOf(link: Link, queue: string): Promise<{ ready: number; consumers: number } | undefined> {
  try {
    const { messageCount, consumerCount } = await link.borrow((channel) => channel.checkQueue(queue));
    return { ready: messageCount, consumers: consumerCount };
  } catch (error) {
    if (isMissing(error)) return undefined;
    throw error;
  }
}

import { type CheckedOptions, checkOptions, dial, type Endpoint, isMissing, type Link, messageOf } from '#internal';
import { ConnectionError } from 'leveret';
import { Management } from './management.js';
import type { Source, SourceOptions } from './source.js';
import { UsageError } from './terminal.js';

/** The broker that the user named. */
export class Broker {
  readonly checked: CheckedOptions;
  readonly management: Management | undefined;
  readonly #links: Link[] = [];

  private constructor(checked: CheckedOptions, options: SourceOptions) {
    this.checked = checked;
    // The variable is likely to be of another broker than --url.
    const url = options.managementUrl || (options.url === undefined && process.env.RABBITMQ_MANAGEMENT_URL);
    this.management = url ? new Management(url, this.#first) : undefined;
  }

  /**
   * Nothing where no address is given. A URL of the command's gets none of the set-up's secrets, and `virtualHost` if
   * it names none.
   */
  static find(options: SourceOptions, source: Source | undefined, virtualHost?: string): Broker | undefined {
    const { url: ownUrl, host, port } = source?.checked.options ?? {};
    if (source && options.url === undefined && (ownUrl ?? host ?? port) !== undefined)
      return new Broker(source.checked, options);
    const url = options.url ?? (process.env.RABBITMQ_URL || undefined);
    if (url === undefined) return undefined;
    const checked = checkOptions({ url, virtualHost });
    const name = options.url === undefined ? 'RABBITMQ_URL' : '--url';
    const { problems } = checked.place;
    if (problems.length > 0)
      throw new UsageError(problems.map((line) => line.replace(/^.*?: /, `${name}: `)).join('\n'));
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

import { BrokerNode } from './broker-node.js';
import { findInstallation } from './find-installation.js';
import { freePort, isFree } from './free-port.js';
import { Sandbox } from './sandbox.js';

export interface BrokerOptions {
  /**
   * A series (`'3.13'`) or a release (`'4.2.5'`); it is an error if the source does not have it.
   * Default: `LEVERET_RABBITMQ_VERSION`, else 4.2 from conda-forge, or the one version that another source has.
   */
  readonly version?: string;
  /** Serves the management UI and HTTP API at `managementUrl`. Default: `false`. */
  readonly management?: boolean;
  /** Plugins to enable, from those that ship with the broker. */
  readonly plugins?: readonly string[];
  /** Lines of `rabbitmq.conf`. */
  readonly config?: Readonly<Record<string, string | number | boolean>>;
  /** The AMQP port. Default: a free one. */
  readonly port?: number;
}

/** A private RabbitMQ node on 127.0.0.1. */
export interface Broker extends AsyncDisposable {
  /** `amqp://guest:guest@127.0.0.1:<port>` */
  readonly url: string;
  readonly port: number;
  /** The release that runs, such as `4.2.5`. */
  readonly version: string;
  /** With `management`: `http://127.0.0.1:<port>`, for guest:guest. */
  readonly managementUrl?: string;
  /** Runs `rabbitmqctl` on this node and gives its standard output. */
  ctl(...args: string[]): Promise<string>;
  /** Ends the node with SIGKILL and keeps its data. */
  kill(): Promise<void>;
  /** Shuts the node down cleanly if it runs, then starts it on the same ports and data. */
  restart(): Promise<void>;
  /** Ends the node for good and removes its data. */
  stop(): Promise<void>;
}

/** Starts a real RabbitMQ of your own, which is gone when you stop it or this process ends. */
export async function startBroker(options: BrokerOptions = {}): Promise<Broker> {
  const { plugins = [], config = {} } = options;
  const port = options.port ?? (await freePort());
  if (!Number.isInteger(port) || port < 1 || port > 65_535) {
    throw new Error(`port must be an integer from 1 to 65535, not ${port}. Leave it out to get a free one.`);
  }
  if (!(await isFree(port))) {
    throw new Error(`Cannot listen on 127.0.0.1:${port}: it is taken or reserved. Leave port out to get a free one.`);
  }
  const installation = await findInstallation(options.version ?? (process.env.LEVERET_RABBITMQ_VERSION || undefined));
  // A plugin such as rabbitmq_shovel_management brings the management listener with it.
  const management = options.management || plugins.some((plugin) => /_(management|top|tracing)$/.test(plugin));
  const managementPort = management ? await freePort() : undefined;
  const sandbox = await Sandbox.open(installation);
  const stop = () => sandbox.close();
  try {
    const node = await BrokerNode.create(sandbox, { name: 'rabbit', port, managementPort, plugins, config });
    await node.restart();
    return {
      url: `amqp://guest:guest@127.0.0.1:${port}`,
      port,
      version: installation.version,
      managementUrl: managementPort === undefined ? undefined : `http://127.0.0.1:${managementPort}`,
      ctl: (...args) => node.ctl(args),
      kill: () => node.kill(),
      restart: () => node.restart(),
      stop,
      [Symbol.asyncDispose]: stop,
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

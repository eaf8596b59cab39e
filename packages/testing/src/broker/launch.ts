import { BrokerNode } from './broker-node.js';
import { findInstallation } from './find-installation.js';
import { freePort, isFree } from './free-port.js';
import { joining } from './node-config.js';
import { Sandbox } from './sandbox.js';

/** The options of `startBroker()`. */
export interface BrokerOptions {
  /**
   * The RabbitMQ version: a series (`'3.13'`) or a release (`'4.2.5'`). The start fails if that version is not
   * available. Default: `LEVERET_RABBITMQ_VERSION` if it is set. Otherwise 4.2 from conda-forge, or the version that
   * another source, such as the PATH or apt, provides.
   */
  readonly version?: string;
  /** Serves the management UI and HTTP API at `managementUrl`. Default: `false`. */
  readonly management?: boolean;
  /** Plugins to enable, from those that ship with the broker. Default: none. */
  readonly plugins?: readonly string[];
  /** Settings for `rabbitmq.conf`, as keys and values. Default: none. */
  readonly config?: Readonly<Record<string, string | number | boolean>>;
  /** The AMQP port. Default: a free port. */
  readonly port?: number;
}

/** One RabbitMQ node on 127.0.0.1. */
export interface RunningNode {
  /** The Erlang node name, such as `rabbit@localhost`. */
  readonly name: string;
  /** `amqp://guest:guest@127.0.0.1:<port>` */
  readonly url: string;
  /** The AMQP port. */
  readonly port: number;
  /** `http://127.0.0.1:<port>`, with the credentials guest:guest. It is set if `management` is on. */
  readonly managementUrl?: string;
  /** Runs `rabbitmqctl` on this node, and resolves to its standard output. */
  ctl(...args: string[]): Promise<string>;
  /** Kills the node with SIGKILL, and keeps its data. */
  kill(): Promise<void>;
  /** Shuts the node down cleanly if it is running, and then starts it with the same ports and data. */
  restart(): Promise<void>;
}

interface Launched {
  readonly nodes: readonly RunningNode[];
  readonly version: string;
  readonly stop: () => Promise<void>;
}

/** Boots a node for each name in one sandbox. The others join the first, which gets `options.port`. */
export async function launch(names: readonly string[], options: BrokerOptions): Promise<Launched> {
  const { plugins = [], config = {} } = options;
  const firstPort = options.port ?? (await freePort());
  await checkPort(firstPort);
  const installation = await findInstallation(options.version ?? (process.env.LEVERET_RABBITMQ_VERSION || undefined));
  // A plugin such as rabbitmq_shovel_management brings the management listener with it.
  const management = options.management || plugins.some((plugin) => /_(management|top|tracing)$/.test(plugin));
  const sandbox = await Sandbox.open(installation);
  const stop = () => sandbox.close();

  const boot = async (name: string, seed?: RunningNode): Promise<RunningNode> => {
    const port = seed ? await freePort() : firstPort;
    const managementPort = management ? await freePort() : undefined;
    const fullName = `${name}@localhost`;
    const node = await BrokerNode.create(sandbox, {
      name: fullName,
      port,
      managementPort,
      plugins,
      config: { ...(seed && joining(seed.name, fullName)), ...config },
    });
    await node.restart();
    return {
      name: fullName,
      url: `amqp://guest:guest@127.0.0.1:${port}`,
      port,
      managementUrl: managementPort === undefined ? undefined : `http://127.0.0.1:${managementPort}`,
      ctl: (...args) => node.ctl(args),
      kill: () => node.kill(),
      restart: () => node.restart(),
    };
  };

  try {
    // Nodes that all boot concurrently may each form a cluster of their own.
    const first = await boot(names[0]!);
    const others = await Promise.all(names.slice(1).map((name) => boot(name, first)));
    return { nodes: [first, ...others], version: installation.version, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function checkPort(port: number): Promise<void> {
  if (!Number.isInteger(port) || port < 1 || port > 65_535) {
    throw new Error(`Invalid port ${port}. Expected an integer from 1 to 65535. Omit it to get a free port.`);
  }
  if (!(await isFree(port))) {
    throw new Error(`Cannot listen on 127.0.0.1:${port}: the port is in use or reserved. Omit port to get a free one.`);
  }
}

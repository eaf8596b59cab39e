import { launch, type BrokerOptions, type RunningNode } from './launch.js';

const MAX_NODES = 7;

/** The options of a broker hold for every node, but `port` is the first node's. */
export interface ClusterOptions extends BrokerOptions {
  /** From 1 to 7. Default: 3. */
  readonly nodes?: number;
}

/** A private RabbitMQ cluster on 127.0.0.1. */
export interface Cluster extends AsyncDisposable {
  /** Each can be killed and restarted by itself. */
  readonly nodes: readonly RunningNode[];
  /** The `url` of each node, for an application's `url`. */
  readonly urls: readonly string[];
  /** The release that runs, such as `4.2.5`. */
  readonly version: string;
  /** Ends every node for good and removes their data. */
  stop(): Promise<void>;
}

/** Starts a real RabbitMQ cluster of your own, which is gone when you stop it or this process ends. */
export async function startCluster({ nodes: size = 3, ...options }: ClusterOptions = {}): Promise<Cluster> {
  if (!Number.isInteger(size) || size < 1 || size > MAX_NODES) {
    throw new Error(`nodes must be an integer from 1 to ${MAX_NODES}, not ${size}. Leave it out to get three.`);
  }
  const names = Array.from({ length: size }, (_, index) => `rabbit${index + 1}`);
  const { nodes, version, stop } = await launch(names, options);
  try {
    await checkJoined(nodes);
  } catch (error) {
    await stop();
    throw error;
  }
  return { nodes, urls: nodes.map(({ url }) => url), version, stop, [Symbol.asyncDispose]: stop };
}

/** A node that cannot join boots all the same, alone. */
async function checkJoined(nodes: readonly RunningNode[]): Promise<void> {
  const status = await nodes[0]!.ctl('cluster_status', '--formatter', 'json');
  const members = (JSON.parse(status) as { running_nodes: string[] }).running_nodes;
  const alone = nodes.filter(({ name }) => !members.includes(name)).map(({ name }) => name);
  if (alone.length > 0) {
    throw new Error(`${alone.join(' and ')} did not join the cluster. Leave cluster_formation keys out of config.`);
  }
}

import { launch, type BrokerOptions, type RunningNode } from './launch.js';

const MAX_NODES = 7;

/**
 * The options of `startCluster()`. The broker options apply to every node, except that `port` applies only to the
 * first.
 */
export interface ClusterOptions extends BrokerOptions {
  /** The number of nodes, from 1 to 7. Default: 3. */
  readonly nodes?: number;
}

/** A private RabbitMQ cluster on 127.0.0.1. */
export interface Cluster extends AsyncDisposable {
  /** The nodes. You can kill and restart each one separately. */
  readonly nodes: readonly RunningNode[];
  /** The URLs of all nodes. Pass them as an application's `url`. */
  readonly urls: readonly string[];
  /** The RabbitMQ version, such as `4.2.5`. */
  readonly version: string;
  /** Stops every node permanently, and deletes their data. */
  stop(): Promise<void>;
}

/**
 * Starts a private RabbitMQ cluster. The cluster and its data are removed when you call `stop()` or this process ends.
 */
export async function startCluster({ nodes: size = 3, ...options }: ClusterOptions = {}): Promise<Cluster> {
  if (!Number.isInteger(size) || size < 1 || size > MAX_NODES) {
    throw new Error(`Invalid number of nodes ${size}. Expected an integer from 1 to ${MAX_NODES}. The default is 3.`);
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

/** A node that cannot join boots anyway, alone. */
async function checkJoined(nodes: readonly RunningNode[]): Promise<void> {
  const status = await nodes[0]!.ctl('cluster_status', '--formatter', 'json');
  const members = (JSON.parse(status) as { running_nodes: string[] }).running_nodes;
  const alone = nodes.filter(({ name }) => !members.includes(name)).map(({ name }) => name);
  if (alone.length > 0) {
    throw new Error(`${alone.join(' and ')} did not join the cluster. Remove any cluster_formation keys from config.`);
  }
}

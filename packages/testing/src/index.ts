export type { BrokerOptions, RunningNode } from './broker/launch.js';
export { startBroker, type Broker } from './broker/start-broker.js';
export { startCluster, type Cluster, type ClusterOptions } from './broker/start-cluster.js';

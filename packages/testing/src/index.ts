export type { BrokerOptions, RunningNode } from './broker/launch.js';
export { startBroker, type Broker } from './broker/start-broker.js';
export { startCluster, type Cluster, type ClusterOptions } from './broker/start-cluster.js';
export { createVhost, type Vhost } from './create-vhost.js';
export type { DeliverOptions, Outcome, SentMessage } from './harness/harness-types.js';
export { RabbitHarness } from './harness/rabbit-harness.js';
export { MemoryBroker, type MemoryBrokerOptions } from './memory-broker/memory-broker.js';
export { MessageRecorder, type RecordedMessage, type WaitOptions } from './message-recorder.js';
export { checkSqlAdapter } from './sql-adapter/check-sql-adapter.js';

export type { BrokerOptions, RunningNode } from './broker/launch.js';
export { startBroker, type Broker } from './broker/start-broker.js';
export { startCluster, type Cluster } from './broker/start-cluster.js';
export { createVhost, type Vhost } from './create-vhost.js';
export type { DeliverOptions, Outcome, SentMessage } from './harness/harness-types.js';
export { RabbitHarness } from './harness/rabbit-harness.js';
export { MessageRecorder, type RecordedMessage } from './message-recorder.js';

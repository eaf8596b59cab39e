export { startBroker, type Broker, type BrokerOptions } from './broker/start-broker.js';

import { launch, type BrokerOptions, type RunningNode } from './launch.js';

/** A private RabbitMQ node on 127.0.0.1. */
export interface Broker extends RunningNode, AsyncDisposable {
  /** The release that runs, such as `4.2.5`. */
  readonly version: string;
  /** Ends the node for good and removes its data. */
  stop(): Promise<void>;
}

/** Starts a real RabbitMQ of your own, which is gone when you stop it or this process ends. */
export async function startBroker(options: BrokerOptions = {}): Promise<Broker> {
  const { nodes, version, stop } = await launch(['rabbit'], options);
  return { ...nodes[0]!, version, stop, [Symbol.asyncDispose]: stop };
}

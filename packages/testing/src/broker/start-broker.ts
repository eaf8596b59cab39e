import { launch, type BrokerOptions, type RunningNode } from './launch.js';

/** A private RabbitMQ node on 127.0.0.1. */
export interface Broker extends RunningNode, AsyncDisposable {
  /** The RabbitMQ version, such as `4.2.5`. */
  readonly version: string;
  /** Stops the node permanently, and deletes its data. */
  stop(): Promise<void>;
}

/**
 * Starts a private RabbitMQ broker. The broker and its data are removed when you call `stop()` or this process ends.
 */
export async function startBroker(options: BrokerOptions = {}): Promise<Broker> {
  const { nodes, version, stop } = await launch(['rabbit'], options);
  return { ...nodes[0]!, version, stop, [Symbol.asyncDispose]: stop };
}

import type { Clock } from '../support/clock';
import type { DriverConnection } from './driver';

/** A broker that lives in this process, as `MemoryBroker` does. */
export interface InProcessBroker {
  /** The clock of every application that connects to it. */
  readonly clock: Clock;
  /** Rejects as amqplib would. */
  connect(login: InProcessLogin): Promise<DriverConnection>;
}

export interface InProcessLogin {
  readonly name: string;
  readonly username: string | undefined;
  readonly virtualHost: string;
  readonly heartbeat: number;
  readonly frameMax?: number;
  readonly channelMax?: number;
}

/** On `globalThis`, since a bundled application has its own copy of Leveret. */
const BROKERS = Symbol.for('leveret.in-process-brokers');

/** By the host in their URLs. */
export const inProcessBrokers = ((globalThis as { [BROKERS]?: Map<string, InProcessBroker> })[BROKERS] ??= new Map<
  string,
  InProcessBroker
>());

/** DNS never resolves a name under `.invalid`, so such a URL cannot reach a real broker by mistake. */
export function isInProcessHost(host: string): boolean {
  return host.endsWith('.memory.invalid');
}

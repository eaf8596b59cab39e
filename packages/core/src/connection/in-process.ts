import type { Message } from '../message/message';
import type { WireMessage } from '../message/wire';
import type { Clock } from '../support/clock';
import type { DriverConnection } from './driver';

/** A broker that lives in this process, as `MemoryBroker` does. */
export interface InProcessBroker {
  /** The clock of every application that connects to it. */
  readonly clock: Clock;
  /** Called with the function by which each of its applications would read a message. */
  addReader(read: MessageReader): void;
  /**
   * Called for each message that an application sends, before it is published with these very properties or a copy.
   * A plain send goes straight to the publisher: it is not delayed, aborted, a request or part of a transaction.
   */
  mark(properties: object, view: () => MessageView, isPlain: boolean): void;
  /** Rejects as amqplib would. */
  connect(login: InProcessLogin): Promise<DriverConnection>;
}

/** A message as a test sees it. */
export interface MessageView {
  readonly exchange: string;
  readonly routingKey: string;
  readonly payload: unknown;
  readonly message: Message;
  readonly delay?: number;
}

export type MessageReader = (wire: WireMessage, queue: string) => MessageView;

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

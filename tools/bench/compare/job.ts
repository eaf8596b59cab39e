// What the harness and a library's process send each other.

/** What to measure, before `--scale` is applied. */
export interface Workload {
  readonly kind: 'consume' | 'send' | 'rpc' | 'replay';
  /** How many messages are timed. */
  readonly count: number;
  readonly warmUp?: number;
  /** The size of a message's body. */
  readonly bytes: number;
  /** How many sends or requests are open at once. */
  readonly inFlight?: number;
  readonly queueType?: 'classic' | 'quorum' | 'stream';
  readonly validates?: boolean;
  readonly usesContract?: boolean;
  readonly isAsync?: boolean;
  /** The messages travel in producer batches. */
  readonly isBatched?: boolean;
  /** Every handler throws, so that its message is parked. */
  readonly fails?: boolean;
  /** The messages carry a trace context. */
  readonly isTraced?: boolean;
  /** Default: `order`. */
  readonly shape?: 'order' | 'shipment' | 'zod' | 'transform';
  readonly measuresMemory?: boolean;
}

/** A workload's numbers of messages, after `--scale` is applied. */
export interface Sizes {
  readonly count: number;
  readonly warmUp: number;
  readonly total: number;
  /** How many single messages measure a consumer's latency. */
  readonly probes: number;
}

export type MessageJob = Workload & Sizes & { readonly url: string; readonly queue: string };

/** Starts a listener on each of the queues. */
export interface StartJob {
  readonly kind: 'start';
  readonly url: string;
  readonly queues: string[];
}

export type Job = MessageJob | StartJob;

export type Throughput = {
  /** Messages per second. */
  readonly rate: number;
  /** Microseconds per message. */
  readonly cpu: number;
};

export type Figures = Throughput & {
  /** Latencies, in milliseconds. */
  readonly p50: number;
  readonly p99: number;
  /** Bytes in use, if the job `measuresMemory`. */
  readonly live?: number;
};

export type StartFigures = { readonly seconds: number };

// What a walk needs from its surroundings. real-venue.ts has them on RabbitMQ, and ../simulate on the model.

import type { Target } from '../../packages/operations/dist/index.js';

/** A message as the witness finds it. */
export interface Found {
  readonly body: Buffer;
  readonly headers: Readonly<Record<string, unknown>>;
}

/** One walk's virtual host, seen without Leveret. */
export interface Witness {
  /** A URL that no fault of the network touches. */
  readonly url: string;
  /** A real broker has the first, and the model the second. */
  readonly managementUrl?: string;
  readonly management?: Target['management'];
  /** Nothing if there is no such queue. */
  countsOf(queue: string): Promise<{ messageCount: number; consumerCount: number } | undefined>;
  /** Removes all that is ready. */
  take(queue: string): Promise<Found[]>;
  contentOf(stream: string): Promise<Found[]>;
  deleteQueue(name: string): Promise<void>;
  deleteExchange(name: string): Promise<void>;
  queueNames(): Promise<string[]>;
  bindings(): Promise<{ source: string; destination: string }[]>;
}

/** Where one instance of the service runs. */
export interface Process {
  readonly name: string;
  readonly url: string;
  readonly hasCrashed: boolean;
  /** Runs `work` in this process. If the process crashes first, the promise resolves then. */
  run(work: () => Promise<unknown>): Promise<void>;
  cutConsuming(): void;
}

/** The faults that only the simulation can cause. */
export interface Powers {
  /** A `process` closes its sockets as it dies. Of a `machine`, the broker learns only from missing heartbeats. */
  crash(process: Process, what: 'process' | 'machine', afterSteps?: number): void;
  /** Nothing passes between the process and the broker, until the returned function is called. */
  isolate(process: Process): () => void;
  setAlarm(isOn: boolean): void;
  restartBroker(): Promise<void>;
}

export interface Venue {
  readonly witness: Witness;
  /** Longer than every short wait in the walk, and than the repair of a deleted helper. */
  readonly patience: number;
  /** Whether the walk is waiting for other walks, so that its deadlines stand still. */
  readonly isWaiting: boolean;
  /** Of the service's processes. */
  readonly openConnections: number;
  readonly powers?: Powers;
  spawn(name: string): Process;
  /** Cuts every connection of the service. */
  cut(): void;
  /** Every connection of the service goes silent for good. New ones work. */
  silence(): void;
  /** Resolves once the broker is back. */
  killBroker(justBefore: () => Promise<void>): Promise<void>;
}

import type { Workload } from './job.js';
import { SENDS_IN_FLIGHT } from './settings.js';

export interface Contender {
  readonly id: string;
  readonly name: string;
  /** Its file in `libraries/`. */
  readonly module: string;
  /** It does not validate, and only runs the workloads that consume. */
  readonly isBare?: boolean;
  /** The folder to load Leveret from, instead of the working tree. */
  readonly packageFolder?: string;
}

export interface NamedWorkload extends Workload {
  readonly id: string;
  readonly name: string;
  /** The peers that can do this. Default: all. */
  readonly only?: readonly string[];
}

/** Leveret's rate must be at least `ratio` times that of the fastest of `peers`. */
export interface Target {
  readonly workload: string;
  readonly ratio: number;
  readonly peers: string[];
  readonly against: string;
}

export const LIBRARIES: Contender[] = [
  { id: 'bare', name: 'amqplib, no validation', module: 'amqplib', isBare: true },
  { id: 'amqplib', name: 'amqplib', module: 'amqplib' },
  { id: 'golevelup', name: '@golevelup/nestjs-rabbitmq', module: 'golevelup' },
  { id: 'rabbitmq-client', name: 'rabbitmq-client', module: 'rabbitmq-client' },
  { id: 'rascal', name: 'Rascal', module: 'rascal' },
  { id: 'leveret', name: 'Leveret', module: 'leveret' },
];

export const RELEASE: Contender = { id: 'release', name: 'Leveret, the release', module: 'leveret' };

export const CONSUME = { kind: 'consume', bytes: 200, validates: true } as const;
export const SEND = { kind: 'send', bytes: 200, inFlight: SENDS_IN_FLIGHT } as const;
export const STREAM = { ...CONSUME, queueType: 'stream' } as const;
const RPC = { kind: 'rpc', bytes: 200 } as const;

export const WORKLOADS: NamedWorkload[] = [
  { ...CONSUME, id: 'consume', name: 'Consume, transform, validate, ack', count: 24_000 },
  { ...SEND, id: 'send', name: `Confirmed sends, ${SENDS_IN_FLIGHT} in flight`, count: 24_000 },
  { ...RPC, id: 'rpc-1', name: 'RPC, one at a time', inFlight: 1, count: 2000, warmUp: 3000 },
  { ...RPC, id: 'rpc-100', name: 'RPC, 100 in flight', inFlight: 100, count: 12_000 },
  { ...CONSUME, id: 'consume-async', name: 'Consume, async handler', isAsync: true, count: 12_000 },
  { ...CONSUME, id: 'consume-transform', name: 'Consume, class with @Transform', hasTransform: true, count: 12_000 },
  { ...CONSUME, id: 'consume-quorum', name: 'Consume, quorum queue', queueType: 'quorum', count: 8000 },
  { ...STREAM, id: 'stream', name: 'Read a stream, keeping the position', count: 24_000, only: ['bare', 'amqplib'] },
  { ...SEND, id: 'send-quorum', name: 'Sends, quorum queue', queueType: 'quorum', count: 8000 },
  { ...CONSUME, id: 'consume-64k', name: 'Consume, 64 kB', bytes: 64_000, count: 1500 },
  { ...SEND, id: 'send-64k', name: 'Sends, 64 kB', bytes: 64_000, count: 2000 },
];

const OTHERS = ['golevelup', 'rabbitmq-client', 'rascal'];
const PEERS = ['amqplib', ...OTHERS];

export const TARGETS: Target[] = [
  { workload: 'consume', ratio: 1.8, peers: PEERS, against: 'the fastest peer that validates' },
  { workload: 'consume', ratio: 1.1, peers: ['bare'], against: 'amqplib with no validation' },
  { workload: 'stream', ratio: 1, peers: ['bare'], against: 'amqplib with no validation and no position' },
  { workload: 'send', ratio: 0.95, peers: ['amqplib'], against: 'amqplib' },
  { workload: 'send', ratio: 1, peers: OTHERS, against: 'the fastest of the other three' },
  { workload: 'rpc-1', ratio: 1, peers: PEERS, against: 'the fastest peer' },
  { workload: 'rpc-100', ratio: 1.4, peers: ['rabbitmq-client'], against: 'rabbitmq-client' },
];

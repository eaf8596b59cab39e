import type { Workload } from './job.js';
import { SENDS_IN_FLIGHT } from './settings.js';

export interface Contender {
  readonly id: string;
  readonly name: string;
  /** Its file in `libraries/`. */
  readonly module: string;
  /** What it does otherwise than the workload says. */
  readonly overrides?: Partial<Workload>;
  /** The folder to load Leveret from, instead of the working tree. */
  readonly packageFolder?: string;
}

export interface NamedWorkload extends Workload {
  readonly id: string;
  readonly name: string;
  /** Who runs it beside Leveret. */
  readonly peers: readonly string[];
}

/** Leveret's rate must be at least `ratio` times the peer's, and its CPU time at most that. */
export interface Target {
  readonly workload: string;
  readonly figure: 'rate' | 'cpu';
  readonly ratio: number;
  readonly peer: string;
}

export const LIBRARIES: Contender[] = [
  { id: 'bare', name: 'amqplib, no validation', module: 'amqplib', overrides: { validates: false } },
  { id: 'amqplib', name: 'amqplib', module: 'amqplib' },
  { id: 'golevelup', name: '@golevelup/nestjs-rabbitmq', module: 'golevelup' },
  { id: 'rabbitmq-client', name: 'rabbitmq-client', module: 'rabbitmq-client' },
  { id: 'rascal', name: 'Rascal', module: 'rascal' },
  { id: 'unchecked', name: 'Leveret, convertAndSend', module: 'leveret', overrides: { usesContract: false } },
  { id: 'leveret', name: 'Leveret', module: 'leveret' },
];

export const RELEASE: Contender = { id: 'release', name: 'Leveret, the release', module: 'leveret' };

export const CONSUME = { kind: 'consume', bytes: 200, validates: true } as const;
export const SEND = { kind: 'send', bytes: 200, inFlight: SENDS_IN_FLIGHT } as const;
export const STREAM = { ...CONSUME, queueType: 'stream' } as const;
const RPC = { kind: 'rpc', bytes: 200 } as const;

const ALL = ['amqplib', 'golevelup', 'rabbitmq-client', 'rascal', RELEASE.id];
const consuming = { ...CONSUME, peers: ['bare', 'amqplib', 'golevelup', RELEASE.id], count: 24_000 };
const sending = { ...SEND, peers: ['amqplib', RELEASE.id], count: 24_000 };
const publishing = { ...sending, usesContract: true, peers: ['unchecked'] };

export const WORKLOADS: NamedWorkload[] = [
  { ...consuming, id: 'consume', name: 'Consume and validate an order', peers: ['bare', ...ALL] },
  { ...consuming, id: 'consume-shipment', name: 'Consume and validate a shipment', shape: 'shipment' },
  { ...consuming, id: 'consume-zod', name: 'Consume and validate with zod', shape: 'zod' },
  { ...sending, id: 'send', name: `Confirmed sends, ${SENDS_IN_FLIGHT} in flight`, peers: ALL },
  { ...publishing, id: 'publish', name: 'Publish an order with a contract' },
  { ...publishing, id: 'publish-shipment', name: 'Publish a shipment with a contract', shape: 'shipment' },
  { ...publishing, id: 'publish-zod', name: 'Publish with a zod contract', shape: 'zod' },
  { ...RPC, id: 'rpc-1', name: 'RPC, one at a time', inFlight: 1, count: 2000, warmUp: 3000, peers: ALL },
  { ...RPC, id: 'rpc-100', name: 'RPC, 100 in flight', inFlight: 100, count: 12_000, peers: ALL },
  { ...consuming, id: 'consume-async', name: 'Consume, async handler', isAsync: true, count: 12_000 },
  { ...consuming, id: 'consume-transform', name: 'Consume, class with @Transform', shape: 'transform', count: 12_000 },
  { ...consuming, id: 'consume-quorum', name: 'Consume, quorum queue', queueType: 'quorum', count: 8000 },
  { ...STREAM, id: 'stream', name: 'Read a stream, keeping the position', count: 24_000, peers: ['bare', 'amqplib'] },
  { ...sending, id: 'send-quorum', name: 'Sends, quorum queue', queueType: 'quorum', count: 8000 },
  { ...consuming, id: 'consume-64k', name: 'Consume, 64 kB', bytes: 64_000, count: 3000 },
  { ...sending, id: 'send-64k', name: 'Sends, 64 kB', bytes: 64_000, count: 2000 },
];

/** The replay server routes no replies, and has one type of queue. */
export const canReplay = ({ kind, queueType }: Workload) => kind !== 'rpc' && queueType === undefined;

export const TARGETS: Target[] = [
  ...['consume', 'consume-shipment', 'consume-zod'].flatMap((workload): Target[] => [
    { workload, figure: 'rate', ratio: 2.2, peer: 'golevelup' },
    { workload, figure: 'rate', ratio: 1.2, peer: 'bare' },
    { workload, figure: 'cpu', ratio: 0.9, peer: 'bare' },
  ]),
  { workload: 'send', figure: 'rate', ratio: 1, peer: 'amqplib' },
  ...['publish', 'publish-shipment', 'publish-zod'].map((workload): Target => ({
    workload,
    figure: 'rate',
    ratio: 0.85,
    peer: 'unchecked',
  })),
  { workload: 'rpc-100', figure: 'rate', ratio: 1.3, peer: 'rabbitmq-client' },
  { workload: 'rpc-1', figure: 'rate', ratio: 0.95, peer: 'amqplib' },
  { workload: 'consume-64k', figure: 'rate', ratio: 0.9, peer: 'amqplib' },
  { workload: 'stream', figure: 'rate', ratio: 1, peer: 'bare' },
];

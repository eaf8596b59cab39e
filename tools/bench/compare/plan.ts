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

/** A line of the results: Leveret's figure, divided by that of the fastest of these peers. */
export interface Row {
  readonly peers: readonly string[];
  /** Default: `rate`. */
  readonly figure?: 'rate' | 'cpu';
  /** The lowest rate, or the highest CPU time. */
  readonly target?: number;
}

export interface NamedWorkload extends Workload {
  readonly id: string;
  readonly name: string;
  /** The contender that is measured. Default: `leveret`. */
  readonly ours?: string;
  readonly rows: readonly Row[];
  /** `--quick` has its first row. */
  readonly isHeadline?: boolean;
  /** The latest release can do it too. */
  readonly isInRelease?: boolean;
}

const leveretWith = (id: string, name: string, overrides: Partial<Workload>) => ({
  id,
  name,
  module: 'leveret',
  overrides,
});

export const LIBRARIES: Contender[] = [
  { id: 'bare', name: 'amqplib, no validation', module: 'amqplib', overrides: { validates: false } },
  { id: 'amqplib', name: 'amqplib', module: 'amqplib' },
  {
    id: 'singly',
    name: 'amqplib, single messages, no validation',
    module: 'amqplib',
    overrides: { validates: false, isBatched: false },
  },
  { id: 'cloudamqp', name: '@cloudamqp/amqp-client', module: 'cloudamqp' },
  { id: 'golevelup', name: '@golevelup/nestjs-rabbitmq', module: 'golevelup' },
  { id: 'rabbitmq-client', name: 'rabbitmq-client', module: 'rabbitmq-client' },
  { id: 'rascal', name: 'Rascal', module: 'rascal' },
  leveretWith('unchecked', 'Leveret, convertAndSend', { usesContract: false }),
  leveretWith('handling', 'Leveret, handling it', { fails: false }),
  leveretWith('template', 'Leveret, sending as many', { kind: 'send' }),
  leveretWith('untraced', 'Leveret without it', {}),
  { id: 'traced', name: 'Leveret with OpenTelemetry', module: 'leveret-traced' },
  { id: 'leveret', name: 'Leveret', module: 'leveret' },
];

export const RELEASE: Contender = { id: 'release', name: 'Leveret, the release', module: 'leveret' };

export const contenderOf = (id = 'leveret') => LIBRARIES.find((each) => each.id === id)!;

export const CONSUME = { kind: 'consume', bytes: 200, count: 24_000, validates: true } as const;
const SEND = { kind: 'send', bytes: 200, count: 24_000, inFlight: SENDS_IN_FLIGHT } as const;
const RPC = { kind: 'rpc', bytes: 200, isInRelease: true } as const;
const LARGE = { bytes: 64_000, count: 2500 };
const consuming = { ...CONSUME, isInRelease: true };
const sending = { ...SEND, isInRelease: true };
const publishing = { ...SEND, usesContract: true, rows: [{ peers: ['unchecked'], target: 0.85 }] };
const parking = { ...CONSUME, fails: true, count: 12_000 };
const replaying = { ...SEND, kind: 'replay', count: 40_000, warmUp: 0 } as const;
const tracing = { ...CONSUME, ours: 'traced', isTraced: true };

const FRAMEWORKS = ['golevelup', 'rabbitmq-client', 'rascal'];
const CLIENTS = ['amqplib', 'cloudamqp'];
const against = (peer: string | string[], target?: number): Row => ({ peers: [peer].flat(), target });
const validating = [
  against('golevelup', 2.2),
  against('bare', 1.2),
  { ...against('bare', 0.9), figure: 'cpu' } as const,
];

export const WORKLOADS: NamedWorkload[] = [
  {
    ...consuming,
    id: 'consume',
    name: 'Consume and validate an order',
    isHeadline: true,
    rows: [...validating, against(['amqplib', ...FRAMEWORKS])],
  },
  {
    ...consuming,
    id: 'consume-shipment',
    name: 'Consume and validate a shipment',
    shape: 'shipment',
    rows: validating,
  },
  { ...consuming, id: 'consume-zod', name: 'Consume and validate with zod', shape: 'zod', rows: validating },
  {
    ...consuming,
    id: 'consume-transform',
    name: 'Consume a class with @Transform',
    shape: 'transform',
    count: 12_000,
    rows: [against('golevelup')],
  },
  {
    ...consuming,
    id: 'consume-async',
    name: 'Consume with an async handler',
    isAsync: true,
    count: 12_000,
    rows: [against('golevelup')],
  },
  {
    ...consuming,
    id: 'consume-quorum',
    name: 'Consume from a quorum queue',
    queueType: 'quorum',
    count: 12_000,
    rows: [against('golevelup')],
  },
  { ...consuming, ...LARGE, id: 'consume-64k', name: 'Consume 64 kB', rows: [against('amqplib', 0.9)] },
  {
    ...CONSUME,
    id: 'stream',
    name: 'Read a stream, keeping the position',
    queueType: 'stream',
    rows: [against('bare', 1)],
  },
  {
    ...sending,
    id: 'send',
    name: 'Confirmed sends',
    isHeadline: true,
    rows: [against(CLIENTS, 1), against(FRAMEWORKS)],
  },
  {
    ...sending,
    id: 'send-quorum',
    name: 'Confirmed sends to a quorum queue',
    queueType: 'quorum',
    count: 12_000,
    rows: [against(CLIENTS, 1)],
  },
  { ...sending, ...LARGE, id: 'send-64k', name: 'Confirmed sends of 64 kB', rows: [against(CLIENTS)] },
  { ...publishing, id: 'publish', name: 'Publish an order with a contract' },
  { ...publishing, id: 'publish-shipment', name: 'Publish a shipment with a contract', shape: 'shipment' },
  { ...publishing, id: 'publish-zod', name: 'Publish with a zod contract', shape: 'zod' },
  {
    ...SEND,
    id: 'send-batch',
    name: 'Confirmed sends in batches',
    isBatched: true,
    count: 40_000,
    isHeadline: true,
    rows: [against('singly', 4)],
  },
  {
    ...SEND,
    ...LARGE,
    id: 'send-batch-64k',
    name: 'Confirmed sends of 64 kB in batches',
    isBatched: true,
    rows: [against('singly')],
  },
  {
    ...CONSUME,
    id: 'consume-batch',
    name: 'Consume and validate batches',
    isBatched: true,
    count: 40_000,
    isHeadline: true,
    rows: [against('singly', 2.5)],
  },
  {
    ...CONSUME,
    ...LARGE,
    id: 'consume-batch-64k',
    name: 'Consume 64 kB in batches',
    isBatched: true,
    rows: [against('singly')],
  },
  {
    ...RPC,
    id: 'rpc-100',
    name: 'Requests, 100 in flight',
    inFlight: 100,
    count: 12_000,
    isHeadline: true,
    rows: [against('rabbitmq-client', 1.5), against('amqplib')],
  },
  {
    ...RPC,
    id: 'rpc-1',
    name: 'Requests, one at a time',
    inFlight: 1,
    count: 2000,
    warmUp: 3000,
    rows: [against('amqplib', 0.95)],
  },
  { ...parking, id: 'park', name: 'Park a backlog', isHeadline: true, rows: [against('handling', 0.3)] },
  { ...parking, ...LARGE, id: 'park-64k', name: 'Park a backlog of 64 kB', rows: [against('handling')] },
  { ...replaying, id: 'replay', name: '`dlq replay`', isHeadline: true, rows: [against('template', 0.45)] },
  { ...replaying, ...LARGE, id: 'replay-64k', name: '`dlq replay` of 64 kB', rows: [against('template')] },
  {
    ...tracing,
    id: 'otel',
    name: "Consume with OpenTelemetry's SDK",
    isHeadline: true,
    rows: [against('untraced', 0.65)],
  },
  { ...tracing, ...LARGE, id: 'otel-64k', name: "Consume 64 kB with OpenTelemetry's SDK", rows: [against('untraced')] },
];

/** The replay server routes nothing, and has one type of queue. */
export const canReplay = ({ kind, queueType, fails, isBatched }: Workload) =>
  (kind === 'send' || kind === 'consume') && !queueType && !fails && !isBatched;

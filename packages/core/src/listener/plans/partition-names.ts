import { randomUUID } from 'node:crypto';
import { KEEPING_ARGUMENTS, REFUSES_WHEN_FULL } from '../../delay/waiting-queues';
import type { CompleteDeclarations, ExchangeDeclaration, Owned } from '../../topology/declarations';

/** The helpers of a partitioned queue. */
export const PartitionNames = {
  queue: (queue: string, partition: number) => `${queue}.partition.${partition}`,
  /** The exchange that leads into the partitions. Its name records their number. */
  entry: (queue: string, count: number) => `${queue}.partitions.${count}`,
  /** The exchange through which processes find each other. It exists for as long as any of the other helpers. */
  members: (queue: string) => `${queue}.partition`,
  member: (queue: string) => `${queue}.partition.member.${randomUUID()}`,
  /** Holds the messages while the number of partitions changes. */
  holding: (queue: string) => `${queue}.partition.holding`,
  /** What a helper with this name would belong to. A user's own queue or exchange can have such a name too. */
  parse(name: unknown): { readonly queue: string; readonly partition?: number; readonly count?: number } | undefined {
    const [, queue, count, partition] = HELPER.exec(String(name)) ?? [];
    const numberIn = (text: string | undefined) => (text === undefined ? undefined : Number(text));
    return queue === undefined ? undefined : { queue, partition: numberIn(partition), count: numberIn(count) };
  },
} as const;

const HELPER = /^(.+)\.partition(?:s\.(\d+)|\.(\d+)|\.holding|\.member\.[\w-]{36})?$/s;
const PARKED = 'parked';

export interface PartitionLayout {
  readonly queue: string;
  readonly count: number;
  readonly parkingQueue: string;
  /** The queue's own `x-consumer-timeout`. */
  readonly consumerTimeout: unknown;
}

export function membersExchange(queue: string, owned: Owned): ExchangeDeclaration {
  return ownExchange(PartitionNames.members(queue), 'fanout', owned);
}

export function partitionDeclarations(layout: PartitionLayout, owned: Owned): CompleteDeclarations {
  const { queue, count, parkingQueue, consumerTimeout } = layout;
  const entry = PartitionNames.entry(queue, count);
  const names = Array.from({ length: count }, (_, partition) => PartitionNames.queue(queue, partition));
  // Each hand-over counts as a delivery, so there is no limit. What a policy makes the broker drop is parked.
  const table = {
    ...KEEPING_ARGUMENTS,
    ...REFUSES_WHEN_FULL,
    'x-single-active-consumer': true,
    'x-dead-letter-exchange': entry,
    'x-dead-letter-routing-key': PARKED,
    'x-dead-letter-strategy': 'at-least-once',
    ...(consumerTimeout !== undefined && { 'x-consumer-timeout': consumerTimeout }),
  };
  const mode = owned.mode === 'check' ? 'check' : 'if-missing';
  const lasting = { ...owned, mode, durable: true, exclusive: false, autoDelete: false } as const;
  const binding = { ...owned, source: entry, target: 'queue', arguments: {} } as const;
  return {
    exchanges: [membersExchange(queue, owned), ownExchange(entry, 'direct', owned)],
    queues: names.map((name) => ({ ...lasting, name, arguments: table })),
    bindings: [
      ...names.map((destination, partition) => ({ ...binding, destination, key: String(partition) })),
      { ...binding, destination: parkingQueue, key: PARKED },
    ],
  };
}

/** It is its own alternate, so that no policy can give it one that swallows a message. */
export function ownExchange(name: string, type: string, owned: Owned): ExchangeDeclaration {
  const table = { 'alternate-exchange': name };
  return { ...owned, name, type, durable: true, autoDelete: false, internal: false, arguments: table };
}

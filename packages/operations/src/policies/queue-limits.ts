import type { Policies, ResourceKind, Settings } from './effective-policy.js';

type Table = Readonly<Record<string, unknown>>;

/** What Leveret's own queues have in place of no delivery limit. */
export const NO_DELIVERY_LIMIT = 2 ** 31 - 1;

/** What a queue's arguments and its policies say. Of two numbers the lower counts, and `Infinity` is none. */
export interface Limits {
  readonly length: number;
  readonly bytes: number;
  readonly ttl: number;
  readonly expires: number;
  /** Without the broker's default. */
  readonly deliveries: number;
  /** Whether it drops its oldest messages when it is full. */
  readonly dropsHead: boolean;
  /** The arguments that would send another queue's dead letters the same way. */
  readonly deadLetter: Table;
}

export const isLimited = ({ length, bytes }: Limits): boolean => Math.min(length, bytes) < Infinity;
export const hasDeadLetters = ({ deadLetter }: Limits): boolean => 'x-dead-letter-exchange' in deadLetter;

export function kindOf(queueType: unknown): ResourceKind {
  return queueType === 'quorum' || queueType === 'stream' ? queueType : 'classic';
}

/** The queue need not exist yet. Where the broker may pick any of several policies, the worst of each counts. */
export function limitsOf(
  queue: { readonly name: string; readonly arguments: Table },
  type: unknown,
  policies: Policies,
): Limits {
  const outcomes = policies.outcomes(kindOf(type), queue.name);
  const valuesOf = (key: string) =>
    [queue.arguments[`x-${key}`], ...outcomes.map((settings) => settings.get(key)?.value)]
      .filter((each) => each !== undefined)
      // A declaration may hold a number with its type.
      .map((each) => Number((each as { value?: unknown } | null)?.value ?? each));
  const lowest = (key: string) => Math.min(...valuesOf(key).filter((each) => each >= 0));
  // A negative delivery limit is none from RabbitMQ 4 on. Before that, it drops a message at its first requeue.
  const dropsAtOnce = !policies.isAtLeast('4') && valuesOf('delivery-limit').some((each) => each < 0);
  const sure = outcomes.find((settings) => !settings.has('dead-letter-exchange')) ?? outcomes[0]!;
  const deadLetter = ['dead-letter-exchange', 'dead-letter-routing-key']
    .map((key) => [`x-${key}`, queue.arguments[`x-${key}`] ?? sure.get(key)?.value] as const)
    .filter(([, value]) => value !== undefined);
  return {
    length: lowest('max-length'),
    bytes: lowest('max-length-bytes'),
    ttl: lowest('message-ttl'),
    expires: lowest('expires'),
    deliveries: type === 'quorum' ? (dropsAtOnce ? 0 : lowest('delivery-limit')) : Infinity,
    dropsHead: outcomes.some((settings) => dropsHead(type, queue.arguments, settings)),
    deadLetter: Object.fromEntries(deadLetter),
  };
}

/** On a quorum queue the policy wins over the argument, and `reject-publish-dlx` is taken for `drop-head`. */
export function dropsHead(type: unknown, table: Table, settings: Settings): boolean {
  const [own, given] = [table['x-overflow'], settings.get('overflow')?.value];
  return type === 'quorum' ? (given ?? own) !== 'reject-publish' : (own ?? given ?? 'drop-head') === 'drop-head';
}

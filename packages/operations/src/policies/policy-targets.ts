import { HelperQueues } from '#internal';
import type { ListedQueue } from '../management.js';
import { recordQueueNamed } from '../record-queues.js';
import type { SetUp } from '../set-up.js';
import { readersIn } from '../streams/readers.js';
import type { ResourceKind } from './effective-policy.js';
import { kindOf } from './queue-limits.js';

/** A queue or an exchange of an application, and what it is for. */
export interface PolicyTarget {
  readonly name: string;
  readonly kind: ResourceKind;
  readonly role:
    | 'waiting'
    | 'level'
    | 'keeping'
    | 'exchange'
    | 'consumed'
    | 'replays'
    | 'lock'
    | 'crash log'
    | 'limit'
    | 'partition'
    | 'positions';
  readonly arguments: Readonly<Record<string, unknown>>;
  /** The delay levels, where no delay has been sent yet. */
  readonly isUnused?: boolean;
  /** A parking queue that the user defines. */
  readonly isDefined?: boolean;

  /** A queue whose listener keeps the order of its messages. */
  readonly isOrdered?: boolean;
}

/** What exists counts as it is. A queue that does not, and has no type, would get `defaultType`. */
export function policyTargetsOf(
  { own, helpers, plans }: SetUp,
  listed: readonly ListedQueue[],
  defaultType: string,
): PolicyTarget[] {
  const existing = new Map(listed.map((each) => [each.name, each]));

  const queue = (name: string, role: PolicyTarget['role'], declared: PolicyTarget['arguments'] = {}): PolicyTarget => {
    const { type = declared['x-queue-type'] ?? defaultType, arguments: table = declared } = existing.get(name) ?? {};
    return { name, role, kind: kindOf(type), arguments: table };
  };
  const exchange = (name: string): PolicyTarget => ({
    name,
    kind: 'exchange',
    role: recordQueueNamed(name)?.role ?? 'exchange',
    arguments: {},
  });
  const readerRoles = new Map<string, PolicyTarget['role']>(
    readersIn(plans).flatMap(({ name }) => [
      [name, 'replays'],
      [HelperQueues.reader.position(name), 'positions'],
    ]),
  );
  const ofDelays = [
    ...Array.from({ length: HelperQueues.delayLevels }, (_, level) => level).flatMap((level) =>
      [HelperQueues.delayLevel(level, 'normal'), HelperQueues.delayLevel(level, 'high')]
        .filter((name, isHigh) => !isHigh || existing.has(name))
        .map((name) =>
          queue(name, 'level', { 'x-queue-type': 'quorum', 'x-message-ttl': HelperQueues.delayOfLevel(level) }),
        ),
    ),
    ...listed.filter(({ name }) => HelperQueues.isHandover(name)).map(({ name }) => queue(name, 'level')),
    queue(HelperQueues.unroutable, 'keeping', { 'x-queue-type': 'quorum' }),
    queue(HelperQueues.unmatched, 'keeping', { 'x-queue-type': 'quorum', 'x-overflow': 'reject-publish' }),
    exchange(HelperQueues.delayLevel(0, 'normal')),
  ];
  // The delays of an earlier version of the application may still be waiting out.
  const earlierWaits = listed.filter(
    ({ name }) => !helpers.queues.has(name) && plans.some((plan) => plan.name === HelperQueues.retryOwner(name)),
  );
  return [
    ...helpers
      .all()
      .queues.map(({ name, isHelper, arguments: table, preferredArguments }) =>
        queue(
          name,
          readerRoles.get(name) ??
            recordQueueNamed(name)?.role ??
            (HelperQueues.partition.parse(name) && 'partition') ??
            (isHelper ? 'keeping' : 'waiting'),
          preferredArguments ?? table,
        ),
      ),
    ...earlierWaits.map(({ name }) => queue(name, 'waiting')),
    ...plans
      .flatMap(({ parks, parkingName }) => (parks && own.queues.get(parkingName)) || [])
      .map(({ name, arguments: table }) => ({ ...queue(name, 'keeping', table), isDefined: true })),
    // One that is its own alternate takes none from a policy.
    ...helpers
      .all()
      .exchanges.filter(({ arguments: table }) => !table['alternate-exchange'])
      .map(({ name }) => exchange(name)),
    ...ofDelays.map((target) => ({ ...target, isUnused: !existing.has(HelperQueues.unroutable) })),
    // No rule is about a stream: its retention is the user's choice.
    ...plans
      .filter(({ stream }) => !stream)
      .map(({ name, keepsOrder, partitions }) => ({
        ...queue(name, 'consumed', own.queues.get(name)?.arguments),
        isOrdered: keepsOrder && !partitions,
      })),
  ];
}

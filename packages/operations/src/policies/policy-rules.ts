import { HelperQueues } from '#internal';
import type { Settings } from './effective-policy.js';
import type { PolicyTarget } from './policy-targets.js';
import { dropsHead, NO_DELIVERY_LIMIT } from './queue-limits.js';

/** What a policy's key does to one of Leveret's queues or exchanges. */
export interface Rule {
  readonly keys: readonly string[];
  readonly roles: readonly PolicyTarget['role'][];
  /** Whether it can lose a parked or waiting message, a reader's position, or the count of a shared limit. */
  readonly loses?: true;
  readonly effect: string;
  readonly when?: (value: unknown, target: PolicyTarget, settings: Settings) => boolean;
}

const WAITING = ['waiting', 'level'] as const;
const LENGTHS = ['max-length', 'max-length-bytes'];
const STREAM_SIZES = ['max-length-bytes', 'stream-max-segment-size-bytes'];
/** Below this, the broker drops a message before Leveret would park it. */
const SAFE_DELIVERY_LIMIT = 18;
/** What a listener assumes if the queue's declaration has no limit. */
const DEFAULT_DELIVERY_LIMIT = 20;
/** A crash log must outlast the restart of a process. Kubernetes waits for up to five minutes. */
const TIME_TO_RESTART = 10 * 60_000;

const isBelow = (limit: number) => (value: unknown) => Number(value) >= 0 && Number(value) < limit;
const drops: Rule['when'] = (_value, target, settings) => dropsHead(target.kind, target.arguments, settings);

export const RULES: readonly Rule[] = [
  {
    keys: ['expires'],
    roles: WAITING,
    loses: true,
    effect: 'While no application runs, the broker deletes such a queue with the messages that wait in it',
  },
  {
    keys: ['overflow'],
    roles: WAITING,
    loses: true,
    when: (value) => value !== 'reject-publish',
    effect: 'A restart of the broker can then lose messages that wait',
  },
  {
    keys: ['dead-letter-routing-key'],
    roles: ['level'],
    loses: true,
    effect: 'A delayed message then loses its routing key, so delayed sends to direct and topic exchanges are refused',
  },
  {
    keys: ['dead-letter-routing-key'],
    roles: ['waiting'],
    effect: 'A consumer that is not Leveret then sees that key on a retry',
  },
  {
    keys: ['message-ttl'],
    roles: WAITING,
    when: (value, target) => Number(value) < Number(target.arguments['x-message-ttl']),
    effect: 'Messages then come early. A Leveret listener sends them back to wait, and other consumers do not',
  },
  {
    keys: ['delivery-limit'],
    roles: WAITING,
    when: isBelow(HelperQueues.requeuesWhileWaiting),
    effect: 'A message can then come early. A Leveret listener sends it back to wait, and other consumers do not',
  },
  { keys: LENGTHS, roles: WAITING, effect: 'Past that length, messages are refused, late or early' },
  {
    keys: ['expires', 'message-ttl'],
    roles: ['keeping'],
    loses: true,
    effect: 'Messages that are kept there for a person to look at are then removed',
  },
  {
    keys: LENGTHS,
    roles: ['keeping'],
    loses: true,
    when: drops,
    effect: 'Past that length, the oldest messages that are kept there are removed',
  },
  {
    keys: LENGTHS,
    roles: ['keeping'],
    effect: 'Past that length, it refuses more. A listener that cannot park a message keeps it, and is down',
  },
  {
    keys: ['delivery-limit'],
    roles: ['keeping'],
    loses: true,
    when: isBelow(NO_DELIVERY_LIMIT),
    effect: 'Each read counts as a delivery, so the broker drops a message that is read more often',
  },
  {
    keys: ['expires', 'message-ttl'],
    roles: ['replays'],
    loses: true,
    effect: 'Replayed messages are then removed if their reader is not running',
  },
  {
    keys: LENGTHS,
    roles: ['replays'],
    loses: true,
    when: drops,
    effect: 'Past that length, the oldest replayed messages are removed',
  },
  {
    keys: ['delivery-limit'],
    roles: ['replays'],
    loses: true,
    when: isBelow(SAFE_DELIVERY_LIMIT),
    effect: 'The broker then drops a replayed message that keeps crashing the process, before Leveret can park it',
  },
  {
    keys: ['expires'],
    roles: ['partition'],
    loses: true,
    effect: 'While the listener is not running, the broker deletes such a partition with its messages',
  },
  {
    keys: ['message-ttl', 'delivery-limit', ...LENGTHS],
    roles: ['partition'],
    loses: true,
    when: isBelow(NO_DELIVERY_LIMIT),
    effect:
      'The broker can then refuse or park messages of a partition, so that later ones of their keys overtake them',
  },
  {
    keys: ['expires'],
    roles: ['lock'],
    effect:
      'The broker then deletes it while the listener is not running, and with declare: false the listener cannot start',
  },
  {
    keys: ['expires', 'message-ttl'],
    roles: ['crash log'],
    when: isBelow(TIME_TO_RESTART),
    effect:
      'A process that is slow to restart then finds no record of its crash, and may not find the message that caused it',
  },
  {
    keys: ['expires', 'message-ttl'],
    roles: ['limit'],
    loses: true,
    // Its name ends in its period.
    when: (value, { name }) => Number(value) < 1.1 * Number(name.split('.').at(-1)),
    effect: 'The shared rate limit then forgets calls too early, and allows more than it should',
  },
  { keys: LENGTHS, roles: ['limit'], effect: 'The shared rate limit can then allow fewer calls than it should' },
  {
    keys: ['alternate-exchange'],
    roles: ['limit'],
    loses: true,
    effect: 'While the queue of that name is missing, the shared rate limit then allows any number of calls',
  },
  {
    keys: ['alternate-exchange'],
    roles: ['lock', 'crash log'],
    effect: "While the queue of that name is missing, Leveret's own records then go to that exchange",
  },
  {
    keys: ['max-age'],
    roles: ['positions'],
    loses: true,
    effect: 'A reader that is stopped or idle for that long can then lose its position, and skip or repeat messages',
  },
  {
    keys: STREAM_SIZES,
    roles: ['positions'],
    when: (_value, target, settings) =>
      STREAM_SIZES.some((key) => settings.has(key) && settings.get(key)!.value !== target.arguments[`x-${key}`]),
    effect:
      "That overrides the size of the reader's log of positions. A larger log slows each start, and a smaller one can lose the position",
  },
  {
    keys: ['alternate-exchange'],
    roles: ['exchange'],
    loses: true,
    effect: 'While a helper queue is missing, its messages then go to that exchange instead of being kept',
  },
  {
    keys: ['delivery-limit'],
    roles: ['consumed'],
    when: (value, { isOrdered, arguments: table }) =>
      !!isOrdered &&
      isBelow(
        Number(table['x-delivery-limit']) < 0 ? Infinity : Number(table['x-delivery-limit'] ?? DEFAULT_DELIVERY_LIMIT),
      )(value),
    effect:
      'Its listener requeues messages to keep their order, and cannot see that limit. So a long outage, or stops during one, can ' +
      'make the broker drop or dead-letter them. Declare the queue with the same x-delivery-limit, or take it out of the pattern',
  },
  {
    keys: ['delivery-limit'],
    roles: ['consumed'],
    when: (value, { isOrdered, arguments: table }) =>
      !!isOrdered && !('x-delivery-limit' in table) && Number(value) !== DEFAULT_DELIVERY_LIMIT,
    effect:
      `Its listener cannot see that limit, and gives up the order of messages that are near ${DEFAULT_DELIVERY_LIMIT} deliveries. ` +
      'Declare the queue with the same x-delivery-limit',
  },
  {
    keys: ['delivery-limit'],
    roles: ['consumed'],
    when: (value, { arguments: table }, settings) =>
      isBelow(SAFE_DELIVERY_LIMIT)(value) &&
      !(Number(table['x-delivery-limit']) <= Number(value)) &&
      !settings.has('dead-letter-exchange') &&
      !('x-dead-letter-exchange' in table),
    effect:
      'The broker can then drop a message that keeps crashing the process, before Leveret parks it. Add a dead-letter exchange',
  },
  {
    keys: LENGTHS,
    roles: ['consumed'],
    when: (...facts) => facts[2].has('overflow') && !drops(...facts),
    effect: 'A retry or a delayed message that finds the queue full is then up to three minutes late',
  },
];

import { HelperQueues, quote } from '#internal';
import { count } from '../plural.js';
import type { SetUp } from '../set-up.js';
import { readersIn } from '../streams/readers.js';
import { effectiveSettings, patternOf, type Policies, type ResourceKind } from './effective-policy.js';

interface Target {
  readonly name: string;
  readonly kind: ResourceKind;
  readonly role: 'waiting' | 'level' | 'keeping' | 'exchange' | 'consumed' | 'replays' | 'lock' | 'positions';
  /** Of a waiting queue or a level: how long a message waits in it. */
  readonly wait?: number;
  /** As declared. */
  readonly arguments?: Readonly<Record<string, unknown>>;
  /** False for the delay levels where no delay has been sent yet. */
  readonly isInUse: boolean;
}

interface Rule {
  readonly keys: readonly string[];
  readonly roles: readonly Target['role'][];
  /** Whether it loses messages that nobody meant to lose. */
  readonly loses?: true;
  readonly effect: string;
  readonly when?: (value: unknown, target: Target, valueOf: (key: string) => unknown) => boolean;
}

const WAITING = ['waiting', 'level'] as const;
const LENGTHS = ['max-length', 'max-length-bytes'];
/** Below this, the broker drops a message before Leveret would park it. */
const SAFE_DELIVERY_LIMIT = 18;
const refuses = (overflow: unknown) => overflow === 'reject-publish';
const isLowLimit = (value: unknown) => Number(value) >= 0 && Number(value) < SAFE_DELIVERY_LIMIT;

const RULES: readonly Rule[] = [
  {
    keys: ['expires'],
    roles: WAITING,
    loses: true,
    effect: 'The broker deletes such a queue with the messages that wait in it',
  },
  {
    keys: ['overflow'],
    roles: WAITING,
    loses: true,
    when: (value) => !refuses(value),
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
    when: (value, { wait }) => Number(value) < wait!,
    effect: 'Messages then come early. A Leveret listener sends them back to wait, and other consumers do not',
  },
  { keys: LENGTHS, roles: WAITING, effect: 'Past that length, messages are refused, late or early' },
  {
    keys: ['expires', 'message-ttl'],
    roles: ['keeping'],
    effect: 'Messages that are kept there for a person to look at are then removed',
  },
  {
    keys: LENGTHS,
    roles: ['keeping'],
    when: (_value, _target, valueOf) => !refuses(valueOf('overflow')),
    effect: 'Past that length, the oldest messages that are kept there are removed',
  },
  {
    keys: ['delivery-limit'],
    roles: ['keeping'],
    when: isLowLimit,
    effect: 'Each read counts as a delivery, so pass the management URL to "leveret dlq"',
  },
  {
    keys: ['expires', 'message-ttl'],
    roles: ['replays'],
    effect: 'Replayed messages are then removed if their reader is not running',
  },
  {
    keys: LENGTHS,
    roles: ['replays'],
    when: (_value, _target, valueOf) => !refuses(valueOf('overflow')),
    effect: 'Past that length, the oldest replayed messages are removed',
  },
  {
    keys: ['delivery-limit'],
    roles: ['replays'],
    when: isLowLimit,
    effect: 'The broker then drops a replayed message that keeps crashing the process, before Leveret can park it',
  },
  {
    keys: ['expires'],
    roles: ['lock'],
    effect:
      'The broker then deletes it while the reader is not running, and with declare: false the reader cannot start',
  },
  {
    keys: ['max-age'],
    roles: ['positions'],
    loses: true,
    effect: 'A reader that is stopped or idle for that long can then lose its position, and skip or repeat messages',
  },
  {
    keys: ['max-length-bytes', 'stream-max-segment-size-bytes'],
    roles: ['positions'],
    when: (_value, target, valueOf) =>
      ['max-length-bytes', 'stream-max-segment-size-bytes'].some(
        (key) => valueOf(key) !== undefined && valueOf(key) !== target.arguments?.[`x-${key}`],
      ),
    effect:
      "That overrides the size of the reader's log of positions. A larger log slows each start, and a smaller one can lose the position",
  },
  {
    keys: ['alternate-exchange'],
    roles: ['exchange'],
    effect: 'While a helper queue is missing, its messages then go to that exchange instead of being kept',
  },
  {
    keys: ['delivery-limit'],
    roles: ['consumed'],
    when: (value, target, valueOf) =>
      isLowLimit(value) &&
      !(Number(target.arguments?.['x-delivery-limit']) <= Number(value)) &&
      (valueOf('dead-letter-exchange') ?? target.arguments?.['x-dead-letter-exchange']) === undefined,
    effect:
      'The broker then drops a message that keeps crashing the process, before Leveret can park it. Add a dead-letter exchange',
  },
  {
    keys: LENGTHS,
    roles: ['consumed'],
    when: (_value, _target, valueOf) => String(valueOf('overflow')).startsWith('reject-publish'),
    effect: 'A retry or a delayed message that finds the queue full is then up to three minutes late',
  },
];

const ADVICE = {
  ordinary: 'Import the policies of "leveret topology --format definitions", which keep it away from the helpers.',
  operator: "No policy overrides an operator policy, so take Leveret's helpers out of its pattern.",
};

/** What the broker's policies do to the configured queues and their helpers. `typeOf` knows the queues that exist. */
export function policyFindings(setUp: SetUp, policies: Policies, typeOf: (queue: string) => string | undefined) {
  const groups = new Map<string, { names: Set<string>; isProblem: boolean; text: (subject: string) => string }>();
  for (const target of targetsOf(setUp, typeOf)) {
    const settings = effectiveSettings(policies, target.kind, target.name);
    for (const [key, { value, policy, isOperators }] of settings) {
      const rule = RULES.find(({ keys, roles }) => keys.includes(key) && roles.includes(target.role));
      if (!rule || rule.when?.(value, target, (other) => settings.get(other)?.value) === false) continue;
      const isProblem = !!rule.loses && target.isInUse;
      const advice = target.role === 'consumed' ? '' : ` ${ADVICE[isOperators ? 'operator' : 'ordinary']}`;
      const text = (subject: string) =>
        `The ${isOperators ? 'operator ' : ''}policy ${quote(policy.name)} sets ${key} ${JSON.stringify(value)} on ${subject}. ${rule.effect}.${advice}`;
      const id = `${isProblem} ${text('')}`;
      groups.set(id, { names: (groups.get(id)?.names ?? new Set<string>()).add(target.name), isProblem, text });
    }
  }
  const lines = (isProblem: boolean) =>
    [...groups.values()]
      .filter((group) => group.isProblem === isProblem)
      .map(({ names, text }) => text(subjectOf([...names])));
  const notes = [...policies.ordinary, ...policies.operator]
    .filter((policy) => !patternOf(policy))
    .map(({ name }) => `The pattern of the policy ${quote(name)} could not be read, so that policy was left out.`);
  return { problems: lines(true), warnings: lines(false), notes };
}

function subjectOf([first, ...others]: readonly string[]): string {
  return `${quote(first!)}${others.length > 0 ? ` and ${count(others.length, 'other')}` : ''}`;
}

function targetsOf({ own, helpers, plans }: SetUp, typeOf: (queue: string) => string | undefined): Target[] {
  const kindOf = (name: string, declared: unknown) => {
    const type = typeOf(name) ?? declared;
    return type === 'quorum' || type === 'stream' ? type : 'classic';
  };
  const readerRoles = new Map<string, Target['role']>(
    readersIn(plans).flatMap(({ name }) => [
      [name, 'replays'],
      [HelperQueues.reader.lock(name), 'lock'],
      [HelperQueues.reader.position(name), 'positions'],
    ]),
  );
  const isInUse = typeOf(HelperQueues.unroutable) !== undefined;
  return [
    ...helpers.all().queues.map(({ name, isHelper, arguments: table }): Target => ({
      name,
      kind: kindOf(name, table['x-queue-type']),
      role: readerRoles.get(name) ?? (isHelper ? 'keeping' : 'waiting'),
      arguments: table,
      wait: Number(table['x-message-ttl']),
      isInUse: true,
    })),
    ...helpers.all().exchanges.map(({ name }): Target => ({ name, kind: 'exchange', role: 'exchange', isInUse: true })),
    ...Array.from({ length: HelperQueues.delayLevels }, (_, level): Target => ({
      name: HelperQueues.delayLevel(level, 'normal'),
      kind: 'quorum',
      role: 'level',
      wait: HelperQueues.delayOfLevel(level),
      isInUse,
    })),
    { name: HelperQueues.unroutable, kind: 'quorum', role: 'keeping', isInUse },
    { name: HelperQueues.delayLevel(0, 'normal'), kind: 'exchange', role: 'exchange', isInUse },
    // No rule is about a stream: its retention is the user's choice.
    ...plans
      .filter(({ stream }) => !stream)
      .map(({ name }): Target => {
        const table = own.queues.get(name)?.arguments;
        return { name, kind: kindOf(name, table?.['x-queue-type']), role: 'consumed', arguments: table, isInUse: true };
      }),
  ];
}

// What a seed stands for. A new feature joins the walk here, and in the ledger if it makes a new promise.
import { Random } from './random.js';

const HELPERS = '^(leveret\\.delay\\.[0-9]|work\\.retry\\.)';

export const POLICIES = {
  'delivery limit': { pattern: '.*', definition: { 'delivery-limit': 5 } },
  'dead-letter exchange': { pattern: '.*', definition: { 'dead-letter-exchange': 'dlx' } },
  'dead-letter key': {
    pattern: '.*',
    definition: { 'dead-letter-exchange': 'dlx', 'dead-letter-routing-key': 'dead' },
  },
  'reject-publish': { pattern: '.*', definition: { overflow: 'reject-publish', 'max-length': 100_000 } },
  'short ttl': { pattern: HELPERS, definition: { 'message-ttl': 100 } },
  'short drop-head': { pattern: HELPERS, definition: { overflow: 'drop-head', 'max-length': 3 } },
} as const;

/** What a handler does with a message, or how it is sent. */
export const BEHAVIOURS = [
  'slow',
  'fails once',
  'retry after',
  'hangs once',
  'poison',
  'delayed',
  'delayed to queue',
  'urgent retry',
] as const;
export type Behaviour = (typeof BEHAVIOURS)[number] | 'good' | 'crashes';

const GRACEFUL = ['stop', 'many stops', 'restart', 'rolling deploy', 'stop while starting'] as const;
const DELETIONS = ['delete exchange', 'delete queue', 'delete queue while away'] as const;
const OUTAGES = ['cut', 'cut consuming', 'silence', 'listen during cut', 'kill broker'] as const;
const PAUSES = ['pause', 'many pauses', 'stop while paused'] as const;
/** Each holds messages back in the process. */
const HOLD_UPS = [...PAUSES, 'cut while paused', 'dependency down'] as const;
/** For the named reader of a stream. */
const OF_READER = ['delete reader helper', 'delete positions', 'cut beside a standby'] as const;
const OF_PARTITIONS = ['repartition', 'scale out and in'] as const;
export type RealFault = (
  | typeof GRACEFUL
  | typeof DELETIONS
  | typeof OUTAGES
  | typeof HOLD_UPS
  | typeof OF_READER
  | typeof OF_PARTITIONS
)[number];

const CRASHES = [
  'crash',
  'many crashes',
  'crash while stopping',
  'crash under alarm',
  'machine crash',
  'crashing message',
] as const;
const DISTURBANCES = ['partition', 'alarm', 'restart broker'] as const;
const OF_STORE = ['store down'] as const;
const OF_BREAKER = ['deploy during outage', 'lone poison'] as const;
const CHANGES = ['queue removed and added', 'concurrency changes'] as const;
/** Each takes minutes or hours. */
const LONG = ['long outage', 'long pause', 'long waits', 'consumer timeout'] as const;
/** Only the simulation has these. */
export type SimulatedFault = (
  | typeof CRASHES
  | typeof DISTURBANCES
  | typeof OF_STORE
  | typeof OF_BREAKER
  | typeof CHANGES
  | typeof LONG
)[number];
export type Fault = RealFault | SimulatedFault;

/** The percentage of seeds whose queue is a stream. */
const STREAM_SHARE = 25;

/** What is left out is the plainest choice, so taking something out always leaves a scenario. */
export interface Scenario {
  readonly seed: number;
  /** Of the model. A scenario for a real broker has none, nor any of the next five. */
  readonly version?: '4.2' | '4.3';
  readonly replicas?: number;
  /** How many messages are sent at a time. */
  readonly burst?: number;
  readonly slowNetwork?: true;
  readonly breakerCheck?: true;
  readonly orderScope?: 'process';
  readonly type?: 'classic' | 'quorum';
  /** The queue is a stream, with such a reader. One with `lastOffset` has a name too. */
  readonly stream?: 'named' | 'unnamed' | 'lastOffset';
  readonly singleActive?: true;
  readonly bounded?: true;
  readonly acknowledgeMode?: 'manual' | 'none';
  readonly concurrency?: number;
  readonly prefetch?: number;
  readonly orderBy?: true;
  /** At the start. A fault may change it. */
  readonly partitions?: number;
  readonly batch?: true;
  /** The sender combines its messages into producer batches. */
  readonly batchedSends?: true;
  readonly rateLimit?: true;
  /** The rate limit holds for all replicas together. */
  readonly sharedLimit?: true;
  /** Each message belongs to a tenant, which follows it as context. */
  readonly tenants?: true;
  readonly encrypted?: true;
  /** Each body is kept in a store. */
  readonly stored?: true;
  readonly localRetries?: true;
  readonly recoverer?: true;
  readonly jitter?: true;
  readonly lowLimits?: true;
  readonly startsInBackground?: true;
  readonly circuitBreaker?: true;
  readonly contract?: true;
  readonly policy?: keyof typeof POLICIES;
  readonly behaviours: readonly Behaviour[];
  readonly faults: readonly Fault[];
}

export function scenarioOf(seed: number, streamShare = STREAM_SHARE): Scenario {
  const random = new Random(seed);
  const maybe = (percent: number) => (random.percent(percent) ? (true as const) : undefined);
  const orderBy = maybe(35);
  const batch = maybe(25);
  const options = {
    seed,
    type: random.pick(['quorum', 'quorum', 'quorum', 'classic', undefined]),
    singleActive: maybe(15),
    bounded: maybe(12),
    acknowledgeMode: random.pick([undefined, undefined, undefined, 'manual', 'manual', 'none']),
    concurrency: random.pick([undefined, 4, 4, 16]),
    prefetch: random.pick([undefined, undefined, 64, 200]),
    orderBy,
    batch: orderBy ? undefined : batch,
    rateLimit: maybe(20),
    localRetries: maybe(12),
    recoverer: maybe(20),
    policy: random.percent(60) ? random.pick(Object.keys(POLICIES) as (keyof typeof POLICIES)[]) : undefined,
    behaviours: BEHAVIOURS.filter(() => random.percent(50)),
  };
  const faults: Fault[] = [];
  for (const length = 2 + random.below(4); faults.length < length;) {
    const fault = random.pick([...GRACEFUL, 'many stops', ...DELETIONS, ...OUTAGES, 'cut']);
    if (isPromisedThrough(fault, { ...options, faults })) faults.push(fault);
  }
  // Drawn last, so that a seed keeps the faults that it had.
  const tuning = { jitter: maybe(20), lowLimits: maybe(20), startsInBackground: maybe(20) };
  const circuitBreaker = allowsBreaker({ ...options, faults }) ? maybe(40) : undefined;
  for (const fault of HOLD_UPS) {
    const isDrawn = random.percent(fault === 'dependency down' ? 80 : 20);
    if (isDrawn && isPromisedThrough(fault, { ...options, circuitBreaker, faults }))
      faults.splice(random.below(faults.length + 1), 0, fault);
  }
  // From a generator of their own, for the same reason.
  const extra = new Random(`features ${seed}`);
  const features = {
    sharedLimit: (extra.percent(60) && options.rateLimit) || undefined,
    tenants: extra.percent(40) || undefined,
  } as const;
  const ofBodies = new Random(`bodies ${seed}`);
  const bodies = { encrypted: ofBodies.percent(25) || undefined, stored: ofBodies.percent(20) || undefined } as const;
  const scenario = { ...options, ...tuning, ...features, ...bodies, circuitBreaker, contract: maybe(30), faults };
  const placed = maybe(streamShare) ? onStream(scenario, random) : partitioned(scenario, extra);
  const batchedSends = (new Random(`batches ${seed}`).percent(35) && allowsBatchedSends(placed)) || undefined;
  return JSON.parse(JSON.stringify({ ...placed, batchedSends })) as Scenario;
}

/** Gives partitions to some of the scenarios that allow them. */
function partitioned(base: Scenario, random: Random): Scenario {
  if (!allowsPartitions(base) || !random.percent(55)) return base;
  const faults = [...base.faults];
  for (const fault of OF_PARTITIONS) if (random.percent(45)) faults.splice(random.below(faults.length + 1), 0, fault);
  return { ...base, partitions: random.pick([2, 3, 4]), faults };
}

/** Under that policy, the broker parks a good message that changes hands too often. */
function allowsPartitions({ orderBy, bounded, acknowledgeMode, orderScope, policy }: Scenario): boolean {
  return !!orderBy && !bounded && acknowledgeMode !== 'none' && !orderScope && policy !== 'delivery limit';
}

/** A sealed body goes alone, and `lastOffset` parks a batch. */
function allowsBatchedSends({ encrypted, stored, stream }: Scenario): boolean {
  return !encrypted && !stored && stream !== 'lastOffset';
}

/** Without the features that the latest release lacks. */
export function forRelease({
  sharedLimit: _limit,
  tenants: _tenants,
  encrypted: _encrypted,
  stored: _stored,
  partitions: _count,
  batchedSends: _batches,
  ...scenario
}: Scenario): Scenario {
  return { ...scenario, faults: scenario.faults.filter((fault) => !isAmong(fault, OF_PARTITIONS)) };
}

/** The seed's scenario for a real broker, with more that only the simulation can play. */
export function simulatedScenarioOf(
  seed: number,
  fixed: Pick<Scenario, 'version'> & { streamShare?: number } = {},
): Scenario {
  const base = scenarioOf(seed, fixed.streamShare);
  const random = new Random(`simulated ${seed}`);
  const maybe = (percent: number) => (random.percent(percent) ? (true as const) : undefined);
  const version = random.pick(['4.2', '4.3']);
  const orderScope =
    base.orderBy && !base.stream && !base.singleActive && maybe(15) && !base.partitions ? 'process' : undefined;
  const breakerCheck = base.circuitBreaker && maybe(25);
  const options: Scenario = {
    ...base,
    version: fixed.version ?? version,
    orderScope,
    // With a check, a poison message is parked even in a strict order.
    behaviours: breakerCheck ? [...new Set([...base.behaviours, 'poison' as const])] : base.behaviours,
    // A no-ack message that a full waiting queue refuses is lost at a stop. This policy also turns off
    // at-least-once dead-lettering, so the broker drops a due message that a full queue refuses.
    policy:
      (base.acknowledgeMode === 'none' || base.bounded) && base.policy === 'short drop-head' ? undefined : base.policy,
    replicas: allowsReplicas({ ...base, orderScope })
      ? random.pick([undefined, undefined, undefined, 2, 3])
      : undefined,
    burst: random.pick([8, 20, 40]),
    slowNetwork: maybe(30),
    breakerCheck,
  };
  const drawn = [...base.faults];
  const add = (fault: Fault) => drawn.splice(random.below(drawn.length + 1), 0, fault);
  for (let count = random.below(3); count > 0; count--)
    add(random.pick([...CRASHES, ...DISTURBANCES, 'rolling deploy']));
  for (const fault of OF_BREAKER) if (random.percent(30)) add(fault);
  for (const fault of CHANGES) if (random.percent(15)) add(fault);
  if (random.percent(base.circuitBreaker ? 25 : 10))
    add(random.pick(base.circuitBreaker ? [...LONG, 'long outage', 'long outage'] : LONG.slice(1)));
  if (base.stored && base.orderBy) add('store down');
  // One outage anywhere excuses every second delivery, so some seeds have none.
  const isGentle = random.percent(12);
  if (isGentle) add(random.pick(GRACEFUL));
  const faults: Fault[] = [];
  for (const fault of isGentle ? drawn.filter(isGraceful) : drawn)
    if (isPromisedThrough(fault, { ...options, faults })) faults.push(fault);
  return JSON.parse(JSON.stringify({ ...options, faults })) as Scenario;
}

/** Keeps as much of a scenario as a stream allows. */
function onStream(base: Scenario, random: Random): Scenario {
  const stream = random.pick(['named', 'named', 'named', 'unnamed', 'lastOffset']);
  const options: Scenario = {
    ...base,
    stream,
    type: undefined,
    singleActive: undefined,
    bounded: undefined,
    acknowledgeMode: base.acknowledgeMode === 'none' ? undefined : base.acknowledgeMode,
    // A delayed message that comes early cannot be sent back to wait.
    policy: base.policy?.startsWith('short') ? undefined : base.policy,
    // The walk handles a batch's messages side by side, so that no one offset could stand for them.
    ...(stream === 'lastOffset' && { concurrency: undefined, orderBy: undefined, batch: undefined }),
  };
  const circuitBreaker = allowsBreaker(options) ? base.circuitBreaker : undefined;
  const drawn = [...base.faults];
  for (const fault of OF_READER) if (random.percent(25)) drawn.splice(random.below(drawn.length + 1), 0, fault);
  const faults: Fault[] = [];
  for (const fault of drawn) if (isPromisedThrough(fault, { ...options, circuitBreaker, faults })) faults.push(fault);
  while (faults.length < 2) faults.push(random.pick(['cut', 'cut consuming', 'pause']));
  return { ...options, circuitBreaker, faults };
}

export function hasReader({ stream }: Scenario): boolean {
  return stream === 'named' || stream === 'lastOffset';
}

/** Before RabbitMQ 4.3, hours of outage use up the delivery limit. `start()` warns of that, and the walk takes its advice. */
export function needsRaisedLimit(scenario: Scenario): boolean {
  const { version, faults, circuitBreaker } = scenario;
  return (
    !!circuitBreaker && isOrderedQuorum(scenario) && (!version || (version === '4.2' && faults.includes('long outage')))
  );
}

function isOrderedQuorum(scenario: Scenario): boolean {
  return scenario.type === 'quorum' && !scenario.partitions && keepsOrder({ ...scenario, batch: undefined });
}

/** In a strict order, only a check can show that a message is poison. A policy's delivery limit cannot be seen. */
function allowsBreaker(scenario: Scenario): boolean {
  const { acknowledgeMode, orderBy, singleActive, localRetries, concurrency = 1, behaviours } = scenario;
  const isStrict = !orderBy && (singleActive ?? localRetries ?? scenario.stream) && concurrency === 1;
  if (scenario.policy === 'delivery limit' && isOrderedQuorum(scenario)) return false;
  return acknowledgeMode !== 'none' && !(isStrict && behaviours.includes('poison') && !scenario.breakerCheck);
}

/** Each reader with no name gets every message, and local retries alone keep no order between processes. */
function allowsReplicas(scenario: Scenario): boolean {
  const { stream, orderBy, singleActive, acknowledgeMode } = scenario;
  if (stream) return hasReader(scenario);
  if (scenario.orderScope) return false;
  return !keepsOrder(scenario) || (!!(orderBy ?? singleActive) && acknowledgeMode !== 'none');
}

/** Leaves out the combinations for which docs/limits.md says that messages can be lost or reordered. */
function isPromisedThrough(fault: Fault, scenario: Scenario): boolean {
  const { acknowledgeMode, policy, singleActive, bounded, type, faults } = scenario;
  const dropsHead = policy === 'short drop-head';
  if (isAmong(fault, OF_PARTITIONS)) return !!scenario.partitions;
  if (fault === 'dependency down') return !!scenario.circuitBreaker;
  if (isAmong(fault, [...CRASHES, ...DISTURBANCES, ...OF_STORE, ...OF_BREAKER, ...CHANGES, ...LONG]))
    return isSimulatedThrough(fault, scenario);
  if (scenario.stream) return isPromisedOnStream(fault, scenario);
  if (isAmong(fault, OF_READER)) return false;
  // Order by key between processes is newer than the release, which the real walk also runs.
  if (fault === 'rolling deploy')
    return allowsReplicas(scenario) && !!(scenario.version ?? singleActive ?? !scenario.orderBy);
  if (!isOutage(fault)) return !(dropsHead && fault === 'delete exchange');
  if (acknowledgeMode === 'none') return false;
  if (fault === 'kill broker' && (dropsHead || (bounded && type !== 'quorum') || faults.includes(fault))) return false;
  // A lost link counts toward the limit, and where order is kept no copy can start the count again.
  return !(policy === 'delivery limit' && keepsOrder(scenario) && faults.filter(isOutage).length >= 3);
}

function isSimulatedThrough(fault: SimulatedFault, scenario: Scenario): boolean {
  const { circuitBreaker, acknowledgeMode, policy, stream, type, version, behaviours } = scenario;
  const isLike = (other: RealFault) => isPromisedThrough(other, scenario);
  const survivesCrash = stream !== 'unnamed' && isLike('cut');
  // The broker drops a message at this policy's limit, which Leveret cannot see.
  const hasLowLimit = policy === 'delivery limit' && type === 'quorum';
  switch (fault) {
    case 'crash':
    case 'crash while stopping':
    case 'crash under alarm':
      return survivesCrash;
    case 'many crashes':
    case 'crashing message':
      return survivesCrash && !hasLowLimit;
    case 'machine crash':
      return survivesCrash && allowsReplicas(scenario);
    case 'partition':
      return isLike('silence');
    case 'restart broker':
      return isLike('kill broker');
    case 'store down':
      // Otherwise it is an ordinary failure, which uses attempts that the ledger does not see. So is a handler's timeout.
      return !!scenario.stored && !!scenario.orderBy && !behaviours.includes('hangs once');
    case 'alarm':
    case 'long pause':
      return true;
    case 'queue removed and added':
      return isLike('stop');
    case 'concurrency changes':
      return !!scenario.concurrency;
    case 'long outage':
      return !!circuitBreaker;
    case 'deploy during outage':
      return !!circuitBreaker && isLike('rolling deploy');
    case 'lone poison':
      return !!circuitBreaker && allowsBreaker({ ...scenario, behaviours: ['poison'] });
    case 'long waits':
      return !policy?.startsWith('short');
    case 'consumer timeout':
      // With that behaviour, the listener's own timeout comes first.
      if (stream || acknowledgeMode === 'none' || behaviours.includes('hangs once')) return false;
      return isLike('cut') && (version === '4.2' || type === 'quorum' || !!scenario.partitions);
  }
}

function isPromisedOnStream(fault: Fault, { stream, faults, replicas }: Scenario): boolean {
  // Only the process that reads knows the position then.
  if (fault === 'delete positions' && replicas) return false;
  if (fault === 'kill broker') return !faults.includes(fault);
  // An offset alone cannot tell a stream from one that was created again.
  if (stream === 'lastOffset') return !fault.startsWith('delete queue');
  // With no name there is no position, so a stop skips what comes meanwhile.
  const needName: Fault[] = [...GRACEFUL, ...OF_READER, 'stop while paused', 'delete queue while away'];
  return stream === 'named' || !needName.includes(fault);
}

/** Whether no message of a stream can be left unfinished, at a stop, behind one that has finished. */
export function repeatsNothing(scenario: Scenario): boolean {
  const { orderBy, behaviours, faults } = scenario;
  const fails =
    faults.some((each) => isAmong(each, ['dependency down', 'long outage', ...OF_BREAKER])) ||
    behaviours.some((each) => !/^(slow|delayed)/.test(each));
  return !orderBy && (keepsOrder(scenario) || !fails);
}

/** A producer batch that is given back unfinished comes again whole, unless its remaining members can be copied. */
export function mayRepeatMembers(scenario: Scenario): boolean {
  const { batchedSends, singleActive, stream, bounded } = scenario;
  return !!batchedSends && (keepsOrder(scenario) || !!(singleActive ?? stream ?? bounded));
}

export function isOutage(fault: Fault): boolean {
  return isAmong(fault, [
    ...OUTAGES,
    ...CRASHES,
    'cut while paused',
    'partition',
    'restart broker',
    'consumer timeout',
  ]);
}

export function isGraceful(fault: Fault): boolean {
  return isAmong(fault, [
    ...GRACEFUL,
    ...PAUSES,
    ...OF_BREAKER,
    ...CHANGES,
    'scale out and in',
    'dependency down',
    'long outage',
    'long pause',
    'long waits',
  ]);
}

export function isLong(fault: Fault): boolean {
  return isAmong(fault, LONG);
}

function isAmong<const Some extends Fault>(fault: Fault, faults: readonly Some[]): fault is Some {
  return (faults as readonly Fault[]).includes(fault);
}

/** Hours of short heartbeats would cost the simulation more than all the messages. */
export function heartbeatOf({ faults }: Scenario): number {
  return faults.some(isLong) ? 20_000 : 1000;
}

export function breakerDelaysOf({ faults }: Scenario) {
  return faults.some(isLong) ? { delay: 1000, maxDelay: 30_000 } : { delay: 100, maxDelay: 400 };
}

export function retriesLocally({ orderBy, singleActive, localRetries, stream }: Scenario): boolean {
  return !!(orderBy ?? singleActive ?? localRetries ?? stream);
}

export function keepsOrder({ orderBy, singleActive, localRetries, stream, concurrency = 1, batch }: Scenario): boolean {
  return !!orderBy || (!!(singleActive || localRetries || stream) && concurrency === 1 && !batch);
}

/** Each scenario that has one thing less. */
export function simplifications(scenario: Scenario): Scenario[] {
  const { behaviours, faults, burst = 1, replicas = 1 } = scenario;
  const options = Object.keys(scenario).filter(
    (key) => !['seed', 'version', 'burst', 'behaviours', 'faults'].includes(key),
  );
  const without = (key: string) =>
    Object.fromEntries(Object.entries(scenario).filter(([name]) => name !== key)) as Scenario;
  return [
    ...faults.map((_, index) => ({ ...scenario, faults: faults.toSpliced(index, 1) })),
    ...behaviours.map((_, index) => ({ ...scenario, behaviours: behaviours.toSpliced(index, 1) })),
    ...options.map(without),
    ...(replicas > 2 ? [{ ...scenario, replicas: 2 }] : []),
    ...(burst > 1 ? [{ ...scenario, burst: Math.floor(burst / 2) }] : []),
  ].filter(
    (each: Scenario) =>
      (each.circuitBreaker ? allowsBreaker(each) : !each.breakerCheck) &&
      (!each.replicas || allowsReplicas(each)) &&
      (!each.partitions || allowsPartitions(each)) &&
      each.faults.every((fault, index) => isPromisedThrough(fault, { ...each, faults: each.faults.slice(0, index) })),
  );
}

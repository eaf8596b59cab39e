import type { Breach } from '../walk/ledger.js';
import type { Fault, Scenario } from '../walk/scenario.js';

export interface KnownFailure {
  readonly name: string;
  readonly promises: readonly string[];
  readonly when: (scenario: Scenario) => unknown;
  /** A test checks that its scenario still fails in this way, with one of several timings. If not, delete the row. */
  readonly seed: number;
}

const WRONGLY_PARKED = ['no good message parked', 'every attempt is used'];
const CULPRIT_PARKED = 'a message that crashes the process is parked';

/** The promises that the listener is known to break. They fail a run only with `--strict`. */
export const KNOWN_FAILURES: readonly KnownFailure[] = [
  {
    name: 'orderBy keeps no order between processes',
    promises: ['order by key', 'one process for a key'],
    when: (s) =>
      s.orderBy &&
      !s.singleActive &&
      !s.stream &&
      (s.replicas ?? has(s, 'rolling deploy', 'deploy during outage', 'machine crash')),
    seed: 2,
  },
  {
    name: 'circuitBreaker.check does not exist',
    promises: ['calls succeed'],
    when: (s) => s.breakerCheck,
    seed: 14,
  },
  {
    name: 'a poison message opens the breaker',
    promises: [
      'one message or key never opens the breaker',
      'a poison message delays no other',
      'a poison message is parked after one success',
    ],
    when: (s) => s.circuitBreaker,
    seed: 24,
  },
  {
    name: 'a key is stuck once the breaker has requeued its messages',
    promises: ['nothing lost, and no stall while up'],
    when: (s) => s.circuitBreaker && s.orderBy && !s.stream && (s.type !== 'quorum' || s.version === '4.3'),
    seed: 1102,
  },
  {
    name: 'a prefetch that the breaker has widened reorders a quorum queue',
    promises: ['order by key'],
    when: (s) => s.circuitBreaker && s.orderBy && s.type === 'quorum',
    seed: 42,
  },
  {
    name: 'a classic queue or a stream never parks a message that crashes the process',
    promises: [CULPRIT_PARKED, ...WRONGLY_PARKED],
    when: (s) => s.type !== 'quorum' && has(s, 'crashing message'),
    seed: 41,
  },
  {
    name: 'with late manual acks, a message that crashes the process is copied for ever',
    promises: [CULPRIT_PARKED],
    when: (s) => s.type === 'quorum' && s.acknowledgeMode === 'manual',
    seed: 1260,
  },
  {
    name: 'crashes get other messages parked, or moved to the back',
    promises: [...WRONGLY_PARKED, 'order by key'],
    when: (s) => s.type === 'quorum' && has(s, 'crashing message', 'many crashes'),
    seed: 487,
  },
  {
    name: 'a stop moves a message that has come back four times to the back',
    promises: ['order by key'],
    when: (s) => s.type === 'quorum' && has(s, 'stop while paused'),
    seed: 3207,
  },
  {
    name: 'after hours of outage, a new process takes its first message for one that crashes',
    promises: WRONGLY_PARKED,
    when: (s) => s.type === 'quorum' && s.version === '4.2' && has(s, 'long outage'),
    seed: 3713,
  },
];

export function explain(scenario: Scenario, { promise }: Breach): KnownFailure | undefined {
  return KNOWN_FAILURES.find(({ promises, when }) => promises.includes(promise) && when(scenario));
}

function has({ faults }: Scenario, ...wanted: Fault[]): boolean {
  return faults.some((fault) => wanted.includes(fault));
}

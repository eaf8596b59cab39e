import type { Breach } from '../walk/ledger.js';
import type { Scenario } from '../walk/scenario.js';

export interface KnownFailure {
  readonly name: string;
  readonly promises: readonly string[];
  readonly when: (scenario: Scenario) => unknown;
  /** It must still fail in this way. Once it passes, delete the row. */
  readonly seed: number;
}

/** The promises that the listener is known to break. They do not fail a run. */
export const KNOWN_FAILURES: readonly KnownFailure[] = [
  { name: 'check', promises: ['calls succeed'], when: (s) => s.breakerCheck, seed: 14 },
  { name: 'replicas', promises: ['order by key', 'one process for a key'], when: (s) => s.orderBy && !s.singleActive && !s.stream && (s.replicas || s.faults.some(f => ['rolling deploy', 'deploy during outage', 'machine crash'].includes(f))), seed: 14 },
  { name: 'poison', promises: ['one message or key never opens the breaker', 'a poison message delays no other', 'a poison message is parked after one success'], when: (s) => s.circuitBreaker, seed: 14 },
  { name: 'crash', promises: ['a message that crashes the process is parked','every attempt is used', 'no good message parked'], when: (s) => s.type !== 'quorum' && s.faults.includes('crashing message'), seed: 14 },
{ name: 'spin', promises: ['no busy wait'], when: () => true, seed: 14 },
{ name: 'bystander', promises: ['no good message parked','every attempt is used'], when: (s) => s.type === 'quorum' && s.faults.includes('crashing message'), seed: 14 },
];

export function explain(scenario: Scenario, { promise }: Breach): KnownFailure | undefined {
  return KNOWN_FAILURES.find(({ promises, when }) => promises.includes(promise) && when(scenario));
}

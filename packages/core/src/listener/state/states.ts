import type { Timer } from '../../support/clock';

/** Where a message is, from its arrival until the broker knows its fate. */
export type MessageState =
  /** It is being checked, or read for its ordering key. */
  | { readonly is: 'arriving' }
  /** It may start as soon as its key, a handler slot, a pause and the circuit breaker allow. */
  | { readonly is: 'waiting' }
  | { readonly is: 'running' }
  /** Its handler has returned, and is yet to ack it. */
  | { readonly is: 'open'; readonly since: number }
  /** It has failed, and the circuit breaker's `check` is asked whether that is an outage. */
  | { readonly is: 'checking' }
  /** It waits for a timer, such as that of a local retry. */
  | { readonly is: 'delayed'; readonly timer: Timer; readonly keepsSlot: boolean; readonly resume: () => void }
  | { readonly is: 'recovering' }
  /** A copy of it waits for the broker's confirm. */
  | { readonly is: 'copying' }
  /** A stop has given up on it, and the broker takes it back when the channel closes. */
  | { readonly is: 'abandoned' }
  | { readonly is: 'settled' }
  /** The broker has taken it back. Under no-ack, it is gone. */
  | { readonly is: 'lost' };

export type StateName = MessageState['is'];

/** What a failure can lead to: another attempt, the recoverer, a copy, or an ack or reject. */
const AFTER_FAILURE = ['waiting', 'delayed', 'recovering', 'copying', 'settled', 'lost'] as const;

/** The legal steps from each state. */
export const STEPS: Readonly<Record<StateName, readonly StateName[]>> = {
  arriving: AFTER_FAILURE,
  waiting: ['running', 'delayed', 'copying', 'settled', 'lost'],
  running: ['open', 'checking', ...AFTER_FAILURE],
  open: ['checking', ...AFTER_FAILURE],
  checking: AFTER_FAILURE,
  delayed: ['arriving', 'waiting', 'copying', 'abandoned', 'settled', 'lost'],
  recovering: ['copying', 'settled', 'lost'],
  copying: ['arriving', 'waiting', 'delayed', 'copying', 'abandoned', 'settled', 'lost'],
  abandoned: ['copying', 'lost'],
  settled: [],
  lost: [],
};

/** The states that carry no data. Every message shares them. */
export const State = {
  arriving: { is: 'arriving' },
  waiting: { is: 'waiting' },
  running: { is: 'running' },
  checking: { is: 'checking' },
  recovering: { is: 'recovering' },
  copying: { is: 'copying' },
  abandoned: { is: 'abandoned' },
  settled: { is: 'settled' },
  lost: { is: 'lost' },
} as const;

export function expectStep(from: StateName, to: StateName): void {
  if (!STEPS[from].includes(to))
    throw new Error(`A message cannot go from ${from} to ${to}. This is a bug in Leveret.`);
}

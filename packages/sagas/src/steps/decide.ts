import type { SagaStatus } from '../instances/saga-instance.js';
import type { UnreadProperties } from '../instances/unread-properties.js';
import type { Handle, Route } from '../routes.js';

/** An instance, as far as it decides what happens to a message. */
export interface Situation {
  readonly status: SagaStatus;
  /** A process with more upgrades has written it, or one with more properties must take its next step. */
  readonly isNewer: boolean;
  readonly state: unknown;
  readonly unread?: UnreadProperties | undefined;
}

export type Decision =
  | { readonly is: 'start' | 'on' | 'afterEnd'; readonly handle: Handle }
  | { readonly is: 'ignore' }
  | { readonly is: 'hold'; readonly because: keyof typeof REASONS };

export const REASONS = {
  unstarted: 'the instance has not started',
  unacceptable: 'no handler accepts it in the current state',
  newer: 'only a newer process can read the state',
  behind: 'earlier messages have yet to be handled',
} as const;

/** All the rules for a message that is no duplicate, and for a timer that is still set. */
export function decide({ start, on, afterEnd }: Route, { status, isNewer, state }: Situation): Decision {
  if (isNewer) return { is: 'hold', because: 'newer' };
  if (status === 'waiting') return start ? { is: 'start', handle: start } : { is: 'hold', because: 'unstarted' };
  if (status === 'ended') return afterEnd ? { is: 'afterEnd', handle: afterEnd } : { is: 'ignore' };
  if (start && on.length === 0) return { is: 'ignore' };
  const handler = on.find(({ when }) => !when || isTrue(when(state)));
  return handler ? { is: 'on', handle: handler.handle } : { is: 'hold', because: 'unacceptable' };
}

/** A promise would count as true. */
function isTrue(verdict: unknown): boolean {
  if (verdict instanceof Promise) throw new TypeError('"when" must not be async.');
  return !!verdict;
}

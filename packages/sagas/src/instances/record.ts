// An instance as it is stored. Users' tables hold this form, so it can only gain fields. Times are milliseconds since 1970.
import { createHash, randomBytes } from 'node:crypto';
import type { SagaHistoryEntry, SagaInstance, SagaStatus } from './saga-instance.js';

export const MAX_HISTORY = 100;

export interface Entry {
  readonly at: number;
  readonly message: string;
  readonly messageId?: string;
  readonly action: SagaHistoryEntry['action'];
  readonly sent?: readonly string[];
  readonly outcome?: string;
  /** There if the message has had its effect. See `markOf`. */
  readonly mark?: string;
}

/** The message itself waits in a schedule, which sends it back to the queue when its time is up. */
export interface Held {
  readonly token: string;
  readonly route: string;
  readonly message: string;
  readonly messageId: string;
  readonly since: number;
  readonly until: number;
  /** It waits for a process that can read the state. */
  readonly awaitsNewer?: true;
}

export interface Timer {
  readonly name: string;
  /** Its message carries this too. A message with another token belongs to a timer that was cancelled or replaced. */
  readonly token: string;
  readonly dueAt: number;
}

export interface Details {
  /** Where its messages arrive. It comes first and is percent-encoded, as in the outbox, so that one statement moves both. */
  readonly virtualHost?: string | undefined;
  readonly timers: readonly Timer[];
  readonly held: readonly Held[];
  readonly history: readonly Entry[];
  /** Older entries have left the history, and their marks are in a table of their own. */
  readonly hasOlder?: true;
  /** A step that keeps losing races has asked the others to wait. */
  readonly claim?: { readonly holder: string; readonly until: number } | undefined;
}

export interface InstanceRecord {
  readonly key: string;
  /** Tells this instance from an earlier or a later one with the same key. */
  readonly id: string;
  /** Counts its writes. 0 if it is not stored yet. */
  readonly revision: number;
  readonly status: SagaStatus;
  /** JSON. */
  readonly state: string | null;
  /** The number of upgrades that the state has had, plus one. */
  readonly version: number;
  readonly outcome: string | null;
  readonly details: Details;
  readonly updatedAt: number;
  readonly expiresAt: number | null;
}

/** A held message comes back by itself when its time is up. If it then never reaches its saga, its entry lapses after this. */
const LAPSE = 24 * 60 * 60 * 1000;

export function withoutLapsed(record: InstanceRecord, now: number): InstanceRecord {
  const { held } = record.details;
  const current = held.filter(({ until }) => now < until + LAPSE);
  return current.length === held.length ? record : { ...record, details: { ...record.details, held: current } };
}

/** When an instance counts as gone. */
export function expiryOf({ status, details, expiresAt }: InstanceRecord): number | null {
  if (status === 'waiting') return Math.max(...details.held.map(({ until }) => until)) + LAPSE;
  return status === 'ended' ? expiresAt : null;
}

export function newToken(): string {
  return randomBytes(12).toString('base64url');
}

export function newRecord(key: string, now: number, virtualHost: string | undefined): InstanceRecord {
  const details = { virtualHost, timers: [], held: [], history: [] };
  return {
    key,
    id: newToken(),
    revision: 0,
    status: 'waiting',
    state: null,
    version: 1,
    outcome: null,
    details,
    updatedAt: now,
    expiresAt: null,
  };
}

/**
 * What a duplicate is recognised by. Some senders give all the messages about one order the order's id. The one copy of an ignored
 * message has a token, so that its replay is no duplicate of the original.
 */
export function markOf(route: string, messageId: string, ignoredToken: string | undefined): string {
  return createHash('sha256')
    .update(JSON.stringify([route, messageId]) + (ignoredToken ?? ''))
    .digest('base64url')
    .slice(0, 22);
}

export function toInstance<State>(record: InstanceRecord, state: State | null): SagaInstance<State> {
  const { key, status, outcome, details } = record;
  return {
    key,
    status,
    state,
    outcome,
    timers: details.timers
      .toSorted((a, b) => a.dueAt - b.dueAt)
      .map(({ name, dueAt }) => ({ name, dueAt: new Date(dueAt) })),
    held: details.held.map(({ message, messageId, since, until }) => ({
      message,
      messageId,
      since: new Date(since),
      until: new Date(until),
    })),
    history: details.history.map(({ at, message, messageId = null, action, sent = [], outcome: ended = null }) => ({
      at: new Date(at),
      message,
      messageId,
      action,
      sent,
      outcome: ended,
    })),
    updatedAt: new Date(record.updatedAt),
  };
}

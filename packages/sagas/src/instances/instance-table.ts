import type { Step, Store, TableRow } from 'leveret/outbox';
import { type Details, type InstanceRecord, MAX_HISTORY, expiryOf } from './record.js';
import type { SagaStatus } from './saga-instance.js';

const COLUMNS = {
  saga: 'key',
  saga_key: 'key',
  id: 'key',
  revision: 'integer',
  status: 'key',
  state: 'text?',
  state_version: 'integer',
  outcome: 'text?',
  details: 'text',
  updated_at: 'integer',
  expires_at: 'integer?',
} as const;

export interface Page {
  readonly statuses: readonly SagaStatus[];
  readonly updatedBefore: number;
  readonly after: { readonly updatedAt: number; readonly key: string } | undefined;
  readonly limit: number;
}

/** The instances of all sagas in one store. Each method is a step of `store.transaction()` or `store.read()`. */
export class InstanceTable {
  static readonly #byStore = new WeakMap<Store, InstanceTable>();

  readonly #instances;
  readonly #marks;

  /** A store defines a table only once. */
  static of(store: Store): InstanceTable {
    return this.#byStore.get(store) ?? this.#byStore.set(store, new InstanceTable(store)).get(store)!;
  }

  private constructor(store: Store) {
    this.#instances = store.defineTable('saga', {
      columns: COLUMNS,
      primaryKey: ['saga', 'saga_key'],
      indexes: { idle: ['saga', 'status', 'updated_at', 'saga_key'], expiry: ['saga', 'expires_at'] },
    });
    this.#marks = store.defineTable('saga_seen', { columns: { id: 'key', mark: 'key' }, primaryKey: ['id', 'mark'] });
  }

  *find(saga: string, key: string): Step<InstanceRecord | undefined> {
    return (yield* this.#instances.select({ saga, saga_key: key })).map(toRecord)[0];
  }

  /** For a mark that is no longer in the history. */
  *hasOlderMark({ id }: Pick<InstanceRecord, 'id'>, mark: string): Step<boolean> {
    return (yield* this.#marks.count({ id, mark })) > 0;
  }

  /** False, with nothing changed, if another step has written since `record.revision` was read. */
  *save(saga: string, record: InstanceRecord): Step<boolean> {
    const { key, id, revision, details } = record;
    const older = details.history.slice(0, -MAX_HISTORY);
    const kept: Details =
      older.length > 0 ? { ...details, history: details.history.slice(older.length), hasOlder: true } : details;
    const values = {
      revision: revision + 1,
      status: record.status,
      state: record.state,
      state_version: record.version,
      outcome: record.outcome,
      details: JSON.stringify(kept),
      updated_at: record.updatedAt,
      expires_at: expiryOf(record),
    };
    const identity = { saga, saga_key: key, id };
    const isSaved =
      revision === 0
        ? yield* this.#instances.insert({ ...identity, ...values })
        : (yield* this.#instances.update({ ...identity, revision }, values)) > 0;
    for (const { mark } of isSaved ? older : []) if (mark !== undefined) yield* this.#marks.insert({ id, mark });
    return isSaved;
  }

  /** False in the same case as `save`. */
  *remove(saga: string, { key, id, revision, details }: InstanceRecord): Step<boolean> {
    const isRemoved = (yield* this.#instances.delete({ saga, saga_key: key, id, revision })) > 0;
    if (isRemoved && details.hasOlder) yield* this.#marks.delete({ id });
    return isRemoved;
  }

  *expired(saga: string, now: number, limit: number): Step<InstanceRecord[]> {
    const filter = { saga, expires_at: { below: now + 1 } };
    return (yield* this.#instances.select(filter, { orderBy: ['expires_at'], limit })).map(toRecord);
  }

  /** The longest idle come first. Each status is asked for by itself, so that the index gives the order. */
  *page(saga: string, { statuses, updatedBefore, after, limit }: Page): Step<InstanceRecord[]> {
    const rows: TableRow<typeof COLUMNS>[] = [];
    const options = { orderBy: ['updated_at', 'saga_key'], limit } as const;
    for (const status of statuses) {
      // A key has no NUL, so this is the next possible one.
      if (after && after.updatedAt < updatedBefore)
        rows.push(
          ...(yield* this.#instances.select(
            { saga, status, updated_at: after.updatedAt, saga_key: { from: `${after.key}\u0001` } },
            options,
          )),
        );
      const updated = { from: after ? after.updatedAt + 1 : 0, below: updatedBefore };
      rows.push(...(yield* this.#instances.select({ saga, status, updated_at: updated }, options)));
    }
    rows.sort(
      (a, b) => a.updated_at - b.updated_at || Buffer.compare(Buffer.from(a.saga_key), Buffer.from(b.saga_key)),
    );
    return rows.slice(0, limit).map(toRecord);
  }
}

export function hasExpired({ expiresAt }: InstanceRecord, now: number): boolean {
  return expiresAt !== null && expiresAt <= now;
}

function toRecord(row: TableRow<typeof COLUMNS>): InstanceRecord {
  const { saga_key: key, id, revision, state, state_version: version, outcome } = row;
  return {
    key,
    id,
    revision,
    status: row.status as SagaStatus,
    state,
    version,
    outcome,
    details: JSON.parse(row.details) as Details,
    updatedAt: row.updated_at,
    expiresAt: row.expires_at,
  };
}

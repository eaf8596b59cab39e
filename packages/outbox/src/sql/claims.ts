import { type BatchLimits, chooseRuns, fitRuns, type Line } from './batch-plan.js';
import type { Dialect } from './dialect.js';
import { type Floor, NO_FLOOR } from './floor.js';
import { isFor, OutboxTable, type Scope } from './outbox-table.js';
import type { Row } from './row.js';
import { raw, type Sql, sql } from './sql.js';
import { messageColumns } from './statements.js';
import type { Work } from './work.js';

/** What becomes of a row that was not sent. */
export interface Setback {
  /** The delay before the next attempt. `undefined` marks the row as failed. */
  readonly wait: number | undefined;
  readonly usesAttempt: boolean;
  readonly error: string;
}

/** What became of one run. Its remaining rows were not tried. */
export interface RunResult {
  readonly head: number;
  readonly key: string | null;
  readonly sent: readonly number[];
  readonly unsent?: { readonly id: number; readonly setback: Setback };
}

/** What became of the runs of one claim. */
export interface Marks {
  readonly claim: string;
  readonly results: readonly RunResult[];
}

export interface ClaimRequest extends BatchLimits {
  readonly claim: string;
  readonly lease: number;
}

interface Found {
  readonly lines: readonly Line[];
  /** The first blocked row of each key that has lost its head. */
  readonly successors: readonly number[];
  /** What the oldest `new` rows become if they are admitted. */
  readonly oldestNew: Readonly<Record<'heads' | 'followers', readonly number[]>>;
  /** When the last of those rows was added. */
  readonly seenUntil: number;
}

/** How many batches' worth of `new` rows a turn searches for rows that can join its runs. */
const LOOK_AHEAD = 3;

/**
 * The SQL that changes the status of the outbox's rows. All of it runs in a turn.
 *
 * Of each ordering key one row at most, its head, is `ready` or `failed`. Then come its `blocked` rows, where no claim has
 * to step over them, and then its `new` rows. A row with a key starts as `new`, since the transaction that adds it cannot
 * know whether the head will still be there when it commits.
 *
 * A relay sends runs. A run is a claimed head and the next rows of its key, or one claimed row without a key. Those next
 * rows need no claim of their own, since no other relay takes them while the head is there.
 */
export class Claims {
  readonly #name: string;
  readonly #table: OutboxTable;
  readonly #dialect: Dialect;
  readonly #key: Sql;

  constructor(name: string, dialect: Dialect) {
    this.#name = name;
    this.#table = new OutboxTable(name, dialect);
    this.#dialect = dialect;
    this.#key = sql`${dialect.text(sql`ordering_key`)} AS ordering`;
  }

  /** Records the last batch, and claims the next. Gives the ids of its runs, and whether another turn would find more. */
  *next(scope: Scope, marks: Marks | undefined, request: ClaimRequest): Work<{ runs: number[][]; hasMore: boolean }> {
    const { now } = this.#dialect;
    const headless = marks ? yield* this.#mark(marks) : [];
    const due = yield sql`SELECT id, due_at AS due, ${this.#key}, length(body) AS size FROM ${this.#table.ready(scope)}
      AND due_at <= ${now} ORDER BY due_at, id LIMIT ${request.rows}`;
    const { lines, successors, oldestNew, seenUntil } = yield* this.#findLines(scope, due, headless, request);
    const chosen = chooseRuns(lines, request);
    const { runs, isFull, isSaturated } = fitRuns(chosen, yield* this.#sizes(scope, chosen.flat(), due), request.rows);

    // A claim only moves `due_at`, so the rows of a relay that dies fall due again by themselves.
    const claimed = new Set(runs.map(([head]) => head!));
    const claim = sql`status = 'ready', claim = ${request.claim}, due_at = ${now} + ${Math.ceil(request.lease)}`;
    yield* this.#update([...claimed], claim);
    // A row that stays `new` saves a write. So rows are admitted only if they may hide others that the batch could use,
    // or that it overtakes.
    const overtakes = due.some((row) => claimed.has(idOf(row)) && row.integer('due') > seenUntil);
    const { heads, followers } = isSaturated && !overtakes ? { heads: [], followers: [] } : oldestNew;
    yield* this.#update(
      [...successors, ...heads].filter((id) => !claimed.has(id)),
      sql`status = 'ready'`,
    );
    yield* this.#update(followers, sql`status = 'blocked'`);
    return { runs, hasMore: isFull || heads.length + followers.length === request.rows };
  }

  /** Leaves out a run whose head has lost the claim, and rows that somebody has deleted. */
  *read(claim: string, runs: readonly (readonly number[])[]): Work<Row[][]> {
    const rows =
      yield sql`SELECT id, ${messageColumns(this.#dialect)}, attempts, ${this.#dialect.now} - added_at AS age,
      CASE WHEN claim = ${claim} THEN 1 END AS held FROM ${this.#table.withIds(runs.flat())} `;
    const byId = new Map(rows.map((row) => [idOf(row), row]));
    return runs
      .filter(([head]) => byId.get(head!)?.isNull('held') === false)
      .map((run) => run.flatMap((id) => byId.get(id) ?? []));
  }

  /** Records a batch, and claims no other. */
  *finish(marks: Marks, floor: Floor): Work<void> {
    yield* this.#unblock(yield* this.#mark(marks), floor);
  }

  *resend(ids: readonly number[]): Work<number> {
    const failed = yield* this.#failed(ids);
    yield* this.#update(failed.map(idOf), sql`status = 'ready', attempts = 0, due_at = ${this.#dialect.now}`);
    return failed.length;
  }

  *discard(ids: readonly number[]): Work<number> {
    const failed = yield* this.#failed(ids);
    if (failed.length === 0) return 0;
    yield this.#dialect.deleteByKey(this.#name, sql`id ${this.#dialect.oneOf(failed.map(idOf))}`);
    yield* this.#unblock(failed.filter(hasKey).map(keyOf), NO_FLOOR);
    return failed.length;
  }

  /** Gives the keys that are left without a head. A run whose head another relay has claimed since is left to that one. */
  *#mark({ claim, results }: Marks): Work<string[]> {
    const { now } = this.#dialect;
    // The claim of a sent row without a key is checked by its UPDATE.
    const needsCheck = ({ key, unsent }: RunResult) => key !== null || unsent !== undefined;
    const heads = results.filter(needsCheck).map(({ head }) => head);
    const rows = heads.length === 0 ? [] : yield sql`SELECT id FROM ${this.#table.withIds(heads)} AND claim = ${claim}`;
    const held = new Set(rows.map(idOf));
    const own = results.filter((result) => !needsCheck(result) || held.has(result.head));

    const isOwn = sql`AND (claim = ${claim} OR ordering_key IS NOT NULL)`;
    yield* this.#update(
      own.flatMap(({ sent }) => sent),
      sql`status = 'sent', claim = NULL, due_at = ${now}`,
      isOwn,
    );
    const groups = new Map<string, { setback: Setback; ids: number[] }>();
    for (const { id, setback } of own.flatMap(({ unsent }) => unsent ?? [])) {
      const alike = JSON.stringify(setback);
      if (!groups.has(alike)) groups.set(alike, { setback, ids: [] });
      groups.get(alike)!.ids.push(id);
    }
    for (const { ids, setback } of groups.values()) {
      const { wait, usesAttempt, error } = setback;
      const asHead = sql`claim = NULL, status = ${wait === undefined ? 'failed' : 'ready'},
        due_at = ${now} + ${Math.ceil(wait ?? 0)}, attempts = attempts + ${Number(usesAttempt)}, error = ${error}`;
      yield* this.#update(ids, asHead);
    }
    return own.flatMap(({ key, unsent }) => (key === null || unsent ? [] : key));
  }

  /** A line starts with a `due` row, the first blocked row of a `headless` key, or the first `new` row of a free key. */
  *#findLines(
    scope: Scope,
    due: readonly Row[],
    headless: readonly string[],
    { rows, runLength }: BatchLimits,
  ): Work<Found> {
    const lines: Line[] = [];
    const byKey = new Map<string, Line>();
    const begin = (row: Row) => {
      lines.push({ dueAt: row.integer('due'), ids: [idOf(row)] });
      if (hasKey(row)) byKey.set(keyOf(row), lines.at(-1)!);
    };
    /** A line that may lack some of its blocked rows must not go on with a `new` one. */
    const incomplete = new Set<string>();
    /** Returns false if no line has the row's key. */
    const join = (row: Row) => {
      const key = keyOf(row);
      if (!incomplete.has(key)) byKey.get(key)?.ids.push(idOf(row));
      return byKey.has(key);
    };
    due.forEach(begin);

    const successors: number[] = [];
    const keys = [...headless, ...byKey.keys()];
    const count = Math.min(runLength, Math.ceil(rows / keys.length));
    for (const row of yield* this.#blocked(keys, count, scope.floor)) {
      if (join(row)) continue;
      begin(row);
      successors.push(idOf(row));
    }
    for (const [key, { ids }] of byKey) if (ids.length >= count) incomplete.add(key);

    const oldestNew = { heads: [] as number[], followers: [] as number[] };
    const oldest = yield* this.#oldestNew(scope, rows);
    for (const row of oldest) {
      const isHead = !join(row) && row.isNull('head');
      if (isHead) begin(row);
      oldestNew[isHead ? 'heads' : 'followers'].push(idOf(row));
    }
    if (oldest.length === rows && byKey.size > incomplete.size && runLength > 1)
      (yield* this.#newAfter(scope, oldest)).forEach(join);
    return { lines, successors, oldestNew, seenUntil: oldest.at(-1)?.integer('due') ?? Infinity };
  }

  /** Gives nothing if a row has committed among `oldest` since those were read, since a later row could overtake it. */
  *#newAfter(scope: Scope, oldest: readonly Row[]): Work<Row[]> {
    const last = idOf(oldest.at(-1)!);
    const isUnchanged = sql`(SELECT count(*) FROM ${this.#table.new(scope)} AND id <= ${last}) = ${oldest.length}`;
    return yield sql`SELECT id, ${this.#key} FROM ${this.#table.with('new')} AND id > ${last} AND ${isUnchanged}
      ORDER BY id LIMIT ${LOOK_AHEAD * oldest.length}`;
  }

  *#oldestNew(scope: Scope, limit: number): Work<Row[]> {
    const oldest = sql`SELECT id, due_at, ordering_key FROM ${this.#table.new(scope)} ORDER BY id LIMIT ${limit}`;
    const head = this.#dialect.headOfOldest(this.#dialect.byIndex(this.#name, 'heads'), scope.floor);
    return yield sql`SELECT id, due_at AS due, ${this.#key}, (${head}) AS head FROM (${oldest}) AS oldest ORDER BY id`;
  }

  /** The first `count` blocked rows of each key, oldest first. */
  *#blocked(keys: readonly string[], count: number, floor: Floor): Work<Row[]> {
    if (keys.length === 0) return [];
    const columns = sql`id, due_at AS due, ${this.#key}`;
    const rows = yield* this.#dialect.firstOfKeys({
      table: raw(this.#name),
      blocked: this.#table.with('blocked'),
      columns,
      keys,
      count,
      floor,
    });
    return rows.sort((a, b) => idOf(a) - idOf(b));
  }

  /** The sizes of the bodies, by id. A row for another virtual host gets none. */
  *#sizes({ virtualHost }: Scope, ids: readonly number[], due: readonly Row[]): Work<Map<number, number>> {
    const entryOf = (row: Row) => [idOf(row), row.integer('size')] as const;
    const known = new Map(due.map(entryOf));
    const others = ids.filter((id) => !known.has(id));
    if (others.length === 0) return known;
    const rows =
      yield sql`SELECT id, length(body) AS size FROM ${this.#table.withIds(others)} AND ${isFor(virtualHost)}`;
    return new Map([...known, ...rows.map(entryOf)]);
  }

  *#unblock(keys: readonly string[], floor: Floor): Work<void> {
    yield* this.#update((yield* this.#blocked(keys, 1, floor)).map(idOf), sql`status = 'ready'`);
  }

  *#failed(ids: readonly number[]): Work<Row[]> {
    return yield sql`SELECT id, ${this.#key} FROM ${this.#table.withIds(ids)} AND status = 'failed'`;
  }

  *#update(ids: readonly number[], assignments: Sql, condition = sql``): Work<void> {
    if (ids.length === 0) return;
    const dialect = this.#dialect;
    yield sql`UPDATE ${dialect.byIndex(this.#name)} SET ${assignments} WHERE id ${dialect.oneOf(ids)} ${condition}`;
  }
}

const idOf = (row: Row) => row.integer('id');
const hasKey = (row: Row) => !row.isNull('ordering');
const keyOf = (row: Row) => row.text('ordering');

import { checkArguments, is, quote } from '#internal';
import { ConfigError } from 'leveret';
import { type Dialect } from './dialect.js';
import type { Row } from './row.js';
import { list, raw, type Sql, sql } from './sql.js';
import { type BaseType, baseOf, type ColumnType, type TableDefinition } from './table-definition.js';
import { countOf, type Step, type Work } from './work.js';

/** A row of a table with these columns. */
export type TableRow<Columns extends Record<string, ColumnType>> = {
  -readonly [Name in keyof Columns]:
    | (Columns[Name] extends `integer${string}` ? number : Columns[Name] extends `bytes${string}` ? Buffer : string)
    | (Columns[Name] extends `${string}?` ? null : never);
};

/** Selects the rows in which every named column has this value, or is in this range. A range includes `from` and not `below`. */
export type TableFilter<Columns extends Record<string, ColumnType>> = {
  readonly [Name in keyof Columns]?:
    | TableRow<Columns>[Name]
    | { readonly from?: NonNullable<TableRow<Columns>[Name]>; readonly below?: NonNullable<TableRow<Columns>[Name]> };
};

/** The options of `table.select()`. */
export interface SelectOptions<Columns extends Record<string, ColumnType>> {
  /** The columns to sort by, in rising order: `null` first, and text by its bytes. Default: no order. */
  readonly orderBy?: readonly (keyof Columns & string)[];
  /** The maximum number of rows. Default: no limit. */
  readonly limit?: number;
  /** Locks the rows until the transaction ends, and reads their latest state. Default: false. */
  readonly lock?: boolean;
}

const selectSchema = is.object({ orderBy: is.list(is.text), limit: is.integer(0), lock: is.boolean });
const MAX_KEY_BYTES = 255;

/** What every database stores unchanged. */
const VALUES: Readonly<Record<BaseType, readonly [expected: string, accepts: (value: unknown) => boolean]>> = {
  key: [
    `text of up to ${MAX_KEY_BYTES} bytes, with no NUL and no lone surrogate`,
    (value) => isText(value) && Buffer.byteLength(value) <= MAX_KEY_BYTES,
  ],
  text: ['text with no NUL and no lone surrogate', isText],
  integer: ['a safe integer', Number.isSafeInteger],
  bytes: ['a Buffer', (value) => Buffer.isBuffer(value)],
};

/** A table from `store.defineTable()`. Each method returns a step of `store.transaction()`. */
export class Table<Columns extends Record<string, ColumnType>> {
  readonly #name: string;
  readonly #table: Sql;
  readonly #columns: Columns;
  readonly #dialect: Dialect;

  /** @internal */
  constructor(name: string, columns: Columns, dialect: Dialect) {
    this.#name = name;
    this.#table = raw(name);
    this.#columns = { ...columns };
    this.#dialect = dialect;
  }

  /** Gives false, and changes nothing, if a row has that primary key. It waits for a transaction that is adding one. */
  insert(row: TableRow<Columns>): Step<boolean> {
    const names = new Set([...Object.keys(this.#columns), ...Object.keys(row)]);
    const values = [...names].map(
      (name) => [this.#column(name).render(this.#dialect.bind).text, this.#value(name, row[name])] as const,
    );
    return this.#dialect.insertIfNew(this.#table, Object.fromEntries(values));
  }

  /** Gives the rows that match. */
  select(filter: TableFilter<Columns>, options: SelectOptions<Columns> = {}): Step<TableRow<Columns>[]> {
    checkArguments('table.select()', [selectSchema, options]);
    return this.#select(filter, options);
  }

  /** Gives the number of rows that match. */
  count(filter: TableFilter<Columns>): Step<number> {
    return countOf(sql`SELECT count(*) AS count FROM ${this.#table} WHERE ${this.#where(filter)}`);
  }

  /** Gives the number of rows that matched. To detect a concurrent change, put a version column in both arguments. */
  update(filter: TableFilter<Columns>, changes: Partial<TableRow<Columns>>): Step<number> {
    const assignments = Object.entries(changes).map(
      ([name, value]) => sql`${this.#column(name)} = ${this.#value(name, value)}`,
    );
    if (assignments.length === 0) throw new ConfigError(`${this.#name}: update() needs a column to change.`);
    return this.#dialect.change(sql`UPDATE ${this.#table} SET ${list(assignments)} WHERE ${this.#where(filter)}`);
  }

  /** Gives the number of rows that were deleted. */
  delete(filter: TableFilter<Columns>): Step<number> {
    return this.#dialect.change(sql`DELETE FROM ${this.#table} WHERE ${this.#where(filter)}`);
  }

  *#select(
    filter: TableFilter<Columns>,
    { orderBy = [], limit, lock }: SelectOptions<Columns>,
  ): Work<TableRow<Columns>[]> {
    const dialect = this.#dialect;
    const columns = Object.entries(this.#columns).map(([name, type], index) => ({
      name,
      type: baseOf(type),
      alias: `column${index}`,
    }));
    const selected = columns.map(({ name, type, alias }) => {
      const column = this.#column(name);
      return sql`${type === 'integer' ? column : type === 'bytes' ? dialect.bytes(column) : dialect.text(column)} AS ${raw(alias)}`;
    });
    const sorted = (name: string) =>
      sql`${this.#column(name)} ${(this.#columns[name]!.endsWith('?') && dialect.nullsFirst) || sql``}`;
    const order = orderBy.length > 0 ? sql`ORDER BY ${list(orderBy.map(sorted))}` : sql``;
    const rows = yield sql`SELECT ${list(selected)} FROM ${this.#table} WHERE ${this.#where(filter)} ${order}
      ${limit === undefined ? sql`` : sql`LIMIT ${limit}`} ${lock ? dialect.forUpdate : sql``}`;
    const read = (row: Row, type: BaseType, alias: string) =>
      row.isNull(alias) ? null : row[type === 'key' ? 'text' : type](alias);
    return rows.map(
      (row) =>
        Object.fromEntries(columns.map(({ name, type, alias }) => [name, read(row, type, alias)])) as TableRow<Columns>,
    );
  }

  #where(filter: TableFilter<Columns>): Sql {
    const conditions = Object.entries(filter).flatMap(([name, wanted]: [string, unknown]) => {
      const compare = (operator: string, value: unknown) =>
        sql`${this.#column(name)} ${raw(operator)} ${this.#value(name, value)}`;
      if (wanted === null) return sql`${this.#column(name)} IS NULL`;
      if (typeof wanted !== 'object' || Buffer.isBuffer(wanted)) return compare('=', wanted);
      const bounds = Object.entries(wanted);
      if (bounds.length === 0 || bounds.some(([bound]) => bound !== 'from' && bound !== 'below'))
        throw new ConfigError(`${this.#name}.${name}: a range has from, below or both.`);
      return bounds.map(([bound, value]) => compare(bound === 'from' ? '>=' : '<', value));
    });
    return conditions.reduce((all, each) => sql`${all} AND ${each}`, sql`TRUE`);
  }

  #column(name: string): Sql {
    if (!Object.hasOwn(this.#columns, name)) throw new ConfigError(`${this.#name} has no column ${quote(name)}.`);
    return this.#dialect.quote(name);
  }

  /** `undefined` is refused, since a filter that left it out would match every row. */
  #value(name: string, value: unknown): unknown {
    const type = this.#columns[name]!;
    const [expected, accepts] = VALUES[baseOf(type)];
    if (accepts(value) || (value === null && type.endsWith('?'))) return value;
    throw new ConfigError(`${this.#name}.${name}: Invalid value (it is not shown). Expected ${expected}.`);
  }
}

/** With a prefix of 40 characters, a table's name and an index's name together fit into PostgreSQL's 63. */
const nameSchema = (length: number) =>
  is.code(
    `up to ${length} lower-case letters, digits and underscores, with a letter first`,
    (value) => typeof value === 'string' && /^[a-z][a-z0-9_]*$/.test(value) && value.length <= length,
  );
const columnList = is.list(is.text, 1);
const definitionSchema = is.object<TableDefinition>(
  {
    columns: is.map(is.choice(...Object.keys(VALUES).flatMap((type) => [type, `${type}?`]))),
    primaryKey: columnList,
    indexes: is.map(columnList),
  },
  { required: ['columns', 'primaryKey'] },
);

/** @internal */
export function checkTableDefinition(name: string, definition: TableDefinition, taken: readonly string[]): void {
  const call = 'store.defineTable()';
  checkArguments(call, [nameSchema(13), name], [definitionSchema, definition]);
  const { columns, primaryKey, indexes = {} } = definition;
  checkArguments(call, [is.list(nameSchema(40)), Object.keys(columns)], [is.list(nameSchema(8)), Object.keys(indexes)]);
  const problems = [
    ...(taken.includes(name) || /^(outbox|inbox|schedule|version)(_|$)/.test(name)
      ? [`the name ${quote(name)} is taken.`]
      : []),
    ...primaryKey
      .filter((column) => !/^(key|integer)$/.test(columns[column] ?? ''))
      .map((column) => `${quote(column)} is in the primary key, so it must be a column of the type key or integer.`),
    ...Object.values(indexes)
      .flat()
      .filter((column) => !/^(key|integer)/.test(columns[column] ?? ''))
      .map((column) => `${quote(column)} is in an index, so it must be a column of the type key or integer.`),
  ];
  if (problems.length > 0) throw new ConfigError(problems.map((problem) => `${call}: ${problem}`));
}

function isText(value: unknown): value is string {
  return typeof value === 'string' && value.isWellFormed() && !value.includes('\0');
}

import { ConfigError } from 'leveret';

/**
 * One row of a result. The statements select only integers and text, and give bytes as hex, because drivers can be set up
 * to return each type in many forms. Any form that spells the value is accepted, and anything else is an error.
 */
export class Row {
  readonly #columns: Readonly<Record<string, unknown>>;
  readonly #hasHexText: boolean;

  constructor(columns: unknown, hasHexText: boolean) {
    if (typeof columns !== 'object' || columns === null || Array.isArray(columns))
      throw wrongShape('a row is not an object');
    this.#columns = columns as Record<string, unknown>;
    this.#hasHexText = hasHexText;
  }

  isNull(name: string): boolean {
    return this.#get(name) === null;
  }

  integer(name: string): number {
    const value = this.#get(name);
    if (Number.isInteger(value)) return value as number;
    const digits = spell(value);
    if (digits === undefined || !/^-?\d+$/.test(digits)) throw wrongValue(name, 'an integer');
    return Number(digits);
  }

  /** For a column that was selected with `Dialect.text`. */
  text(name: string): string {
    const text = this.#hasHexText ? this.bytes(name).toString() : this.#get(name);
    if (typeof text !== 'string') throw wrongValue(name, 'text');
    return text;
  }

  textOrNull(name: string): string | null {
    return this.isNull(name) ? null : this.text(name);
  }

  /** For a column that was selected with `Dialect.bytes`. */
  bytes(name: string): Buffer {
    const value = this.#get(name);
    const hex = typeof value === 'string' || value instanceof Uint8Array ? spell(value) : undefined;
    const bytes = Buffer.from(hex ?? '', 'hex');
    if (bytes.length * 2 !== hex?.length) throw wrongValue(name, 'hex text');
    return bytes;
  }

  #get(name: string): unknown {
    const value = this.#columns[name];
    if (value === undefined) throw wrongShape(`a row lacks the column ${name}`);
    return value;
  }
}

export function rowsOf(result: unknown, hasHexText: boolean): Row[] {
  if (!Array.isArray(result)) throw wrongShape('a result is not an array of rows');
  return result.map((columns) => new Row(columns, hasHexText));
}

/** A decision rests on a value in a row, never on whether there is a row: a mapper that loses rows must not decide it. */
export function onlyRow(rows: readonly Row[]): Row {
  if (rows.length !== 1) throw wrongShape(`a result has ${rows.length} rows in place of one`);
  return rows[0]!;
}

export function wrongValue(column: string, expected: string): ConfigError {
  return new ConfigError(
    `The database library has changed a result: the column ${column} is not ${expected}. Check its type parsers ` +
      '(setTypeParser, types), its typeCast, its queryFormat and its character set, or give the store a pool without them.',
  );
}

export function wrongShape(problem: string): ConfigError {
  return new ConfigError(
    `The database library has changed a result: ${problem}. Check its rowsAsArray, nestTables, rowMode and result ` +
      "mappers, or give the store a pool without them. An adapter's query() must resolve to an array of objects, and a " +
      "PostgresTransaction's to { rows }.",
  );
}

/** A parser may also give a bigint, or an instance of a class for large numbers. */
function spell(value: unknown): string | undefined {
  if (value instanceof Uint8Array)
    return Buffer.from(value.buffer, value.byteOffset, value.byteLength).toString('latin1');
  return value === null ? undefined : (value as { toString?(): string }).toString?.();
}

/**
 * A column's type. A `key` is text of up to 255 bytes, and only a `key` or an `integer` can be in an index. With `?`,
 * the column can be `null`.
 */
export type ColumnType = `${'key' | 'text' | 'integer' | 'bytes'}${'' | '?'}`;

/** The argument of `store.defineTable()`. */
export interface TableDefinition<Columns extends Record<string, ColumnType> = Record<string, ColumnType>> {
  /** The type of each column, by name. */
  readonly columns: Columns;
  /** The columns that identify a row. */
  readonly primaryKey: readonly (keyof Columns & string)[];
  /** The columns of each index, by the index's name. Default: none. */
  readonly indexes?: Readonly<Record<string, readonly (keyof Columns & string)[]>>;
}

/** @internal */
export type BaseType = 'key' | 'text' | 'integer' | 'bytes';

/** @internal */
export function baseOf(type: ColumnType): BaseType {
  return type.replace('?', '') as BaseType;
}

/** @internal In a CREATE TABLE, given the database's name for each type. */
export function columnType(type: ColumnType, names: Readonly<Record<BaseType, string>>): string {
  return `${names[baseOf(type)]}${type.endsWith('?') ? '' : ' NOT NULL'}`;
}

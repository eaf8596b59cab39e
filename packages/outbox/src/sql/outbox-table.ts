import { detailsStartFor } from '../encoding.js';
import type { Dialect } from './dialect.js';
import type { Floor } from './floor.js';
import { raw, type Sql, sql } from './sql.js';

/** The rows that one relay takes. */
export interface Scope {
  readonly floor: Floor;
  /** Rows that were written for another virtual host are left to that one's relay. */
  readonly virtualHost: string;
}

/** The ways to find rows of the outbox by an index. Each result follows FROM, and ends in a condition. */
export class OutboxTable {
  readonly #name: string;
  readonly #dialect: Dialect;

  constructor(name: string, dialect: Dialect) {
    this.#name = name;
    this.#dialect = dialect;
  }

  /** The status is not a parameter, since the choice of a partial index depends on it. */
  with(status: string): Sql {
    return sql`${this.#dialect.byIndex(this.#name, status)} WHERE status = ${raw(`'${status}'`)}`;
  }

  withIds(ids: readonly number[]): Sql {
    return sql`${this.#dialect.byIndex(this.#name)} WHERE id ${this.#dialect.oneOf(ids)}`;
  }

  new({ floor }: Scope): Sql {
    return sql`${this.with('new')} AND id >= ${floor.id}`;
  }

  ready({ floor, virtualHost }: Scope): Sql {
    return sql`${this.with('ready')} AND due_at >= ${floor.dueAt} AND ${isFor(virtualHost)}`;
  }
}

/** A row that names no virtual host is for any relay. */
export function isFor(virtualHost: string, column?: Sql): Sql {
  return sql`(${startsWith(detailsStartFor(virtualHost), column)} OR NOT ${startsWith(detailsStartFor(undefined), column)})`;
}

export function startsWith(text: string, column = sql`properties`): Sql {
  return sql`substr(${column}, 1, ${raw(String(text.length))}) = ${text}`;
}

/** One SQL statement, and the values of its placeholders. */
export interface SqlStatement {
  /**
   * The SQL, with the database's own placeholders: `$1` or `?`. They are in order, and each occurs once. The text
   * contains no other `$` or `?`.
   */
  readonly text: string;
  /** The values of the placeholders: strings, numbers, Buffers and `null`. */
  readonly values: unknown[];
}

/** A piece of SQL, with its values kept apart from its text. */
export class Sql {
  readonly #texts: readonly string[];
  readonly #values: readonly unknown[];

  constructor(texts: readonly string[], values: readonly unknown[]) {
    this.#texts = texts;
    this.#values = values;
  }

  /** `bind` returns the placeholder for a value, and adds to `values` whatever must be sent with the text. */
  render(bind: (value: unknown, values: unknown[]) => string, values: unknown[] = []): SqlStatement {
    let text = this.#texts[0]!;
    for (const [index, value] of this.#values.entries())
      text += (value instanceof Sql ? value.render(bind, values).text : bind(value, values)) + this.#texts[index + 1]!;
    return { text, values };
  }
}

/** The database's clock, plus however far a test has moved the application's. */
export class MovedTime extends Sql {
  readonly #now: Sql;
  readonly #offset: () => number;

  constructor(now: Sql, offset: () => number) {
    super(['', ''], [now]);
    this.#now = now;
    this.#offset = offset;
  }

  override render(...args: Parameters<Sql['render']>): SqlStatement {
    const offset = this.#offset();
    return (offset > 0 ? sql`(${this.#now} + ${offset})` : this.#now).render(...args);
  }
}

/** A statement that changes rows. In a transaction of the user's, the store first checks that this is still open. */
export class Write extends Sql {
  constructor(statement: Sql) {
    super(['', ''], [statement]);
  }
}

/** An INSERT that returns no rows, and whose commit relays must learn of. */
export class WakingSql extends Write {}

/** Whatever is put in is a parameter, unless it is SQL itself. */
export function sql(texts: TemplateStringsArray, ...values: unknown[]): Sql {
  return new Sql(texts, values);
}

/** Only for text that Leveret wrote, and for names made from a checked prefix. */
export function raw(text: string): Sql {
  return new Sql([text], []);
}

export function list(items: readonly unknown[], separator = ', '): Sql {
  return new Sql(['', ...items.map((_, index) => (index < items.length - 1 ? separator : ''))], items);
}

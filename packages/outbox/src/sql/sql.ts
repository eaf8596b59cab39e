export type Row = Record<string, unknown>;

/** One SQL statement, and the values of its placeholders. */
export interface SqlStatement {
  /** It has the database's own placeholders, `$1` or `?`, in order and each once. It has no other `$` or `?`. */
  readonly text: string;
  /** Strings, numbers, Buffers and `null`. */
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

  /** `bind` gives the text that stands for a value, and adds to the list whatever is to be sent beside the text. */
  render(bind: (value: unknown, values: unknown[]) => string, values: unknown[] = []): SqlStatement {
    let text = this.#texts[0]!;
    for (const [index, value] of this.#values.entries())
      text += (value instanceof Sql ? value.render(bind, values).text : bind(value, values)) + this.#texts[index + 1]!;
    return { text, values };
  }
}

/** An INSERT that gives no rows, and whose commit relays must learn of. */
export class WakingSql extends Sql {
  constructor(insert: Sql) {
    super(['', ''], [insert]);
  }
}

/** Whatever is put in is a parameter, unless it is SQL itself. */
export function sql(texts: TemplateStringsArray, ...values: unknown[]): Sql {
  return new Sql(texts, values);
}

/** Only for text that Leveret wrote, and for names made from a checked prefix. */
export function raw(text: string): Sql {
  return new Sql([text], []);
}

export function list(items: readonly unknown[]): Sql {
  return new Sql(['', ...items.map((_, index) => (index < items.length - 1 ? ', ' : ''))], items);
}

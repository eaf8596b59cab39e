import type { Dialect } from './dialect.js';
import { wrongShape, wrongValue } from './row.js';
import { list, raw, sql } from './sql.js';
import type { Work } from './work.js';

/** Values that parsers and mappers like to change. */
const TEXTS = ['', " é🐇 '\\ ? $1 :name ", '0123', '{"a_b":1}', '2026-01-02T03:04:05Z', 'true'];
const BYTES = Buffer.from([0, 1, 0x89, 0xff]);
const INTEGER = Number.MAX_SAFE_INTEGER;

/** Proves that values pass through the user's library and its settings unchanged, in both directions. */
export function* roundTrip(dialect: Dialect): Work<void> {
  const { text, bytes, cast } = dialect;
  const texts = TEXTS.map((value, index) => sql`${text(cast.text(value))} AS ${raw(`text${index}`)}`);
  const rows =
    yield sql`SELECT place, ${list(texts)}, ${bytes(cast.bytes(BYTES))} AS body, ${cast.integer(INTEGER)} AS large,
    ${cast.text(null)} AS nothing FROM (SELECT 0 AS place UNION ALL SELECT 1) AS two ORDER BY place`;
  if (rows.length !== 2) throw wrongShape(`a result has ${rows.length} rows in place of two`);
  for (const [place, row] of rows.entries()) {
    const expect = (column: string, isSame: boolean) => {
      if (!isSame) throw wrongValue(column, 'the value that was sent');
    };
    TEXTS.forEach((value, index) => expect(`text${index}`, row.text(`text${index}`) === value));
    expect('body', row.bytes('body').equals(BYTES));
    expect('large', row.integer('large') === INTEGER);
    expect('nothing', row.isNull('nothing'));
    expect('place', row.integer('place') === place);
  }
}

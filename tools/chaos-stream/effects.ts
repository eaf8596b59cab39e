import { openPool } from '../../test/outbox/pool.js';
import { placeOf } from './workload.js';

/** The readers' offset and the effects of their messages, in PostgreSQL. */
export function openEffects(url: string, { withoutGuard = false } = {}) {
  // The database is never killed, so waiting for its disk would only slow the run.
  const pool = openPool(url, { options: '-c synchronous_commit=off' });
  // One statement is one transaction, in one round trip.
  const text = `
    WITH moved AS (UPDATE position SET last_offset = $1 ${withoutGuard ? '' : 'WHERE last_offset < $1'} RETURNING 1)
    INSERT INTO effects SELECT $1, $2 FROM moved`;
  return {
    /** `effects` has no unique key, so that a second effect shows. */
    create: () =>
      pool.query(`
        CREATE TABLE position (last_offset integer NOT NULL);
        INSERT INTO position VALUES (-1);
        CREATE TABLE effects (stream_offset integer NOT NULL, id integer NOT NULL)`),

    async lastOffset() {
      const { rows } = await pool.query<{ last_offset: number }>('SELECT last_offset FROM position');
      return rows[0]!.last_offset < 0 ? undefined : rows[0]!.last_offset;
    },

    apply: (offset: number, id: number) => pool.query({ name: 'apply', text, values: [offset, id] }),

    /** How many effects each message has had. */
    async counts() {
      const { rows } = await pool.query<{ stream_offset: number; id: number; total: number }>(
        'SELECT stream_offset, id, count(*)::integer AS total FROM effects GROUP BY stream_offset, id',
      );
      return new Map(rows.map((row) => [placeOf(row.stream_offset, row.id), row.total]));
    },

    close: () => pool.end(),
  };
}

export type Effects = ReturnType<typeof openEffects>;

import { randomUUID } from 'node:crypto';
import pg from 'pg';
import { freePort } from '../../packages/testing/src/broker/free-port.js';
import { findPostgres } from './find-postgres.js';
import { keepServer } from './kept-server.js';

/** A PostgreSQL of its own on 127.0.0.1. */
export async function startPostgres(find = findPostgres) {
  const programs = await find();
  const [port, password] = [await freePort(), randomUUID()];
  const url = `postgres://leveret:${password}@127.0.0.1:${port}/postgres`;
  const server = await keepServer({
    name: 'PostgreSQL',
    programs,
    env: { PORT: String(port), PASSWORD: password },
    initialize: `echo "$PASSWORD" >password &&
      initdb -D data -U leveret --pwfile password -A password -E UTF8 --no-locale --no-sync >/dev/null`,
    serve: `postgres -D data -h 127.0.0.1 -p "$PORT" -k '' -c jit=off -c max_connections=500`,
    crashSignal: 'QUIT',
    async ping() {
      const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
      await client.connect().finally(() => client.end());
    },
  });
  return { url, ...server };
}

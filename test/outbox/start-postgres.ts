import { randomUUID } from 'node:crypto';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import pg from 'pg';
import { Child } from '../../packages/testing/src/broker/child.js';
import { freePort } from '../../packages/testing/src/broker/free-port.js';
import { findPostgres, isRoot } from './find-postgres.js';

const NOBODY = 65_534;

// Each line of input starts the server or crashes it. The input ends when its writer does, even by SIGKILL.
const KEEPER = `
trap '' PIPE
folder=$(mktemp -d "$TMPDIR/leveret-postgres-XXXXXX") && cd "$folder" || exit
crash() { while [ -n "$pid" ] && kill -s QUIT "$pid" 2>/dev/null; do sleep 0.05; done; pid=; }
trap 'crash; cd /; rm -rf "$folder"' EXIT
echo "$PASSWORD" >password
initdb -D data -U leveret --pwfile password -A password -E UTF8 --no-locale --no-sync >/dev/null || exit
while read -r order; do
  crash
  if [ "$order" = start ]; then
    postgres -D data -h 127.0.0.1 -p "$PORT" -k '' -c jit=off -c max_connections=300 &
    pid=$!
  else echo crashed; fi
done`;

/** A PostgreSQL of its own on 127.0.0.1, which is gone when it is stopped or this process ends. */
export async function startPostgres(find = findPostgres) {
  const { bin, libraries } = await find();
  const [port, password] = [await freePort(), randomUUID()];
  const url = `postgres://leveret:${password}@127.0.0.1:${port}/postgres`;
  const keeper = new Child('/bin/sh', ['-c', KEEPER], {
    cwd: '/',
    ...(isRoot && { uid: NOBODY, gid: NOBODY }),
    env: {
      PATH: `${bin}:/usr/bin:/bin`,
      LD_LIBRARY_PATH: libraries,
      LC_ALL: 'C',
      TMPDIR: isRoot ? '/tmp' : tmpdir(),
      PORT: String(port),
      PASSWORD: password,
    },
  });

  async function waitFor(condition: () => unknown) {
    for (const deadline = Date.now() + 60_000; !(await condition()); await sleep(25)) {
      if (!keeper.running || Date.now() > deadline) throw new Error(`PostgreSQL does not answer:\n${keeper.output}`);
    }
  }

  async function answers() {
    const client = new pg.Client({ connectionString: url, connectionTimeoutMillis: 5000 });
    const [connected] = await Promise.allSettled([client.connect()]);
    await client.end();
    return connected.status === 'fulfilled';
  }

  const server = {
    url,
    start() {
      keeper.stdin.write('start\n');
      return waitFor(answers);
    },
    /** Ends it with no checkpoint, and keeps its data. */
    crash() {
      const before = keeper.stdout;
      keeper.stdin.write('crash\n');
      return waitFor(() => keeper.stdout !== before);
    },
    async stop() {
      keeper.stdin.end();
      await keeper.wait();
    },
  };
  await server.start();
  return server;
}

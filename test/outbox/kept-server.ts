import assert from 'node:assert/strict';
import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import { Child } from '../../packages/testing/src/broker/child.js';
import { isRoot, type Programs } from './find-server.js';

const NOBODY = 65_534;

interface Recipe {
  readonly name: string;
  readonly programs: Programs;
  readonly env: Readonly<Record<string, string>>;
  /** Shell commands, run in an empty folder. */
  readonly initialize: string;
  readonly serve: string;
  /** What ends the server with no checkpoint. */
  readonly crashSignal: string;
  /** Connects, and closes again. */
  readonly ping: () => Promise<void>;
}

/** Each line of input starts the server or crashes it. The input ends when its writer does, even by SIGKILL. */
const keeperScript = ({ name, initialize, serve, crashSignal }: Recipe) => `
trap '' PIPE
folder=$(mktemp -d "$TMPDIR/leveret-${name.toLowerCase()}-XXXXXX") && cd "$folder" || exit
crash() { while [ -n "$pid" ] && kill -s ${crashSignal} "$pid" 2>/dev/null; do sleep 0.05; done; pid=; }
trap 'crash; cd /; rm -rf "$folder"' EXIT
${initialize} || exit
while read -r order; do
  crash
  if [ "$order" = start ]; then
    ${serve} &
    pid=$!
  else echo crashed; fi
done`;

/** A database server of its own, which is gone when it is stopped or this process ends. */
export async function keepServer(recipe: Recipe) {
  const keeper = new Child('/bin/sh', ['-c', keeperScript(recipe)], {
    cwd: '/',
    ...(isRoot && { uid: NOBODY, gid: NOBODY }),
    env: {
      PATH: `${recipe.programs.bin}:/usr/bin:/bin`,
      LD_LIBRARY_PATH: recipe.programs.libraries,
      LC_ALL: 'C',
      TMPDIR: isRoot ? '/tmp' : tmpdir(),
      ...recipe.env,
    },
  });

  async function waitFor(check: () => Promise<void>) {
    for (const deadline = Date.now() + 120_000; ; await sleep(50)) {
      const [outcome] = await Promise.allSettled([check()]);
      if (outcome.status === 'fulfilled') return;
      if (!keeper.running || Date.now() > deadline)
        throw new Error(`${recipe.name} does not answer:\n${keeper.output}`, { cause: outcome.reason });
    }
  }

  const server = {
    start() {
      keeper.stdin.write('start\n');
      return waitFor(recipe.ping);
    },
    /** Ends it with no checkpoint, and keeps its data. */
    crash() {
      const before = keeper.stdout;
      keeper.stdin.write('crash\n');
      return waitFor(async () => assert.notEqual(keeper.stdout, before));
    },
    async stop() {
      keeper.stdin.end();
      await keeper.wait();
    },
  };
  await server.start();
  return server;
}

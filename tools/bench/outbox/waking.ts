// How soon a relay learns of a commit, and what that costs the writers.
import { setTimeout as sleep } from 'node:timers/promises';
import { postgresDatabase } from '../../../test/outbox/databases.js';
import { median, record } from '../results.js';
import {
  confirms,
  type DatabaseName,
  DATABASES,
  type OpenDatabase,
  payload,
  postgres,
  rabbit,
  report,
  withOutbox,
} from './stage.js';

const WAKE_LIMIT = 100;
const WRITERS = 16;
const WRITERS_SHARE = 0.9;
const WRITING_TIME = 3000;

export async function benchWaking(database: DatabaseName) {
  const times = await wakeTimes(DATABASES[database]);
  const most = Math.max(...times);
  const spread = `median ${median(times).toFixed()}, most ${most.toFixed()} ms`;
  report(most <= WAKE_LIMIT, `commit to confirm on ${database}, idle: ${spread} (limit: ${WAKE_LIMIT})`);
}

export async function benchWriters(rounds: number) {
  await commitRate({}, true);
  for (const hasRelay of [false, true]) {
    const ratios: number[] = [];
    while (ratios.length < rounds)
      ratios.push((await commitRate({}, hasRelay)) / (await commitRate({ notify: false }, hasRelay)));
    record({
      work: `${WRITERS} writers to the outbox on PostgreSQL, ${hasRelay ? 'beside a relay' : 'alone'}`,
      against: 'the same with `notify: false`',
      ratios,
      atLeast: WRITERS_SHARE,
    });
  }
}

/** `commit_delay` makes each flush wait, as a slow disk or a synchronous replica does. */
function commitRate(options: object, hasRelay: boolean) {
  const open = () => postgresDatabase(postgres.url, { max: WRITERS + 5 }, '-c commit_delay=2000 -c commit_siblings=0');
  return withOutbox(
    open,
    async (db, outbox) => {
      const relay = hasRelay ? await outbox.startRelay() : undefined;
      const write = () => db.transaction((tx) => outbox.convertAndSend(tx, '', 'q', payload));
      await Promise.all(Array.from({ length: WRITERS }, write));
      let commits = 0;
      const end = performance.now() + WRITING_TIME;
      const writer = async () => {
        for (; performance.now() < end; commits++) await write();
      };
      await Promise.all(Array.from({ length: WRITERS }, writer));
      await relay?.stop();
      await rabbit.admin.purgeQueue('q');
      return (commits * 1000) / WRITING_TIME;
    },
    options,
  );
}

/** From just before COMMIT is sent until the broker's confirm. */
function wakeTimes(open: OpenDatabase) {
  return withOutbox(open, async (db, outbox) => {
    const relay = await outbox.startRelay();
    const times: number[] = [];
    while (times.length < 100) {
      await sleep(50 + (times.length % 40));
      const message = await outbox.prepare('', 'q', payload);
      const confirmed = confirms(1);
      const start = await db.transaction(async (tx) => {
        await outbox.add(tx, message);
        return performance.now();
      });
      await confirmed;
      times.push(performance.now() - start);
    }
    await relay.stop();
    return times;
  });
}

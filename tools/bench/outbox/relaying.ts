// The relay against the template.
import type { Relay } from 'leveret/outbox';
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { confirms, logger, median, type OpenDatabase, payload, rabbit, report, withOutbox } from './stage.js';

type Round = Record<'direct' | 'plain' | 'deep' | 'stuck' | 'keyed' | 'random', number>;

/** As many as a relay has under way. */
const IN_FLIGHT = 1000;
/** "No slower", less what two runs of the same thing differ by. */
const FLAT = 0.9;
const KEYS = 1000;

/** With keys in turn, no row waits behind another of its key. With random keys most do, and are written twice more. */
const scrambled = (n: number) => createHash('sha256').update(String(n)).digest().readUInt32BE();

interface Backlog {
  readonly backlog?: number;
  readonly stuck?: number;
  readonly keyOf?: (n: number) => string | undefined;
}

export async function benchRelaying(open: OpenDatabase, count: number, roundCount: number) {
  await direct(count);
  const rounds: Round[] = [];
  while (rounds.length < roundCount) {
    rounds.push({
      direct: await direct(count),
      plain: await relayed(open, count, {}),
      deep: await relayed(open, count, { backlog: 10 * count }),
      stuck: await relayed(open, count, { stuck: 10 * count }),
      keyed: await relayed(open, count, { keyOf: (n) => `key ${n % KEYS}` }),
      random: await relayed(open, count, { keyOf: (n) => `key ${scrambled(n) % KEYS}` }),
    });
  }
  const of = (kind: keyof Round) => median(rounds.map((round) => round[kind]));
  const compare = (limit: number, what: string, kind: keyof Round, base: keyof Round, whose: string) => {
    const ratio = of(kind) / of(base);
    report(ratio >= limit, `${what}: ${of(kind).toFixed()}/s, ${ratio.toFixed(2)} of ${whose} (limit: ${limit})`);
  };
  console.log(`     the template: ${of('direct').toFixed()}/s`);
  compare(0.5, 'the relay', 'plain', 'direct', "the template's");
  compare(FLAT, 'with ten times the backlog', 'deep', 'plain', "the relay's");
  compare(FLAT, 'with as many behind a failed row', 'stuck', 'plain', "the relay's");
  compare(0.5, 'with 1,000 ordering keys in turn', 'keyed', 'direct', "the template's");
  compare(0.5, 'with 1,000 ordering keys at random', 'random', 'direct', "the template's");
}

async function rate(total: number, work: () => Promise<unknown>) {
  await rabbit.admin.purgeQueue('q');
  const start = performance.now();
  await work();
  return (total * 1000) / (performance.now() - start);
}

function direct(total: number) {
  let left = total;
  const loop = async () => {
    while (left-- > 0) await rabbit.template.convertAndSend('', 'q', payload);
  };
  return rate(total, () => Promise.all(Array.from({ length: IN_FLIGHT }, loop)));
}

/** The rate of the first `total` messages of a backlog, behind `stuck` rows of a key whose first is set aside. */
function relayed(open: OpenDatabase, total: number, { backlog = total, stuck = 0, keyOf = () => undefined }: Backlog) {
  return withOutbox(open, async (db, outbox) => {
    async function fill(count: number, routingKey: string, keyFor: (n: number) => string | undefined) {
      for (let done = 0; done < count; done += 1000) {
        const prepare = (_: unknown, n: number) =>
          outbox.prepare('', routingKey, payload, { orderingKey: keyFor(done + n) });
        const messages = await Promise.all(Array.from({ length: Math.min(1000, count - done) }, prepare));
        await db.transaction((tx) => outbox.add(tx, messages));
      }
    }
    if (stuck > 0) {
      await fill(stuck, 'nobody', () => 'stuck');
      const relay = await outbox.startRelay({ retry: false, logger: { ...logger, error() {} } });
      while ((await db.rows("SELECT 1 FROM leveret_outbox WHERE status = 'new' LIMIT 1")).length > 0) await sleep(100);
      await relay.stop();
    }
    await fill(backlog, 'q', keyOf);
    let relay!: Relay;
    const result = await rate(total, () =>
      Promise.all([confirms(total), outbox.startRelay().then((it) => (relay = it))]),
    );
    await relay.stop();
    return result;
  });
}

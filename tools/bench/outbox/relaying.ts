// The relay against the template.
import type { Relay } from 'leveret/outbox';
import { createHash, randomBytes } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { type Comparison, FLAT_RATE, type Workload } from './comparison.js';
import { type DatabaseName, DATABASES, logger, payload, rabbit, withOutbox } from './stage.js';

interface Backlog {
  readonly keyOf?: (n: number) => string;
  readonly body?: object;
  /** For each message, this many rows are blocked by a failed row of another key. */
  readonly stuck?: number;
}

const IN_FLIGHT = 500;
const KEYS = 1000;
/** Random, since PostgreSQL compresses a large value. */
const LARGE = { text: randomBytes(48_000).toString('base64') };

const oneKey = () => 'key';
/** With keys in turn, no row waits behind another of its key. With random keys most do. */
const randomKey = (n: number) => `key ${createHash('sha256').update(String(n)).digest().readUInt32BE() % KEYS}`;

export function relayComparisons(database: DatabaseName): Comparison[] {
  const row = (what: string, inFlight: number, share: number, backlog: Backlog, atLeast?: number): Comparison => ({
    work: `The relay on ${database}, ${what}`,
    against: `the template, ${inFlight === 1 ? 'one send at a time' : `${inFlight} in flight`}`,
    database,
    atLeast,
    isHeadline: atLeast !== undefined && (inFlight > 1 || database === 'PostgreSQL'),
    share,
    run: relaying(database, backlog),
    baseline: sending(inFlight, backlog.body),
  });
  const targets: Partial<Record<'plain' | 'random', number>> = {
    PostgreSQL: { random: 0.45 },
    MySQL: { plain: 0.4, random: 0.3 },
    SQLite: {},
  }[database];
  return [
    row('with one ordering key', 1, 0.15, { keyOf: oneKey }, 0.6),
    row('with ten ordering keys', 10, 0.25, { keyOf: (n) => `key ${n % 10}` }),
    row('without keys', IN_FLIGHT, 1, {}, targets.plain),
    row('with 1,000 random keys', IN_FLIGHT, 1, { keyOf: randomKey }, targets.random),
    row('with 64 kB payloads', IN_FLIGHT, 0.04, { body: LARGE }),
    row('with 64 kB payloads and one ordering key', 1, 0.02, { body: LARGE, keyOf: oneKey }),
  ];
}

export function blockedComparison(database: DatabaseName): Comparison {
  return {
    work: `The relay on ${database}, beside ten times as many rows that a failed row blocks`,
    against: 'the relay without them',
    database,
    atLeast: FLAT_RATE,
    share: 1,
    run: relaying(database, { stuck: 10 }),
    baseline: relaying(database, {}),
  };
}

export function sending(inFlight: number, body: object = payload): Workload {
  return (count, time) =>
    time((done) => {
      const loop = async () => {
        for (; count-- > 0; done()) await rabbit.template.convertAndSend('', 'q', body);
      };
      return Promise.all(Array.from({ length: inFlight }, loop));
    });
}

function relaying(database: DatabaseName, { keyOf, body = payload, stuck = 0 }: Backlog): Workload {
  return (count, time) =>
    withOutbox(DATABASES[database], async (db, outbox) => {
      async function fill(total: number, routingKey: string, keyFor: Backlog['keyOf']) {
        for (let done = 0; done < total; done += 1000) {
          const prepare = (_: unknown, n: number) =>
            outbox.prepare('', routingKey, body, { orderingKey: keyFor?.(done + n) });
          const messages = await Promise.all(Array.from({ length: Math.min(1000, total - done) }, prepare));
          await db.transaction((tx) => outbox.add(tx, messages));
        }
      }
      if (stuck > 0) {
        await fill(stuck * count, 'nobody', () => 'stuck');
        const relay = await outbox.startRelay({ retry: false, logger: { ...logger, error() {} } });
        while ((await db.rows("SELECT 1 FROM leveret_outbox WHERE status = 'new' LIMIT 1")).length > 0)
          await sleep(100);
        await relay.stop();
      }
      await fill(count, 'q', keyOf);
      let relay!: Promise<Relay>;
      let off!: () => void;
      await time((done) => {
        off = rabbit.on('confirm', done);
        return (relay = outbox.startRelay());
      });
      off();
      await (await relay).stop();
    });
}

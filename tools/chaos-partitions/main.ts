import { RabbitApplication } from 'leveret';
import { startCluster } from 'leveret/testing';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { integer, log, readFlags } from '../chaos/command.js';
import { Deadline } from '../chaos/deadline.js';
import { Supervised } from '../chaos/supervised.js';
import { Random } from '../walk/random.js';
import { Journal } from './journal.js';
import { type Entry, KEYS, PARTITIONS, QUEUE, type Settings, topology } from './workload.js';

const [FEWEST, MOST] = [2, 6];
/** They take turns, so that the number of processes goes up and down. */
const ROUNDS = [
  ['join', 'join', 'join', 'join', 'stop', 'node kill', 'kill and replace'],
  ['join', 'stop', 'stop', 'kill', 'kill', 'kill', 'node kill'],
] as const;
const MESSAGES_PER_ROUND = 40_000;

const flags = readFlags(
  'npm run chaos:partitions -- [--seed 1] [--messages 200000] [--seconds 600] [--unordered]',
  { messages: { type: 'string', default: '200000' }, unordered: { type: 'boolean' } },
  (values) => ({ messages: integer(values, 'messages', 10_000, 2_000_000), isOrdered: !('unordered' in values) }),
);
const { messages, isOrdered } = flags;
const folder = mkdtempSync(join(tmpdir(), 'leveret-chaos-'));
const file = join(folder, 'journal');
const journal = new Journal(file);
const random = new Random(flags.seed);
const workers: Supervised[] = [];
const deadline = new Deadline(flags.seconds, () => {
  journal.read();
  for (const { crash } of workers) if (crash) throw new Error(`A worker ${crash}`);
});
const cluster = await startCluster({ nodes: 3 });
const urls = cluster.nodes.map(({ url }) => url);
const sender = new RabbitApplication({ url: urls, ...topology, log() {} });
const figures = { joins: 0, stops: 0, 'process kills': 0, 'node kills': 0, 'slowest rebalance, ms': 0 };
const failures: string[] = [];
let [spawned, parked, isOver] = [0, 0, false];
/** How many messages may be sent before the next fault has struck, so that each fault meets a backlog. */
let allowed = 0;
log(
  `RabbitMQ ${cluster.version} on three nodes, seed ${flags.seed}, ${messages} messages${isOrdered ? '' : ', unordered on purpose'}`,
);

await play().catch((error: Error) => failures.push(error.message));
isOver = true;
await Promise.all([sender.stop({ timeout: 0 }), ...workers.map((worker) => worker.kill())]);
await cluster.stop();

const lost = messages - journal.ended.size;
const all = {
  ...figures,
  handled: journal.ended.size,
  duplicated: journal.repeats,
  'not handled': lost,
  'out of order': journal.early.size,
  parked,
};
console.log();
for (const [name, figure] of Object.entries(all)) console.log(`${name.padEnd(24)}${String(figure).padStart(8)}`);
if (lost > 0) failures.push(`${lost} messages were not handled.`);
if (parked > 0) failures.push(`${parked} messages were parked.`);
if (journal.early.size > 0)
  failures.push(
    `${journal.early.size} messages came before an earlier one of their key, such as ${[...journal.early].slice(0, 5).join(', ')}.`,
  );
if (failures.length === 0) rmSync(folder, { recursive: true });
else console.error(`\nFAILED\n${failures.join('\n')}\nThe journal and the logs are in ${folder}`);
process.exit(failures.length === 0 ? 0 : 1);

async function play(): Promise<void> {
  await deadline.waitFor('the sender', sender.start());
  for (let count = 0; count < 3; count++) spawn();
  await balanced();
  const sent = Promise.all(Array.from({ length: KEYS }, (_, key) => sendAllOf(key)));

  const shuffled = (_: unknown, round: number) =>
    ROUNDS[round % 2]!.map((fault) => ({ fault, rank: random.below(1000) })).sort((a, b) => a.rank - b.rank);
  const faults = Array.from({ length: Math.ceil(messages / MESSAGES_PER_ROUND) }, shuffled).flat();
  for (const [index, { fault }] of faults.entries()) {
    const due = Math.floor(((index + 0.5) * messages) / (faults.length + 1));
    allowed = due + messages / faults.length;
    await deadline.waitUntil(`message ${due}`, () => journal.ended.size >= due);
    await strike(fault);
  }
  allowed = messages;
  await deadline.waitFor('the sends', sent);
  await deadline.waitUntil('every message', () => journal.ended.size === messages, 100);
  await deadline.waitFor('the workers to stop', Promise.all(workers.map((worker) => worker.stop())));
  parked = (await sender.admin.queueInfo(`${QUEUE}.dlq`))?.ready ?? 0;
}

/** One at a time, and each until it is confirmed, so that the queue has a key's entries in order. */
async function sendAllOf(key: number): Promise<void> {
  for (let id = key; id < messages;) {
    if (isOver) return;
    const entry: Entry = { id, key: `account ${key}` };
    if (id < allowed && (await sender.template.convertAndSend('entries', 'entry', entry).catch(() => false)))
      id += KEYS;
    else await sleep(50);
  }
}

async function strike(fault: (typeof ROUNDS)[number][number]): Promise<void> {
  log(`${fault}, with ${workers.length} processes, after ${journal.ended.size} messages`);
  if (fault === 'node kill') {
    const node = cluster.nodes[figures['node kills']++ % cluster.nodes.length]!;
    await node.kill();
    await deadline.waitFor('the killed node', node.restart());
    return;
  }
  if (fault === 'join' && workers.length < MOST) spawn();
  else {
    if (workers.length === FEWEST) await (spawn(), balanced());
    const [victim] = workers.splice(random.below(workers.length), 1) as [Supervised];
    figures[fault === 'stop' ? 'stops' : 'process kills']++;
    await deadline.waitFor('a worker to end', fault === 'stop' ? victim.stop() : victim.kill());
    if (fault === 'kill and replace') spawn();
  }
  // Otherwise the next fault may meet this hand-over.
  if (random.percent(50)) await balanced();
  else await allReady();
}

function spawn(): void {
  // Each prefers another node.
  const first = spawned++ % urls.length;
  const settings: Settings = { urls: [...urls.slice(first), ...urls.slice(0, first)], file, isOrdered };
  workers.push(new Supervised(new URL('worker.ts', import.meta.url), settings, join(folder, `worker-${spawned}.log`)));
  figures.joins++;
}

function allReady(): Promise<void> {
  return deadline.waitUntil('the workers to start', () => workers.every(({ ready }) => ready));
}

async function balanced(): Promise<void> {
  await allReady();
  const start = performance.now();
  await deadline.waitUntil('even shares', () => {
    const shares = workers.map(({ status }) => (status ?? []) as number[]);
    const isEven = shares.every(({ length }) => length <= Math.ceil(PARTITIONS / workers.length));
    return !isOrdered || (isEven && new Set(shares.flat()).size === PARTITIONS);
  });
  figures['slowest rebalance, ms'] = Math.max(figures['slowest rebalance, ms'], Math.round(performance.now() - start));
}

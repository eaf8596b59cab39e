// A rebuild against the template, and the memory of a rebuild, an export and a check. It fails if a limit is missed.
import { RabbitApplication } from 'leveret';
import { startBroker } from 'leveret/testing';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { startCommand } from '../../support/command.js';
import { median } from '../results.js';

type QueueType = 'classic' | 'quorum';

const [FEW, MANY] = [10_000, 100_000];
const [IN_FLIGHT, ROUNDS] = [1000, 3];
const [RATE_LIMIT, MEMORY_LIMIT] = [0.5, 1.25];
const payload = { text: 'x'.repeat(200) };
const MEASURED = ['--expose-gc', '--require', fileURLToPath(new URL('../peak-memory.cjs', import.meta.url))];

const folder = mkdtempSync(join(tmpdir(), 'leveret-bench-'));
const broker = await startBroker({ management: true });

function report(isMet: boolean, line: string) {
  console.log(`${isMet ? 'ok  ' : 'MISS'} ${line}`);
  if (!isMet) process.exitCode = 1;
}

/** Makes the queue anew with these many messages, and gives the rate at which the template sent them. */
async function fill(name: string, type: QueueType, count: number) {
  const rabbit = new RabbitApplication({ url: broker.url, logger: { ...console, info() {} } });
  await rabbit.admin.deleteQueue(name);
  await rabbit.admin.declareQueue({ name, type });
  let left = count;
  const loop = async () => {
    while (left-- > 0) await rabbit.template.convertAndSend('', name, payload);
  };
  const start = performance.now();
  await Promise.all(Array.from({ length: IN_FLIGHT }, loop));
  const rate = (count * 1000) / (performance.now() - start);
  await rabbit.stop();
  return rate;
}

async function run(args: string[], type: QueueType, onLine?: (line: string) => void, nodeFlags?: string[]) {
  const app = join(folder, 'app.cjs');
  writeFileSync(
    app,
    `const { RabbitApplication } = require(${JSON.stringify(createRequire(import.meta.url).resolve('leveret'))});
    exports.rabbit = new RabbitApplication({ url: ${JSON.stringify(broker.url)} });
    exports.rabbit.listen({ queue: { name: 'q', type: '${type}' }, type: Object }, () => {});`,
  );
  const flags = ['--app', app, '--management-url', broker.managementUrl!];
  const { code, said } = await startCommand([...args, ...flags], onLine, nodeFlags).ended;
  if (code !== 0) throw new Error(`${args.join(' ')} ended with ${code}:\n${said}`);
  return said;
}

/** Messages a second: into the new queue, and over the whole command, which moves each twice and also waits. */
async function rebuildRates(from: QueueType, to: QueueType) {
  const template = await fill('q', to, MANY);
  await fill('q', from, MANY);
  const times = new Map<string, number>();
  const start = performance.now();
  await run(['apply', '--yes'], to, (line) => times.set(line.trim(), performance.now()));
  const filling = times.get('binding "q"')! - times.get('moving the messages of "q.rebuild.holding" to "q"')!;
  return { template, moving: (MANY * 1000) / filling, whole: (MANY * 1000) / (performance.now() - start) };
}

try {
  console.log(`RabbitMQ ${broker.version}, Node ${process.version}, ${MANY} messages, median of ${ROUNDS} rounds`);
  for (const [from, to] of [
    ['classic', 'quorum'],
    ['quorum', 'classic'],
  ] as const) {
    const rounds: Awaited<ReturnType<typeof rebuildRates>>[] = [];
    while (rounds.length < ROUNDS) rounds.push(await rebuildRates(from, to));
    const of = (kind: keyof (typeof rounds)[number]) => median(rounds.map((round) => round[kind]));
    const line = (kind: 'moving' | 'whole') =>
      `${of(kind).toFixed()}/s, ${(of(kind) / of('template')).toFixed(2)} of the template's`;
    console.log(`${from} to ${to}\n     the template, to the new queue: ${of('template').toFixed()}/s`);
    report(of('moving') / of('template') >= RATE_LIMIT, `the move into it: ${line('moving')} (limit: ${RATE_LIMIT})`);
    console.log(`     the whole command, with both moves and its checks: ${line('whole')}`);
  }

  for (const [queue, ...args] of [
    ['q', 'apply', '--yes'],
    ['q.dlq', 'dlq', 'export', 'q'],
    ['q.dlq', 'dlq', 'check', 'q'],
  ]) {
    const peaks: number[] = [];
    for (const count of [FEW, MANY]) {
      await fill(queue!, 'classic', count);
      peaks.push(Number(/^peak (\d+)$/m.exec(await run(args, 'quorum', undefined, MEASURED))![1]) / 2 ** 20);
    }
    const [few, many] = peaks as [number, number];
    const figures = `${few.toFixed(1)} MiB for ${FEW}, ${many.toFixed(1)} MiB for ${MANY}`;
    report(
      many / few <= MEMORY_LIMIT,
      `memory of ${args.slice(0, 2).join(' ')}: ${figures} (limit: ${MEMORY_LIMIT} times)`,
    );
  }
} finally {
  await broker.stop();
  rmSync(folder, { recursive: true });
}

import { PublishError, RabbitApplication, RetryAfterError } from 'leveret';
import type { Broker } from 'leveret/testing';
import { createHash } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { log } from '../chaos/command.js';
import { startCommand } from '../support/command.js';
import { type Entry, Ledger } from './ledger.js';

type QueueType = 'classic' | 'quorum';

interface Round {
  readonly broker: Broker;
  readonly folder: string;
  readonly messages: number;
  readonly seed: number;
  readonly from: QueueType;
  readonly to: QueueType;
}

const [QUEUE, HOLDING] = ['orders', 'orders.rebuild.holding'];
const handOver = (from: string, to: string) => [
  `moving the messages of "${from}"`,
  `binding "${to}"`,
  `unbinding "${from}"`,
  `moving the rest of "${from}"`,
  `deleting "${from}"`,
];
/** What `apply` says as it begins each. */
const STAGES = [
  'Checking',
  `creating "${HOLDING}"`,
  ...handOver(QUEUE, HOLDING),
  'creating the new',
  ...handOver(HOLDING, QUEUE),
  'cleaning up',
];
/** Retries and delays fall due all through this time, which is about as long as the rebuild takes. */
const [WAITING, SPREAD] = [200, 30_000];
const exchanges = [{ name: 'shop', type: 'topic' as const }];
const logger = { info() {}, warn() {}, error: console.error };

/** Rebuilds the queue under traffic, with a kill at each stage in turn, and then reads it. */
export async function runRound({ broker, folder, messages, seed, from, to }: Round) {
  const ledger = new Ledger();
  const setUp = (type: QueueType) => ({
    url: broker.url,
    exchanges,
    queues: [{ name: QUEUE, type, bindings: [{ exchange: 'shop', key: 'order.#' }] }],
  });
  const lastDue = await prepare(new RabbitApplication({ ...setUp(from), logger }), ledger, messages);
  log(`${messages} messages are in the ${from} queue, and ${2 * WAITING} wait`);

  const sender = new RabbitApplication({ url: broker.url, exchanges, logger });
  let [isSending, mayBeRefused] = [true, false];
  const sending = (async () => {
    for (; isSending; await sleep(2)) {
      const entry = ledger.next('meanwhile');
      // A refused message is not sent again: only the probe has refused it, so the audit still expects it in the queue.
      await sender.template.convertAndSend('shop', 'order.meanwhile', entry).catch((error: unknown) => {
        if (!(mayBeRefused && error instanceof PublishError && error.outcome === 'refused')) throw error;
        log('a send was refused as the broker removed the probe queue');
      });
    }
  })();

  const file = join(folder, `${to}.json`);
  writeFileSync(file, JSON.stringify({ rabbitmq: setUp(to) }));
  const flags = ['--config', file, '--management-url', broker.managementUrl!];
  let [kills, killsInMoves] = [0, 0];
  for (const stage of STAGES) {
    const isMove = stage.startsWith('moving the messages');
    const share = createHash('sha256').update(`${seed} ${to} ${stage}`).digest().readUInt8() / 256;
    const pause = isMove ? (1 + share) * (messages / 100) : stage === 'Checking' ? 300 : 0;
    const kill = () => {
      // A kill during the checks leaves the probe queue for the broker to remove. Any other refusal fails the run.
      mayBeRefused = stage === 'Checking';
      child.kill('SIGKILL');
    };
    const { child, ended } = startCommand(['apply', '--yes', ...flags], (line) => {
      if (line.trimStart().startsWith('Checking')) mayBeRefused = false;
      if (line.trimStart().startsWith(stage)) setTimeout(kill, pause);
    });
    const { code, said } = await ended;
    // The last stages are so short that the rebuild may be over before the signal is there.
    if (code !== 'SIGKILL' && !(code === 0 && stage === STAGES.at(-1)))
      throw new Error(`apply ended with ${code} before "${stage}":\n${said}`);
    kills += Number(code === 'SIGKILL');
    killsInMoves += Number(isMove);
    log(`${code === 0 ? 'too late to kill' : 'killed'} at: ${stage}`);
  }
  for (const command of [['apply', '--yes'], ['plan']]) {
    const { code, said } = await startCommand([...command, ...flags]).ended;
    if (code !== 0) throw new Error(`${command[0]} ended with ${code}:\n${said}`);
  }
  isSending = false;
  await sending;
  await sender.stop();

  const reader = new RabbitApplication({ ...setUp(to), logger });
  let lastAt = Date.now();
  await reader.listen({ queue: QUEUE, prefetch: 1000 }, (entry, delivery) => {
    ledger.receive(entry as Entry, delivery);
    lastAt = Date.now();
  });
  await reader.start();
  const patience = () => (ledger.lost > 0 ? 10_000 : 1000);
  while (Date.now() < Math.max(lastAt, lastDue) + patience()) await sleep(100);
  await reader.stop();
  return ledger.audit(kills, killsInMoves);
}

/** Gives the time at which the last waiting message falls due. None does before the old ones are all there. */
async function prepare(rabbit: RabbitApplication, ledger: Ledger, messages: number): Promise<number> {
  const lead = 15_000 + messages / 5;
  const waitOf = (n: number) => lead + Math.round((SPREAD * n) / WAITING);
  // The one kind of retry goes through the queue's own waiting queue, and the other through the delay levels.
  const failing = await rabbit.listen({ queue: QUEUE, retry: { delays: [lead + SPREAD / 2] } }, (entry) => {
    const { n } = entry as Entry;
    throw n % 2 ? new RetryAfterError(waitOf(n)) : new Error('Later.');
  });
  let retried = 0;
  rabbit.on('retry', () => retried++);
  await rabbit.start();
  const { template } = rabbit;
  const range = Array.from({ length: WAITING }, (_, n) => n);
  await Promise.all(range.map(() => template.convertAndSend('shop', 'order.retry', ledger.next('retry'))));
  while (retried < WAITING) await sleep(20);
  await failing.stop();
  await Promise.all(
    range.map((n) =>
      template.convertAndSend(n % 2 ? '' : 'shop', n % 2 ? QUEUE : 'order.delay', ledger.next('delay'), {
        delay: waitOf(n),
      }),
    ),
  );
  const lastDue = Date.now() + lead + SPREAD;
  while (ledger.sent.old < messages) {
    const length = Math.min(1000, messages - ledger.sent.old);
    await Promise.all(Array.from({ length }, () => template.convertAndSend('shop', 'order.old', ledger.next('old'))));
  }
  const { ready } = (await rabbit.admin.queueInfo(QUEUE))!;
  if (ready > messages) throw new Error('The machine was too slow to fill the queue before the first retry fell due.');
  await rabbit.stop();
  return lastDue;
}

// The console in front of 100,000 parked messages. It fails if a limit is missed.
import { RabbitApplication } from 'leveret';
import { startBroker } from 'leveret/testing';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { startCommand } from '../support/command.js';

const [COUNT, SPREAD, IN_FLIGHT, KINDS] = [100_000, 20_000, 1000, 5];
const LIMITS = { firstView: 2000, search: 30_000, replay: 8000, megabytes: 300 };
// On Linux, maxRSS starts at that of the parent process.
const REPORTS_MEMORY =
  'data:text/javascript,let peak = 0; setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 10).unref();' +
  "process.on('exit', () => console.error('peak', peak))";

function report(isMet: boolean, line: string) {
  console.log(`${isMet ? 'ok  ' : 'MISS'} ${line}`);
  if (!isMet) process.exitCode = 1;
}

/** By a listener, so that they have real headers and stacks. */
async function park(url: string, queue: string, type: 'classic' | 'quorum', count: number) {
  const rabbit = new RabbitApplication({ url, logger: { info() {}, warn() {}, error() {} } });
  await rabbit.listen({ queue: { name: queue, type }, type: Object, retry: false, concurrency: 200 }, (payload) => {
    const { n } = payload as { n: number };
    throw new Error(`Order ${n} failed in step ${'ABCDE'[n % KINDS]}`);
  });
  let [sent, parked] = [0, 0];
  const allParked = new Promise((resolve) => rabbit.on('parked', () => ++parked === count && resolve(undefined)));
  await rabbit.start();
  const send = async () => {
    while (sent < count) await rabbit.template.convertAndSend('', queue, { n: sent++, text: 'x'.repeat(200) });
  };
  await Promise.all([allParked, ...Array.from({ length: IN_FLIGHT }, send)]);
  await rabbit.stop();
}

await using broker = await startBroker({ management: true });
await using browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? '/usr/bin/chromium',
  args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
});
console.log(`RabbitMQ ${broker.version}, Node ${process.version}, ${COUNT} parked messages`);

for (const type of ['classic', 'quorum'] as const) {
  await park(broker.url, type, type, COUNT);
  await park(broker.url, `${type}-few`, type, SPREAD);
  const args = ['console', '--url', broker.url, '--management-url', broker.managementUrl!, '--allow-writes'];
  const { child, ended } = startCommand(args, undefined, ['--import', REPORTS_MEMORY]);
  try {
    const url = String(await once(child.stdout, 'data')).trim();
    await using page = await browser.newPage();
    const timed = async (act: () => Promise<unknown>, text: string) => {
      const start = performance.now();
      await act();
      // Playwright's own waits look only twice a second.
      while (!(await page.textContent('body'))!.includes(text)) {
        if (performance.now() - start > 120_000) throw new Error(`The page never showed "${text}".`);
        await setTimeout(25);
      }
      return Math.round(performance.now() - start);
    };
    const within = (limit: number, what: string, time: number) =>
      report(time <= limit, `${type}: ${what} after ${time} ms (limit: ${limit})`);
    const open = (query: string) => () => page.goto(`${url}#/parked?${query}`);
    const replay = async (count: string) => {
      await page.getByText('Replay all').first().click();
      await page.locator('dialog .buttons:not(.unarmed)').waitFor();
      return timed(() => page.locator('dialog .primary').click(), `Replayed ${count} messages.`);
    };
    within(LIMITS.firstView, 'the first view', await timed(open(`queue=${type}`), `${KINDS} kinds of error`));
    await timed(async () => {}, 'Download 100,000');
    within(
      LIMITS.search,
      'a search of all',
      (await timed(open(`queue=${type}&search=step`), 'matching messages')) +
        (await timed(async () => {}, 'Download 100,000')),
    );
    console.log(`     ${type}: a replay of 20,000 among 100,000 after ${await replay('20,000')} ms`);
    await timed(async () => {}, 'Download 80,000');
    await timed(open(`queue=${type}-few`), 'Download 20,000');
    within(LIMITS.replay, 'a replay of 4,000 among 20,000', await replay('4,000'));
  } finally {
    child.kill('SIGINT');
  }
  const megabytes = Math.round(Number(/^peak (\d+)$/m.exec((await ended).said)![1]) / 1e6);
  report(megabytes < LIMITS.megabytes, `${type}: ${megabytes} MB resident at most (limit: ${LIMITS.megabytes})`);
}

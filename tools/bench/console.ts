// The console in front of 100,000 parked messages. It fails if a limit is missed.
import { RabbitApplication } from 'leveret';
import { startBroker } from 'leveret/testing';
import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { startCommand } from '../support/command.js';

const [COUNT, IN_FLIGHT, KINDS] = [100_000, 1000, 5];
const [TIME_LIMIT, MEMORY_LIMIT] = [2000, 300];
const REPORTS_MEMORY =
  "data:text/javascript,process.on('exit', () => console.error('peak', process.resourceUsage().maxRSS))";

function report(isMet: boolean, line: string) {
  console.log(`${isMet ? 'ok  ' : 'MISS'} ${line}`);
  if (!isMet) process.exitCode = 1;
}

/** By a listener, so that they have real headers and stacks. */
async function park(url: string, queue: string, type: 'classic' | 'quorum') {
  const rabbit = new RabbitApplication({ url, logger: { info() {}, warn() {}, error() {} } });
  await rabbit.listen({ queue: { name: queue, type }, type: Object, retry: false, concurrency: 200 }, (payload) => {
    const { n } = payload as { n: number };
    throw new Error(`Order ${n} failed in step ${'ABCDE'[n % KINDS]}`);
  });
  let [sent, parked] = [0, 0];
  const allParked = new Promise((resolve) => rabbit.on('parked', () => ++parked === COUNT && resolve(undefined)));
  await rabbit.start();
  const send = async () => {
    while (sent < COUNT) await rabbit.template.convertAndSend('', queue, { n: sent++, text: 'x'.repeat(200) });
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
  await park(broker.url, type, type);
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
    const first = await timed(() => page.goto(`${url}#/parked?queue=${type}`), `${KINDS} kinds of error`);
    report(first <= TIME_LIMIT, `${type}: the first view after ${first} ms (limit: ${TIME_LIMIT})`);
    const more = await timed(() => page.getByText('Read up to').click(), '20,000 messages, ');
    await page.getByRole('searchbox').fill('step');
    await timed(() => page.keyboard.press('Enter'), '20,000 matching messages');
    await page.getByText('Replay all').first().click();
    const replay = await timed(() => page.locator('dialog .primary').click(), 'Replayed');
    console.log(`     reading 20,000 takes ${more} ms, and replaying a group of them ${replay} ms`);
  } finally {
    child.kill('SIGINT');
  }
  const megabytes = Math.round((Number(/^peak (\d+)$/m.exec((await ended).said)![1]) * 1024) / 1e6);
  report(megabytes < MEMORY_LIMIT, `${type}: ${megabytes} MB resident at most (limit: ${MEMORY_LIMIT})`);
}

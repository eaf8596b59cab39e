import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, inject, onTestFinished } from 'vitest';
import { declareBilling, holds, park } from '../cli/parked.js';
import { repository, run } from '../package/run.js';
import { eventually, range } from '../support/index.js';
import { confirm, follow, isTooWide, press, shows, test } from './browser.js';
import { mount, standalone } from './servers.js';

const { managementUrl } = inject('broker');
const queues = [{ name: 'billing' }];

test('a replay takes the keyboard alone, and a view can be shared', async ({ start, peer, visit }) => {
  await declareBilling(peer);
  await park(peer, 2);
  const page = await visit(await mount(await start({ queues })));
  const enter = async (text: string) => {
    for (let tabs = 0; (await page.evaluate('document.activeElement.innerText')) !== text; tabs++) {
      expect(tabs, `presses of Tab to reach ${text}`).toBeLessThan(30);
      await page.keyboard.press('Tab');
    }
    await page.keyboard.press('Enter');
  };
  await shows(page, 'has parked');
  await enter('2');
  await shows(page, 'no stock');
  await enter('m1');
  await shows(page, 'Headers');
  await shows(await visit(page.url()), /no stock.*messageId m1/);

  await enter('Replay');
  // A stray Enter does nothing.
  await eventually(async () => expect(await page.evaluate('document.activeElement.innerText')).toBe('Cancel'));
  await enter('Replay 1 message');
  // This console has no management URL.
  await shows(page, "The queue's limits are not known");
  await enter('Replay anyway');
  await shows(page, 'Replayed 1 message.');
  expect(await peer.payloads('billing')).toEqual([1]);
});

test("it follows the system's theme", async ({ start, visit }) => {
  const url = await mount(await start({ queues }));
  const brightness = async (colorScheme: 'light' | 'dark') => {
    const page = await visit(url, { colorScheme });
    await shows(page, 'all well');
    return Number(/\d+/.exec(await page.evaluate("getComputedStyle(document.querySelector('h1')).color"))![0]);
  };
  expect(await brightness('light')).toBeLessThan(64);
  expect(await brightness('dark')).toBeGreaterThan(192);
});

test('100 queues are drawn with no box over another, and one can be picked', async ({ start, visit }) => {
  const rabbit = await start({
    exchanges: range(5).map((n) => ({ name: `e${n}`, type: 'topic' })),
    queues: range(100).map((n) => ({
      name: `queue-${n}`,
      bindings: [n % 5, n % 3].map((e) => ({ exchange: `e${e}`, key: `key.${n}` })),
    })),
  });
  const page = await visit(`${await mount(rabbit)}#/topology`);
  await shows(page, 'queue-99');
  const boxes: Record<'left' | 'right' | 'top' | 'bottom', number>[] = await page.evaluate(
    "[...document.querySelectorAll('.node rect')].map((box) => box.getBoundingClientRect().toJSON())",
  );
  const overlap = (a, b) => a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  expect(boxes).toHaveLength(105);
  expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);
  expect(await isTooWide(page)).toBe(false);

  await follow(page, 'queue queue-7');
  await eventually(async () =>
    expect((await page.locator('svg .name').allTextContents()).sort()).toEqual(['e1', 'e2', 'queue-7']),
  );
});

test('it says that its data is old while the broker is away, and recovers', async ({ start, proxy, visit }) => {
  const page = await visit(await mount(await start({ queues, url: proxy.url })));
  await shows(page, /Live.*all well/);
  proxy.down();
  await shows(page, /The application ?down.*The data below may be out of date\..*billing/);
  proxy.resume();
  await shows(page, /^(?!.*out of date).*Live/);
});

test('an edit that is not JSON is refused, and what was typed stays', async ({ start, peer, visit, complaints }) => {
  await declareBilling(peer);
  await park(peer, 1);
  const page = await visit(`${await mount(await start({ queues }))}#/parked?queue=billing`);
  await follow(page, 'm0');
  await press(page, 'Edit the body');
  await page.getByLabel('New body').fill('{oops');
  await press(page, 'Replay with this body');
  await confirm(page, 'Replay the edited message');

  await shows(page, /The new body is not JSON.*Nothing was replayed\./);
  expect(await page.getByLabel('New body').inputValue()).toBe('{oops');
  expect(complaints.splice(0)).toEqual([expect.stringContaining('400')]);
  await holds(peer, 'billing.dlq', 1);
  await holds(peer, 'billing', 0);
});

test('an edit keeps its line ends, and outlasts a refusal by the broker', async ({ start, peer, visit }) => {
  await peer.channel.assertQueue('billing.dlq');
  await peer.publish('', 'billing.dlq', Buffer.from('a\r\nb'), { messageId: 'csv' });
  const rabbit = await start({ queues: [{ name: 'billing', maxLength: 1, overflow: 'reject-publish' }] });
  await peer.put('billing', 'in the way');
  const page = await visit(`${await mount(rabbit, { managementUrl })}#/parked?queue=billing`);
  await follow(page, 'csv');
  await press(page, 'Edit the body');
  await page.getByLabel('New body').fill('a\nc');
  for (const outcome of ['Replayed 0 of 1', 'Replayed 1 message.']) {
    await press(page, 'Replay with this body');
    await confirm(page, 'Replay the edited message');
    await shows(page, outcome);
    if (outcome.includes('0')) await peer.take('billing');
  }
  expect((await peer.take('billing')).content.toString()).toBe('a\r\nc');
});

test("a write that gets a proxy's error is not taken for refused", async ({ start, peer, visit, complaints }) => {
  await declareBilling(peer);
  await park(peer, 1);
  const page = await visit(`${await mount(await start({ queues }))}#/parked?queue=billing`);
  await page.route(/write=/, (route) => route.fetch().then(() => route.fulfill({ status: 504 })));
  await press(page, 'Delete 1');
  await confirm(page, 'Delete 1 message');
  await shows(page, /The action may have been partly or fully completed.*Nothing is parked/);
  expect(complaints.splice(0)).toEqual([expect.stringContaining('504')]);
});

test('without --allow-writes, it offers none', async ({ vhost, peer, visit }) => {
  await declareBilling(peer);
  await park(peer, 1);
  const page = await visit(`${(await standalone(['billing', '--url', vhost.url])).url}#/parked?queue=billing`);
  await shows(page, 'no stock');
  expect(await page.getByRole('button').allInnerTexts()).toEqual(['Read again', 'Search', 'Download 1']);
  await follow(page, 'm0');
  await shows(page, 'Headers');
  expect(await page.getByRole('button').allInnerTexts()).toEqual(['Read again']);
});

test('the example has failures to put right', async ({ vhost, visit }) => {
  await run('npx', ['tsc', '-p', 'examples', '--outDir', 'examples/dist/console']);
  const env = { ...process.env, RABBITMQ_URL: vhost.url, RABBITMQ_MANAGEMENT_URL: managementUrl, PORT: '0' };
  const child = spawn(process.execPath, ['examples/dist/console/run.js', 'console'], { cwd: repository, env });
  onTestFinished(() => void child.kill('SIGKILL'));
  let output = '';
  for (const pipe of [child.stdout, child.stderr]) pipe.on('data', (data) => (output += data));
  await eventually(() => expect(output).toMatch(/The console is at .*\n/), 60_000);
  const page = await visit(/http:\S+/.exec(output)![0]);

  await follow(page, '50 parked messages of example.billing');
  await press(page, 'Replay all 39');
  await confirm(page, 'Replay 39 messages');
  await shows(page, '11 messages, 2 kinds of error');

  await page.close();
  child.kill('SIGTERM');
  expect(await once(child, 'close')).toEqual([0, null]);
});

test('delayed messages that matched no binding show in the overview, and can be replayed', async ({
  start,
  peer,
  visit,
}) => {
  const rabbit = await start({ queues, exchanges: [{ name: 'orders' }] });
  await rabbit.template.convertAndSend('orders', 'timeuot', 1, { delay: 1 });
  const page = await visit(await mount(rabbit, { managementUrl }));

  await follow(page, '1 delayed message matched no binding.');
  await shows(page, 'No binding matched for the exchange "orders" with the key "timeuot"');
  await peer.channel.bindQueue('billing', 'orders', 'timeuot');
  await press(page, 'Replay 1');
  await confirm(page, 'Replay 1 message');

  await shows(page, 'Replayed 1 message.');
  expect(await peer.payloads('billing')).toEqual([1]);
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { beforeAll, expect } from 'vitest';
import { repository, run } from '../package/run.js';
import { eventually, test } from '../support/index.js';

beforeAll(() => run('node_modules/.bin/tsc', ['-p', 'examples', '--outDir', 'examples/dist/sqlite']), 120_000);

async function linesOf(name: string, url: string) {
  const output = await run(process.execPath, [`examples/dist/sqlite/${name}/main.js`], { env: { RABBITMQ_URL: url } });
  return output.trimEnd().split('\n').slice(1);
}

test('the outbox example bills each committed order once', async ({ vhost }) => {
  expect(await linesOf('outbox', vhost.url)).toEqual([
    'Order 2 is rolled back: CHECK constraint failed: quantity > 0',
    'Order 1 is billed.',
    'Order 3 is billed.',
    'Order 1 came again, and is not billed twice.',
  ]);
});

test('the unpaid order is cancelled, and the paid one is not', async ({ vhost }) => {
  expect(await linesOf('unpaid-order', vhost.url)).toEqual([
    'Order 1 is paid.',
    'Still waiting: unpaid:2',
    'Order 2 was not paid in time, and is cancelled.',
    'Order 2 cannot be paid any more.',
  ]);
});

test('each tenant has its own log lines, invoices and virtual host, as the manual shows them', async ({ vhost }) => {
  const lines = (await linesOf('tenants', vhost.url)).map((line) => JSON.parse(line));
  const mailed = (tenant: string, order: number) => ({
    level: 30,
    tenant,
    'x-request-id': `request-${order}`,
    msg: `Mailed the receipt for order ${order}.`,
  });
  expect(new Set(lines.slice(0, 3))).toEqual(new Set([mailed('acme', 1), mailed('globex', 2), mailed('acme', 3)]));
  expect(lines.slice(3).map(({ msg }) => msg)).toEqual(['acme has the invoices 1, 3.', 'globex has the invoices 2.']);
  expect(await run(process.execPath, ['examples/dist/sqlite/tenants/virtual-hosts.js'])).toBe(
    'Billed order 4 of globex.\n',
  );
});

test("the shop's own tests pass, on the broker in memory", async () => {
  const output = await run(process.execPath, ['examples/dist/sqlite/shop/shop.test.js']);
  expect(output.split('\n')).toEqual(expect.arrayContaining(['# pass 3', '# fail 0']));
});

test('the shop charges both tenants, shows its saga in the console, and stops', async ({ vhost, onTestFinished }) => {
  const env = { ...process.env, RABBITMQ_URL: vhost.url };
  const shop = spawn(process.execPath, ['examples/dist/sqlite/shop/main.js'], { cwd: repository, env });
  onTestFinished(() => void shop.kill('SIGKILL'));
  let output = '';
  for (const pipe of [shop.stdout, shop.stderr]) pipe.on('data', (data) => (output += data));

  await eventually(() => expect(output).toMatch(/Charged 40 cents for acme\..*Charged 40 cents for globex\./s));
  const [, address, token] = /console of orders is at (\S+)\?(token=\w+)/.exec(output)!;
  expect(
    await (await fetch(`${address}?${token}&read=overview`, { headers: { 'x-leveret-console': '1' } })).text(),
  ).toContain('saga.example.checkout');

  shop.kill('SIGTERM');
  expect(await once(shop, 'close')).toEqual([0, null]);
});

test('the delayed check has a lost message sent again, and gives up on a hopeless one', async ({ vhost }) => {
  const lines = await linesOf('delayed-check', vhost.url);
  const about = (id: number) => lines.filter((line) => line.startsWith(`Order ${id} `)).map((line) => line.slice(8));
  const asked = 'has no receipt, and is asked for again.';
  // On a slow machine a check may overtake its receipt, which costs a copy and no second effect.
  expect(about(1).filter((line) => line !== asked)).toEqual(['is shipped.', 'has its receipt.']);
  expect(about(2)[0]).toBe(asked);
  expect(about(2).filter((line) => line !== asked)).toEqual(['is shipped.', 'has its receipt.']);
  expect(about(3)).toEqual([asked, asked, asked, 'has no receipt after 4 sends. Someone has to look.']);
});

test('the saga ships an order whose payment came first, and refunds a late one', async ({ vhost }) => {
  const output = await run(process.execPath, ['examples/dist/sqlite/saga/main.js'], {
    env: { RABBITMQ_URL: vhost.url },
  });
  expect(output.trimEnd().split('\n')).toEqual([
    'Order 1 has ended as shipped.',
    '  payment.taken: held',
    '  order.placed: started',
    '  payment.taken: handled, and sent order.ship',
    '  order.shipped: handled',
    'Order 2 has ended as expired.',
    '  order.placed: started',
    '  timer payment: handled, and sent order.expired',
    '  payment.taken: handled, and sent payment.refund',
  ]);
});

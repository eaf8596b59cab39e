import { execFile } from 'node:child_process';
import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { promisify } from 'node:util';
import { beforeAll, expect } from 'vitest';
import { complaintsAbout } from '../contracts/support.js';
import { releaseFolder } from '../../tools/support/release.js';
import { repository, run } from '../package/run.js';
import { rejection, test } from '../support/index.js';

const RUNNER = 'examples/dist/run/run.js';

const inOrder =
  (...expected: string[]) =>
  (lines: string[]) =>
    expect(lines).toEqual(expected);
const inAnyOrder =
  (...expected: string[]) =>
  (lines: string[]) =>
    expect([...lines].sort()).toEqual([...expected].sort());

const EXAMPLES = {
  contracts: inOrder(
    'A carrot costs 40 cents.',
    'Order A1 was not sent: its quantity is invalid.',
    'Charged order A2 from eu, for a quantity of 1.',
  ),
  'simple-queue': inOrder('Hello, world!'),
  'work-queue': (lines: string[]) => {
    const done = lines.map((line) => /^The (\w+) finished job (\d)\.$/.exec(line) ?? []);
    expect(new Set(done.map(([, worker]) => worker))).toEqual(new Set(['hare', 'tortoise']));
    inAnyOrder('1', '2', '3', '4', '5', '6')(done.map(([, , job]) => job!));
  },
  fanout: inAnyOrder('Mailed a welcome to user-1.', 'Showed user-1 on the dashboard.'),
  routing: inAnyOrder('Archived info: Backup done.', 'Archived error: Disk full.', 'Paged: Disk full.'),
  topics: inOrder('Order 1 was placed.', 'Order 2 was placed.', 'Order 2 changed in Europe.'),
  partitions: inOrder(
    'The second process has taken over 2 of 4 partitions.',
    ...['ann', 'bob', 'cy'].map((account) => `${account}: 100, 200, 300`),
  ),
  projection: inOrder('stock-v1: 13 carrots, 4 clover.', 'stock-v2: 7 carrots, 4 clover.'),
  'sealed-bodies': inOrder(
    'The store cannot read the scan.',
    'Received 20000000 bytes that start with "confidential".',
  ),
  rpc: inOrder('A carrot costs 40 cents.', 'The service refused: We do not sell cabbage.'),
  'dead-letters': inOrder('Shipped to Lisbon.', 'Not shipped to Atlantis: No carrier goes there.'),
  'order-timeout': inAnyOrder(
    'Order 1 is placed, and has 2 s to be paid.',
    'Order 2 is placed, and has 2 s to be paid.',
    'Order 1 was paid in time.',
    'Order 2 is unpaid, and is cancelled.',
  ),
  'payment-callback': inOrder(
    ...[503, 429, 503, 200].map(
      (status, index) => `Attempt ${index + 1} for payment-1: the merchant answered ${status}.`,
    ),
  ),
};
const names = Object.keys(EXAMPLES).sort();
const patterns = names.filter((name) => name !== 'contracts');
const withServers = [...names, 'express', 'fastify', 'nest', 'monitoring', 'console', 'saga', 'shop'].sort();
const listed = (output: string) => output.split('npm run example NAME\n')[1]!.trim().split(/\s+/).sort();

// It also compiles the examples, once for all the tests.
let usage: string;
beforeAll(async () => void (usage = await run('npm', ['run', 'example'])), 120_000);

test('with no name, npm run example lists them all, as does their README', () => {
  const readme = readFileSync(join(repository, 'examples/README.md'), 'utf8');
  expect(listed(usage)).toEqual(withServers);
  expect(readme.match(/(?<=\(patterns\/)[\w-]+(?=\.ts\))/g)?.sort()).toEqual(patterns);
});

test('a wrong name fails, and lists them', async ({ vhost }) => {
  const { message } = await rejection(run(process.execPath, [RUNNER, 'rcp'], { env: { RABBITMQ_URL: vhost.url } }));
  expect(message).toContain('There is no example "rcp".');
  expect(listed(message)).toEqual(withServers);
});

async function expectToRun(runner: string, name: string, url: string) {
  const output = await run(process.execPath, [runner, name], { env: { RABBITMQ_URL: url } });
  EXAMPLES[name](
    output
      .split(/Running examples.*\n\n/)[1]!
      .trimEnd()
      .split('\n'),
  );
}

test.for(names)('%s prints what happened and exits', { timeout: 60_000 }, (name, { vhost }) =>
  expectToRun(RUNNER, name, vhost.url),
);

test(
  "the release's examples compile and run on this build, after the changelog's upgrade steps",
  { timeout: 300_000 },
  async ({ vhost }) => {
    // In this folder, `leveret` is the working tree.
    const folder = join(repository, 'examples/dist/release');
    const release = await releaseFolder();
    rmSync(folder, { recursive: true, force: true });
    for (const path of ['examples', 'tsconfig.base.json'])
      cpSync(join(release, path), join(folder, path), { recursive: true });
    const rpc = join(folder, 'examples/patterns/rpc.ts');
    writeFileSync(rpc, readFileSync(rpc, 'utf8').replace('@RabbitListener({', '$& exposeErrors: true,'));
    await run('node_modules/.bin/tsc', ['-p', join(folder, 'examples')]);

    const released = readdirSync(join(folder, 'examples/patterns')).map((file) => basename(file, '.ts'));
    expect(released).toContain('rpc');
    for (const name of released) await expectToRun(join(folder, 'examples/dist/run.js'), name, vhost.url);
  },
);

test.for([
  ...patterns.map((name) => `patterns/${name}`),
  ...['express', 'fastify', 'nest', 'monitoring', 'console', 'demo', 'config'].map((name) => `${name}/main`),
  ...['outbox', 'delayed-check', 'unpaid-order'].map((name) => `${name}/main`),
  'contracts/billing',
  'contracts/shop',
])('the AsyncAPI document of %s is valid, and the same each time', { timeout: 90_000 }, async (module, { vhost }) => {
  const args = ['../packages/cli/dist/main.js', 'asyncapi', '--app', `dist/run/${module}.js`];
  const print = async () =>
    (
      await promisify(execFile)(process.execPath, args, {
        cwd: join(repository, 'examples'),
        env: { ...process.env, RABBITMQ_URL: vhost.url },
      })
    ).stdout;
  const document = await print();

  expect(JSON.parse(document).operations).not.toEqual({});
  expect(await complaintsAbout(document)).toEqual([]);
  expect(await print()).toBe(document);
});

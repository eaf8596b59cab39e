import { RabbitHarness } from 'leveret/testing';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect } from 'vitest';
import { eventually, Inbox, json, range, test } from '../support/index.js';
import { launch, leveret, management, moduleOf, report } from './command.js';
import { declareBilling, holds, park, quorum } from './parked.js';

const folder = mkdtempSync(join(tmpdir(), 'leveret-export-'));
afterAll(() => rmSync(folder, { recursive: true }));
let files = 0;
const save = (content: string | Buffer) => {
  const path = join(folder, `${files++}.jsonl`);
  writeFileSync(path, content);
  return path;
};

/** It takes even numbers, and would end the command if its handler ran. */
const appOn = (url: string) =>
  moduleOf(
    { url },
    `const validate = async (value) => (value % 2 ? { issues: [{ message: 'must be even' }] } : { value });
    rabbit.listen({ queue: 'billing', type: { '~standard': { version: 1, vendor: 'test', validate } } }, () => process.exit(9));`,
  );

test('check counts what would now be valid, and runs no handler', async ({ vhost, peer }) => {
  await declareBilling(peer);
  await park(peer, 5);
  await peer.publish('', 'billing.dlq', Buffer.from('{'), { contentType: 'application/json' });
  const app = appOn(vhost.url);
  expect(await report(['dlq', 'check', 'billing', ...app])).toMatchObject({
    code: 1,
    matched: 6,
    valid: 3,
    invalid: 3,
    errors: [
      { count: 2, error: expect.stringContaining('must be even') },
      { count: 1, error: expect.stringContaining('JSON') },
    ],
  });
  expect((await leveret(['dlq', 'check', 'billing', ...app])).stdout).toContain(
    '3 of 6 messages in "billing.dlq" would now decode',
  );
  expect(await leveret(['dlq', 'check', 'billing', '--url', vhost.url])).toMatchObject({ code: 2 });
  expect((await leveret(['dlq', 'check', 'other', '--from', 'billing.dlq', ...app])).stderr).toContain('No listener');
});

test('exports of a part leave a quorum queue in order', async ({ vhost, peer }) => {
  await declareBilling(peer, quorum({ 'x-delivery-limit': 10 }));
  await park(peer, 6);
  for (const limit of [4, 2, 2, 2, 2]) {
    await holds(peer, 'billing.dlq', 6);
    const flags = ['--url', vhost.url, '--limit', `${limit}`, ...management];
    const { stdout } = await leveret(['dlq', 'export', 'billing', ...flags]);
    expect(stdout.match(/(?<="body":")\d/g)!.map(Number)).toEqual(range(limit));
  }
  await holds(peer, 'billing.dlq', 6);
  expect(await peer.payloads('billing.dlq')).toEqual(range(6));
});

async function looksThirtyTimes(peer, look) {
  // As Leveret declares a parking queue.
  await declareBilling(peer, quorum({ 'x-delivery-limit': 2 ** 31 - 1, 'x-overflow': 'reject-publish' }));
  await park(peer, 50);
  for (const _ of range(30)) {
    await holds(peer, 'billing.dlq', 50);
    await look();
  }
  await holds(peer, 'billing.dlq', 50);
}

test('30 checks leave a quorum queue as it was', async ({ vhost, peer }) => {
  const app = appOn(vhost.url);
  await looksThirtyTimes(peer, async () => {
    expect(await report(['dlq', 'check', 'billing', ...app])).toMatchObject({ valid: 25, invalid: 25 });
  });
  expect(await peer.payloads('billing.dlq')).toEqual(range(50));
});

test('30 exports leave a quorum queue as it was', async ({ vhost, peer }) => {
  await looksThirtyTimes(peer, async () => {
    const { stdout } = await leveret(['dlq', 'export', 'billing', '--url', vhost.url]);
    const lines = stdout.trim().split('\n');
    expect(lines.map((line) => JSON.parse(line).body)).toEqual(range(50).map(String));
  });
  expect(await peer.payloads('billing.dlq')).toEqual(range(50));
});

test('an export reaches a harness as a replay reaches a listener', async ({ vhost, peer, start }) => {
  await declareBilling(peer);
  await park(peer, 1);
  const headers = {
    big: { '!': 'long', value: 2n ** 63n - 1n },
    deep: [{ small: { '!': 'long', value: -(2n ** 62n) - 1n }, bytes: Buffer.from([0, 255]) }],
    at: { '!': 'timestamp', value: 7 },
    price: { '!': 'decimal', value: { places: 2, digits: 150 } },
    text: '\u001b[31m \u2028 é🐇',
    half: 0.5,
    none: null,
  };
  const body = Buffer.from(range(256));
  await peer.publish('', 'billing.dlq', body, {
    headers,
    contentType: 'application/octet-stream',
    priority: 3,
    timestamp: 9,
  });
  const { stdout, code } = await leveret(['dlq', 'export', 'billing', '--url', vhost.url]);
  const lines = stdout
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect([code, lines]).toMatchObject([
    0,
    [
      {
        queue: 'billing',
        exchange: 'orders',
        routingKey: 'order.placed',
        error: 'no stock',
        encoding: 'utf8',
        body: '0',
      },
      { encoding: 'base64', headers: { big: { '!': 'long', value: '9223372036854775807' } } },
    ],
  ]);

  const views = () => {
    const seen = [];
    const handler = (payload, { exchange, routingKey, attempt, message }) =>
      seen.push({ payload, exchange, routingKey, attempt, properties: message.properties });
    return { seen, handler };
  };
  const [offline, online] = [views(), views()];
  const harness = new RabbitHarness();
  await harness.listen({ queue: 'billing' }, offline.handler);
  const asSaved = `\uFEFF${stdout.replaceAll('\n', '\r\n')}\r\n`;
  expect(await harness.deliverExported('billing', save(asSaved))).toMatchObject([
    { status: 'handled' },
    { status: 'handled' },
  ]);
  await (await start()).listen({ queue: 'billing' }, online.handler);
  await leveret(['dlq', 'replay', 'billing', '--url', vhost.url, ...management]);
  await eventually(() => expect(online.seen).toHaveLength(2));
  expect(offline.seen).toEqual(online.seen);
  expect(offline.seen[1]).toMatchObject({ payload: body, properties: { headers: { big: 2n ** 63n - 1n } } });
});

test('a file that is no export is refused by its line, and nothing is delivered', async () => {
  const [harness, inbox] = [new RabbitHarness(), new Inbox()];
  await harness.listen({ queue: 'billing' }, inbox.handler);
  const good = JSON.stringify({ exchange: '', routingKey: 'a', encoding: 'utf8', body: '1' });
  for (const [content, text] of [
    [`${good}\n{"exchange":`, /:2 is not a message/],
    [`${good}\n\n${good.replace('utf8', 'hex')}`, /:3 .*its encoding/],
    [good.replace('}', ',"headers":{"a":{"!":"long","value":"x"}}}'), /:1 .*BigInt/],
    [Buffer.from(`\uFEFF${good}`, 'utf16le'), /is not UTF-8/],
  ])
    await expect(harness.deliverExported('billing', save(content))).rejects.toThrow(text);
  await expect(harness.deliverExported('billing', join(folder, 'none'))).rejects.toThrow('cannot be read');
  expect(inbox.payloads).toEqual([]);
});

test('replay --to sends to another queue alone', async ({ vhost, peer, start }) => {
  await declareBilling(peer);
  await park(peer, 2);
  const replay = (to) => leveret(['dlq', 'replay', 'billing', '--to', to, '--url', vhost.url, ...management]);
  expect(await replay('nowhere')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('"nowhere" does not exist'),
  });
  expect(await replay('billing.dlq')).toMatchObject({ code: 2 });
  const seen = [];
  await (
    await start()
  ).listen({ queue: { name: 'invoices' } }, (n, { exchange, routingKey }) => void seen.push([n, exchange, routingKey]));
  expect(await replay('invoices')).toMatchObject({ code: 0, stdout: expect.stringContaining('to "invoices"') });
  await eventually(() => expect(seen).toEqual(range(2).map((n) => [n, 'orders', 'order.placed'])));
  await holds(peer, 'billing', 0);
});

test('replay --rate is never ahead of its rate, and Ctrl-C leaves the rest parked', async ({ vhost, peer }) => {
  await declareBilling(peer);
  await park(peer, 1000);
  const [got, before] = [[], performance.now()];
  await peer.channel.consume('billing', (message) => got.push(json(message)), { noAck: true });
  const { child, ended } = launch([
    'dlq',
    'replay',
    'billing',
    '--rate',
    '10',
    '--url',
    vhost.url,
    ...management,
    '--json',
  ]);
  await eventually(() => expect(got.length).toBeGreaterThan(20));
  child.kill('SIGINT');
  const { code, stdout } = await ended;
  const { replayed } = JSON.parse(stdout);

  expect(code).toBe(130);
  expect(replayed - 1).toBeLessThanOrEqual((performance.now() - before) / 100);
  await eventually(() => expect(got).toEqual(range(replayed)));
  await holds(peer, 'billing.dlq', 1000 - replayed);
  expect(await leveret(['dlq', 'replay', 'billing', '--rate', '0', '--url', vhost.url, ...management])).toMatchObject({
    code: 2,
  });
});

// Whatever a message or a name holds, it is text.
import { randomBytes } from 'node:crypto';
import { deflateSync, gzipSync } from 'node:zlib';
import { expect, inject } from 'vitest';
import { declareBilling, holds } from '../cli/parked.js';
import { range } from '../support/index.js';
import { confirm, follow, isTooWide, press, shows, test } from './browser.js';
import { look, mount } from './servers.js';

const queues = [{ name: 'billing' }];
const narrow = { viewport: { width: 360, height: 700 } };
const SHORT_PROPERTIES = ['messageId', 'correlationId', 'replyTo', 'type', 'appId', 'contentType', 'contentEncoding'];
const HEADERS = ['original-exchange', 'original-routingKey', 'exception-message', 'exception-stacktrace']
  .concat('exception-cause', 'failed-at', 'attempts')
  .map((name) => `x-${name}`);

const TEXTS = {
  markup: ['<img src=x onerror=alert()>"\'</pre>&amp;', '<img src=x onerror=alert()>"\'</pre>&amp;'],
  'control characters': ['a\0\x1b[m\u202eb\x7f', String.raw`a\u0000\u001b[m\u202eb\u007f`],
  'a long word': ['W'.repeat(200), 'W'.repeat(200)],
};

test.for(Object.entries(TEXTS))('%s in every field and name', async ([, [text, shown]], { create, peer, visit }) => {
  const rabbit = create({ exchanges: [{ name: text! }] });
  const queue = { name: text!, bindings: [{ exchange: text!, key: text! }] };
  await rabbit.listen({ id: text!, queue, type: Buffer, autoStartup: false }, () => {});
  await rabbit.start();
  const everywhere = (names: string[]) => Object.fromEntries(names.map((name) => [name, text]));
  const headers = { ...everywhere([...HEADERS, text!]), nested: { list: [text] } };
  await peer.publish('', `${text}.dlq`, Buffer.from(text!), { ...everywhere(SHORT_PROPERTIES), headers });
  const page = await visit(await mount(rabbit), narrow);
  const expectText = async () => {
    await shows(page, shown!.slice(0, 20));
    expect(await page.locator('main img, main script').count()).toBe(0);
    expect(await page.textContent('body')).not.toMatch(/[^\P{Cc}\n]|\u202e/u);
    expect(await isTooWide(page)).toBe(false);
  };

  await shows(page, 'has parked');
  await expectText();
  await follow(page, 'Topology');
  await shows(page, 'direct exchange');
  await expectText();
  await follow(page, /^Parked/);
  await shows(page, 'Parked messages');
  await expectText();
  await page.locator('main a').click();
  await shows(page, '1 message, 1 kind');
  await expectText();
  await page.locator('ul.messages a').click();
  await shows(page, 'Headers');
  await expectText();
  for (const part of ['Body', 'Stack']) expect(await page.getByLabel(part).textContent()).toBe(shown);
  const values = await page.locator('dd').allTextContents();
  expect(values.filter((value) => value === shown).length).toBeGreaterThan(SHORT_PROPERTIES.length);

  await press(page, 'Replay');
  await confirm(page, 'Replay 1 message');
  await shows(page, 'Replayed 1 message.');
  const { content, properties } = await peer.take(text!);
  expect([content.toString(), properties.headers![text!], properties.messageId]).toEqual([text, text, text]);
});

test('bodies and headers that are binary, compressed or very large', async ({ start, peer, visit }) => {
  const json = Buffer.from('{"a":"é"}');
  const damaged = gzipSync('a'.repeat(50_000));
  damaged[damaged.length - 6]! ^= 1;
  const long = range(100_000).join();
  const huge = 'x'.repeat(9000);
  const cases: [string, Buffer, object, RegExp][] = [
    ['binary', Buffer.from([0xff, 0, 0xfe]), { headers: { raw: Buffer.from([0xff]) } }, /in hex ff 00 fe.*raw/],
    ['gzip', gzipSync(json), { contentEncoding: 'gzip' }, /gzip \{ "a": "é" \}/],
    ['deflate', deflateSync(json), { contentEncoding: 'deflate:UTF-8' }, /deflate \{ "a": "é" \}/],
    ['not gzip', Buffer.from('plain'), { contentEncoding: 'gzip' }, /5 B plain/],
    ['damaged gzip', damaged, { contentEncoding: 'gzip' }, /binary, in hex 1f 8b/],
    ['large gzip', gzipSync(long), { contentEncoding: 'gzip' }, /only its beginning is shown 0,1,2,.*,40000,/],
    ['latin1', Buffer.from('é', 'latin1'), { contentType: 'text/plain; charset=ISO-8859-1' }, /1 B é/],
    ['bomb', gzipSync(Buffer.alloc(200e6, 'z')), { contentEncoding: 'gzip' }, /only its beginning is shown zzz/],
    ['large text', Buffer.alloc(10e6, 'y'), {}, /10\.0 MB, only its beginning is shown yyy/],
    ['large binary', randomBytes(10e6), {}, /binary, in hex, only its beginning is shown/],
    ['large headers', json, { headers: Object.fromEntries(HEADERS.slice(2).map((name) => [name, huge])) }, /x{9000}/],
  ];
  await declareBilling(peer);
  for (const [messageId, body, properties] of cases)
    await peer.publish('', 'billing.dlq', body, { messageId, ...properties });
  const url = await mount(await start({ queues }), { managementUrl: inject('broker').managementUrl });
  const { groups } = await look(url);
  expect(JSON.stringify(groups).length).toBeLessThan(10_000);
  const summaries = groups.flatMap(({ messages }) => messages);
  const page = await visit(url, narrow);

  for (const [id, , , expected] of cases) {
    const { ref } = summaries.find(({ messageId }) => messageId === id);
    await page.goto(`${url}#/parked?queue=billing&message=${ref}`);
    await shows(page, `messageId ${id}`);
    await shows(page, expected);
    expect((await page.content()).length, id).toBeLessThan(1e6);
    expect(await isTooWide(page), id).toBe(false);
    // An edit of a part would replace the whole.
    expect(await page.getByText('Edit the body').count(), id).toBe(
      /binary|damaged|bomb|large (text|gzip)/.test(id) ? 0 : 1,
    );
  }

  await page.goto(`${url}#/parked?queue=billing`);
  await press(page, 'Replay all 10');
  await confirm(page, 'Replay 10 messages');
  await holds(peer, 'billing', 10);
  const replayed = await peer.drain('billing');
  expect(replayed.map(({ content }, index) => content.equals(cases[index]![1]))).toEqual(range(10).map(() => true));
});

test('a search covers all of many large messages', async ({ start, peer, visit }) => {
  await declareBilling(peer);
  for (const n of range(30)) await peer.publish('', 'billing.dlq', Buffer.alloc(4 * 2 ** 20, n < 29 ? 'x' : 'last '));
  await shows(
    await visit(`${await mount(await start({ queues }))}#/parked?queue=billing&search=last`),
    '1 matching message',
  );
});

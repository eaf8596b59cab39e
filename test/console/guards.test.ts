import { ConfigError, RabbitApplication } from 'leveret';
import { createConsole } from 'leveret/console';
import { once } from 'node:events';
import { type IncomingMessage, request } from 'node:http';
import { connect } from 'node:net';
import { text } from 'node:stream/consumers';
import { expect, inject } from 'vitest';
import { declareBilling, park, ready } from '../cli/parked.js';
import { run } from '../package/run.js';
import { baseTest as test, rejection } from '../support/index.js';
import { act, ask, look, mount, refsIn, standalone } from './servers.js';

const queues = [{ name: 'billing' }];
const OWN = { 'x-leveret-console': '1' };
const PARTS = ['', 'asset=js', 'asset=css', 'read=about', 'read=overview', 'read=topology'];

/** Unlike fetch, it sends any header. */
async function send(url: string, headers: Record<string, string> = OWN, body?: string) {
  const outgoing = request(url, { method: body === undefined ? 'GET' : 'POST', headers, agent: false }).end(body);
  const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
  outgoing.on('error', () => {});
  return { code: response.statusCode, headers: response.headers, body: await text(response) };
}

test('the command serves no data without its token, and nothing under another name', async ({ vhost }) => {
  const { url, child, ended } = await standalone(['billing', '--url', vhost.url]);
  const { origin, port } = new URL(url);
  for (const part of [
    ...PARTS,
    'write=delete',
    'read=about&asset=js',
    'write=&asset=js',
    'read=download&queue=billing&count=1',
  ]) {
    const [given] = url.split('token=').slice(1);
    for (const token of ['', 'token=', `token=${'x'.repeat(32)}`, `token=${given}x`]) {
      const answer = await send(`${origin}/?${token}&${part}`);
      if (/^(read|write)=/.test(part)) expect(answer).toMatchObject({ code: 403, body: '{"error":"Forbidden."}' });
      else for (const secret of [given, vhost.name]) expect(answer.body).not.toContain(secret);
    }
    for (const host of [`shop.example:${port}`, `localhost.shop.example:${port}`])
      expect((await send(`${url}&${part}`, { ...OWN, host })).code).toBe(403);
  }
  for (const host of [`127.0.0.1:${port}`, 'localhost:9000']) expect((await send(url, { host })).code).toBe(200);

  // On Linux, a server on every address would answer at this one too.
  expect(origin).toContain('//127.0.0.1:');
  expect((await rejection(once(connect(Number(port), '127.0.0.2'), 'connect'))).syscall).toBe('connect');
  child.kill('SIGINT');
  expect(await ended).toBe(0);
});

test('Ctrl-C ends the command while a client keeps asking', async ({ vhost }) => {
  const { url, child, ended } = await standalone(['billing', '--url', vhost.url]);
  const keepAsking = async () => {
    for (let round = 0; ; round++) {
      const answer = ask(url, { read: 'overview' });
      if (round === 3) child.kill('SIGINT');
      await answer;
    }
  };
  await expect(keepAsking()).rejects.toThrow('fetch failed');
  expect(await ended).toBe(0);
});

test('each run has a token of its own, and a port that is taken is named', async ({ vhost }) => {
  const args = ['billing', '--url', vhost.url];
  const [first, second] = [new URL((await standalone(args)).url), new URL((await standalone(args)).url)];
  expect(first.search).not.toBe(second.search);
  await expect(run('node', ['packages/cli/dist/main.js', 'console', ...args, '--port', first.port])).rejects.toThrow(
    /cannot listen.*EADDRINUSE.*--port/,
  );
});

test('anything but true from authorize is a 403', async ({ start, log }) => {
  const rabbit = await start({ queues });
  const refusals = [() => false, () => undefined, () => 'true', () => 1, async () => ({}), () => JSON.parse('!')];
  for (const authorize of refusals) {
    const url = await mount(rabbit, { authorize });
    for (const part of PARTS) expect((await send(`${url}?${part}`)).code).toBe(403);
    expect((await act(url, 'delete', ['x'])).code).toBe(403);
  }
  expect(log.text).toContain("The console's authorize() failed");
  expect((await send(await mount(rabbit, { authorize: async () => true }))).code).toBe(200);
});

test('authorize is required, and a misspelt option is named', ({ create }) => {
  expect(() => createConsole(create(), {} as never)).toThrow(ConfigError);
  expect(() => createConsole(create(), {} as never)).toThrow(/authorize/);
  expect(() => createConsole(create(), { authorize: () => true, allowWrite: true } as never)).toThrow(/allowWrites/);
});

test('it takes a write only if allowed, and only from its own page', async ({ start, peer, vhost }) => {
  await declareBilling(peer);
  await park(peer, 1);
  const rabbit = await start({ queues });
  const url = await mount(rabbit);
  const refs = refsIn(await look(url));
  const body = JSON.stringify({ id: '1', queue: 'billing', refs });

  const readOnly = [
    await mount(rabbit, { allowWrites: undefined }),
    (await standalone(['billing', '--url', vhost.url])).url,
  ];
  for (const address of readOnly)
    for (const action of ['replay', 'delete', 'retry'])
      expect(await act(address, action, refs)).toEqual({ code: 403, error: 'This console is read-only.' });
  const foreign: Record<string, string>[] = [
    {},
    { origin: new URL(url).origin },
    { ...OWN, origin: 'http://shop.example' },
    { ...OWN, origin: 'http://127.0.0.1:1' },
    { ...OWN, origin: 'null' },
    { ...OWN, 'sec-fetch-site': 'same-site' },
    { ...OWN, 'sec-fetch-site': 'cross-site', 'x-forwarded-for': '127.0.0.1' },
  ];
  for (const headers of foreign) {
    expect((await send(`${url}?write=delete`, headers, body)).code, JSON.stringify(headers)).toBe(403);
    expect((await send(`${url}?read=parked&queue=billing`, headers)).code).toBe(403);
  }
  expect((await send(`${url}?write=delete`)).code).toBe(405);
  expect(await ready(peer, 'billing.dlq')).toBe(1);

  const { code } = await send(`${url}?write=delete`, { ...OWN, origin: new URL(url).origin }, body);
  expect([code, await ready(peer, 'billing.dlq')]).toEqual([200, 0]);
});

test("bad requests, and other applications' queues, are refused with the cause", async ({ start, peer }) => {
  await declareBilling(peer);
  await peer.channel.assertQueue('other.dlq');
  const url = await mount(await start({ queues }));
  const refusal = (code: number, pattern: RegExp) => ({ code, error: expect.stringMatching(pattern) });

  expect(await ask(url, { read: 'parked', queue: 'other' })).toEqual(refusal(404, /not one of/));
  expect(await act(url, 'delete', ['x'], { queue: 'other' })).toEqual(refusal(404, /not one of/));
  expect(await look(url, 'x'.repeat(256))).toEqual(refusal(400, /search/));
  expect(await act(url, 'delete', { count: 1 })).toEqual(refusal(400, /checksum/));
  expect(await ask(url, { write: 'delete' }, { queue: 'billing' })).toEqual(refusal(400, /refs or matching/));
  expect(await act(url, 'delete', [])).toEqual(refusal(400, /refs/));
  expect(await act(url, 'replay', ['a', 'b'], { body: '1' })).toEqual(refusal(400, /one message/));
  expect(await ask(url, { read: 'constructor' })).toEqual(refusal(404, /no such view/));
  expect(await ask(url, { asset: '../index.js' })).toEqual(refusal(404, /no such file/));
  expect(await ask(url, { read: 'outbox' })).toEqual(refusal(404, /no outbox/));
  expect((await send(`${url}?write=delete`, OWN, '{')).body).toContain('not JSON');
  expect((await send(`${url}?write=delete`, OWN, 'x'.repeat(2 * 2 ** 20 + 1))).code).toBe(413);
});

test('every answer has a strict policy, and the query stays text', async ({ start }) => {
  const url = await mount(await start({ queues }));
  for (const part of [...PARTS, 'read=nothing']) {
    const { headers } = await send(`${url}?${part}`);
    expect(headers).toMatchObject({ 'x-content-type-options': 'nosniff', 'cache-control': 'no-store' });
    const policy = String(headers['content-security-policy']).split('; ');
    expect(policy).toEqual(expect.arrayContaining(["default-src 'none'", "frame-ancestors 'none'"]));
    expect(policy.filter((rule) => !/^[a-z-]+ '(self|none)'$/.test(rule))).toEqual([]);
  }
  expect((await send(`${url}?a=%22%3E%3Cb%3E`)).body).not.toContain('<b>');
});

test('no password reaches the page, also when a login fails', async ({ vhost, peer, create }) => {
  await declareBilling(peer);
  const url = await vhost.user(`user-${vhost.name}`, 'secret-right');
  const managementUrl = Object.assign(new URL(inject('broker').managementUrl), { username: 'a', password: 'secret-b' });
  let answers = '';
  for (const each of [url, url.replace('right', 'wrong')]) {
    const rabbit = create({ queues, url: each });
    await rabbit.start().catch(() => {});
    const address = await mount(rabbit, { managementUrl: managementUrl.href });
    for (const part of [...PARTS.slice(3), 'read=parked&queue=billing'])
      answers += (await send(`${address}?${part}`)).body;
  }
  expect(answers).toMatch(/management API/);
  expect(answers).toMatch(/refused/i);
  expect(answers).not.toContain('secret');
});

test("a TLS broker's password is not lent to a management API on plain HTTP", () => {
  // Neither the application nor the console connects yet.
  const create = (url: string, managementUrl: string) => () =>
    createConsole(new RabbitApplication({ url }), { authorize: () => true, managementUrl });
  const [tls, plain] = ['amqps://a:b@broker.invalid', 'amqp://a:b@broker.invalid'];

  expect(create(tls, 'http://broker.invalid')).toThrow(/password would be sent unencrypted/);
  expect(create(tls, 'http://127.0.0.1.invalid')).toThrow(/password would be sent unencrypted/);
  for (const url of ['https://broker.invalid', 'http://c:d@broker.invalid', 'http://localhost:15672'])
    expect(create(tls, url)).not.toThrow();
  expect(create(plain, 'http://broker.invalid')).not.toThrow();
});

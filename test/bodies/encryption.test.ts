import { defineMessage, gzip, loadConfig, Message, NonRetryableError, RabbitApplication } from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { expect } from 'vitest';
import { z } from 'zod';
import { events, eventually, Inbox, range, rejection, test } from '../support/index.js';
import { decrypt, encryption, keys, queues, reasonIn, take } from './support.js';

const card = { number: '4111 é' };
const type = z.object({ number: z.string() });
const Card = defineMessage({ exchange: '', key: 'q', type, typeId: 'card', encrypted: true });
const Check = defineMessage({ ...Card, reply: type });

test.for([
  ['a contract', {}, (template) => template.publish(Card, card, { encrypted: false })],
  ['a send', {}, (template) => template.convertAndSend('', 'q', card, { encrypted: true, typeId: 'card' })],
  ['the template', { encrypted: true }, (template) => template.convertAndSend('', 'q', card, { typeId: 'card' })],
  ['a transaction', {}, (template) => template.transaction((tx) => tx.publish(Card, card))],
  ['a delayed send', {}, (template) => template.publish(Card, card, { delay: 20 })],
] as const)('%s encrypts, in the documented form', async ([, template, send], { start, peer }) => {
  await send((await start({ encryption, queues, template })).template);

  const { content, properties } = await take(peer);

  expect(properties).toMatchObject({ contentType: 'application/json', contentEncoding: 'leveret-aes-256-gcm, UTF-8' });
  expect(JSON.parse(decrypt(content, ['card', 'application/json', 'UTF-8']).toString())).toEqual(card);
});

test('no nonce is used twice', async () => {
  const { template } = new RabbitApplication({ encryption });
  const messages = await Promise.all(range(1000).map(() => template.convert(1, { encrypted: true })));
  expect(new Set(messages.map(({ body }) => body.toString('hex', 3, 15))).size).toBe(1000);
});

test.for([0, 1, 3_000_000])(
  'a listener decrypts %i bytes without being told, also if they are compressed',
  async (size, { start }) => {
    const [rabbit, bytes, texts] = [await start({ encryption, queues }), new Inbox(), new Inbox()];
    const body = randomBytes(size);
    await rabbit.listen({ queue: 'q', type: Buffer }, bytes.handler);
    await rabbit.listen({ queue: { name: 'texts' }, type: String }, texts.handler);

    await rabbit.template.convertAndSend('', 'q', body, { encrypted: true });
    await rabbit.template.convertAndSend('', 'texts', body.toString('hex'), { encrypted: true, postProcessor: gzip() });

    expect((await bytes.received(1))[0].equals(body)).toBe(true);
    expect((await texts.received(1))[0] === body.toString('hex')).toBe(true);
  },
);

test.for([
  { queue: 'q', encrypted: true },
  { queue: 'q', message: Card },
])('a listener that expects encryption parks plain text', async (options, { start, peer }) => {
  await (await start({ encryption, queues })).listen(options, () => expect.unreachable());
  await peer.put('q', card);
  expect(await reasonIn(peer)).toContain('must be encrypted, and is not');
});

const flip = (body: Buffer, index: number) =>
  Buffer.from(body).fill(
    body.at(index)! ^ 1,
    (index + body.length) % body.length,
    ((index + body.length) % body.length) + 1,
  );

test.for([
  ['a changed body', ({ content }) => ({ content: flip(content, 20) }), 'fails authentication'],
  ['a changed tag', ({ content }) => ({ content: flip(content, -1) }), 'fails authentication'],
  ['a swapped type id', () => ({ headers: { __TypeId__: 'refund' } }), 'fails authentication'],
  ['another content type', () => ({ contentType: 'text/plain' }), 'fails authentication'],
  ['another inner encoding', () => ({ contentEncoding: 'leveret-aes-256-gcm, gzip' }), 'fails authentication'],
  ['another key id', ({ content }) => ({ content: Buffer.from(content).fill('2', 2, 3) }), 'fails authentication'],
  ['a truncated body', ({ content }) => ({ content: content.subarray(0, -3) }), 'fails authentication'],
  ['a body with no room for a tag', ({ content }) => ({ content: content.subarray(0, 20) }), 'is cut short'],
  ['an empty body', () => ({ content: Buffer.alloc(0) }), 'is cut short'],
] as const)('%s is parked at once', async ([, change, text], { start, peer }) => {
  const rabbit = await start({ encryption, queues });
  await rabbit.template.publish(Card, card);
  const sent = await take(peer);
  const { content, ...properties } = { ...sent.properties, content: sent.content, ...change(sent) };
  await rabbit.listen({ queue: 'q', type: Buffer }, () => expect.unreachable());

  peer.channel.sendToQueue('q', content, properties);

  expect((await take(peer, 'q.dlq')).properties.headers).toMatchObject({
    'x-exception-message': expect.stringContaining(text),
    'retry-count': 0,
  });
});

test.for([{}, { orderBy: () => 'one' }, { orderBy: () => 'one', partitions: 2 }])(
  'an unknown key uses up the attempts, with %o',
  async (options, { start, peer }) => {
    const [rabbit, inbox] = [await start({ encryption: { keys: { k1: keys.k1 } }, queues }), new Inbox()];
    await rabbit.listen({ queue: 'q', retry: { attempts: 3, delay: 10 }, ...options }, inbox.handler);

    await (await start({ encryption: { current: 'k2', keys } })).template.publish(Card, card);
    await peer.put('q', 'next');

    expect((await take(peer, 'q.dlq')).properties.headers).toMatchObject({
      'x-exception-message': expect.stringContaining('The key "k2" is not known'),
      'retry-count': 2,
    });
    expect(await inbox.received(1)).toEqual(['next']);
  },
);

test('an ordered listener holds its messages and is down while its key cannot be fetched, and fetches it once', async ({
  start,
}) => {
  let [isDown, fetched] = [true, 0];
  const fetch = async (id) => (isDown ? Promise.reject(new Error('the vault is sealed')) : (fetched++, keys[id]));
  const [rabbit, inbox] = [await start({ encryption: { keys: fetch }, queues }), new Inbox()];
  await rabbit.listen({ queue: 'q', orderBy: () => 'one', retry: false, timeout: 50 }, inbox.handler);
  const { template } = await start({ encryption });
  for (const n of range(6)) await template.convertAndSend('', 'q', n, { encrypted: n % 2 === 0 });

  await eventually(() =>
    expect(rabbit.health()).toMatchObject({ status: 'down', reason: expect.stringContaining('the vault is sealed') }),
  );
  expect(inbox.payloads).toEqual([]);
  isDown = false;

  expect(await inbox.received(6)).toEqual(range(6));
  expect([rabbit.health().status, fetched]).toEqual(['up', 1]);
});

test('sends keep their order while the first waits for its key', async ({ start }) => {
  const [rabbit, inbox] = [
    await start({ encryption: { current: 'k1', keys: async (id) => keys[id] }, queues }),
    new Inbox(),
  ];
  await rabbit.listen({ queue: 'q' }, inbox.handler);
  await Promise.all(range(6).map((n) => rabbit.template.convertAndSend('', 'q', n, { encrypted: n % 2 === 0 })));
  expect(await inbox.received(6)).toEqual(range(6));
});

test("a reply and an error are encrypted with the request's key", async ({ start }) => {
  const server = await start({ encryption: { keys }, queues });
  const seen = events(server, 'confirm');
  await server.listen({ queue: 'q', message: Check }, ({ number }) => {
    if (number === 'bad') throw new NonRetryableError(`${number} is no card`);
    return { number };
  });
  const { template } = await start({
    encryption: { current: 'k2', keys: { k2: keys.k2 } },
    queues: [{ name: 'replies' }],
  });

  expect(await template.request(Check, card)).toEqual(card);
  expect((await rejection(template.request(Check, { number: 'bad' }))).message).toBe('bad is no card');
  await template.publish(Check, card, { replyTo: 'replies' });
  expect(await template.receiveAndConvert('replies', { timeout: '20s' })).toEqual(card);
  await eventually(() => expect(seen.at(-1).message.body.toString('latin1', 0, 3)).toBe('\x02k2'));
});

test('a plain reply to an encrypted request is refused', async ({ start, peer }) => {
  const { template } = await start({ encryption, queues });
  await peer.channel.consume(
    'q',
    ({ properties: { replyTo, correlationId } }) =>
      peer.channel.sendToQueue(replyTo, Buffer.from('1'), { correlationId }),
    { noAck: true },
  );
  expect((await rejection(template.convertSendAndReceive('', 'q', 1, { encrypted: true }))).message).toContain(
    'must be encrypted',
  );
});

test('a message that arrived encrypted is passed on encrypted, by a handler and after receive()', async ({
  start,
  peer,
}) => {
  const rabbit = await start({ encryption, queues: ['q', 'next', 'last'].map((name) => ({ name })) });
  await rabbit.listen({ queue: 'q', type: Message }, (message) => rabbit.template.send('', 'next', message));
  await rabbit.template.publish(Card, card);

  const delivery = (await rabbit.template.receive('next', { timeout: '20s' }))!;
  expect(JSON.parse(delivery.message.body.toString())).toEqual(card);
  await rabbit.template.send('', 'last', delivery.message);

  expect((await take(peer, 'last')).properties.contentEncoding).toBe('leveret-aes-256-gcm, UTF-8');
});

test('a parked copy has its error encrypted, in the documented form', async ({ start, peer }) => {
  const rabbit = await start({ encryption, queues });
  await rabbit.listen({ queue: 'q', message: Card, retry: false }, ({ number }) =>
    Promise.reject(new RangeError(number, { cause: new Error(`${number}!`) })),
  );
  await rabbit.template.publish(Card, card);

  const { headers } = (await take(peer, 'q.dlq')).properties;

  expect(JSON.stringify(headers)).not.toContain('4111');
  expect(headers['x-exception-type']).toBe('RangeError');
  expect(
    JSON.parse(decrypt(Buffer.from(headers['x-leveret-encrypted-error'], 'base64'), ['error']).toString()),
  ).toMatchObject({
    'x-exception-message': card.number,
    'x-exception-cause': `Error: ${card.number}!`,
  });
});

const secret = keys.k2;

test.for([
  [{ encryption: secret }, 'Expected an object of options'],
  [{ encryption: { keys: secret } }, 'keys: Invalid value'],
  [{ encryption: { keys: { k1: secret.slice(4) } } }, 'k1: this is not a key'],
  [{ encryption: { keys: { k1: undefined } } }, 'k1: Invalid value'],
  [{ encryption: { current: secret, keys } }, 'the id of a key is not valid'],
  [{ encryption: { current: 'k3', keys } }, 'keys has no "k3"'],
  [{ template: { encrypted: true } }, 'Set the option encryption.current'],
  [{ encryption: { keys }, publishes: [Card] }, 'Set the option encryption.current'],
  [{ largeBodies: { above: 5 } }, 'store: this is required'],
] as const)('mistake %# is refused, and shows no key', async ([options, text]) => {
  const { message } = await rejection(new RabbitApplication(options).describe());
  expect(message).toContain(text);
  expect(message).not.toContain(secret.slice(4, 30));
});

test('a listener that expects encryption needs keys, and a send needs a current one', async ({ start }) => {
  const rabbit = await start({ queues });
  expect((await rejection(rabbit.listen({ queue: 'q', message: Card }, () => {}))).message).toContain(
    'Set the option encryption',
  );
  expect((await rejection(rabbit.template.publish(Card, card))).message).toContain('Set the option encryption.current');
});

test('a file gives keys through placeholders, and nothing shows them', async ({ start, log }) => {
  const folder = mkdtempSync(join(tmpdir(), 'leveret-keys-'));
  const file = join(folder, 'rabbit.yml');
  writeFileSync(
    file,
    'rabbitmq:\n  encryption:\n    current: 2027.1\n    keys:\n      "2027.1": ${KEY}\n  template: { encrypted: true }\n  large-bodies: { above: 5000 }\n',
  );
  const config = loadConfig(file, { properties: { KEY: secret } });
  rmSync(folder, { recursive: true });
  const [rabbit, inbox] = [
    await start({ config, queues, largeBodies: { store: { put: expect.unreachable, get: expect.unreachable } } }),
    new Inbox(),
  ];
  await rabbit.listen({ queue: 'q', encrypted: true }, inbox.handler);

  await rabbit.template.convertAndSend('', 'q', card);

  expect(await inbox.received(1)).toEqual([card]);
  expect(
    inspect([await rabbit.describe(), rabbit, rabbit.health(), inbox.deliveries, log.text], {
      depth: 20,
      showHidden: true,
    }),
  ).not.toContain(secret);
});

test('a harness encrypts for a listener that expects it, and shows what was sent in plain', async () => {
  const harness = new RabbitHarness({
    encryption,
    listeners: { q: { queue: 'q', handler: 'Cards.take', encrypted: true } },
    services: [
      new (class Cards {
        take(payload) {
          return harness.template.publish(Card, payload);
        }
      })(),
    ],
  });
  expect(await harness.deliver('q', card)).toMatchObject({ status: 'handled' });
  expect(harness.sent).toMatchObject([{ payload: card }]);
});

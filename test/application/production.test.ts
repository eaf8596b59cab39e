// Holds docs/production.md to what a broker does.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { loadConfig, RetryAfterError } from 'leveret';
import { expect } from 'vitest';
import { temporaryFolder } from '../package/project.js';
import { blockWith } from '../support/code-blocks.js';
import { eventually, Inbox, json, test } from '../support/index.js';

const PAGE = 'docs/production.md';
const [configure, write, read] = [...blockWith(PAGE, 'set_permissions').matchAll(/'(.+?)'/g)].map(([, it]) => it!);
const file = join(temporaryFolder(), 'rabbit.yml');
writeFileSync(file, blockWith(PAGE, '# rabbit.yml'));
const { exchanges, queues, listener } = loadConfig(file, { properties: { RABBITMQ_PASSWORD: 'secret' } });
const setUp = { exchanges, queues, listener: { ...listener, circuitBreaker: false } };
/** Leveret finds out what a user may do by trying, and logs each refusal that it expects as `debug`. */
const aboveDebug = ({ lines }: { lines: string[] }) => lines.filter((line) => !line.startsWith('debug:')).join('\n');

test('its permissions are enough to declare, send, consume, retry and park', async ({ vhost, create, peer, log }) => {
  const url = await vhost.user(vhost.name, 'secret', { configure, write, read });
  const rabbit = create({ ...setUp, url });
  const attempts: number[] = [];
  await rabbit.listen({ queue: 'billing', retry: { delays: ['10ms'] } }, (_, { attempt }) => {
    attempts.push(attempt);
    throw new Error('no');
  });
  await rabbit.start();

  await rabbit.template.convertAndSend('orders', 'order.placed', 7);

  expect(json(await peer.take('billing.dlq'))).toBe(7);
  expect(attempts).toEqual([1, 2]);
  expect(rabbit.health()).toMatchObject({ status: 'up' });
  expect(aboveDebug(log)).not.toMatch(/permission|ACCESS/i);
  await expect(rabbit.template.convertAndSend('', 'billing', 1)).rejects.toMatchObject({ outcome: 'refused' });
});

test('with those permissions, a full parking queue is not reported as a missing permission', async ({
  vhost,
  start,
  peer,
}) => {
  const rabbit = await start({ url: await vhost.user(vhost.name, 'secret', { configure, write, read }) });
  await vhost.policy('dlq$', { 'max-length': 1, overflow: 'reject-publish' });
  await rabbit.listen({ queue: { name: 'billing' }, retry: false }, () => Promise.reject(new Error('no')));

  for (const n of [1, 2, 3]) await peer.publish('', 'billing', n);

  await eventually(() => expect(rabbit.health().reason).toContain('It may be full'));
});

test('with the additions of its table, a service uses foreign exchanges, delays and requests', async ({
  vhost,
  create,
  start,
  log,
}) => {
  const plus = (pattern: string | undefined, ...names: string[]) => pattern!.replace('(', `(${names.join('|')}|`);
  const delays = String.raw`~?leveret\.delay\..+`;
  const url = await vhost.user(vhost.name, 'secret', {
    configure: plus(configure, delays),
    write: plus(write, delays, String.raw`amq\.default`, 'mail'),
    read: plus(read, delays, 'shipping'),
  });
  const mails = new Inbox();
  const other = await start({ exchanges: [{ name: 'mail' }, { name: 'shipping' }] });
  await other.listen({ queue: { name: 'mails', bindings: [{ exchange: 'mail', key: 'k' }] } }, mails.handler);
  const rabbit = create({ ...setUp, url });
  const queue = { name: 'billing.shipped', bindings: [{ exchange: 'shipping', key: 'k' }] };
  await rabbit.listen({ queue }, async (payload, { attempt }) => {
    if (attempt === 1) throw new RetryAfterError('20ms');
    await rabbit.template.convertAndSend('mail', 'k', payload, { delay: '20ms' });
  });
  await rabbit.listen({ queue: 'billing' }, () => 'answer');
  await rabbit.start();

  await other.template.convertAndSend('shipping', 'k', 1);

  await eventually(() => expect(mails.payloads).toEqual([1]));
  expect(await other.template.convertSendAndReceive('orders', 'order.placed', 1)).toBe('answer');
  expect(await rabbit.template.convertSendAndReceive('orders', 'order.placed', 1)).toBe('answer');
  expect(aboveDebug(log)).not.toMatch(/permission|ACCESS/i);
});

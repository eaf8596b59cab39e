import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { describe, expect } from 'vitest';
import { test } from '../support/index.js';
import { config, management, moduleOf, report } from './command.js';
import { billing, exchanges } from './orders.js';

describe('check', () => {
  test('matches listener ids in a module, and says that it cannot in a file', async () => {
    const options = { listeners: { biling: { concurrency: 2 } } };
    const listening = `void rabbit.listen({ queue: 'billing' }, () => {});`;

    expect(await report(['check', ...moduleOf(options, listening)])).toMatchObject({
      code: 1,
      problems: [expect.stringMatching(/"biling".*billing/)],
    });
    expect(await report(['check', ...config(options)])).toMatchObject({
      code: 0,
      broker: null,
      notes: [expect.stringContaining('A file has no services'), expect.stringContaining('No broker was asked')],
    });
  });

  test('takes the management URL from the application, unless --url names another broker', async ({ vhost }) => {
    await vhost.policy('.*', { 'max-length': 5 });
    const options = { url: vhost.url, managementUrl: management[1], listeners: { q: { queue: { name: 'q' } } } };
    const flagged = await report(['check', ...config({ ...options, managementUrl: undefined }), ...management]);

    expect(await report(['check', ...config(options)])).toEqual(flagged);
    expect(await report(['check', ...config(options), '--url', vhost.url])).not.toEqual(flagged);
  });

  test("finds no difference in a stream's age that is spelt differently, and refuses a missing dead-letter exchange", async ({
    vhost,
    peer,
  }) => {
    await peer.channel.assertQueue('events', { arguments: { 'x-queue-type': 'stream', 'x-max-age': '24h' } });
    const queues = [
      { name: 'events', type: 'stream', maxAge: '1d' },
      { name: 'q', deadLetter: { exchange: 'missing' } },
    ];

    for (const flags of [[], management])
      expect(await report(['check', ...config({ url: vhost.url, queues }), ...flags])).toMatchObject({
        code: 1,
        problems: [expect.stringContaining('the exchange "missing", which does not exist')],
      });
  });

  for (const [how, flags] of [
    ['over AMQP', []],
    ['with the management API', management],
  ] as const) {
    test(`${how} tells what would fail from what would be created, and creates nothing`, async ({ vhost, peer }) => {
      await peer.channel.assertQueue('unpaid', { messageTtl: 1000 });
      const queues = [{ name: 'unpaid', messageTtl: 2000 }, billing];
      const app = moduleOf(
        { url: vhost.url, exchanges: [{ name: 'audit' }], queues },
        `rabbit.listen({ queue: 'absent' }, () => {}); rabbit.start();`,
      );

      const { problems, toCreate, code } = await report(['check', ...app, ...flags]);

      expect(code).toBe(1);
      expect(problems).toEqual([
        expect.stringMatching(/"unpaid" exists with x-message-ttl 1000.*x-message-ttl 2000/),
        expect.stringMatching(/"billing" to the exchange "orders", which does not exist/),
        expect.stringMatching(/listens to the queue "absent", which does not exist/),
      ]);
      expect(toCreate).toEqual(expect.arrayContaining(['queue "billing"', 'exchange "audit"']));
      expect(await vhost.exchange('audit')).toBeUndefined();
      expect(await vhost.queueNames()).toEqual(['unpaid']);
    });
  }

  test("creates nothing that another broker's management API lists, and leaves the variable out with --url", async ({
    vhost,
    onTestFinished,
  }) => {
    const other = createServer((request, response) => {
      const listing = request.url!.includes('/queues/') ? [{ name: 'billing' }] : [];
      response.end(JSON.stringify(request.url!.includes('overview') ? { exchange_types: [] } : listing));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void other.close());
    await once(other, 'listening');
    const env = { RABBITMQ_MANAGEMENT_URL: `http://127.0.0.1:${(other.address() as AddressInfo).port}` };
    const check = ['check', ...config({ url: vhost.url, queues: [{ name: 'billing' }] })];
    const unasked = expect.stringContaining('that needs the management API');

    const [misled, apart] = await Promise.all([report(check, { env }), report([...check, '-u', vhost.url], { env })]);

    expect(misled).toMatchObject({ code: 1, problems: [expect.stringContaining('is not that of RabbitMQ')] });
    expect(apart.notes).toContainEqual(unasked);
    expect(await vhost.queueNames()).toEqual([]);
  });

  test('with declare: false counts a missing queue or binding as a problem', async ({ vhost, peer }) => {
    await peer.channel.assertExchange('orders', 'topic');
    await peer.channel.assertQueue('billing');
    const source = config({ url: vhost.url, declare: false, exchanges, queues: [billing, { name: 'audit' }] });

    expect(await report(['check', ...source, ...management])).toMatchObject({
      code: 1,
      problems: [
        expect.stringMatching(/queue "audit" does not exist/),
        expect.stringMatching(/binding.*"order\.\*" does not exist/),
      ],
    });
  });

  test('compares an expiring queue only through the management API', async ({ vhost, peer }) => {
    await peer.channel.assertQueue('session', { expires: 600_000 });
    const source = config({ url: vhost.url, queues: [{ name: 'session', expires: '1h' }] });

    expect((await report(['check', ...source])).notes).toContainEqual(
      expect.stringContaining('"session" was not checked'),
    );
    expect((await report(['check', ...source, ...management])).problems).toEqual([
      expect.stringMatching(/x-expires 600000.*x-expires 3600000/),
    ]);
  });
});

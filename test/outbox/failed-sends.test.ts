import { describe, expect } from 'vitest';
import { eventually, json } from '../support/index.js';
import { becomes, KINDS, on, queues } from './database-tests.js';

describe.each(KINDS)('on %s', (kind) => {
  const test = on(kind);

  test('a message that keeps failing is set aside, and holds up only its key', async ({ start, open, peer, log }) => {
    const rabbit = await start({ queues });
    const { outbox, commit, relay, column } = open(rabbit);
    await commit('', 'late', 'a1', { orderingKey: 'a' });
    await commit('', 'q', 'a2', { orderingKey: 'a' });
    await commit('no such exchange', 'q', 'b1', { orderingKey: 'b' });
    await commit('', 'q', 'b2', { orderingKey: 'b' });
    await commit('', 'q', 'c1', { orderingKey: 'c' });
    await commit('', 'nobody', 'optional', { mandatory: false });
    await relay({ retry: { attempts: 3, delay: 10 } });

    await becomes(() => column('status'), ['failed', 'blocked', 'failed', 'blocked', 'sent', 'sent']);
    expect(await peer.payloads('q')).toEqual(['c1']);
    expect(log.text).toMatch(/error: .*marked as failed after attempt 3, and blocks the ordering key "a"/);
    const [a, b] = await outbox.failed();
    expect(a).toMatchObject({
      routingKey: 'late',
      orderingKey: 'a',
      attempts: 3,
      error: expect.stringContaining('no queue'),
    });
    expect(a.message.body.toString()).toBe('"a1"');
    expect(b.error).toContain('"no such exchange"');
    expect(await outbox.failed({ limit: 1 })).toEqual([a]);
    expect(await outbox.failed({ after: a.id })).toEqual([b]);

    expect(await outbox.discard([b.id, b.id + 1])).toBe(1);
    expect(json(await peer.take('q'))).toBe('b2');
    await rabbit.admin.declareQueue({ name: 'late' });
    expect(await outbox.resend([a.id, a.id + 1])).toBe(1);
    expect(json(await peer.take('q'))).toBe('a2');
    expect(await peer.payloads('late')).toEqual(['a1']);
    expect(await outbox.failed()).toEqual([]);
  });

  test('a relay that starts later reports the rows that wait behind a failed one', async ({ start, open, log }) => {
    const rabbit = await start({ queues });
    const { commit, relay, column } = open(rabbit);
    await commit('', 'late', 1, { orderingKey: 'a' });
    await commit('', 'q', 2, { orderingKey: 'a' });
    await commit('', 'nobody', 3, { orderingKey: 'alone' });
    await commit('', 'nobody', 4);
    const first = await relay({ retry: false });
    await becomes(() => column('status'), ['failed', 'blocked', 'failed', 'failed']);
    await first.stop();

    const later = await relay();

    await eventually(() =>
      expect(log.text).toMatch(/error: .*failed message with the id 1\b.*outbox\.resend\(\) or outbox\.discard\(\)/),
    );
    expect(log.text).not.toMatch(/failed message with the id [34]/);
    expect(later.health()).toEqual({ status: 'up' });
  });

  test('a message that has attempts left is listed with its error', async ({ start, open }) => {
    const { outbox, commit, relay, column } = open(await start({ queues }));
    await commit('', 'late', 1);
    await commit('', 'q', 2);
    expect(await outbox.retrying()).toEqual([]);
    await relay({ retry: { delay: '1h' } });

    await becomes(() => column('status'), ['ready', 'sent']);
    await eventually(async () =>
      expect(await outbox.retrying()).toMatchObject([
        { routingKey: 'late', attempts: 1, error: expect.stringContaining('no queue') },
      ]),
    );
    expect(await outbox.failed()).toEqual([]);
  });

  test('a message that can never leave the process is set aside', async ({ start, open, peer, log }) => {
    await peer.channel.assertQueue('q');
    await peer.channel.assertExchange('plugin', 'direct');
    const drop = async ({ routingKey }, next) => (routingKey === 'dropped' ? undefined : next());
    const { outbox, commit, relay, column } = open(
      await start({
        declare: false,
        exchanges: [{ name: 'plugin', delayed: true }],
        template: { bufferBytes: 50_000, interceptors: [drop] },
      }),
    );
    await commit('', 'q', Buffer.alloc(50_000), { messageId: 'a "large" one' });
    await commit('', 'dropped', 1);
    await commit('plugin', 'q', 1, { delay: '60d' });
    await commit('', 'q', 1, { delay: '1h' });
    await relay({ retry: false });

    await becomes(() => column('status'), Array(4).fill('failed'));
    const reasons = ['whole send buffer', 'did not pass it on', 'only 49 days', 'leveret.delay.'];
    expect(await outbox.failed()).toMatchObject(reasons.map((text) => ({ error: expect.stringContaining(text) })));
    expect(log.text).toContain(`${JSON.stringify('a "large" one')} is marked as failed`);
  });

  test("a failed start of the relay's application uses no attempts", async ({ create, open, peer }) => {
    await peer.channel.assertQueue('q');
    const { commit, relay, column } = open(create({ queues: [{ name: 'q', maxLength: 1 }] }));
    await commit('', 'q', 1);
    await commit('', 'q', 2, { delay: '1h' });
    await relay({ retry: false });

    await becomes(() => column('error'), Array(2).fill(expect.stringMatching(/could not start.*x-max-length/)));
    expect(await column('attempts')).toEqual([0, 0]);
    expect(await column('status')).toEqual(['ready', 'ready']);
  });

  test('a send that got no answer sits out a lease', async ({ start, open, db, proxy }) => {
    const rabbit = await start({ url: proxy.url, queues });
    const { commit, relay } = open(rabbit);
    await rabbit.template.convertAndSend('', 'q', 'opens the channel');
    proxy.link('publishing').dropAnswers();
    await commit('', 'q', 1);
    await relay({ lease: '4s' });

    const row = await eventually(async () => {
      const [row] = await db.rows('SELECT claim, error, attempts, due_at - added_at AS wait FROM leveret_outbox');
      expect(row).toMatchObject({ claim: null, attempts: 0, error: expect.stringContaining('may or may not arrive') });
      return row;
    });
    // Half a lease for the send, and then a whole one.
    expect(Number(row.wait)).toBeGreaterThan(5900);
    proxy.cut();
  });

  test('a refused message waits out its back-off', async ({ start, open, db }) => {
    const { commit, relay, column } = open(await start({ queues }));
    await relay({ retry: { delay: '1h' } });
    await commit('', 'nobody', 1);
    await becomes(() => column('attempts'), [1]);
    await commit('', 'q', 2);

    await becomes(() => column('status'), ['ready', 'sent']);
    const [row] = await db.rows('SELECT attempts, due_at - added_at AS wait FROM leveret_outbox ORDER BY id');
    expect(row.attempts).toBe(1);
    expect(Number(row.wait)).toBeGreaterThanOrEqual(3_600_000);
  });

  test('a broker outage uses no attempts', async ({ start, open, proxy, peer, log }) => {
    const { commit, relay, column } = open(await start({ url: proxy.url, queues }));
    proxy.down();
    await commit('', 'q', 1);
    await commit('', 'q', 2, { delay: 1 });
    await relay({ retry: false, lease: '1s' });
    await becomes(() => column('error'), Array(2).fill(expect.stringContaining('time ran out')));
    expect(log.text).toContain('The outbox relay cannot send');
    proxy.resume();

    await becomes(() => column('status'), ['sent', 'sent']);
    expect(await column('attempts')).toEqual([0, 0]);
    await eventually(async () => expect((await peer.channel.checkQueue('q')).messageCount).toBeGreaterThan(1));
    expect(new Set(await peer.payloads('q'))).toEqual(new Set([1, 2]));
  });
});

import { expect } from 'vitest';
import { range, test } from '../support/index.js';
import { config, launch, leveret, management, report } from './command.js';
import { declareBilling, holds, park, quorum } from './parked.js';

const fromOwn = ['--from', 'billing.dlq'];
for (const { what, looks, table = {}, policy = {}, flags = [] } of [
  { what: '30 times drops none from a quorum queue with a limit of 20', looks: 30, table: { 'x-delivery-limit': 20 } },
  {
    what: 'drops none from a queue with a low limit that is not known',
    looks: 2,
    table: { 'x-delivery-limit': 1 },
    flags: fromOwn,
  },
  {
    what: "drops none from a set-up's queue whose limit a policy lowers",
    looks: 2,
    policy: { 'delivery-limit': 1 },
    flags: [...fromOwn, ...config({ queues: [{ name: 'billing.dlq', type: 'quorum' }] })],
  },
  {
    what: 'drops none from a queue with a low limit that the management API shows',
    looks: 3,
    table: { 'x-delivery-limit': 2 },
    flags: management,
  },
]) {
  test(`listing ${what}`, async ({ vhost, peer }) => {
    if ('delivery-limit' in policy) await vhost.policy('dlq$', policy);
    await declareBilling(peer, quorum(table));
    await park(peer, 15);

    for (const _ of range(looks)) {
      expect(await report(['dlq', 'list', 'billing', '--url', vhost.url, ...flags])).toMatchObject({
        code: 0,
        matched: 15,
      });
      await holds(peer, 'billing.dlq', 15);
    }

    expect(new Set(await peer.payloads('billing.dlq'))).toEqual(new Set(range(15)));
  });
}

test("a message's text cannot drive the terminal, and a closed pipe is no error", async ({ vhost, peer }) => {
  const text = '\u001b[2J\u009b31m\r\n\u202eend';
  await declareBilling(peer);
  await peer.publish('', 'billing.dlq', Buffer.from(text), {
    messageId: text,
    headers: { 'x-exception-message': text },
  });
  await peer.put('billing.dlq', 'x'.repeat(70_000));
  const args = ['dlq', 'list', 'billing', '--url', vhost.url];

  const [plain, asJson] = [await leveret(args), await leveret([...args, '--json'])];

  expect(plain.stdout).toContain('\\u001b[2J');
  expect((plain.stdout + asJson.stdout).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\p{Bidi_Control}]/u);
  expect(JSON.parse(asJson.stdout).messages).toMatchObject([
    { body: text, error: text },
    { bytes: 70_002, truncated: true },
  ]);
  const unread = launch(args);
  unread.child.stdout.destroy();
  expect(await unread.ended).toMatchObject({ code: 0, stderr: '' });
});

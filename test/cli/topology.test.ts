import { JSDOM } from 'jsdom';
import { RetryAfterError } from 'leveret';
import { describe, expect, vi } from 'vitest';
import { eventually, test } from '../support/index.js';
import { config, leveret, management, moduleOf, report } from './command.js';
import { billing, exchanges } from './orders.js';

describe('topology', () => {
  test('gives definitions on which a user who may declare nothing retries, parks, delays and replays', async ({
    vhost,
    peer,
    create,
  }) => {
    const url = await vhost.user(`user-${vhost.name}`, 'secret', { configure: '^$' });
    const options = { url, declare: false, exchanges, queues: [billing], listener: { retry: { delays: [20, 20] } } };
    const app = moduleOf(options, `rabbit.listen({ queue: 'billing' }, () => {});`);
    const { stdout } = await leveret(['topology', ...app, '--format', 'definitions', '--delays', '200ms']);

    await vhost.api('POST', 'definitions', JSON.parse(stdout));

    expect(await report(['check', ...app, '-m', management[1]!.replace('//', '//guest:guest@')])).toMatchObject({
      code: 0,
      warnings: [],
      toCreate: [],
    });
    const seen: string[] = [];
    const rabbit = create(options);
    await rabbit.listen({ queue: 'billing' }, (payload, { attempt }) => {
      seen.push(`${String(payload)} ${attempt}`);
      if (payload === 'bad' && seen.length <= 3) throw attempt === 1 ? new Error('no') : new RetryAfterError(100);
    });
    await rabbit.start();
    await rabbit.template.convertAndSend('orders', 'order.placed', 'bad');
    await eventually(async () =>
      expect(await peer.channel.checkQueue('billing.dlq')).toMatchObject({ messageCount: 1 }),
    );
    await rabbit.template.convertAndSend('orders', 'order.placed', 'late', { delay: 200 });
    await rabbit.template.convertAndSend('', 'billing', 'urgent', { delay: 200, priority: 9 });
    expect(await report(['dlq', 'replay', 'billing', '--url', url])).toMatchObject({ code: 0, replayed: 1 });
    await eventually(() => expect(seen.toSorted()).toEqual(['bad 1', 'bad 1', 'bad 2', 'bad 3', 'late 1', 'urgent 1']));
  });

  test("defines in the set-up's virtual host, and delay levels only on request, for a year unless told", async ({
    vhost,
  }) => {
    const source = config({ virtualHost: 'shop', queues: [{ name: 'billing' }, { name: 'mine', exclusive: true }] });
    const env = { RABBITMQ_URL: new URL('/', vhost.url).href };
    const queues = async (...flags: string[]) => (await report(['topology', ...source, ...flags], { env })).queues;

    expect(await queues('--format', 'definitions')).toMatchObject([{ name: 'billing', vhost: 'shop' }]);
    expect((await queues('--delays')).map(({ name }) => name)).toContain(`leveret.delay.${64 * 2 ** 28}.high`);
  });

  test('draws a diagram that Mermaid parses, whatever the names', async ({ onTestFinished }) => {
    const names = ['end', 'a"b]) --> c', 'direction TB', '%%{init}%%', '<b>`x`|#35;', 'style a:#f;', 'é \\ 日本 🐇'];
    const queues = names.map((name) => ({
      name,
      deadLetter: { exchange: 'end', key: 'dead' },
      bindings: [{ exchange: 'orders', key: name }],
    }));
    const { stdout } = await leveret([
      'topology',
      ...config({ exchanges, queues, listeners: { 'a|"b': { queue: 'end' } } }),
    ]);
    const { window } = new JSDOM();
    vi.stubGlobal('window', window).stubGlobal('document', window.document);
    onTestFinished(() => void vi.unstubAllGlobals());
    const { default: mermaid } = await import('mermaid');

    await mermaid.parse(stdout);

    const { db } = (await mermaid.mermaidAPI.getDiagramFromText(stdout)) as unknown as {
      db: Record<string, () => Iterable<unknown>>;
    };
    expect([...db.getVertices!()]).toHaveLength(names.length + 4);
    expect([...db.getEdges!()]).toHaveLength(2 * names.length + 2);
    await expect(mermaid.parse(`${stdout}  a --> end]`)).rejects.toThrow();
  });
});

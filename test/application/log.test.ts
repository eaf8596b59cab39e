import { AsyncLocalStorage } from 'node:async_hooks';
import { readFileSync } from 'node:fs';
import { type LogEntry } from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import { expect } from 'vitest';
import { eventually, Inbox, json, test } from '../support/index.js';

const queue = { name: 'q' };
const error = new Error('the card\nhas expired');
const failing = () => Promise.reject(error);

test('log is called instead of the logger, with the fields of the message and the error itself', async ({
  start,
  peer,
  log,
}) => {
  const entries: LogEntry[] = [];
  const rabbit = await start({ log: (entry) => entries.push(entry) });
  await rabbit.listen({ id: 'billing', queue, retry: { delays: [10] } }, failing);

  await peer.publish('', 'q', 'a secret payload', { messageId: 'm1' });

  const about = {
    listenerId: 'billing',
    queue: 'q',
    messageId: 'm1',
    error,
    message: expect.not.stringContaining('\n'),
  };
  await eventually(() =>
    expect(entries.filter(({ event }) => event.startsWith('message.'))).toEqual([
      { level: 'warn', event: 'message.retried', attempt: 1, ...about },
      { level: 'error', event: 'message.parked', attempt: 2, ...about },
    ]),
  );
  expect(entries.find(({ event }) => event === 'message.parked')!.error).toBe(error);
  expect(entries).toContainEqual({
    level: 'info',
    event: 'listener.started',
    listenerId: 'billing',
    message: expect.any(String),
  });
  expect(JSON.stringify(entries)).not.toMatch(/secret|guest/);
  expect(log.text).toBe('');
});

test.for([
  { retry: { delays: [10] } },
  { retry: { delays: [10], mode: 'local' } },
  { retry: { delays: [10] }, timeout: 50 },
  { retry: { delays: [10] }, recoverer: () => Promise.reject(error) },
] as const)(
  'an entry about a failed attempt is written inside its interceptors (%#)',
  async (options, { start, peer }) => {
    const trace = new AsyncLocalStorage<string>();
    const seen: string[] = [];
    const rabbit = await start({
      interceptors: [
        ({ deliveries: [first] }, next) => trace.run(`${first!.message.properties.messageId} ${first!.attempt}`, next),
      ],
      log: ({ messageId, attempt }) => messageId && seen.push(`${messageId} ${attempt} in ${trace.getStore()}`),
    });
    await rabbit.listen({ queue, concurrency: 2, ...options }, (_, { signal }) =>
      'timeout' in options ? new Promise((resolve) => signal.addEventListener('abort', resolve)) : failing(),
    );

    await Promise.all(['a', 'b'].map((messageId) => peer.publish('', 'q', 1, { messageId })));

    await eventually(() => expect(seen.toSorted()).toEqual(['a 1 in a 1', 'a 2 in a 2', 'b 1 in b 1', 'b 2 in b 2']));
  },
);

test('a lost connection and its return have their events', async ({ start, proxy }) => {
  const events: string[] = [];
  const rabbit = await start({ url: proxy.url, log: ({ event }) => events.push(event) });
  await rabbit.listen({ queue }, new Inbox().handler);
  events.length = 0;

  proxy.cut();

  await eventually(() =>
    expect(new Set(events)).toEqual(new Set(['connection.lost', 'connection.opened', 'listener.resubscribed'])),
  );
});

test.for([() => JSON.parse('{'), failing])(
  'a log function that fails breaks nothing (%#)',
  async (log, { start, peer }) => {
    await (await start({ log })).listen({ queue, retry: { delays: [10] } }, failing);

    await peer.put('q', 1);

    expect(json(await peer.take('q.dlq'))).toBe(1);
  },
);

test('the harness writes the same entries', async () => {
  const entries: LogEntry[] = [];
  const harness = new RabbitHarness({ log: (entry) => entries.push(entry) });
  await harness.listen({ queue: 'q', retry: false }, failing);

  await harness.deliver('q', 1, { messageId: 'm1' });

  expect(entries).toMatchObject([{ event: 'message.parked', queue: 'q', messageId: 'm1', attempt: 1, error }]);
});

test('the manual lists every event, and no other', () => {
  const read = (path: string) => readFileSync(new URL(`../../${path}`, import.meta.url), 'utf8');
  const table = read('docs/monitoring.md').split('## Log events')[1]!.split('\n## ')[0]!;
  const namesIn = (text: string) =>
    [...text.matchAll(/['`]([a-z]+\.[a-z-]+)['`]/g)].map(([, name]) => name!).toSorted();

  expect(namesIn(table)).toEqual(namesIn(read('packages/core/src/support/log.ts')));
  expect(namesIn(table)).toContain('message.parked');
});

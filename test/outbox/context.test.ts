import { describe, expect } from 'vitest';
import { eventually, range } from '../support/index.js';
import { KINDS, on, queues } from './database-tests.js';

const propagate = ['tenant'];

describe.for(KINDS)('on %s', (kind) => {
  const test = on(kind);

  test("rows and schedules have the context of their call, and never the relay's", async ({ create, open, peer }) => {
    const entries = [];
    const intercepted = [];
    const interceptors = [
      ({ message }, next) => (intercepted.push([message.body.toString(), rabbit.context.tenant]), next()),
    ];
    const rabbit = create({ propagate, queues, template: { interceptors }, log: (entry) => void entries.push(entry) });
    const { outbox, commit, schedule } = open(rabbit);
    await rabbit.withContext({ tenant: 'of the relay' }, () => rabbit.use(outbox.relayPlugin()).start());

    const write = (n: number) => (n % 2 ? commit('', 'q', n) : schedule(`s${n}`, n, { after: 10 }));
    await Promise.all(range(50).map((n) => rabbit.withContext({ tenant: String(n) }, () => write(n))));
    await commit('', 'q', 50);
    await rabbit.withContext({ tenant: '51' }, () => commit('', 'nowhere', 51));

    const arrived = new Map();
    for (const _ of range(51)) {
      const { content, properties } = await peer.take('q');
      arrived.set(content.toString(), properties.headers.tenant);
    }
    const expected = range(52).map((n) => [String(n), n === 50 ? undefined : String(n)] as const);
    expect(arrived).toEqual(new Map(expected.slice(0, 51)));
    await eventually(() =>
      expect(entries).toContainEqual(expect.objectContaining({ event: 'outbox.retried', context: { tenant: '51' } })),
    );
    expect(new Map(intercepted)).toEqual(new Map(expected));
  });
});

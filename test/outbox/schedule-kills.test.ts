import { fork } from 'node:child_process';
import { once } from 'node:events';
import { expect } from 'vitest';
import { eventually, json, range } from '../support/index.js';
import { KINDS, on, queues } from './database-tests.js';

const [ROUNDS, EACH] = [12, 50];

for (const kind of KINDS) {
  const title = `on ${kind}, three relays that are killed again and again fire each schedule once, and never early`;
  on(kind)(title, { timeout: 180_000 }, async ({ start, open, db, vhost, peer, onTestFinished }) => {
    const { outbox } = open(await start({ queues }));
    const spawn = () => fork('test/outbox/fixtures/relay-process.mjs', [kind, db.url, vhost.url], { execArgv: [] });
    const relays = range(3).map(spawn);
    onTestFinished(() => relays.forEach((relay) => relay.kill('SIGKILL')));
    const dueAt: number[] = [];

    // Whichever relay first sends something is killed, in the middle of that round's firings.
    for (const _ of range(ROUNDS)) {
      const heard = new AbortController();
      const busy = Promise.any(relays.map((relay, index) => once(relay, 'message', heard).then(() => index)));
      const first = Date.now() + 100;
      const messages = await Promise.all(range(EACH).map((n) => outbox.prepare('', 'q', dueAt.length + n)));
      await db.transaction(async (tx) => {
        for (const [n, message] of messages.entries()) {
          const at = first + 4 * n;
          await outbox.schedule(tx, String(dueAt.push(at) - 1), message, { at: new Date(at) });
        }
      });
      const index = await busy;
      heard.abort();
      relays[index].kill('SIGKILL');
      relays[index] = spawn();
    }

    await eventually(async () => {
      expect(await outbox.scheduled()).toEqual([]);
      expect(await outbox.stats()).toMatchObject({ pending: 0, failed: 0 });
    });
    const rows = await db.rows('SELECT body, added_at FROM leveret_outbox');
    expect(rows.map(({ body }) => Number(body)).sort((a, b) => a - b)).toEqual(range(ROUNDS * EACH));
    expect(rows.filter(({ body, added_at }) => Number(added_at) < dueAt[Number(body)])).toEqual([]);
    // A relay that dies after a confirm leaves a copy, which has the same id.
    const received = new Set((await peer.drain('q')).map((each) => `${json(each)} ${each.properties.messageId}`));
    expect(received.size).toBe(ROUNDS * EACH);
  });
}

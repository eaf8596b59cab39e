import { expect } from 'vitest';
import { eventually, range, test } from '../support/index.js';
import { Program } from '../support/program.js';

const queue = { name: 'q', type: 'quorum' };
const waiting = { queue, retry: false, circuitBreaker: { delay: '1h' } };
const stream = { queue: { name: 'q', type: 'stream' }, stream: { reader: 'r', from: 'first' } };

test.for([
  ['a lock, a standby and a suspect', { listener: waiting, hasKeys: true }, 1],
  ['an open breaker', { listener: waiting }, 80],
  ['a check that fails', { listener: waiting, check: 'fails' }, 1],
  ['a check that hangs', { listener: waiting, check: 'hangs' }, 1],
  ['a stream reader, a standby and a suspect', { listener: { ...waiting, ...stream } }, 3],
] as const)(
  'after a stop with %s, the process exits, and no message is lost',
  async ([, settings, count], { start, peer, vhost }) => {
    await start({ queues: [settings.listener.queue as never] });
    await peer.put('q', ...range(count));
    const isStream = 'stream' in settings.listener;
    // So that the crash log is in use too.
    if (!isStream) await peer.deliver('q', 1);
    using program = new Program(new URL('fixtures/busy.mjs', import.meta.url), { url: vhost.url, ...settings });
    for (const line of ['both have started', 'called']) await eventually(() => expect(program.output).toContain(line));

    const since = performance.now();
    expect(await program.stop(), program.output).toBe(0);
    expect(performance.now() - since).toBeLessThan(5000);
    if (!isStream) await eventually(async () => expect((await peer.channel.checkQueue('q')).messageCount).toBe(count));
  },
);

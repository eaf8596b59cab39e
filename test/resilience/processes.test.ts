import { expect } from 'vitest';
import { eventually, json, range, test } from '../support/index.js';
import { Program } from '../support/program.js';

const fixture = (name: string) => new URL(`fixtures/${name}.mjs`, import.meta.url);

test.for([
  { name: "the broker's own limit", concurrency: 5, limit: undefined },
  { name: 'a limit of 4', concurrency: 1, limit: 4 },
])(
  'a message that crashes the process is parked and its neighbours are handled, under $name',
  { timeout: 120_000 },
  async ({ concurrency, limit }, { start, peer, vhost }) => {
    const queue = { name: 'q', type: 'quorum', arguments: limit ? { 'x-delivery-limit': limit } : {} } as const;
    const neighbours = range(40).map(String);
    await start({ queues: [queue] });
    await peer.put('q', ...neighbours.toSpliced(7, 0, 'culprit'));
    let output = '';
    const handled = (more = '') => new Set((output + more).match(/(?<=^handled ).*/gm));

    let crashes = 0;
    for (; ; crashes++) {
      expect(crashes).toBeLessThanOrEqual(limit ?? 20);
      using consumer = new Program(fixture('crashing'), { url: vhost.url, listener: { queue, concurrency } });
      const isDone = () => consumer.output.includes('one is parked') && handled(consumer.output).size === 40;
      await eventually(() => expect(consumer.outcome !== undefined || isDone(), consumer.output).toBe(true));
      const outcome = await consumer.stop();
      output += consumer.output;
      if (outcome === 0) break;
      expect(outcome, consumer.output).toBe('SIGKILL');
    }

    expect(crashes).toBeGreaterThan(1);
    expect(handled()).toEqual(new Set(neighbours));
    const parked = await peer.drain('q.dlq');
    expect(parked.map(json)).toEqual(['culprit']);
    expect(parked[0]!.properties.headers!['x-exception-message']).toContain('crashing the process');
    expect(await peer.payloads('q')).toEqual([]);
  },
);

const moments = {
  'during the first connect': async (proxy) => {
    proxy.silence();
    await eventually(() => expect(proxy.links.size).toBeGreaterThan(0));
  },
  'during the back-off before the first connect': async (proxy) => {
    proxy.refuse();
    await eventually(() => expect(proxy.refused).toBeGreaterThan(6));
  },
  'during the back-off after a loss, with sends waiting': async (proxy, program) => {
    await eventually(() => expect(program.output).toContain('will retry'));
    proxy.down();
    await eventually(() => expect(proxy.refused).toBeGreaterThan(6));
  },
  'on a silent link': async (proxy, program) => {
    await eventually(() => expect(program.output).toContain('will retry'));
    proxy.silence();
  },
  'while a retry waits': (_, program) => eventually(() => expect(program.output).toContain('will retry')),
};

test.for(Object.entries(moments))(
  'stopped twice %s, a process has no timer or socket left, and exits',
  async ([, reach], { proxy }) => {
    using program = new Program(fixture('stopping'), { url: proxy.url });
    await reach(proxy, program);

    expect(await program.stop(), program.output).toBe(0);
    expect(program.output).toContain('left: []');
  },
);

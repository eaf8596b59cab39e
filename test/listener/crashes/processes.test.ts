import { join } from 'node:path';
import { expect } from 'vitest';
import { temporaryFolder } from '../../package/project.js';
import { putBatch } from '../../producer-batches/format.js';
import { eventually, json, range, test } from '../../support/index.js';
import { Program } from '../../support/program.js';

const script = new URL('fixtures/crashing.mjs', import.meta.url);
const folder = temporaryFolder();
const [classic, quorum] = [{ queue: { name: 'q', type: 'classic' } }, { queue: { name: 'q', type: 'quorum' } }];
const stream = { queue: { name: 'q', type: 'stream' }, stream: { reader: 'totals', from: 'first' } };
const [batch, manual] = [{ batch: { size: 5, timeout: 20 } }, { acknowledgeMode: 'manual' }];

interface Variant {
  hasKeys?: boolean;
  hasLastOffset?: boolean;
  /** The handler returns at once, and its work goes on. */
  settlesLater?: boolean;
  culprits?: number;
  limit?: number;
  /** The messages come in producer batches of this size. */
  members?: number;
}

test.for<[string, { queue: object; [option: string]: unknown }, Variant?]>([
  ['a classic queue', classic],
  ['a quorum queue', { ...quorum, concurrency: 5 }],
  ['a delivery limit of 4', { queue: { ...quorum.queue, arguments: { 'x-delivery-limit': 4 } } }, { limit: 4 }],
  ['batches', { ...classic, ...batch, concurrency: 2 }],
  ['manual acks', { ...classic, ...manual, concurrency: 5 }],
  ['manual acks after the handler has returned', { ...classic, ...manual }, { settlesLater: true }],
  ['orderBy on a classic queue', { ...classic, concurrency: 4 }, { hasKeys: true }],
  ['orderBy on a quorum queue', { ...quorum, concurrency: 4 }, { hasKeys: true }],
  ['two culprits', { ...classic, concurrency: 5 }, { culprits: 2 }],
  ['six culprits and orderBy on a quorum queue', { ...quorum, concurrency: 4 }, { hasKeys: true, culprits: 6 }],
  ['producer batches', { ...classic, concurrency: 5 }, { members: 14 }],
  ['producer batches and orderBy on a quorum queue', { ...quorum, concurrency: 4 }, { members: 14, hasKeys: true }],
  ['producer batches on a stream', stream, { members: 14 }],
  ['three culprits in one producer batch', classic, { members: 14, culprits: 3 }],
  ['a stream', { ...stream, concurrency: 5 }],
  ['a stream and lastOffset', stream, { hasLastOffset: true }],
  ['a stream, lastOffset and batches', { ...stream, ...batch }, { hasLastOffset: true }],
])(
  'a message that crashes the process is parked and its neighbours are handled, with %s',
  { timeout: 120_000 },
  async ([, listener, variant = {}], { start, peer, vhost }) => {
    const culprits = range(variant.culprits ?? 1).map((n) => `${n} culprit`);
    const neighbours = range(40).map(String);
    const offsetFile = variant.hasLastOffset && join(folder, crypto.randomUUID());
    await start({ queues: [listener.queue as never] });
    const payloads = neighbours.toSpliced(7, 0, ...culprits);
    if (!variant.members) await peer.put('q', ...payloads);
    else while (payloads.length > 0) await putBatch(peer, 'q', payloads.splice(0, variant.members));
    let output = '';
    const handled = (more = '') => new Set((output + more).match(/(?<=^handled ).*/gm));
    const parking = listener.stream ? 'q.totals.dlq' : 'q.dlq';

    let crashes = 0;
    for (; ; crashes++) {
      expect(crashes, 'crashes').toBeLessThanOrEqual(variant.limit ?? 2 + 5 * culprits.length);
      using consumer = new Program(script, { url: vhost.url, listener, offsetFile, ...variant });
      const isDone = async () =>
        /^(handled|one is parked)/m.test(consumer.output) &&
        handled(consumer.output).size === 40 &&
        (await peer.channel.checkQueue(parking)).messageCount >= culprits.length;
      await eventually(async () =>
        expect(consumer.outcome !== undefined || (await isDone()), consumer.output).toBe(true),
      );
      const outcome = await consumer.stop();
      output += consumer.output;
      if (outcome === 0) break;
      expect(outcome, consumer.output).toBe('SIGKILL');
    }

    const parked = await peer.drain(parking);
    expect(crashes).toBeGreaterThan(1);
    // A crash brings back the members of its batch that were parked already.
    const bodies = variant.members && culprits.length > 1 ? [...new Set(parked.map(json))] : parked.map(json);
    expect(bodies.sort((a, b) => a.localeCompare(b))).toEqual(culprits);
    expect(handled()).toEqual(new Set(neighbours));
    expect(parked[0]!.properties.headers!['x-exception-message']).toContain('crashing the process');
    if (!listener.stream) expect(await peer.payloads('q')).toEqual([]);
    for (const key of variant.hasKeys ? range(4) : []) {
      const ofKey = (all: Iterable<string>) => [...all].filter((n) => Number(n) % 4 === key);
      expect(ofKey(handled())).toEqual(ofKey(neighbours));
    }
  },
);

import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { integer, log, readFlags } from '../chaos/command.js';
import { type Finding, report } from '../chaos/report.js';
import { StreamChaosRun } from './run.js';

const flags = readFlags(
  'npm run chaos:stream -- [--seed 1] [--messages 200000] [--nodes 1] [--seconds 600] [--takeover-ms 2000] ' +
    '[--ack-first | --last-offset [--without-guard]]',
  {
    messages: { type: 'string', default: '200000' },
    nodes: { type: 'string', default: '1' },
    'takeover-ms': { type: 'string', default: '2000' },
    'ack-first': { type: 'boolean' },
    'last-offset': { type: 'boolean' },
    'without-guard': { type: 'boolean' },
  },
  (values) => {
    const ackFirst = 'ack-first' in values;
    const lastOffset = 'last-offset' in values;
    const withoutGuard = 'without-guard' in values;
    if (ackFirst && lastOffset) throw new Error('--ack-first cannot be combined with --last-offset.');
    if (withoutGuard && !lastOffset) throw new Error('--without-guard needs --last-offset.');
    if (values.nodes !== '1' && values.nodes !== '3') throw new Error('--nodes must be 1 or 3.');
    return {
      messages: integer(values, 'messages', 10_000, 2_000_000),
      nodes: Number(values.nodes),
      takeoverLimit: integer(values, 'takeover-ms', 1, 600_000),
      ackFirst,
      lastOffset,
      withoutGuard,
    };
  },
);
const folder = mkdtempSync(join(tmpdir(), 'leveret-chaos-'));
const mistake = flags.ackFirst ? 'acking before the work' : flags.withoutGuard && 'without the guard';
const remarks = [flags.lastOffset && 'with lastOffset', mistake && `${mistake} on purpose`].filter(Boolean);
log([`seed ${flags.seed}`, `${flags.messages} messages`, ...remarks].join(', '));

const chaos = new StreamChaosRun({ ...flags, folder, log });
const failures: string[] = [];
await chaos.run().catch((error: Error) => failures.push(error.message));
log('done');

const { rig, content, effects } = chaos;
const { ledger } = rig;
const takeovers = chaos.takeovers.toSorted((a, b) => a - b);
const slowest = takeovers.at(-1) ?? 0;
const figures: Record<string, number> = {
  'median takeover, ms': takeovers[takeovers.length >> 1] ?? 0,
  'slowest takeover, ms': slowest,
};
const findings: Finding[] = [];
const missingFrom = (known: { has(id: string): boolean }, ids: Iterable<string>) =>
  [...ids].filter((id) => !known.has(id));

if (slowest > flags.takeoverLimit)
  failures.push(`A standby took ${slowest} ms to read, and the limit is ${flags.takeoverLimit} ms.`);
if (content) {
  const { places, ids, end } = content;
  const skipped = missingFrom(new Set(ledger.ids('offset')), places);
  figures['in the stream'] = places.length;
  figures['offsets with no message'] = end - places.length;
  figures['offsets repeated'] = ledger.repeated('offset').length;
  figures['offsets skipped'] = skipped.length;
  findings.push(
    [skipped, 'of the stream were skipped (offset:id)'],
    [missingFrom(new Set(places), ledger.ids('offset')), 'were read at an offset that does not hold them (offset:id)'],
    [missingFrom(ids, ledger.ids('confirmed')), 'were confirmed, but are not in the stream'],
  );
}
if (content && effects) {
  const missing = missingFrom(effects, content.places);
  const doubled = [...effects.keys()].filter((place) => effects.get(place)! > 1);
  figures.effects = [...effects.values()].reduce((sum, count) => sum + count, 0);
  figures['effects missing'] = missing.length;
  figures['effects doubled'] = doubled.length;
  findings.push(
    [missing, 'of the stream had no effect (offset:id)'],
    [doubled, 'had more than one effect (offset:id)'],
    [missingFrom(new Set(content.places), effects.keys()), 'had an effect, but are not in the stream (offset:id)'],
  );
}
report(rig, { figures, findings, failures, folder });

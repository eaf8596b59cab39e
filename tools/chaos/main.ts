import { mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { integer, readFlags, log } from './command.js';
import { report } from './report.js';
import { ChaosRun } from './run.js';

const flags = readFlags(
  'npm run chaos -- [--seed 1] [--messages 200000] [--seconds 600] [--ack-first]',
  { messages: { type: 'string', default: '200000' }, 'ack-first': { type: 'boolean' } },
  (values) => ({ messages: integer(values, 'messages', 10_000, 10_000_000), ackFirst: 'ack-first' in values }),
);
const folder = mkdtempSync(join(tmpdir(), 'leveret-chaos-'));
log(`seed ${flags.seed}, ${flags.messages} messages${flags.ackFirst ? ', acking before the work on purpose' : ''}`);

const chaos = new ChaosRun({ ...flags, folder, log });
const failures: string[] = [];
await chaos.run().catch((error: Error) => failures.push(error.message));
log('done');

const { rig, held } = chaos;
if (held !== 0) failures.push(`The broker still held ${held} messages.`);
report(rig, { figures: { unsettled: rig.ledger.balance().hanging.length + held }, failures, folder });

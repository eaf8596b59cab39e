import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { integer, readFlags, log } from './command.js';
import { ChaosRun } from './run.js';
import { failsAlways } from './workload.js';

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

const { ledger, injected, held } = chaos;
const { duplicated, lost, hanging, ghosts } = ledger.balance();
const countOf = (kind: string) => injected.filter((fault) => fault.kind.endsWith(kind)).length;
const faults = {
  'node kills': countOf('node kill'),
  'link cuts': countOf('cut'),
  'consumer kills': countOf('consumer kill'),
};
const figures = {
  ...faults,
  sent: ledger.count('sent'),
  confirmed: ledger.count('confirmed'),
  rejected: ledger.count('rejected', 'not-sent'),
  handled: ledger.count('handled'),
  parked: ledger.count('parked'),
  duplicated: duplicated.length,
  lost: lost.length,
  unsettled: hanging.length + held,
};
console.log();
for (const [name, figure] of Object.entries(figures)) console.log(`${name.padEnd(15)}${String(figure).padStart(8)}`);

const wronglyParked = ledger.ids('parked').filter((id) => !failsAlways(Number(id)));
for (const [ids, what] of [
  [lost, 'were confirmed, but neither handled nor parked'],
  [hanging, 'were sent, and the send never settled'],
  [ghosts, 'arrived, although their send was rejected as not sent'],
  [wronglyParked, 'were parked, although their handler would have succeeded'],
] as const) {
  if (ids.length > 0) failures.push(`${ids.length} messages ${what}, such as ${ids.slice(0, 5).join(', ')}.`);
}
if (held !== 0) failures.push(`The broker still held ${held} messages.`);
for (const [name, count] of Object.entries(faults)) if (count === 0) failures.push(`No ${name} struck.`);

if (failures.length === 0) rmSync(folder, { recursive: true });
else console.error(`\nFAILED\n${failures.join('\n')}\nThe ledger and the logs are in ${folder}`);
// A cluster that was still booting at the time limit would hold the process.
process.exit(failures.length === 0 ? 0 : 1);

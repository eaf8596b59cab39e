import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { ChaosRun } from './run.js';
import { failsAlways } from './workload.js';

const USAGE = 'Usage: npm run chaos -- [--seed 1] [--messages 200000] [--seconds 600] [--ack-first]';

function readFlags() {
  try {
    const { values } = parseArgs({
      options: {
        seed: { type: 'string', default: '1' },
        messages: { type: 'string', default: '200000' },
        seconds: { type: 'string', default: '600' },
        'ack-first': { type: 'boolean', default: false },
      },
    });
    const integer = (flag: 'seed' | 'messages' | 'seconds', min: number, max: number) => {
      const value = Number(values[flag]);
      if (/^\d+$/.test(values[flag]) && value >= min && value <= max) return value;
      throw new Error(`--${flag} must be an integer from ${min} to ${max}, not ${JSON.stringify(values[flag])}.`);
    };
    return {
      seed: integer('seed', 0, 2 ** 32 - 1),
      messages: integer('messages', 10_000, 10_000_000),
      seconds: integer('seconds', 1, 86_400),
      ackFirst: values['ack-first'],
    };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    return process.exit(2);
  }
}

const flags = readFlags();
const folder = mkdtempSync(join(tmpdir(), 'leveret-chaos-'));
const say = (line: string) => console.log(`${(performance.now() / 1000).toFixed(1).padStart(6)} s  ${line}`);
say(`seed ${flags.seed}, ${flags.messages} messages${flags.ackFirst ? ', acking before the work on purpose' : ''}`);

const chaos = new ChaosRun({ ...flags, folder, say });
const failures: string[] = [];
await chaos.run().catch((error: Error) => failures.push(error.message));
say('done');

const { ledger, struck, held } = chaos;
const { duplicated, lost, hanging, ghosts } = ledger.balance();
const strikes = (kind: string) => struck.filter((fault) => fault.kind.endsWith(kind)).length;
const faults = {
  'node kills': strikes('node kill'),
  'link cuts': strikes('cut'),
  'consumer kills': strikes('consumer kill'),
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

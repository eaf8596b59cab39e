import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { STORES } from '../../test/outbox/open-store.js';
import { integer, log, readFlags } from '../chaos/command.js';
import { runChaos } from './run.js';
import { PROTECTIONS } from './workload.js';

const flags = readFlags(
  'npm run chaos:saga -- [--seed 1] [--orders 10000] [--seconds 600] [--library pg|typeorm|mysql2] [--without ids|outbox|after-end]',
  {
    orders: { type: 'string', default: '10000' },
    library: { type: 'string', default: 'pg' },
    without: { type: 'string' },
  },
  (values) => {
    const without = PROTECTIONS.find((each) => each === values.without);
    if (without !== values.without) throw new Error('--without must be ids, outbox or after-end.');
    const library = STORES.find((name) => name === values.library);
    if (!library) throw new Error('--library must be pg or typeorm, for PostgreSQL, or mysql2, for MySQL.');
    return { orders: integer(values, 'orders', 100, 1_000_000), library, without };
  },
);

const folder = mkdtempSync(join(tmpdir(), 'leveret-chaos-'));
log(`seed ${flags.seed}, ${flags.orders} orders${flags.without ? `, without ${flags.without} on purpose` : ''}`);
const { kills, outcomes, totals, faults } = await runChaos({ ...flags, folder, log }).catch((error: Error) => {
  console.error(`\nFAILED\n${error.message}\nThe logs are in ${folder}`);
  return process.exit(1);
});
log('done');

const isRight = Object.values(faults).every((count) => count === 0);
if (isRight) rmSync(folder, { recursive: true });
else console.error(`\nFAILED. The logs are in ${folder}`);
console.log(`\nkills ${kills}\noutcomes: ${outcomes}`);
for (const [name, count] of Object.entries({ ...totals, ...faults })) console.log(`${name} ${count}`);
process.exitCode = isRight ? 0 : 1;

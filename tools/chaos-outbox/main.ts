import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { integer, readFlags, log } from '../chaos/command.js';
import { STORES } from '../../test/outbox/open-store.js';
import { runChaos } from './run.js';

const flags = readFlags(
  'npm run chaos:outbox -- [--seed 1] [--orders 20000] [--seconds 600] [--library pg|typeorm|mysql2] [--without outbox|inbox|keys]',
  {
    orders: { type: 'string', default: '20000' },
    library: { type: 'string', default: 'pg' },
    without: { type: 'string' },
  },
  (values) => {
    const without = (['outbox', 'inbox', 'keys'] as const).find((part) => part === values.without);
    if (without !== values.without) throw new Error('--without must be outbox, inbox or keys.');
    const library = STORES.find((name) => name === values.library);
    if (!library) throw new Error('--library must be pg or typeorm, for PostgreSQL, or mysql2, for MySQL.');
    return { orders: integer(values, 'orders', 1000, 1_000_000), library, without };
  },
);
const folder = mkdtempSync(join(tmpdir(), 'leveret-chaos-'));
log(`seed ${flags.seed}, ${flags.orders} orders${flags.without ? `, without the ${flags.without} on purpose` : ''}`);

const { kills, copies, invented, keyed, early, committed, missing, doubled } = await runChaos({
  ...flags,
  folder,
  log,
}).catch((error: Error) => {
  console.error(`\nFAILED\n${error.message}\nThe logs are in ${folder}`);
  return process.exit(1);
});
log('done');
const isRight = committed === flags.orders && missing + doubled + invented + early === 0;
if (isRight) rmSync(folder, { recursive: true });
else console.error(`\nFAILED. The logs are in ${folder}`);
const tally = Object.entries(kills).map(([victim, count]) => `${victim} ${count}`);
console.log(`\nkills: ${tally.join(', ')}`);
console.log(`copies that the inbox stopped ${copies}, effects of rolled-back orders ${invented}`);
console.log(`with an ordering key ${keyed}, out of order ${early}`);
console.log(`committed ${committed}, missing ${missing}, doubled ${doubled}`);
process.exitCode = isRight ? 0 : 1;

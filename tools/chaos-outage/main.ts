import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startBroker } from 'leveret/testing';
import { integer, log, readFlags } from '../chaos/command.js';
import { runOutage } from './run.js';
import { POISON, type Variant, VARIANTS } from './workload.js';

const MAX_CALLS = 999;
const ALL = Object.keys(VARIANTS) as Variant[];

const flags = readFlags(
  `npm run chaos:outage -- [--seed 1] [--messages 50000] [--outage 120] [--only ${ALL.join(',')}] [--no-breaker] [--seconds 600]`,
  {
    messages: { type: 'string', default: '50000' },
    outage: { type: 'string', default: '120' },
    only: { type: 'string', default: ALL.join(',') },
    'no-breaker': { type: 'boolean' },
  },
  (values) => {
    const variants = String(values.only).split(',') as Variant[];
    const unknown = variants.find((each) => !ALL.includes(each));
    if (unknown !== undefined) throw new Error(`There is no variant ${JSON.stringify(unknown)}.`);
    return {
      messages: integer(values, 'messages', 1000, 10_000_000),
      outage: integer(values, 'outage', 1, 86_400),
      variants,
      circuitBreaker: !('no-breaker' in values),
    };
  },
);
const folder = mkdtempSync(join(tmpdir(), 'leveret-outage-'));
const broker = await startBroker();
log(`RabbitMQ ${broker.version}, ${flags.messages} messages in each variant, an outage of ${flags.outage} s`);

const failures: string[] = [];
const rows: Record<string, object> = {};
await Promise.all(
  flags.variants.map(async (variant) => {
    try {
      const row = (rows[variant] = await runOutage(variant, { ...flags, folder, url: broker.url }));
      const calls = row['calls in the outage'];
      for (const name of ['good parked', 'lost', 'out of order'] as const)
        if (row[name]) failures.push(`${variant}: ${row[name]} ${name}.`);
      if (row['poison parked'] !== POISON)
        failures.push(`${variant}: ${row['poison parked']} of ${POISON} poison parked.`);
      if (calls === 0 || calls > MAX_CALLS) failures.push(`${variant}: ${calls} calls in the outage.`);
    } catch (error) {
      failures.push(`${variant}: ${(error as Error).message}`);
    }
  }),
);
console.table(rows);
await broker.stop();

if (failures.length === 0) rmSync(folder, { recursive: true });
else console.error(`\nFAILED\n${failures.join('\n')}\nThe journals and the logs are in ${folder}`);
process.exit(failures.length === 0 ? 0 : 1);

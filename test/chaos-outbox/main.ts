import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { runChaos } from './run.js';

const USAGE =
  'Usage: npm run chaos:outbox -- [--seed 1] [--orders 20000] [--seconds 600] [--without outbox|inbox|keys]';

function readFlags() {
  try {
    const { values } = parseArgs({
      options: {
        seed: { type: 'string', default: '1' },
        orders: { type: 'string', default: '20000' },
        seconds: { type: 'string', default: '600' },
        without: { type: 'string' },
      },
    });
    const integer = (flag: 'seed' | 'orders' | 'seconds', min: number, max: number) => {
      const value = Number(values[flag]);
      if (/^\d+$/.test(values[flag]) && value >= min && value <= max) return value;
      throw new Error(`--${flag} must be an integer from ${min} to ${max}, not ${JSON.stringify(values[flag])}.`);
    };
    const without = (['outbox', 'inbox', 'keys'] as const).find((part) => part === values.without);
    if (without !== values.without) throw new Error('--without must be outbox, inbox or keys.');
    return {
      seed: integer('seed', 0, 2 ** 32 - 1),
      orders: integer('orders', 1000, 1_000_000),
      seconds: integer('seconds', 1, 86_400),
      without,
    };
  } catch (error) {
    console.error(`${(error as Error).message}\n${USAGE}`);
    return process.exit(2);
  }
}

const flags = readFlags();
const folder = mkdtempSync(join(tmpdir(), 'leveret-chaos-'));
const say = (line: string) => console.log(`${(performance.now() / 1000).toFixed(1).padStart(6)} s  ${line}`);
say(`seed ${flags.seed}, ${flags.orders} orders${flags.without ? `, without the ${flags.without} on purpose` : ''}`);

const { kills, copies, invented, keyed, early, committed, missing, doubled } = await runChaos({
  ...flags,
  folder,
  say,
}).catch((error: Error) => {
  console.error(`\nFAILED\n${error.message}\nThe logs are in ${folder}`);
  return process.exit(1);
});
say('done');
const isRight = committed === flags.orders && missing + doubled + invented + early === 0;
if (isRight) rmSync(folder, { recursive: true });
else console.error(`\nFAILED. The logs are in ${folder}`);
const tally = Object.entries(kills).map(([victim, count]) => `${victim} ${count}`);
console.log(`\nkills: ${tally.join(', ')}`);
console.log(`copies that the inbox stopped ${copies}, effects of rolled-back orders ${invented}`);
console.log(`with an ordering key ${keyed}, out of order ${early}`);
console.log(`committed ${committed}, missing ${missing}, doubled ${doubled}`);
process.exitCode = isRight ? 0 : 1;

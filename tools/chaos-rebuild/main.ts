import { startBroker } from 'leveret/testing';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { integer, log, readFlags } from '../chaos/command.js';
import { runRound } from './round.js';

const { messages, seed, seconds } = readFlags(
  'npm run chaos:rebuild -- [--seed 1] [--messages 100000] [--seconds 600]',
  { messages: { type: 'string', default: '100000' } },
  (values) => ({ messages: integer(values, 'messages', 1000, 1_000_000) }),
);
setTimeout(() => {
  console.error(`FAILED: not done after ${seconds} s.`);
  process.exit(1);
}, seconds * 1000).unref();

const folder = mkdtempSync(join(tmpdir(), 'leveret-rebuild-'));
const broker = await startBroker({ management: true });
try {
  log(`RabbitMQ ${broker.version}, seed ${seed}, ${messages} messages`);
  const round = { broker, folder, messages, seed };
  const results = {
    'classic to quorum': await runRound({ ...round, from: 'classic', to: 'quorum' }),
    'quorum to classic': await runRound({ ...round, from: 'quorum', to: 'classic' }),
  };
  console.table(Object.fromEntries(Object.entries(results).map(([name, { counts }]) => [name, counts])));
  const faults = Object.entries(results).flatMap(([name, each]) => each.faults.map((fault) => `${name}: ${fault}`));
  console.log(
    faults.length > 0
      ? `FAILED\n${faults.join('\n')}`
      : 'Nothing is lost, and the old messages are first and in order.',
  );
  process.exitCode = faults.length > 0 ? 1 : 0;
} finally {
  await broker.stop();
  rmSync(folder, { recursive: true });
}

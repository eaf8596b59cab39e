import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Ledger } from '../../tools/walk/ledger.js';
import { scenarioOf, simplifications } from '../../tools/walk/scenario.js';
import { repository, run } from '../package/run.js';

test('the first seeds of the random walk pass', { timeout: 400_000 }, async () => {
  const args = ['--import', 'tsx', 'walk/main.ts', '--count', '16', '--seconds', '1', '--verbose'];
  const output = await run(process.execPath, args, { cwd: join(repository, 'tools'), timeout: 390_000 });

  expect(output).toContain('16 of 16 seeds passed');
});

test('the seed decides the scenario, and a simpler one has one thing less', () => {
  expect(scenarioOf(1)).toEqual(scenarioOf(1));
  expect(scenarioOf(1)).not.toEqual({ ...scenarioOf(2), seed: 1 });
  expect(simplifications({ seed: 1, orderBy: true, behaviours: ['slow'], faults: ['cut'] })).toEqual([
    { seed: 1, orderBy: true, behaviours: ['slow'], faults: [] },
    { seed: 1, orderBy: true, behaviours: [], faults: ['cut'] },
    { seed: 1, behaviours: ['slow'], faults: ['cut'] },
  ]);
});

test("the walk's ledger finds each broken promise", () => {
  const ledger = new Ledger({ seed: 1, orderBy: true, behaviours: [], faults: ['stop'] });
  const [first, second, early, parked, lost] = [0, 0, 60_000, 0, 0].map((delay) =>
    Object.assign(ledger.add({ key: 1, behaviour: 'good', wait: 0 }, 'a/b', delay), { isConfirmed: true }),
  );

  ledger.began(early!.job, 1, 'a/b');
  for (let calls = 0; calls < 20; calls++) ledger.began(first!.job, 1, 'a/other');
  for (const { job } of [second!, first!, first!, early!]) ledger.succeeded(job);
  ledger.parked(parked!.job, 'no');
  ledger.close();

  expect(ledger.open).toEqual([lost]);
  expect(ledger.breaches.map(({ promise }) => promise)).toEqual([
    'never early',
    'same route',
    'no good message parked',
    'no hot loop',
    'no second delivery after a stop',
    'order by key',
  ]);
});

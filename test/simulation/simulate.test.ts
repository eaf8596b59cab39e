import { afterAll, expect, test } from 'vitest';

import { Workers } from '../../tools/simulate/workers.js';
import { type Scenario, scenarioOf, simplifications, simulatedScenarioOf } from '../../tools/walk/scenario.js';

const SEEDS = 200;

const workers = new Workers(2);
afterAll(() => workers.close());

const scenariosOf = (count: number) => Array.from({ length: count }, (_, index) => simulatedScenarioOf(index + 1));

test(`${SEEDS} seeds break no promise`, { timeout: 180_000 }, async () => {
  const scenarios = scenariosOf(SEEDS);
  const results = await workers.run(scenarios.map((scenario) => ({ scenario })));

  const broken = scenarios.flatMap((scenario, index) =>
    results[index]!.breaches.map((each) => ({
      seed: scenario.seed,
      ...each,
    })),
  );
  expect(broken).toEqual([]);
  expect(results.reduce((sum, { confirmed }) => sum + confirmed, 0)).toBeGreaterThan(100 * SEEDS);
});

test('a seed gives the same trace after other seeds, in a new process, and with a log', async () => {
  const scenarios = scenariosOf(8);
  const fresh = new Workers(1);
  const [quiet, first, second] = [
    await workers.run(scenarios.map((scenario) => ({ scenario }))),
    await workers.run(scenarios.map((scenario) => ({ scenario, log: 'all' }))),
    await fresh.run(scenarios.toReversed().map((scenario) => ({ scenario, log: 'all' }))).finally(() => fresh.close()),
  ];

  expect(second.toReversed().map(({ trace, log }) => [trace, log])).toEqual(
    first.map(({ trace, log }) => [trace, log]),
  );
  expect(quiet.map(({ trace }) => trace)).toEqual(first.map(({ trace }) => trace));
  expect(new Set(quiet.map(({ trace }) => trace)).size).toBe(scenarios.length);
});

test('the log tells what happened to a message through a crash', async () => {
  const scenario: Scenario = {
    seed: 1,
    version: '4.2',
    type: 'quorum',
    burst: 1,
    behaviours: [],
    faults: ['crashing message'],
  };
  const [result] = await workers.run([{ scenario, log: 'all' }]);

  expect(result!.breaches).toEqual([]);
  expect(result!.log.join('\n')).toMatch(
    /message 1 begins attempt 1 in service 1.*service 1: THE PROCESS CRASHES.*message 1 +arrives from work, again.*message 1 is found parked/s,
  );
});

test("a simulated scenario has the real one's options, and shrinks to fewer messages", () => {
  const { faults: _, ...options } = scenarioOf(1);

  expect(simulatedScenarioOf(1)).toMatchObject(options);
  expect(simplifications({ seed: 1, version: '4.2', burst: 5, behaviours: [], faults: [] })).toEqual([
    { seed: 1, version: '4.2', burst: 2, behaviours: [], faults: [] },
  ]);
});

import { availableParallelism } from 'node:os';
import { integer, log, readFlags } from '../chaos/command.js';
import type { Breach } from '../walk/ledger.js';
import { type Scenario, simplifications, simulatedScenarioOf } from '../walk/scenario.js';
import { shrink } from '../walk/shrink.js';

import type { Result } from './worker.js';
import { Workers } from './workers.js';

/** Any change to a scenario changes its timing, so each simpler one gets this many seeds in which to fail. */
const TIMINGS = 4;

const flags = readFlags(
  'npm run simulate -- [--seed 1] [--count 1] [--scenario JSON] [--version 4.2|4.3] [--streams] [--partitions] [--batches] [--parallel N]  [--bail] [--shrink] [--seconds 600] [--trace] [--verbose]',
  {
    count: { type: 'string', default: '1' },
    parallel: { type: 'string', default: String(availableParallelism()) },
    scenario: { type: 'string' },
    version: { type: 'string' },
    streams: { type: 'boolean' },
    partitions: { type: 'boolean' },
    batches: { type: 'boolean' },
    bail: { type: 'boolean' },
    shrink: { type: 'boolean' },
    trace: { type: 'boolean' },
    verbose: { type: 'boolean' },
  },
  (values) => {
    const { version, scenario } = values;
    if (version !== undefined && version !== '4.2' && version !== '4.3')
      throw new Error('--version must be 4.2 or 4.3.');
    return {
      count: integer(values, 'count', 1, 1_000_000),
      parallel: integer(values, 'parallel', 1, 64),
      scenario: typeof scenario === 'string' ? (JSON.parse(scenario) as Scenario) : undefined,
      fixed: { version: version as Scenario['version'], streamShare: 'streams' in values ? 100 : undefined },

      onlyPartitions: 'partitions' in values,
      onlyBatches: 'batches' in values,
      bails: 'bail' in values,
      shrinks: 'shrink' in values,
      printsTrace: 'trace' in values,
      isVerbose: 'verbose' in values,
    };
  },
);

const workers = new Workers(flags.parallel);
const scenarios = Array.from({ length: flags.count }, (_, index) =>
  flags.scenario
    ? { ...flags.scenario, seed: flags.scenario.seed + index }
    : simulatedScenarioOf(flags.seed + index, flags.fixed),
)
  .filter(({ partitions }) => partitions ?? !flags.onlyPartitions)
  .filter(({ batchedSends }) => batchedSends ?? !flags.onlyBatches);
const results: Result[] = [];
const failures: { readonly scenario: Scenario; readonly breach: Breach }[] = [];

const logOf = flags.printsTrace ? 'all' : flags.count === 1 ? 'offenders' : undefined;
const chunk = flags.bails ? 10 * flags.parallel : flags.count;
for (let start = 0; start < flags.count && failures.length === 0; start += chunk)
  await workers.run(
    scenarios.slice(start, start + chunk).map((scenario) => ({ scenario, log: logOf })),
    (result, { scenario }) => report(scenario, result),
  );
summarize();
if (flags.shrinks) await shrinkFailures();
workers.close();
process.exitCode = failures.length === 0 ? 0 : 1;

function report(scenario: Scenario, result: Result): void {
  const { seed } = scenario;
  const { breaches, trace, steps, virtualMillis } = result;
  const [breach] = breaches;
  results.push(result);
  if (breach) failures.push({ scenario, breach });

  if (!breach && !flags.isVerbose && !logOf) return;
  if (flags.printsTrace || breaches.length > 0) for (const line of result.log) console.log(line);
  const outcome = breach ? 'FAILED' : 'passed';
  log(
    `seed ${seed} ${outcome}, trace ${trace}, ${steps} steps, ${(virtualMillis / 1000).toFixed()} s: ${JSON.stringify(scenario)}`,
  );
  for (const each of breaches) console.log(`          broken: ${each.promise}: ${each.detail}`);
}

function summarize(): void {
  const total = (part: (result: Result) => number) => results.reduce((sum, each) => sum + part(each), 0);
  const passed = total(({ breaches }) => Number(breaches.length === 0));
  log(
    `${passed} of ${results.length} seeds passed, and ${failures.length} failed. ` +
      `${total(({ confirmed }) => confirmed)} confirmed messages, ${(total(({ virtualMillis }) => virtualMillis) / 3_600_000).toFixed(1)} virtual hours, ` +
      `${(total(({ cpuMillis }) => cpuMillis) / 1000).toFixed(1)} s of processor time.`,
  );
}

/** Shrinks the first seed that breaks each promise. */
async function shrinkFailures(): Promise<void> {
  const limits = { width: flags.parallel, deadline: performance.now() + 1000 * flags.seconds };
  const firsts = failures
    .toSorted((a, b) => a.scenario.seed - b.scenario.seed)
    .filter(({ breach }, index, all) => all.findIndex((each) => each.breach.promise === breach.promise) === index);
  const simpler = (from: Scenario) =>
    simplifications(from).flatMap((each) =>
      Array.from({ length: TIMINGS }, (_, index) => ({ ...each, seed: each.seed + index })),
    );
  for (const { scenario, breach } of firsts) {
    const isSame = ({ promise }: Breach) => promise === breach.promise;
    const firstFailing = async (candidates: Scenario[]) => {
      const outcomes = await workers.run(candidates.map((each) => ({ scenario: each })));
      return candidates.find((_, index) => outcomes[index]!.breaches.some(isSame));
    };
    const shortest = await shrink(scenario, simpler, firstFailing, limits);
    const [result] = await workers.run([{ scenario: shortest, log: 'offenders' }]);
    log(
      `seed ${scenario.seed} breaks "${breach.promise}". The shortest set-up found: --scenario '${JSON.stringify(shortest)}'`,
    );
    console.log([...result!.log, `          broken: ${result!.breaches.find(isSame)?.detail}`].join('\n'));
  }
}

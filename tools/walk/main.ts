import { createRequire } from 'node:module';
import { join } from 'node:path';
import { integer, log, readFlags } from '../chaos/command.js';
import { releaseFolder } from '../support/release.js';
import { within } from './deadline.js';
import { type Scenario, scenarioOf, simplifications } from './scenario.js';
import type { Library } from './service.js';
import { BrokerHost } from './shared-broker.js';
import { type Verdict, walk } from './walk.js';

const flags = readFlags(
  'npm run chaos:walk -- [--seed 1] [--count 1] [--parallel 8] [--seconds 600] [--release] [--streams] [--verbose]',
  {
    count: { type: 'string', default: '1' },
    parallel: { type: 'string', default: '8' },
    release: { type: 'boolean' },
    streams: { type: 'boolean' },
    verbose: { type: 'boolean' },
  },
  (values) => {
    return {
      count: integer(values, 'count', 1, 100_000),
      parallel: integer(values, 'parallel', 1, 64),
      isRelease: 'release' in values,
      streamShare: 'streams' in values ? 100 : undefined,
      isVerbose: 'verbose' in values,
    };
  },
);

const from = flags.isRelease ? join(await releaseFolder(), 'package.json') : import.meta.url;
const library = createRequire(from)('leveret') as Library;
const host = await BrokerHost.start();
log(`RabbitMQ ${host.broker.version}, ${flags.isRelease ? 'the release' : 'the working tree'}`);

/** Those that kill the broker go last, so that they can share a restart. */
async function walkAll(scenarios: readonly Scenario[], report: (scenario: Scenario, verdict: Verdict) => void) {
  const kills = ({ faults }: Scenario) => Number(faults.includes('kill broker'));
  const queue = scenarios.toSorted((a, b) => kills(a) - kills(b));
  const next = async () => {
    for (let scenario; (scenario = queue.shift());) report(scenario, await walk(scenario, library, host));
  };
  await Promise.all(Array.from({ length: flags.parallel }, next));
}

/** Takes one thing after another out of a scenario, for as long as the same promise breaks and there is time. */
async function reduce(scenario: Scenario, promise: string, deadline: number): Promise<Scenario> {
  const candidates = simplifications(scenario);
  for (let start = 0; start < candidates.length && performance.now() < deadline; start += flags.parallel) {
    const failing: Scenario[] = [];
    await walkAll(candidates.slice(start, start + flags.parallel), (each, { breaches }) => {
      if (breaches.some((breach) => breach.promise === promise)) failing.push(each);
    });
    if (failing[0]) return reduce(failing[0], promise, deadline);
  }
  return scenario;
}

const failures: { scenario: Scenario; promise: string }[] = [];
let confirmed = 0;
const seeds = Array.from({ length: flags.count }, (_, index) => flags.seed + index);
const scenarios = seeds.map((seed) => scenarioOf(seed, flags.streamShare));
await walkAll(scenarios, (scenario, verdict) => {
  const [first] = verdict.breaches;
  confirmed += verdict.confirmed;
  const where = scenario.stream ? ` on a stream (${scenario.stream})` : '';
  log(
    `seed ${scenario.seed} ${first ? `FAILED ${JSON.stringify(scenario)}` : `passed${where}: ${scenario.faults.join(', ')}`}`,
  );
  for (const { promise, detail } of verdict.breaches) console.log(`          broken: ${promise}: ${detail}`);
  if (first) failures.push({ scenario, promise: first.promise });
  if (flags.isVerbose && (first || flags.count === 1)) console.log(verdict.log.join('\n'));
});
log(`${flags.count - failures.length} of ${flags.count} seeds passed, with ${confirmed} confirmed messages`);

const deadline = performance.now() + 1000 * (flags.seconds - 1);
for (const { scenario, promise } of failures) {
  const shortest = await reduce(scenario, promise, deadline);
  log(`seed ${scenario.seed} breaks "${promise}". The shortest set-up found: ${JSON.stringify(shortest)}`);
}
await within("the broker's stop", 60_000, host.broker.stop());
process.exit(failures.length === 0 ? 0 : 1);

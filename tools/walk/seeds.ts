import { log } from '../chaos/command.js';
import { shrink } from './shrink.js';
import type { Verdict } from './walk.js';

interface Flags {
  readonly seed: number;
  readonly count: number;
  readonly parallel: number;
  /** For shrinking failures. */
  readonly seconds: number;
  readonly isVerbose: boolean;
}

/** One kind of walk. */
interface Walker<Scenario> {
  scenarioOf(seed: number): Scenario;
  simplifications(scenario: Scenario): Scenario[];
  walk(scenario: Scenario): Promise<Verdict>;
  /** Follows "passed". */
  where(scenario: Scenario): string;
}

/** Walks the seeds, and shrinks those that fail. Resolves to whether all have passed. */
export async function runSeeds<Scenario extends { readonly seed: number; readonly faults: readonly string[] }>(
  flags: Flags,
  walker: Walker<Scenario>,
): Promise<boolean> {
  /** Those that kill the broker go last, so that they can share a restart. */
  async function walkAll(scenarios: readonly Scenario[], report: (scenario: Scenario, verdict: Verdict) => void) {
    const kills = ({ faults }: Scenario) => Number(faults.includes('kill broker'));
    const queue = scenarios.toSorted((a, b) => kills(a) - kills(b));
    const next = async () => {
      for (let scenario; (scenario = queue.shift());) report(scenario, await walker.walk(scenario));
    };
    await Promise.all(Array.from({ length: flags.parallel }, next));
  }

  async function firstBreaking(promise: string, candidates: Scenario[]): Promise<Scenario | undefined> {
    const failing: Scenario[] = [];
    await walkAll(candidates, (each, { breaches }) => {
      if (breaches.some((breach) => breach.promise === promise)) failing.push(each);
    });
    return failing[0];
  }

  const failures: { scenario: Scenario; promise: string }[] = [];
  let confirmed = 0;
  const scenarios = Array.from({ length: flags.count }, (_, index) => walker.scenarioOf(flags.seed + index));
  await walkAll(scenarios, (scenario, verdict) => {
    const [first] = verdict.breaches;
    confirmed += verdict.confirmed;
    const outcome = first
      ? `FAILED ${JSON.stringify(scenario)}`
      : `passed${walker.where(scenario)}: ${scenario.faults.join(', ')}`;
    log(`seed ${scenario.seed} ${outcome}`);
    for (const { promise, detail } of verdict.breaches) console.log(`          broken: ${promise}: ${detail}`);
    if (first) failures.push({ scenario, promise: first.promise });
    if (flags.isVerbose && (first || flags.count === 1)) console.log(verdict.log.join('\n'));
  });
  log(`${flags.count - failures.length} of ${flags.count} seeds passed, with ${confirmed} confirmed messages`);

  const deadline = performance.now() + 1000 * (flags.seconds - 1);
  for (const { scenario, promise } of failures) {
    const shortest = await shrink(
      scenario,
      (each) => walker.simplifications(each),
      (candidates) => firstBreaking(promise, candidates),
      { width: flags.parallel, deadline },
    );
    log(`seed ${scenario.seed} breaks "${promise}". The shortest set-up found: ${JSON.stringify(shortest)}`);
  }
  return failures.length === 0;
}

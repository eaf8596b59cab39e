// Leveret beside its peers, on a private broker. Tables go to standard output. It fails if a target is missed.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { RELEASE_COMMIT, releaseFolder } from '../../support/release.js';
import { compare } from './compare.js';
import { withHarness } from './harness.js';
import { compareLoading } from './loading.js';
import { canReplay, LIBRARIES, RELEASE, WORKLOADS } from './plan.js';
import { printSetting } from './report.js';
import { scaling } from './scaling.js';

const ids = (items: { id: string }[]) => items.map(({ id }) => id).join(',');
const LOADING = { id: 'load' };
const USAGE = `npm run bench -- compare [options]
  --quick           only the headline rows, with three runs of half the size
  --only LIST       of ${ids([...WORKLOADS, LOADING])}
  --libraries LIST  the peers to run, of ${ids(LIBRARIES)}
  --release         adds the release (${RELEASE_COMMIT.slice(0, 7)}), and prints the working tree's ratio to it
  --runs N          runs for each median (5, or 3 with --quick or --scaling)
  --scale X         multiplies the number of messages (1)
  --cpu-prof DIR    writes a CPU profile of Leveret's process there
  --replay          with no broker: a local socket plays back recorded frames, so the client is the only limit
  --scaling         instead, the headline rows and a stream at ten times their size, and more classes and listeners`;

function readOptions() {
  const text = { type: 'string' } as const;
  const flag = { type: 'boolean' } as const;
  const { values } = parseArgs({
    options: {
      only: text,
      libraries: text,
      runs: text,
      scale: text,
      'cpu-prof': text,
      quick: flag,
      release: flag,
      replay: flag,
      scaling: flag,
      help: flag,
    },
  });
  const pick = <T extends { id: string }>(name: 'only' | 'libraries', items: T[]) => {
    if (values[name] === undefined) return items;
    const wanted = values[name].split(',');
    const unknown = wanted.find((id) => !items.some((item) => item.id === id));
    if (unknown !== undefined) throw new Error(`--${name} has no "${unknown}".`);
    return items.filter(({ id }) => wanted.includes(id));
  };
  const positive = (name: 'runs' | 'scale', isValid: (number: number) => boolean, kind: string) => {
    if (values[name] === undefined) return undefined;
    const number = Number(values[name]);
    if (!isValid(number) || number <= 0) throw new Error(`--${name} must be ${kind} above 0.`);
    return number;
  };
  const libraries = pick('libraries', LIBRARIES);
  if (values.release && values.scaling) throw new Error('--release does not go with --scaling.');
  if (values.replay && values.scaling) throw new Error('--replay does not go with --scaling.');
  const isNarrowed = !values.only && (values.quick ?? values.scaling);
  const offered = WORKLOADS.filter((workload) => !values.replay || canReplay(workload))
    .filter(({ isHeadline, id }) => !isNarrowed || isHeadline || (values.scaling && id === 'stream'))
    .map((workload) => (values.quick ? { ...workload, rows: workload.rows.slice(0, 1) } : workload));
  const picked = pick('only', [...offered, LOADING]);
  return {
    ...values,
    workloads: offered.filter((workload) => picked.includes(workload)),
    measuresLoading: !values.scaling && picked.includes(LOADING),
    libraries,
    runs: positive('runs', Number.isInteger, 'a whole number') ?? (values.quick ? 3 : undefined),
    scale: positive('scale', Number.isFinite, 'a number') ?? (values.quick ? 0.5 : 1),
    profiles: values['cpu-prof'] && resolve(values['cpu-prof']),
  };
}

let options: ReturnType<typeof readOptions>;
try {
  options = readOptions();
} catch (error) {
  console.error(`${(error as Error).message}\n\n${USAGE}`);
  process.exit(2);
}

if (options.help) console.log(USAGE);
else {
  const release = options.release ? [{ ...RELEASE, packageFolder: await releaseFolder() }] : [];
  const libraries = [...options.libraries, ...release];
  if (options.workloads.length > 0)
    await withHarness(options, (harness) => {
      printSetting(harness.version);
      return (options.scaling ? scaling : compare)(harness, { ...options, libraries });
    });
  if (options.measuresLoading) await compareLoading();
}

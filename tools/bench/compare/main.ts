// Leveret beside its peers, on a private broker. Tables go to standard output. It fails if a target is missed.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { compare } from './compare.mjs';
import { LIBRARIES, WORKLOADS } from './plan.mjs';
import { printSetting } from './report.mjs';
import { withRig } from './rig.mjs';
import { scaling } from './scaling.mjs';

const ids = (items) => items.map(({ id }) => id).join(',');
const USAGE = `npm run bench -- [options]
  --only LIST       of ${ids(WORKLOADS)}
  --libraries LIST  of ${ids(LIBRARIES)}
  --runs N          runs for each median (5, or 3 with --scaling)
  --scale X         multiplies the number of messages (1)
  --cpu-prof DIR    writes a CPU profile of Leveret's process there
  --scaling         instead, Leveret with more messages, classes and listeners`;

function readOptions() {
  const text = { type: 'string' };
  const flag = { type: 'boolean' };
  const { values } = parseArgs({
    options: { only: text, libraries: text, runs: text, scale: text, 'cpu-prof': text, scaling: flag, help: flag },
  });
  const pick = (name, items) => {
    if (values[name] === undefined) return items;
    if (values.scaling) throw new Error(`--${name} does not go with --scaling.`);
    const wanted = values[name].split(',');
    const unknown = wanted.find((id) => !items.some((item) => item.id === id));
    if (unknown !== undefined) throw new Error(`--${name} has no "${unknown}".`);
    return items.filter(({ id }) => wanted.includes(id));
  };
  const positive = (name, isValid, kind) => {
    if (values[name] === undefined) return undefined;
    const number = Number(values[name]);
    if (!isValid(number) || number <= 0) throw new Error(`--${name} must be ${kind} above 0.`);
    return number;
  };
  return {
    ...values,
    workloads: pick('only', WORKLOADS),
    libraries: pick('libraries', LIBRARIES),
    runs: positive('runs', Number.isInteger, 'a whole number'),
    scale: positive('scale', Number.isFinite, 'a number') ?? 1,
    profiles: values['cpu-prof'] && resolve(values['cpu-prof']),
  };
}

let options;
try {
  options = readOptions();
} catch (error) {
  console.error(`${error.message}\n\n${USAGE}`);
  process.exit(2);
}

if (options.help) console.log(USAGE);
else {
  await withRig(options, (rig) => {
    printSetting(rig.version);
    return (options.scaling ? scaling : compare)(rig, options);
  });
}

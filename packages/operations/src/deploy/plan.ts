import { quote, Registry, type WireBinding } from '#internal';
import { count } from '../plural.js';
import { policyTargetsOf } from '../policies/policy-targets.js';
import { missingShields } from '../policies/shielding-policies.js';
import { knowsPartitions, type SetUp } from '../set-up.js';
import { streamChange } from '../streams/stream-change.js';
import { jsonTable } from '../topology/definitions.js';
import {
  bindingsOnceRebuilt,
  type Declaration,
  differences,
  isSameBinding,
  readListing,
  staleBindings,
  toWireBinding,
} from '../topology/listing.js';
import { PartitionSite } from './partition-site.js';
import { RebuildSite } from './rebuild-site.js';
import { obstaclesTo } from './rebuild-obstacles.js';
import { risksOf } from './rebuild-risks.js';
import type { Plan, Step, Target } from './steps.js';

/** The steps that make the broker match the configuration, in the order in which they must run. It changes nothing. */
export async function planDeploy(target: Target, { prune }: { readonly prune: boolean }): Promise<Plan> {
  const { setUp, management } = target;
  const [listing, defaultType, policies] = await Promise.all([
    readListing(management),
    management.defaultQueueType(),
    management.policies(),
  ]);
  const plans = new Map(setUp.plans.filter((plan) => knowsPartitions(setUp, plan)).map((plan) => [plan.name, plan]));
  const repartitions = [...plans.values()]
    .map((plan) => new PartitionSite(plan, listing))
    .filter((site) => site.needsChange);
  const { exchanges, queues, bindings } = wantedBy(setUp, repartitions).all();
  const find = (kind: 'queue' | 'exchange', name: string) => listing[kind].find((each) => each.name === name);
  const shielding = missingShields(setUp, policyTargetsOf(setUp, listing.queue, defaultType), policies);
  const steps = shielding.shields.map((of): Step => ({
    action: 'shield',
    kind: 'policy',
    name: of.name,
    pattern: of.pattern,
    priority: of.priority,
    of,
  }));
  const problems: string[] = [];
  const notes = [...setUp.notes, ...target.broker.notes, ...shielding.notes];

  for (const exchange of exchanges) {
    const found = find('exchange', exchange.name);
    if (found) problems.push(...(exchange.definition ? unchangeable(exchange, differences(exchange, found)) : []));
    else if (listing.types.includes(exchange.type))
      steps.push({ action: 'create', kind: 'exchange', name: exchange.name, of: exchange });
    else
      problems.push(
        `The exchange ${quote(exchange.name)} has the type ${exchange.type}, which the broker does not know. Enable its plugin.`,
      );
  }

  // These belong to a running application, which creates them itself.
  const skipped = new Set(
    queues.filter((each) => each.exclusive || (each.autoDelete && !find('queue', each.name))).map(({ name }) => name),
  );
  const rebuilds: Step[] = [];
  for (const queue of queues.filter(({ name }) => !skipped.has(name))) {
    const site = new RebuildSite(queue, listing, defaultType);
    if (queue.definition && queue.arguments['x-queue-type'] === 'stream' && site.queue && !site.isBegun)
      problems.push(...streamChange(queue, site.changes));
    else if (queue.definition && (site.changes.length > 0 || site.isBegun)) {
      rebuilds.push(await planRebuild(site, target));
      notes.push(...(await risksOf(site, target)));
    } else if (!site.queue) steps.push({ action: 'create', kind: 'queue', name: queue.name, of: queue });
  }
  steps.push(...(await Promise.all(repartitions.map((site) => site.toStep(target)))), ...rebuilds);

  for (const binding of bindings.filter((each) => each.target === 'exchange' || !skipped.has(each.destination))) {
    const { source, target: kind, destination, owner } = binding;
    const present = kind === 'queue' ? bindingsOnceRebuilt(destination, listing) : listing.bindings;
    if (present.some((each) => isSameBinding(each, binding))) continue;
    const lacking = (
      [
        ['exchange', source],
        [kind, destination],
      ] as const
    ).find(([end, name]) => !find(end, name) && !steps.some((step) => step.kind === end && step.name === name));
    if (lacking)
      problems.push(`${owner} binds the ${lacking[0]} ${quote(lacking[1])}, which does not exist. Declare it.`);
    else steps.push({ action: 'bind', ...factsOf(binding), of: binding });
  }

  const stale = staleBindings(setUp.own, listing);
  if (prune && stale.length > 0 && setUp.isPartial)
    notes.push(
      'A binding that is declared in code counts as stale here, and --prune removes it. Pass --app if your code declares bindings.',
    );
  if (prune) steps.push(...stale.map((of) => ({ action: 'unbind', ...factsOf(toWireBinding(of)), of }) as const));
  else if (stale.length > 0)
    notes.push(
      `The configured queues have ${count(stale.length, 'stale binding')}. Pass --prune to remove stale bindings.`,
    );
  return { steps, problems: [...new Set(problems)], notes };
}

/** An application that may declare creates its own helpers, each when it first needs it. */
function wantedBy({ own, helpers, plans, checked }: SetUp, repartitions: readonly PartitionSite[]): Registry {
  const wanted = new Registry();
  if (checked.options.declare === false) {
    wanted.add(helpers.all());
    // A reader has no retry queues, which bring a queue's route for replays with them.
    for (const { replay } of plans) if (replay) wanted.add(replay.wayBack);
  }
  // That step creates them, once the old ones are empty.
  for (const { queues = [], exchanges = [] } of repartitions.map(({ plan }) => plan.partitionHelpers)) {
    for (const { name } of queues) wanted.removeQueue(name);
    for (const { name } of exchanges) wanted.removeExchange(name);
  }
  return wanted.add(own.all());
}

async function planRebuild(site: RebuildSite, target: Target): Promise<Step> {
  const { wanted } = site;
  const { messages, obstacles } = await obstaclesTo(site, target);
  const { name } = wanted;
  return {
    action: 'rebuild',
    kind: 'queue',
    name,
    changes: site.changes,
    messages,
    resumes: site.isBegun,
    obstacles,
    of: wanted,
  };
}

function unchangeable({ name, owner }: Declaration, found: ReturnType<typeof differences>): string[] {
  return found.map(({ key, ours, theirs }) => {
    const setting = (value: unknown) => (value === undefined ? `no ${key}` : `${key} ${JSON.stringify(value)}`);
    return (
      `Exchange ${quote(name)} exists with ${setting(theirs)}, but ${owner} declares ${setting(ours)}. An exchange ` +
      'cannot be rebuilt without losing what is sent meanwhile. Give the new one another name.'
    );
  });
}

function factsOf({ source, target, destination, key, arguments: table }: WireBinding) {
  return { kind: target, name: destination, exchange: source, key, arguments: jsonTable(table) };
}

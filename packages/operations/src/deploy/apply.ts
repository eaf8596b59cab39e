import { HelperQueues, type QueueDeclaration, quote } from '#internal';
import { count } from '../plural.js';
import { bindingsOf, describeBinding, isSameBinding, readListing, toWireBinding } from '../topology/listing.js';
import { PartitionSite } from './partition-site.js';
import { Permissions } from './permissions.js';
import { planDeploy } from './plan.js';
import { Rebuild, straightTraffic, unbind } from './rebuild.js';
import { askPermissions, takeLock, tryNewQueue, whoHolds } from './rebuild-guards.js';
import { obstaclesTo, whyImpossible } from './rebuild-obstacles.js';
import { RebuildSite } from './rebuild-site.js';
import { Repartition, siteOfReturn } from './repartition.js';
import type { Plan, RebuildStep, RepartitionStep, Step, Target, Watch } from './steps.js';
import { hasStraightTraffic } from './straight-traffic.js';

/** Carries out a plan. Whatever can be known beforehand to stop it is thrown before anything is changed. */
export async function applyPlan(plan: Plan, target: Target, watch: Watch): Promise<void> {
  const { steps } = plan;
  const rebuilds = steps.filter((step) => step.action === 'rebuild');
  refuse(plan.problems);
  const sites = await sitesOf(rebuilds, target);
  refuse(await missingPermissions(steps, sites, target));
  if (rebuilds.length > 0) {
    watch.onStep('Checking that nothing uses the queues to rebuild');
    const checks = await Promise.allSettled(rebuilds.map((step, index) => checkRebuild(step, sites[index]!, target)));
    refuse(checks.flatMap((check) => (check.status === 'fulfilled' ? check.value : [(check.reason as Error).message])));
  }

  for (const step of steps) if (step.action === 'repartition') refuse(await checkRepartition(step, target));
  for (const [index, step] of steps.entries()) {
    if (watch.signal.aborted) throw new Error('Interrupted. Run "leveret apply" again to continue.');
    watch.onStep(`${index + 1}/${steps.length} ${titleOf(step)}`);
    await carryOut(step, target, watch);
  }
  const left = await planDeploy(target, { prune: steps.some(({ action }) => action === 'unbind') });
  // A rebuild that was already filling a queue of another definition had to end first.
  const turnedBack = sites.filter(({ stage, changes }) => stage === 'fill' && changes.length > 0);
  const isTurningBack = ({ action, name }: Step) =>
    action === 'rebuild' && turnedBack.some(({ wanted }) => wanted.name === name);
  if (left.steps.length > 0) {
    if (left.steps.every(isTurningBack)) return applyPlan(left, target, watch);
    throw new Error(
      `The steps were carried out, but the broker still differs by ${count(left.steps.length, 'step')}. A running process ` +
        'may have undone some. See "leveret plan".',
    );
  }
}

function refuse(reasons: readonly string[]): void {
  if (reasons.length > 0) throw new Error([...reasons, 'Nothing was changed.'].join('\n'));
}

async function sitesOf(
  steps: readonly Pick<RebuildStep, 'of'>[],
  { management }: Target,
  isForced = false,
): Promise<RebuildSite[]> {
  if (steps.length === 0) return [];
  const [listing, defaultType] = await Promise.all([readListing(management), management.defaultQueueType()]);
  return steps.map((step) => new RebuildSite(step.of, listing, defaultType, isForced));
}

async function missingPermissions(
  steps: readonly Step[],
  sites: readonly RebuildSite[],
  { session, management }: Target,
): Promise<string[]> {
  const permissions = new Permissions(session);
  for (const step of steps) {
    if (step.action === 'create') permissions.toDeclare(step.of);
    else if (step.action === 'repartition') {
      const { queue, holding } = HelperQueues.partition;
      for (const name of [HelperQueues.rebuild(step.name).lock, holding(step.name), queue(step.name, 0)]) {
        permissions.toDeclare({ name });
        permissions.toBind(name, name);
      }
    } else if ('exchange' in step) permissions.toBind(step.exchange, step.name, step.key);
  }
  for (const site of sites) if (!whyImpossible(site)) askPermissions(site, permissions);
  const lacksTag = steps.some(({ action }) => action === 'shield') && !(await management.maySetPolicies());
  const tag =
    'A permission is missing: to add a shielding policy, the user of the management API needs the tag "policymaker".';
  return [...(lacksTag ? [tag] : []), ...(await permissions.missing())];
}

/** The plan may be minutes old by now, and another `apply` may have run before the lock was acquired. So it checks again. */
async function checkRebuild(
  step: Pick<RebuildStep, 'of' | 'name'>,
  planned: RebuildSite,
  target: Target,
): Promise<string[]> {
  if (!whyImpossible(planned)) await takeLock(step.name, target);
  const site = (await sitesOf([step], target, planned.isForced))[0]!;
  const { obstacles } = await obstaclesTo(site, target);
  if (obstacles.length > 0) return obstacles;
  const isEmptying = site.stage === 'empty';
  const checks = [
    isEmptying || site.stage === 'create' ? tryNewQueue(site, target) : undefined,
    isEmptying ? whoHolds(step.name, target, true) : undefined,
    site.holding && whoHolds(site.holding.name, target, false),
    isEmptying
      ? hasStraightTraffic(site, target.session).then((has) => (has ? straightTraffic(step.name).message : undefined))
      : undefined,
  ].filter((check) => check !== undefined);
  // Even if one fails, the probe queue must be deleted before the connection closes. If not, senders can be refused.
  await Promise.allSettled(checks);
  return (await Promise.all(checks)).filter((each) => each !== undefined);
}

async function checkRepartition({ name, of: plan }: RepartitionStep, target: Target): Promise<readonly string[]> {
  await takeLock(name, target);
  const { obstacles, to, messages } = await new PartitionSite(plan, await readListing(target.management)).toStep(
    target,
  );
  if (obstacles.length > 0 || to !== null || messages === 0) return obstacles;
  const site = await siteOfReturn(plan, target);
  const missing = await missingPermissions([], [site], target);
  return missing.length > 0 ? missing : checkRebuild({ of: site.wanted, name }, site, target);
}

/** For a rebuild that the removal of partitions has begun. */
async function finishRebuild(of: QueueDeclaration, target: Target, watch: Watch): Promise<void> {
  const site = (await sitesOf([{ of }], target))[0]!;
  const obstacles = await checkRebuild({ of, name: of.name }, site, target);
  if (obstacles.length > 0) throw new Error(obstacles.join('\n'));
  await new Rebuild(site, target, watch).run();
}

async function carryOut(step: Step, target: Target, watch: Watch): Promise<void> {
  const { session, management } = target;
  switch (step.action) {
    case 'shield':
      return management.setPolicy(step.of);
    case 'create':
      return session.declare({ [`${step.kind}s`]: [{ ...step.of, mode: 'declare' }] });
    case 'bind':
      return session.declare({ bindings: [{ ...step.of, mode: 'declare' }] });
    case 'unbind': {
      // A rebuild may have created it again since, under another key of the management API's.
      const present = bindingsOf(step.name, await management.bindings());
      for (const each of present) if (isSameBinding(each, toWireBinding(step.of))) await unbind(each, target);
      return undefined;
    }
    case 'repartition':
      return new Repartition(step.of, target, watch, (queue) => finishRebuild(queue, target, watch)).run();
    case 'rebuild':
      return new Rebuild((await sitesOf([step], target))[0]!, target, watch).run();
  }
}

function titleOf(step: Step): string {
  if (step.action === 'create') return `Creating the ${step.kind} ${quote(step.name)}`;
  if (step.action === 'shield') return `Adding the shielding policy ${quote(step.name)}`;
  if (step.action === 'repartition') return `Repartitioning the queue ${quote(step.name)}`;
  if (step.action === 'rebuild') return `Rebuilding the queue ${quote(step.name)}`;
  return step.action === 'bind'
    ? `Adding the ${describeBinding(step.of)}`
    : `Removing the ${describeBinding(toWireBinding(step.of))}`;
}

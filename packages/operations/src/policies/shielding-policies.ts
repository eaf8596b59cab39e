import { HelperQueues } from '#internal';
import type { SetUp } from '../set-up.js';
import { readersIn } from '../streams/readers.js';
import type { ListedPolicy, Policies } from './effective-policy.js';
import { matcherOf } from './pcre.js';
import { type Effect, effectsOn, policyFindings } from './policy-findings.js';
import type { PolicyTarget } from './policy-targets.js';

const PRIORITY = 1000;
/** A policy must set something. This changes nothing without a length limit, and with one it drops no message. */
const DEFINITION = { overflow: 'reject-publish' };

/** Only the policy with the highest priority applies to a queue, so these keep all others away from the helpers. */
export function shieldingPolicies({ plans, helpers }: SetUp, priority = PRIORITY): ListedPolicy[] {
  const policy = (name: string, pattern: string, definition: Readonly<Record<string, unknown>> = DEFINITION) => ({
    name,
    pattern,
    'apply-to': 'all',
    priority,
    definition,
  });
  // A queue that the user defines under such a name is theirs to set policies on.
  const suffixes = (queue: string) =>
    [HelperQueues.parking, HelperQueues.ignored, HelperQueues.lock, HelperQueues.crashLog]
      .map((nameOf) => nameOf(queue))
      .filter((name) => helpers.queues.has(name))
      .map((name) => `${literal(name.slice(queue.length + 1))}|`)
      .join('');
  const partitions = (queue: string) =>
    plans.some((plan) => plan.name === queue && plan.partitions) ? 'partition\\.([0-9]+|holding)|' : '';
  const queues = new Set(plans.filter(({ isTemporary, stream }) => !isTemporary && !stream).map(({ name }) => name));
  return [
    policy('leveret-delays', '^~?leveret\\.delay\\.'),
    ...(plans.some(({ sharedLimit }) => sharedLimit.queues) ? [policy('leveret-limits', '^leveret\\.limit\\.')] : []),
    ...[...queues].map((queue) =>
      policy(
        `leveret-helpers-${queue}`,
        `^${literal(queue)}\\.(${suffixes(queue)}${partitions(queue)}retry(\\.([0-9]+|due|return))?)$`,
      ),
    ),
    ...readersIn(plans).flatMap(({ name }) => {
      const positions = HelperQueues.reader.position(name);
      // The broker passes over a policy with `overflow` for a stream. So this one repeats the stream's own limit.
      const limit = { 'max-length-bytes': helpers.queues.get(positions)!.arguments['x-max-length-bytes'] };
      return [
        policy(`leveret-helpers-${name}`, `^${literal(name)}(\\.(${suffixes(name)}retry\\.return))?$`),
        policy(`leveret-helpers-${positions}`, `^${literal(positions)}$`, limit),
      ];
    }),
  ];
}

/** The shielding policies that would prevent a loss on this broker, and a line for each loss that none prevents. */
export function missingShields(setUp: SetUp, targets: readonly PolicyTarget[], policies: Policies) {
  const lossesUnder = (each: Policies) => effectsOn(targets, each).filter(({ loses }) => loses);
  const rivals = policies.ordinary.filter(({ name }) => !/^leveret-(delays$|limits$|helpers-)/.test(name));
  const all = shieldingPolicies(setUp, Math.max(PRIORITY, ...rivals.map(({ priority }) => priority + 1)));
  const [before, after] = [lossesUnder(policies), lossesUnder(policies.with(all))];
  const countOn = (name: string, losses: readonly Effect[]) =>
    losses.filter(({ target }) => target.name === name).length;
  const helped = before.map(({ target }) => target.name).filter((name) => countOn(name, after) < countOn(name, before));
  return {
    shields: all.filter(({ pattern }) => helped.some(matcherOf(pattern))),
    notes: policyFindings(after).problems,
  };
}

function literal(name: string): string {
  return name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

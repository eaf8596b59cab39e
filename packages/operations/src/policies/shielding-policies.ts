import { HelperQueues } from '#internal';
import type { SetUp } from '../set-up.js';

const PRIORITY = 1000;
/** A policy must set something. This changes nothing without a length limit, and with one it drops no message. */
const DEFINITION = { overflow: 'reject-publish' };

/** Only the policy with the highest priority applies to a queue, so these keep all others away from the helpers. */
export function shieldingPolicies({ plans, helpers }: SetUp, vhost: string) {
  const policy = (name: string, pattern: string) => ({
    vhost,
    name,
    pattern,
    'apply-to': 'all',
    priority: PRIORITY,
    definition: DEFINITION,
  });
  const queues = new Set(plans.filter(({ isTemporary }) => !isTemporary).map(({ name }) => name));
  return [
    policy('leveret-delays', '^~?leveret\\.delay\\.'),
    ...[...queues].map((queue) => {
      // A parking queue that the user defines is theirs to set policies on.
      const parking = helpers.queues.has(HelperQueues.parking(queue)) ? 'dlq|' : '';
      const literal = queue.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
      return policy(`leveret-helpers-${queue}`, `^${literal}\\.(${parking}retry(\\.([0-9]+|due|return))?)$`);
    }),
  ];
}

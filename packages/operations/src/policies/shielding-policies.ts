import { HelperQueues } from '#internal';
import type { SetUp } from '../set-up.js';
import { readersIn } from '../streams/readers.js';

const PRIORITY = 1000;
/** A policy must set something. This changes nothing without a length limit, and with one it drops no message. */
const DEFINITION = { overflow: 'reject-publish' };

/** Only the policy with the highest priority applies to a queue, so these keep all others away from the helpers. */
export function shieldingPolicies({ plans, helpers }: SetUp, vhost: string) {
  const policy = (name: string, pattern: string, definition: Readonly<Record<string, unknown>> = DEFINITION) => ({
    vhost,
    name,
    pattern,
    'apply-to': 'all',
    priority: PRIORITY,
    definition,
  });
  // A parking queue that the user defines is theirs to set policies on.
  const parking = (queue: string) => (helpers.queues.has(HelperQueues.parking(queue)) ? 'dlq|' : '');
  const queues = new Set(plans.filter(({ isTemporary, stream }) => !isTemporary && !stream).map(({ name }) => name));
  return [
    policy('leveret-delays', '^~?leveret\\.delay\\.'),
    ...[...queues].map((queue) =>
      policy(`leveret-helpers-${queue}`, `^${literal(queue)}\\.(${parking(queue)}retry(\\.([0-9]+|due|return))?)$`),
    ),
    ...readersIn(plans).flatMap(({ name }) => {
      const positions = HelperQueues.reader.position(name);
      // The broker passes over a policy with `overflow` for a stream. So this one repeats the stream's own limit.
      const limit = { 'max-length-bytes': helpers.queues.get(positions)!.arguments['x-max-length-bytes'] };
      return [
        policy(`leveret-helpers-${name}`, `^${literal(name)}(\\.(${parking(name)}lock|retry\\.return))?$`),
        policy(`leveret-helpers-${positions}`, `^${literal(positions)}$`, limit),
      ];
    }),
  ];
}

function literal(name: string): string {
  return name.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

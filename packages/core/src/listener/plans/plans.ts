import { OptionPath } from '../../support/option-path';
import { isStream, type Owned } from '../../topology/declarations';
import type { Registry } from '../../topology/registry';
import type { ListenerSettings } from '../options/listener-settings';
import { PartitionedPlan } from './partition-plan';
import { QueuePlan } from './queue-plan';
import { StreamPlan } from './stream-plan';

/** One for each of a listener's queues. Made anew each time, since the admin may have declared a queue since. */
export function plansOf(
  settings: ListenerSettings,
  { registry, mode }: { readonly registry: Registry; readonly mode: Owned['mode'] },
  problems: string[] = [],
): QueuePlan[] {
  const plans = settings.queues.map((queue) => {
    const isOfStream = settings.stream || isStream(registry.queues.get(queue.name));
    const Plan = isOfStream ? StreamPlan : settings.partitions ? PartitionedPlan : QueuePlan;
    return new Plan(queue, settings, registry, mode);
  });
  const place = new OptionPath(settings.owner);
  for (const plan of plans) plan.check(place);
  // A wrong option is wrong for each of its streams.
  problems.push(...new Set(place.problems));
  return plans;
}

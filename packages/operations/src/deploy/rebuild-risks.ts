import { quote } from '#internal';
import { hasDeadLetters, isLimited, NO_DELIVERY_LIMIT } from '../policies/queue-limits.js';
import { limitsAt } from './rebuild-obstacles.js';
import type { RebuildSite } from './rebuild-site.js';
import type { Target } from './steps.js';

/** How the queues' own settings could lose messages around a rebuild. They are the user's choice, so none stops it. */
export async function risksOf(site: RebuildSite, target: Target): Promise<string[]> {
  const { old, holding, queue } = await limitsAt(site, target);
  const name = quote(site.wanted.name);
  const isDropping = !hasDeadLetters(queue);
  const counting = [
    [name, old],
    [quote(site.names.holding), holding],
  ] as const;
  return [
    ...counting.map(
      ([source, limits]) =>
        !!limits &&
        limits.deliveries < NO_DELIVERY_LIMIT &&
        !hasDeadLetters(limits) &&
        `${source} has a delivery limit of ${limits.deliveries}. A move that is killed or fails counts as a delivery, ` +
          'so the broker would drop a message that has none left.',
    ),
    isDropping &&
      isLimited(queue) &&
      queue.dropsHead &&
      `Once it is bound, the new ${name} drops its oldest messages when it is full. Start its consumers before that.`,
    isDropping &&
      queue.ttl < Infinity &&
      `Messages expire ${queue.ttl} ms after they are moved to the new ${name}. Start its consumers before that.`,
    queue.expires < Infinity &&
      `The new ${name} is deleted with its messages after ${queue.expires} ms unused. Start its consumers before that.`,
  ].filter((each) => each !== false);
}

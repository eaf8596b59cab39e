import { messageOf } from '#internal';
import type { Management } from '../management.js';
import type { SetUp } from '../set-up.js';

/** What the management API, or failing that the configuration, says of a queue. AMQP says none of it. */
export interface QueueFacts {
  readonly type: unknown;
  /** Only the management API shows policies. */
  readonly isComplete: boolean;
  /** The values that its argument and its policy give a setting, such as `max-length`. */
  valuesOf(setting: string): unknown[];
}

export async function factsOf(
  queue: string,
  setUp: SetUp | undefined,
  management: Management | undefined,
  notify: (text: string) => void,
): Promise<QueueFacts> {
  const found = await management?.queue(queue).catch((error: unknown) => notify(messageOf(error)));
  const table = found?.arguments ?? setUp?.own.queues.get(queue)?.arguments;
  return {
    type: found?.type ?? table?.['x-queue-type'],
    isComplete: found !== undefined,
    valuesOf: (setting) =>
      [table?.[`x-${setting}`], found?.effective_policy_definition?.[setting]].filter((each) => each !== undefined),
  };
}

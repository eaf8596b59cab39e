import { HelperQueues } from '#internal';
import type { Management } from './management.js';

/** Messages a second, by queue. It is empty if the broker collects no metrics. */
export async function queueRates(management: Management): Promise<Map<string, { in: number; out: number }>> {
  const rates = new Map<string, { in: number; out: number }>();
  const listed = await management.rates();
  if (!listed.some((each) => each.message_stats)) return rates;
  const partitioned = new Set(listed.map(({ name }) => HelperQueues.partition.parse(name)?.queue));
  for (const { name, message_stats: stats = {} } of listed) {
    const owner = HelperQueues.partition.parse(name)?.queue ?? name;
    const rate = rates.get(owner) ?? { in: 0, out: 0 };
    if (owner === name) rate.in = stats.publish_details?.rate ?? 0;
    // The consumer of a partitioned queue only moves its messages to the partitions.
    if (!partitioned.has(name)) rate.out += (stats.ack_details?.rate ?? 0) + (stats.deliver_no_ack_details?.rate ?? 0);
    rates.set(owner, rate);
  }
  return rates;
}

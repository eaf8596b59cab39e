import type { ReceivedDelivery } from '../settling/received-delivery';
import type { Job } from './worker';

/**
 * How long this delivery must wait so that a suspect of crashes runs alone, be that itself or one that is running. The
 * wait has an end, or one handler that hangs would stop the listener.
 */
export function isolationWait({ envelope }: ReceivedDelivery, running: Iterable<Job>): number {
  let end = 0;
  for (const { deliveries, startedAt } of running) {
    const [first] = deliveries;
    const isolation = first!.envelope.isolation || envelope.isolation;
    if (isolation > 0 && first!.abortedAt === Infinity) end = Math.max(end, startedAt + isolation);
  }
  return end - envelope.clock.now();
}

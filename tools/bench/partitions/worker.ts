import { RabbitApplication } from 'leveret';
import { setTimeout as sleep } from 'node:timers/promises';
import { supervise } from '../../chaos/supervised.js';

export interface Settings {
  readonly url: string;
  readonly queue: string;
  readonly partitions?: number;
  readonly concurrency: number;
  /** How long the handler waits, in milliseconds. */
  readonly wait: number;
}

// It starts its listener when the supervisor says so, and reports how many messages it has handled.
await supervise(async ({ url, queue, partitions, concurrency, wait }: Settings) => {
  const rabbit = new RabbitApplication({ url, log() {} });
  const order = partitions && { partitions, orderBy: (entry: unknown) => (entry as { key: string }).key };
  const options = {
    queue: { name: queue, type: 'quorum' },
    type: Object,
    concurrency,
    autoStartup: false,
    ...order,
  } as const;
  const listener = await rabbit.listen(options, wait > 0 ? () => sleep(wait) : () => {});
  await rabbit.start();
  process.once('message', () => void listener.start());
  const report = setInterval(() => process.send!(rabbit.stats().listeners[0]!.handled), 20);
  return () => {
    clearInterval(report);
    return rabbit.stop();
  };
});

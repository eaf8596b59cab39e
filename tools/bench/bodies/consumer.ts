// Consumes the large bodies in a process of its own, and prints its peak memory.
import { monitorEventLoopDelay } from 'node:perf_hooks';
import { RabbitApplication } from 'leveret';
import { directoryStore } from 'leveret/body-stores';

const { url, folder, key, count, isOrdered } = JSON.parse(process.argv[2]!) as {
  url: string;
  folder: string;
  key: string;
  count: number;
  isOrdered: boolean;
};
const rabbit = new RabbitApplication({
  url,
  log() {},
  encryption: { keys: { key } },
  largeBodies: { store: directoryStore(folder) },
});
const delays = monitorEventLoopDelay({ resolution: 1 });
const began = performance.now();
let [left, keys, peak] = [count, 0, 0];
// On Linux, maxRSS starts at that of the parent process.
setInterval(() => (peak = Math.max(peak, process.memoryUsage.rss())), 2).unref();
await new Promise<void>((resolve, reject) => {
  rabbit.on('parked', ({ error }) => reject(error as Error));
  rabbit.on('settled', () => --left === 0 && resolve());
  const options = { queue: 'large', type: Buffer, concurrency: 2, orderBy: isOrdered ? () => keys++ % 7 : undefined };
  rabbit
    .listen(options, () => new Promise((done) => setTimeout(done, 50)))
    .then(() => rabbit.start())
    .then(() => delays.enable(), reject);
});
const seconds = (performance.now() - began) / 1000;
await rabbit.stop();
console.log(JSON.stringify({ peak, seconds, delay: delays.max / 1e6 }));

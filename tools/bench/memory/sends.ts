import { setImmediate } from 'node:timers/promises';
import type { Broker } from 'leveret/testing';
import { liveBytes } from '../live-bytes.js';
import { withApplication, type Result } from './harness.js';

const MB = 1e6;

export const sendsWhileDown = (broker: Broker): Promise<Result> =>
  withApplication(broker, { template: { timeout: '1h' } }, async (rabbit, network) => {
    await new Promise<void>((resolve) => {
      rabbit.on('disconnected', ({ connection }) => connection === 'publishing' && resolve());
      network.down();
    });
    const text = 'x'.repeat(1000);
    let rejected = 0;
    const count = () => rejected++;
    const before = liveBytes();
    for (let n = 0; n < 1e6; n++) rabbit.template.convertAndSend('', 'q', { n, text }).catch(count);
    // Until the loop yields, Node holds every rejected promise for its handler.
    const peak = liveBytes() - before;
    await setImmediate();
    const after = liveBytes() - before;
    return {
      isMet: peak <= 300 * MB,
      text:
        `1,000,000 unawaited 1 kB sends, broker down: heap and Buffers grew by ${Math.round(peak / MB)} MB at the peak (limit 300), ` +
        `and ${Math.round(after / MB)} MB once the loop had yielded; ${1e6 - rejected} wait, ${rejected} were rejected`,
    };
  });

export const burst = (broker: Broker): Promise<Result> =>
  withApplication(broker, {}, async (rabbit) => {
    const since = performance.now();
    const sends = Array.from({ length: 100_000 }, (_, n) => rabbit.template.convertAndSend('', 'q', { n }));
    const confirmed = (await Promise.allSettled(sends)).filter(({ status }) => status === 'fulfilled').length;
    const seconds = (performance.now() - since) / 1000;
    const { ready } = (await rabbit.admin.queueInfo('q'))!;
    return {
      isMet: confirmed === sends.length && ready === sends.length,
      text: `100,000 small sends at once: ${confirmed} confirmed, ${ready} in the queue, in ${seconds.toFixed(1)} s`,
    };
  });

// The simulation's handlers only return or throw. This covers manual acks, in any order and with `multiple`.
import fc from 'fast-check';
import { type Delivery, RabbitApplication } from 'leveret';
import { MemoryBroker } from 'leveret/testing';
import { expect, test } from 'vitest';
import { CapturedLog } from '../../support/captured-log.js';
import { seed } from '../../support/seed.js';

const steps = fc.record({
  action: fc.constantFrom('send', 'send', 'send', 'ack', 'ack', 'requeue', 'nack', 'fail', 'wait', 'wait', 'restart'),
  pick: fc.nat(),
  multiple: fc.boolean(),
});
const scripts = fc.array(steps, { maxLength: 60, size: 'max' });

test('no ack is double, stale or over-reaching, and each message is settled once, as first asked', async () => {
  const property = fc.asyncProperty(fc.boolean(), scripts, async (retries, script) => {
    await using broker = new MemoryBroker();
    const logger = new CapturedLog();
    const rabbit = new RabbitApplication({ url: broker.url, logger });
    const calls: { n: number; delivery: Delivery; isOpen: boolean }[] = [];
    const fates: ('acked' | 'parked' | undefined)[] = [];
    const repeated: number[] = [];
    const retry = retries && { delays: [1000] };
    await rabbit.listen(
      { queue: { name: 'q', type: 'classic' }, acknowledgeMode: 'manual', prefetch: 100, retry },
      (n, delivery) => {
        if (fates[n as number]) repeated.push(n as number);
        calls.push({ n: n as number, delivery, isOpen: true });
      },
    );
    await rabbit.start();
    const expectFate = (last: (typeof calls)[number], multiple: boolean, fate: (typeof fates)[number]) => {
      const isCovered = ({ delivery }) => multiple && delivery.deliveryTag < last.delivery.deliveryTag;
      for (const call of last.isOpen ? calls.filter((each) => each.isOpen && (each === last || isCovered(each))) : [])
        [call.isOpen, fates[call.n]] = [false, fate];
    };

    for (const { action, pick, multiple } of script) {
      // Counted from the newest, which are the likeliest to be open.
      const call = calls.at(-1 - (pick % Math.min(calls.length, 6)));
      if (action === 'send') await rabbit.template.convertAndSend('', 'q', fates.push(undefined) - 1);
      else if (action === 'wait') await broker.idle();
      else if (action === 'restart') {
        if (pick % 3 > 0) continue;
        await broker.idle();
        for (const each of calls) each.isOpen = false;
        await rabbit.listener('q').stop({ timeout: 0 });
        await rabbit.listener('q').start();
      } else if (!call) continue;
      else if (action === 'ack') {
        expectFate(call, multiple, 'acked');
        call.delivery.ack({ multiple });
      } else if (action === 'fail') {
        expectFate(call, false, retries && call.delivery.attempt === 1 ? undefined : 'parked');
        call.delivery.fail(new Error('no'));
      } else {
        expectFate(call, multiple, action === 'nack' ? 'parked' : undefined);
        call.delivery.nack({ requeue: action === 'requeue', multiple });
      }
    }
    await broker.advance('10s');
    await rabbit.stop({ timeout: 0 });

    const inQueue = (name: string) =>
      broker
        .messages(name)
        .map(({ payload }) => Number(payload))
        .sort((a, b) => a - b);
    const withFate = (fate: unknown) => [...fates.keys()].filter((n) => fates[n] === fate);
    expect([inQueue('q'), inQueue('q.dlq'), repeated]).toEqual([withFate(undefined), withFate('parked'), []]);
    expect(logger.text).not.toMatch(/PRECONDITION|It will resume/);
  });
  await fc.assert(property, { seed, numRuns: 150 });
});

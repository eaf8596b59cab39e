import { describe, expect } from 'vitest';
import { MAJORS, onNest } from './nest-tests.js';

describe.for(MAJORS)('on Nest %i', (major) => {
  const { test, nest, ...leveret } = onNest(major);
  const { Inject, Injectable } = nest;
  const { RabbitListener, RabbitModule, RabbitTemplate } = leveret;

  test('a harness runs a provider with no broker', async () => {
    @Injectable()
    class Billing {
      constructor(@Inject(RabbitTemplate) readonly template) {}
      @RabbitListener({ queue: 'billing', type: String })
      async charge(id: string) {
        await this.template.convertAndSend('', 'receipts', id);
      }
    }
    const harness = new leveret.RabbitHarness();
    const module = await nest.Test.createTestingModule({
      providers: [Billing, { provide: RabbitTemplate, useValue: harness.template }],
    }).compile();
    harness.register(module.get(Billing));
    expect(await harness.deliver('billing', '7')).toMatchObject({ status: 'handled' });
    expect(harness.sent).toMatchObject([{ routingKey: 'receipts', payload: '7' }]);
  });

  test("it runs in Nest's testing module", async ({ vhost, peer }) => {
    @Injectable()
    class Echo {
      constructor(@Inject('answer') readonly answer) {}
      @RabbitListener({ queue: { name: 'echo' } })
      echo() {
        return this.answer;
      }
    }
    const module = await nest.Test.createTestingModule({
      imports: [RabbitModule.forRoot({ url: vhost.url })],
      providers: [Echo, { provide: 'answer', useValue: 'real' }],
    })
      .overrideProvider('answer')
      .useValue('fake')
      .compile();
    await module.init();
    expect(await module.get(RabbitTemplate).convertSendAndReceive('', 'echo', 1)).toBe('fake');
    await module.close();
    expect(await peer.consumers('echo')).toBe(0);
  });

  test('it runs on a broker in memory', async () => {
    @Injectable()
    class Billing {
      @RabbitListener({ queue: { name: 'billing' }, retry: { delays: ['15m'] } })
      charge() {
        throw new Error('The card was declined.');
      }
    }
    await using broker = new leveret.MemoryBroker();
    const imports = [RabbitModule.forRoot({ url: broker.url })];
    const module = await nest.Test.createTestingModule({ imports, providers: [Billing] }).compile();
    module.useLogger(false);
    await module.init();
    await module.get(RabbitTemplate).convertAndSend('', 'billing', 7);
    await broker.advance('14m');
    expect(broker.messages('billing.dlq')).toEqual([]);
    await broker.advance('1m');
    expect(broker.messages('billing.dlq')).toMatchObject([{ payload: 7 }]);
    expect(broker.sent).toMatchObject([{ routingKey: 'billing', payload: 7 }]);
    await module.close();
  });
});

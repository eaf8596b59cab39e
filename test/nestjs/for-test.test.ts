import type { ModuleMetadata } from '@nestjs/common';
import { describe, expect, onTestFinished, vi } from 'vitest';
import { rejection } from '../support/index.js';
import { MAJORS, onNest } from './nest-tests.js';

describe.for(MAJORS)('on Nest %i', (major) => {
  const { test, nest, ...leveret } = onNest(major);
  const { Inject, Injectable, Module, UseGuards } = nest;
  const { RabbitConnection, RabbitHarness, RabbitListener, RabbitModule, RabbitTemplate, rabbitToken } = leveret;

  const compile = async (root: ModuleMetadata) => {
    const module = await nest.Test.createTestingModule(root)
      .setLogger(new nest.ConsoleLogger({ logLevels: [] }))
      .compile();
    onTestFinished(() => module.close());
    return module;
  };
  const init = async (root: ModuleMetadata) => (await compile(root)).init();

  @Injectable()
  class Billing {
    constructor(@Inject(RabbitTemplate) readonly template) {}
    @RabbitListener({ queue: { name: 'billing' }, type: String })
    @UseGuards({ canActivate: (context) => context.getArgByIndex(0) !== 'refused' })
    async charge(id: string) {
      if (id === 'broken') throw new Error('broken');
      await this.template.convertAndSend('', 'receipts', id);
    }
  }
  @Module({ providers: [Billing] })
  class BillingModule {}

  test('forTest() stands in for forRoot()', async () => {
    const module = await init({ imports: [BillingModule, RabbitModule.forTest()] });
    const harness = module.get(RabbitHarness);
    expect(await harness.deliver('billing', '7')).toMatchObject({ status: 'handled' });
    expect(harness.sent).toMatchObject([{ routingKey: 'receipts', payload: '7' }]);
    expect(module.get(leveret.RabbitApplication).template).toBe(harness.template);
    expect(module.get(leveret.RabbitHealthIndicator).isHealthy().rabbitmq.status).toBe('down');
    const declared = module.get(leveret.RabbitAdmin).declareQueue({ name: 'new' });
    expect((await rejection(declared)).message).toContain('has no broker');
  });

  test('beside the real module it keeps the options, and leaves the broker alone', async ({ vhost }) => {
    const options = { url: vhost.url, enhancers: true, listener: { retry: { attempts: 1 } } };
    @Module({ providers: [{ provide: 'options', useFactory: async () => options }], exports: ['options'] })
    class Settings {}
    const root = RabbitModule.forRootAsync({ imports: [Settings], inject: ['options'], useFactory: (given) => given });
    @Module({ imports: [root, BillingModule] })
    class AppModule {}
    for (const imports of [
      [AppModule, RabbitModule.forTest()],
      [RabbitModule.forTest(), AppModule],
    ]) {
      const harness = (await init({ imports })).get(RabbitHarness);
      const outcomes: string[] = [];
      for (const id of ['7', 'refused', 'broken']) outcomes.push((await harness.deliver('billing', id)).status);
      expect(outcomes).toEqual(['handled', 'parked', 'parked']);
      expect(harness.sent).toMatchObject([{ payload: '7' }]);
    }
    const module = await init({ imports: [AppModule, RabbitModule.forTest({ listener: {} })] });
    expect(await module.get(RabbitHarness).deliver('billing', 'broken')).toMatchObject({ status: 'retried' });
    expect(await vhost.queueNames()).toEqual([]);
  });

  test('a named connection has its own harness, and one forTest() covers all', async ({ vhost }) => {
    @RabbitConnection('legacy')
    @Injectable({ scope: nest.Scope.REQUEST })
    class Returns {
      constructor(@Inject(nest.REQUEST) readonly delivery) {}
      @RabbitListener({ queue: { name: 'returns' } })
      accept() {
        return this.delivery.headers.user;
      }
    }
    const { url } = vhost;
    const real = [RabbitModule.forRoot({ url }), RabbitModule.forRoot({ name: 'legacy', url }), BillingModule];
    const module = await init({ imports: [...real, RabbitModule.forTest({ name: 'legacy' })], providers: [Returns] });
    const harness = module.get(rabbitToken(RabbitHarness, 'legacy'));
    expect(await harness.deliver('returns', 1, { headers: { user: 'ann' } })).toMatchObject({ result: 'ann' });
    expect((await rejection(harness.deliver('billing', '7'))).message).toContain('no listener has the id');
    expect(await vhost.queueNames()).toEqual([]);
  });

  test('a spy on a guarded method is called, and the guard still runs', async () => {
    const module = await init({ imports: [BillingModule, RabbitModule.forTest({ enhancers: true })] });
    const harness = module.get(RabbitHarness);
    await harness.deliver('billing', '1');
    const spy = vi.spyOn(module.get(Billing), 'charge');
    expect(await harness.deliver('billing', 'refused')).toMatchObject({ status: 'parked' });
    await harness.deliver('billing', '2');
    expect(spy.mock.calls.map(([id]) => id)).toEqual(['2']);
  });

  test('overrideGuard() replaces a guard', async () => {
    class Deny {
      canActivate = () => false;
    }
    class Worker {
      @RabbitListener({ queue: 'work' })
      @UseGuards(Deny)
      handle() {}
    }
    const root = { imports: [RabbitModule.forTest({ enhancers: true })], providers: [Worker] };
    const canActivate = vi.fn(() => true);
    const module = await nest.Test.createTestingModule(root).overrideGuard(Deny).useValue({ canActivate }).compile();
    await module.init();
    expect(await module.get(RabbitHarness).deliver('work', 1)).toMatchObject({ status: 'handled' });
    expect(canActivate).toHaveBeenCalledOnce();
    await module.close();
  });

  test('mistakes fail the test as they fail the application', async () => {
    const useFactory = () => Promise.reject(new Error('no settings'));
    const failing = compile({ imports: [RabbitModule.forTest(), RabbitModule.forRootAsync({ useFactory })] });
    expect((await rejection(failing)).message).toBe('no settings');
    const misspelt = RabbitModule.forTest({ listeners: { biling: { concurrency: 2 } } });
    const module = await nest.Test.createTestingModule({ imports: [BillingModule, misspelt] }).compile();
    expect((await rejection(module.init())).message).toContain('no listener has the id "biling"');
  });
});

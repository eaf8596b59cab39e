import { describe, expect } from 'vitest';
import { eventually, gate } from '../support/index.js';
import { disconnects, MAJORS, onNest, witness } from './nest-tests.js';

describe.for(MAJORS)('on Nest %i', (major) => {
  const { test, nest, FastifyAdapter, ...leveret } = onNest(major);
  const { Controller, Get, Global, Inject, Injectable, Module } = nest;
  const { Exchange, Queue, RabbitAdmin, RabbitListener, RabbitModule, RabbitTemplate } = leveret;

  test('the first hook can send, and nothing is consumed until the last is done', async ({ build, vhost, peer }) => {
    const steps: string[] = [];
    @Global()
    @Module({})
    class Early {
      constructor(@Inject(RabbitTemplate) readonly template) {}
      async onModuleInit() {
        await this.template.convertAndSend('orders', 'placed', 'early');
      }
    }
    @Exchange({ name: 'orders' })
    @Queue({ name: 'billing', bindings: [{ exchange: 'orders', key: 'placed' }] })
    class Billing {
      @RabbitListener({ queue: 'billing', type: String })
      charge(id: string) {
        steps.push(id);
      }
      async onApplicationBootstrap() {
        steps.push(`bootstrap with ${await peer.consumers('billing')} consumers`);
      }
    }
    await (await build({ imports: [Early, RabbitModule.forRoot({ url: vhost.url })], providers: [Billing] })).init();
    await eventually(() => expect(steps).toEqual(['bootstrap with 0 consumers', 'early']));
  });

  test('a hook finds the topology though a factory has connected before', async ({ build, vhost, peer }) => {
    @Queue({ name: 'billing' })
    class Sender {
      constructor(@Inject(RabbitTemplate) readonly template) {}
      async onModuleInit() {
        await this.template.convertAndSend('', 'billing', 1);
      }
    }
    const early = { provide: 'early', inject: [RabbitAdmin], useFactory: (admin) => admin.declareQueue({ name: 'a' }) };
    await (await build({ imports: [RabbitModule.forRoot({ url: vhost.url })], providers: [early, Sender] })).init();
    expect(await peer.payloads('billing')).toEqual([1]);
  });

  test('on Fastify, a request that outlasts the listeners can send', async ({ build, vhost, peer }) => {
    const [entered, held] = [gate(), gate()];
    @Controller()
    class Shop {
      constructor(@Inject(RabbitTemplate) readonly template) {}
      @Get()
      @nest.Header('Connection', 'close')
      async place() {
        entered.open();
        await held.opened;
        await this.template.convertAndSend('', 'billing', 'late');
      }
      @RabbitListener({ queue: { name: 'billing' } })
      charge() {}
    }
    const imports = [RabbitModule.forRoot({ url: vhost.url, ...witness })];
    const app = await build({ imports, controllers: [Shop] }, new FastifyAdapter());
    await app.listen(0, '127.0.0.1');
    expect(await peer.consumers('billing')).toBe(1);
    const response = fetch(await app.getUrl());
    await entered.opened;
    const closed = app.close();
    await eventually(() => expect(app.getHttpServer().listening).toBe(false));
    held.open();
    expect((await response).status).toBe(200);
    await closed;
    expect(await peer.payloads('billing')).toEqual(['late']);
    await disconnects(vhost);
  });

  test('a close while the listeners are starting leaves none running', async ({ build, vhost, peer }) => {
    let closed: Promise<void> | undefined;
    let consumers: number | undefined;
    class Billing {
      @RabbitListener({ queue: { name: 'billing' } })
      charge() {}
      onApplicationBootstrap() {
        setImmediate(() => void (closed = app.close()));
      }
      async onModuleDestroy() {
        await started;
        consumers ??= await peer.consumers('billing');
      }
    }
    const app = await build({ imports: [RabbitModule.forRoot({ url: vhost.url })], providers: [Billing] });
    const started = app.init();
    await started;
    await closed;
    expect(consumers).toBe(0);
  });

  for (const [listeners, count] of [
    ['a listener', 1],
    ['two listeners with one id', 2],
  ] as const) {
    test(`closing drains ${listeners} before any hook, and all can send`, async ({ build, vhost, peer }) => {
      const steps: string[] = [];
      const held = gate();
      @Injectable()
      class Database {
        constructor(@Inject(RabbitTemplate) readonly template) {}
        async onModuleDestroy() {
          steps.push('database closed');
          await this.template.convertAndSend('', 'out', 'destroy');
        }
        async onApplicationShutdown() {
          await this.template.convertAndSend('', 'out', 'shutdown');
        }
      }
      @Queue({ name: 'out' })
      @Injectable()
      class Billing {
        constructor(@Inject(RabbitTemplate) readonly template) {}
        @RabbitListener({ queue: { name: 'billing' }, type: String })
        async charge() {
          steps.push('began');
          await held.opened;
          await this.template.convertAndSend('', 'out', 'handler');
          steps.push('finished');
        }
      }
      const copies = ['first', 'second'].slice(0, count).map((provide) => ({ provide, useClass: Billing }));
      const app = await build({
        imports: [RabbitModule.forRoot({ url: vhost.url, ...witness })],
        providers: [Database, ...copies],
      });
      await app.init();
      await peer.put('billing', '1');
      await eventually(() => expect(steps).toEqual(['began']));
      const closed = app.close();
      await eventually(async () => expect(await peer.consumers('billing')).toBe(0));
      held.open();
      await closed;
      expect(steps).toEqual(['began', 'finished', 'database closed']);
      expect(await peer.payloads('out')).toEqual(['handler', 'destroy', 'shutdown']);
      await vhost.empties('billing');
      await disconnects(vhost);
      // The fixture closes it once more.
      app.get(Database).template.convertAndSend = async () => {};
    });
  }

  test('stopTimeout requeues the message of a handler that hangs', async ({ build, vhost, peer }) => {
    class Stuck {
      @RabbitListener({ queue: { name: 'stuck' } })
      hang() {
        return gate().opened;
      }
    }
    const imports = [RabbitModule.forRoot({ url: vhost.url, stopTimeout: '50ms' })];
    const app = await (await build({ imports, providers: [Stuck] })).init();
    await peer.put('stuck', 1);
    await vhost.reaches('stuck', { ready: 0, unacked: 1 });
    await app.close();
    await vhost.reaches('stuck', { ready: 1, unacked: 0 });
  });
});

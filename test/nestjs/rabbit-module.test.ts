import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { INestApplication, ModuleMetadata } from '@nestjs/common';
import type { AbstractHttpAdapter } from '@nestjs/core';
import { describe, expect } from 'vitest';
import { baseTest, events, eventually, gate, json, rejection } from '../support/index.js';
import { Vhost } from '../support/vhost.js';
import { loadNest } from './load-nest.js';

type Build = (root: ModuleMetadata, adapter?: AbstractHttpAdapter) => Promise<INestApplication>;

describe.for([11, 12])('on Nest %i', (major) => {
  const { nest, version, FastifyAdapter, ...leveret } = loadNest(major);
  const { Controller, Get, Global, Inject, Injectable, Module, Scope } = nest;
  const { Exchange, Header, Queue, RabbitAdmin, RabbitApplication, RabbitListener, RabbitTemplate } = leveret;
  const { RabbitConnection, RabbitModule, rabbitToken } = leveret;

  // Nest's logger is global, so these run one at a time.
  const test = baseTest.extend<{ build: Build; other: Vhost }>({
    // oxlint-disable-next-line no-empty-pattern -- vitest reads a fixture's needs from this pattern.
    other: async ({}, use) => {
      const vhost = new Vhost();
      await vhost.create();
      await use(vhost);
      await vhost.delete();
    },
    build: async ({ log, vhost: _outlivesTheApplications }, use) => {
      const apps: INestApplication[] = [];
      await use(async (root, adapter) => {
        @Module(root)
        class Root {}
        const logger = { log: log.info, warn: log.warn, error: log.error };
        const options = { logger, abortOnError: false };
        const { NestFactory } = nest;
        apps.push(await (adapter ? NestFactory.create(Root, adapter, options) : NestFactory.create(Root, options)));
        return apps.at(-1)!;
      });
      for (const app of apps) await app.close();
    },
  });

  /** An exclusive queue lasts exactly as long as the connection that declared it. */
  const witness = { queues: [{ name: 'witness', exclusive: true }] };
  const disconnects = (vhost: Vhost) => eventually(async () => expect(await vhost.queue('witness')).toBeUndefined());

  test('it is that version', () => expect(version).toMatch(new RegExp(`^${major}\\.`)));

  test('listeners run on providers and controllers, past an HTTP guard', async ({ build, vhost, peer, log }) => {
    const seen: string[] = [];
    @Injectable()
    class Billing {
      @RabbitListener({ queue: { name: 'billing' }, type: String })
      charge(id: string) {
        seen.push(`provider ${id}`);
      }
    }
    @Controller()
    class Shop {
      @Get()
      home() {}
      @RabbitListener({ queue: { name: 'shop' }, type: String })
      note(id: string) {
        seen.push(`controller ${id}`);
      }
    }
    const app = await build({
      imports: [RabbitModule.forRoot({ url: vhost.url })],
      controllers: [Shop],
      providers: [
        Billing,
        { provide: 'alias', useExisting: Billing },
        { provide: 'nothing', useValue: null },
        { provide: 'bare', useValue: Object.create(null) },
        { provide: nest.APP_GUARD, useValue: { canActivate: () => (seen.push('guard'), false) } },
      ],
    });
    const connected = events(app.get(RabbitApplication), 'connected');
    await app.listen(0, '127.0.0.1');
    await app.get(RabbitTemplate).convertAndSend('', 'billing', '1');
    await peer.put('shop', '2');
    await eventually(() => expect(seen.toSorted()).toEqual(['controller 2', 'provider 1']));
    expect((await fetch(await app.getUrl())).status).toBe(403);
    expect(await app.get(RabbitAdmin).queueInfo('billing')).toMatchObject({ consumers: 1 });
    expect(app.get(RabbitApplication).health().status).toBe('up');
    expect(connected).toHaveLength(2);
    expect(log.text).toMatch(/info: Listener "billing" consumes .* Leveret$/m);
  });

  test('forRootAsync injects, and a file names a handler', async ({ build, vhost, peer, onTestFinished }) => {
    const folder = mkdtempSync(join(tmpdir(), 'leveret-nest-'));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    const file = join(folder, 'rabbit.yml');
    writeFileSync(file, 'rabbitmq: { listeners: { audit: { queue: { name: audit }, handler: Audit.record } } }');
    class Audit {
      readonly seen: unknown[] = [];
      record(entry) {
        this.seen.push(entry);
      }
    }
    @Module({ providers: [{ provide: 'url', useValue: vhost.url }], exports: ['url'] })
    class Settings {}
    const useFactory = async (url: string) => ({ url, config: leveret.loadConfig(file) });
    const app = await build({
      imports: [RabbitModule.forRootAsync({ imports: [Settings], inject: ['url'], useFactory })],
      providers: [Audit],
    });
    await app.init();
    await peer.put('audit', { id: 1 });
    await eventually(() => expect(app.get(Audit).seen).toEqual([{ id: 1 }]));
  });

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

  test('a request-scoped provider is made for each message', async ({ build, vhost, peer }) => {
    const seen: unknown[][] = [];
    @Injectable({ scope: Scope.REQUEST })
    class Tenant {
      constructor(@Inject(nest.REQUEST) readonly delivery) {}
    }
    @Injectable()
    class Billing {
      #calls = 0;
      constructor(@Inject(Tenant) readonly tenant) {}
      @RabbitListener({ queue: { name: 'billing' }, type: String, concurrency: 3 })
      charge(@Header('tenant') header: string, id: string) {
        seen.push([id, header, this.tenant.delivery.headers.tenant, ++this.#calls]);
      }
    }
    await (await build({ imports: [RabbitModule.forRoot({ url: vhost.url })], providers: [Tenant, Billing] })).init();
    const ids = ['a', 'b', 'c'];
    await Promise.all(ids.map((id) => peer.publish('', 'billing', id, { headers: { tenant: id } })));
    await eventually(() => expect(seen).toHaveLength(3));
    expect(seen).toEqual(expect.arrayContaining(ids.map((id) => [id, id, id, 1])));
  });

  test('a transient provider is made for each message', async ({ build, vhost }) => {
    @Injectable({ scope: Scope.TRANSIENT })
    class Counter {
      #calls = 0;
      @RabbitListener({ queue: { name: 'count' } })
      count() {
        return ++this.#calls;
      }
    }
    @Injectable()
    class Holder {
      constructor(@Inject(Counter) readonly counter) {}
    }
    const app = await build({ imports: [RabbitModule.forRoot({ url: vhost.url })], providers: [Counter, Holder] });
    await app.init();
    const ask = () => app.get(RabbitTemplate).convertSendAndReceive('', 'count', 1);
    expect([await ask(), await ask()]).toEqual([1, 1]);
    expect(await app.get(RabbitAdmin).queueInfo('count')).toMatchObject({ consumers: 1 });
  });

  test("a batch's REQUEST is the first delivery that its handler gets", async ({ build, vhost, peer }) => {
    const seen: unknown[][] = [];
    @Injectable({ scope: Scope.REQUEST })
    class Store {
      constructor(@Inject(nest.REQUEST) readonly delivery) {}
      @RabbitListener({ queue: { name: 'rows' }, type: Object, batch: { size: 3, timeout: '1m' } })
      save(rows: unknown[]) {
        seen.push([this.delivery.headers.tenant, rows]);
      }
    }
    const app = await build({ imports: [RabbitModule.forRoot({ url: vhost.url })], providers: [Store] });
    await app.init();
    const template = app.get(RabbitTemplate);
    for (const [tenant, body] of Object.entries({ a: '{', b: '1', c: '2', d: '3', e: '4', f: '5' }))
      await template.convertAndSend('', 'rows', body, { contentType: 'application/json', headers: { tenant } });
    await eventually(() => expect(seen).toHaveLength(2));
    expect(seen).toEqual([
      ['b', [1, 2]],
      ['d', [3, 4, 5]],
    ]);
    expect((await peer.take('rows.dlq')).content.toString()).toBe('{');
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

  test('stopTimeout hands back the message of a handler that hangs', async ({ build, vhost, peer }) => {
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

  test('a named connection has its own classes and its own template', async ({ build, vhost, other, peer }) => {
    @Queue({ name: 'main' })
    class Main {}
    @RabbitConnection('legacy')
    @Injectable()
    class Bridge {
      constructor(@Inject(RabbitTemplate) readonly template) {}
      @RabbitListener({ queue: { name: 'old' }, type: String })
      async forward(id: string) {
        await this.template.convertAndSend('', 'main', id);
      }
    }
    const app = await build({
      imports: [RabbitModule.forRoot({ url: vhost.url }), RabbitModule.forRoot({ name: 'legacy', url: other.url })],
      providers: [Main, Bridge],
    });
    await app.init();
    await app.get(rabbitToken(RabbitTemplate, 'legacy')).convertAndSend('', 'old', '1');
    expect(json(await peer.take('main'))).toBe('1');
    expect([await vhost.queueNames(), await other.queueNames()]).toEqual([['main'], ['old', 'old.dlq']]);
    await app.close();
  });

  test('sendOnly declares what lasts, and consumes nothing', async ({ build, vhost, peer }) => {
    @Exchange({ name: 'orders', type: 'fanout' })
    class Billing {
      @RabbitListener({ queue: { name: 'billing', bindings: [{ exchange: 'orders' }] }, autoStartup: true })
      charge() {}
      @RabbitListener({ queue: { bindings: [{ exchange: 'orders' }] } })
      watch() {}
      record() {}
    }
    const listeners = { billing: { concurrency: 2 }, audit: { queue: 'billing', handler: 'Billing.record' } };
    const imports = [RabbitModule.forRoot({ url: vhost.url, sendOnly: true, listeners })];
    const app = await (await build({ imports, providers: [Billing] })).init();
    await app.get(RabbitTemplate).convertAndSend('orders', '', 1);
    expect(await vhost.queueNames()).toEqual(['billing']);
    expect(await peer.channel.checkQueue('billing')).toMatchObject({ messageCount: 1, consumerCount: 0 });
    expect(app.get(RabbitApplication).health().status).toBe('up');
  });

  test('a mistake on one connection fails init() and closes all', async ({ build, vhost, other }) => {
    @RabbitConnection('legacy')
    class Lost {
      @RabbitListener({ queue: 'missing' })
      handle() {}
    }
    const app = await build({
      imports: [
        RabbitModule.forRoot({ url: vhost.url, queues: [...witness.queues, { name: 'declared' }] }),
        RabbitModule.forRoot({ name: 'legacy', url: other.url, ...witness }),
      ],
      providers: [Lost],
    });
    expect((await rejection(app.init())).message).toContain('Lost.handle listens to the queue "missing"');
    expect(await vhost.queue('declared')).toBeDefined();
    await Promise.all([disconnects(vhost), disconnects(other)]);
  });

  test('unknown, missing and repeated names fail the start', async ({ build, vhost: { url } }) => {
    @RabbitConnection('legcy')
    class Misspelt {}
    @Queue({ name: 'main' })
    class Unnamed {}
    const legacy = () => RabbitModule.forRoot({ name: 'legacy', url });
    const app = await build({ imports: [legacy(), legacy()], providers: [Misspelt, Unnamed] });
    expect((await rejection(app.init())).problems).toEqual([
      expect.stringContaining('imported twice with the name "legacy"'),
      expect.stringMatching(/^Misspelt: no connection is named "legcy".*"legacy"/),
      expect.stringMatching(/^Unnamed: .*Add @RabbitConnection\("legacy"\)/),
    ]);
    const user = { provide: 'user', inject: [rabbitToken(RabbitAdmin, 'legcy')], useFactory: () => 1 };
    expect((await rejection(build({ imports: [legacy()], providers: [user] }))).message).toContain(
      "RabbitAdmin of RabbitModule.forRoot({ name: 'legcy' })",
    );
  });

  test('wrong options are named', async ({ build, vhost: { url } }) => {
    const problem = async (options) => {
      const imports = [RabbitModule.forRootAsync({ useFactory: () => options })];
      return (await rejection(build({ imports }).then((app) => app.init()))).message;
    };
    expect(await problem(undefined)).toContain('what useFactory gave');
    expect(await problem({ url, sendOnly: 'false' })).toMatch(/sendOnly.*true or false/);
    expect(await problem({ url, name: 'legacy' })).toContain('Put it beside useFactory');
    expect(await problem({ url, services: [] })).toContain('Make each service a provider');
    expect(await problem({ url, heartbeet: '5s' })).toContain('heartbeat');
    expect(await problem({ url, listeners: 3 })).toContain('listeners');
  });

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
});

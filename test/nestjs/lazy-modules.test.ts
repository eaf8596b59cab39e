import { describe, expect } from 'vitest';
import { eventually } from '../support/index.js';
import { MAJORS, onNest } from './nest-tests.js';

describe.for(MAJORS)('on Nest %i', (major) => {
  const { test, nest, ...leveret } = onNest(major);
  const { Inject, Injectable, LazyModuleLoader, Module, Scope, UseGuards } = nest;
  const { RabbitApplication, RabbitConnection, RabbitHarness, RabbitListener, RabbitModule } = leveret;

  function moduleOf(metadata) {
    @Module(metadata)
    class Lazy {}
    return Lazy;
  }
  function listenerOn(queue, seen: string[] = [], scope = Scope.DEFAULT) {
    @Injectable({ scope })
    class Reports {
      readonly #seen = seen;
      @RabbitListener({ queue, type: String })
      make(id: string) {
        this.#seen.push(id);
      }
    }
    return Reports;
  }
  const reports = { name: 'reports' };
  const load = (app, module) => app.get(LazyModuleLoader).load(() => module);
  const idsIn = (app) =>
    app
      .get(RabbitApplication)
      .health()
      .listeners.map(({ id }) => id);

  test('a lazy listener runs once, however often its module is loaded, and stops with Nest', async ({
    build,
    vhost,
    peer,
  }) => {
    const seen: string[] = [];
    const lazy = moduleOf({ imports: [moduleOf({ providers: [listenerOn(reports, seen)] })] });
    const app = await (await build({ imports: [RabbitModule.forRoot({ url: vhost.url })] })).init();

    await Promise.all([load(app, lazy), load(app, lazy)]);
    await load(app, lazy);

    expect(idsIn(app)).toEqual(['reports']);
    await peer.put('reports', '1');
    await eventually(() => expect(seen).toEqual(['1']));
    const rabbit = app.get(RabbitApplication);
    expect(rabbit.health().status).toBe('up');
    await app.close();
    expect(rabbit.health().status).toBe('down');
  });

  test('so does one whose dynamic module is made anew for each load', async ({ build, vhost }) => {
    const [module, providers] = [moduleOf({}), [listenerOn(reports)]];
    const app = await (await build({ imports: [RabbitModule.forRoot({ url: vhost.url })] })).init();

    for (let count = 0; count < 3; count++) await load(app, { module, providers: [...providers] });

    expect(idsIn(app)).toEqual(['reports']);
  });

  test('a lazy module may import one that is running', async ({ build, vhost }) => {
    const shared = moduleOf({ imports: [RabbitModule.forRoot({ url: vhost.url })], providers: [listenerOn(reports)] });
    const app = await (await build({ imports: [shared] })).init();
    const rabbit = app.get(RabbitApplication);

    await load(app, moduleOf({ imports: [shared], providers: [listenerOn({ name: 'other' })] }));

    expect(rabbit.health().listeners.map(({ id }) => id)).toEqual(['reports', 'other']);
  });

  test('a scoped lazy listener takes a backlog at once, past its guard', async ({ build, vhost, peer, log }) => {
    const seen: string[] = [];
    @Injectable()
    class Guard {
      canActivate = () => seen.push('guard') > 0;
    }
    const Reports = listenerOn('reports', seen, Scope.REQUEST);
    UseGuards(Guard)(Reports);
    const app = await (await build({ imports: [RabbitModule.forRoot({ url: vhost.url, queues: [reports] })] })).init();
    await peer.put('reports', '1');

    await load(app, moduleOf({ providers: [Reports, listenerOn({ name: 'other' })] }));

    await eventually(() => expect(seen).toEqual(['guard', '1']));
    expect(log.text).not.toMatch(/^(warn|error)/m);
  });

  for (const moment of ['constructor', 'onModuleInit', 'onApplicationBootstrap'])
    test(`a module that is loaded in ${moment} has its listener run`, async ({ build, vhost, peer }) => {
      const seen: string[] = [];
      const lazy = moduleOf({ providers: [listenerOn(reports, seen)] });
      @Injectable()
      class Loading {
        constructor(@Inject(LazyModuleLoader) loader) {
          if (moment === 'constructor') void loader.load(() => lazy);
          else this[moment] = () => loader.load(() => lazy);
        }
      }
      await (await build({ imports: [RabbitModule.forRoot({ url: vhost.url })], providers: [Loading] })).init();

      await peer.put('reports', '1');
      await eventually(() => expect(seen).toEqual(['1']));
    });

  test('a module that is still being built at the start has its listener run', async ({ build, vhost, peer }) => {
    const seen: string[] = [];
    let finish;
    const slow = { provide: 'slow', useFactory: () => new Promise((resolve) => (finish = resolve)) };
    const Reports = listenerOn(reports, seen);
    Inject('slow')(Reports, undefined, 0);
    const app = await build({ imports: [RabbitModule.forRoot({ url: vhost.url })] });
    const loaded = load(app, moduleOf({ providers: [slow, Reports] }));
    await eventually(() => expect(finish).toBeDefined());
    await app.init();

    finish(1);
    await loaded;

    await peer.put('reports', '1');
    await eventually(() => expect(seen).toEqual(['1']));
  });

  test('so has a module that still waits for an import', async () => {
    let finish;
    const imported = new Promise((resolve) => (finish = resolve));
    const app = await nest.Test.createTestingModule({ imports: [RabbitModule.forTest()] }).compile();
    const lazy = moduleOf({ imports: [imported], providers: [listenerOn(reports)] });
    const loaded = load(app, lazy);
    const types = () => [...app.get(nest.ModulesContainer).values()].map(({ metatype }) => metatype);
    await eventually(() => expect(types()).toContain(lazy));
    await app.init();

    finish({ module: moduleOf({}) });
    await loaded;

    expect(idsIn(app)).toEqual(['reports']);
    await app.close();
  });

  test('an ordinary module whose class has a scoped dependency keeps its listeners', async ({ build, vhost }) => {
    const Reports = listenerOn(reports, [], Scope.REQUEST);
    const scoped = moduleOf({ providers: [Reports] });
    Inject(Reports)(scoped, undefined, 0);

    const app = await (await build({ imports: [RabbitModule.forRoot({ url: vhost.url }), scoped] })).init();

    expect(idsIn(app)).toEqual(['reports']);
  });

  test('a load fails whole if a listener cannot run, and can be repeated', async ({ build, vhost, peer }) => {
    const seen: string[] = [];
    const lazy = moduleOf({ providers: [listenerOn(reports), listenerOn('missing', seen)] });
    const app = await (await build({ imports: [RabbitModule.forRoot({ url: vhost.url })] })).init();
    const rabbit = app.get(RabbitApplication);

    await expect(load(app, lazy)).rejects.toThrow('"missing"');
    await expect(load(app, lazy)).rejects.toThrow('"missing"');
    expect(rabbit.health()).toMatchObject({ status: 'up', listeners: [] });

    await rabbit.admin.declareQueue({ name: 'missing' });
    await load(app, lazy);
    await peer.put('missing', '1');
    await eventually(() => expect(seen).toEqual(['1']));
  });

  test('a mistake fails only its own load, on every connection', async ({ build, vhost, other }) => {
    const roots = [RabbitModule.forRoot({ url: vhost.url }), RabbitModule.forRoot({ name: 'legacy', url: other.url })];
    const app = await (await build({ imports: roots })).init();
    const [Wrong, Lost] = [listenerOn({ name: 'wrong', type: 'unheard-of' }), listenerOn(reports)];
    RabbitConnection('legacy')(Wrong);
    RabbitConnection('legcy')(Lost);

    await expect(load(app, moduleOf({ providers: [listenerOn(reports), Wrong] }))).rejects.toThrow(/Reports\.make/);
    await expect(load(app, moduleOf({ providers: [Lost] }))).rejects.toThrow('no connection is named "legcy"');
    expect(idsIn(app)).toEqual([]);
    await load(app, moduleOf({ providers: [listenerOn(reports)] }));
    expect(idsIn(app)).toEqual(['reports']);
  });

  test('credentials may come from a lazy module', async ({ build, vhost }) => {
    const { username, password } = new URL(vhost.url);
    const secrets = moduleOf({});
    const useFactory = (loader) => ({
      url: vhost.url,
      credentials: async () => (await loader.load(() => secrets), { username, password }),
    });

    const app = await build({ imports: [RabbitModule.forRootAsync({ inject: [LazyModuleLoader], useFactory })] });
    await app.init();

    expect(app.get(RabbitApplication).health().status).toBe('up');
  });

  test('with sendOnly, a load only declares', async ({ build, vhost }) => {
    const app = await (await build({ imports: [RabbitModule.forRoot({ url: vhost.url, sendOnly: true })] })).init();

    await load(app, moduleOf({ providers: [listenerOn(reports)] }));

    expect(await vhost.queue('reports')).toBeDefined();
    expect(idsIn(app)).toEqual([]);
  });

  test('a load while Nest closes starts no listener', async ({ build, vhost }) => {
    let ids;
    const closing = {
      async onModuleDestroy() {
        await load(app, moduleOf({ providers: [listenerOn(reports)] }));
        ids ??= idsIn(app);
      },
    };
    const providers = [{ provide: 'closing', useValue: closing }];
    const app = await (await build({ imports: [RabbitModule.forRoot({ url: vhost.url })], providers })).init();

    await app.close();

    expect(ids).toEqual([]);
  });

  test('a harness reaches a lazy listener', async () => {
    const seen: string[] = [];
    const app = await nest.Test.createTestingModule({ imports: [RabbitModule.forTest()] }).compile();
    await app.init();

    await load(app, moduleOf({ providers: [listenerOn(reports, seen)] }));

    expect(await app.get(RabbitHarness).deliver('reports', '1')).toMatchObject({ status: 'handled' });
    expect(seen).toEqual(['1']);
    await app.close();
  });

  for (const isFirst of [true, false])
    test(`a lazy module cannot bring ${isFirst ? 'the first' : 'another'} connection`, async ({ build, vhost }) => {
      const app = await (await build({ imports: isFirst ? [] : [RabbitModule.forRoot({ url: vhost.url })] })).init();
      const lazy = moduleOf({ imports: [RabbitModule.forRoot({ name: 'late', url: vhost.url })] });

      await expect(load(app, lazy)).rejects.toThrow('Import it in the root module');
    });
});

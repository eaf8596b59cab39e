import { createRequire } from 'node:module';
import { join } from 'node:path';
import { defer, EMPTY, finalize, NEVER, throwError } from 'rxjs';
import { describe, expect, onTestFinished, vi } from 'vitest';
import { eventually, range, rejection } from '../support/index.js';
import { MAJORS, onNest } from './nest-tests.js';

describe.for(MAJORS)('on Nest %i', (major) => {
  const { test: nestTest, nest, RabbitListener, RabbitModule, RabbitTemplate } = onNest(major);
  const { Body, Catch, Controller, ContextIdFactory, Inject, Injectable, ModuleRef, REQUEST, Scope } = nest;
  const { UseFilters, UseGuards, UseInterceptors } = nest;
  const cls = createRequire(join(import.meta.dirname, major === 11 ? 'nest-11/package.json' : 'package.json'))(
    'nestjs-cls',
  );

  const test = nestTest.extend<{ run }>({
    run: ({ build, vhost: { url } }, use) =>
      use(async ({ imports = [], ...root }, options?: object) => {
        const app = await build({ imports: [RabbitModule.forRoot({ url, ...options }), ...imports], ...root });
        await app.init();
        return (payload, headers?, queue = 'work') =>
          app.get(RabbitTemplate).convertSendAndReceive('', queue, payload, { headers });
      }),
  });
  const work = { queue: { name: 'work' }, type: Object } as const;
  const deny = { canActivate: () => false };
  const allow = { canActivate: () => true };

  test("a guard runs, on a provider and on a controller's method", async ({ run }) => {
    @UseGuards(deny)
    class Provider {
      @RabbitListener(work) handle() {}
    }
    @Controller()
    class Routes {
      @UseGuards(deny) @RabbitListener({ queue: { name: 'routes' } }) handle() {}
    }
    const ask = await run({ providers: [Provider], controllers: [Routes] });

    await expect(ask(1)).rejects.toThrow('A guard refused');
    await expect(ask(1, {}, 'routes')).rejects.toThrow('A guard refused');
  });

  test.for([
    [undefined, 'its controller has @UseGuards, which may be written for HTTP'],
    [true, 'A guard refused'],
    [false, 'handled'],
  ] as const)("a controller's own guard with enhancers: %s", async ([enhancers, text], { run }) => {
    @Controller()
    @UseGuards(deny)
    class Routes {
      @RabbitListener(work) handle() {
        return 'handled';
      }
    }

    expect(
      await run({ controllers: [Routes] }, { enhancers })
        .then((ask) => ask(1))
        .catch(String),
    ).toContain(text);
  });

  test.for([Scope.DEFAULT, Scope.REQUEST])(
    "a global guard of scope %i runs with 'global'",
    async (scope, { run, log }) => {
      @Injectable({ scope })
      class TenantGuard {
        canActivate = (context) => context.switchToRpc().getContext().headers.tenant === 'acme';
      }
      class Billing {
        @RabbitListener(work) handle() {
          return 'handled';
        }
      }
      const ask = await run(
        { providers: [Billing, { provide: nest.APP_GUARD, useClass: TenantGuard }] },
        { enhancers: 'global' },
      );

      expect(log.complaints).toEqual([]);
      expect(await ask(1, { tenant: 'acme' })).toBe('handled');
      await expect(ask(1, { tenant: 'tiny' })).rejects.toThrow('A guard refused');
    },
  );

  test('otherwise it does not run, and the log says so once', async ({ run, log }) => {
    class Deny {
      canActivate = () => false;
    }
    class Billing {
      @RabbitListener(work) handle() {
        return 'handled';
      }
      @RabbitListener({ queue: { name: 'other' } }) other() {}
    }
    const ask = await run({ providers: [Billing, { provide: nest.APP_GUARD, useClass: Deny }] });

    expect(await ask(1)).toBe('handled');
    expect(log.complaints).toEqual([expect.stringContaining('global enhancers (Deny) do not run for messages')]);
  });

  test('an Observable runs behind enhancers, its error reaches a filter, and an abort unsubscribes', async ({
    run,
  }) => {
    const unsubscribed = vi.fn();
    const results = {
      value: defer(async () => 'done'),
      empty: EMPTY,
      error: throwError(() => new RangeError()),
      never: NEVER.pipe(finalize(unsubscribed)),
    };
    @Catch(RangeError)
    class Filter {
      catch = () => 'filtered';
    }
    @UseGuards(allow)
    @UseFilters(new Filter())
    class Billing {
      @RabbitListener({ ...work, timeout: 500 }) handle(name) {
        return results[name];
      }
      @UseInterceptors({ intercept: (_, next) => next.handle() })
      @RabbitListener({ ...work, queue: { name: 'intercepted' }, timeout: 500 })
      intercepted(name) {
        return results[name];
      }
    }
    const ask = await run({ providers: [Billing] });

    for (const queue of ['work', 'intercepted']) {
      expect([await ask('value', {}, queue), await ask('empty', {}, queue), await ask('error', {}, queue)]).toEqual([
        'done',
        undefined,
        'filtered',
      ]);
      expect(await rejection(ask('never', {}, queue))).toMatchObject({ code: 'HANDLER_TIMEOUT' });
    }
    await eventually(() => expect(unsubscribed).toHaveBeenCalledTimes(2));
  });

  test.for([
    [undefined, 7],
    [false, '7'],
  ] as const)("Nest's parameter decorators work with enhancers: %s", async ([enhancers, count], { run }) => {
    const Header = nest.createParamDecorator(async (name, context) => context.switchToRpc().getContext().headers[name]);
    class Billing {
      @RabbitListener(work)
      handle(
        @Header('tenant') tenant,
        order,
        @Body('n', nest.ParseIntPipe) n,
        @nest.Headers('tenant') again,
        @nest.Req() delivery,
      ) {
        return [tenant, order, n, again, delivery.queue];
      }
    }
    const ask = await run({ providers: [Billing] }, { enhancers });

    expect(await ask({ n: '7' }, { tenant: 'acme' })).toEqual(['acme', { n: '7' }, count, 'acme', 'work']);
  });

  test('a parameter decorator that has no meaning for a message is refused', async ({ run }) => {
    class Billing {
      @RabbitListener(work) handle(@nest.Query() _query, @nest.Headers() _headers) {}
    }

    expect((await rejection(run({ providers: [Billing] }))).problems).toEqual([
      expect.stringContaining("parameter 2 has Nest's @Headers() or @Ctx()"),
      expect.stringContaining('parameter 1 has a decorator for HTTP'),
    ]);
  });

  test("getByRequest() finds the message's scope", async ({ run }) => {
    @Injectable({ scope: Scope.REQUEST })
    class UnitOfWork {}
    @Injectable()
    class Billing {
      constructor(
        @Inject(REQUEST) readonly request,
        @Inject(ModuleRef) readonly moduleRef,
        @Inject(UnitOfWork) readonly work,
      ) {}
      @RabbitListener(work)
      async handle() {
        return this.work === (await this.moduleRef.resolve(UnitOfWork, ContextIdFactory.getByRequest(this.request)));
      }
    }

    expect(await (await run({ providers: [Billing, UnitOfWork] }))(1)).toBe(true);
  });

  test('a durable provider has one instance for each tenant', async ({ run }) => {
    const scopes = { acme: ContextIdFactory.create(), tiny: ContextIdFactory.create() };
    ContextIdFactory.apply({
      attach: (contextId, { headers: { tenant } }: never) => ({
        resolve: ({ isTreeDurable }) => (isTreeDurable ? scopes[tenant] : contextId),
        payload: { tenant },
      }),
    });
    onTestFinished(() => ContextIdFactory.apply(undefined as never));
    @Injectable({ scope: Scope.REQUEST, durable: true })
    class Billing {
      calls = 0;
      constructor(@Inject(REQUEST) readonly request) {}
      @RabbitListener(work) handle() {
        return `${this.request.tenant} ${++this.calls}`;
      }
    }
    const ask = await run({ providers: [Billing] });

    const replies: unknown[] = [];
    for (const tenant of ['acme', 'tiny', 'acme']) replies.push(await ask(1, { tenant }));

    expect(replies).toEqual(['acme 1', 'tiny 1', 'acme 2']);
  });

  test.for([
    ['guard', false],
    ['guard', true],
    ['interceptor', true],
  ] as const)(
    "nestjs-cls's %s (global: %s) gives each message its own tenant",
    async ([kind, mount], { run, peer }) => {
      const seen: string[] = [];
      const note = (where: string, tenant) =>
        void seen.push(`${where} of ${tenant} as ${cls.ClsServiceManager.getClsService().get('tenant')}`);
      const setup = (store, context) => {
        const { tenant } = context.switchToRpc().getContext().headers;
        if (tenant) store.set('tenant', tenant);
      };
      class Billing {
        @UseGuards(...(mount ? [] : [cls.ClsGuard]))
        @RabbitListener({
          ...work,
          concurrency: 4,
          retry: false,
          recoverer: (_, { headers }) => note('recoverer', headers.tenant),
        })
        async charge(tenant) {
          await new Promise(setImmediate);
          note('handler', tenant);
          throw new Error('declined');
        }
        @RabbitListener({ queue: { name: 'reports' } }) report() {
          note('report', undefined);
        }
      }
      const imports = [cls.ClsModule.forRoot({ global: true, [kind]: { mount, setup } })];
      await run({ imports, providers: [Billing] }, { enhancers: mount ? 'global' : undefined });

      const tenants = range(20).map((n) => `t${n}`);
      await Promise.all(
        tenants.flatMap((tenant) => [
          peer.publish('', 'work', tenant, { headers: { tenant } }),
          peer.put('reports', 1),
        ]),
      );

      const expected = tenants.flatMap((it) => [
        `handler of ${it} as ${it}`,
        `recoverer of ${it} as ${it}`,
        'report of undefined as undefined',
      ]);
      await eventually(() => expect(seen.toSorted()).toEqual(expected.toSorted()));
    },
  );
});

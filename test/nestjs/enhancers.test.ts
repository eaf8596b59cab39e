import type { ModuleMetadata } from '@nestjs/common';
import { map, tap } from 'rxjs';
import { describe, expect, vi } from 'vitest';
import { eventually, json, rejection } from '../support/index.js';
import { MAJORS, onNest } from './nest-tests.js';

describe.for(MAJORS)('on Nest %i', (major) => {
  const { test: nestTest, nest, ...leveret } = onNest(major);
  const { Catch, Controller, Inject, Injectable, Module, Scope, SetMetadata } = nest;
  const { UseFilters, UseGuards, UseInterceptors, UsePipes } = nest;
  const { Ctx, Header, Payload, RabbitConnection, RabbitHandler, RabbitListener, RabbitModule, RabbitTemplate } =
    leveret;

  type Run = (
    root: ModuleMetadata,
    options?: object,
  ) => Promise<{
    ask: (payload: unknown, options?: object) => Promise<unknown>;
    settled: { status: string; error?: unknown }[];
  }>;
  const test = nestTest.extend<{ run: Run }>({
    run: ({ build, vhost: { url } }, use) =>
      use(async ({ imports = [], ...root }, options) => {
        const listener = { retry: { attempts: 2, delay: 10 } };
        const rabbit = RabbitModule.forRoot({ url, enhancers: true, listener, ...options });
        const app = await build({ imports: [rabbit, ...imports], ...root });
        const settled: { status: string }[] = [];
        app.get(leveret.RabbitApplication).on('settled', (event) => settled.push(event));
        await app.init();
        const template = app.get(RabbitTemplate);
        return { settled, ask: (payload, given) => template.convertSendAndReceive('', 'work', payload, given) };
      }),
  });
  const work = { queue: { name: 'work' }, type: String };
  @Injectable()
  class Deny {
    canActivate() {
      return false;
    }
  }

  test("they run in Nest's order, and global ones do not", async ({ run }) => {
    const steps: string[] = [];
    const guard = (name: string) => ({ canActivate: () => steps.push(`${name} guard`) > 0 });
    const pipe = (name: string) => ({ transform: (value) => (steps.push(`${name} pipe`), `${value} ${name}`) });
    const filter = (name: string) => ({ catch: (error) => (steps.push(`${name} filter`), `caught ${error.message}`) });
    const interceptor = (name: string) => ({
      intercept: (_context, next) => (
        steps.push(`${name} before`),
        next.handle().pipe(tap({ error: () => steps.push(`${name} after`) }))
      ),
    });
    @UseGuards(guard('class'))
    @UsePipes(pipe('class'))
    @UseInterceptors(interceptor('class'))
    @UseFilters(filter('class'))
    class Worker {
      @UseGuards(guard('method'))
      @UsePipes(pipe('method'))
      @RabbitListener(work)
      @UseInterceptors(interceptor('method'))
      @UseFilters(filter('method'))
      handle(text: string) {
        steps.push('handler');
        throw new Error(text);
      }
    }
    const { ask } = await run({
      providers: [
        Worker,
        { provide: nest.APP_GUARD, useValue: guard('global') },
        { provide: nest.APP_PIPE, useValue: pipe('global') },
        { provide: nest.APP_INTERCEPTOR, useValue: interceptor('global') },
        { provide: nest.APP_FILTER, useValue: filter('global') },
      ],
    });
    expect(await ask('x')).toBe('caught x class method');
    expect(steps.join(', ')).toBe(
      'class guard, method guard, class before, method before, class pipe, method pipe, handler, ' +
        'method after, class after, method filter',
    );
  });

  test('the context has the payload, the delivery and the method; pipes get the payload alone', async ({ run }) => {
    const seen: unknown[] = [];
    @Injectable()
    class Roles {
      constructor(@Inject(nest.Reflector) readonly reflector) {}
      canActivate(context) {
        const rpc = context.switchToRpc();
        seen.push(context.getType(), context.getClass(), context.getHandler(), rpc.getData());
        return rpc.getContext().headers.role === this.reflector.get('role', context.getHandler());
      }
    }
    @Controller()
    @RabbitListener({ queue: { name: 'work' } })
    class Worker {
      @RabbitHandler({ default: true, type: String })
      @SetMetadata('role', 'admin')
      @UseGuards(Roles)
      @UsePipes(nest.ParseIntPipe, { transform: (value, { type, metatype }) => (seen.push(type, metatype), value) })
      @UseInterceptors({ intercept: (_context, next) => next.handle().pipe(map((data) => ({ data }))) })
      handle(@Header('role') role: string, @Payload() count: number, @Ctx() delivery) {
        return [role, count, delivery.attempt];
      }
    }
    const { ask } = await run({ controllers: [Worker] });
    expect(await ask('7', { headers: { role: 'admin' } })).toEqual({ data: ['admin', 7, 1] });
    expect(seen).toEqual(['rabbitmq', Worker, Reflect.get(Worker.prototype, 'handle'), '7', 'body', Number]);
    expect((await rejection(ask('7'))).message).toContain('A guard refused the message');
  });

  const throwing = (error: Error) => () => Promise.reject(error);
  const [REFUSED, RETRIED] = [['parked'], ['retried', 'parked']];
  test.for([
    ['a guard says no', UseGuards(Deny), REFUSED],
    ['a guard throws a 401', UseGuards({ canActivate: throwing(new nest.UnauthorizedException()) }), REFUSED],
    ['a guard throws a 429', UseGuards({ canActivate: throwing(new nest.HttpException('slow', 429)) }), RETRIED],
    ['a guard breaks', UseGuards({ canActivate: throwing(new Error('no database')) }), RETRIED],
    ['a pipe refuses', UsePipes(nest.ParseIntPipe), REFUSED],
    ['a pipe breaks', UsePipes({ transform: throwing(new Error('no database')) }), RETRIED],
  ] as const)('the message is parked when %s', async ([, Enhancer, statuses], { run, peer }) => {
    const handled = vi.fn();
    class Worker {
      @RabbitListener(work)
      @Enhancer
      handle(text: string) {
        handled(text);
      }
    }
    const { settled } = await run({ providers: [Worker] });
    await peer.put('work', 'x');
    expect(json(await peer.take('work.dlq'))).toBe('x');
    await eventually(() => expect(settled.map(({ status }) => status)).toEqual(statuses));
    expect(handled).not.toHaveBeenCalled();
  });

  test("a handler's own 403 is retried, and a filter that returns nothing loses no message", async ({
    run,
    peer,
    log,
  }) => {
    const types: string[] = [];
    @Catch(nest.ForbiddenException)
    class Audit {
      async catch(_error, host) {
        types.push(`${host.getType()} ${host.getArgByIndex(0)}`);
      }
    }
    class Worker {
      @RabbitListener(work)
      @UseGuards({ canActivate: (context) => context.getArgByIndex(0) !== 'refused' })
      @UseFilters(Audit)
      handle(text: string) {
        throw text === 'own' ? new nest.ForbiddenException() : new Error('unmatched');
      }
    }
    const { settled } = await run({ providers: [Worker] });
    for (const text of ['own', 'refused', 'other']) {
      await peer.put('work', text);
      expect(json(await peer.take('work.dlq'))).toBe(text);
    }
    await eventually(() => expect(settled.map(({ status }) => status)).toEqual([...RETRIED, ...REFUSED, ...RETRIED]));
    expect(types).toEqual(['rabbitmq own', 'rabbitmq own', 'rabbitmq refused']);
    expect(log.text).not.toContain('ExceptionsHandler');
  });

  test('a batch is one call, and a refusal parks all of it', async ({ run, peer }) => {
    const seen: unknown[] = [];
    class Worker {
      @RabbitListener({ ...work, batch: { size: 2, timeout: '20s' } })
      @UseGuards({ canActivate: (context) => (seen.push(context.getArgs().map((list) => list.length)), false) })
      handle(_texts: string[]) {}
    }
    await run({ providers: [Worker] });
    await peer.put('work', 'a', 'b');
    expect([json(await peer.take('work.dlq')), json(await peer.take('work.dlq'))]).toEqual(['a', 'b']);
    expect(seen).toEqual([[2, 2]]);
  });

  test("a request-scoped guard shares the message's providers with the handler", async ({ run }) => {
    @Injectable({ scope: Scope.REQUEST })
    class Session {
      users: string[] = [];
    }
    @Injectable()
    class Login {
      constructor(
        @Inject(Session) readonly session,
        @Inject(nest.REQUEST) readonly delivery,
      ) {}
      canActivate() {
        return this.session.users.push(this.delivery.headers.user) > 0;
      }
    }
    @Injectable()
    class Worker {
      constructor(@Inject(Session) readonly session) {}
      @RabbitListener(work)
      @UseGuards(Login)
      handle() {
        return this.session.users;
      }
    }
    const { ask } = await run({ providers: [Worker, Session] });
    for (const user of ['ann', 'bob']) expect(await ask('', { headers: { user } })).toEqual([user]);
  });

  test.for(['class', 'token'])('a request-scoped guard runs on a plain provider, listed by %s', async (by, { run }) => {
    @Injectable()
    class Admin {
      constructor(@Inject(nest.REQUEST) readonly delivery) {}
      canActivate() {
        return this.delivery.headers.user === 'admin';
      }
    }
    @Injectable()
    class Worker {
      @RabbitListener(work)
      @UseGuards(Admin)
      handle() {
        return 'in';
      }
    }
    const { ask } = await run({ providers: [by === 'class' ? Worker : { provide: 'worker', useClass: Worker }] });
    expect(await ask('', { headers: { user: 'admin' } })).toBe('in');
    expect((await rejection(ask(''))).message).toContain('A guard refused');
  });

  test("a transient guard is built, in the listener's own module", async ({ run }) => {
    @Injectable({ scope: Scope.TRANSIENT })
    class Secret {
      constructor(@Inject('secret') readonly secret) {}
      canActivate(context) {
        return context.getArgByIndex(0) === this.secret;
      }
    }
    @Injectable()
    @UseGuards(Secret)
    class Worker {
      @RabbitListener(work)
      handle() {
        return 'in';
      }
    }
    @Module({ providers: [Worker, { provide: 'secret', useValue: 'open' }], exports: [Worker] })
    class Feature {}
    @Module({ imports: [Feature], providers: [{ provide: 'again', inject: [Worker], useFactory: (same) => same }] })
    class Other {}
    const { ask } = await run({ imports: [Feature, Other] });
    expect(await ask('open')).toBe('in');
    expect((await rejection(ask('wrong'))).message).toContain('A guard refused');
  });

  test('they guard a method that the options name, and one that is bound in the constructor', async ({ run }) => {
    class Worker {
      constructor() {
        this.handle = this.handle.bind(this);
      }
      @UseGuards({ canActivate: (context) => context.getArgByIndex(0) === 'good' })
      handle(text: string) {
        return text;
      }
    }
    const { ask } = await run({ providers: [Worker] }, { listeners: { work: { ...work, handler: 'Worker.handle' } } });
    expect(await ask('good')).toBe('good');
    expect((await rejection(ask('bad'))).message).toContain('A guard refused');
  });

  test('a guard that Nest would skip fails the start', async ({ run }) => {
    class Worker {
      @RabbitListener(work)
      @UseGuards(Deny)
      handle() {}
    }
    const error = await rejection(run({ providers: [{ provide: 'worker', useValue: new Worker() }] }));
    expect(error.message).toContain('Worker.handle: @UseGuards(Deny) cannot run');
  });

  test('each connection has its own option', async ({ other, run, peer, log }) => {
    const handled: string[] = [];
    @UseGuards(Deny)
    class Unguarded {
      @RabbitListener(work)
      @RabbitListener({ ...work, queue: { name: 'more' } })
      @UsePipes(nest.ParseIntPipe)
      handle(text: string) {
        handled.push(text);
      }
      notAListener() {}
    }
    @RabbitConnection('legacy')
    class Guarded {
      constructor(@Inject(leveret.rabbitToken(RabbitTemplate, 'legacy')) readonly template) {
        legacy = template;
      }
      @RabbitListener(work)
      @UseGuards(Deny)
      handle() {}
    }
    let legacy;
    const named = RabbitModule.forRootAsync({
      name: 'legacy',
      useFactory: () => ({ url: other.url }),
    });
    await run({ imports: [named], providers: [Unguarded, Guarded] }, { enhancers: false });
    expect(log.complaints).toEqual([]);
    await peer.put('work', 'x');
    await eventually(() => expect(handled).toEqual(['x']));
    expect((await rejection(legacy.convertSendAndReceive('', 'work', 'x'))).message).toContain('A guard refused');
  });
});

import { describe, expect } from 'vitest';
import { events, eventually } from '../support/index.js';
import { MAJORS, onNest } from './nest-tests.js';

describe.for(MAJORS)('on Nest %i', (major) => {
  const { test, nest, version, ...leveret } = onNest(major);
  const { Controller, Get, Inject, Injectable, Scope } = nest;
  const { Header, RabbitAdmin, RabbitApplication, RabbitListener, RabbitModule, RabbitTemplate } = leveret;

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

  test("a batch's REQUEST has only the headers that all its readable messages share", async ({
    build,
    vhost,
    peer,
  }) => {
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
    for (const [tenant, body] of ['a{', 'b1', 'b2', 'd3', 'd4', 'f5'])
      await template.convertAndSend('', 'rows', body, { contentType: 'application/json', headers: { tenant } });
    await eventually(() => expect(seen).toHaveLength(2));
    expect(seen).toEqual([
      ['b', [1, 2]],
      [undefined, [3, 4, 5]],
    ]);
    expect((await peer.take('rows.dlq')).content.toString()).toBe('{');
  });
});

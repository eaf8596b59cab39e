import { describe, expect } from 'vitest';
import { MAJORS, onNest } from './nest-tests.js';

describe.for(MAJORS)('on Nest %i', (major) => {
  const { test, nest, RabbitApplication, RabbitListener, RabbitModule, RabbitTemplate } = onNest(major);
  const { Controller, Get, Inject, Injectable, Scope, UseGuards } = nest;

  test('the context goes from an HTTP request through a guard and a scoped listener', async ({
    vhost,
    peer,
    build,
  }) => {
    @Injectable()
    class HasTenant {
      constructor(@Inject(RabbitApplication) readonly rabbit) {}
      canActivate() {
        return this.rabbit.context.tenant === 'acme';
      }
    }
    @Controller()
    class Orders {
      constructor(@Inject(RabbitTemplate) readonly template) {}
      @Get()
      place() {
        return this.template.convertAndSend('', 'orders', 1);
      }
    }
    @Injectable({ scope: Scope.REQUEST })
    class Billing {
      constructor(@Inject(RabbitApplication) readonly rabbit) {}
      @UseGuards(HasTenant)
      @RabbitListener({ queue: { name: 'orders' }, type: Number })
      async charge() {
        await this.rabbit.template.convertAndSend('', 'charged', this.rabbit.context);
      }
    }
    const imports = [RabbitModule.forRoot({ url: vhost.url, propagate: ['tenant'], queues: [{ name: 'charged' }] })];
    const app = await build({ imports, controllers: [Orders], providers: [Billing] });
    const rabbit = app.get(RabbitApplication);
    app.use((request, _response, next) => rabbit.withContext({ tenant: request.headers.tenant }, next));
    await app.listen(0, '127.0.0.1');

    await fetch(await app.getUrl(), { headers: { tenant: 'acme' } });

    const { content, properties } = await peer.take('charged');
    expect([JSON.parse(content.toString()), properties.headers]).toEqual([{ tenant: 'acme' }, { tenant: 'acme' }]);
  });
});

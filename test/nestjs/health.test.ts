import { createRequire } from 'node:module';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { eventually } from '../support/index.js';
import { MAJORS, onNest } from './nest-tests.js';

describe.for(MAJORS)('on Nest %i', (major) => {
  const { test, nest, RabbitHealthIndicator, RabbitModule, rabbitToken } = onNest(major);
  const { Controller, Get, Inject } = nest;
  const require = createRequire(join(import.meta.dirname, major === 11 ? 'nest-11' : '..', 'package.json'));
  const { HealthCheckService, TerminusModule }: typeof import('@nestjs/terminus') = require('@nestjs/terminus');

  test('Terminus answers 503 while a connection is down, and says which', async ({ proxy, other, build }) => {
    @Controller('health')
    class HealthController {
      constructor(
        @Inject(HealthCheckService) readonly health,
        @Inject(RabbitHealthIndicator) readonly main,
        @Inject(rabbitToken(RabbitHealthIndicator, 'legacy')) readonly legacy,
      ) {}
      @Get()
      check() {
        return this.health.check([() => this.main.isHealthy(), () => this.legacy.isHealthy('legacy')]);
      }
    }
    const app = await build({
      imports: [
        TerminusModule,
        RabbitModule.forRoot({ url: proxy.url }),
        RabbitModule.forRoot({ name: 'legacy', url: other.url }),
      ],
      controllers: [HealthController],
    });
    await app.listen(0, '127.0.0.1');
    const check = async () => {
      const response = await fetch(`${await app.getUrl()}/health`);
      return [response.status, await response.json()];
    };
    const up = { status: 'up' };
    expect(await check()).toMatchObject([200, { info: { rabbitmq: up, legacy: up } }]);

    await proxy.close();
    const error = { rabbitmq: { status: 'down', reason: expect.any(String) } };
    await eventually(async () => expect(await check()).toMatchObject([503, { info: { legacy: up }, error }]));
  });
});

import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { describe, expect } from 'vitest';
import { eventually, rejection } from '../support/index.js';
import { MAJORS, onNest } from './nest-tests.js';

describe.for(MAJORS)('on Nest %i', (major) => {
  const { test, nest, ...leveret } = onNest(major);
  const { Module } = nest;
  const { Exchange, RabbitApplication, RabbitListener, RabbitModule, RabbitTemplate } = leveret;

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

  test('wrong options are named', async ({ build, vhost: { url } }) => {
    const problem = async (options) => {
      const imports = [RabbitModule.forRootAsync({ useFactory: () => options })];
      return (await rejection(build({ imports }).then((app) => app.init()))).message;
    };
    expect(await problem(undefined)).toContain('the result of useFactory');
    expect(await problem({ url, sendOnly: 'false' })).toMatch(/sendOnly.*true or false/);
    expect(await problem({ url, name: 'legacy' })).toContain('Set name next to useFactory');
    expect(await problem({ url, services: [] })).toContain('Make each service a provider');
    expect(await problem({ url, heartbeet: '5s' })).toContain('heartbeat');
    expect(await problem({ url, listeners: 3 })).toContain('listeners');
  });
});

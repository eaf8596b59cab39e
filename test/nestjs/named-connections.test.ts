import { describe, expect } from 'vitest';
import { json, rejection } from '../support/index.js';
import { disconnects, MAJORS, onNest, witness } from './nest-tests.js';

describe.for(MAJORS)('on Nest %i', (major) => {
  const { test, nest, ...leveret } = onNest(major);
  const { Inject, Injectable } = nest;
  const { Queue, RabbitAdmin, RabbitConnection, RabbitListener, RabbitModule, RabbitTemplate, rabbitToken } = leveret;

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
});

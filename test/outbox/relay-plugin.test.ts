import { Inject, Injectable, Module } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { RabbitApplication } from 'leveret';
import { RabbitModule } from 'leveret/nestjs';
import { Outbox, SqlStore, typeormAdapter } from 'leveret/outbox';
import { RabbitHarness } from 'leveret/testing';
import { DataSource } from 'typeorm';
import { describe, expect } from 'vitest';
import { eventually, json } from '../support/index.js';
import { becomes, KINDS, on, queues } from './database-tests.js';

describe.each(KINDS)('on %s', (kind) => {
  const test = on(kind);

  test('it starts, logs, reports health and stops with the application', async ({ create, open, db, peer }) => {
    const entries = [];
    const rabbit = create({ queues, log: (entry) => entries.push(entry) });
    const { outbox, commit, column } = open(rabbit);
    rabbit.use(outbox.relayPlugin({ retry: false, pollInterval: 50 }));
    const { messageId } = await commit('', 'nobody', 1, { orderingKey: 'a' });
    await commit('', 'q', 2, { orderingKey: 'a' });
    await commit('', 'q', 3);
    await db.exec('UPDATE leveret_outbox SET added_at = added_at - 60000 * (4 - id)');
    await rabbit.start();

    expect(json(await peer.take('q'))).toBe(3);
    await becomes(() => column('status'), ['failed', 'blocked', 'sent']);
    const { oldestAge, ...counts } = await outbox.stats();
    expect([counts, Math.floor(oldestAge / 60_000)]).toEqual([{ pending: 1, failed: 1 }, 2]);
    expect(entries).toContainEqual(expect.objectContaining({ event: 'outbox.set-aside', messageId, attempt: 1 }));
    expect(rabbit.health().status).toBe('up');

    await db.exec('ALTER TABLE leveret_outbox RENAME TO elsewhere');
    await eventually(() => expect(rabbit.health().reason).toMatch(/leveret_outbox relay.*cannot use the database/));
    await db.exec('ALTER TABLE elsewhere RENAME TO leveret_outbox');
    await eventually(() => expect(rabbit.health().status).toBe('up'));

    await rabbit.stop();
    expect(rabbit.health().plugins).toMatchObject([{ status: 'down' }]);
  });

  test('with no tables, start() fails and says why', async ({ create, db }) => {
    const rabbit = create();
    rabbit.use(new Outbox(db.newStore({ prefix: 'none' }), rabbit.template).relayPlugin());
    await expect(rabbit.start()).rejects.toThrow('none_outbox does not exist');
  });

  test('a relay sends into a harness', async ({ open }) => {
    const harness = new RabbitHarness();
    const { commit, schedule, relay } = open(harness);
    await commit('', 'q', 1);
    await schedule('a', 2, { after: 0 });
    await relay();
    await eventually(() => expect(harness.sent.map(({ payload }) => payload)).toEqual([1, 2]));
  });
});

on('PostgreSQL')('in Nest with TypeORM, a provider starts it', async ({ db, vhost, peer, log }) => {
  const source = await new DataSource({ type: 'postgres', url: db.url }).initialize();
  @Injectable()
  class Closer {
    // When @nestjs/typeorm closes its pool, which waits for the relay's connection.
    onApplicationShutdown = () => source.destroy();
  }
  @Injectable()
  class Checkout {
    constructor(@Inject(Outbox) readonly outbox) {}
    place = (n) => source.transaction((manager) => this.outbox.convertAndSend(manager, '', 'q', n));
  }
  const provider = {
    provide: Outbox,
    inject: [RabbitApplication],
    async useFactory(rabbit) {
      const store = new SqlStore(typeormAdapter(source));
      await store.migrate();
      const outbox = new Outbox(store, rabbit.template);
      rabbit.use(outbox.relayPlugin());
      return outbox;
    },
  };
  @Module({
    imports: [RabbitModule.forRoot({ url: vhost.url, queues, logger: log })],
    providers: [provider, Checkout, Closer],
  })
  class AppModule {}

  const app = await NestFactory.createApplicationContext(AppModule, { logger: false });
  await app.get(Checkout).place(7);
  expect(json(await peer.take('q'))).toBe(7);
  await app.close();
  expect(log.text).not.toContain('outbox relay');
});

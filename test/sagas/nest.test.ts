import { Inject, Injectable, Module, Scope, UseGuards } from '@nestjs/common';
import { LazyModuleLoader, NestFactory } from '@nestjs/core';
import Sqlite from 'better-sqlite3';
import { RabbitApplication } from 'leveret';
import { RabbitModule } from 'leveret/nestjs';
import { Outbox, SqliteStore } from 'leveret/outbox';
import { defineSaga, Saga, Sagas, SagaStart } from 'leveret/sagas';
import { MemoryBroker } from 'leveret/testing';
import { expect, test } from 'vitest';
import { rejection } from '../support/index.js';
import { Placed } from './support.js';

const Visit = defineSaga({ name: 'visit', state: Object });

const sagasProvider = {
  provide: Sagas,
  inject: [RabbitApplication],
  async useFactory(rabbit: RabbitApplication) {
    const outbox = new Outbox(new SqliteStore(new Sqlite(':memory:')), rabbit.template);
    const sagas = new Sagas(outbox);
    await outbox.store.migrate();
    rabbit.use(outbox.relayPlugin()).use(sagas);
    return sagas;
  },
};

function build({ url }: MemoryBroker, decorate: ClassDecorator) {
  @decorate
  @Saga(Visit)
  class Visits {
    constructor(@Inject('greeting') readonly greeting: string) {}

    @SagaStart(Placed, { key: 'id' })
    begin() {
      return { greeting: this.greeting };
    }
  }
  @Module({
    imports: [RabbitModule.forRoot({ url })],
    providers: [Visits, sagasProvider, { provide: 'greeting', useValue: 'hello' }],
  })
  class Root {}
  return NestFactory.createApplicationContext(Root, { logger: false, abortOnError: false });
}

test('a provider is a saga', async () => {
  await using broker = new MemoryBroker();
  const app = await build(broker, Injectable());

  await app.get(RabbitApplication).template.publish(Placed, { id: '1' });
  await broker.idle();

  expect(await app.get(Sagas).get(Visit, 1)).toMatchObject({ state: { greeting: 'hello' } });
  await app.close();
});

test('so is a provider of a lazily loaded module', async () => {
  const Stay = defineSaga({ name: 'stay', state: Object });
  @Saga(Stay)
  class Stays {
    @SagaStart(Placed, { key: 'id' })
    begin() {
      return { nights: 1 };
    }
  }
  @Module({ providers: [Stays] })
  class Lazy {}
  await using broker = new MemoryBroker();
  const app = await build(broker, Injectable());

  await app.get(LazyModuleLoader).load(() => Lazy);
  await app.get(RabbitApplication).template.publish(Placed, { id: '1' });
  await broker.idle();

  expect(await app.get(Sagas).get(Stay, 1)).toMatchObject({ state: { nights: 1 } });
  await app.close();
});

test.for([
  ['@UseGuards would not run', UseGuards({ canActivate: () => false })],
  ['it must be a singleton', Injectable({ scope: Scope.REQUEST })],
] as const)('the start is refused with "%s"', async ([text, decorate]) => {
  await using broker = new MemoryBroker();
  expect((await rejection(build(broker, decorate))).message).toContain(text);
});

// Holds the broker in memory to the real one. LEVERET_PARITY=10 makes ten times as many runs.
import { describe, inject, test } from 'vitest';
import { range } from '../support/index.js';
import { isAtLeast } from '../support/version.js';
import { Comparison } from './parity/comparison.js';
import { Dice } from './parity/dice.js';
import { type Action, bindQueue, consume, declareExchange, declareQueue, publish } from './parity/operation.js';
import { SCENARIOS } from './parity/scenarios.js';
import { seed } from '../support/seed.js';

const FACTOR = Number(process.env.LEVERET_PARITY ?? 1);

describe.runIf(isAtLeast('4.2', inject('broker')))(
  'the model does what RabbitMQ does',
  { concurrent: true, timeout: 120_000 },
  () => {
    for (const [name, runs, scenario] of SCENARIOS) {
      test.for(range(runs * FACTOR))(`${name}, run %i`, async (run, { task }) => {
        await using both = await Comparison.open();
        await scenario(both, new Dice(`${seed} ${name} ${run}`));
        await both.drain();
        Object.assign(task.meta, { operations: both.history.length });
      });
    }

    const deadLettersTo = (queue: string) => ({ 'x-dead-letter-exchange': '', 'x-dead-letter-routing-key': queue });

    describe.for(['classic', 'quorum'])('on a %s queue', (type) => {
      async function open(queues: Record<string, object>, ...actions: Action[]) {
        const both = await Comparison.open();
        for (const [name, table] of Object.entries(queues))
          await both.run(0, declareQueue(name, { 'x-queue-type': type, ...table }));
        for (const action of actions) await both.run(0, action);
        return both;
      }

      test('the shorter of two TTLs wins', async () => {
        await using both = await open({ dead: {}, q: { 'x-message-ttl': 100, ...deadLettersTo('dead') } });
        for (const [index, expiration] of ['3600000', '20'].entries())
          await both.run(0, publish('', 'q', 'm', { expiration }), () => both.queues.get('dead')!.length > index);
        await both.drain();
      });

      test('a short TTL waits behind a long one', async () => {
        await using both = await open({ dead: {}, q: deadLettersTo('dead') }, publish('', 'q', 'long'));
        await both.run(0, publish('', 'q', 'short', { expiration: '20' }));
        const due = Date.now() + 100;
        await both.run(0, { is: 'checkQueue', name: 'q' }, () => Date.now() > due);
        await both.run(0, { is: 'get', queue: 'q' });
        await both.drain();
      });

      test('a message that a consumer rejects can go round, and its deaths are counted', async () => {
        const queues = { wait: { 'x-message-ttl': 20, ...deadLettersTo('q') }, q: deadLettersTo('wait') };
        await using both = await open(queues, consume('q', 1), publish('', 'q', 'm'));
        for (const tag of [1, 2, 3])
          await both.run(0, { is: 'settle', how: 'reject', tag, multiple: false }, () => !!both.channels[0]!.held[0]);
      });

      test('a message that only expires does not go round', async () => {
        await using both = await open(
          { seen: {}, a: { 'x-message-ttl': 20, ...deadLettersTo('b') } },
          declareExchange('back', 'fanout'),
          declareQueue('b', { 'x-queue-type': type, 'x-message-ttl': 20, 'x-dead-letter-exchange': 'back' }),
          bindQueue('back', 'a'),
          bindQueue('back', 'seen'),
        );
        await both.run(0, publish('', 'a', 'm'), () => both.queues.get('seen')!.length > 0);
        await both.drain();
      });

      test('a deleted queue cancels its consumer, which can still settle', async () => {
        await using both = await open({ q: {} }, consume('q', 1), publish('', 'q', 'm'));
        await both.run(2, { is: 'deleteQueue', name: 'q' });
        await both.run(0, { is: 'settle', how: 'requeue', tag: 1, multiple: false });
      });

      test('the default delivery limit', async () => {
        await using both = await open({ dead: {}, q: deadLettersTo('dead') }, consume('q', 1), publish('', 'q', 'm'));
        for (const index of range(21))
          await both.run(0, { is: 'settle', how: 'requeue', tag: index + 1, multiple: false });
        await both.drain();
      });
    });

    test('at-least-once dead-lettering delivers what has expired', async () => {
      await using both = await Comparison.open();
      const safely = { 'x-dead-letter-strategy': 'at-least-once', 'x-overflow': 'reject-publish' };
      await both.run(0, declareQueue('dead'));
      await both.run(
        0,
        declareQueue('q', { 'x-queue-type': 'quorum', 'x-message-ttl': 50, ...safely, ...deadLettersTo('dead') }),
      );
      await both.run(0, publish('', 'q', 'm'), () => both.queues.get('dead')!.length > 0);
      await both.drain();
    });

    test('a transaction holds back what its channel settles', async () => {
      await using both = await Comparison.open();
      for (const action of [declareQueue('q'), publish('', 'q', 'a'), publish('', 'q', 'b')]) await both.run(0, action);
      const [get, requeue, ack] = [
        { is: 'get', queue: 'q' },
        { is: 'settle', how: 'requeue', tag: 1, multiple: false },
        { is: 'settle', how: 'ack', tag: 2, multiple: false },
      ] as const;
      for (const action of [get, get, requeue, { is: 'commit' }, ack, { is: 'close' }] as const)
        await both.run(4, action);
      await both.drain();
    });
  },
);

import { Message, UnroutableError } from 'leveret';
import { expect } from 'vitest';
import { gate, range, rejection, test } from '../support/index.js';

const queues = [{ name: 'q', bindings: [{ exchange: 'amq.fanout' }] }];

test('a Buffer may be filled anew as soon as the call has returned', async ({ start, peer }) => {
  const { template } = await start({ queues });
  const buffer = Buffer.alloc(1);

  const first = template.convertAndSend('amq.fanout', '', buffer.fill('1'));
  const second = template.send('amq.fanout', '', new Message(buffer.fill('2')));
  buffer.fill('3');
  await Promise.all([first, second]);

  expect(await peer.payloads('q')).toEqual([1, 2]);
});

test.for([
  ['half of a character', '', 'ab😀'.slice(0, 3), {}],
  ['line break', 'amq.fanout\n', '', {}],
  ['cannot carry', '', 'q', { headers: { at: new URL('amqp://a') } }],
  ['plain object', '', 'q', { headers: new Map([['a', 1]]) }],
])('what would arrive changed is not sent: %s', async ([reason, exchange, key, options], { start }) => {
  const { template } = await start({ queues });

  const error = await rejection(template.convertAndSend(exchange, key, 1, options));

  expect([error.outcome, error.message]).toEqual(['not-sent', expect.stringContaining(reason)]);
});

test('a hand-made request for a direct reply is refused alone', async ({ start, peer }) => {
  const { template } = await start({ queues });

  const results = await Promise.allSettled(
    range(41).map((n) => template.convertAndSend('', 'q', n, n === 20 ? { replyTo: 'amq.rabbitmq.reply-to' } : {})),
  );

  expect(results.findIndex(({ status }) => status === 'rejected')).toBe(20);
  expect(await peer.payloads('q')).toEqual(range(41).filter((n) => n !== 20));
});

test('no interceptor makes a send succeed that was not confirmed', async ({ start }) => {
  const careless = async ({ routingKey }, next) => {
    if (routingKey === 'lost') next();
  };
  const { template } = await start({ queues, template: { interceptors: [careless] } });

  await expect(template.convertAndSend('', 'lost', 1)).rejects.toThrow(UnroutableError);
  await expect(template.convertAndSend('', 'q', 1)).rejects.toMatchObject({ outcome: 'not-sent' });
});

test('a confirmed send succeeds although its interceptor outlasts it', async ({ start }) => {
  const controller = new AbortController();
  const slow = (_, next) => next().then(() => (controller.abort(), gate().opened));
  const { template } = await start({ queues, template: { interceptors: [slow] } });

  const sent = template.convertAndSend('', 'q', 1, { messageId: 'm', signal: controller.signal });

  expect(await sent).toEqual({ messageId: 'm' });
});

test('stop() waits for a send that is still in a post-processor', async ({ start, peer }) => {
  const rabbit = await start({ queues });
  const slow = (message) => peer.consumers('q').then(() => message);

  await Promise.all([rabbit.template.convertAndSend('', 'q', 1, slow), rabbit.stop()]);

  expect(await peer.payloads('q')).toEqual([1]);
});

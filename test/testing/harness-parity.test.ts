import { NonRetryableError, RetryAfterError } from 'leveret';
import { RabbitHarness } from 'leveret/testing';
import { expect } from 'vitest';
import { eventually, events, test } from '../support/index.js';

const fail = () => Promise.reject(new TypeError('no'));
const manual = { acknowledgeMode: 'manual' };
const once = { retry: false };
const deadLetter = { exchange: 'amq.fanout' };

const cases = [
  ['a result', 'handled', {}, () => 7],
  ['a throw', 'retried', { retry: { delay: '1m' } }, fail],
  ['a throw with local retries', 'retried', { retry: { delay: '1m', mode: 'local' } }, fail],
  ['a RetryAfterError', 'retried', {}, () => Promise.reject(new RetryAfterError('2s'))],
  ['a NonRetryableError', 'parked', {}, () => Promise.reject(new NonRetryableError('never'))],
  ['a throw at the last attempt', 'parked', once, fail],
  ['a wrong payload', 'parked', { type: String }, () => 7],
  ['a timeout', 'parked', { ...once, timeout: 20 }, () => new Promise(() => {})],
  ['reject', 'rejected', { ...once, recoverer: 'reject' }, fail],
  ['a dead-letter route', 'dead-lettered', { ...once, queue: { name: 'q', deadLetter } }, fail],
  ['a recoverer', 'recovered', { ...once, recoverer: () => {} }, fail],
  ['a failing recoverer', 'parked', { ...once, recoverer: fail }, fail],
  ['a temporary queue', 'dropped', { ...once, queue: { name: 'q', autoDelete: true } }, fail],
  ['ack()', 'handled', manual, (_, delivery) => delivery.ack()],
  ['nack()', 'parked', manual, (_, delivery) => delivery.nack()],
  ['a requeue', 'requeued', manual, (_, delivery) => delivery.nack({ requeue: true })],
  ['a requeue under no-ack', 'parked', { ...once, acknowledgeMode: 'none' }, (_, it) => it.nack({ requeue: true })],
  ['fail() in a batch', 'parked', { ...once, batch: { size: 1 } }, (_, [delivery]) => delivery.fail(new Error('no'))],
  ['a failed request', 'answered', {}, fail],
] as const;

const gist = ({ status, result, error, delay }) => ({ status, result, delay, error: error && String(error) });

test.for(cases)('%s is %s, in the harness and on a broker', async ([, status, tuning, handler], { start }) => {
  const options = { id: 'it', queue: { name: 'q' }, ...tuning } as never;
  const request = status === 'answered';
  const rabbit = await start({ queues: [{ name: 'graveyard', bindings: [deadLetter] }] });
  const settled = events(rabbit, 'settled');
  await rabbit.listen(options, handler);
  const harness = new RabbitHarness({ logger: { info() {}, warn() {}, error() {} } });
  await harness.listen(options, handler);

  const offline = await harness.deliver('it', { id: 1 }, { request });
  if (request)
    await expect(rabbit.template.convertSendAndReceive('', 'q', { id: 1 })).rejects.toMatchObject({
      name: 'RemoteError',
    });
  else await rabbit.template.convertAndSend('', 'q', { id: 1 });

  await eventually(() => expect(settled).not.toEqual([]));
  expect(offline.status).toBe(status);
  expect(gist(settled[0] as never)).toEqual(gist(offline as never));
});

import { defer, EMPTY, NEVER, of, Subject, finalize, throwError } from 'rxjs';
import { expect, vi } from 'vitest';
import { eventually, test } from '../../support/index.js';

const queue = { name: 'q' };
const passOn = (_, next) => next();

test.for([
  ['the last value', () => of(1, 2, 3), {}, 3],
  ['nothing if it is empty', () => EMPTY, {}, undefined],
  ['the last value behind a promise', async () => of(1, 2), {}, 2],
  ['its value to an interceptor', () => of(2), { interceptors: [async (_, next) => 10 * (await next())] }, 20],
  ['the value of an interceptor', () => 2, { interceptors: [(_, next) => defer(next), passOn] }, 2],
  [
    'the value of a recoverer',
    () => throwError(() => new Error('no')),
    { recoverer: () => of('fallback') },
    'fallback',
  ],
] as const)('an Observable gives %s', async ([, handler, options, reply], { start }) => {
  const rabbit = await start();
  await rabbit.listen({ queue, ...options } as never, handler);

  expect(await rabbit.template.convertSendAndReceive('', 'q', 0)).toBe(reply);
});

test('the message is acked only when the Observable completes, and parked if it fails', async ({
  start,
  peer,
  vhost,
}) => {
  const subjects = [new Subject(), new Subject()];
  await (await start()).listen({ queue, type: Number, retry: false, concurrency: 2 }, (n) => subjects[n]);
  await peer.put('q', 0, 1);
  await eventually(() => expect(subjects.map(({ observed }) => observed)).toEqual([true, true]));
  subjects[0]!.next('not yet');
  await vhost.reaches('q', { ready: 0, unacked: 2 });

  subjects[0]!.complete();
  subjects[1]!.error(new Error('declined'));

  expect((await peer.take('q.dlq')).properties.headers).toMatchObject({ 'x-exception-message': 'declined' });
  await vhost.empties('q');
});

test('a timeout unsubscribes, and frees the slot', async ({ start, peer }) => {
  const unsubscribed = vi.fn();
  await (await start()).listen({ queue, retry: false, timeout: 20 }, () => NEVER.pipe(finalize(unsubscribed)));

  await peer.put('q', 1, 2);

  await eventually(() => expect(unsubscribed).toHaveBeenCalledTimes(2));
});

test('a result that merely has a subscribe method is left alone', async ({ start }) => {
  const subscribe = vi.fn();
  const rabbit = await start();
  await rabbit.listen({ queue }, () => ({ email: 'a@example.com', subscribe }));

  expect(await rabbit.template.convertSendAndReceive('', 'q', 0)).toEqual({ email: 'a@example.com' });
  expect(subscribe).not.toHaveBeenCalled();
});

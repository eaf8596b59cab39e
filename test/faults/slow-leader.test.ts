// While a quorum queue's leader is slow or being elected, the broker reports it as having no message and no consumer.
import type { Broker } from 'leveret/testing';
import { expect } from 'vitest';
import { ApplicationModel, BrokerSession } from '../../packages/core/dist/internal.js';
import { eventually, Inbox, range } from '../support/index.js';
import { testOnOwnBroker } from '../support/own-broker.js';

const test = testOnOwnBroker();

/** Freezes the leader of "q", and thaws it once somebody has asked to consume. */
async function freeze(broker: Broker, vhost: string) {
  const leader = `
    {ok, Q} = rabbit_amqqueue:lookup(rabbit_misc:r(<<"${vhost}">>, queue, <<"q">>)),
    Leader = whereis(element(1, amqqueue:get_pid(Q))),`;
  const asked = `binary:match(term_to_binary(process_info(Leader, messages)), <<"checkout">>) =/= nomatch.`;
  await broker.ctl('eval', `${leader} sys:suspend(Leader).`);
  return async () => {
    await eventually(async () => expect(await broker.ctl('eval', leader + asked)).toContain('true'));
    await broker.ctl('eval', `${leader} sys:resume(Leader).`);
  };
}

async function fill(peer) {
  await peer.channel.assertQueue('q', { arguments: { 'x-queue-type': 'quorum' } });
  await peer.put('q', ...range(10));
}

test('an ordered listener does not overtake the consumer before it', async ({ broker, vhost, start, peer }) => {
  const [rabbit, inbox, held] = [await start(), new Inbox(), []];
  await fill(peer);
  await peer.channel.prefetch(5);
  await peer.channel.consume('q', (message) => held.push(message));
  await eventually(() => expect(held).toHaveLength(5));

  const thaw = await freeze(broker, vhost.name);
  const listening = rabbit.listen({ queue: 'q', orderBy: () => 'one' }, inbox.handler);
  await thaw();
  await eventually(async () => expect(await peer.consumers('q')).toBe(2));
  await peer.channel.close();
  await listening;

  expect(await inbox.received(10)).toEqual(range(10));
});

test('a queue that is about to be deleted is not taken for empty', async ({ broker, vhost, peer }) => {
  await fill(peer);
  const session = await BrokerSession.open(new ApplicationModel({ url: vhost.url }).checked.endpoints, 'test');

  const thaw = await freeze(broker, vhost.name);
  expect(await session.queueInfo('q')).toEqual({ ready: 0, consumers: 0 });
  const counting = session.queueInfo('q', 4);
  await thaw();

  expect(await counting).toEqual({ ready: 10, consumers: 0 });
  await session.close();
  expect(await peer.payloads('q')).toEqual(range(10));
});

import { once } from 'node:events';
import { type AddressInfo, connect, createServer } from 'node:net';
import { RetryAfterError } from 'leveret';
import type { Broker } from 'leveret/testing';
import { expect, onTestFinished } from 'vitest';
import { eventually, events, gate, Inbox } from '../support/index.js';
import { testOnOwnBroker } from '../support/own-broker.js';
import { isAtLeast } from '../support/version.js';

const test = testOnOwnBroker();

const GATE = '~leveret.delay.gate';
const DUE = 'leveret.delay.due';
const queue = { name: 'q', type: 'quorum' } as const;

/** A way to the broker that holds back the first `exchange.bind` from the gate, and all behind it, until `release()`. */
async function holdingTheBinding(vhostUrl: string) {
  const shortString = (text: string) => [text.length, ...Buffer.from(text)];
  const frame = Buffer.from([0, 40, 0, 30, 0, 0, ...shortString(DUE), ...shortString(GATE)]);
  const [held, released] = [gate(), gate()];
  const url = new URL(vhostUrl);
  const { port, hostname } = url;
  const server = createServer((client) => {
    const broker = connect(Number(port), hostname).setNoDelay();
    let turn = Promise.resolve();
    client.setNoDelay().on('data', (data) => {
      if (data.includes(frame)) turn = turn.then(held.open).then(() => released.opened);
      turn = turn.then(() => void broker.write(data));
    });
    client.on('close', () => broker.destroy()).on('error', () => {});
    broker.on('error', () => {}).pipe(client);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  url.port = String((server.address() as AddressInfo).port);
  return { url: url.href, held: held.opened, release: released.open };
}

/** Has Khepri check a binding before it applies the deletion of the gate, and store that binding afterwards. */
async function race(broker: Broker, vhost: string, deleteGate: () => Promise<unknown>, bind: () => void) {
  const waitingAboutGate = `
    {messages, All} = process_info(whereis(rabbitmq_metadata), messages),
    length([M || M <- All, binary:match(term_to_binary(M), <<"${GATE}">>) =/= nomatch]).`;
  const waits = (count: number) =>
    eventually(async () => expect(Number(await broker.ctl('eval', waitingAboutGate))).toBeGreaterThanOrEqual(count));
  // The fault does not show if Khepri applies both in one batch, so the later calls are put aside until the gate is gone.
  const resumeInTwoSteps = `
    Self = self(),
    Take = fun Take() -> receive {'$gen_call', _, _} = Call -> [Call | Take()] after 0 -> [] end end,
    sys:replace_state(rabbitmq_metadata, fun(State) -> Self ! {calls, Take()}, State end),
    Calls = receive {calls, Taken} -> Taken end,
    {Before, [Deletion | After]} =
      lists:splitwith(fun(M) -> binary:match(term_to_binary(M), <<"${GATE}">>) =:= nomatch end, Calls),
    [rabbitmq_metadata ! Call || Call <- Before ++ [Deletion]],
    sys:resume(rabbitmq_metadata),
    Gate = rabbit_misc:r(<<"${vhost}">>, exchange, <<"${GATE}">>),
    Wait = fun Wait() -> case rabbit_exchange:lookup(Gate) of {ok, _} -> timer:sleep(1), Wait(); _ -> ok end end,
    Wait(),
    [rabbitmq_metadata ! Call || Call <- After],
    ok.`;
  await broker.ctl('eval', 'sys:suspend(rabbitmq_metadata).');
  const deleted = deleteGate();
  await waits(1);
  bind();
  await waits(2);
  await broker.ctl('eval', resumeInTwoSteps);
  await deleted;
}

test('a retry still waits in the levels if one is deleted between its declaration and its bindings', async ({
  start,
  peer,
  vhost,
}) => {
  const { url, held, release } = await holdingTheBinding(vhost.url);
  const rabbit = await start({ url });
  const retries = events(rabbit, 'retry');
  await rabbit.listen({ queue, retry: { delays: [100] } }, () => Promise.reject(new RetryAfterError('1m')));
  await peer.put('q', 1);

  await held;
  await peer.channel.deleteExchange(GATE);
  release();

  await eventually(() => expect(retries).toHaveLength(1));
  expect(await vhost.queueNames()).not.toContain('q.retry.100');
  expect(await peer.channel.checkQueue('leveret.delay.32768')).toMatchObject({ messageCount: 1 });
});

test('the levels route again after the broker has stored a binding of an exchange that it was deleting', async ({
  start,
  peer,
  vhost,
  broker,
  skip,
}) => {
  skip(!isAtLeast('4.2', broker), 'It keeps its metadata in Mnesia.');
  const { url, held, release } = await holdingTheBinding(vhost.url);
  const sender = await start({ url, queues: [queue] });
  const first = sender.template.convertAndSend('', 'q', 'first', { delay: 1 });
  await held;

  await Promise.all([first, race(broker, vhost.name, () => peer.channel.deleteExchange(GATE), release)]);

  const inbox = new Inbox();
  const rabbit = await start();
  await rabbit.listen({ queue }, inbox.handler);
  await rabbit.template.convertAndSend('', 'q', 'second', { delay: 1 });
  expect(new Set(await inbox.received(2))).toEqual(new Set(['first', 'second']));
  const bindings = () => vhost.api('GET', `exchanges/${vhost.name}/${GATE}/bindings/source`);
  await eventually(async () => expect(await bindings()).toMatchObject([{ destination: DUE, routing_key: '' }]));
});

// What properties/memory-parity.test.ts cannot compare: RabbitMQ 4.3, and waits that take minutes.
import { MemoryBroker } from 'leveret/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { ConsumeOptions, PublishProperties, WireMessage } from '../../../packages/core/dist/internal.js';
import { modelOf } from '../../../packages/testing/dist/memory-broker/memory-broker.js';

const quorum = { 'x-queue-type': 'quorum' };
const deadLettersTo = (queue: string) => ({ 'x-dead-letter-exchange': '', 'x-dead-letter-routing-key': queue });

/** A broker with these queues, and the means to use it as a plain client would. */
async function brokerWith(version: '4.2' | '4.3', queues: Record<string, object>) {
  const broker = new MemoryBroker({ version });
  onTestFinished(() => broker.stop());
  const login = { name: 'test', username: 'guest', virtualHost: '/', heartbeat: 0 };
  const connection = await modelOf.get(broker)!.connect(login);

  async function open() {
    const channel = await connection.createChannel();
    const errors: string[] = [];
    channel.on('error', (error) => errors.push(error.message));
    return { channel, errors };
  }

  const { channel: own } = await open();
  const declare = (name: string, table: object, durable = true) =>
    own.assertQueue(name, { name, durable, exclusive: false, autoDelete: false, arguments: { ...table } });
  for (const [name, table] of Object.entries(queues)) await declare(name, table);

  async function send(queue: string, body: string, properties: PublishProperties = {}) {
    own.publishAsIs('', queue, Buffer.from(body), properties);
    await broker.idle();
  }

  async function consume(queue: string, prefetch = 0, options?: Partial<ConsumeOptions>) {
    const { channel, errors } = await open();
    const consumer = { channel, errors, messages: [] as WireMessage[], isCancelled: false };
    const receive = (message: WireMessage | null) =>
      message ? consumer.messages.push(message) : (consumer.isCancelled = true);
    await channel.prefetch(prefetch);
    await channel.consume(queue, receive, { noAck: false, consumerTag: 'tag', ...options });
    await broker.idle();
    return consumer;
  }

  const ready = (queue: string) =>
    modelOf
      .get(broker)!
      .host('/')
      .queues.get(queue)!
      .messages.map(({ body }) => body.toString());
  return { broker, connection, own, open, declare, send, consume, ready };
}

const countsOf = ({ properties: { headers } }: WireMessage) => [
  headers?.['x-delivery-count'],
  headers?.['x-acquired-count'],
];

describe('a quorum queue of RabbitMQ 4.3', () => {
  test('counts a closed channel as a failed delivery, and a nack only as a delivery', async () => {
    const { broker, send, consume, ready } = await brokerWith('4.3', {
      dead: {},
      q: { ...quorum, 'x-delivery-limit': 1, ...deadLettersTo('dead') },
    });
    await send('q', 'a');
    const first = await consume('q');
    for (const index of [0, 1]) {
      first.channel.nack(first.messages[index]!, false, true);
      await broker.idle();
    }
    await first.channel.close();
    const second = await consume('q');
    await second.channel.close();

    expect([...first.messages, ...second.messages].map(countsOf)).toEqual([
      [undefined, undefined],
      [undefined, 1],
      [undefined, 2],
      [1, 3],
    ]);
    expect(ready('dead')).toEqual(['a']);
  });

  test("counts a dead-lettered message's earlier failures towards its own limit", async () => {
    const { send, consume, ready } = await brokerWith('4.3', {
      dead: {},
      next: { ...quorum, 'x-delivery-limit': 1, ...deadLettersTo('dead') },
      q: { ...quorum, 'x-delivery-limit': 0, ...deadLettersTo('next') },
    });
    await send('q', 'a');
    await (await consume('q')).channel.close();
    const next = await consume('next');
    await next.channel.close();

    expect(next.messages.map(countsOf)).toEqual([[1, 1]]);
    expect(ready('dead')).toEqual(['a']);
  });

  test('has strict priorities up to 31, and ranks a message without one as 4', async () => {
    const { send, consume } = await brokerWith('4.3', { q: quorum });
    for (const priority of [0, 3, undefined, 4, 5, 31, 200]) await send('q', `${priority}`, { priority });

    const { messages } = await consume('q');

    expect(messages.map(({ content }) => content.toString()).join()).toBe('31,200,5,undefined,4,3,0');
  });

  test.for([
    ['4.3', ['low']],
    ['4.2', []],
  ] as const)('expires a message that waits behind a higher priority: on %s, %j', async ([version, dead]) => {
    const { broker, send, ready } = await brokerWith(version, { dead: {}, q: { ...quorum, ...deadLettersTo('dead') } });
    await send('q', 'high', { priority: 9 });
    await send('q', 'low', { expiration: '60000' });

    await broker.advance('2m');

    expect(ready('dead')).toEqual(dead);
  });
});

describe('RabbitMQ 4.3 refuses', () => {
  test('a queue that is neither durable nor exclusive, and closes the connection', async () => {
    const { connection, declare } = await brokerWith('4.3', {});
    const closed = new Promise((resolve) => connection.on('close', resolve));

    await expect(declare('q', {}, false)).rejects.toThrow();

    expect(await closed).toMatchObject({ code: 541, message: expect.stringContaining('transient_nonexcl_queues') });
  });

  test.for(['classic', 'stream'])('x-consumer-timeout on a %s queue', async (type) => {
    const { declare } = await brokerWith('4.3', {});

    await expect(declare('q', { 'x-queue-type': type, 'x-consumer-timeout': 60_000 })).rejects.toThrow(
      "invalid arg 'x-consumer-timeout'",
    );
  });

  test('x-consumer-timeout added to a quorum queue that exists', async () => {
    const { declare } = await brokerWith('4.3', { q: quorum });

    await expect(declare('q', { ...quorum, 'x-consumer-timeout': 60_000 })).rejects.toThrow('inequivalent arg');
  });

  test('a topic binding with more than two #', async () => {
    const { own } = await brokerWith('4.3', { q: {} });
    await own.bindQueue('q', 'amq.topic', '#.a.#', {});

    await expect(own.bindQueue('q', 'amq.topic', '#.a.#.#', {})).rejects.toMatchObject({ code: 406 });
  });
});

describe('the consumer timeout of RabbitMQ 4.2', () => {
  test.for(['classic', 'quorum', 'stream'])('closes the channel within a minute, on a %s queue', async (type) => {
    const { broker, send, consume } = await brokerWith('4.2', { q: { 'x-queue-type': type } });
    const { errors } = await consume('q', 1);
    await send('q', 'a');

    await broker.advance('29m');
    expect(errors).toEqual([]);
    await broker.advance('2m');

    expect(errors).toEqual([expect.stringMatching(/406.*timed out. Timeout value used: 1800000 ms/)]);
  });

  test("is the queue's own if it has one, and counts as a delivery for all that the channel holds", async () => {
    const { broker, send, consume } = await brokerWith('4.2', { q: { ...quorum, 'x-consumer-timeout': 300_000 } });
    await consume('q');
    await send('q', 'late');
    await broker.advance('4m');
    await send('q', 'recent');

    await broker.advance('2m');

    expect((await consume('q')).messages.map(countsOf)).toEqual([
      [1, undefined],
      [1, undefined],
    ]);
  });
});

describe('the consumer timeout of RabbitMQ 4.3', () => {
  const q = { ...quorum, 'x-consumer-timeout': 300_000 };

  test.for(['classic', 'stream'])('does not apply to a %s queue', async (type) => {
    const { broker, send, consume } = await brokerWith('4.3', { q: { 'x-queue-type': type } });
    const consumer = await consume('q', 1);
    await send('q', 'a');

    await broker.advance('24h');

    expect(consumer).toMatchObject({ errors: [], isCancelled: false });
  });

  test('cancels the consumer, leaves its channel open, and takes back only what is late', async () => {
    const { broker, send, consume, ready } = await brokerWith('4.3', { q });
    for (const body of ['late', 'late too']) await send('q', body);
    const consumer = await consume('q');
    await broker.advance('4m');
    await send('q', 'recent');

    await broker.advance('2m');

    expect(consumer).toMatchObject({ errors: [], isCancelled: true });
    expect(ready('q')).toEqual(['late', 'late too']);
    await broker.advance('4m');
    expect(consumer.errors).toEqual([]);
    expect(ready('q')).toEqual(['late', 'late too', 'recent']);
    expect(countsOf((await consume('q', 1)).messages[0]!)).toEqual([undefined, 1]);
  });

  test("is the consumer's own if it has one", async () => {
    const { broker, send, consume } = await brokerWith('4.3', { q });
    const consumer = await consume('q', 0, { arguments: { 'x-consumer-timeout': 60_000 } });
    await send('q', 'a');

    await broker.advance('2m');

    expect(consumer.isCancelled).toBe(true);
  });

  test('lets the next single active consumer start at once', async () => {
    const { broker, send, consume } = await brokerWith('4.3', { q: { ...q, 'x-single-active-consumer': true } });
    await consume('q');
    const next = await consume('q');
    await send('q', 'a');

    await broker.advance('6m');

    expect(next.messages).toHaveLength(1);
  });

  test('a late ack removes nothing, and revives a consumer that amqplib has forgotten', async () => {
    const { broker, send, consume, ready } = await brokerWith('4.3', { q });
    const { channel, messages, errors } = await consume('q');
    await send('q', 'a');
    await broker.advance('6m');

    channel.ack(messages[0]!, false);
    await broker.idle();

    expect(errors).toEqual(['Unknown consumer: tag']);
    expect(ready('q')).toEqual(['a']);
  });

  test.for(['a get', 'a consumer that has cancelled'])('closes the channel for a message of %s', async (holder) => {
    const { broker, open, send, consume, ready } = await brokerWith('4.3', { q });
    await send('q', 'a');
    const { channel, errors } = await (holder === 'a get' ? open() : consume('q'));
    await (holder === 'a get' ? channel.get('q') : channel.cancel('tag'));

    await broker.advance('6m');

    expect(errors).toEqual([expect.stringMatching(/406.*timed out/)]);
    expect(ready('q')).toEqual(['a']);
  });
});

test.for([
  ['quorum', ['b']],
  ['classic', ['a']],
] as const)(
  "of a policy's overflow and the argument, a %s queue applies the one that keeps %j",
  async ([type, kept]) => {
    const { broker, send, ready } = await brokerWith('4.2', {
      q: { 'x-queue-type': type, 'x-overflow': 'reject-publish' },
    });
    modelOf.get(broker)!.host('/').policyOf = () => ({ overflow: 'drop-head', 'max-length': 1 });

    for (const body of ['a', 'b']) await send('q', body);

    expect(ready('q')).toEqual(kept);
  },
);

test('at-least-once dead-lettering keeps a message until its target exists', async () => {
  const safely = { 'x-dead-letter-strategy': 'at-least-once', 'x-overflow': 'reject-publish' };
  const { broker, declare, send, ready } = await brokerWith('4.3', {
    q: { ...quorum, ...safely, ...deadLettersTo('dead'), 'x-message-ttl': 1000 },
  });
  await send('q', 'a');
  await broker.advance('1m');
  await declare('dead', {});

  await broker.advance('3m');

  expect(ready('dead')).toEqual(['a']);
});

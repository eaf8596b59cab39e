// Each scenario leaves out what is a race on the real broker, and says so where it does.
import type { PublishProperties, WireBinding } from '../../../packages/core/dist/internal.js';
import type { OpenChannel } from './client.js';
import type { Comparison } from './comparison.js';
import type { Dice } from './dice.js';
import { type Action, bindQueue, consume, declareExchange, declareQueue, publish, TRANSACTED } from './operation.js';

export type Scenario = (both: Comparison, dice: Dice) => Promise<void>;

const STEPS = 50;
const LONG = 3_600_000;
const DIRECT_REPLY_TO = 'amq.rabbitmq.reply-to';

/** Runs random steps. `choose` gives nothing if the channel cannot do what it has drawn. */
async function walk(
  both: Comparison,
  dice: Dice,
  channels: number,
  choose: (channel: OpenChannel, on: number) => Action | false | undefined,
) {
  for (const end = both.history.length + STEPS; both.history.length < end;) {
    const on = dice.below(channels);
    const action = choose(both.channels[on]!, on);
    if (action) await both.run(on, action);
  }
}

/** Deliveries from two sources race for their tags, and for their places when they go back. So a channel has one. */
function isFreeFor({ consumer, held }: OpenChannel, source?: string) {
  return !consumer && held.every((each) => each.source === source);
}

function settle({ held }: OpenChannel, dice: Dice, ...ways: ('ack' | 'requeue' | 'reject')[]): Action | false {
  if (held.length === 0 && !dice.chance(3)) return false;
  const tag = held.length === 0 || dice.chance(2) ? 999 : dice.pick(...held).tag;
  return { is: 'settle', how: dice.pick(...ways), tag, multiple: dice.chance(30) };
}

function anyProperties(dice: Dice): PublishProperties {
  return {
    ...dice.maybe(50, { deliveryMode: dice.pick(1, 2) }),
    ...dice.maybe(20, {
      messageId: 'id',
      correlationId: 'other',
      type: 'type',
      appId: 'app',
      timestamp: 1_700_000_000,
    }),
    ...dice.maybe(20, { contentType: 'text/plain', contentEncoding: 'identity' }),
    ...dice.maybe(30, {
      headers: dice.pick({}, { a: 1, b: 'x' }, { list: [1, 'a'], 'x-table': { is: true }, no: null }),
    }),
  };
}

/** Declarations that agree and that conflict, on two connections. */
const declaring: Scenario = async (both, dice) => {
  const queueName = () => (dice.chance(3) ? 'amq.q' : dice.pick('a', 'b', 'c'));
  const exchangeName = () => (dice.chance(10) ? dice.pick('', 'amq.topic', 'amq.x') : dice.pick('x', 'y'));
  const argument = () =>
    dice.pick<object[]>(
      { 'x-message-ttl': dice.pick(LONG, LONG + 1, 1000 * LONG, -1, 'soon') },
      { 'x-expires': dice.pick(LONG, 0) },
      { 'x-max-length': dice.pick(100, 1000, -1) },
      { 'x-max-length-bytes': dice.pick(100_000, 200_000) },
      { 'x-max-priority': dice.pick(1, 5, 256) },
      { 'x-overflow': dice.pick('drop-head', 'reject-publish', 'other') },
      { 'x-dead-letter-exchange': dice.pick('nowhere', 'elsewhere') },
      { 'x-dead-letter-routing-key': 'key' },
      { 'x-dead-letter-strategy': dice.pick('at-most-once', 'other') },
      { 'x-single-active-consumer': dice.pick(true, false) },
      { 'x-delivery-limit': dice.pick(5, 6) },
      { 'x-max-age': dice.pick('1D', '24h') },
      { 'x-consumer-timeout': dice.pick(LONG, LONG + 1) },
      { 'x-unknown': dice.below(2) },
    );
  const anyQueue = () => {
    const type = dice.pick(undefined, undefined, 'classic', 'quorum', 'stream');
    const current = dice.chance(50) ? both.queues.get(dice.pick('a', 'b', 'c'))?.declared : undefined;
    const table = { ...(current?.arguments ?? { 'x-queue-type': type }), ...dice.maybe(60, argument()) };
    const flags = dice.maybe(35, dice.pick({ durable: false }, { exclusive: true }, { autoDelete: true }));
    return declareQueue(current?.name ?? queueName(), {}, { ...current, arguments: table, ...flags });
  };
  const anyExchange = () =>
    declareExchange(exchangeName(), dice.pick('topic', 'topic', 'fanout'), {
      ...dice.maybe(25, dice.pick({ durable: false }, { internal: true }, { autoDelete: true })),
      ...dice.maybe(20, { arguments: { 'alternate-exchange': dice.pick('x', 'y') } }),
    });
  const binding = (): WireBinding => {
    const target = dice.pick('queue', 'queue', 'exchange');
    const destination = target === 'queue' ? queueName() : exchangeName();
    return { source: exchangeName(), target, destination, key: '#', arguments: {} };
  };
  await walk(both, dice, 4, (channel) =>
    dice.weighted<Action | false>(
      [12, anyQueue],
      [4, anyExchange],
      [4, () => ({ is: dice.pick('bind', 'bind', 'unbind'), binding: binding() })],
      [3, () => ({ is: dice.pick('checkQueue', 'purgeQueue', 'deleteQueue'), name: queueName() })],
      [2, () => ({ is: dice.pick('checkExchange', 'deleteExchange'), name: exchangeName() })],
      [3, () => publish(exchangeName(), queueName(), 'body', { mandatory: true })],
      [3, () => isFreeFor(channel) && consume(queueName(), 1, { exclusive: dice.chance(30) })],
      [1, () => ({ is: dice.pick('cancel', 'close') })],
      // A connection that closes races with its own channels: one can be sent what another gives back.
      [1, () => both.channels.every(({ held }) => held.length === 0) && { is: 'reconnect' }],
    ),
  );
};

/** The four types of exchange, bound to each other, with confirms, returns and transactions. */
const routing: Scenario = async (both, dice) => {
  const exchanges = ['direct', 'fanout', 'topic', 'headers'];
  const queues = ['a', 'b', 'a.b'];
  const key = () => dice.pick(...queues, '', 'b.a.b');
  const table = () => ({
    ...dice.maybe(50, { n: dice.pick(1, 2, '1') }),
    ...dice.maybe(40, { s: dice.pick('x', null) }),
    ...dice.maybe(30, { 'x-s': 'x' }),
  });
  const bound: WireBinding[] = [];
  const bind = (): Action => {
    const [source, target] = [dice.pick(...exchanges), dice.pick('queue', 'queue', 'exchange')];
    const mode = dice.maybe(70, { 'x-match': dice.pick('all', 'any', 'all-with-x', 'any-with-x', 'any', 'other') });
    bound.push({
      source,
      target,
      destination: dice.pick(...(target === 'queue' ? queues : exchanges)),
      key: source === 'topic' ? dice.pick('#', '*', 'a.*', '#.b', '*.#.b', 'a') : key(),
      arguments: source === 'headers' ? { ...table(), ...mode } : {},
    });
    return { is: 'bind', binding: bound.at(-1)! };
  };
  const send = () =>
    publish(dice.pick(...exchanges, ''), key(), `m${both.history.length}`, {
      ...anyProperties(dice),
      mandatory: dice.chance(60),
      ...dice.maybe(60, { headers: { ...table(), ...dice.maybe(30, { [dice.pick('CC', 'BCC')]: [key()] }) } }),
      ...dice.maybe(
        6,
        dice.pick<PublishProperties[]>({ userId: 'other' }, { expiration: 'soon' }, { headers: { CC: 'a' } }),
      ),
    });
  const isUncommitted = () =>
    both.history.findLast(({ on, is }) => on === TRANSACTED && (is === 'publish' || is === 'commit'))?.is === 'publish';
  const anyExchange = (name: string) =>
    declareExchange(name, name, {
      autoDelete: dice.chance(10),
      ...dice.maybe(40, { arguments: { 'alternate-exchange': dice.pick(...exchanges, 'missing') } }),
    });
  for (const name of exchanges) await both.run(0, anyExchange(name));
  for (const name of queues)
    await both.run(0, declareQueue(name, dice.maybe(25, { 'x-max-length': 3, 'x-overflow': 'reject-publish' })));
  for (let count = 0; count < 6; count++) await both.run(0, bind());
  await walk(both, dice, 5, (_, on) =>
    dice.weighted<Action | false>(
      [24, send],
      [6, bind],
      [2, () => ({ is: 'unbind', binding: dice.pick(...bound) })],
      [1, () => dice.chance(50) && { is: 'deleteExchange', name: dice.pick(...exchanges) }],
      // A commit to a queue that has gone may or may not close the connection.
      [1, () => dice.chance(50) && !isUncommitted() && { is: 'deleteQueue', name: 'b' }],
      [on === TRANSACTED ? 16 : 1, () => ({ is: dice.chance(90) ? 'commit' : 'close' })],
      [1, () => on === TRANSACTED && dice.chance(30) && { is: 'confirmSelect' }],
    ),
  );
};

/**
 * Two queues with random settings. `first` dead-letters to `second`. Each also dead-letters to a queue of its own that
 * keeps everything, so that every death can be waited for.
 */
const consuming =
  (type: 'classic' | 'quorum'): Scenario =>
  async (both, dice) => {
    // A quorum queue takes a millisecond to expire a message, in which a length limit may or may not count it.
    // A classic queue does not notice an expired message that a priority has put at its head.
    const hasExpiry = dice.chance(35);
    const hasLimits = !hasExpiry || type === 'classic';
    const hasPriorities = !hasExpiry && dice.chance(50);
    for (const name of ['second', 'first']) {
      const table = {
        'x-queue-type': type,
        'x-dead-letter-exchange': `${name}.dlx`,
        ...dice.maybe(30, { 'x-dead-letter-routing-key': 'dead' }),
        ...dice.maybe(25, { 'x-message-ttl': hasExpiry ? dice.pick(0, LONG) : LONG }),
        ...dice.maybe(30, { 'x-single-active-consumer': true }),
        ...dice.maybe(hasLimits ? 50 : 0, {
          // A quorum queue counts a message's properties among its bytes, and the model does not.
          ...(type === 'classic' && dice.chance(30) ? { 'x-max-length-bytes': 10 } : { 'x-max-length': dice.below(6) }),
          'x-overflow': dice.pick('drop-head', 'reject-publish', 'reject-publish-dlx'),
        }),
        ...(type === 'quorum'
          ? dice.maybe(70, { 'x-delivery-limit': dice.pick(-1, 0, 1, 2) })
          : hasPriorities && { 'x-max-priority': dice.pick(2, 9) }),
      };
      await both.run(0, declareExchange(`${name}.dlx`, 'fanout'));
      await both.run(0, declareQueue(`${name}.dead`));
      await both.run(0, bindQueue(`${name}.dlx`, `${name}.dead`));
      await both.run(0, declareQueue(name, table));
    }
    await both.run(0, bindQueue('first.dlx', 'second'));
    const queue = () => dice.pick('first', 'first', 'first', 'second');
    const send = () =>
      publish('', queue(), `m${both.history.length}`, {
        ...anyProperties(dice),
        ...dice.maybe(10, { headers: { [dice.pick('CC', 'BCC')]: ['nobody'] } }),
        ...dice.maybe(hasPriorities ? 70 : 0, { priority: dice.pick(0, 1, 4, 5, 9, 200) }),
        ...dice.maybe(30, { expiration: String(hasExpiry ? dice.pick(0, LONG) : LONG) }),
      });
    // RabbitMQ can keep a dead consumer that was outranked. See support/memory-exceptions.ts.
    const mayRank = (name: string) => {
      const { 'x-single-active-consumer': isSingle, 'x-delivery-limit': limit } =
        both.queues.get(name)!.declared.arguments;
      return !isSingle || limit === undefined || limit === -1;
    };
    // On a quorum queue, the channel acks for a no-ack consumer, and a prefetch would race with those acks.
    const subscribe = (name = queue(), noAck = dice.chance(8)) =>
      consume(name, noAck ? 0 : dice.pick(0, 1, 1, 2, 3), {
        noAck,
        exclusive: dice.chance(5),
        ...dice.maybe(mayRank(name) ? 30 : 0, { priority: dice.pick(-1, 1, 2) }),
      });
    await walk(both, dice, 4, (channel) =>
      dice.weighted<Action | false>(
        [28, send],
        [12, () => isFreeFor(channel) && subscribe()],
        // To a quorum queue, each `get` is a source of its own.
        [
          8,
          (name = queue()) => isFreeFor(channel, type === 'classic' ? name : undefined) && { is: 'get', queue: name },
        ],
        [50, () => settle(channel, dice, 'ack', 'requeue', 'requeue', 'reject')],
        [6, () => !!channel.consumer && { is: 'cancel' }],
        [8, () => !isFreeFor(channel) && { is: 'close' }],
        [1, () => ({ is: 'purgeQueue', name: queue() })],
      ),
    );
  };

/** Each message is confirmed before the next is sent, so each is a chunk of its own. */
const streaming: Scenario = async (both, dice) => {
  await both.run(0, declareQueue('log', { 'x-queue-type': 'stream' }));
  await both.run(0, declareQueue('plain'));
  const subscribe = () => {
    const timestamp = { '!': 'timestamp', value: 1_000_000_000 };
    const offset = dice.pick<unknown[]>('first', 'last', 'next', undefined, dice.below(12), timestamp, '1h');
    const options = { arguments: { 'x-stream-offset': offset }, noAck: dice.chance(3) };
    return consume(dice.chance(4) ? 'plain' : 'log', dice.chance(4) ? 0 : dice.pick(1, 2, 5), options);
  };
  const properties = () => ({ ...anyProperties(dice), ...dice.maybe(20, { priority: 3, expiration: String(LONG) }) });
  await walk(both, dice, 4, (channel) =>
    dice.weighted<Action | false>(
      [20, () => publish('', 'log', `m${both.history.length}`, properties())],
      [14, () => isFreeFor(channel) && subscribe()],
      [30, () => settle(channel, dice, 'ack', 'ack', 'requeue', 'reject')],
      [6, () => !isFreeFor(channel) && { is: dice.pick('cancel', 'close') }],
      [1, () => dice.pick({ is: 'get', queue: 'log' }, { is: 'purgeQueue', name: 'log' })],
    ),
  );
};

const replying: Scenario = async (both, dice) => {
  await both.run(0, declareQueue('requests'));
  await both.run(3, consume('requests', 0, { noAck: true }));
  await walk(both, dice, 3, ({ consumer }) =>
    dice.weighted<Action | false>(
      [consumer ? 1 : 8, () => consume(DIRECT_REPLY_TO, 0, { noAck: dice.chance(90) })],
      [consumer ? 8 : 1, () => publish('', 'requests', 'request', { replyTo: DIRECT_REPLY_TO })],
      [6, () => ({ is: 'reply', body: `m${both.history.length}` })],
      [2, () => ({ is: dice.pick('cancel', 'close') })],
      [1, () => ({ is: 'checkQueue', name: DIRECT_REPLY_TO })],
    ),
  );
};

/** By name, with the number of runs that each gets by default. */
export const SCENARIOS: readonly (readonly [name: string, runs: number, scenario: Scenario])[] = [
  ['declarations', 24, declaring],
  ['routing', 24, routing],
  ['classic queues', 40, consuming('classic')],
  ['quorum queues', 40, consuming('quorum')],
  ['streams', 12, streaming],
  ['direct reply-to', 4, replying],
];

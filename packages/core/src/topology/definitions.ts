import { type Duration, SECOND, toMillis, YEAR } from '../support/duration';
import type { OptionPath } from '../support/option-path';
import { type Fields, is } from '../support/schema';

/** A binding, which selects the messages to receive from an exchange. */
export interface BindingDefinition {
  /** The exchange that the messages come from. */
  readonly exchange: string;
  /** A routing key or topic pattern, or an array of them. Default: `''`. */
  readonly key?: string | readonly string[];
  /** The headers to match, for a headers exchange. Default: none. */
  readonly headers?: Readonly<Record<string, unknown>>;
  /** Whether a message must match all of `headers`, or any one of them. Default: `all`. */
  readonly match?: 'all' | 'any';
  /**
   * Removes the binding from the broker instead of declaring it. Leveret does so at start, after a reconnect and every
   * five seconds. This option is ignored with `declare: false`. Default: false.
   */
  readonly retired?: boolean;
}

/** The definition of an exchange, for `@Exchange` and the `exchanges` option. */
export interface ExchangeDefinition {
  /** The name of the exchange. It may contain `${key}` placeholders. */
  readonly name: string;
  /** The exchange type. Default: `direct`. */
  readonly type?: 'direct' | 'fanout' | 'topic' | 'headers' | `x-${string}`;
  /** Whether the exchange survives a broker restart. Default: true. */
  readonly durable?: boolean;
  /** Whether the broker deletes the exchange when its last binding is removed. Default: false. */
  readonly autoDelete?: boolean;
  /** Whether the exchange accepts messages only from other exchanges. Default: false. */
  readonly internal?: boolean;
  /** The exchange that receives the messages that match no binding. Default: none. */
  readonly alternateExchange?: string;
  /** Declares the exchange with the delayed-message plugin. Default: false. */
  readonly delayed?: boolean;
  /** The bindings that route messages from other exchanges to this one. Default: none. */
  readonly bindings?: readonly BindingDefinition[];
  /** Additional arguments for the broker, such as those of a plugin. Default: none. */
  readonly arguments?: Readonly<Record<string, unknown>>;
}

/** The definition of a queue, for `@Queue`, a listener and the `queues` option. */
export interface QueueDefinition {
  /** The name of the queue. Default: a generated name, and the queue is then exclusive and temporary. */
  readonly name?: string;
  /**
   * The queue type. A `stream` keeps its messages after they are read. Default: the virtual host's default queue type,
   * which is `classic` unless it was changed.
   */
  readonly type?: 'classic' | 'quorum' | 'stream';
  /** Whether the queue survives a broker restart. Default: true, unless the queue is exclusive. */
  readonly durable?: boolean;
  /**
   * Whether the queue belongs to this application's connection, and is deleted when that connection closes. Default:
   * false, unless the queue has no name.
   */
  readonly exclusive?: boolean;
  /** Whether the broker deletes the queue when its last consumer unsubscribes. Default: false. */
  readonly autoDelete?: boolean;
  /** How long a message may stay in the queue before it expires. Default: no limit. */
  readonly messageTtl?: Duration;
  /** How long the queue may be unused before the broker deletes it with its messages. Default: no limit. */
  readonly expires?: Duration;
  /** The maximum number of ready messages. `overflow` sets what happens at the limit. Default: no limit. */
  readonly maxLength?: number;
  /**
   * The maximum total size of the bodies of ready messages, in bytes. A stream removes its oldest segments to stay near
   * this size. Default: no limit.
   */
  readonly maxLengthBytes?: number;
  /** The minimum time that a stream keeps a message. It must be a whole number of seconds. Default: no limit. */
  readonly maxAge?: Duration;
  /**
   * The size of a stream's segment files, in bytes. Retention removes whole segments. Default: the broker's setting,
   * which is 500 MB.
   */
  readonly segmentBytes?: number;
  /** What the queue does when it is full. Default: the broker's default, which is `drop-head`. */
  readonly overflow?: 'drop-head' | 'reject-publish' | 'reject-publish-dlx';
  /** The highest message priority, from 1 to 255. For classic queues only. Default: no priorities. */
  readonly maxPriority?: number;
  /**
   * Where expired, overflowing and rejected messages go. Without `key`, each message keeps its own routing key.
   * Default: the messages are dropped.
   */
  readonly deadLetter?: { readonly exchange: string; readonly key?: string };
  /**
   * Delivers messages to only one consumer at a time. Another consumer takes over when that one stops. Default: false.
   */
  readonly singleActiveConsumer?: boolean;
  /**
   * How long a consumer may hold a message of a quorum queue before the broker requeues it. This option needs RabbitMQ
   * 3.12, and applies only when the queue is created. Default: the broker's setting, which is 30 minutes unless it was
   * changed.
   */
  readonly consumerTimeout?: Duration;
  /**
   * The bindings that route messages from exchanges to this queue. Default: only the default exchange reaches the
   * queue.
   */
  readonly bindings?: readonly BindingDefinition[];
  /** Additional arguments for the broker, by their `x-` names. Default: none. */
  readonly arguments?: Readonly<Record<string, unknown>>;
}

export const bindingFields: Fields<BindingDefinition> = {
  exchange: is.nameOrEmpty,
  key: is.oneOrMore(is.nameOrEmpty),
  headers: is.table,
  match: is.choice('all', 'any'),
  retired: is.boolean,
};

export function checkBinding(binding: BindingDefinition, place: OptionPath): void {
  if (binding.exchange === '') {
    place
      .at('exchange')
      .report('the default exchange cannot be bound: it reaches every queue by name. Remove the binding.');
  }
  if (binding.match && !binding.headers) place.at('match').report('there is nothing to match. Add headers.');
}

const bindings = is.list(is.object(bindingFields, { required: ['exchange'], rule: checkBinding }));

export const exchangeSchema = is.object<ExchangeDefinition>(
  {
    name: is.name,
    type: { ...is.text, words: ['direct', 'fanout', 'topic', 'headers'] },
    durable: is.boolean,
    autoDelete: is.boolean,
    internal: is.boolean,
    alternateExchange: is.name,
    delayed: is.boolean,
    bindings,
    arguments: is.table,
  },
  {
    required: ['name'],
    rule({ type }, place) {
      if (type !== undefined && !/^(direct|fanout|topic|headers|x-[\w-]{1,100})$/.test(type)) {
        place
          .at('type')
          .report(
            `Invalid exchange type "${type}". Expected "direct", "fanout", "topic", "headers" or a plugin's "x-…".`,
          );
      }
    },
  },
);

const COUNTS = [
  'message-ttl',
  'expires',
  'max-length',
  'max-length-bytes',
  'max-priority',
  'delivery-limit',
  'consumer-timeout',
  'stream-max-segment-size-bytes',
  'stream-filter-size-bytes',
];
const queueArguments = is.tableWith({
  ...Object.fromEntries(COUNTS.map((name) => [`x-${name}`, is.integer(-1)])),
  'x-dead-letter-exchange': is.shortText,
  'x-dead-letter-routing-key': is.shortText,
  'x-single-active-consumer': is.boolean,
});

export const queueSchema = is.object<QueueDefinition>(
  {
    name: is.name,
    type: is.choice('classic', 'quorum', 'stream'),
    durable: is.boolean,
    exclusive: is.boolean,
    autoDelete: is.boolean,
    messageTtl: is.duration(0, 9 * YEAR),
    expires: is.duration(1, 9 * YEAR),
    maxLength: is.integer(0),
    maxLengthBytes: is.integer(0),
    maxAge: is.duration(SECOND, 100 * YEAR),
    segmentBytes: is.integer(1, 3_000_000_000),
    overflow: is.choice('drop-head', 'reject-publish', 'reject-publish-dlx'),
    maxPriority: is.integer(1, 255),
    deadLetter: is.object<QueueDefinition['deadLetter'] & {}>(
      { exchange: is.nameOrEmpty, key: is.nameOrEmpty },
      { required: ['exchange'] },
    ),
    singleActiveConsumer: is.boolean,
    consumerTimeout: is.duration(1, 9 * YEAR),
    bindings,
    arguments: queueArguments,
  },
  { rule: checkQueue },
);

function checkQueue(queue: QueueDefinition, place: OptionPath): void {
  if (queue.name?.startsWith('amq.'))
    place.at('name').report('the broker reserves the prefix "amq.". Choose another name.');
  if (queue.name === undefined && queue.exclusive === false) {
    place.at('exclusive').report('a queue with no name is always exclusive. Give it a name.');
  }
  const type = queue.type ?? queue.arguments?.['x-queue-type'];
  if (type === 'stream') return checkStream(queue, place);
  for (const key of ['maxAge', 'segmentBytes'] as const)
    if (queue[key] !== undefined) place.at(key).report('only a stream supports this option. Add type: "stream".');
  if (type !== 'quorum' && queue.consumerTimeout !== undefined)
    place.at('consumerTimeout').report('only a quorum queue has a consumer timeout of its own. Add type: "quorum".');
  if (type !== 'quorum') return;
  const refuse = (key: keyof QueueDefinition, isWrong: boolean | undefined, what: string) => {
    if (isWrong) place.at(key).report(`a quorum queue cannot ${what}. Change that, or use the type "classic".`);
  };
  refuse('name', queue.name === undefined, 'be unnamed');
  refuse('durable', queue.durable === false, 'be transient');
  refuse('exclusive', queue.exclusive, 'be exclusive');
  refuse('autoDelete', queue.autoDelete, 'be auto-delete');
  refuse('maxPriority', queue.maxPriority !== undefined, 'have a maximum priority');
  refuse('overflow', queue.overflow === 'reject-publish-dlx', 'use "reject-publish-dlx"');
}

/** By option: the argument that it stands for. The broker refuses each of these on a stream, or ignores it. */
const NOT_FOR_STREAMS = {
  messageTtl: 'x-message-ttl',
  expires: 'x-expires',
  maxLength: 'x-max-length',
  overflow: 'x-overflow',
  maxPriority: 'x-max-priority',
  deadLetter: 'x-dead-letter-exchange',
  singleActiveConsumer: 'x-single-active-consumer',
  consumerTimeout: 'x-consumer-timeout',
} as const;
const OTHER_QUEUE_ARGUMENTS = /^x-(dead-letter-|delivery-limit|max-in-memory-|queue-(mode|version)|quorum-)/;
const INSTEAD: Readonly<Record<string, string>> = {
  'x-message-ttl': 'Use maxAge.',
  'x-max-length': 'Use maxLengthBytes.',
  'x-single-active-consumer': 'Set stream.reader on its listener.',
};

function checkStream(queue: QueueDefinition, place: OptionPath): void {
  const refuse = (path: OptionPath, argument: string) =>
    path.report(`a stream does not support this. ${INSTEAD[argument] ?? 'Remove it.'}`);
  for (const [key, argument] of Object.entries(NOT_FOR_STREAMS)) {
    const value = queue[key as keyof typeof NOT_FOR_STREAMS];
    if (value !== undefined && value !== false) refuse(place.at(key), argument);
  }
  for (const name of Object.keys(queue.arguments ?? {})) {
    if (Object.values<string>(NOT_FOR_STREAMS).includes(name) || OTHER_QUEUE_ARGUMENTS.test(name))
      refuse(place.at('arguments').at(name), name);
  }
  if (queue.name === undefined) place.at('name').report('a stream needs a name. Give it one.');
  const lifetimes = { durable: queue.durable === false, exclusive: queue.exclusive, autoDelete: queue.autoDelete };
  for (const [key, isWrong] of Object.entries(lifetimes))
    if (isWrong) place.at(key).report('a stream is always durable and shared. Remove this.');
  if (queue.maxAge !== undefined && toMillis(queue.maxAge) % SECOND !== 0)
    place.at('maxAge').report('the broker accepts only whole seconds. Round the value.');
}

import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import type { WireBinding, WireExchange, WireQueue } from '../connection/driver';
import { toWireTable } from '../message/wire';
import { toMillis } from '../support/duration';
import type { OptionPath } from '../support/option-path';
import { toList } from '../support/schema';
import { messageOf } from '../support/text';
import type { BindingDefinition, ExchangeDefinition, QueueDefinition } from './definitions';
import { toMaxAge } from './max-age';

export interface Owned {
  /** Who asked for it, for error messages. */
  readonly owner: string;
  /** `check` only verifies that it exists; `if-missing` takes an existing one as it is. */
  readonly mode: 'declare' | 'if-missing' | 'check';
}

/** What the user wrote. Leveret's own helpers have none. */
interface Defined<Definition> {
  readonly definition?: Definition;
  /** Only listeners declare it, so it is forgotten when the last listener on its queue is closed. */
  readonly isOfListener?: boolean;
}

export interface ExchangeDeclaration extends WireExchange, Owned, Defined<ExchangeDefinition> {}
export interface BindingDeclaration extends WireBinding, Owned, Defined<BindingDefinition> {
  /** It follows the name of an anonymous queue. */
  destination: string;
  /** It only serves its queue, so there is nothing to miss while that is gone. */
  readonly isOptional?: boolean;
  /** It comes from a contract's key, and not from a binding that the user wrote. */
  readonly isOfContract?: true;
}
export interface QueueDeclaration extends WireQueue, Owned, Defined<QueueDefinition> {
  name: string;
  /** It takes a new name on each connection: the broker may still hold the old one, and would refuse it. */
  readonly anonymous?: boolean;
  /** Leveret generated it for a listener. */
  readonly isHelper?: boolean;
  /** Arguments to try first, which the broker may refuse. */
  readonly preferredArguments?: WireQueue['arguments'];
}

/** Definitions in the broker's own terms. */
export interface Declarations {
  readonly exchanges?: readonly ExchangeDeclaration[];
  readonly queues?: readonly QueueDeclaration[];
  readonly bindings?: readonly BindingDeclaration[];
  /** Bindings that must not exist. */
  readonly retired?: readonly BindingDeclaration[];
}

export type CompleteDeclarations = Declarations & Required<Omit<Declarations, 'retired'>>;

export const DELAYED_EXCHANGE_TYPE = 'x-delayed-message';

/** A queue that is deleted with its connection, whatever the default queue type of the virtual host is. */
export function exclusiveQueue(name: string): WireQueue {
  return { name, durable: false, exclusive: true, autoDelete: false, arguments: { 'x-queue-type': 'classic' } };
}

export function temporaryName(): string {
  return `leveret.temporary.${randomUUID()}`;
}

export function exchangeDeclarations(
  definition: ExchangeDefinition,
  place: OptionPath,
  mode: Owned['mode'],
): Declarations {
  const { name, type = 'direct', delayed, durable = true, autoDelete = false, internal = false } = definition;
  const owned = { owner: place.toString(), mode, definition };
  const table = mergeArguments(place, definition.arguments, {
    'alternate-exchange': definition.alternateExchange,
    'x-delayed-type': delayed ? type : undefined,
  });
  return {
    exchanges: [
      { ...owned, name, type: delayed ? DELAYED_EXCHANGE_TYPE : type, durable, autoDelete, internal, arguments: table },
    ],
    ...liveAndRetired(
      toList(definition.bindings).flatMap((each) => bindingDeclarations(each, 'exchange', name, place, mode)),
    ),
  };
}

export function queueDeclarations(definition: QueueDefinition, place: OptionPath, wanted: Owned['mode']) {
  const anonymous = definition.name === undefined;
  const { name = temporaryName(), exclusive = anonymous, durable = !exclusive, autoDelete = false } = definition;
  // Nobody else can declare a queue for our connection.
  const mode = exclusive ? 'declare' : wanted;
  const table = mergeArguments(place, definition.arguments, {
    'x-queue-type': definition.type,
    'x-message-ttl': definition.messageTtl === undefined ? undefined : toMillis(definition.messageTtl),
    'x-expires': definition.expires === undefined ? undefined : toMillis(definition.expires),
    'x-max-length': definition.maxLength,
    'x-max-length-bytes': definition.maxLengthBytes,
    'x-max-age': definition.maxAge === undefined ? undefined : toMaxAge(toMillis(definition.maxAge)),
    'x-stream-max-segment-size-bytes': definition.segmentBytes,
    'x-overflow': definition.overflow,
    'x-max-priority': definition.maxPriority,
    'x-dead-letter-exchange': definition.deadLetter?.exchange,
    'x-dead-letter-routing-key': definition.deadLetter?.key,
    'x-single-active-consumer': definition.singleActiveConsumer || undefined,
    'x-consumer-timeout': definition.consumerTimeout === undefined ? undefined : toMillis(definition.consumerTimeout),
  });
  const owner = place.toString();
  const queue: QueueDeclaration = {
    owner,
    mode,
    definition,
    name,
    anonymous,
    durable,
    exclusive,
    autoDelete,
    arguments: table,
  };
  return {
    queues: [queue] as const,
    ...liveAndRetired(
      toList(definition.bindings).flatMap((each) => bindingDeclarations(each, 'queue', name, place, mode)),
    ),
  };
}

export function liveAndRetired(all: readonly BindingDeclaration[]) {
  return {
    bindings: all.filter(({ definition }) => !definition?.retired),
    retired: all.filter(({ definition }) => definition?.retired),
  };
}

export function bindingDeclarations(
  definition: BindingDefinition,
  target: WireBinding['target'],
  destination: string,
  place: OptionPath,
  mode: Owned['mode'],
): BindingDeclaration[] {
  const { exchange: source, key = '', headers, match = 'all' } = definition;
  // Under plain "all" and "any" the broker passes over headers that start with x-.
  const suffix = Object.keys(headers ?? {}).some((name) => name.startsWith('x-') && name !== 'x-match')
    ? '-with-x'
    : '';
  const table = mergeArguments(place, headers && { 'x-match': match + suffix, ...headers }, {});
  const owner = place.toString();
  return toList(key).map((each) => ({
    owner,
    mode,
    definition,
    source,
    target,
    destination,
    key: each,
    arguments: table,
  }));
}

function mergeArguments(
  place: OptionPath,
  given: Readonly<Record<string, unknown>> = {},
  fromOptions: Record<string, unknown>,
) {
  const table = { ...given };
  for (const [name, value] of Object.entries(fromOptions)) {
    if (value === undefined) continue;
    if (table[name] !== undefined && !isDeepStrictEqual(table[name], value)) {
      place.at('arguments').report(`${name} is also set by an option, to another value. Keep one of the two.`);
    }
    table[name] = value;
  }
  try {
    return toWireTable(table);
  } catch (error) {
    place.report(`${messageOf(error)}.`);
    return {};
  }
}

/** Where the broker dead-letters this queue's messages, as far as its declaration says. */
export function deadLetterOf(queue: WireQueue | undefined): { exchange: string; key: string | undefined } | undefined {
  const exchange = queue?.arguments['x-dead-letter-exchange'];
  const key = queue?.arguments['x-dead-letter-routing-key'] as string | undefined;
  return typeof exchange === 'string' ? { exchange, key } : undefined;
}

export function isStream(queue: WireQueue | undefined): boolean {
  return queue?.arguments['x-queue-type'] === 'stream';
}

/** The type that it routes by, also behind the delay plugin. */
export function routingTypeOf(exchange: WireExchange): string {
  return exchange.type === DELAYED_EXCHANGE_TYPE ? String(exchange.arguments['x-delayed-type']) : exchange.type;
}

/** Whether the user has written this binding of a queue, and neither a contract nor a helper implies it. */
export function isOwnBinding({ definition, isOfContract, target }: BindingDeclaration): boolean {
  return !!definition && !isOfContract && target === 'queue';
}

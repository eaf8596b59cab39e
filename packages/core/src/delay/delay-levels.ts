import { createHash } from 'node:crypto';
import { HeaderNames } from '../message/header-names';
import type {
  BindingDeclaration,
  CompleteDeclarations,
  Declarations,
  ExchangeDeclaration,
  Owned,
  QueueDeclaration,
} from '../topology/declarations';
import { RetryNames } from './retry-queues';
import { KEEPING_ARGUMENTS, REFUSES_WHEN_FULL, waitingQueueArguments } from './waiting-queues';

/*
 * A delay is written in binary, and the message waits once for each 1, in a queue where all wait equally long:
 *
 *     level n (headers) --1--> queue n (TTL) --> level n-1 ... --> gate --> due (fanout) --> destinations (headers)
 *                      \-----------0-----------/                                        |-> guard (fanout) -> destinations
 *                                                                                       \-> sink
 *
 * The broker drops a dead-lettered message that matches no binding, and tells nobody. So a mandatory message for an
 * exchange has no wait in the lowest level, and leaves it by a side door. A running application takes it from there,
 * and publishes it. If none does, it goes on to the gate:
 *
 *     level 0 --> handover (headers) --> a queue for each exchange (TTL) --> gate
 *
 * The guard keeps what falls due while the destinations exchange is deleted: then its alternate exchange takes it.
 *
 * A booting broker that keeps its metadata in Mnesia lets queues dead-letter while it is still restoring bindings. A
 * message with no route is held and tried again, so a missing binding must never leave another route open: a 0 has a
 * binding of its own instead of an alternate exchange, and the sink lies behind the gate.
 *
 * Stored messages are on their way through these, so no name, header or figure here can change.
 */
const PREFIX = 'leveret.delay.';
/** Bindings are restored in the order of their exchanges' names, so its only one comes after those of the destinations. */
const GATE = `~${PREFIX}gate`;
const DUE = `${PREFIX}due`;
const DESTINATIONS = `${PREFIX}destinations`;
const UNROUTABLE = `${PREFIX}unroutable`;
const HANDOVER = `${PREFIX}handover`;
const UNMATCHED = `${PREFIX}unmatched`;
const GUARD = `${PREFIX}guard`;
const SINK = `${PREFIX}discard`;
/** Of format 1. A policy can make it refuse its copies, or dead-letter them. */
const OLD_SINK = `${PREFIX}sink`;
const PROBE = 'probe';
const SKIP = 'skip';
const HAND_OVER = 'handover';
const UNIT = 64;
/** How long a message that is due waits for an application to take it. */
const HANDOVER_WAIT = 2000;
/** Each argument wins over a policy's value for it. */
const SINK_ARGUMENTS = {
  'x-queue-type': 'quorum',
  'x-message-ttl': 0,
  'x-dead-letter-exchange': SINK,
  'x-dead-letter-strategy': 'at-most-once',
};

/** Messages that jump a quorum queue wait apart. */
export type Lane = 'normal' | 'high';

export interface Destination {
  readonly target: 'queue' | 'exchange';
  readonly name: string;
  /** What a message for it has in `leveret-delay-to`. Default: `<target>:<name>`. */
  readonly label?: string;
}

const labelOf = ({ target, name, label }: Destination) => label ?? `${target}:${name}`;

/**
 * For a message that is to return to one queue. It has the label of that queue's return exchange, by which every
 * release knows a retry. But it is bound to the queue itself, so that it is kept as unroutable if that is gone.
 */
export function returnTo(queue: string): Destination {
  return { target: 'queue', name: queue, label: `exchange:${RetryNames.exit(queue)}` };
}

/** Where a message with this `leveret-delay-to` should go, if it is a label at all. */
export function destinationOf(label: unknown): Destination | undefined {
  const [, target, name] = (typeof label === 'string' && /^(queue|exchange):(.+)$/s.exec(label)) || [];
  if (name === undefined) return undefined;
  const owner = RetryNames.ownerOf(name);
  const isExit = target === 'exchange' && owner !== undefined && name === RetryNames.exit(owner);
  return isExit ? returnTo(owner) : { target: target as Destination['target'], name };
}

/** A probe goes to the queues of all who are waiting for one, and otherwise to nobody. */
export function probeDestination(queue: string): Destination {
  return { target: 'queue', name: queue, label: PROBE };
}

/** Enough for a year. */
export const MAX_LEVELS = 29;

export const millisOf = (level: number) => UNIT * 2 ** level;
const exchangeOf = (level: number) => (level < 0 ? GATE : `${PREFIX}${millisOf(level)}`);
const headerOf = (level: number) => `${HeaderNames.delayPrefix}${millisOf(level)}`;

export function isDelayName(name: unknown): boolean {
  return name === GATE || (typeof name === 'string' && name.startsWith(PREFIX));
}

/**
 * Where a message enters, and the headers that steer it. It waits up to 64 ms longer than asked, or 128 ms if it is
 * handed over, and never less.
 */
export function routeThrough(delay: number, lane: Lane, destination: Destination, isHandedOver = false) {
  const units = Math.floor(delay / UNIT) + 1;
  const digits = Array.from((isHandedOver ? units + (units % 2) : units).toString(2)).reverse();
  const headers: Record<string, unknown> = { [HeaderNames.delayTo]: labelOf(destination) };
  for (const [level, digit] of digits.entries()) headers[headerOf(level)] = digit === '1' ? lane : SKIP;
  if (isHandedOver) headers[headerOf(0)] = HAND_OVER;
  return { levels: digits.length, exchange: exchangeOf(digits.length - 1), headers };
}

export function isForHandover(headers: Readonly<Record<string, unknown>>): boolean {
  return headers[headerOf(0)] === HAND_OVER;
}

/** How long a message with these headers has yet to wait once it has left this level. */
export function waitBelow(level: number, headers: Readonly<Record<string, unknown>>): number {
  const lower = Array.from({ length: level }, (_, each) => each);
  return lower.reduce(
    (sum, each) => sum + ([SKIP, HAND_OVER].includes(headers[headerOf(each)] as string) ? 0 : millisOf(each)),
    0,
  );
}

/** How many levels the delays up to this one pass through. */
function levelsFor(delay: number): number {
  return routeThrough(delay, 'normal', probeDestination(''), true).levels;
}

export const DelayNames = {
  unroutable: UNROUTABLE,
  unmatched: UNMATCHED,
  destinations: DESTINATIONS,
  sink: SINK,
  handover: HANDOVER,
  handoverOf(exchange: string): string {
    const name = `${HANDOVER}.${exchange}`;
    return Buffer.byteLength(name) <= 255 ? name : `${HANDOVER}.${createHash('sha256').update(exchange).digest('hex')}`;
  },
  /** The level that this queue is, if it is one. */
  levelOf(queue: string): number | undefined {
    const millis = /^leveret\.delay\.(\d+)(\.high)?$/.exec(queue)?.[1];
    return millis === undefined ? undefined : Math.log2(Number(millis) / UNIT);
  },
  probe: (id: string) => `${PREFIX}${PROBE}.${id}`,
  waiting: (level: number, lane: Lane) => exchangeOf(level) + (lane === 'high' ? '.high' : ''),
} as const;

/** The exchange that a delayed message was sent to. */
export function exchangeBehind(delayTo: unknown): string {
  return typeof delayTo === 'string' && delayTo.startsWith('exchange:') ? delayTo.slice('exchange:'.length) : '';
}

export function destinationBinding(destination: Destination, owned: Owned): BindingDeclaration {
  const { target, name } = destination;
  const table = { 'x-match': 'all', [HeaderNames.delayTo]: labelOf(destination) };
  return { ...owned, source: DESTINATIONS, target, destination: name, key: '', arguments: table };
}

/** The migration from format 1 removes this binding, once the levels have their new sink. */
export const OLD_SINK_BINDING = {
  source: DUE,
  target: 'queue',
  destination: OLD_SINK,
  key: '',
  arguments: {},
} as const;

/** All that delays of up to `longest` to these destinations need. */
export function delayDeclarations(
  longest: number,
  destinations: readonly Destination[],
  handedOver: readonly string[],
): Declarations[] {
  const owned = { owner: 'a delayed message', mode: 'declare' } as const;
  return [
    ...(['normal', 'high'] as const).map((lane) => levelDeclarations(levelsFor(longest), lane, owned)),
    { bindings: destinations.map((destination) => destinationBinding(destination, owned)) },
    ...handedOver.map((exchange) => handoverDeclarations(exchange, owned)),
  ];
}

/** Where the messages for this exchange are handed over, and where those that match no binding are kept. */
export function handoverDeclarations(exchange: string, owned: Owned): CompleteDeclarations {
  const name = DelayNames.handoverOf(exchange);
  const lasting = { ...owned, durable: true, exclusive: false, autoDelete: false };
  const binding = { ...owned, target: 'queue', key: '' } as const;
  const selector = { 'x-match': 'all', [HeaderNames.delayTo]: labelOf({ target: 'exchange', name: exchange }) };
  return {
    exchanges: [
      { ...owned, name: UNMATCHED, type: 'fanout', durable: true, autoDelete: false, internal: false, arguments: {} },
    ],
    queues: [
      { ...lasting, name: UNMATCHED, arguments: { ...KEEPING_ARGUMENTS, ...REFUSES_WHEN_FULL } },
      { ...lasting, name, arguments: waitingQueueArguments(HANDOVER_WAIT, GATE) },
    ],
    bindings: [
      { ...binding, source: UNMATCHED, destination: UNMATCHED, arguments: {} },
      { ...binding, source: HANDOVER, destination: name, arguments: selector },
    ],
  };
}

/** The lowest `count` levels, and the way out of them. */
export function levelDeclarations(count: number, lane: Lane, owned: Owned): CompleteDeclarations {
  const lasting = { ...owned, durable: true, autoDelete: false };
  const exchange = (name: string, type: string, alternate?: string): ExchangeDeclaration => ({
    ...lasting,
    name,
    type,
    internal: false,
    arguments: alternate ? { 'alternate-exchange': alternate } : {},
  });
  const queue = (name: string, table: Record<string, unknown>): QueueDeclaration => ({
    ...lasting,
    name,
    exclusive: false,
    arguments: table,
  });
  const binding = (source: string, destination: string, table = {}): BindingDeclaration => ({
    ...owned,
    source,
    target: 'queue',
    destination,
    key: '',
    arguments: table,
  });
  const onward = (source: string, destination: string, table = {}): BindingDeclaration => ({
    ...binding(source, destination, table),
    target: 'exchange',
  });
  const levels = Array.from({ length: count }, (_, level) => level);
  const queueOf = (level: number) => DelayNames.waiting(level, lane);
  // Definitions that were imported for format 1 lack the guard, this sink and the handover, and must go on working.
  const added = <T>(...items: T[]) => (owned.mode === 'check' ? [] : items);
  return {
    exchanges: [
      exchange(GATE, 'fanout'),
      exchange(DUE, 'fanout'),
      exchange(DESTINATIONS, 'headers', UNROUTABLE),
      exchange(UNROUTABLE, 'fanout'),
      // The sink's exchange is its own alternate, so that no policy can give it another.
      ...added(
        exchange(GUARD, 'fanout', UNROUTABLE),
        exchange(SINK, 'fanout', SINK),
        exchange(HANDOVER, 'headers', GATE),
      ),
      ...levels.map((level) => exchange(exchangeOf(level), 'headers')),
    ],
    queues: [
      queue(UNROUTABLE, KEEPING_ARGUMENTS),
      // A level holds on to what reaches no queue, and some 32 of those stall it. This takes a copy of all, and drops it.
      ...added(queue(SINK, SINK_ARGUMENTS)),
      ...levels.map((level) => queue(queueOf(level), waitingQueueArguments(millisOf(level), exchangeOf(level - 1)))),
    ],
    bindings: [
      // They are made again in this order, and the sink must never be the only way out.
      onward(DUE, DESTINATIONS),
      ...added(
        onward(DUE, GUARD),
        onward(GUARD, DESTINATIONS),
        binding(DUE, SINK),
        destinationBinding({ target: 'exchange', name: SINK, label: PROBE }, owned),
      ),
      binding(UNROUTABLE, UNROUTABLE),
      onward(GATE, DUE),
      ...levels.flatMap((level) => [
        binding(exchangeOf(level), queueOf(level), { 'x-match': 'all', [headerOf(level)]: lane }),
        onward(exchangeOf(level), exchangeOf(level - 1), { 'x-match': 'all', [headerOf(level)]: SKIP }),
      ]),
      ...(count > 0 ? added(onward(exchangeOf(0), HANDOVER, { 'x-match': 'all', [headerOf(0)]: HAND_OVER })) : []),
    ],
  };
}

import type { WireQueue } from '#internal';
import { expectEquivalent, notModelled, Refusal, wireTypeOf } from './refusal.js';
import type { Table } from './stored-message.js';

export type Version = '4.2' | '4.3';
export type QueueType = (typeof TYPES)[number];

const TYPES = ['classic', 'quorum', 'stream'] as const;

/** The arguments that each type of queue accepts, in the order in which the broker compares two declarations. */
const ACCEPTED: Readonly<Record<QueueType, readonly string[]>> = {
  classic: names(`expires message-ttl dead-letter-exchange dead-letter-routing-key max-length max-length-bytes
    max-priority overflow queue-mode single-active-consumer queue-type`),
  quorum: names(`dead-letter-exchange dead-letter-routing-key dead-letter-strategy expires max-length max-length-bytes
    overflow single-active-consumer queue-type quorum-initial-group-size delivery-limit message-ttl`),
  stream: names('max-length-bytes queue-type max-age stream-max-segment-size-bytes initial-cluster-size'),
};

const TEN_YEARS = 315_360_000_000;

/** What is wrong with an argument's value, in the broker's words. */
const FAULT_IN: Readonly<Record<string, (value: unknown, table: Table) => string | false>> = {
  'x-expires': (value) => (value === 0 ? '{value_zero,0}' : faultInNumber(value, TEN_YEARS)),
  'x-message-ttl': (value) => faultInNumber(value, TEN_YEARS),
  'x-dead-letter-routing-key': (_, table) => !('x-dead-letter-exchange' in table) && 'routing_key_but_no_dlx_defined',
  'x-dead-letter-strategy': (value) => !/^at-(most|least)-once$/.test(value as string) && 'invalid_dlx_strategy',
  'x-max-length': (value) => faultInNumber(value),
  'x-max-length-bytes': (value) => faultInNumber(value),
  'x-max-priority': (value) => faultInNumber(value, 255, 'max_value_exceeded'),
  'x-overflow': (value) => !/^(drop-head|reject-publish(-dlx)?)$/.test(value as string) && 'invalid_overflow',
  'x-max-age': (value) => !/^\d+[YMDhms]$/.test(value as string) && 'invalid_max_age',
};

export function typeOf({ arguments: table }: WireQueue): QueueType {
  return (table['x-queue-type'] ?? 'classic') as QueueType;
}

function checkArguments(subject: string, queue: WireQueue, version: Version): void {
  const type = typeOf(queue);
  const table = queue.arguments;
  if (!TYPES.includes(type)) throw notModelled(`the queue type '${type}'`);
  // An argument that no type of queue knows is ignored.
  const accepts = (name: string) =>
    acceptedBy(type, version).includes(name) || !TYPES.some((other) => acceptedBy(other, version).includes(name));
  for (const [name, faultIn] of Object.entries(FAULT_IN)) {
    const fault = name in table && accepts(name) && faultIn(table[name], table);
    if (fault) throw new Refusal('PRECONDITION_FAILED', `invalid arg '${name}' for ${subject}: ${fault}`);
  }
  for (const name of Object.keys(table)) {
    if (name.startsWith('x-delayed-retry')) throw notModelled(`the queue argument '${name}'`);
    if (!accepts(name)) throw notForType(subject, type, name);
  }
}

export function checkConsumer(subject: string, type: QueueType, table: Table): void {
  const foreign = type === 'stream' ? 'x-priority' : 'x-stream-offset';
  if (foreign in table) throw notForType(subject, type, foreign);
}

/** Refuses what RabbitMQ refuses of a new queue. */
export function checkQueue(subject: string, queue: WireQueue, version: Version): void {
  checkArguments(subject, queue, version);
  if (version === '4.3' && !queue.durable && !queue.exclusive)
    throw new Refusal('INTERNAL_ERROR', 'Feature `transient_nonexcl_queues` is deprecated.');
  const property = queue.autoDelete
    ? 'auto-delete'
    : queue.exclusive
      ? 'exclusive-owner'
      : !queue.durable && 'non-durable';
  if (typeOf(queue) !== 'classic' && property)
    throw new Refusal('PRECONDITION_FAILED', `invalid property '${property}' for ${subject}`);
}

/** Refuses a declaration that differs from the queue as it exists. */
export function checkRedeclaration(subject: string, queue: WireQueue, current: WireQueue, version: Version): void {
  if (!current.exclusive) expectEquivalent(subject, 'durable', queue.durable, current.durable);
  expectEquivalent(subject, 'auto_delete', queue.autoDelete, current.autoDelete);
  const valueIn = (each: WireQueue, name: string) => (name === 'x-queue-type' ? typeOf(each) : each.arguments[name]);
  for (const name of acceptedBy(typeOf(current), version))
    expectEquivalent(subject, name, valueIn(queue, name), valueIn(current, name));
}

/**
 * Of an argument and a policy's value, the lower number applies, and otherwise the argument. But the policy wins on a
 * stream, and for a quorum queue's `overflow`.
 */
export function effective(name: string, queue: WireQueue, policy: Table): unknown {
  const [own, set] = [queue.arguments[`x-${name}`], policy[name]];
  if (set === undefined) return own;
  if (typeOf(queue) === 'stream' || (typeOf(queue) === 'quorum' && name === 'overflow')) return set;
  // A negative delivery limit means none.
  if ((own as number) < 0 || (set as number) < 0) return Math.max((own ?? -1) as number, set as number);
  return typeof own === 'number' && typeof set === 'number' ? Math.min(own, set) : (own ?? set);
}

/** RabbitMQ 4.2 applies `x-consumer-timeout`, but never checks it. */
function acceptedBy(type: QueueType, version: Version): readonly string[] {
  return type === 'quorum' && version === '4.3' ? [...ACCEPTED.quorum, 'x-consumer-timeout'] : ACCEPTED[type];
}

function names(text: string): string[] {
  return text.split(/\s+/).map((name) => `x-${name}`);
}

function faultInNumber(value: unknown, most = Infinity, tooLarge = 'value_too_large'): string | false {
  if (!Number.isInteger(value)) return `"expected integer, got ${wireTypeOf(value)}"`;
  const number = value as number;
  return number < 0 ? `{value_negative,${number}}` : number > most && `{${tooLarge},${number}}`;
}

function notForType(subject: string, type: QueueType, name: string): Refusal {
  return new Refusal('PRECONDITION_FAILED', `invalid arg '${name}' for ${subject} of queue type rabbit_${type}_queue`);
}

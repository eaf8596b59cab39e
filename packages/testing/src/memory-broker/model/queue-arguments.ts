import type { WireQueue } from '#internal';
import { expectEquivalent, notModelled, Refusal } from './refusal.js';
import type { Table } from './stored-message.js';

export type Version = '4.2' | '4.3';
export type QueueType = 'classic' | 'quorum' | 'stream';

/** Each argument that the broker acts on, and the types of queue that accept it. */
const ACCEPTED_BY: Readonly<Record<string, readonly QueueType[]>> = {
  'x-expires': ['classic', 'quorum'],
  'x-message-ttl': ['classic', 'quorum'],
  'x-dead-letter-exchange': ['classic', 'quorum'],
  'x-dead-letter-routing-key': ['classic', 'quorum'],
  'x-dead-letter-strategy': ['quorum'],
  'x-max-length': ['classic', 'quorum'],
  'x-max-length-bytes': ['classic', 'quorum', 'stream'],
  'x-max-priority': ['classic'],
  'x-overflow': ['classic', 'quorum'],
  'x-queue-mode': ['classic'],
  'x-single-active-consumer': ['classic', 'quorum'],
  'x-delivery-limit': ['quorum'],
  'x-max-age': ['stream'],
  'x-stream-max-segment-size-bytes': ['stream'],
};

export function typeOf({ arguments: table }: WireQueue): QueueType {
  return (table['x-queue-type'] ?? 'classic') as QueueType;
}

/** Refuses what RabbitMQ refuses of a new queue. */
export function checkQueue(subject: string, queue: WireQueue, version: Version): void {
  const type = typeOf(queue);
  const table = queue.arguments;
  const invalid = (what: string, why = '') =>
    new Refusal('PRECONDITION_FAILED', `invalid ${what} for ${subject}${why}`);
  if (!['classic', 'quorum', 'stream'].includes(type)) throw notModelled(`the queue type '${type}'`);
  for (const [name, value] of Object.entries(table)) {
    if (name.startsWith('x-delayed-retry')) throw notModelled(`the queue argument '${name}'`);
    const isRefused =
      name === 'x-consumer-timeout'
        ? version === '4.3' && type === 'classic'
        : ACCEPTED_BY[name]?.includes(type) === false;
    if (isRefused) throw invalid(`arg '${name}'`, ` of queue type rabbit_${type}_queue`);
    const isNumeric = /^x-(expires|message-ttl|max-length|max-priority)/.test(name);
    if (isNumeric && !(Number.isInteger(value) && (value as number) >= (name === 'x-expires' ? 1 : 0)))
      throw invalid(`arg '${name}'`, `: {value_unacceptable,${value as string}}`);
  }
  if ('x-dead-letter-routing-key' in table && !('x-dead-letter-exchange' in table))
    throw invalid("arg 'x-dead-letter-routing-key'", ': routing_key_but_no_dlx_defined');
  const property = queue.autoDelete
    ? 'auto-delete'
    : queue.exclusive
      ? 'exclusive-owner'
      : !queue.durable && 'non-durable';
  if (type !== 'classic' && property) throw invalid(`property '${property}'`);
  if (version === '4.3' && !queue.durable && !queue.exclusive)
    throw new Refusal('INTERNAL_ERROR', 'Feature `transient_nonexcl_queues` is deprecated.');
}

/** Refuses a declaration that differs from the queue as it exists. */
export function checkRedeclaration(subject: string, queue: WireQueue, current: WireQueue): void {
  if (!current.exclusive) expectEquivalent(subject, 'durable', queue.durable, current.durable);
  expectEquivalent(subject, 'auto_delete', queue.autoDelete, current.autoDelete);
  expectEquivalent(subject, 'x-queue-type', typeOf(queue), typeOf(current));
  for (const [name, types] of Object.entries(ACCEPTED_BY))
    if (types.includes(typeOf(current)))
      expectEquivalent(subject, name, queue.arguments[name], current.arguments[name]);
}

/** Of an argument and a policy's value, the lower number applies, and otherwise the argument. */
export function effective(name: string, table: Table, policy: Table): unknown {
  const [own, set] = [table[`x-${name}`], policy[name]];
  return typeof own === 'number' && typeof set === 'number' ? Math.min(own, set) : (own ?? set);
}

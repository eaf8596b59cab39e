import { HeaderNames } from '../message/header-names';
import { MINUTE } from '../support/duration';
import type { CompleteDeclarations, Declarations, Owned } from '../topology/declarations';
import { waitingQueueArguments } from './waiting-queues';

/**
 * The way through a wait in the broker. Exchanges on both sides keep the routing key, which the default exchange would
 * replace:
 *
 *     <queue>.retry (headers)  ->  <queue>.retry.<ms> (TTL)  ->  <queue>.retry.return (fanout)  ->  <queue>
 */
export const RetryNames = {
  entry: (queue: string) => `${queue}.retry`,
  waiting: (queue: string, millis: number) => `${queue}.retry.${millis}`,
  exit: (queue: string) => `${queue}.retry.return`,
  due: (queue: string) => `${queue}.retry.due`,
  isWaiting: (name: unknown) => typeof name === 'string' && /\.retry\.(\d+|due)$/.test(name),
  /** The queue that a waiting queue or an exit serves. */
  ownerOf: (name: string) => /^(.*)\.retry\.(\d+|due|return)$/s.exec(name)?.[1],
} as const;

/** The way from any wait back to this queue alone. */
export function returnDeclarations(queue: string, owned: Owned): CompleteDeclarations {
  const name = RetryNames.exit(queue);
  return {
    exchanges: [{ ...owned, name, type: 'fanout', durable: true, autoDelete: false, internal: false, arguments: {} }],
    queues: [],
    bindings: [
      { ...owned, source: name, target: 'queue', destination: queue, key: '', arguments: {}, isOptional: true },
    ],
  };
}

/**
 * Where retries fall due if their own queue refuses messages while it is full: the broker would try a refused one again
 * only after three minutes. The listener consumes both queues. What no listener takes moves on to the queue itself.
 */
export function dueDeclarations(queue: string, owned: Owned): Declarations {
  const table = waitingQueueArguments(10 * MINUTE, RetryNames.exit(queue));
  const lasting = { ...owned, durable: true, exclusive: false, autoDelete: false };
  return {
    ...returnDeclarations(queue, owned),
    queues: [{ ...lasting, name: RetryNames.due(queue), arguments: table }],
  };
}

export function retryDeclarations(queue: string, millis: number, owned: Owned): Declarations {
  const [entry, waiting] = [RetryNames.entry(queue), RetryNames.waiting(queue, millis)];
  const lasting = { ...owned, durable: true, autoDelete: false };
  const back = returnDeclarations(queue, owned);
  const selector = { 'x-match': 'all', [HeaderNames.retryWait]: String(millis) };
  return {
    exchanges: [{ ...lasting, name: entry, type: 'headers', internal: false, arguments: {} }, ...back.exchanges],
    queues: [
      { ...lasting, name: waiting, exclusive: false, arguments: waitingQueueArguments(millis, RetryNames.exit(queue)) },
    ],
    bindings: [
      ...back.bindings,
      { ...owned, source: entry, target: 'queue', destination: waiting, key: '', arguments: selector },
    ],
  };
}

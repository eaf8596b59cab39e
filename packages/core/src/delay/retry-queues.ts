import { HeaderNames } from '../message/header-names';
import type { Declarations, Owned } from '../topology/declarations';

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
  isWaiting: (name: unknown) => typeof name === 'string' && /\.retry\.\d+$/.test(name),
} as const;

/** The only arguments with which a broker that is stopped or killed loses none of the messages that wait. */
export function waitingQueueArguments(millis: number, nextExchange: string): Record<string, unknown> {
  return {
    'x-queue-type': 'quorum',
    'x-message-ttl': millis,
    'x-dead-letter-exchange': nextExchange,
    'x-dead-letter-strategy': 'at-least-once',
    'x-overflow': 'reject-publish',
  };
}

export function retryDeclarations(queue: string, millis: number, owned: Owned): Declarations {
  const [entry, waiting, exit] = [RetryNames.entry(queue), RetryNames.waiting(queue, millis), RetryNames.exit(queue)];
  const lasting = { ...owned, durable: true, autoDelete: false };
  const binding = { ...owned, target: 'queue', key: '' } as const;
  return {
    exchanges: [
      { ...lasting, name: entry, type: 'headers', internal: false, arguments: {} },
      { ...lasting, name: exit, type: 'fanout', internal: false, arguments: {} },
    ],
    queues: [{ ...lasting, name: waiting, exclusive: false, arguments: waitingQueueArguments(millis, exit) }],
    bindings: [
      { ...binding, source: exit, destination: queue, arguments: {} },
      {
        ...binding,
        source: entry,
        destination: waiting,
        arguments: { 'x-match': 'all', [HeaderNames.retryWait]: String(millis) },
      },
    ],
  };
}

/** Under a policy with a length limit, a queue without this drops its oldest messages. */
export const REFUSES_WHEN_FULL = { 'x-overflow': 'reject-publish' } as const;

/** The only arguments with which a broker that is stopped or killed loses none of the messages that wait. */
export function waitingQueueArguments(millis: number, nextExchange: string): Record<string, unknown> {
  return {
    'x-queue-type': 'quorum',
    'x-message-ttl': millis,
    'x-dead-letter-exchange': nextExchange,
    'x-dead-letter-strategy': 'at-least-once',
    ...REFUSES_WHEN_FULL,
  };
}

/** RabbitMQ 4 lets a priority above 4 jump a quorum queue, where it would hold back the messages that are due. */
export function jumpsTheQueue(priority = 0): boolean {
  return priority > 4;
}

/** The limit is the highest that every version accepts: with the default, 20 reads of a message would drop it. */
export const KEEPING_ARGUMENTS = { 'x-queue-type': 'quorum', 'x-delivery-limit': 2 ** 31 - 1 } as const;

/** How often a waiting message is requeued to keep its queue in use. A policy with a delivery limit of 5 is common. */
export const REQUEUES_WHILE_WAITING = 5;

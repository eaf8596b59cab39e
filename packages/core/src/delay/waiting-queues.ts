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

/** The limit is the highest that every version takes: with the default, 20 looks at a message would drop it. */
export const KEEPING_ARGUMENTS = { 'x-queue-type': 'quorum', 'x-delivery-limit': 2 ** 31 - 1 } as const;

import { quote } from '#internal';
import type { QueueFacts } from './queue-facts.js';

/** From 4.0 on, a quorum queue drops a message that has come back more often. */
const DEFAULT_LIMIT = 20;

export function notADeadLetterQueue(stream: string): string {
  return `${quote(stream)} is a stream, so no message can be taken out of it. A dead-letter queue must be a classic or a quorum queue.`;
}

/**
 * A read counts as a delivery. This returns the count from which a message must be stored again instead of requeued:
 * half of the queue's limit, which leaves room for reads that are killed.
 */
export function renewalCount(
  queue: string,
  isUsersOwn: boolean,
  facts: QueueFacts,
  notify: (text: string) => void,
): number {
  if (facts.type === 'stream') throw new Error(notADeadLetterQueue(queue));
  if (facts.type !== undefined && facts.type !== 'quorum') return Infinity;
  // A negative limit is none on 4.x, and drops immediately on 3.10.
  const given = facts
    .valuesOf('delivery-limit')
    .filter((each) => typeof each === 'number')
    .map((each) => (each < 0 ? 1 : each));
  const limit = given.length > 0 ? Math.min(...given) : DEFAULT_LIMIT;
  if (limit === 0) {
    throw new Error(
      `${quote(queue)} has a delivery limit of 0, so reading it could drop its messages. Raise the limit.`,
    );
  }
  const half = Math.floor(limit / 2);
  if (facts.isComplete) return half;
  // A policy may have lowered what the configuration says.
  if (!isUsersOwn) return Math.min(half, DEFAULT_LIMIT / 2);
  notify(
    `If ${quote(queue)} is a quorum queue, each read counts toward its delivery limit, which is not known without ` +
      '--management-url. So a message that was delivered before is copied to the back of the queue, which resets its count.',
  );
  return Math.min(half, 1);
}

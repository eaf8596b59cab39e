import { type BrokerSession, HelperQueues, isRefusal, quote, sleep } from '#internal';
import { exclusiveQueue } from '../exclusive-queue.js';

const PATIENCE = 30_000;

/**
 * Waits until no other process that takes this lock reads a queue's parked messages: each would see only a part, and
 * requeue it out of order. The lock ends with the connection at the latest. Where it cannot be declared, there is none.
 */
export async function lockParked(session: BrokerSession, queue: string): Promise<AsyncDisposable | undefined> {
  const name = `${HelperQueues.parking(queue)}.lock`;
  if (Buffer.byteLength(name) > 255) return undefined;
  const release = () => session.borrow((channel) => channel.deleteQueue(name)).then(ignore, ignore);
  for (const deadline = performance.now() + PATIENCE; performance.now() < deadline; await sleep(200)) {
    try {
      await session.borrow((channel) => channel.declareQueue(exclusiveQueue(name)));
      return { [Symbol.asyncDispose]: release };
    } catch (error) {
      if (isRefusal(error, 'accessRefused')) return undefined;
      if (!isRefusal(error, 'locked')) throw error;
    }
  }
  throw new Error(`Another console is still busy with the parked messages of ${quote(queue)}. Try again.`);
}

function ignore(): void {}

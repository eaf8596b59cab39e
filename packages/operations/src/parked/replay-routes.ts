import { HelperQueues, isRefusal, type Outgoing, type ParkedMessage, quote } from '#internal';
import { Policies } from '../policies/effective-policy.js';
import { limitsOf } from '../policies/queue-limits.js';
import { asRecordQueue, recordQueueNamed } from '../record-queues.js';
import { readerAdvice } from '../streams/reader-advice.js';
import { readListing } from '../topology/listing.js';
import type { DeadLetters } from './dead-letters.js';
import { dropsOver, type Load, queuesReached, replayRisk } from './replay-risk.js';

/** Where the copies go. `admit` throws if one could be lost there, or push out another message. */
export interface Route {
  copyOf(message: ParkedMessage): Outgoing;
  admit(copy: Outgoing): void;
  /** Why there should be no replay at all. */
  readonly risk?: string;
}

export async function toQueue(letters: DeadLetters, name: string, load: Load): Promise<Route> {
  const { session, management, surroundings } = letters;
  const counts = await countsOf(letters, name);
  const declared = { name, arguments: surroundings.setUp?.own.queues.get(name)?.arguments ?? {} };
  const queue = management ? await management.queue(name) : { ...declared, type: await session.typeOf(name) };
  await refuseStreams(letters, name, queue.type);
  await refuseRecordQueues(letters, queue);
  const policies = (await management?.policies()) ?? new Policies([], [], session.brokerVersion);
  const limits = limitsOf(queue, queue.type, policies);
  let freeBytes = limits.dropsHead ? limits.bytes : Infinity;
  return {
    risk: replayRisk(name, limits, counts, load),
    copyOf: (message) => message.replayTo(name),
    admit({ body }) {
      if ((freeBytes -= body.length) < 0) throw new Error(dropsOver(name, limits.bytes, 'byte'));
    },
  };
}

/** Only the message says where it goes, so the queues are checked for each one. */
export async function toExchanges(letters: DeadLetters): Promise<Route> {
  const { management } = letters;
  const copyOf = (message: ParkedMessage) => message.resend();
  if (!management) return { copyOf, admit() {} };
  const [listing, policies] = await Promise.all([readListing(management), management.policies()]);
  const bound = new Set(
    listing.bindings
      .filter(({ source }) => source !== '' && !HelperQueues.isOfDelays(source))
      .map(({ destination }) => destination),
  );
  const queues = listing.queue.filter(
    ({ name, type, exclusive }) => bound.has(name) && type !== 'stream' && !exclusive,
  );
  const limited = queues
    .map((queue) => ({ name: queue.name, limits: limitsOf(queue, queue.type, policies), messages: 0, bytes: 0 }))
    .filter(({ name, limits }) => replayRisk(name, limits, undefined, { messages: 1 }));
  const counts = await Promise.all(limited.map(({ name }) => countsOf(letters, name)));
  return {
    copyOf,
    admit({ exchange, routingKey, body }) {
      const reached = limited.length > 0 && queuesReached(exchange, routingKey, listing);
      for (const [index, each] of limited.entries()) {
        if (!reached || !reached.has(each.name)) continue;
        const { name, limits } = each;
        const risk = replayRisk(name, limits, counts[index], { messages: ++each.messages });
        if (risk) throw new Error(risk);
        if (limits.dropsHead && (each.bytes += body.length) > limits.bytes)
          throw new Error(dropsOver(name, limits.bytes, 'byte'));
      }
    },
  };
}

/** Nothing if the user may not ask: some versions allow that only with permissions on the queue, which a replay does not need. */
export async function countsOf({ session }: DeadLetters, queue: string) {
  try {
    const counts = await session.queueInfo(queue);
    if (counts) return counts;
  } catch (error) {
    if (isRefusal(error, 'accessRefused')) return undefined;
    throw error;
  }
  throw new Error(
    `The queue ${quote(queue)} does not exist, so no message can be replayed to it. Start its application first.`,
  );
}

async function refuseStreams(letters: DeadLetters, queue: string, type: string | undefined): Promise<void> {
  const { session, management, surroundings } = letters;
  if (type === 'stream') {
    throw new Error(
      `Nothing was replayed. ${quote(queue)} is a stream, so the copies would stay in it and reach all of its readers. ` +
        (await readerAdvice(queue, surroundings.setUp, management)),
    );
  }
  const reader = /^(.+\..+)\.lock$/s.exec(queue)?.[1];
  const positions = reader && HelperQueues.reader.position(reader);
  if (positions && Buffer.byteLength(positions) <= 255 && (await session.isStream(positions))) {
    throw new Error(
      `Nothing was replayed. ${quote(queue)} is the lock of a stream's reader, which discards what it gets. Use ${quote(reader)} instead.`,
    );
  }
}

/** A lock discards what it gets, and a crash log drops it after a day. */
async function refuseRecordQueues(letters: DeadLetters, queue: Parameters<typeof asRecordQueue>[0]): Promise<void> {
  const { session, management, selection, surroundings } = letters;
  const { name } = queue;
  const named = management ? asRecordQueue(queue) : recordQueueNamed(name);
  // Only a listener's queue has a parking queue.
  const hasParkingQueue = name === selection.queue && !selection.from;
  if (!named || hasParkingQueue || surroundings.setUp?.own.queues.has(name)) return;
  // AMQP does not show a queue's arguments, but each of these has an exchange of the same name.
  if (!management && !(await session.exists('exchange', name))) return;
  const advice = named.role === 'limit' ? '' : ` Use ${quote(named.owner)} instead.`;
  throw new Error(
    `Nothing was replayed. ${quote(name)} is the ${named.role} of a listener, which discards what it gets.${advice}`,
  );
}

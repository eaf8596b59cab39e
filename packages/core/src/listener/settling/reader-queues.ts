import { KEEPING_ARGUMENTS } from '../../delay/waiting-queues';
import type { CompleteDeclarations, Owned } from '../../topology/declarations';

/** The helpers of a named reader of a stream. Its own queue, `<stream>.<reader>`, takes the messages that are replayed. */
export const ReaderNames = {
  queue: (stream: string, reader: string) => `${stream}.${reader}`,
  /** A queue whose single active consumer is the process that reads. */
  lock: (queue: string) => `${queue}.lock`,
  /** A small stream of saved positions, and the exchange that leads to it and to the lock. */
  position: (queue: string) => `${queue}.position`,
  /** The reader's own queue, if this is the name of its positions. */
  ownerOf: (name: string) => /^(.+\..+)\.position$/s.exec(name)?.[1],
} as const;

/** The routing keys of the reader's exchange. */
export const ReaderKeys = { lock: 'lock', position: 'position' } as const;

/**
 * The positions are in a stream, since anyone can read one without taking anything from it, and since no policy for queues
 * (a TTL, an expiry, a delivery limit) applies to it.
 */
const POSITION_ARGUMENTS = {
  'x-queue-type': 'stream',
  'x-max-length-bytes': 200_000,
  'x-stream-max-segment-size-bytes': 50_000,
} as const;

export function readerDeclarations(queue: string, owned: Owned): CompleteDeclarations {
  const [lock, position] = [ReaderNames.lock(queue), ReaderNames.position(queue)];
  const lasting = { ...owned, durable: true, exclusive: false, autoDelete: false };
  const binding = { ...owned, source: position, target: 'queue', arguments: {} } as const;
  return {
    exchanges: [
      { ...owned, name: position, type: 'direct', durable: true, autoDelete: false, internal: false, arguments: {} },
    ],
    queues: [
      { ...lasting, name: queue, isHelper: true, arguments: KEEPING_ARGUMENTS },
      { ...lasting, name: lock, arguments: { 'x-queue-type': 'quorum', 'x-single-active-consumer': true } },
      { ...lasting, name: position, arguments: POSITION_ARGUMENTS },
    ],
    bindings: [
      { ...binding, destination: lock, key: ReaderKeys.lock },
      { ...binding, destination: position, key: ReaderKeys.position },
    ],
  };
}

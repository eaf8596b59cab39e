// Finding the named readers of streams, by the names of their helper queues.
import { HelperQueues, type QueuePlan } from '#internal';
import type { ListedQueue } from '../management.js';

export interface Reader {
  /** `<stream>.<reader>`: its own queue, for which its messages are parked. */
  readonly name: string;
  readonly stream: string;
  readonly reader: string;
}

export function readerOf(name: string, stream: string): Reader {
  return { name, stream, reader: name.slice(stream.length + 1) };
}

/** The queue for which a plan's messages are parked. A plan of the previous release has no `home`. */
export function homeOf(plan: QueuePlan): string {
  return plan.replay?.name ?? plan.name;
}

export function readersIn(plans: readonly QueuePlan[]): Reader[] {
  return uniqueReaders(plans.flatMap(({ name, replay }) => (replay ? readerOf(replay.name, name) : [])));
}

export function listedReaders(listed: readonly ListedQueue[]): Reader[] {
  const names = new Set(listed.map(({ name }) => name));
  const streams = new Set(listed.filter(({ type }) => type === 'stream').map(({ name }) => name));
  return [...streams].flatMap((positions) => {
    const name = HelperQueues.reader.ownerOf(positions);
    if (name === undefined || !names.has(HelperQueues.reader.lock(name))) return [];
    const candidates = possibleStreams(name);
    return readerOf(name, candidates.find((each) => streams.has(each)) ?? candidates[0]!);
  });
}

/** Both parts of `<stream>.<reader>` may have dots. The longest comes first. */
export function possibleStreams(name: string): string[] {
  const words = name.split('.');
  return words.slice(1).map((_, index) => words.slice(0, -1 - index).join('.'));
}

/** Sorted by name. Of two with one name, the later counts. */
export function uniqueReaders(readers: readonly Reader[]): Reader[] {
  const byName = new Map(readers.map((each) => [each.name, each]));
  return [...byName.keys()].sort().map((name) => byName.get(name)!);
}

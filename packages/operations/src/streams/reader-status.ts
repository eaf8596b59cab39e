import { HelperQueues, isRefusal, messageOf, quote } from '#internal';
import type { ListedQueue } from '../management.js';
import type { ParkedCount } from '../parked-count.js';
import { lagOf } from './lag.js';
import type { Reader } from './readers.js';
import type { StreamProbe } from './stream-probe.js';

interface Sources {
  readonly probe: StreamProbe;
  readonly listed: readonly ListedQueue[] | undefined;
  readonly parkingOf: (queue: string) => Promise<ParkedCount>;
  /** Gets what the operator should know. */
  readonly notes: string[];
  /** Gets each read that failed. */
  readonly problems: string[];
}

/** Where each of one stream's readers is. What is not known is null. */
export async function readerStatus(
  stream: { readonly name: string; readonly exists: boolean | null },
  readers: readonly Reader[],
  sources: Sources,
) {
  const { probe, notes, problems } = sources;
  const counted = await Promise.all(readers.map((reader) => countsOf(reader, sources)));
  const present = counted.filter(({ exists }) => exists !== false).map(({ name }) => name);
  const offsets = present.length > 0 ? await probe.offsetsOf(stream.name, present) : undefined;
  const known = (value: number | undefined | Error, subject: string) => {
    if (!(value instanceof Error)) return value ?? null;
    (isRefusal(value, 'accessRefused') ? notes : problems).push(
      `${subject} could not be read: ${messageOf(value).replace(/\.$/, '')}.`,
    );
    return null;
  };
  const ends = stream.exists === false ? undefined : offsets;
  const firstOffset = known(ends?.first, `The stream ${quote(stream.name)}`);
  const lastOffset = known(ends?.last, `The stream ${quote(stream.name)}`);
  return counted.map((row) => {
    const subject = `The reader ${quote(row.name)}`;
    const position = known(offsets?.positions[present.indexOf(row.name)], `The position of ${quote(row.name)}`);
    const lag = lagOf(position, firstOffset, lastOffset);
    if (row.exists === false) notes.push(`${subject} does not exist on the broker. Its application creates it.`);
    if (lag.overtaken)
      notes.push(
        `${subject} was overtaken by the stream's retention: the messages between offsets ${position} and ` +
          `${firstOffset} are gone.`,
      );
    if (lag.pastEnd)
      notes.push(
        `${subject} is past the end of its stream. If the stream was deleted and created again, the reader begins ` +
          'again at the first message. With lastOffset, it is down until that returns -1.',
      );
    return { ...row, position, firstOffset, lastOffset, ...lag };
  });
}

async function countsOf(reader: Reader, { probe, listed, notes, parkingOf }: Sources) {
  const infoOf = async (queue: string) => {
    // The broker logs an error for each check of a queue that is missing.
    if (listed?.some(({ name }) => name === queue) === false) return undefined;
    return probe.session.queueInfo(queue).catch((error: unknown) => {
      if (!isRefusal(error, 'accessRefused')) throw error;
      notes.push(`Not counted: ${error.message}.`);
      return null;
    });
  };
  const { name } = reader;
  const [own, lock, { parked }] = await Promise.all([
    infoOf(name),
    infoOf(HelperQueues.reader.lock(name)),
    parkingOf(name),
  ]);
  return {
    ...reader,
    exists: lock === null ? null : !!lock,
    /** Whether a process holds its lock. */
    active: lock === null ? null : !!lock?.consumers,
    /** Replayed, and not yet delivered. */
    replays: own === null ? null : (own?.ready ?? 0),
    parked,
  };
}

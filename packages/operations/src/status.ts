import { type BrokerSession, HelperQueues, isRefusal, messageOf, quote } from '#internal';
import type { Broker } from './broker.js';
import type { ListedQueue } from './management.js';
import { type ParkedCount, parkedCount } from './parked-count.js';
import { partitionStatus } from './partition-status.js';
import { asRecordQueue } from './record-queues.js';
import { isProbe } from './same-broker.js';
import { namesIn, type SetUp } from './set-up.js';
import { readerStatus } from './streams/reader-status.js';
import { listedReaders, type Reader, readersIn, uniqueReaders } from './streams/readers.js';
import { StreamProbe } from './streams/stream-probe.js';
import { UsageError } from './usage-error.js';

/**
 * Counts the messages of the given queues; with none given, of the configured queues, or of all. A stream comes with its
 * readers, and a reader with its stream. What is not known is null.
 */
export async function queueStatus(
  broker: Broker,
  setUp: SetUp | undefined,
  given: readonly string[],
  connected?: StreamProbe,
  /** The queues and readers of the status before this one. */
  last?: readonly (ParkedCount & { readonly name: string })[],
) {
  const probe = connected ?? new StreamProbe(await broker.connect());
  const { session } = probe;
  const notes: string[] = [];
  /** What should have been counted, and could not be. */
  const problems: string[] = [];
  const listed = await broker
    .management([...given, ...namesIn(setUp)])
    .then((management) => management?.queues())
    .catch((error: unknown) => void problems.push(messageOf(error)));
  const { names, readers } = await subjectsOf(given, setUp, listed, probe);
  if (!names) {
    const advice = 'AMQP cannot list queues. Pass queue names, or pass --app, --config or --management-url.';
    throw broker.managementUrl ? new Error(`${problems[0]}\n${advice}`) : new UsageError(advice);
  }
  // Some versions let a user check only the queues that it has permissions on.
  const hidden = (error: unknown) => {
    if (!isRefusal(error, 'accessRefused')) throw error;
    notes.push(`Not counted: ${error.message}.`);
    return null;
  };
  const readyIn = async (name: string) =>
    listed?.some((each) => each.name === name) === false
      ? 0
      : session.queueInfo(name).then((counts) => counts?.ready ?? 0, hidden);

  const parkingOf = (queue: string) =>
    parkedCount(
      queue,
      { session, listed, readyIn },
      last?.find(({ name }) => name === queue),
    );

  const rowOf = async (name: string) => {
    const entry = listed?.find((each) => each.name === name);
    let isHidden = false;
    const counts = await session.queueInfo(name).catch((error: unknown) => {
      // Only its own connection may ask about an exclusive queue.
      isHidden = !isRefusal(error, 'locked');
      if (isHidden) hidden(error);
      return { ready: entry?.messages_ready ?? null, consumers: null };
    });
    if (!counts) notes.push(`The queue ${quote(name)} does not exist.`);
    // A user with no permission on a queue's partitions has none.
    const { partitions, holding } =
      (await partitionStatus(name, session, setUp, listed).catch((error: unknown) => {
        if (!isRefusal(error, 'accessRefused') || setUp?.plans.some((plan) => plan.name === name && plan.partitions))
          hidden(error);
      })) ?? {};
    const own = { ready: counts?.ready ?? null, unacked: entry?.messages_unacknowledged ?? null };
    const parts = [own, ...(partitions ?? []), ...(holding ? [holding] : [])];
    const [ready, unacked] = [sum(parts.map((each) => each.ready)), sum(parts.map((each) => each.unacked))];
    // The one consumer of a partitioned queue only moves its messages.
    const consumers = partitions ? sum(partitions.map((each) => each.consumers)) : (counts?.consumers ?? null);
    const waits = waitingQueuesOf(name, setUp, listed);
    const ignored = HelperQueues.ignored(name);
    const isOfSaga = setUp?.helpers.queues.has(ignored) ?? listed?.some((each) => each.name === ignored);
    // A stream never counts a consumer.
    const isStream = entry
      ? entry.type === 'stream'
      : (isDeclaredStream(name, setUp) ?? (consumers === 0 && (await probe.isStream(name))));
    return {
      name,
      ...(isStream && { type: 'stream' as const, retained: ready }),
      exists: isHidden && !entry ? null : !!counts,
      ready,
      unacked,
      total: ready === null || unacked === null ? null : ready + unacked,
      consumers: isStream ? null : consumers,
      ...(partitions && { partitions }),
      waiting: waits ? sum(await Promise.all(waits.map(readyIn))) : null,
      ...(await parkingOf(name)),
      ...(isOfSaga && { ignored: await readyIn(ignored) }),
    };
  };
  const queues = await Promise.all(names.map(rowOf));
  const streams = queues.filter(({ name, type }) => type || readers.some(({ stream }) => stream === name));
  const plain = queues.filter((row) => !streams.includes(row));
  if (!listed && (plain.length > 0 || streams.length === 0))
    notes.unshift('Unacked and total need the management API (--management-url).');
  if (plain.some(({ name }) => !waitingQueuesOf(name, setUp, listed)))
    notes.push("Waiting needs the queue's listener (--app) or the management API.");
  const [delayed, unroutable, unmatched] = await Promise.all([
    countDelayed(session, listed).catch(hidden),
    readyIn(HelperQueues.unroutable),
    readyIn(HelperQueues.unmatched),
  ]);
  const readerRows = streams.map((stream) => {
    const own = readers.filter((each) => each.stream === stream.name);
    if (own.length === 0 && stream.exists && (!listed || (setUp && given.length === 0)))
      notes.push(
        `To see the readers of the stream ${quote(stream.name)}, name one as ${quote(`${stream.name}.<reader>`)}, or ` +
          'name the stream and pass --management-url.',
      );
    return readerStatus(stream, own, { probe, listed, notes, problems, parkingOf });
  });
  const allReaders = (await Promise.all(readerRows)).flat();
  return {
    queues,
    readers: allReaders,
    delayed,
    unroutable,
    unmatched,
    problems,
    notes: [...new Set([...notes, ...broker.notes])],
  };
}

async function subjectsOf(
  given: readonly string[],
  setUp: SetUp | undefined,
  listed: readonly ListedQueue[] | undefined,
  probe: StreamProbe,
): Promise<{ names: readonly string[] | undefined; readers: Reader[] }> {
  const declared = readersIn(setUp?.plans ?? []);
  if (given.length === 0 && setUp) return { names: namesIn(setUp), readers: declared };
  const known = uniqueReaders([...listedReaders(listed ?? []), ...declared]);
  if (given.length === 0) {
    // The helpers of a deleted stream show as the leftover queues that they are.
    const names = listed && withoutHelpers(listed);
    return { names, readers: known.filter(({ stream }) => names?.includes(stream)) };
  }
  const named = await Promise.all(
    given.map(
      async (name) =>
        known.find((each) => each.name === name) ??
        (listed || setUp?.own.queues.has(name) ? undefined : probe.readerNamed(name)),
    ),
  );
  const names = given.map((name, index) => named[index]?.stream ?? name);
  return {
    names: names.filter((name, index) => !named[index] || (!given.includes(name) && names.indexOf(name) === index)),
    readers: uniqueReaders([
      ...known.filter(({ stream }) => given.includes(stream)),
      ...named.filter((each) => each !== undefined),
    ]),
  };
}

/** Undefined if the configuration does not say. */
function isDeclaredStream(queue: string, setUp: SetUp | undefined): boolean | undefined {
  if (setUp?.plans.some(({ name, stream }) => name === queue && stream)) return true;
  const declared = setUp?.own.queues.get(queue);
  return declared && declared.arguments['x-queue-type'] === 'stream';
}

function sum(counts: readonly (number | null)[]): number | null {
  return counts.reduce((total, each) => (total === null || each === null ? null : total + each), 0);
}

export function withoutHelpers(listed: readonly ListedQueue[]): string[] {
  const names = new Set(listed.map(({ name }) => name));
  const { lock, position } = HelperQueues.reader;
  const ofReaders = new Set(
    listedReaders(listed)
      .filter(({ stream }) => names.has(stream))
      .flatMap(({ name }) => [name, lock(name), position(name)]),
  );
  const isHelper = (queue: ListedQueue) => {
    const { name } = queue;
    const record = asRecordQueue(queue);
    const owner =
      record?.owner ??
      HelperQueues.partition.parse(name)?.queue ??
      name.replace(/\.((dlq|ignored|retry\.(\d+|due))(\.lock)?|sweep\.lock)$/, '');
    return (
      record?.role === 'limit' ||
      HelperQueues.isOfDelays(name) ||
      isProbe(name) ||
      ofReaders.has(name) ||
      (owner !== name && names.has(owner))
    );
  };
  return listed
    .filter((queue) => !isHelper(queue))
    .map(({ name }) => name)
    .sort();
}

function waitingQueuesOf(queue: string, setUp: SetUp | undefined, listed: readonly ListedQueue[] | undefined) {
  if (listed) return listed.map(({ name }) => name).filter((name) => HelperQueues.retryOwner(name) === queue);
  const plans = setUp?.plans.filter(({ name }) => name === queue) ?? [];
  if (plans.length === 0) return undefined;
  return [...new Set(plans.flatMap((plan) => plan.brokerWaits))].map((wait) => HelperQueues.retry(queue, wait));
}

/** Levels are declared from the lowest up, so the first that is missing is the end. */
async function countDelayed(session: BrokerSession, listed: readonly ListedQueue[] | undefined): Promise<number> {
  // The broker logs an error for each check of a queue that is missing.
  const countsOf = async (name: string) =>
    listed?.some((each) => each.name === name) === false ? undefined : session.queueInfo(name);
  let total = 0;
  for (const lane of ['normal', 'high'] as const) {
    for (let level = 0, counts; (counts = await countsOf(HelperQueues.delayLevel(level, lane))); level++)
      total += counts.ready;
  }
  return total;
}

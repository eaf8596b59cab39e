import {
  DelayNames,
  isDelayName,
  isRefusal,
  type Link,
  messageOf,
  parkingQueueOf,
  quote,
  ReplyCode,
  RetryNames,
} from '#internal';
import { Broker, countsOf } from './broker.js';
import type { ListedQueue } from './management.js';
import { readSource, type Source, type SourceOptions } from './source.js';
import { count, Exit, print, printJson, table, UsageError } from './terminal.js';

const COLUMNS = ['ready', 'unacked', 'total', 'consumers', 'waiting', 'parked'] as const;

export async function status(given: string[], options: SourceOptions & { json?: boolean }): Promise<number> {
  const source = await readSource(options);
  await using broker = Broker.need(options, source);
  const link = await broker.connect();
  const notes: string[] = [];
  const listed = await broker.management?.queues().catch((error: unknown) => void notes.push(messageOf(error)));
  if (!listed) notes.push('Unacked and total need the management API (--management-url).');
  const names = given.length > 0 ? given : source ? namesIn(source) : listed && withoutHelpers(listed);
  if (!names) {
    const cure = 'AMQP cannot list queues. Name some, or give --app, --config or --management-url.';
    throw broker.management ? new Error(`${notes[0]}\n${cure}`) : new UsageError(cure);
  }
  // Some versions let a user look only at the queues that it has permissions on.
  const hidden = (error: unknown) => {
    if (!isRefusal(error, ReplyCode.accessRefused)) throw error;
    notes.push(`Counted as 0: ${error.message}.`);
    return undefined;
  };
  const readyIn = async (name: string) =>
    listed?.some((each) => each.name === name) === false ? 0 : ((await countsOf(link, name).catch(hidden))?.ready ?? 0);

  const rowOf = async (name: string) => {
    const entry = listed?.find((each) => each.name === name);
    const counts = await countsOf(link, name).catch((error: unknown) => {
      // Only its own connection may ask about an exclusive queue.
      if (!isRefusal(error, ReplyCode.locked) && !isRefusal(error, ReplyCode.accessRefused)) throw error;
      return { ready: entry?.messages_ready ?? null, consumers: null };
    });
    if (!counts) notes.push(`The queue ${quote(name)} does not exist.`);
    const { ready = null, consumers = null } = counts ?? {};
    const unacked = entry?.messages_unacknowledged ?? null;
    const waits = waitingQueuesOf(name, source, listed);
    return {
      name,
      exists: !!counts,
      ready,
      unacked,
      total: ready === null || unacked === null ? null : ready + unacked,
      consumers,
      waiting: waits ? (await Promise.all(waits.map(readyIn))).reduce((sum, each) => sum + each, 0) : null,
      parked: Buffer.byteLength(parkingQueueOf(name)) > 255 ? 0 : await readyIn(parkingQueueOf(name)),
    };
  };
  const queues = await Promise.all(names.map(rowOf));
  if (queues.some(({ waiting }) => waiting === null))
    notes.push("Waiting needs the queue's listener (--app) or the management API.");
  const [delayed, unroutable] = await Promise.all([
    countDelayed(link).catch((error: unknown) => hidden(error) ?? 0),
    readyIn(DelayNames.unroutable),
  ]);

  if (options.json) printJson({ queues, delayed, unroutable, notes });
  else {
    print([
      ...table(
        ['queue', ...COLUMNS],
        queues.map((row) => [row.name, ...COLUMNS.map((column) => row[column])]),
      ),
      ...(delayed > 0 ? [`Delayed in this virtual host: ${count(delayed, 'message')}.`] : []),
      ...(unroutable > 0 ? [`In ${DelayNames.unroutable}: ${count(unroutable, 'message')}.`] : []),
      ...notes,
    ]);
  }
  return queues.every((row) => row.exists) ? Exit.ok : Exit.problem;
}

function namesIn({ own, plans }: Source): string[] {
  const names = new Set([...own.queues.keys(), ...plans.map(({ name }) => name)]);
  return [...names].filter((name) => !own.queues.get(name)?.anonymous).sort();
}

function withoutHelpers(listed: readonly ListedQueue[]): string[] {
  const names = new Set(listed.map(({ name }) => name));
  const isHelper = (name: string) => {
    const owner = name.replace(/\.(dlq|retry\.\d+)$/, '');
    return isDelayName(name) || (owner !== name && names.has(owner));
  };
  return [...names].filter((name) => !isHelper(name)).sort();
}

function waitingQueuesOf(queue: string, source: Source | undefined, listed: readonly ListedQueue[] | undefined) {
  if (listed)
    return listed
      .map(({ name }) => name)
      .filter((name) => name.replace(/\.\d+$/, '') === RetryNames.entry(queue) && RetryNames.isWaiting(name));
  const plans = source?.plans.filter(({ name }) => name === queue) ?? [];
  if (plans.length === 0) return undefined;
  return [...new Set(plans.flatMap((plan) => plan.brokerWaits))].map((wait) => RetryNames.waiting(queue, wait));
}

/** Levels are declared from the lowest up, so the first that is missing is the end. */
async function countDelayed(link: Link): Promise<number> {
  let total = 0;
  for (const lane of ['normal', 'high'] as const) {
    for (let level = 0, counts; (counts = await countsOf(link, DelayNames.waiting(level, lane))); level++)
      total += counts.ready;
  }
  return total;
}

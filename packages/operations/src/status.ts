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
    const advice = 'AMQP cannot list queues. Name some, or give --app, --config or --management-url.';
    throw broker.management ? new Error(`${notes[0]}\n${advice}`) : new UsageError(advice);
  }
  // Some versions let a user look only at the queues that it has permissions on.
  const hidden = (error: unknown) => {
    if (!isRefusal(error, ReplyCode.accessRefused)) throw error;
    notes.push(`Not counted: ${error.message}.`);
    return null;
  };
  const readyIn = async (name: string) =>
    listed?.some((each) => each.name === name) === false
      ? 0
      : countsOf(link, name).then((counts) => counts?.ready ?? 0, hidden);

  const rowOf = async (name: string) => {
    const entry = listed?.find((each) => each.name === name);
    let isHidden = false;
    const counts = await countsOf(link, name).catch((error: unknown) => {
      // Only its own connection may ask about an exclusive queue.
      isHidden = !isRefusal(error, ReplyCode.locked);
      if (isHidden) hidden(error);
      return { ready: entry?.messages_ready ?? null, consumers: null };
    });
    if (!counts) notes.push(`The queue ${quote(name)} does not exist.`);
    const { ready = null, consumers = null } = counts ?? {};
    const unacked = entry?.messages_unacknowledged ?? null;
    const waits = waitingQueuesOf(name, source, listed);
    return {
      name,
      exists: isHidden && !entry ? null : !!counts,
      ready,
      unacked,
      total: ready === null || unacked === null ? null : ready + unacked,
      consumers,
      waiting: waits ? sum(await Promise.all(waits.map(readyIn))) : null,
      parked: Buffer.byteLength(parkingQueueOf(name)) > 255 ? 0 : await readyIn(parkingQueueOf(name)),
    };
  };
  const queues = await Promise.all(names.map(rowOf));
  if (names.some((name) => !waitingQueuesOf(name, source, listed)))
    notes.push("Waiting needs the queue's listener (--app) or the management API.");
  const [delayed, unroutable] = await Promise.all([countDelayed(link).catch(hidden), readyIn(DelayNames.unroutable)]);

  if (options.json) printJson({ queues, delayed, unroutable, notes });
  else {
    print([
      ...table(
        ['queue', ...COLUMNS],
        queues.map((row) => [row.name, ...COLUMNS.map((column) => row[column])]),
      ),
      ...(delayed ? [`Delayed in this virtual host: ${count(delayed, 'message')}.`] : []),
      ...(unroutable ? [`In ${DelayNames.unroutable}: ${count(unroutable, 'message')}.`] : []),
      ...notes,
    ]);
  }
  return queues.some((row) => row.exists === false) ? Exit.problem : Exit.ok;
}

function sum(counts: readonly (number | null)[]): number | null {
  return counts.reduce((total, each) => (total === null || each === null ? null : total + each), 0);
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
